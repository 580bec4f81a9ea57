"""What an expression may stand for: something of the program's own, something of the library's, or the unknown."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from grader.programs.rules.outline import Place

if TYPE_CHECKING:
    from tree_sitter import Node


@dataclass(frozen=True)
class Own:
    """A function, class, module or macro of the program's, or an object of such a class."""

    node: "Node"
    place: Place = field(compare=False)
    is_object: bool = False


@dataclass(frozen=True)
class Standard:
    """A name of the library's, an object of its class, or a member of such an object.

    `paths` has each full name that it may have, as `java.util.Stack`. One that begins with `?` belongs to an object
    of an unknown class.
    """

    paths: tuple[str, ...]
    kind: Literal["name", "object", "member"] = "name"

    @property
    def name(self) -> str:
        return self.paths[0].rpartition(".")[2]


@dataclass(frozen=True)
class Unknown:
    """A value that was not followed, such as an element of a list."""


Meaning = Own | Standard | Unknown
Meanings = frozenset[Meaning]
UNKNOWN: Meanings = frozenset({Unknown()})
NONE: Meanings = frozenset()


def own(place: Place, is_object: bool = False) -> Meanings:
    return frozenset({Own(place.node, place, is_object)})


def standard(*paths: str, kind: Literal["name", "object", "member"] = "name") -> Meanings:
    return frozenset({Standard(paths, kind)})


def are_standard(meanings: Meanings) -> bool:
    return bool(meanings) and all(isinstance(meaning, Standard) for meaning in meanings)
