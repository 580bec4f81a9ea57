"""Finds where the waiting items are kept: in whatever one loop both takes from and adds to."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from grader.programs.rules.flow import Flow
from grader.programs.rules.indices import Element, Indices
from grader.programs.rules.library import Held, Library
from grader.programs.rules.outline import MEMBERS, Assignment, Place, Scope
from grader.programs.rules.standard_names import ADDS, READY_MADE, TAKES
from grader.sources import syntax
from grader.sources.languages import PYTHON

Kind = Literal["library", "list", "nodes", "array-queue", "array-stack", "shifted-array"]

_USUAL_LINKS = {"next", "link", "_next", "nxt"}


class Container(NamedTuple):
    """`loop` takes from it at `taken`, and adds to it at `added`. `type` is the library's name for it."""

    kind: Kind
    name: str
    place: Place
    loop: Place
    added: Place
    taken: Place
    type: str = ""
    store: Element | None = None
    read: Element | None = None


class Containers:
    """`unplaced` are ready-made containers that are added to and taken from, but not plainly by one loop."""

    def __init__(self, flow: Flow) -> None:
        self._flow, self._outline = flow, flow.outline
        self.indices = Indices(flow)
        self.library = Library(flow)
        self.node_types = {name: links for name, scope in flow.outline.classes.items() if (links := self._links(scope))}
        self.unplaced: list[Held] = []
        self.found = [*self._arrays(), *self._nodes()]
        self.found += list(self._from_library())

    def _shared_loop(self, adds: list[Place], takes: list[Place]) -> tuple[Place, Place, Place] | None:
        """A loop that only empties a container, as to print it, is not the one that works through it."""
        adding = {loop: add for add in reversed(adds) for loop in self._flow.loops_around(add)} if takes else {}
        for take in takes:
            for loop in self._flow.nearest_loops(take):
                if loop in adding:
                    return loop, adding[loop], take
        return None

    def _from_library(self) -> Iterator[Container]:
        adds, takes = self._library_uses()
        arrays = {each.name for each in self.found}
        for held, added in adds.items():
            name, place = held.variable.name, held.variable.place
            if shared := self._shared_loop(added, takes[held]):
                yield Container("library" if held.type in READY_MADE else "list", name, place, *shared, held.type)
            elif name not in arrays and (shared := self._shared_loop(added, self._walks_along(name))):
                yield Container("array-queue", name, place, *shared, held.type)
            elif held.type in READY_MADE and takes[held]:
                self.unplaced.append(held)

    def _library_uses(self) -> tuple[dict[Held, list[Place]], dict[Held, list[Place]]]:
        library = self.library
        adds: dict[Held, list[Place]] = defaultdict(list)
        takes: dict[Held, list[Place]] = defaultdict(list)
        for scope in self._flow.reached:
            for call in scope.calls:
                place = Place(scope, call.node)
                is_take = call.name in TAKES or (call.name == "get" and scope.source.language is PYTHON)
                if is_take or call.name in ADDS:
                    for held in library.receivers(place, call):
                        (takes if is_take else adds)[held].append(place)
            for place in scope.places({"delete_statement"}):  # del items[0]
                for held in library.held_in((place.parts[0].parts or place.parts)[0]):
                    takes[held].append(place)
            for each in self._outline.assignments[scope]:  # items = items[1:]
                if each.value and each.value.text == f"{each.target.text}[1:]":
                    for held in library.held_in(each.target):
                        takes[held].append(each.place)
        return adds, takes

    def _walks_along(self, name: str) -> list[Place]:
        """Where a list that grows is read further on: by an index, or by Python's `for`."""
        reads = (each for each in self.indices.elements[name] if not each.is_store)
        steps = [step for read in reads for step in self._takes(read, read.indices, {name})]
        loops = (each.field("right") for scope in self._flow.reached for each in scope.places({"for_statement"}))
        return steps + [each for each in loops if each and each.name == name]

    def _takes(self, read: Element, fronts: frozenset[str], ends: set[str]) -> list[Place]:
        """The steps of a front index, in loops that read there. A `for` must run up to one of the `ends`."""
        steps = self.indices.steps(read, "+", fronts)
        reading = self._flow.loops_around(read.place) if steps else set()
        steps = [step for step in steps if reading.intersection(self._flow.nearest_loops(step))]
        return [step for step in steps if not (header := _header_around(step)) or header & ends]

    def _arrays(self) -> Iterator[Container]:
        seen: set[frozenset[str]] = set()  # rows and columns are often in two arrays with the same indices
        for elements in list(self.indices.elements.values()):
            for store in (each for each in elements if each.is_store and each.indices):
                if store.indices not in seen and (found := self._array(store, elements)):
                    seen.add(store.indices)
                    yield found
                    break

    def _array(self, store: Element, elements: list[Element]) -> Container | None:
        steps = self.indices.steps
        adds = [step for step in steps(store, "+") if not _header_around(step)]
        reads = [each for each in elements if not each.is_store and self._may_be_one(each, store)] if adds else []
        for read in reads:
            fronts = read.indices if read.indices < store.indices else read.indices - store.indices
            is_another_top = steps(read, "-", fronts) and not steps(store, "-")
            takes = [] if is_another_top else self._takes(read, fronts, set(store.indices))
            if (shared := self._shared_loop(adds, takes)) and shared[0] in self._flow.loops_around(store.place):
                return Container("array-queue", store.array, store.place, *shared, store=store, read=read)
        if not reads or not (shared := self._shared_loop(adds, steps(store, "-"))):
            return None
        if shift := self.indices.shift_of(store.array):
            return Container("shifted-array", store.array, shift, *shared, store=store)
        tops = [each for each in reads if each.indices & store.indices]
        return Container("array-stack", store.array, store.place, *shared, store=store) if tops else None

    def _may_be_one(self, first: Element, second: Element) -> bool:
        """Whether two elements may be in the same array, and not just in two with the same name."""
        one, other = (set(self._outline.meant_by(each.place.parts[0])) for each in (first, second))
        return bool(one & other) or not (one and other) or any(each.is_parameter for each in one | other)

    def _nodes(self) -> Iterator[Container]:
        for type, links in self.node_types.items():
            spellings = {type, *self._other_names(type)}
            calls = (Place(scope, call.node) for scope in self._flow.reached for call in scope.calls)
            made = [each for each in calls if _makes(each, spellings)]
            getters = {each.name for each in self._outline.scopes if _returns(each, links)}
            assignments = (each for scope in self._flow.reached for each in self._outline.assignments[scope])
            onward = [each for each in assignments if each.value and _last_word(each.value) in links | getters]
            adders = {each.scope for each in made}  # they move a link too
            onward = [each for each in onward if each.place.scope not in adders or each.place.nearest_loop]
            takes = [each.place for each in onward if not self._is_cursor(each)]
            if shared := self._shared_loop(made, takes):
                yield Container("nodes", type, shared[1], *shared)

    def _is_cursor(self, step: Assignment) -> bool:
        """A local that only walks along a list, as to copy it, takes nothing from it."""
        scope = step.place.scope
        if step.target.node.type in MEMBERS or not self.indices.is_local(step.name, scope):
            return False
        loops = self._flow.nearest_loops(step.place)
        others = (each for each in self._outline.assignments[scope] if each.name == step.name and each != step)
        return not any(loop.holds(each.place) and not _header_around(each.place) for each in others for loop in loops)

    def _links(self, type: Scope) -> set[str]:
        """The fields by which one object of a class points to another."""
        fields = [each for known in self._outline.variables.values() for each in known if each.home is type]
        if type.source.language is PYTHON:
            walked = {
                each.value.name
                for known in self._outline.assignments.values()
                for each in known
                if each.value and each.value.text == f"{each.target.text}.{each.value.name}"
            }
            return {each.name for each in fields} & (walked | _USUAL_LINKS)
        spellings = {type.name, *self._other_names(type.name)}
        fields = [each for each in fields if "(" not in each.place.text]
        return {each.name for each in fields if each.type and each.type.words & spellings}

    def _other_names(self, type: str) -> Iterator[str]:
        for scope in self._outline.scopes:
            for place in scope.places({"type_definition"}):
                meaning = place.field("type")
                if meaning and type in re.findall(r"\w+", meaning.text.partition("{")[0]):
                    declarators = place.node.children_by_field_name("declarator")
                    yield from (syntax.declared_name(scope.source, each) for each in declarators)


def _makes(call: Place, spellings: set[str]) -> bool:
    if call.node.type in ("new_expression", "object_creation_expression", "call"):
        made = call.field("type", "function")
        return bool(made and spellings & set(re.findall(r"\w+", made.text.partition("<")[0])))
    statement = next(
        (each for each in call.around() if each.node.type in ("declaration", "expression_statement")), call
    )
    return bool(re.match(r"[mc]alloc\b", call.text) and statement.words & spellings)


def _returns(function: Scope, fields: set[str]) -> bool:
    return any(each.parts and each.parts[0].name in fields for each in function.places({"return_statement"}))


def _last_word(value: Place) -> str:
    """`next`, of `top->next` and of `top->next()`."""
    member = re.search(r"(?:\.|->)\s*(\w+)\s*(?:\(\s*\))?$", value.text)
    return member[1] if member else ""


def _header_around(step: Place) -> set[str]:
    """The words in the head of a `for`, if the step stands there."""
    loop = step.nearest_loop
    body = loop.field("body") if loop and loop.node.type == "for_statement" else None
    if not loop or not body or body.holds(step):
        return set()
    return {word for part in loop.parts if part != body for word in part.words}
