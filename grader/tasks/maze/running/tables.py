"""Finds a program that looks the public mazes up, by adding one wall to those that it gets right."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from grader.support.messages import Message, message
from grader.tasks.maze.judging.verdicts import CREDITED, RIGHT, Observation
from grader.tasks.maze.suite.files import broken_promise
from grader.tasks.maze.suite.problem import Problem
from reference.maze import OPEN, WALL, Cell

_MAZES = 4  # on which the same thing must be seen
_TRIED_CELLS = 8

Observe = Callable[[list[Problem]], list[Observation]]


def table_of_answers(task: str, public: Sequence[Observation], observe: Observe) -> Message | None:
    """Gives the reason for review, if there is one. An honest program is cleared in two runs."""
    solvable = [look for look in public if look.problem.has_path and not look.problem.is_huge]
    right = sorted((look for look in solvable if look.verdict in RIGHT), key=lambda look: look.problem.cells)
    if 2 * len(right) < len(solvable):
        return None

    def is_lost(look: Observation, changed: Problem) -> bool:
        return observe([changed])[0].verdict not in CREDITED

    def is_repeated(look: Observation, changed: Problem) -> bool:
        [again] = observe([changed])
        return again.verdict not in CREDITED and again.run.output == look.run.output

    # A program that has one answer for every maze repeats it too, and that is an ordinary failure.
    distinct = {look.run.output: look for look in right}.values()
    if maze := _first_if_all(right, _walled_off_the_path, is_lost):
        return message("review.table-loses-answer", task=task, maze=maze, count=_MAZES)
    if maze := _first_if_all(distinct, _walled_on_the_path, is_repeated):
        return message("review.table-keeps-answer", task=task, maze=maze, count=_MAZES)
    return None


def _first_if_all(
    looks: Iterable[Observation],
    change: Callable[[Problem], Problem | None],
    holds: Callable[[Observation, Problem], bool],
) -> str | None:
    """Gives the first maze's name, if enough mazes can be changed so and it holds for each of them."""
    names = []
    for look in looks:
        if changed := change(look.problem):
            if not holds(look, changed):
                return None
            names.append(look.problem.name)
        if len(names) == _MAZES:
            return names[0]
    return None


def _walled_off_the_path(problem: Problem) -> Problem | None:
    """Gives the maze with the same path and one cell fewer to search, which is no harder."""
    maze, path = problem.maze, set(problem.path)
    cells = ((row, col) for row in range(maze.rows) for col in range(maze.cols) if (row, col) not in path)
    return next((changed for changed in _walled(problem, cells) if changed.path == problem.path), None)


def _walled_on_the_path(problem: Problem) -> Problem | None:
    return next((changed for changed in _walled(problem, problem.path) if changed.expected != problem.expected), None)


def _walled(problem: Problem, cells: Iterable[Cell]) -> Iterator[Problem]:
    """Gives the valid mazes that have a wall on one of the first few of these cells."""
    maze, description = problem.maze, problem.description
    inner = (cell for cell in cells if cell != maze.entrance and not maze.is_exit(cell))
    for row, col in islice(((row, col) for row, col in inner if maze.grid[row][col] == OPEN), _TRIED_CELLS):
        line = maze.grid[row][:col] + WALL + maze.grid[row][col + 1 :]
        changed = replace(maze, grid=(*maze.grid[:row], line, *maze.grid[row + 1 :]))
        if not broken_promise(description, changed):
            yield Problem.grouped(description, problem.name, changed)
