"""Makes a failing maze as small as the student's own program will let it be."""

from collections.abc import Callable, Iterator

from grader.engine.shrink import SMALLEST, shrink
from grader.exercises.maze.judging.verdicts import MazeObservation
from grader.exercises.maze.suite.case import MazeCase
from grader.exercises.maze.suite.files import broken_promise
from grader.exercises.maze.suite.shapes import has_ring
from grader.exercises.maze.suite.typed import maze_of_rows
from reference.maze import OPEN, WALL, Maze
from reference.parsing import MazeError

Observe = Callable[[list[MazeCase]], list[MazeObservation]]


def shrink_maze(failure: MazeObservation, observe: Observe, run_ms: int, *, keep_size: bool) -> MazeObservation:
    """Gives the smallest maze that fails with the same verdict, and has a path if the first had one."""
    tried = {failure.case.maze.grid}

    def simpler(observation: MazeObservation) -> Iterator[MazeObservation]:
        for grid in _simpler(observation.case.maze, keep_size):
            if tuple(grid) not in tried and all(grid):
                tried.add(tuple(grid))
                yield from observe([case]) if (case := _case_like(observation.case, grid)) else ()

    return shrink(failure, simpler, run_ms)


def _case_like(larger: MazeCase, grid: list[str]) -> MazeCase | None:
    """Gives the case for a grid, if it keeps the task's promises and has a path just if `larger` has."""
    description = larger.description
    try:
        maze = maze_of_rows(description, grid, {}, [1] * len(grid))
    except MazeError:
        return None
    if maze.grid != tuple(grid) or broken_promise(description, maze):
        return None
    if has_ring(description.input) and _ends_on_edge(maze) > _ends_on_edge(larger.maze):
        return None  # the cut went through the ring of wall, on which a program may rely
    case = MazeCase.grouped(description, SMALLEST, maze)
    return case if case.has_path == larger.has_path else None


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
