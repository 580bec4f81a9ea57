"""One source file, read three ways: as text, as bare code, and as a syntax tree."""

import importlib
import re
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, wraps
from typing import TYPE_CHECKING, TypeVar

from grader.sources.languages import CPP, PYTHON, Language, language_of
from grader.support.errors import GraderFault

if TYPE_CHECKING:
    import tree_sitter
    from tree_sitter import Node

Edit = tuple[int, int, bytes]  # replace the bytes from the first offset up to the second
PARSE_SECONDS, _CHUNK = 5.0, 1024
_PARSED_BYTES = 256 << 10  # a tree can take a thousand times its text
_Fact = TypeVar("_Fact")

_QUOTED = rb""""(?>(?:\\.|[^"\\\n])*)"?|'(?>(?:\\.|[^'\\\n]){0,200})'"""
_PYTHON_NOISE = re.compile(rb'''#[^\n]*|""".*?(?:"""|\Z)|\'\'\'.*?(?:\'\'\'|\Z)|''' + _QUOTED, re.S)
_C_NOISE = re.compile(
    rb'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|' + _QUOTED +
    rb"|#[ \t]*if[ \t]+0\b(?:#[ \t]*if.*?(?:#[ \t]*endif|\Z)|.)*?(?:#[ \t]*(?:else|elif|endif)|\Z)",
    re.S,
)  # fmt: skip
_F_PREFIX = re.compile(rb"\b(?:fr?|rf)\Z", re.I)
_F_FIELD = re.compile(rb"\{\{|\{([^{}]*)\}")
_BLANK = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


@dataclass(frozen=True)
class Source:
    path: str
    data: bytes  # UTF-8, with LF line ends
    guessed_language: Language | None = None  # from the text, if the name does not give it rightly
    is_garbled: bool = False  # some of its bytes fitted no encoding

    def __reduce__(self) -> tuple[object, ...]:
        """Goes to another machine without what was worked out from it, such as its tree."""
        return Source, (self.path, self.data, self.guessed_language, self.is_garbled)

    @cached_property
    def language(self) -> Language:
        """Headers are read as C++."""
        return self.guessed_language or language_of(self.path) or CPP

    @cached_property
    def is_header(self) -> bool:
        return not (language_of(self.path) or self.guessed_language)

    @cached_property
    def text(self) -> str:
        return self.data.decode()

    @cached_property
    def code(self) -> bytes:
        """`data` at the same offsets, without comments or `#if 0` blocks, and with empty quotes."""
        return self._noise.sub(_blanked_but_for_fields if self.language is PYTHON else _blanked, self.data)

    @cached_property
    def uncommented(self) -> bytes:
        """As `code`, with the strings left in."""
        return self._noise.sub(lambda match: match[0] if match[0][:1] in b"\"'" else _blanked(match), self.data)

    @property
    def _noise(self) -> re.Pattern[bytes]:
        return _PYTHON_NOISE if self.language is PYTHON else _C_NOISE

    @cached_property
    def mentions(self) -> Counter[str]:
        return Counter(re.findall(r"[^\W\d]\w*", self.code.decode()))

    @cached_property
    def names(self) -> set[str]:
        return set(self.mentions)

    @cached_property
    def root(self) -> "Node":
        from tree_sitter import Parser

        # Recovery from errors can take quadratic time. Past the deadline the parser is told that the file ends.
        data, deadline = self.data[:_PARSED_BYTES], time.thread_time() + PARSE_SECONDS

        def read(offset: int, _: object) -> bytes:
            return data[offset : offset + _CHUNK] if time.thread_time() < deadline else b""

        tree = Parser(_grammar(self.language.name)).parse(read)
        if time.thread_time() >= deadline:
            raise GraderFault(f"{self.path} takes too long to parse")
        return tree.root_node

    def live(self, pattern: bytes) -> Iterator[re.Match[bytes]]:
        """Matches in the text that begin in code, not in a comment or a string."""
        return (match for match in re.finditer(pattern, self.data) if self.is_code(match.start()))

    def is_code(self, offset: int) -> bool:
        return self.code[offset] == self.data[offset]

    def line_at(self, offset: int) -> int:
        return self.data.count(b"\n", 0, offset) + 1

    def spelling(self, node: "Node | None") -> str:
        return self.data[node.start_byte : node.end_byte].decode(errors="replace") if node else ""

    def edited(self, edits: Iterable[Edit]) -> "Source":
        pieces, at = [], 0
        for start, end, replacement in sorted(edits):
            pieces += [self.data[at:start], replacement]
            at = end
        return replace(self, data=b"".join([*pieces, self.data[at:]])) if pieces else self


def remembered(find: Callable[[Source], _Fact]) -> Callable[[Source], _Fact]:
    """Works a fact out once for each source, and keeps it no longer than the source."""
    key = f"{find.__module__}.{find.__name__}"

    @wraps(find)
    def recall(source: Source) -> _Fact:
        facts: dict[str, _Fact] = vars(source)
        if key not in facts:
            facts[key] = find(source)
        return facts[key]

    return recall


def _blanked(match: re.Match[bytes]) -> bytes:
    text = match[0]
    return text[:1] + text[1:].translate(_BLANK) if text[:1] in b"\"'" else text.translate(_BLANK)


def _blanked_but_for_fields(match: re.Match[bytes]) -> bytes:
    """The fields of an f-string are code: `print(f"{search()}")` may be the only call of the search."""
    text = bytearray(_blanked(match))
    if match[0][:1] != b"#" and _F_PREFIX.search(match.string, max(0, match.start() - 2), match.start()):
        for field in _F_FIELD.finditer(match[0]):
            if field[1]:
                text[field.start(1) : field.end(1)] = _PYTHON_NOISE.sub(_blanked, field[1])
    return bytes(text)


@cache
def _grammar(name: str) -> "tree_sitter.Language":
    import tree_sitter

    return tree_sitter.Language(importlib.import_module(f"tree_sitter_{name}").language())
