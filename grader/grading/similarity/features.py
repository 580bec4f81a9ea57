"""The marks by which a program can be known: its names, literals and comments, its habits, and its shape."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from operator import add
from zlib import crc32

from grader.sources.languages import PYTHON
from grader.sources.source import Source

_QUOTED = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n]){0,200}\'"""
_TOKEN = (
    r"(\s*)(?:(%s)|(%s)|(\.?\d[\w.]*)|(\w+)|([-+*/<>=!&|]=|\+\+|--|&&|\|\||<<|>>|->|\S))"  # as `columns` unpacks them
)
_IN_C = re.compile(_TOKEN % (r"//.*|/\*(?s:.*?)(?:\*/|\Z)", _QUOTED))
_IN_PYTHON = re.compile(_TOKEN % (r'#.*|"""(?s:.*?)(?:"""|\Z)', _QUOTED))
_WORDS = """if else elif for while do switch case break continue return struct class def new in not and or sizeof int
long char float double void static const public private final boolean bool import include define typedef"""
_KEYWORDS = frozenset(_WORDS.split())
_NO_SHAPE = frozenset(("{", "}", ",", ";", "static", "const", "final", "public", "private"))
_RUN, _ONE_IN = 14, 3
_TRAILING = re.compile(r"(?<!\s)\s*\n")
_WORD = re.compile(r"[^\W_]+")
_MOST_CHARACTERS = 200_000
_KIND_BITS, KIND_MASK = 4, 15
_PROSE = re.compile(r"(?<![%\\])[^\W\d_]{3}|[^\x00-\x7f]")


class Kind(IntEnum):
    NAME = 0
    NUMBER = 1
    TEXT = 2
    COMMENT = 3
    PHRASE = 4  # two tokens in a row, with the program's own names left out
    SPACING = 5
    SHAPE = 6  # a long run of tokens, with all names and literals left out
    FORMAT = 7  # a string or a character with no word in it, which two students can hit on by chance
    WHOLE = 8  # all of the program, but for blank lines and the spaces that end a line


_KINDS = list(Kind)
_LENGTHS = {Kind.PHRASE: 2, Kind.SPACING: 2, Kind.SHAPE: _RUN}  # in tokens


def kind_of(key: int) -> Kind:
    return _KINDS[key & KIND_MASK]


def fingerprints(sources: Iterable[Source]) -> bytes:
    """Gives the keys of a program's features. They are packed, because a whole class's are kept at once."""
    sources = list(sources)
    columns = (column for source in sources for column in Reading(source).columns().items())
    keys = {_key(kind, text) for kind, texts in columns for text in set(texts) if text}
    whole = "".join(sorted(_TRAILING.sub("\n", source.text).strip() for source in sources))
    return array("Q", sorted(keys | {_key(Kind.WHOLE, whole)} if whole else keys)).tobytes()


def unpacked(packed: bytes) -> "array[int]":
    return array("Q", packed)


@lru_cache(maxsize=16)  # a copied program is in many pairs
def reading_of(file: str, text: str) -> "Reading":
    return Reading(Source(file, text.encode()))


class Reading:
    """A file's tokens, as lists that go by place."""

    def __init__(self, source: Source) -> None:
        pattern = _IN_PYTHON if source.language is PYTHON else _IN_C
        self._tokens: list[tuple[str, ...]] = pattern.findall(source.text[:_MOST_CHARACTERS].rstrip())
        self._code = [place for place, token in enumerate(self._tokens) if not token[1]]

    def columns(self) -> dict[Kind, list[str]]:
        """Gives, for each kind, the text that stands for the feature at each place. Most places have none."""
        if not self._code:
            return {}
        gaps, _, texts, numbers, names, signs = zip(*map(self._tokens.__getitem__, self._code), strict=True)
        library = _KEYWORDS | {name for before, name in zip(signs, names[1:], strict=False) if before == "."}
        prose = [text if text and _PROSE.search(text) else "" for text in texts]
        literals = map(add, prose, numbers)
        words = [
            sign or literal or (name if name in library else "x")
            for sign, literal, name in zip(signs, literals, names, strict=True)
        ]
        blurred = [sign or (name if name in _KEYWORDS else "x") for sign, name in zip(signs, names, strict=True)]
        spaces = ["\n" * min(2, gap.count("\n")) or gap for gap in gaps[1:]]
        return {
            Kind.NAME: ["" if name in _KEYWORDS else name for name in names],
            Kind.NUMBER: list(numbers),
            Kind.TEXT: prose,
            Kind.FORMAT: ["" if is_prose else text for text, is_prose in zip(texts, prose, strict=True)],
            Kind.COMMENT: [" ".join(_WORD.findall(line.lower())) for _, line in self._comment_lines],
            Kind.PHRASE: list(map(" ".join, pairwise(words))),
            Kind.SPACING: list(map("\0".join, zip(blurred, spaces, blurred[1:], strict=False))),
            Kind.SHAPE: _shapes(blurred),
        }

    @cached_property
    def places(self) -> dict[int, list[int]]:
        """Where each feature is, by its key."""
        found: dict[int, list[int]] = {}
        for kind, texts in self.columns().items():
            by_text = defaultdict(list)
            for place, text in enumerate(texts):
                by_text[text].append(place)
            found |= {_key(kind, text): places for text, places in by_text.items() if text}
        return found

    def spelling(self, key: int) -> str:
        """Gives a feature as the file first spells it."""
        kind, place = kind_of(key), self.places[key][0]
        if kind is Kind.COMMENT:
            return self._comment_lines[place][1].strip()
        text = "".join("".join(self._tokens[each]) for each in self._span(kind, place)).strip()
        return re.sub(r"\s*\n\s*", "↵", text)

    def lines_with(self, key: int) -> Iterator[int]:
        for place in self.places.get(key, ()):
            if kind_of(key) is Kind.COMMENT:
                yield self._comment_lines[place][0]
            else:
                span = self._span(kind_of(key), place)
                yield from range(self._lines[span[0]], self._lines[span[-1]] + 1)

    def _span(self, kind: Kind, place: int) -> list[int]:
        return self._code[place : place + _LENGTHS.get(kind, 1)]

    @cached_property
    def _lines(self) -> list[int]:
        """The line on which each token begins."""
        ends = accumulate((gap.count("\n") + comment.count("\n") for gap, comment, *_ in self._tokens), initial=1)
        return [before + token[0].count("\n") for before, token in zip(ends, self._tokens, strict=False)]

    @cached_property
    def _comment_lines(self) -> list[tuple[int, str]]:
        comments = ((place, token[1]) for place, token in enumerate(self._tokens) if token[1])
        return [pair for place, text in comments for pair in enumerate(text.split("\n"), self._lines[place])]


def _shapes(blurred: list[str]) -> list[str]:
    """Gives the run of tokens that begins at each place, for those that their hash picks."""
    places = [place for place, word in enumerate(blurred) if word not in _NO_SHAPE]
    words = [blurred[place] for place in places]
    shapes = [""] * len(blurred)
    for start in range(len(words) - _RUN + 1):
        run = "".join(words[start : start + _RUN])
        if crc32(run.encode(errors="replace")) % _ONE_IN == 0:
            shapes[places[start]] = run
    return shapes


def _key(kind: Kind, text: str) -> int:
    """Gives a hash that is the same on every machine. Its length makes a chance match in a large class unlikely."""
    data = text.encode(errors="replace")
    return ((crc32(data) << 24 ^ crc32(data[::-1])) << _KIND_BITS) | kind
