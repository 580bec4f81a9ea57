"""One source file, read three ways: as text, as bare code, and as a syntax tree."""

import importlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING

from grader.programs.languages import CPP, PYTHON, Language, language_of

if TYPE_CHECKING:
    import tree_sitter
    from tree_sitter import Node

Edit = tuple[int, int, bytes]  # replace the bytes from the first offset up to the second

_QUOTED = rb""""(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n]){0,200}+'"""
_PYTHON_NOISE = re.compile(rb'''#[^\n]*|""".*?(?:"""|\Z)|\'\'\'.*?(?:\'\'\'|\Z)|''' + _QUOTED, re.S)
_C_NOISE = re.compile(
    rb'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|' + _QUOTED +
    rb"|#[ \t]*if[ \t]+0\b(?:#[ \t]*if.*?(?:#[ \t]*endif|\Z)|.)*?(?:#[ \t]*(?:else|elif|endif)|\Z)",
    re.S,
)  # fmt: skip
_BLANK = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


@dataclass(frozen=True)
class Source:
    path: str
    data: bytes  # UTF-8, with LF line ends

    @cached_property
    def language(self) -> Language:
        """Headers are read as C++."""
        return language_of(self.path) or CPP

    @cached_property
    def text(self) -> str:
        return self.data.decode()

    @cached_property
    def code(self) -> bytes:
        """`data` at the same offsets, without comments or `#if 0` blocks, and with empty quotes."""
        return (_PYTHON_NOISE if self.language is PYTHON else _C_NOISE).sub(_blanked, self.data)

    @cached_property
    def names(self) -> set[str]:
        return set(re.findall(r"[^\W\d]\w*", self.code.decode()))

    @cached_property
    def root(self) -> "Node":
        from tree_sitter import Parser

        return Parser(_grammar(self.language.name)).parse(self.data).root_node

    def live(self, pattern: bytes) -> Iterator[re.Match[bytes]]:
        """Matches in the text that begin in code, not in a comment or a string."""
        return (match for match in re.finditer(pattern, self.data) if self.is_code(match.start()))

    def is_code(self, offset: int) -> bool:
        return self.code[offset] == self.data[offset]

    def spelling(self, node: "Node | None") -> str:
        return self.data[node.start_byte : node.end_byte].decode(errors="replace") if node else ""

    def edited(self, edits: Iterable[Edit]) -> "Source":
        pieces, at = [], 0
        for start, end, replacement in sorted(edits):
            pieces += [self.data[at:start], replacement]
            at = end
        return Source(self.path, b"".join([*pieces, self.data[at:]])) if pieces else self


def _blanked(match: re.Match[bytes]) -> bytes:
    text = match[0]
    return text[:1] + text[1:].translate(_BLANK) if text[:1] in b"\"'" else text.translate(_BLANK)


@cache
def _grammar(name: str) -> "tree_sitter.Language":
    import tree_sitter

    return tree_sitter.Language(importlib.import_module(f"tree_sitter_{name}").language())
