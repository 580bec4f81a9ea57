"""Learns the contract from the solution, by experiments."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from grader.exercises.structure import traits
from grader.exercises.structure.asking import Solution
from grader.exercises.structure.contract import (
    KEEPS_BOTH,
    OVERWRITES,
    REPLACES,
    UNCHANGED,
    UNSPECIFIED,
    Contract,
    Edge,
    Effect,
    Situation,
)
from grader.exercises.structure.experiments import (
    ABSENT,
    CAPACITY,
    FRESH,
    ITEMS,
    OTHER_CAPACITY,
    Experiments,
    scattered,
)
from grader.exercises.structure.interface import VOID, Call, Calls, Interface, Operation, Type
from grader.support.errors import InputError

_HELPERS = re.compile(
    r"_*(to_?str(ing)?|str|repr|equals|clone|copy|finalize|main)_*|.*(hash(_?code|_?func\w*)?$|resize|rehash|rotate)\w*"
    r"|grow|shrink|ensure_?capacity|(sift|bubble|percolate)\w*|heapify\w*|swap",
    re.I,
)
_BEYOND, _MOST_ITEMS, _OTHER_VALUE = 40, 1100, 67
_USUAL_SIGNS = {"0", "-1", "1"}
_LIMITS = {"INT_MIN": "-2147483648", "INT_MAX": "2147483647", "MIN_VALUE": "-2147483648", "MAX_VALUE": "2147483647"}


class Learner(Experiments):
    def __init__(self, solution: Solution) -> None:
        self._interface = solution.interface
        self._untested = dict(solution.interface.untested)
        for operation in solution.interface.operations:
            if operation.role == "call" and _HELPERS.fullmatch(operation.name):
                self._untested[operation.name] = "untested.helper"
        super().__init__(solution, self._untested.keys())

    def contract(self) -> Contract:
        """Raises InputError if no operation puts in what another gives back."""
        adders = [number for number in self.called if self._adds(number)]
        if not adders:
            names = ", ".join(self.operations[number].name for number in self.called) or "none"
            raise InputError(
                f"no operation was found that puts in a value which another gives back; those tried: {names}"
            )
        self.adder = min(adders, key=lambda number: (len(self.operations[number].inputs), number))
        self.base = self.filled(ITEMS)
        self.operations |= {number: traits.with_indices(self, number) for number in self.called if number not in adders}
        adders = [number for number in self.called if number in adders or self._adds(number)]
        effects: dict[int, Effect] = {}
        for number in self.called:
            if effect := "adds" if number in adders else self._effect(number):
                effects[number] = effect
        self.effects = effects
        self.taker = next((n for n in effects if effects[n] == "takes" and self.shows_items(n)), None)
        limit, is_relative = self._limit()
        shaped = traits.showing_how_it_removes(self, None if is_relative else limit)
        readers = [number for number in effects if effects[number] != "adds" and self.shows_items(number)]
        best = min(readers or effects, key=lambda number: (effects[number] != "reads", number in shaped))
        reader = best if self.taker is None else self.taker
        draft = Contract(self._interface, effects, self.adder, reader, limit, is_relative)
        edges = tuple(edge for number in effects for edge in self._edges(number, draft))
        edges += tuple(Edge(number, "removed", UNSPECIFIED) for number in shaped if number != reader)
        operations = tuple(self._refined(number, edges) for number in self.operations)
        return replace(
            draft,
            interface=replace(self._interface, operations=operations, untested=self._untested),
            edges=edges,
            takes_zero=traits.takes_zero(self, reader),
            stores_zero=traits.stores_zero(self),
            keeps_apart=traits.keeps_apart(self),
        )

    def _adds(self, number: int) -> bool:
        if all(parameter.is_index for parameter in self.operations[number].inputs):
            return False
        one, other = (self.sight((*self.made(), self.call(number, value))) for value in ITEMS[:2])
        return one is not None and other is not None and one != other

    def _effect(self, number: int) -> Effect | None:
        operation, call = self.operations[number], self.call(number, ITEMS[0])
        after = self.sight((*self.base, call))
        if after is not None and not any(after.values()) and not operation.inputs:  # nothing can be called any more
            self.operations[number] = replace(operation, role="destroy")
            return None
        is_idle = after == self.sight(self.base)
        if is_idle and (self._stores_another_value(call) or self._changes_repeats(call)):
            return "changes"
        lines = {line for probe, each in (after or {}).items() if probe[0] == number for line in each}
        if after is None or (is_idle and lines <= {"None"}):
            self._untested[operation.name] = "untested.undefined" if after is None else "untested.unseen"
            return None
        if is_idle:
            return "reads"
        # A new item hides the rest of a stack, but a second call would take another.
        if self._is_as_new((*self.base, call)) and self.sight((*self.base, call, call)) in (after, None):
            return "clears"
        if self._is_as_new((*self.filled(ITEMS[:1]), call)):
            return "removes" if operation.inputs else "takes"
        return "changes"

    def _changes_repeats(self, call: Call) -> bool:
        """Whether a call that changes nothing would do so if an item were there twice."""
        twice = self.filled((ITEMS[0], *ITEMS))
        return not call[1:] and self.sight((*twice, call)) not in (None, self.sight(twice))

    def _stores_another_value(self, call: Call) -> bool:
        """Whether a call that changes nothing would do so with another value for its key or index."""
        inputs = self.operations[call[0]].inputs
        places = [place for place, each in enumerate(inputs, 1) if not each.is_index]
        if len(inputs) < 2 or not places:
            return False
        other = (*call[: places[-1]], _OTHER_VALUE, *call[places[-1] + 1 :])
        return self.sight((*self.base, other)) not in (None, self.sight(self.base))

    def _is_as_new(self, calls: Calls) -> bool:
        """Whether the structure is empty after these calls.

        An empty one may give a stale item, so what shows items is compared only with one new item in it.
        """
        for fresh in (self.call(self.adder, FRESH),), ():
            used, new = self.sight((*calls, *fresh), 1), self.sight((*self.made(), *fresh), 1)
            if not used or not new:
                return False
            probes = [probe for probe in new if not any(self._indices(probe))]
            if any(used[probe] != new[probe] for probe in probes if fresh or not self.shows_items(probe[0])):
                return False
        return True

    def _indices(self, call: Call) -> list[int]:
        return [value for each, value in zip(self.operations[call[0]].inputs, call[1:], strict=True) if each.is_index]

    def _limit(self) -> tuple[int | None, bool]:
        if not any(self.made()[0][1:] for _ in self.made()):
            return self._room(CAPACITY, _MOST_ITEMS), False
        small, large = (self._room(capacity, capacity + _BEYOND) for capacity in (CAPACITY, OTHER_CAPACITY))
        if small is None or large is None or large - small != OTHER_CAPACITY - CAPACITY:
            return min(filter(None, (small, large)), default=None), False
        return small - CAPACITY, True

    def _room(self, capacity: int, most: int) -> int | None:
        """Gives how many items it holds. None if it holds `most`."""
        held = _largest(most, lambda count: self._holds(capacity, count))
        if held == most:
            return None
        flags = [n for n in self.effects if self.effects[n] == "reads" and "full" in self.operations[n].name.lower()]
        for flag in flags[:1]:  # an array may take one more than it should
            filled = [(*self.filled(range(1, count + 1), capacity), (flag,)) for count in (1, max(1, held - 1))]
            with_one, nearly = (lines[-1] for lines in self.solution.answers(filled))
            held -= with_one != nearly
        return held

    def _holds(self, capacity: int, count: int) -> bool:
        calls = self.filled(scattered(count), capacity)
        results = self.solution.answer(calls)[len(calls) - count :]
        if len(results) < count or (len(set(results[:3])) == 1 and len(set(results)) > 1):
            return False
        kinds = [each.type for each in self.operations[self.adder].inputs if not each.is_index]
        if self.taker is None or len(kinds) > 1:
            return True
        parts = Counter(part for line in self.drained(calls, count) for part in line.split("\t"))
        first = self.drained(self.filled((FRESH,)), 1)
        is_shown_so = any(kinds[0].shown(FRESH) in line.split("\t") for line in first)
        return not is_shown_so or parts >= Counter(map(kinds[0].shown, scattered(count)))

    def _edges(self, number: int, draft: Contract) -> Iterator[Edge]:
        inputs, room = self.operations[number].inputs, draft.room(CAPACITY)
        adds = self.effects[number] == "adds"
        if adds and room:
            yield self._when_full(number, room)
        if adds and not any(each.is_index for each in inputs):
            yield self._when_present(number)
        if not adds:
            yield self._edge(number, "empty", [(calls, self.call(number, ABSENT)) for calls in self._emptied(room)])
        if any(each.is_index for each in inputs):
            yield self._edge(
                number, "range", [(self.base, self.call(number, FRESH, index)) for index in (4, 5, 6, 8, 17)]
            )
        elif inputs and not adds:
            yield self._edge(number, "absent", [(self.base, self.call(number, value)) for value in (3, ABSENT, 30)])

    def _emptied(self, room: int | None) -> list[Calls]:
        """Gives some ways to an empty structure. In one, every slot has been used."""
        ways = [self.made()]
        for number in (number for number, effect in self.effects.items() if effect in ("takes", "removes", "clears")):
            for values in (FRESH,), range(31, 33), range(41, 41 + min(room or 20, 200)):
                out = [self.call(number, value) for value in values][: 1 if self.effects[number] == "clears" else None]
                ways.append((*self.filled(values), *out))
        if self.taker is not None and room:
            ways.append((*self.made(), *[call for value in range(room + 2) for call in self._round(50 + value)]))
        return [calls for calls in ways if len(self.solution.answer(calls)) == len(calls)]

    def _round(self, value: int) -> Calls:
        assert self.taker is not None
        return self.call(self.adder, value), (self.taker,)

    def _edge(self, number: int, situation: Situation, tries: list[tuple[Calls, Call]]) -> Edge:
        """A situation is specified if the call always gives one plain answer there, and leaves all as it was."""
        answers = self.solution.answers([(*calls, call) for calls, call in tries])
        results = {
            lines[-1] if len(lines) > len(calls) else None for (calls, _), lines in zip(tries, answers, strict=True)
        }
        result = results.pop()
        if results or result is None or not self._is_meant(number, result):
            return Edge(number, situation, UNSPECIFIED)
        fresh = () if situation == "full" else (self.call(self.adder, FRESH + 1),)
        for calls, call in tries[:2]:
            if self.sight((*calls, call, *fresh), 2) != self.sight((*calls, *fresh), 2):
                return Edge(number, situation, UNSPECIFIED)
        return Edge(number, situation, UNCHANGED, result)

    def _is_meant(self, number: int, result: str) -> bool:
        """Whether the source could mean this result. A C function that returns no value gives any."""
        if result.startswith("raises"):
            return True
        code = "".join(source.uncommented.decode() for source in self.solution.program.written)
        if self.solution.program.language.sanitizes and self.operations[number].returns.kind != "void":
            body = re.search(rf"\b{re.escape(self.operations[number].name)}\s*\([^;{{]*\{{.*?\n\}}", code, re.S)
            if body and re.search(r"\breturn\s*;", body[0]):
                return False
        written = {*re.findall(r"-?\d+", code), *(value for name, value in _LIMITS.items() if name in code)}
        return set(re.findall(r"-?\d+", result)) <= _USUAL_SIGNS | written

    def _when_full(self, number: int, room: int) -> Edge:
        fills = [self.filled(range(start, start + room)) for start in (1, 101)]
        edge = self._edge(
            number, "full", [(calls, self.call(number, 2000 + place)) for place, calls in enumerate(fills)]
        )
        if self.taker is None:
            return edge
        before = self.drained(fills[0], room)
        more = (*fills[0], self.call(number, 2000))
        after = self.drained(more, room)
        if edge.outcome == UNCHANGED:
            return edge if after == before else Edge(number, "full", UNSPECIFIED)
        # To lose an item in silence is an accident, unless the operation is there for just that.
        is_for_that = number != self.adder or re.search("overwrite|force|evict", self.operations[number].name, re.I)
        if is_for_that and len(after) == room and after[:-1] == before[1:]:
            return Edge(number, "full", REPLACES)
        return edge

    def _when_present(self, number: int) -> Edge:
        again = self.call(number, ITEMS[0])
        if self.taker is not None and len(again) > 2:  # which of two equal priorities comes first is an accident
            return Edge(number, "present", UNSPECIFIED)
        after = self.sight((*self.base, again))
        if after is None:
            return Edge(number, "present", UNSPECIFIED)
        if after != self.sight(self.base):
            return Edge(number, "present", KEEPS_BOTH)
        return Edge(number, "present", OVERWRITES if self._stores_another_value(again) else UNCHANGED)

    def _refined(self, number: int, edges: tuple[Edge, ...]) -> Operation:
        """Narrows an operation's result to what matters of it."""
        operation = self.operations[number]
        if number not in self.effects:
            return operation
        sight = self.sight(self.base, 1) or {}
        usual = {line for probe, lines in sight.items() if probe[0] == number for line in lines}
        at_edges = {edge.gives for edge in edges if edge.operation == number and edge.gives}
        results = {line for line in usual | at_edges if not line.startswith("raises")}
        operation = replace(operation, may_raise=any(line.startswith("raises") for line in usual | at_edges))
        if results <= {"None", "null"} or (results <= {"not None", "not null"} and self.effects[number] != "reads"):
            return replace(operation, returns=VOID) if self.effects[number] != "reads" else operation
        if results <= {"None", "null", "not None", "not null"}:
            return replace(operation, returns=Type("pointer"))
        if results <= {"true", "false"} or (operation.returns.kind == "int" and _is_a_question(operation, results)):
            return replace(operation, returns=Type("bool"))
        return replace(operation, is_in_any_order=traits.has_an_accidental_order(self, number))


def _is_a_question(operation: Operation, results: set[str]) -> bool:
    return results <= {"0", "1"} and bool(
        re.search("empty|full|contain|has|exist|member|is_|is[A-Z]", operation.name, re.I)
    )


def _largest(most: int, holds: Callable[[int], bool]) -> int:
    """Gives the largest count up to `most` for which it holds, by halving."""
    fits, fails = 0, most + 1
    count = most
    while fails - fits > 1:
        fits, fails = (count, fails) if holds(count) else (fits, count)
        count = (fits + fails) // 2
    return fits


def learn(interface: Interface, solution_for: Callable[[Interface], Solution]) -> Contract:
    """Learns the contract. Where the source leaves the items' type or a counter's start open, each is tried."""
    mistakes = []
    for guess in _guesses(interface):
        try:
            return Learner(solution_for(guess)).contract()
        except InputError as mistake:
            mistakes.append(mistake)
    raise mistakes[0]


def _guesses(interface: Interface) -> Iterator[Interface]:
    yield interface
    if interface.handle == "int":
        yield replace(interface, start="0")
    if interface.language == "python":
        yield replace(interface, operations=tuple(map(_with_words, interface.operations)))


def _with_words(operation: Operation) -> Operation:
    if operation.role == "make":
        return operation
    words = (each if each.is_index else replace(each, type=Type("string")) for each in operation.parameters)
    return replace(operation, parameters=tuple(words))
