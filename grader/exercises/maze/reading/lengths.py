"""Finds which of a program's numbers is the length of its path, where it prints others beside it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from grader.exercises.maze.reading.lines import wording
from grader.exercises.maze.reading.values import whole_numbers

_LEAST_LENGTHS = 3  # different ones, before a number is believed to follow the length
_MOST_IN_A_LINE = 6


class LengthPlace(NamedTuple):
    """A number in the first or the last line that has this wording."""

    label: str
    is_last: bool
    position: int

    def counts_in(self, lines: Sequence[str]) -> tuple[int, ...]:
        number = _by_place(lines).get(self)
        return () if number is None else (number,)


def length_place(runs: Sequence[tuple[Sequence[str], int]], own_label: str) -> LengthPlace | None:
    """Gives the one place that holds the length on most runs, or is one off. Each run is its lines and its length.

    A line that is worded as the task's is the answer, whatever the other lines say.
    """
    lengths: dict[tuple[LengthPlace, int], list[int]] = {}
    labels = Counter[str]()
    for lines, length in runs:
        numbers = _by_place(lines)
        labels.update({place.label for place in numbers})
        for place, number in numbers.items():
            lengths.setdefault((place, number - length), []).append(length)
    has_own_label = labels[own_label] == len(runs)
    fitting = [
        (place, error)
        for (place, error), found in lengths.items()
        if abs(error) <= 1 and 2 * len(found) > len(runs) and len(set(found)) >= _LEAST_LENGTHS
        if place.label == own_label or not has_own_label
    ]
    return max(fitting, key=lambda fit: (len(lengths[fit]), -abs(fit[1])))[0] if fitting else None


def _by_place(lines: Sequence[str]) -> dict[LengthPlace, int]:
    numbers: dict[LengthPlace, int] = {}
    for line in lines:
        found = whole_numbers(line)
        for position, number in enumerate(found if len(found) <= _MOST_IN_A_LINE else ()):
            numbers.setdefault(LengthPlace(wording(line), False, position), number)
            numbers[LengthPlace(wording(line), True, position)] = number
    return numbers
