"""Widens what is promised about the mazes, from the sample's size, for as long as the solution keeps up."""

from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from grader.exercises.maze.description.keys import Description, Input
from grader.exercises.maze.learning.probes import Size
from grader.exercises.maze.suite.shapes import has_ring
from reference.maze import Maze

_SMALL_SIDES = (4, 3, 2, 1)
_LARGE_SIDES = (6, 8, 10, 12, 15, 20, 25, 30, 40, 50)
_MOST_WITH_STEPS = 30
_MOST_AS_SAMPLE = 100


def smaller(given: Input) -> Iterator[Input]:
    ring = 2 * has_ring(given)
    for side in _SMALL_SIDES:
        smallest = min(side + ring, given.smallest[0]), min(side + ring, given.smallest[1])
        if smallest != given.smallest:
            yield replace(given, smallest=smallest)


def oblong(given: Input) -> Iterator[Input]:
    """A square sample does not show which side its text names first."""
    if given.square and given.smallest != given.largest:
        yield replace(given, square=False)
        if "{cols}" in given.text:
            parts = (part.replace("{cols}", "{rows}") for part in given.text.split("{rows}"))
            yield replace(given, square=False, text="{cols}".join(parts))


def larger(description: Description, sample: Maze) -> Iterator[Input]:
    """The sample's own size, and then on upward."""
    given = description.input
    most = _MOST_WITH_STEPS if description.output.step else _MOST_AS_SAMPLE
    own = min(sample.rows, most), min(sample.cols, most)
    largest = given.largest
    for rows, cols in own, *((side, side) for side in _LARGE_SIDES if side <= most):
        wider = max(rows, largest[0]), max(cols, largest[1])
        if wider != largest and (wider[0] == wider[1] or not given.square):
            largest = wider
            yield replace(given, largest=largest)


def new_sizes(wider: Input, before: Input) -> tuple[Size, ...]:
    """The extremes that only the wider promise allows."""

    def extremes(given: Input) -> list[Size]:
        sizes = product((given.smallest[0], given.largest[0]), (given.smallest[1], given.largest[1]))
        return [(rows, cols) for rows, cols in sizes if rows == cols or not given.square]

    sizes = [size for size in extremes(wider) if size not in extremes(before)]
    nearly_square = [(wider.largest[0] - 1, wider.largest[1])] if before.square and not wider.square else []
    fullest = [wider.largest] * 2 if wider.largest in sizes else []
    return (*sizes, *nearly_square, *fullest)
