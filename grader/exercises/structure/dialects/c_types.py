"""Reads what the types of a C or C++ file stand for."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from grader.exercises.structure.interface import VOID, Type, TypeKind
from grader.sources import syntax
from grader.sources.source import Source

if TYPE_CHECKING:
    from tree_sitter import Node

_NOISE = re.compile(r"\b(?:const|volatile|static|inline|extern|virtual|struct|class|enum|typename|constexpr)\b|std::")
_SCALARS: dict[str, TypeKind] = {
    r"bool|_Bool|Bool|BOOL|boolean": "bool",
    r"char": "char",
    r"float|(long )?double": "float",
    r"string": "string",
    r"((un)?signed ?)?(char|(short|long|long long)?( ?int)?)": "int",
    r"u?int(8|16|32|64|ptr)_t|s?size_t|ptrdiff_t|size_type": "int",
}
_HOLDERS: dict[str, TypeKind] = {"vector": "list", "list": "list", "deque": "list", "optional": "maybe"}
_ITEM_FIELD = re.compile("key|data|val(ue)?|item|elem(ent)?|info", re.I)
_RECORDS = {"struct_specifier", "class_specifier"}
_MOST_FIELDS, _DEEPEST = 6, 10


class Spelled(NamedTuple):
    """A type with every alias taken away. `name` is how the source spells what is left after the stars."""

    base: str
    stars: int
    name: str
    own_stars: int = 0  # those that `name` does not hide


class Types:
    def __init__(self, sources: Sequence[Source], aliases: dict[str, str] | None = None) -> None:
        self._aliases = {name: (base, 0) for name, base in (aliases or {}).items()}
        self._records: dict[str, tuple[Source, Node]] = {}
        self._enums: set[str] = set()
        for source in sources:
            for found in re.finditer(
                r"(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+([a-z ]+?)[ \t]*$", source.code.decode()
            ):
                self._aliases[found[1]] = found[2], 0
            for node in syntax.nodes(source):
                self._take(source, node)

    def _take(self, source: Source, node: "Node") -> None:
        if node.type in _RECORDS and (body := node.child_by_field_name("body")):
            self._records[_base_of(source, node)] = source, body
        elif node.type == "enum_specifier":
            self._enums.add(_base_of(source, node))
        elif node.type == "type_definition":
            base = _base_of(source, node.child_by_field_name("type"))
            for declarator in node.children_by_field_name("declarator"):
                text = source.spelling(declarator)
                is_plain = re.fullmatch(r"[\s*]*(\w+)", text)
                if is_plain and (is_plain[1] != base or "*" in text):
                    self._aliases[is_plain[1]] = base, text.count("*")
        elif node.type == "alias_declaration":
            text = source.spelling(node.child_by_field_name("type"))
            self._aliases[source.spelling(node.child_by_field_name("name"))] = _bare(text), text.count("*")

    def spelled(self, source: Source, type_node: "Node | None", declarator: str) -> Spelled:
        """Reads a type. `declarator` is the text that may add stars or brackets to it."""
        own_stars = declarator.count("*") + declarator.count("[")
        base, stars = self.resolved(_base_of(source, type_node))
        return Spelled(base, stars + own_stars, " ".join(source.spelling(type_node).split()), own_stars)

    def resolved(self, name: str) -> tuple[str, int]:
        stars = 0
        for _ in range(_DEEPEST):
            if name not in self._aliases:
                break
            name, more = self._aliases[name]
            stars += more
        return name, stars

    def is_record(self, base: str) -> bool:
        """Whether it is a struct, even one whose fields are not known."""
        return self.value(Spelled(base, 0, base)) is None or base in self._records

    def value(self, spelled: Spelled, depth: int = 0) -> Type | None:
        """Gives the type, if it is one whose values can be made and shown."""
        base, stars, name, own_stars = spelled
        name += " " + "*" * own_stars if own_stars else ""
        if stars == 1 and base in ("char", "void"):
            return Type("string" if base == "char" else "token", name)
        if stars or depth > _DEEPEST:
            return None
        if base == "void":
            return VOID
        if base in self._enums and not re.fullmatch("bool.*", name, re.I):
            return Type("int", name)
        scalars = (
            kind for pattern, kind in _SCALARS.items() if any(re.fullmatch(pattern, each) for each in (name, base))
        )
        if kind := next(scalars, None):
            return Type(kind, name)
        if (holder := re.fullmatch(r"(\w+)<(.+)>", base)) and holder[1] in _HOLDERS:
            item = self.value(Spelled(*self.resolved(holder[2].strip()), holder[2]), depth + 1)
            return item and Type(_HOLDERS[holder[1]], name, (("", item),))
        return self._struct(base, name, depth)

    def node(self, spelled: Spelled) -> Type | None:
        """Gives the type of a pointer to a node, if a header shows the field that holds its item."""
        source, body = self._records.get(spelled.base, (None, None))
        if not source or not source.is_header or spelled.stars != 1:
            return None
        for member in (node for node in syntax.children(body) if node.type == "field_declaration"):
            for declarator in member.children_by_field_name("declarator"):
                name = syntax.declared_name(source, declarator)
                kind = self.value(self.spelled(source, member.child_by_field_name("type"), source.spelling(declarator)))
                if kind and _ITEM_FIELD.fullmatch(name):
                    return Type("node", "", ((name, kind),))
        return None

    def _struct(self, base: str, name: str, depth: int) -> Type | None:
        if base not in self._records:
            return None
        source, body = self._records[base]
        fields = []
        for member in (node for node in syntax.children(body) if node.type == "field_declaration"):
            for declarator in member.children_by_field_name("declarator"):
                text = source.spelling(declarator)
                kind = self.value(self.spelled(source, member.child_by_field_name("type"), text), depth + 1)
                if "(" not in text:
                    if not kind or kind.kind in ("token", "list", "maybe"):
                        return None
                    spelling = "[]" if "[" in text else kind.spelling
                    fields.append((syntax.declared_name(source, declarator), Type(kind.kind, spelling, kind.fields)))
        return Type("struct", name, tuple(fields)) if 0 < len(fields) <= _MOST_FIELDS else None


def _base_of(source: Source, node: "Node | None") -> str:
    """Gives a type's name. A struct or an enum with none is known by its place."""
    if node and node.child_by_field_name("body"):
        return source.spelling(node.child_by_field_name("name")) or f"{source.path}:{node.start_byte}"
    return _bare(source.spelling(node))


def _bare(text: str) -> str:
    return " ".join(_NOISE.sub("", text).replace("*", "").split())
