"""Which variables are containers of the language's library, under whatever name."""

from typing import NamedTuple

from grader.programs.rules import phrases
from grader.programs.rules.flow import Flow, closure
from grader.programs.rules.meanings import NONE, Meaning, Meanings, Own, Standard, are_standard
from grader.programs.rules.outline import Place, Variable
from grader.programs.rules.standard_names import BY_TEXT, HEAP_TAKES, READY_MADE, STORAGE, TAKES
from grader.sources import syntax
from grader.sources.languages import CPP, PYTHON

LINKED_LISTS = {"LinkedList", "std::list", "forward_list"}


class Held(NamedTuple):
    """A variable, and the library's name for its type."""

    variable: Variable
    type: str


class Library:
    def __init__(self, flow: Flow) -> None:
        self._flow, self._outline, self._names = flow, flow.outline, flow.names

    def held_in(self, place: Place) -> list[Held]:
        """The library containers that an expression may mean. A parameter means what is passed to it."""
        variables = closure(self._outline.meant_by(place), self._same_as)
        typed = [Held(variable, type) for variable in variables if (type := self._type_of(variable))]
        return [held for held in typed if not held.variable.is_parameter] or typed

    def receivers(self, place: Place, call: syntax.Call) -> list[Held]:
        """The library containers that a method may be called on."""
        if call.receiver in ("", "this", "self", "super", "super()"):
            return self._inherited(place.scope.owner)
        name = phrases.last_name(phrases.callee(place))
        receiver = phrases.qualifier(name) if name else None
        return self.held_in(receiver) if receiver else []

    def stray_container(self) -> tuple[Place, str] | None:
        """Where a ready-made container is named, if something is taken from an object that was not followed."""
        for place in self._uses(HEAP_TAKES):
            if are_standard(self._names.of(place)):
                return place, place.text
        if not any(map(self._is_stray_take, self._uses(TAKES | BY_TEXT | {"get"}))):
            return None
        aliases = {alias.name.text for alias in self._names.bindings.aliases()}
        for place in self._uses(READY_MADE | {"LinkedList"} | aliases):
            for meaning in self._names.of(place):
                is_named = isinstance(meaning, Standard) and meaning.kind == "name"
                if is_named and (type := self._container(meaning, place)) in READY_MADE | {"LinkedList"}:
                    return place, type
        return None

    def _uses(self, names: frozenset[str]) -> list[Place]:
        reached = set(self._flow.reached)
        return [place for name in sorted(names) for place in self._names.bindings.uses(name) if place.scope in reached]

    def _is_stray_take(self, name: Place) -> bool:
        if not any(isinstance(meaning, Standard) for meaning in self._names.of(name)):
            return False
        call, receiver = phrases.call_of(name), phrases.qualifier(name)
        if name.text == "get" and (name.scope.source.language is not PYTHON or (call and phrases.arguments(call))):
            return False
        return name.text in BY_TEXT or bool(receiver and not (call and self.held_in(receiver)))

    def _inherited(self, owner: str) -> list[Held]:
        scope = self._outline.classes.get(owner)
        type = self._the_container(self._names.inherited(scope.whole), scope.whole) if scope else ""
        return [Held(Variable(owner, scope, scope.whole), type)] if scope and type else []

    def _same_as(self, variable: Variable) -> list[Variable]:
        is_reference = variable.type is None or variable.is_parameter or "&" in variable.place.text
        given = self._flow.arguments_for(variable) if variable.is_parameter else []
        given += self._outline.values_of(variable) if is_reference else []
        return [other for place in given if place.name for other in self._outline.meant_by(place)]

    def _type_of(self, variable: Variable) -> str:
        if variable.type and variable.type.text not in ("auto", "var"):
            meanings = self._names.objects(self._names.of(variable.type), variable.type)
        else:
            values = self._outline.values_of(variable)
            is_copied = variable.type and "&" not in variable.place.text
            meanings = NONE.union(*(self._names.of(value) for value in values if is_copied or not value.name))
        return self._the_container(meanings, variable.place)

    def _the_container(self, meanings: Meanings, place: Place) -> str:
        """The container that all the meanings are, if they agree."""
        types = {self._container(meaning, place) for meaning in meanings}
        return types.pop() if len(types) == 1 else ""

    def _container(self, meaning: Meaning, place: Place) -> str:
        if isinstance(meaning, Own):
            return self._the_container(self._names.inherited(meaning.place), place)
        if not isinstance(meaning, Standard) or meaning.name not in READY_MADE | STORAGE:
            return ""
        is_of_cpp = any(path.startswith("std.") for path in meaning.paths)
        if is_of_cpp and not (place.scope.source.language is CPP and meaning.name.islower()):
            return ""
        return "std::list" if is_of_cpp and meaning.name == "list" else meaning.name
