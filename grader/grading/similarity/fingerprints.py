"""Winnowing: a few hashes of short runs of tokens stand for a program."""

import re
from array import array
from collections.abc import Iterable, Set
from functools import lru_cache
from zlib import crc32

from grader.sources.source import Source

RUN, WINDOW = 14, 4  # any shared stretch of RUN + WINDOW - 1 tokens gives a shared fingerprint

_KEYWORDS = frozenset(
    b"if else elif for while do switch case break continue return struct class def new in not and or sizeof".split()
)
# Layout is left out: imports, braces, commas, semicolons and modifiers.
_TOKEN = re.compile(
    rb"(\n)|^[ \t]*(?:#[ \t]*(?:include|pragma)|import|from|package|using)\b.*"
    rb"|\b(?:static|const|final|public|private)\b"
    rb"""|(-?\b\d[\w.]*|["'])|([\w\x80-\xff]+)|([^\s{},;])""",
    re.M,
)


def fingerprints(sources: Iterable[Source]) -> bytes:
    """Packed, because a whole class's are kept at once."""
    chosen = set[int]()
    for source in sources:
        hashes = [value for value, _, _ in _runs(source.code)]
        chosen.update(map(min, zip(*(hashes[shift:] for shift in range(WINDOW)), strict=False)))
    return array("I", sorted(chosen)).tobytes()


def unpacked(packed: bytes) -> "array[int]":
    return array("I", packed)


def lines_with(source: Source, wanted: Set[int]) -> frozenset[int]:
    return frozenset(
        line for value, first, last in _runs(source.code) if value in wanted for line in range(first, last + 1)
    )


@lru_cache(maxsize=32)  # a copied program is in many pairs
def _runs(code: bytes) -> list[tuple[int, int, int]]:
    """The hash of each run of tokens, with its first and last line. All names are alike, and all literals."""
    tokens, lines, line = [b""], [1], 1
    for line_end, literal, word, sign in _TOKEN.findall(code):
        line += len(line_end)
        token = b"0" if literal else sign or (word if word in _KEYWORDS else word and b"x")
        if token and not (literal and tokens[-1] == token):  # a table of any length counts as one literal
            tokens.append(token)
            lines.append(line)
    starts = range(1, len(tokens) - RUN + 1)
    return [(crc32(b"".join(tokens[at : at + RUN])), lines[at], lines[at + RUN - 1]) for at in starts]
