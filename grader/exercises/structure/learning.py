"""Learns the contract from the solution, by experiments."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from msgspec.structs import replace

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
from grader.exercises.structure.interface import VOID, Call, Calls, Interface, Operation, Type, on_second
from grader.support.errors import InputError

_HELPERS = re.compile(
    r"_*(to_?str(ing)?|str|repr|equals|clone|copy|finalize|main)_*|.*(hash(_?code|_?func\w*)?$|resize|rehash|rotate)\w*"
    r"|grow|shrink|ensure_?capacity|(sift|bubble|percolate)\w*|heapify\w*|swap",
    re.I,
)
_CAPACITY, _OTHER_CAPACITY, _BEYOND, _MOST_ITEMS, _REPEATS = 6, 9, 40, 1100, 5
_ITEMS, _FRESH, _ABSENT, _OTHER_VALUE = (12, 11, 13), 21, 17, 67
_USUAL_SIGNS = {"0", "-1", "1"}
_LIMITS = {"INT_MIN": "-2147483648", "INT_MAX": "2147483647", "MIN_VALUE": "-2147483648", "MAX_VALUE": "2147483647"}

Sight = dict[Call, list[str]]  # what each operation that answers gives, when it is called a few times in a row


class Learner:
    def __init__(self, solution: Solution) -> None:
        self._solution, self._interface = solution, solution.interface
        self._operations = dict(enumerate(solution.interface.operations))
        self._untested = dict(solution.interface.untested)
        for operation in self._operations.values():
            if operation.role == "call" and _HELPERS.fullmatch(operation.name):
                self._untested[operation.name] = "untested.helper"
        called = {number: operation for number, operation in self._operations.items() if operation.role == "call"}
        self._called = [number for number, operation in called.items() if operation.name not in self._untested]

    def contract(self) -> Contract:
        """Raises InputError if no operation puts in what another gives back."""
        adders = [number for number in self._called if self._adds(number)]
        if not adders:
            names = ", ".join(self._operations[number].name for number in self._called) or "none"
            raise InputError(
                f"no operation was found that puts in a value which another gives back; those tried: {names}"
            )
        self._adder = min(adders, key=lambda number: (len(self._operations[number].inputs), number))
        self._base = self._filled(_ITEMS)
        effects: dict[int, Effect] = {}
        for number in self._called:
            if effect := "adds" if number in adders else self._effect(number):
                effects[number] = effect
        self._effects = effects
        self._taker = next((n for n in effects if effects[n] == "takes" and self._shows_items(n)), None)
        readers = [number for number in effects if effects[number] != "adds" and self._shows_items(number)]
        reader = (
            self._taker if self._taker is not None else min(readers or effects, key=lambda n: effects[n] != "reads")
        )
        limit, is_relative = self._limit()
        draft = Contract(self._interface, effects, self._adder, reader, limit, is_relative)
        edges = tuple(edge for number in effects for edge in self._edges(number, draft))
        operations = tuple(self._refined(number, edges) for number in self._operations)
        interface = replace(self._interface, operations=operations, untested=self._untested)
        zeros = {"takes_zero": self._takes_zero(), "stores_zero": self._stores_zero()}
        return replace(draft, interface=interface, edges=edges, keeps_apart=self._keeps_apart(), **zeros)

    def _made(self, capacity: int = _CAPACITY) -> Calls:
        maker = self._interface.maker
        return () if maker is None else ((maker, *[capacity] * len(self._operations[maker].inputs)),)

    def _call(self, number: int, value: int, index: int = 0) -> Call:
        inputs = self._operations[number].inputs
        values = iter(range(value, value + 300, 100))
        return number, *(index if parameter.is_index else next(values) for parameter in inputs)

    def _filled(self, values: tuple[int, ...] | range, capacity: int = _CAPACITY) -> Calls:
        return *self._made(capacity), *(self._call(self._adder, value) for value in values)

    def _sight(self, calls: Calls, repeats: int = _REPEATS) -> Sight | None:
        """Gives all that can be seen of the structure after these calls. None if one of them is undefined."""
        if len(self._solution.answer(calls)) < len(calls):
            return None
        answering = [number for number in self._called if self._operations[number].answers]
        probes = [
            self._call(n, value, index) for n in answering for index, value in enumerate((*sorted(_ITEMS), _FRESH))
        ]
        probes = list(dict.fromkeys(probes))
        answers = self._solution.answers([(*calls, *[probe] * repeats) for probe in probes])
        return {probe: lines[len(calls) :] for probe, lines in zip(probes, answers, strict=True)}

    def _adds(self, number: int) -> bool:
        if all(parameter.is_index for parameter in self._operations[number].inputs):
            return False
        one, other = (self._sight((*self._made(), self._call(number, value))) for value in _ITEMS[:2])
        return one is not None and other is not None and one != other

    def _effect(self, number: int) -> Effect | None:
        operation, call = self._operations[number], self._call(number, _ITEMS[0])
        after = self._sight((*self._base, call))
        if after is not None and not any(after.values()) and not operation.inputs:  # nothing can be called any more
            self._operations[number] = replace(operation, role="destroy")
            return None
        if after == self._sight(self._base) and self._stores_another_value(call):
            return "changes"
        if after is None or (after == self._sight(self._base) and not operation.answers):
            self._untested[operation.name] = "untested.undefined" if after is None else "untested.unseen"
            return None
        if after == self._sight(self._base):
            return "reads"
        # A new item hides the rest of a stack, but a second call would take another.
        if self._is_as_new((*self._base, call)) and self._sight((*self._base, call, call)) in (after, None):
            return "clears"
        if self._is_as_new((*self._filled(_ITEMS[:1]), call)):
            return "removes" if operation.inputs else "takes"
        return "changes"

    def _stores_another_value(self, call: Call) -> bool:
        """Whether a call that changes nothing would do so with another value for its key or index."""
        inputs = self._operations[call[0]].inputs
        places = [place for place, each in enumerate(inputs, 1) if not each.is_index]
        if len(inputs) < 2 or not places:
            return False
        other = (*call[: places[-1]], _OTHER_VALUE, *call[places[-1] + 1 :])
        return self._sight((*self._base, other)) not in (None, self._sight(self._base))

    def _is_as_new(self, calls: Calls) -> bool:
        """Whether the structure is empty after these calls.

        An empty one may give a stale item, so what shows items is compared only with one new item in it.
        """
        for fresh in (self._call(self._adder, _FRESH),), ():
            used, new = self._sight((*calls, *fresh), 1), self._sight((*self._made(), *fresh), 1)
            if not used or not new:
                return False
            probes = [probe for probe in new if not any(self._indices(probe))]
            if any(used[probe] != new[probe] for probe in probes if fresh or not self._shows_items(probe[0])):
                return False
        return True

    def _indices(self, call: Call) -> list[int]:
        return [value for each, value in zip(self._operations[call[0]].inputs, call[1:], strict=True) if each.is_index]

    def _shows_items(self, number: int) -> bool:
        """Whether its answer depends on which item was put in."""
        call = self._call(number, _ITEMS[0])
        one, other = self._solution.answers([(*self._filled((value,)), call) for value in _ITEMS[:2]])
        return one != other

    def _drained(self, calls: Calls, count: int) -> list[str]:
        assert self._taker is not None
        return self._solution.answer((*calls, *[(self._taker,)] * count))[len(calls) :]

    def _limit(self) -> tuple[int | None, bool]:
        if not any(self._made()[0][1:] for _ in self._made()):
            return self._room(_CAPACITY, _MOST_ITEMS), False
        small, large = (self._room(capacity, capacity + _BEYOND) for capacity in (_CAPACITY, _OTHER_CAPACITY))
        if small is None or large is None or large - small != _OTHER_CAPACITY - _CAPACITY:
            return min(filter(None, (small, large)), default=None), False
        return small - _CAPACITY, True

    def _room(self, capacity: int, most: int) -> int | None:
        """Gives how many items it holds. None if it holds `most`."""
        held = _largest(most, lambda count: self._holds(capacity, count))
        if held == most:
            return None
        flags = [n for n in self._effects if self._effects[n] == "reads" and "full" in self._operations[n].name.lower()]
        for flag in flags[:1]:  # an array may take one more than it should
            filled = [(*self._filled(range(1, count + 1), capacity), (flag,)) for count in (1, max(1, held - 1))]
            with_one, nearly = (lines[-1] for lines in self._solution.answers(filled))
            held -= with_one != nearly
        return held

    def _holds(self, capacity: int, count: int) -> bool:
        calls = self._filled(range(1, count + 1), capacity)
        results = self._solution.answer(calls)[len(calls) - count :]
        if len(results) < count or (len(set(results[:3])) == 1 and len(set(results)) > 1):
            return False
        kinds = [each.type for each in self._operations[self._adder].inputs if not each.is_index]
        if self._taker is None or len(kinds) > 1:
            return True
        parts = Counter(part for line in self._drained(calls, count) for part in line.split("\t"))
        first = self._drained(self._filled((_FRESH,)), 1)
        is_shown_so = any(kinds[0].shown(_FRESH) in line.split("\t") for line in first)
        return not is_shown_so or parts >= Counter(kinds[0].shown(value) for value in range(1, count + 1))

    def _takes_zero(self) -> bool:
        if self._taker is None:
            return False
        with_zero, with_one = (self._drained(self._filled((value, _FRESH)), 2) for value in (0, 7))
        return _differ_by_zero(with_zero, with_one)

    def _stores_zero(self) -> bool:
        """Whether every operation treats a key's value 0 as it does 7, and tells it from a key that is not there."""
        put = self._call(self._adder, _FRESH)
        if self._taker is not None or sum(not each.is_index for each in self._operations[self._adder].inputs) < 2:
            return False
        sights = [self._sight((*self._made(), (*put[:-1], value))) for value in (0, 7)]
        with_zero, with_seven = ([line for lines in (sight or {}).values() for line in lines] for sight in sights)
        return _differ_by_zero(with_zero, with_seven) and sights[0] != self._sight(self._made())

    def _keeps_apart(self) -> bool:
        second = on_second(self._filled((_FRESH,), _OTHER_CAPACITY))
        return not self._interface.is_global and self._sight((*self._base, *second)) == self._sight(self._base)

    def _edges(self, number: int, draft: Contract) -> Iterator[Edge]:
        inputs, room = self._operations[number].inputs, draft.room(_CAPACITY)
        adds = self._effects[number] == "adds"
        if adds and room:
            yield self._when_full(number, room)
        if adds and not any(each.is_index for each in inputs):
            yield self._when_present(number)
        if not adds:
            yield self._edge(number, "empty", [(calls, self._call(number, _ABSENT)) for calls in self._emptied(room)])
        if any(each.is_index for each in inputs):
            yield self._edge(
                number, "range", [(self._base, self._call(number, _FRESH, index)) for index in (4, 5, 6, 8, 17)]
            )
        elif inputs and not adds:
            yield self._edge(number, "absent", [(self._base, self._call(number, value)) for value in (3, _ABSENT, 30)])

    def _emptied(self, room: int | None) -> list[Calls]:
        """Gives some ways to an empty structure. In one, every slot has been used."""
        ways = [self._made()]
        for number in (number for number, effect in self._effects.items() if effect in ("takes", "removes", "clears")):
            for values in (_FRESH,), range(31, 33), range(41, 41 + min(room or 20, 200)):
                out = [self._call(number, value) for value in values][
                    : 1 if self._effects[number] == "clears" else None
                ]
                ways.append((*self._filled(values), *out))
        if self._taker is not None and room:
            ways.append((*self._made(), *[call for value in range(room + 2) for call in self._round(50 + value)]))
        return [calls for calls in ways if len(self._solution.answer(calls)) == len(calls)]

    def _round(self, value: int) -> Calls:
        assert self._taker is not None
        return self._call(self._adder, value), (self._taker,)

    def _edge(self, number: int, situation: Situation, tries: list[tuple[Calls, Call]]) -> Edge:
        """A situation is specified if the call always gives one plain answer there, and leaves all as it was."""
        answers = self._solution.answers([(*calls, call) for calls, call in tries])
        results = {
            lines[-1] if len(lines) > len(calls) else None for (calls, _), lines in zip(tries, answers, strict=True)
        }
        result = results.pop()
        if results or result is None or not self._is_meant(number, result):
            return Edge(number, situation, UNSPECIFIED)
        fresh = () if situation == "full" else (self._call(self._adder, _FRESH + 1),)
        for calls, call in tries[:2]:
            if self._sight((*calls, call, *fresh), 2) != self._sight((*calls, *fresh), 2):
                return Edge(number, situation, UNSPECIFIED)
        return Edge(number, situation, UNCHANGED, result)

    def _is_meant(self, number: int, result: str) -> bool:
        """Whether the source could mean this result. A C function that returns no value gives any."""
        if result.startswith("raises"):
            return True
        code = "".join(source.uncommented.decode() for source in self._solution.program.written)
        if self._solution.program.language.sanitizes and self._operations[number].returns.kind != "void":
            body = re.search(rf"\b{re.escape(self._operations[number].name)}\s*\([^;{{]*\{{.*?\n\}}", code, re.S)
            if body and re.search(r"\breturn\s*;", body[0]):
                return False
        written = {*re.findall(r"-?\d+", code), *(value for name, value in _LIMITS.items() if name in code)}
        return set(re.findall(r"-?\d+", result)) <= _USUAL_SIGNS | written

    def _when_full(self, number: int, room: int) -> Edge:
        fills = [self._filled(range(start, start + room)) for start in (1, 101)]
        edge = self._edge(
            number, "full", [(calls, self._call(number, 2000 + place)) for place, calls in enumerate(fills)]
        )
        if self._taker is None:
            return edge
        before = self._drained(fills[0], room)
        more = (*fills[0], self._call(number, 2000))
        after = self._drained(more, room)
        if edge.outcome == UNCHANGED:
            return edge if after == before else Edge(number, "full", UNSPECIFIED)
        # To lose an item in silence is an accident, unless the operation is there for just that.
        is_for_that = number != self._adder or re.search("overwrite|force|evict", self._operations[number].name, re.I)
        if is_for_that and len(after) == room and after[:-1] == before[1:]:
            return Edge(number, "full", REPLACES)
        return edge

    def _when_present(self, number: int) -> Edge:
        again = self._call(number, _ITEMS[0])
        if self._taker is not None and len(again) > 2:  # which of two equal priorities comes first is an accident
            return Edge(number, "present", UNSPECIFIED)
        after = self._sight((*self._base, again))
        if after is None:
            return Edge(number, "present", UNSPECIFIED)
        if after != self._sight(self._base):
            return Edge(number, "present", KEEPS_BOTH)
        return Edge(number, "present", OVERWRITES if self._stores_another_value(again) else UNCHANGED)

    def _refined(self, number: int, edges: tuple[Edge, ...]) -> Operation:
        """Narrows an operation's result to what matters of it."""
        operation = self._operations[number]
        if number not in self._effects:
            return operation
        sight = self._sight(self._base, 1) or {}
        usual = {line for probe, lines in sight.items() if probe[0] == number for line in lines}
        at_edges = {edge.gives for edge in edges if edge.operation == number and edge.gives}
        results = {line for line in usual | at_edges if not line.startswith("raises")}
        operation = replace(operation, may_raise=any(line.startswith("raises") for line in usual | at_edges))
        if results <= {"None", "null"} or (results <= {"not None", "not null"} and self._effects[number] != "reads"):
            return replace(operation, returns=VOID) if self._effects[number] != "reads" else operation
        if results <= {"true", "false"} or (operation.returns.kind == "int" and _is_a_question(operation, results)):
            return replace(operation, returns=Type("bool"))
        return replace(operation, is_in_any_order=self._has_an_accidental_order(number))

    def _has_an_accidental_order(self, number: int) -> bool:
        """Whether it lists the items in an order that is neither theirs nor that in which they came."""
        operation, values = self._operations[number], (25, 3, 18, 7, 12)
        if self._effects[number] != "reads" or operation.inputs or "order" in operation.name.lower():
            return False
        listed = re.search(r"\[(.*)\]", self._solution.answer((*self._filled(values), (number,)))[-1])
        found = [int(each) for each in re.findall(r"\d+", listed[1]) if int(each) in values] if listed else []
        return len(found) == len(values) and not any(
            found in (order, order[::-1]) for order in (sorted(values), list(values))
        )


def _differ_by_zero(with_zero: list[str], with_seven: list[str]) -> bool:
    return with_zero == [re.sub(r"\b7\b", "0", line) for line in with_seven] != with_seven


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
