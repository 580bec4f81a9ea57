"""Changes of one variable for another, and of a variable's type."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import TYPE_CHECKING, NamedTuple

from grader.programs.near_misses.change import Change, Odds, is_field, parent_type, respelled
from grader.sources import syntax
from grader.sources.languages import JAVA, PYTHON, C
from grader.sources.source import Source, remembered

if TYPE_CHECKING:
    from tree_sitter import Node

WHOLE = "whole"
_DECLARATIONS = {
    *("declaration", "local_variable_declaration", "field_declaration", "parameter_declaration", "formal_parameter"),
    *("for_range_loop", "enhanced_for_statement"),
}
_SCOPES = {"compound_statement", "block", "constructor_body", "field_declaration_list", "class_body", "for_statement"}
_MEMBERS = {"field_expression", "field_access", "attribute"}
_NUMBERS = {"number_literal", "decimal_integer_literal"}
_PYTHON_TARGETS = {"pattern_list", "tuple_pattern", "list_pattern"}
_NUMERIC = re.compile(r"(?:(?:un)?signed|short|int|long|float|double|size_t|\s)+")
_WIDER = {"int": ("double", "long long"), "float": ("double",), "char": ("int",)}
_LIBRARIES = {"System", "sys"}
_INFERRED = {"auto", "var"}
_MOST_RIVALS = 12


class Variable(NamedTuple):
    """One can stand for another of the same `sort`. `declared` is the node that introduces it."""

    name: str
    sort: str
    scope: tuple[int, int]
    declared: "Node"


def changes(source: Source) -> Iterator[Change]:
    declarations = {each.declared for each in _variables(source) if source.language is not PYTHON}
    for node in syntax.nodes(source):
        if node.type in _MEMBERS:
            yield from _other_members(source, node)
        elif node.type == "identifier" and node not in declarations and _is_a_value(node):
            yield from _other_variables(source, node)
        elif node.type in _NUMBERS:
            yield from _variable_bounds(source, node)
        elif node.type == "subscript_expression" and source.language is C:
            yield from _whole_array(source, node)
        elif node.type in _DECLARATIONS and (written := syntax.field(node, "type")):
            for wider in _WIDER.get(source.spelling(written), ()):
                spelled = wider.split()[0] if source.language is JAVA else wider
                yield respelled(source, written, spelled, "type", Odds.RARE)


def sort_of(source: Source, node: "Node") -> str | None:
    """None if it is not a variable whose declaration we know."""
    variable = _visible(source, node).get(source.spelling(node))
    return variable.sort if variable else None


def _visible(source: Source, node: "Node") -> dict[str, Variable]:
    found = [each for each in _variables(source) if each.scope[0] <= node.start_byte < each.scope[1]]
    if syntax.enclosing(node, {"field_declaration"}):  # its value cannot use a later field
        found = [each for each in found if each.declared.end_byte < node.start_byte]
    return {each.name: each for each in found}


def _is_a_value(node: "Node") -> bool:
    return not is_field(node, "function", "name", "field", "attribute", "declarator") and (
        parent_type(node) not in ("parameters", "dotted_name", "global_statement", "nonlocal_statement")
    )


def _other_variables(source: Source, node: "Node") -> Iterator[Change]:
    name = source.spelling(node)
    visible = _visible(source, node)
    if not (own := visible.pop(name, None)):
        misspelt = get_close_matches(name, visible) if source.mentions[name] == 1 else []
        yield from (respelled(source, node, each, "variable", Odds.COMMON) for each in misspelt)
        return
    rivals = [each for each in visible.values() if each.sort == own.sort]
    if source.language is PYTHON and _is_written(node):
        # An outer name that one version assigns would be a local one in all of them.
        here = (syntax.enclosing(node, syntax.FUNCTIONS) or source.root).byte_range
        rivals = [each for each in rivals if each.scope == here]
    rivals.sort(key=lambda each: abs(each.declared.start_byte - own.declared.start_byte))
    for rival in rivals[:_MOST_RIVALS]:
        are_siblings = rival.declared.start_point.row == own.declared.start_point.row
        odds = Odds.FAIR if are_siblings or len(rival.name) == len(name) else Odds.RARE
        yield respelled(source, node, rival.name, "variable", odds)


def _variable_bounds(source: Source, number: "Node") -> Iterator[Change]:
    """Gives `i < n` for a loop's `i < 5`."""
    test = number.parent
    if test and is_field(number, "right") and parent_type(test) == "for_statement" and is_field(test, "condition"):
        counter = source.spelling(syntax.field(test, "left"))
        bounds = [each for each in _visible(source, number).values() if each.sort == WHOLE and each.name != counter]
        yield from (respelled(source, number, each.name, "variable", Odds.RARE) for each in bounds[-_MOST_RIVALS:])


def _whole_array(source: Source, element: "Node") -> Iterator[Change]:
    """Gives `f(v, n)` for `f(v[n], n)`, which only C lets through."""
    if element.parent and element.parent.type == "argument_list":
        array, index = element.children[0], source.spelling(syntax.field(element, "index"))
        if index in map(source.spelling, syntax.children(element.parent)):
            yield respelled(source, element, source.spelling(array), "variable", Odds.FAIR)


def _other_members(source: Source, node: "Node") -> Iterator[Change]:
    owner, *_, member = node.children
    if not is_field(node, "function") and source.spelling(owner) not in _LIBRARIES:
        for name in _members(source).get(source.spelling(owner), {}):
            yield respelled(source, member, name, "variable", Odds.FAIR)


@remembered
def _members(source: Source) -> dict[str, dict[str, None]]:
    """The fields that the code takes from each thing."""
    members: dict[str, dict[str, None]] = {}
    for node in syntax.nodes(source):
        if node.type in _MEMBERS and not is_field(node, "function"):
            members.setdefault(source.spelling(node.children[0]), {})[source.spelling(node.children[-1])] = None
    return members


@remembered
def _variables(source: Source) -> list[Variable]:
    """An inner one comes after any that it hides."""
    found = _assigned(source) if source.language is PYTHON else _declared(source)
    return sorted(found, key=lambda each: each.scope[0] - each.scope[1])


def _declared(source: Source) -> Iterator[Variable]:
    everywhere = 0, len(source.data)
    for node in syntax.nodes(source):
        if node.type == "preproc_def" and (name := syntax.field(node, "name")):
            if source.spelling(syntax.field(node, "value"))[:1].isdigit():
                yield Variable(source.spelling(name), "constant", (node.end_byte, everywhere[1]), name)
        elif node.type in _DECLARATIONS and (scope := _scope(node)):
            kind = source.spelling(syntax.field(node, "type"))
            if _NUMERIC.fullmatch(kind) and (source.language is not JAVA or kind == "int"):
                kind = "real" if "float" in kind or "double" in kind else WHOLE
            for declarator in node.children_by_field_name("declarator") or node.children_by_field_name("name"):
                shape = source.code[declarator.start_byte : declarator.end_byte].partition(b"=")[0]
                names = (each for each in syntax.descendants(declarator) if each.type.endswith("identifier"))
                if (name := next(names, None)) and not (b"(" in shape and scope == source.root):
                    depth = shape.count(b"*") + shape.count(b"[")
                    sort = f"{kind} at {name.start_byte}" if kind in _INFERRED else kind + "*" * depth
                    yield Variable(source.spelling(name), sort, (_start(node, declarator, scope), scope.end_byte), name)


def _start(declaration: "Node", declarator: "Node", scope: "Node") -> int:
    """Where a variable comes into scope."""
    if declaration.type in syntax.LOOPS:
        return declaration.children[-1].start_byte
    return scope.start_byte if declaration.type == "field_declaration" else declarator.end_byte


def _scope(declaration: "Node") -> "Node | None":
    if declaration.type in syntax.LOOPS:
        return declaration
    if "parameter" in declaration.type:
        return syntax.enclosing(declaration, syntax.FUNCTIONS | {"lambda_expression", "declaration"})
    return syntax.enclosing(declaration, _SCOPES | {"translation_unit"})


def _assigned(source: Source) -> Iterator[Variable]:
    """Python declares no types. What is indexed, or has members, can stand only for the like."""
    names = [node for node in syntax.nodes(source) if node.type == "identifier"]
    owners = {source.spelling(node) for node in names if parent_type(node) == "subscript" and is_field(node, "value")}
    owners |= {source.spelling(node) for node in names if is_field(node, "object")}
    seen = set()
    for node in filter(_is_assigned, names):
        name, scope = source.spelling(node), syntax.enclosing(node, syntax.FUNCTIONS) or source.root
        if (name, scope) not in seen and name != "self":
            seen.add((name, scope))
            yield Variable(name, "owner" if name in owners else "value", scope.byte_range, node)


def _is_written(name: "Node") -> bool:
    return _is_assigned(name) or (parent_type(name) == "augmented_assignment" and is_field(name, "left"))


def _is_assigned(name: "Node") -> bool:
    if parent_type(name) in ("assignment", "for_statement", "for_in_clause"):
        return is_field(name, "left")
    if parent_type(name) in ("default_parameter", "typed_default_parameter"):
        return is_field(name, "name")
    return parent_type(name) in {*_PYTHON_TARGETS, "parameters", "typed_parameter"}
