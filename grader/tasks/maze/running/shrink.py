"""Makes a failing maze as small as the student's own program will let it be."""

import time
from collections.abc import Callable, Iterator

from grader.tasks.maze.judging.verdicts import Observation
from grader.tasks.maze.suite.files import broken_promise
from grader.tasks.maze.suite.problem import Problem
from grader.tasks.maze.suite.shapes import has_ring
from grader.tasks.maze.suite.typed import maze_of_rows
from reference.maze import OPEN, WALL, Maze
from reference.parsing import MazeError

SECONDS = 1.5
SMALLEST = "smallest"  # the name of the maze that is found

Observe = Callable[[list[Problem]], list[Observation]]


def shrink(failure: Observation, observe: Observe, *, keep_size: bool) -> Observation:
    """A smaller maze counts only if it fails with the same verdict, and has a path if the first had one."""
    deadline, description = time.monotonic() + SECONDS, failure.problem.description
    tried = {failure.problem.maze.grid}
    candidates = _simpler(failure.problem.maze, keep_size)
    while time.monotonic() < deadline and (grid := next(candidates, None)) is not None:
        if tuple(grid) in tried or not all(grid):
            continue
        tried.add(tuple(grid))
        try:
            maze = maze_of_rows(description, grid, {}, [1] * len(grid))
        except MazeError:
            continue
        if maze.grid != tuple(grid) or broken_promise(description, maze):
            continue
        if has_ring(description.input) and _ends_on_edge(maze) > _ends_on_edge(failure.problem.maze):
            continue  # the cut went through the ring of wall, on which a program may rely
        problem = Problem.grouped(description, SMALLEST, maze)
        if problem.has_path == failure.problem.has_path:
            [attempt] = observe([problem])
            if attempt.verdict is failure.verdict:
                failure, candidates = attempt, _simpler(maze, keep_size)
    return failure


def _ends_on_edge(maze: Maze) -> int:
    return sum(row in (0, maze.rows - 1) or col in (0, maze.cols - 1) for row, col in (maze.entrance, maze.exit))


def _simpler(maze: Maze, keep_size: bool) -> Iterator[list[str]]:
    """Grids with fewer rows, columns or both, the largest cuts first, and then with one more wall."""
    grid = list(maze.grid)
    width = 0 if keep_size else max(maze.rows, maze.cols) // 2
    while width:
        stride = max(1, width // 2)
        for start in range(0, maze.rows - width + 1, stride):
            yield _without(grid, start, width)
        for start in range(0, maze.cols - width + 1, stride):
            yield [row[:start] + row[start + width :] for row in grid]
        for start in range(0, min(maze.rows, maze.cols) - width + 1, stride):
            yield [row[:start] + row[start + width :] for row in _without(grid, start, width)]
        width //= 2
    for row, cells in enumerate(grid):
        for col, cell in enumerate(cells):
            if cell == OPEN and not maze.is_exit((row, col)):
                yield [*grid[:row], cells[:col] + WALL + cells[col + 1 :], *grid[row + 1 :]]


def _without(grid: list[str], start: int, count: int) -> list[str]:
    return grid[:start] + grid[start + count :]
