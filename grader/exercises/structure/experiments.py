"""Fills the solution's structure, and looks at what it holds."""

from collections.abc import Collection, Iterable

from grader.exercises.structure.asking import Solution
from grader.exercises.structure.contract import Effect
from grader.exercises.structure.interface import Call, Calls

CAPACITY, OTHER_CAPACITY = 6, 9
ITEMS, FRESH, ABSENT = (12, 11, 13), 21, 17
NEXT_INPUT = 100  # is added to a call's value for each further input
_REPEATS, _PRIME, _STRIDE = 5, 2053, 1269

Sight = dict[Call, list[str]]  # what each operation that answers gives, when it is called a few times in a row


class Experiments:
    """The attributes below are set as they are learnt. `base` makes a structure that holds `ITEMS`."""

    adder: int
    base: Calls
    effects: dict[int, Effect]
    taker: int | None

    def __init__(self, solution: Solution, untested: Collection[str]) -> None:
        self.solution = solution
        self.operations = dict(enumerate(solution.interface.operations))
        self.called = [n for n, each in self.operations.items() if each.role == "call" and each.name not in untested]

    def made(self, capacity: int = CAPACITY) -> Calls:
        maker = self.solution.interface.maker
        return () if maker is None else ((maker, *[capacity] * len(self.operations[maker].inputs)),)

    def call(self, number: int, value: int, index: int = 0) -> Call:
        values = iter(range(value, value + 3 * NEXT_INPUT, NEXT_INPUT))
        return number, *(index if parameter.is_index else next(values) for parameter in self.operations[number].inputs)

    def filled(self, values: Iterable[int], capacity: int = CAPACITY) -> Calls:
        return *self.made(capacity), *(self.call(self.adder, value) for value in values)

    def sight(self, calls: Calls, repeats: int = _REPEATS) -> Sight | None:
        """Gives all that can be seen of the structure after these calls. None if one of them is undefined."""
        if len(self.solution.answer(calls)) < len(calls):
            return None
        answering = [number for number in self.called if self.operations[number].answers]
        probes = [self.call(n, value, index) for n in answering for index, value in enumerate((*sorted(ITEMS), FRESH))]
        probes += [self.call(number, 0) for number in answering]  # what it takes may be an index by another name
        probes = list(dict.fromkeys(probes))
        answers = self.solution.answers([(*calls, *[probe] * repeats) for probe in probes])
        return {probe: lines[len(calls) :] for probe, lines in zip(probes, answers, strict=True)}

    def shows_items(self, number: int) -> bool:
        """Whether its answer depends on which item was put in."""
        call = self.call(number, ITEMS[0])
        one, other = self.solution.answers([(*self.filled((value,)), call) for value in ITEMS[:2]])
        return one != other

    def drained(self, calls: Calls, count: int) -> list[str]:
        assert self.taker is not None
        return self.solution.answer((*calls, *[(self.taker,)] * count))[len(calls) :]


def scattered(count: int) -> list[int]:
    """Gives different values in no order, so that a search tree stays shallow. The first is a middling one."""
    return [1 + place * _STRIDE % _PRIME for place in range(1, count + 1)]
