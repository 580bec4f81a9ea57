"""Experiments that tell what may be asked of every right structure from what is the solution's own way."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from grader.exercises.structure.experiments import (
    ABSENT,
    FRESH,
    ITEMS,
    NEXT_INPUT,
    OTHER_CAPACITY,
    Experiments,
    scattered,
)
from grader.exercises.structure.interface import Call, Calls, Operation, on_second

_ORDINARY = 7  # an item or a value with nothing special about it
_FAR_APART = (2725, 3, 1418, 97, 3812), (640, 3301, 256, 1999, 58)  # so that a hash table's order is not theirs
_SIZES = range(4, 24)


def with_indices(tried: Experiments, number: int) -> Operation:
    """Marks the first number that an operation takes as an index, if it works as one, whatever its name."""
    operation = tried.operations[number]
    first = next((each for each in operation.inputs if each.type.kind == "int"), None)
    if not first or any(each.is_index for each in operation.inputs):
        return operation

    def outcome(value: int) -> tuple[list[str], object]:
        calls = *tried.base, (number, *(value if each is first else FRESH for each in operation.inputs))
        return tried.solution.answer(calls)[len(tried.base) :], tried.sight(calls)

    if outcome(ITEMS[0]) != outcome(ABSENT) or outcome(0) == outcome(ABSENT):
        return operation
    answer, after = outcome(0)
    shows_one = not set(map(str, ITEMS)).isdisjoint(re.findall(r"\d+", "".join(answer)))
    if not answer or not (shows_one or after != tried.sight(tried.base)):
        return operation
    marked = (replace(each, works_as_index=True) if each is first else each for each in operation.parameters)
    return replace(operation, parameters=tuple(marked))


def showing_how_it_removes(tried: Experiments, limit: int | None) -> list[int]:
    """Gives the operations that can tell an item that was taken out from one that was never put in.

    A tree's height is one. It depends on which neighbour took the item's place, and that is the author's choice.
    """
    keyed = [number for number in tried.effects if not any(each.is_index for each in tried.operations[number].inputs)]
    if tried.adder not in keyed:
        return []
    removers = [number for number in keyed if tried.effects[number] == "removes"]
    histories = [
        ((*tried.filled(values, size + 1), tried.call(remover, values[0])), tried.filled(values[1:], size + 1))
        for size in _SIZES
        if size <= (limit or size) and (values := scattered(size))
        for remover in removers
    ]

    def tells(number: int) -> bool:
        tries = [(*calls, tried.call(number, pair[1][-1][1])) for pair in histories for calls in pair]
        last = [lines[len(calls) - 1 :] for calls, lines in zip(tries, tried.solution.answers(tries), strict=True)]
        return last[::2] != last[1::2]

    looks = [number for number, effect in tried.effects.items() if effect == "reads"]
    return [number for number in looks if tells(number) and not has_an_accidental_order(tried, number)]


def has_an_accidental_order(tried: Experiments, number: int) -> bool:
    """Whether it lists the items, or their values, in an order that is not theirs.

    The order in which they came is meant too, but not in a set or a map.
    """
    operation = tried.operations[number]
    if tried.effects[number] != "reads" or operation.inputs or "order" in operation.name.lower():
        return False
    twice = tried.solution.answer((*tried.filled(ITEMS[:1] * 2), (number,)))[-1:]
    is_a_sequence = (
        tried.taker is not None or twice != tried.solution.answer((*tried.filled(ITEMS[:1]), (number,)))[-1:]
    )
    for values in _FAR_APART:
        listed = re.search(r"\[(.*)\]", tried.solution.answer((*tried.filled(values), (number,)))[-1])
        numbers = list(map(int, re.findall(r"\d+", listed[1]))) if listed else []
        found = [each for each in numbers if each in values]
        found = found or [each - NEXT_INPUT for each in numbers if each - NEXT_INPUT in values]
        meant = [sorted(values), list(values)] if is_a_sequence else [sorted(values)]
        if len(found) == len(values) and found not in meant and found[::-1] not in meant:
            return True
    return False


def takes_zero(tried: Experiments, reader: int) -> bool:
    """Whether 0 is an item like any other."""
    if tried.taker is not None:
        with_zero, with_other = (tried.drained(tried.filled((value, FRESH)), 2) for value in (0, _ORDINARY))
        return _differ_by_zero(with_zero, with_other) and with_zero != with_other

    def tries(key: int) -> list[Calls]:
        def call(number: int) -> Call:
            return number, *(key if value == ABSENT else value for value in tried.call(number, ABSENT)[1:])

        starts = tried.filled((FRESH,)), (*tried.filled((FRESH,)), call(tried.adder))
        return [(*start, call(number), call(reader)) for start in starts for number in tried.effects]

    with_zero, with_other = (["\n".join(each) for each in tried.solution.answers(tries(key))] for key in (0, _ORDINARY))
    return _differ_by_zero(with_zero, with_other)


def stores_zero(tried: Experiments) -> bool:
    """Whether every operation treats a key's value 0 as any other, and tells it from a key that is not there."""
    put = tried.call(tried.adder, FRESH)
    if tried.taker is not None or sum(not each.is_index for each in tried.operations[tried.adder].inputs) < 2:
        return False
    sights = [tried.sight((*tried.made(), (*put[:-1], value))) for value in (0, _ORDINARY)]
    with_zero, with_other = ([line for lines in (sight or {}).values() for line in lines] for sight in sights)
    return _differ_by_zero(with_zero, with_other) and with_zero != with_other and sights[0] != tried.sight(tried.made())


def keeps_apart(tried: Experiments) -> bool:
    """Whether a second structure leaves the first as it is."""
    second = on_second(tried.filled((FRESH,), OTHER_CAPACITY))
    return not tried.solution.interface.is_global and tried.sight((*tried.base, *second)) == tried.sight(tried.base)


def _differ_by_zero(with_zero: Sequence[str], with_other: Sequence[str]) -> bool:
    return with_zero == [re.sub(rf"\b{_ORDINARY}\b", "0", line) for line in with_other]
