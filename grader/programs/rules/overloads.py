"""Whether a call can mean a function, by its arguments."""

import re
from collections.abc import Callable
from typing import NamedTuple

from grader.programs.rules import phrases
from grader.programs.rules.bindings import Binding
from grader.programs.rules.outline import Place
from grader.sources import syntax
from grader.sources.languages import CPP, PYTHON, C

_ITERATORS = {"begin", "end", "rbegin", "rend", "cbegin", "cend", "data", "c_str"}
_LITERALS = {"char_literal": "char", "true": "bool", "false": "bool"}
_NO_PART_OF_A_TYPE = re.compile(r"\b(?:const|struct|std)\b|\W")

Lookup = Callable[[Place], list[Binding]]


class _Type(NamedTuple):
    """A type, roughly: its name if that is known, and how many pointers lead to it."""

    name: str
    pointers: int


def takes(function: Place, count: int) -> bool:
    """Whether a function takes so many arguments. Only C++ and Java choose a function by them."""
    source = function.scope.source
    if source.language in (C, PYTHON):
        return True
    taken = [spelled for spelled in map(source.spelling, syntax.parameters(function.node)) if spelled != "void"]
    if any("..." in spelled for spelled in taken) or function.node.type == "lambda_expression":
        return True
    is_apart = source.language is CPP and function.scope.outer and function.scope.outer.kind == "file"
    if is_apart and function.scope.owner:  # its defaults stand in the class
        return count <= len(taken)
    return sum("=" not in spelled for spelled in taken) <= count <= len(taken)


def fits_exactly(function: Place, call: Place, lookup: Lookup) -> bool:
    """Whether the arguments have a function's own types, as far as they are known. If not, an overload may win."""
    parameters = [Place(function.scope, node) for node in syntax.parameters(function.node)]
    is_template = function.parent.node.type == "template_declaration"
    for parameter, argument in zip(parameters, phrases.arguments(call), strict=False):
        wanted, given = _declared(parameter, parameter.field("declarator")), _type_of(argument, lookup)
        if is_template and given.pointers >= wanted.pointers:
            continue
        if wanted.pointers != given.pointers or (wanted.name and given.name and wanted.name != given.name):
            return False
    return True


def _declared(declaration: Place, declarator: Place | None) -> _Type:
    type = declaration.field("type")
    name = _NO_PART_OF_A_TYPE.sub("", type.text) if type else ""
    spelled = re.split(r"[=({]", declarator.text)[0] if declarator else ""
    return _Type("" if name == "auto" else name, spelled.count("*") + spelled.count("["))


def _type_of(value: Place, lookup: Lookup) -> _Type:
    kind = value.node.type
    if kind == "parenthesized_expression":
        return _type_of(value.parts[-1], lookup)
    if kind == "binary_expression":
        left, right = (_type_of(side, lookup) for side in (value.parts[0], value.parts[-1]))
        return _Type(left.name, abs(left.pointers - right.pointers))
    if kind in ("pointer_expression", "subscript_expression"):
        name, pointers = _type_of(value.parts[0], lookup)
        if value.operator == "&":
            return _Type(name, pointers + 1)
        return _Type(name, pointers - 1) if pointers else _Type("", 0)
    named = phrases.last_name(phrases.callee(value) if kind == "call_expression" else value)
    if named and kind == "call_expression" and named.text in _ITERATORS:
        return _Type("", 1)
    for binding in lookup(named) if named else ():
        declarator = next(part for part in binding.declaration.parts if part.holds(binding.name))
        return _declared(binding.declaration, declarator)
    return _Type(_LITERALS.get(kind, ""), int(kind == "string_literal"))
