"""Finds the copies of an input or an output in a program's numbers and strings."""

import re
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from grader.sources.program import Program
from grader.sources.source import Source, remembered

_LETTER = rb"[\w\x80-\xff]"
_WORD = re.compile(_LETTER + b"+")
_SYMBOLS = re.compile(rb"\S+")
_ESCAPE = re.compile(rb"\\[nrt]|%[a-z]")
_MOST_WORDS = 40  # the beginning of a long text stands for it


class Copy(NamedTuple):
    source: Source
    end: int

    @property
    def place(self) -> str:
        return f"{self.source.path}:{self.source.line_at(self.end)}"


def words_of(text: bytes) -> list[bytes]:
    """Gives its first words and numbers, or its runs of symbols if it has none."""
    pattern = _WORD if _WORD.search(text) else _SYMBOLS
    return [match[0] for match in islice(pattern.finditer(text), _MOST_WORDS)]


def copies_of(text: bytes, program: Program) -> list[Copy]:
    """Finds where its words stand in order, as in `"5 7"`, `(5, 7)` or `a == 5 && b == 7`."""
    if not (words := words_of(text)):
        return []
    in_order = rb"[^\w\x80-\xff]+".join(map(re.escape, words))
    pattern = re.compile(b"(?<!%b)%b(?!%b)" % (_LETTER, in_order, _LETTER))
    return [Copy(source, match.end()) for source in program.written for match in pattern.finditer(_literals(source))]


def spoiled(program: Program, copies: list[Copy]) -> Program:
    """Gives the program with a digit added to each copy."""
    sources = (
        source.edited((copy.end, copy.end, b"7") for copy in copies if copy.source is source)
        for source in program.sources
    )
    return replace(program, sources=tuple(sources))


def literal_words(program: Program) -> list[str]:
    """Gives each number and each quoted word of the source once."""
    words = (word for source in program.written for word in _WORD.findall(_literals(source)))
    return [word.decode() for word in dict.fromkeys(words)]


@remembered
def _literals(source: Source) -> bytes:
    """Gives the source at the same offsets, with blanks for its comments, names and escapes."""

    def blanked_if_name(word: re.Match[bytes]) -> bytes:
        is_name = source.is_code(word.start()) and not word[0][:1].isdigit()
        return b" " * len(word[0]) if is_name else word[0]

    return _WORD.sub(blanked_if_name, _ESCAPE.sub(b"  ", source.uncommented))
