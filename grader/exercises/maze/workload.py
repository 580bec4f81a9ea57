"""Chooses the maze on which to try a program with a smaller queue."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from grader.engine.case import CREDITED
from grader.exercises.maze.judging.verdicts import Judge, MazeObservation
from grader.exercises.maze.running.runner import MazeRunner
from grader.exercises.maze.suite.case import MazeCase
from grader.languages.attempt import BuildMode
from grader.programs.executable import Executable
from grader.programs.rules.experiment import Workload
from grader.sources.program import Program
from reference.search import Event, Searcher

_SPARE_SLOTS = 3  # one may stay empty, and another order of directions keeps other cells waiting
_RING = 2  # rows or columns of wall that a program may add


class _Traffic(NamedTuple):
    slots: int
    passing: int
    total: int


def workload_among(observations: Sequence[MazeObservation], runner: MazeRunner, judge: Judge) -> Workload | None:
    right = [each for each in observations if each.verdict in CREDITED and not each.case.is_huge]
    if not right or right[0].case.description.search.kind != "queue":
        return None

    def surplus(observation: MazeObservation) -> int:
        traffic = _traffic(observation.case)
        return traffic.passing - traffic.slots

    before = max(right, key=surplus)
    case, held = before.case, runner.embedded

    def still_works(changed: Program) -> bool:
        built = runner.builder.rebuild(changed, mode=BuildMode.GUARD)
        if not isinstance(built, Executable):
            return False
        trying = replace(runner, program=changed, executable=built, rebuilds=False, mode=BuildMode.GUARD)
        after = judge.judged(trying.observe([case])[0])
        return after.finished and _search_in(after) == _search_in(before)

    program = held.swapped(runner.as_written, case.maze) if held else runner.program
    return Workload(program, *_traffic(case), still_works)


def _search_in(observation: MazeObservation) -> object:
    """Without the lists of waiting cells: a circular queue may be printed wrongly once it wraps."""
    answer = observation.answer
    return [(step.cell, step.grid) for step in answer.steps], answer.result, answer.claims


@lru_cache(maxsize=256)
def _traffic(case: MazeCase) -> _Traffic:
    maze = case.maze
    searcher = Searcher(maze, case.description.search)
    passing = added_when_empty = 0
    for event in searcher.events():
        passing = max(passing, searcher.added - added_when_empty)
        if event is Event.TAKEN and not searcher.waiting:
            added_when_empty = searcher.added
    # One constant may be the size of the grid as well as of the queue.
    slots = max(searcher.most_waiting + _SPARE_SLOTS, maze.rows + _RING, maze.cols + _RING)
    return _Traffic(slots, passing, searcher.added)
