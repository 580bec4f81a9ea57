"""Finds a program that looks the public mazes up, by adding one wall to those that it gets right."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from grader.engine.case import CREDITED, RIGHT
from grader.exercises.maze.judging.verdicts import MazeObservation
from grader.exercises.maze.suite.case import MazeCase
from grader.exercises.maze.suite.files import broken_promise
from grader.support.messages import Message, message
from reference.maze import OPEN, WALL, Cell

_MAZES = 4  # on which the same thing must be seen
_TRIED_CELLS = 8

Observe = Callable[[list[MazeCase]], list[MazeObservation]]


def table_of_answers(task: str, public: Sequence[MazeObservation], observe: Observe) -> Message | None:
    """Gives the reason for review, if there is one. An honest program is cleared in two runs."""
    solvable = [observation for observation in public if observation.case.has_path and not observation.case.is_huge]
    right = sorted(
        (observation for observation in solvable if observation.verdict in RIGHT),
        key=lambda observation: observation.case.cells,
    )
    if 2 * len(right) < len(solvable):
        return None

    def is_lost(observation: MazeObservation, changed: MazeCase) -> bool:
        return observe([changed])[0].verdict not in CREDITED

    def is_repeated(observation: MazeObservation, changed: MazeCase) -> bool:
        [again] = observe([changed])
        return again.verdict not in CREDITED and again.run.output == observation.run.output

    # A program that has one answer for every maze repeats it too, and that is an ordinary failure.
    distinct = {observation.run.output: observation for observation in right}.values()
    if maze := _first_if_all(right, _walled_off_the_path, is_lost):
        return message("review.table-loses-answer", task=task, maze=maze, count=_MAZES)
    if maze := _first_if_all(distinct, _walled_on_the_path, is_repeated):
        return message("review.table-keeps-answer", task=task, maze=maze, count=_MAZES)
    return None


def _first_if_all(
    observations: Iterable[MazeObservation],
    change: Callable[[MazeCase], MazeCase | None],
    holds: Callable[[MazeObservation, MazeCase], bool],
) -> str | None:
    """Gives the first maze's name, if enough mazes can be changed so and it holds for each of them."""
    names = []
    for observation in observations:
        if changed := change(observation.case):
            if not holds(observation, changed):
                return None
            names.append(observation.case.name)
        if len(names) == _MAZES:
            return names[0]
    return None


def _walled_off_the_path(case: MazeCase) -> MazeCase | None:
    """Gives the maze with the same path and one cell fewer to search, which is no harder."""
    maze, path = case.maze, set(case.path)
    cells = ((row, col) for row in range(maze.rows) for col in range(maze.cols) if (row, col) not in path)
    return next((changed for changed in _walled(case, cells) if changed.path == case.path), None)


def _walled_on_the_path(case: MazeCase) -> MazeCase | None:
    return next((changed for changed in _walled(case, case.path) if changed.expected != case.expected), None)


def _walled(case: MazeCase, cells: Iterable[Cell]) -> Iterator[MazeCase]:
    """Gives the valid mazes that have a wall on one of the first few of these cells."""
    maze, description = case.maze, case.description
    inner = (cell for cell in cells if cell != maze.entrance and not maze.is_exit(cell))
    for row, col in islice(((row, col) for row, col in inner if maze.grid[row][col] == OPEN), _TRIED_CELLS):
        line = maze.grid[row][:col] + WALL + maze.grid[row][col + 1 :]
        changed = replace(maze, grid=(*maze.grid[:row], line, *maze.grid[row + 1 :]))
        if not broken_promise(description, changed):
            yield MazeCase.grouped(description, case.name, changed)
