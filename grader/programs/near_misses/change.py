"""One small change to a source file."""

from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from grader.results import SuspectKind
from grader.sources.source import Edit, Source

if TYPE_CHECKING:
    from tree_sitter import Node


class Odds(IntEnum):
    """How often students make the slip that a change undoes. The likelier is tried, and named, first."""

    TELLING = 0  # the code or its output points at it
    COMMON = 1
    FAIR = 2
    RARE = 3


class Change(NamedTuple):
    """It has two `edits` only if it swaps two things."""

    source: Source
    edits: tuple[Edit, ...]
    kind: SuspectKind
    odds: Odds

    @property
    def line(self) -> int:
        return self.source.line_at(self.edits[0][0])

    @property
    def place(self) -> tuple[str, int]:
        return self.source.path, self.line

    @property
    def edited(self) -> Source:
        return self.source.edited(self.edits)


def respelled(source: Source, node: "Node", text: str, kind: SuspectKind, odds: Odds) -> Change:
    return Change(source, ((*node.byte_range, text.encode()),), kind, odds)


def inserted(source: Source, offset: int, text: str, kind: SuspectKind, odds: Odds) -> Change:
    return Change(source, ((offset, offset, text.encode()),), kind, odds)


def parent_type(node: "Node") -> str:
    return node.parent.type if node.parent else ""


def is_field(node: "Node", *names: str) -> bool:
    """Whether it has one of these roles in its parent."""
    parent = node.parent
    return bool(parent and any(node == parent.child_by_field_name(name) for name in names))
