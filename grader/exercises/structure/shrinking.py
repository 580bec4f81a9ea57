"""Gives the sequences that are a little simpler than a failing one."""

from collections.abc import Iterator
from itertools import count

from grader.exercises.structure.contract import Contract
from grader.exercises.structure.interface import Calls, on_first
from grader.exercises.structure.tally import tally_before_last

_MOST_CALLS = 12_000  # in all the sequences of one round
_MOST_FOR_PAIRS = 24


def simpler(contract: Contract, calls: Calls) -> list[Calls]:
    """Gives those that the contract specifies, the simplest first."""
    if (alone := on_first(calls)) != calls:  # such a sequence is short already
        return [alone] if alone[-1:] == calls[-1:] else []
    found: dict[Calls, None] = {}
    room = _MOST_CALLS
    for other in _changed(contract, calls):
        if other and other not in found and rank(other) < rank(calls) and tally_before_last(contract, other):
            found[other] = None
            room -= len(other)
        if room < 0:
            break
    return sorted(found, key=rank)


def rank(calls: Calls) -> tuple[int, int, int]:
    """Puts fewer calls first, then fewer that repeat their values, then smaller values."""
    with_values = [call for call in calls if call[1:]]
    return len(calls), len(with_values) - len(set(with_values)), sum(sum(call[1:]) for call in calls)


def _changed(contract: Contract, calls: Calls) -> Iterator[Calls]:
    start = int(contract.interface.maker is not None)
    made, body, last = calls[:start], calls[start:-1], calls[start:][-1:]
    smaller = (
        [((made[0][0], *[less] * len(made[0][1:])),) for less in range(1, made[0][1])] if made and made[0][1:] else []
    )
    yield from _renumbered(contract, calls)
    for shorter in _shorter(contract, body):
        for maker in made, *smaller[:2], *smaller[-1:]:
            yield from _renumbered(contract, (*maker, *shorter, *last))
        yield (*made, *shorter, *last)
    yield from ((*maker, *body, *last) for maker in smaller)


def _shorter(contract: Contract, body: Calls) -> Iterator[Calls]:
    """Yields the calls without those that only look, without runs of them, and without pairs."""
    yield tuple(call for call in body if contract.effects[call[0]] != "reads")
    width = len(body)
    while width:
        yield from (body[:place] + body[place + width :] for place in range(0, len(body), max(1, width // 2)))
        width //= 2
    for first in range(min(len(body), _MOST_FOR_PAIRS)):
        for second in range(first + 2, min(len(body), first + _MOST_FOR_PAIRS)):
            yield body[:first] + body[first + 1 : second] + body[second + 1 :]


def _renumbered(contract: Contract, calls: Calls) -> Iterator[Calls]:
    """Yields the calls with the values 1, 2, 3, in the order in which they come, so that loops can be seen.

    The first time, each item that is put in is a new one. The second time, equal values stay equal.
    """
    for renewed in "adds", None:
        numbers, unused, renumbered = dict[int, int](), count(1), []
        for number, *values in calls:
            inputs = contract.interface.operations[number].inputs if number in contract.effects else []
            for place in (place for place, each in enumerate(inputs) if not each.is_index):
                if values[place] not in numbers or contract.effects[number] == renewed:
                    numbers[values[place]] = next(unused)
                values[place] = numbers[values[place]]
            renumbered.append((number, *values))
        yield tuple(renumbered)
