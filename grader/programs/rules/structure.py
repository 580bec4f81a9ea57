"""The verdicts on how a program searches, and on where it keeps the items that wait."""

import re
from functools import cached_property

from grader.programs.rules.containers import Container, Containers
from grader.programs.rules.experiment import Outcome, Workload, try_fewer_slots
from grader.programs.rules.findings import KEPT, broken, undecided
from grader.programs.rules.flow import Flow
from grader.programs.rules.indirect import indirect_recursion
from grader.programs.rules.library import LINKED_LISTS
from grader.programs.rules.outline import Outline, Place
from grader.programs.rules.recursion import Cycle, Purpose, cycles
from grader.programs.rules.wrapping import ArrayQueue
from grader.results import RuleFinding
from grader.sources.program import Program

_ADDS_FIRST = re.compile(r"\(\s*0\s*,|begin\s*\(\s*\)\s*,|addFirst")
_TAKES_LAST = re.compile(r"pop(_back)?\s*\(\s*(-1)?\s*\)|-\s*1\s*[)\]]|removeLast")
_TAKES_FIRST = re.compile(r"\(\s*0\s*\)|\[\s*(0|1:)\s*\]|begin\s*\(\s*\)\s*\)|removeFirst")
_RING = re.compile(
    r"([\w.>-]+)\s*(?:->|\.)\s*\w+\s*=\s*\1\s*(?:;|$)|(?:rear|tail|last)(?:->|\.)\w+\s*=\s*\S*(?:front|head|first)\b",
    re.M,
)


class Structure:
    def __init__(self, program: Program, is_search: bool = True) -> None:
        self._is_search = is_search
        self.flow = Flow(Outline(program.sources))
        self._first_file = program.written[0].path

    @cached_property
    def _cycles(self) -> list[Cycle]:
        """Calls that only may be recursive count in a search task only if they would be a search."""
        found = cycles(self.flow)
        if self._is_search:
            found = [cycle for cycle in found if cycle.purpose == "search" or cycle.link.is_sure]
        return sorted(found, key=lambda each: (each.purpose != "search", not each.is_sure))

    @cached_property
    def _recursive_search(self) -> Cycle | None:
        """Or, in a task that is no search, any recursion that does its work."""
        purposes = ("search",) if self._is_search else ("search", "unknown")
        return next((each for each in self._cycles if each.purpose in purposes and each.is_sure), None)

    @cached_property
    def _containers(self) -> Containers:
        return Containers(self.flow)

    @cached_property
    def _start(self) -> Place:
        """Of the student's own part."""
        scopes = [each for each in self.flow.outline.scopes if each.source.path == self._first_file]
        scope = next((each for each in scopes if each.kind == "function" and each in self.flow.starts), scopes[0])
        return scope.whole

    @cached_property
    def queue(self) -> ArrayQueue | None:
        """The one queue that is kept in an array of the program's own."""
        queues = [each for each in self._containers.found if each.store and each.read]
        return ArrayQueue(self.flow, self._containers.indices, queues[0]) if len(queues) == 1 else None

    def no_recursion(self) -> RuleFinding:
        if self._recursive_search:
            link = self._recursive_search.link
            caller, callee = link.place.scope.name, link.target.name
            return broken(link.place, "recursion" if caller == callee else "mutual", name=caller, other=callee)
        return self._unclear_recursion(but=("list-chore", "chore") if self._is_search else ("list-chore",)) or KEPT

    def recursion(self) -> RuleFinding:
        if self._recursive_search or (not self._is_search and any(each.is_sure for each in self._cycles)):
            return KEPT
        if doubt := self._unclear_recursion(but=("list-chore",)):
            return doubt
        loops = [each.loop for each in self._containers.found]
        if self._may_hide_calls() or not (loops or self._is_parsed):
            return undecided(self._start, "unreadable")
        return broken(loops[0] if loops else self._start, "no-recursion")

    def own_container(self) -> RuleFinding:
        found = self._containers.found
        ready_made = list(filter(_is_ready_made, found))
        own = [each for each in found if not _is_ready_made(each) and not _is_bare_list(each)]
        for each in ready_made:
            # Beside a container of the student's own, or in a recursive search, it may hold only the path.
            has_rival = any(other.loop == each.loop for other in own) or self._is_in_recursion(each)
            if self._is_sure(each) and not has_rival:
                return broken(each.place, "library", name=each.name, type=each.type)
        if ready_made:
            return undecided(ready_made[0].place, "library", name=ready_made[0].name, type=ready_made[0].type)
        if stray := self._containers.library.stray_container():
            return undecided(stray[0], "stray", type=stray[1])
        if own:
            return KEPT
        if found and not self._is_in_recursion(found[0]):
            return undecided(found[0].place, "bare-list", name=found[0].name, type=found[0].type)
        if self._containers.unplaced:
            variable, type = self._containers.unplaced[0]
            return undecided(variable.place, "library", name=variable.name, type=type)
        return KEPT

    def linked(self) -> RuleFinding:
        found = self._containers.found
        if any(each.kind == "nodes" for each in found):
            return KEPT
        if any(self.flow.outline.classes[name] in self.flow.reached for name in self._containers.node_types):
            return undecided(self._start, "no-container")
        if lists := [each for each in found if each.type in LINKED_LISTS]:
            return undecided(lists[0].place, "library-nodes", name=lists[0].name, type=lists[0].type)
        if not found or not self._is_sure(found[0]):
            return self._without_container()
        first = found[0]
        return broken(first.place, "library" if first.kind == "library" else "array", name=first.name, type=first.type)

    def circular_queue(self) -> RuleFinding:
        """By the code alone."""
        found = sorted(self._containers.found, key=lambda each: (each.kind != "library", each.kind == "array-stack"))
        findings = list(map(self._circular, found))
        if not findings:
            return self._without_container()
        return min(findings, key=lambda each: ("kept", "undecided", "broken").index(each.state))

    def _circular(self, container: Container) -> RuleFinding:
        name, place, kind = container.name, container.place, container.kind
        unclear = undecided(place, "circular", name=name)
        if container.store and container.read:
            queue = ArrayQueue(self.flow, self._containers.indices, container)
            if queue.goes_round:
                return KEPT
            is_linear = queue.only_goes_up and self._is_sure(container)
            return broken(container.added, "linear", name=name) if is_linear else unclear
        if not self._is_sure(container):
            return unclear
        if kind == "library" or container.type in LINKED_LISTS:
            return broken(place, "library", name=name, type=container.type)
        if kind == "nodes":
            is_ring = any(_RING.search(each.whole.text) for each in self.flow.reached)
            return undecided(place, "ring", name=name) if is_ring else broken(place, "nodes", name=name)
        if kind == "shifted-array":
            return broken(place, "shifts", name=name)
        if kind == "list":
            takes_first, adds_first = (
                _TAKES_FIRST.search(container.taken.text),
                _ADDS_FIRST.search(container.added.text),
            )
            if bool(takes_first) != bool(adds_first):
                return broken(container.taken if takes_first else container.added, "shifts", name=name)
        if kind == "array-queue":
            is_plain = "%" not in "".join(each.position.text for each in self._containers.indices.elements[name])
            return broken(container.added, "grows", name=name) if is_plain else unclear
        is_stack = (
            "%" not in container.store.position.text if container.store else _TAKES_LAST.search(container.taken.text)
        )
        return broken(container.taken, "stack", name=name) if is_stack else unclear

    def _without_container(self) -> RuleFinding:
        search = self._recursive_search
        steps_through = any(
            each.is_store and each.indices for known in self._containers.indices.elements.values() for each in known
        )
        if (
            search
            and self._is_search
            and not (steps_through or self._containers.node_types or self._containers.unplaced)
        ):
            return broken(search.link.place, "no-container", name=search.link.place.scope.name)
        return undecided(self._start, "no-container")

    def _unclear_recursion(self, but: tuple[Purpose, ...]) -> RuleFinding | None:
        link = next((each.link for each in self._cycles if each.purpose not in but), None)
        place = link.place if link else indirect_recursion(self.flow)
        return undecided(place, "recursion", name=place.scope.name) if place else None

    def _is_in_recursion(self, container: Container) -> bool:
        search = self._recursive_search
        return bool(search and container.loop.scope in (search.link.place.scope, search.link.target))

    def _is_sure(self, container: Container) -> bool:
        return all(map(self.flow.is_sure, (container.loop, container.added, container.taken)))

    @property
    def _is_parsed(self) -> bool:
        return not any(source.root.has_error for source in self.flow.outline.sources)

    def _may_hide_calls(self) -> bool:
        """Whether a function is named without being called, as by a macro or for a pointer."""
        return any(
            each.kind == "function" and not each.owner and each not in self.flow.starts and not self.flow.callers[each]
            for each in self.flow.reached
        )


def circular_by_experiment(by_code: RuleFinding, container: Container, workload: Workload) -> RuleFinding:
    """The code's verdict stands where the experiment shows nothing."""
    queue = Structure(workload.program).queue
    if not queue:
        return by_code
    outcome, slots = try_fewer_slots(queue, workload, looks_circular=by_code.state == "kept")
    if outcome is Outcome.REUSED:
        return KEPT
    if outcome is Outcome.UNCLEAR:
        return by_code
    facts = {"name": container.name, "slots": slots, "passing": workload.total}
    if queue.may_go_round and by_code.state != "broken":
        return undecided(container.added, "slip", **facts)
    return broken(container.added, "used-up", **facts)


def _is_ready_made(container: Container) -> bool:
    return container.kind == "library" or (container.type == "LinkedList" and _is_bare_list(container))


def _is_bare_list(container: Container) -> bool:
    """A list that the loop itself takes from, with no class or function of the student's between."""
    return container.kind == "list" and container.taken.scope is container.loop.scope
