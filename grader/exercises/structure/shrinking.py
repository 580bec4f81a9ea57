"""Gives the sequences that are a little simpler than a failing one."""

from collections.abc import Iterator

from grader.exercises.structure.contract import Contract
from grader.exercises.structure.interface import Calls
from grader.exercises.structure.tally import tally_before_last

_MOST_CALLS = 12_000  # in all the sequences of one round
_MOST_FOR_PAIRS = 24


def simpler(contract: Contract, calls: Calls) -> list[Calls]:
    """Gives those that the contract specifies, the simplest first."""
    found: dict[Calls, None] = {}
    room = _MOST_CALLS
    for other in _changed(contract, calls):
        if other and other not in found and rank(other) < rank(calls) and tally_before_last(contract, other):
            found[other] = None
            room -= len(other)
        if room < 0:
            break
    return sorted(found, key=rank)


def rank(calls: Calls) -> tuple[int, int]:
    return len(calls), sum(sum(call[1:]) for call in calls)


def _changed(contract: Contract, calls: Calls) -> Iterator[Calls]:
    start = int(contract.interface.maker is not None)
    made, body, last = calls[:start], calls[start:-1], calls[start:][-1:]
    smaller = (
        [((made[0][0], *[less] * len(made[0][1:])),) for less in range(1, made[0][1])] if made and made[0][1:] else []
    )
    for shorter in _shorter(contract, body):
        for maker in made, *smaller[:2], *smaller[-1:]:
            yield _renumbered(contract, (*maker, *shorter, *last))
        yield (*made, *shorter, *last)
    yield from ((*maker, *body, *last) for maker in smaller)
    yield _renumbered(contract, calls)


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


def _renumbered(contract: Contract, calls: Calls) -> Calls:
    """Gives the values the numbers 1, 2, 3, in the order in which they first come, so that loops can be seen."""
    numbers: dict[int, int] = {}
    operations = contract.interface.operations

    def renumbered(call: tuple[int, ...]) -> tuple[int, ...]:
        pairs = zip(operations[call[0]].inputs, call[1:], strict=True)
        return call[0], *(
            value if each.is_index else numbers.setdefault(value, len(numbers) + 1) for each, value in pairs
        )

    return tuple(renumbered(call) if call[0] in contract.effects else call for call in calls)
