"""What a program's runs show of how it lays out its output."""

from typing import NamedTuple

from grader.exercises.maze.reading.banner import Banner
from grader.exercises.maze.reading.legend import Legend


class Habits(NamedTuple):
    banner: Banner = Banner()
    legend: Legend | None = None  # if no run showed it, each output is left to show its own
    lists_above: bool = False  # the waiting cells stand above their grid, with no label to say so
