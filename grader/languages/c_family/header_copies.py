"""Compares a student's copy of a header with the course's own."""

import re
from collections import Counter

from grader.languages.c_family import linking as c_family
from grader.sources.source import Source

_PIECE = re.compile(r"^[ \t]*#(?:.*\\\n)*.*|[^\s;,{}](?:(?!\n[ \t]*#)[^;,{}])*", re.M)
_MACRO = re.compile(r"# (?:define|undef) (\w+)")


def is_same(copy: Source, original: Source) -> bool:
    """Whether they differ in no more than comments and spacing."""
    return _pieces(copy) == _pieces(original)


def only_adds(copy: Source, original: Source, course_files: list[Source], own_files: list[Source]) -> bool:
    """Whether the copy keeps every declaration of the original, and gives no name in the course's files a new sense."""
    remaining = iter(_pieces(copy))
    if not all(piece in remaining for piece in _pieces(original)):
        return False
    brought = c_family.with_includes(copy, own_files)
    added = Counter(piece for source in brought for piece in _pieces(source)) - Counter(_pieces(original))
    macros = {macro[1] for piece in added if (macro := _MACRO.match(piece))}
    return not any(macros & source.names for source in course_files)


def _pieces(header: Source) -> list[str]:
    """Its preprocessor lines, and the words between one `;`, `,` or brace and the next."""
    pieces = _PIECE.findall(header.uncommented.decode(errors="replace"))
    return [" ".join(re.findall(r"\w+|\S", piece)) for piece in pieces]
