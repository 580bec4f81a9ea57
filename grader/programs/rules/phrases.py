"""The part that a name plays in the expression around it."""

from grader.programs.rules.outline import MEMBERS, NAMES, Place
from grader.sources import syntax

_QUALIFIED = {*MEMBERS, "qualified_identifier", "scoped_identifier", "scoped_type_identifier", "method_reference"}
_WITH_ARGUMENTS = {"template_type", "template_function", "template_method", "generic_type", "dependent_name"}
_BRACKETS = {"parenthesized_expression", "pointer_expression"}


def last_name(place: Place) -> Place | None:
    """`sort`, of `sort`, `a.sort`, `std::sort<int>` or `Arrays::sort`."""
    while place.node.type in _QUALIFIED | _WITH_ARGUMENTS and place.parts:
        place = place.parts[-1 if place.node.type in _QUALIFIED else 0]
    return place if place.node.type in NAMES else None


def qualifier(name: Place) -> Place | None:
    """What a name is a member of: the `a` of `a.sort`. For C++'s `::sort` it is the file."""
    place = name
    while place.parent.node.type in _WITH_ARGUMENTS or _begins_a_qualified_name(place):
        if place.parent.parts[0] != place:
            return None
        place = place.parent
    outer = place.parent
    if outer.node.type == "method_invocation":
        return outer.field("object") if outer.field("name") == place else None
    if outer.node.type not in _QUALIFIED or outer.parts[-1] != place:
        return None
    if len(outer.parts) > 1:
        return outer.parts[0]
    return Place(name.scope, name.scope.source.root) if outer.node.type == "qualified_identifier" else None


def callee(call: Place) -> Place:
    """What a call names: a function, a method or a type."""
    named = call.field("function", "name", "type")
    return named or call.parent.field("type") or call


def call_of(name: Place) -> Place | None:
    """The call that a name is the callee of."""
    place = name
    while place.parent.node.type in _BRACKETS or last_name(place.parent) == name:
        place = place.parent
    call = place.parent
    return call if call.node.type in syntax.CALLS and callee(call) == place else None


def arguments(call: Place) -> list[Place]:
    given = call.field("arguments")
    if given and given.node.type == "generator_expression":
        return [given]
    return given.parts if given else []


def _begins_a_qualified_name(place: Place) -> bool:
    """C++ parses `a::b::c` as `a::(b::c)`, so `b` finds its qualifier one level further up."""
    return place.parent.node.type == "qualified_identifier" and place.parent.field("scope") == place
