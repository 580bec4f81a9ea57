"""What a piece of Python does with the names of its module."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from grader.sources import syntax
from grader.sources.source import Source

if TYPE_CHECKING:
    from tree_sitter import Node

_TARGET_FIELDS = {
    "assignment": "left",
    "augmented_assignment": "left",
    "for_statement": "left",
    "for_in_clause": "left",
    "named_expression": "name",
    "as_pattern": "alias",
}
_PARTS = {"attribute": "object", "subscript": "value"}
_LABELS = {"attribute": "attribute", "keyword_argument": "name"}  # identifiers that name no variable


@dataclass
class Names:
    called: set[str] = field(default_factory=set)  # functions, methods and classes
    read: set[str] = field(default_factory=set)
    assigned: set[str] = field(default_factory=set)
    changed: set[str] = field(default_factory=set)  # through an item, an attribute or a method
    mentioned: set[str] = field(default_factory=set)  # as a variable or as an attribute

    @classmethod
    def joined(cls, parts: list["Names"]) -> "Names":
        whole = cls()
        for part in parts:
            for kind, names in vars(part).items():
                getattr(whole, kind).update(names)
        return whole


def names_in(source: Source, code: "Node", *, is_called: bool = False) -> Names:
    """What running a statement does, or calling a function. A function's local variables are left out."""
    names, local, declared_global, reused, labels = Names(), set[str](), set[str](), set[str](), set[int]()
    for node in syntax.descendants(code):
        if node.type in _LABELS and (label := node.child_by_field_name(_LABELS[node.type])):
            labels.add(label.id)
        if node.type == "identifier":
            names.mentioned.add(source.spelling(node))
            if node.id not in labels:
                names.read.add(source.spelling(node))
        elif node.type in _TARGET_FIELDS:
            targets = list(_targets(node.child_by_field_name(_TARGET_FIELDS[node.type])))
            variables = {source.spelling(target) for target in targets if target.type == "identifier"}
            names.changed |= {_owner(source, target) for target in targets if target.type in _PARTS}
            (local if node.type == "for_in_clause" else names.assigned).update(variables)
            reused |= _reused(source, node, variables)
        elif node.type in ("parameters", "lambda_parameters"):
            local |= {syntax.declared_name(source, parameter) for parameter in syntax.children(node)}
        elif node.type == "global_statement":
            declared_global |= _identifiers(source, node)
        elif node.type == "call":
            _add_call(source, node, names)
    if is_called:
        local |= names.assigned - declared_global
        names.assigned &= declared_global
        if code.type == "attribute":
            names.called.add(source.spelling(code.child_by_field_name("attribute")))
    else:
        names.read -= names.assigned - reused
    names.read -= local
    names.changed -= local
    return names


def _reused(source: Source, node: "Node", variables: set[str]) -> set[str]:
    """Those of an assignment's variables whose old value it reads, as in `n = int(n)`."""
    if node.type == "augmented_assignment":
        return variables
    value = node.child_by_field_name("right")
    if node.type != "assignment" or not value or value.type == "assignment":
        return set()
    return variables & _identifiers(source, value)


def _add_call(source: Source, node: "Node", names: Names) -> None:
    callee = node.child_by_field_name("function")
    if callee and callee.type == "attribute":
        names.changed.add(_owner(source, callee))
        callee = callee.child_by_field_name("attribute")
    names.called.add(source.spelling(callee))
    for argument in syntax.children(node.child_by_field_name("arguments")):
        is_keyword = argument.type == "keyword_argument"
        if is_keyword and source.spelling(argument.child_by_field_name("name")) == "target":  # of a thread
            names.called.add(source.spelling(argument.child_by_field_name("value")))


def _targets(pattern: "Node | None") -> Iterator["Node"]:
    """The variables, items and attributes on the left of an assignment."""
    pending = [pattern] if pattern else []
    for node in pending:
        if node.type == "identifier" or node.type in _PARTS:
            yield node
        else:
            pending += syntax.children(node)


def _owner(source: Source, node: "Node | None") -> str:
    """`a` for `a.b[1].c`."""
    while node and node.type in _PARTS:
        node = node.child_by_field_name(_PARTS[node.type])
    return source.spelling(node)


def _identifiers(source: Source, code: "Node | None") -> set[str]:
    nodes = syntax.descendants(code) if code else ()
    return {source.spelling(node) for node in nodes if node.type == "identifier"}
