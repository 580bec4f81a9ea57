"""Finds recursion that no plain call shows: through a macro, or a function that is handed on as a value."""

from collections.abc import Iterator

from grader.programs.rules import phrases
from grader.programs.rules.flow import Flow, closure
from grader.programs.rules.meanings import UNKNOWN
from grader.programs.rules.outline import Place, Scope

_Step = tuple[Place, Scope]  # a place, and a function that it may lead to


def indirect_recursion(flow: Flow) -> Place | None:
    """A place from which the function that holds it may be called again."""
    handed = list(_handed_on(flow))
    steps = [*handed, *_through_macros(flow), *_through_values(flow, [function for _, function in handed])]
    onward = {scope: flow.callees(scope) for scope in flow.outline.scopes}
    for place, function in steps:
        onward[place.scope].append(function)
    below = {function: set(closure([function], onward.__getitem__)) for function in {target for _, target in steps}}
    return next((place for place, function in steps if place.scope in below[function]), None)


def _handed_on(flow: Flow) -> Iterator[_Step]:
    """Where a function is named and not called, as in `map(f, items)`."""
    reached = set(flow.reached)
    for name in sorted({scope.name for scope in reached if scope.kind == "function"}):
        for mention in flow.names.bindings.uses(name):
            if mention.scope in reached and not phrases.call_of(mention):
                functions = flow.functions(flow.names.of(mention))
                yield from ((mention, function) for function in functions if function.name == name != function.owner)


def _through_macros(flow: Flow) -> Iterator[_Step]:
    macros = flow.outline.macros
    functions = [scope for scope in flow.reached if scope.kind == "function"]
    for macro in macros:
        words = closure([macro], lambda word: sorted(macros.get(word, ())))
        named = [function for function in functions if function.name in words[1:]]
        for mention in flow.names.bindings.uses(macro) if named else ():
            is_linked = flow.functions(flow.names.of(mention))
            if mention.scope in functions and not is_linked:
                yield from ((mention, function) for function in named)


def _through_values(flow: Flow, handed: list[Scope]) -> Iterator[_Step]:
    """A call of a value that was not followed may be one of any function that is handed on."""
    for scope in flow.reached if handed else ():
        for place in scope.places({"call", "call_expression"}):
            if flow.names.of(phrases.callee(place)) & UNKNOWN:
                yield from ((place, function) for function in handed)
