"""Which functions call which, what the program reaches, and in which loops a place is run."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple, TypeVar

from grader.programs.rules import overloads, phrases
from grader.programs.rules.bindings import CLASSES
from grader.programs.rules.lookup import bases
from grader.programs.rules.meanings import Meanings, Own, Standard, Unknown
from grader.programs.rules.names import Names
from grader.programs.rules.outline import Outline, Place, Scope, Variable
from grader.programs.rules.standard_names import COMMON
from grader.sources import syntax
from grader.sources.languages import CPP, JAVA, PYTHON

_MAIN = {"main", "_tmain", "wmain"}
_UNCALLED = re.compile(r"__\w+__|~\w+|operator\w*|toString|run|")  # the language calls these
_BRANCHES = {*syntax.LOOPS, "if_statement", "switch_statement", "switch_expression", "try_statement"} | {
    *("conditional_expression", "ternary_expression", "binary_expression")
}
_COMPILED_IF = {"preproc_if", "preproc_ifdef", "preproc_else", "preproc_elif"}
_CONSTANT = re.compile(r"[\s(!]*(?:not\s+)?(0|false|False|[A-Z][A-Z_\d]+)\s*(?:[=!]=\s*\d+)?[\s)]*")

_Item = TypeVar("_Item")


class Link(NamedTuple):
    """A call of one of the program's own functions. It is sure if it can mean no other, and is not switched off."""

    place: Place
    call: syntax.Call
    target: Scope
    is_sure: bool


def closure(starts: Iterable[_Item], onward: Callable[[_Item], Iterable[_Item]]) -> list[_Item]:
    """The starts, and all that can be reached from them, the nearest first."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for item in found:
        for each in onward(item):
            if each not in seen:
                seen.add(each)
                found.append(each)
    return found


class Flow:
    """`reached` is all that may run. `surely_reached` is what plain calls lead to."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.names = Names(outline)
        self._scopes = {scope.node: scope for scope in outline.scopes}
        self._named: dict[str, list[Scope]] = defaultdict(list)
        for scope in outline.scopes:
            is_constructor = scope.name in ("__init__", scope.owner) and scope.owner
            self._named[scope.owner if is_constructor else scope.name].append(scope)
        self.links = {scope: list(self._links(scope)) for scope in outline.scopes}
        self.starts = [scope for scope in outline.scopes if self._is_start(scope)]
        self.reached = closure(self.starts, self._mentioned)
        self.surely_reached = set(closure(self.starts, lambda scope: self.callees(scope, surely=True)))
        self.callers: dict[Scope, list[Link]] = defaultdict(list)
        for scope in self.reached:
            for link in self.links[scope]:
                self.callers[link.target].append(link)

    def callees(self, scope: Scope, surely: bool = False) -> list[Scope]:
        return [link.target for link in self.links[scope] if link.is_sure or not surely]

    def is_sure(self, place: Place) -> bool:
        return place.scope in self.surely_reached and not self.may_be_off(place)

    def arguments_for(self, parameter: Variable) -> list[Place]:
        function = parameter.home
        if parameter.name not in function.parameters:
            return []
        at = function.parameters.index(parameter.name)
        given = [
            Place(link.place.scope, each) for link in self.callers[function] for each in link.call.arguments[at:][:1]
        ]
        return [each.field("value") or each if each.node.type == "keyword_argument" else each for each in given]

    def loops_around(self, place: Place) -> set[Place]:
        """Also those around the calls that lead to it."""
        places = closure([place], self._calls_leading_to)
        return {each for one in places for each in one.around() if each.node.type in syntax.LOOPS}

    def nearest_loops(self, place: Place) -> list[Place]:
        """The innermost loop, for each way of coming to it."""
        places = closure([place], lambda each: [] if each.nearest_loop else self._calls_leading_to(each))
        return [loop for each in places if (loop := each.nearest_loop)]

    def _calls_leading_to(self, place: Place) -> list[Place]:
        return [link.place for link in self.callers[place.scope]]

    def _is_start(self, scope: Scope) -> bool:
        language = scope.source.language
        if language is JAVA:
            return scope.name == "main" and scope.source is self.outline.sources[0]
        return scope.kind == "file" or (language is not PYTHON and scope.name in _MAIN and not scope.owner)

    def _mentioned(self, scope: Scope) -> Iterator[Scope]:
        """A function may be called through a pointer or a macro, so any mention of it counts."""
        macros = self.outline.macros
        for name in closure(sorted(scope.names), lambda name: sorted(macros.get(name, ()))):
            yield from self._named.get(name, ())
        if scope.kind == "class":
            methods = (method for method in self.outline.scopes if method.owner == scope.name)
            may_override = scope.source.language is JAVA and bases(scope.whole)
            yield from (method for method in methods if may_override or _UNCALLED.fullmatch(method.name))
        if scope.source.language is JAVA and scope.kind == "function":
            yield from self._anonymous_methods[scope]
            yield from (outer for outer in [scope.outer] if outer and outer.kind == "class")

    @cached_property
    def _anonymous_methods(self) -> dict[Scope | None, list[Scope]]:
        """For each Java method, those of the classes without a name in it. The library calls them."""
        found = defaultdict(list)
        for scope in self.outline.scopes:
            if scope.node.type == "method_declaration":
                found[scope.outer].append(scope)
        return found

    def functions(self, meanings: Meanings) -> list[Scope]:
        """The program's functions that a call of these runs. A call of a class runs its constructor."""
        found = []
        for meaning in meanings:
            scope = self._scopes.get(meaning.node) if isinstance(meaning, Own) and not meaning.is_object else None
            if scope:
                found += self._named[scope.name] if scope.node.type in CLASSES else [scope]
        functions = {scope for scope in found if scope.kind == "function" and scope.whole.field("body")}
        return sorted(functions, key=lambda scope: (scope.source.path, scope.node.start_byte))

    def _links(self, scope: Scope) -> Iterator[Link]:
        for call in scope.calls:
            place = Place(scope, call.node)
            meanings = self.names.of(phrases.callee(place))
            targets = self._targets(scope, call, meanings)
            for target in targets:
                is_certain = len(targets) == 1 and (_is_handed_itself(scope, call) or _is_own(meanings, place, target))
                yield Link(place, call, target, is_certain and not self.may_be_off(place))

    def _targets(self, scope: Scope, call: syntax.Call, meanings: Meanings) -> list[Scope]:
        if _is_handed_itself(scope, call):
            return [scope]
        targets = [target for target in self.functions(meanings) if overloads.takes(target.whole, len(call.arguments))]
        if len(targets) > 1 and scope.source.language in (CPP, JAVA):
            place, variables = Place(scope, call.node), self.names.origins.variables
            targets = [
                target for target in targets if overloads.fits_exactly(target.whole, place, variables)
            ] or targets
        is_overloaded = any(target is not scope and target.owner == scope.owner for target in targets)
        if is_overloaded and not scope.places(_BRANCHES):  # if it called itself, it would never end
            return [target for target in targets if target is not scope]
        return targets

    def may_be_off(self, place: Place) -> bool:
        """Whether it lies under an `#if`, or an `if` on a constant. An include guard does not count."""
        for each in (Place(place.scope, node) for node in syntax.ancestors(place.node)):
            if each.node.type in _COMPILED_IF and not re.match(r"#\s*ifndef\s+(\w+)\s*#\s*define\s+\1\b", each.text):
                return True
            condition = each.field("condition") if each.node.type == "if_statement" else None
            if condition and _CONSTANT.fullmatch(condition.text):
                return True
        return False


def _is_handed_itself(scope: Scope, call: syntax.Call) -> bool:
    """Whether it is `self(self, ...)`, by which a C++ lambda recurs."""
    first = [scope.source.spelling(argument) for argument in call.arguments[:1]]
    return not call.receiver and [call.name] == scope.parameters[:1] == first


def _is_own(meanings: Meanings, call: Place, target: Scope) -> bool:
    """Whether a call surely means the one function of the program's that it can mean.

    `things[0].pop()` is taken for the program's only `pop`, except inside that `pop`, where it may well be a list's.
    """
    if any(isinstance(meaning, Unknown) for meaning in meanings):
        return False
    may_be_standard = any(isinstance(meaning, Standard) and meaning.name in COMMON for meaning in meanings)
    return not (may_be_standard and target is call.scope)
