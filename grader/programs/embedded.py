"""Decides which grid in a program is its maze, and puts another maze in its place."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.messages import Message, message
from grader.programs.literals import Grid, Token, grids
from grader.programs.program import Program
from grader.tasks.base import Task
from reference.maze import OPEN, WALL, Maze
from reference.parsing import MazeError

SMALLEST_SIDE = 6
_MOST_SYMBOLS = 6
_MAZE_NAME = re.compile(r"maze|miro|미로|map|grid|board", re.I)
_MARK_NAME = re.compile(r"mark|visit|seen|check|dist|방문", re.I)


class Embedded(NamedTuple):
    """A maze in a source. `margin` is 1 if the grid has a border that is no part of the maze."""

    grid: Grid
    maze: Maze
    margin: int

    @property
    def place(self) -> str:
        return _place(self.grid)

    def cells(self) -> Iterator[tuple[int, int, Token]]:
        """The cells that another maze may change, by their row and column in the maze."""
        for row in range(self.maze.rows):
            for col in range(self.maze.cols):
                token = self.grid.rows[row + self.margin].cells[col + self.margin]
                if token.symbol in (OPEN, WALL):
                    yield row, col, token

    def swapped(self, program: Program, maze: Maze) -> Program:
        """The program as the student would have typed it for `maze`."""
        edits = ((token.offset, token.offset + 1, maze.grid[row][col].encode()) for row, col, token in self.cells())
        return program.with_source(self.grid.source.edited(edits))


def find_maze(program: Program, task: Task) -> Embedded | Message | None:
    """The program's maze; or why a person must look; or nothing, if it holds none."""
    found = [grid for source in program.sources for grid in grids(source) if _could_be_maze(grid)]
    found = [grid for grid in found if _is_used(grid, program)]
    found = [grid for grid in found if not _MARK_NAME.search(grid.name)] or found
    found = [grid for grid in found if len(_symbols(grid)) > 1] or found
    found = [grid for grid in found if min(len(grid.rows), len(grid.rows[0].cells)) >= 5] or found
    if len(found) > 1:  # a header that both tasks share may hold the other task's maze too
        own = [grid for grid in found if not set(task.symbols) ^ _symbols(grid)]
        found = own if own and all(_symbols(grid) <= set("01ex") for grid in found) else found
    if len(found) > 1:
        return message("review.two-mazes", task=task.name, places=", ".join(map(_place, found[:10])))
    return _as_maze(found[0], task) if found else None


def _place(grid: Grid) -> str:
    return f"{grid.source.path}:{grid.line}"


def _symbols(grid: Grid) -> set[str]:
    return {cell.symbol for row in grid.rows for cell in row.cells}


def _could_be_maze(grid: Grid) -> bool:
    symbols, is_named = (_symbols(grid), bool(_MAZE_NAME.search(grid.name) and not _MARK_NAME.search(grid.name)))
    if any(symbol.startswith("-") for symbol in symbols) and not is_named:  # a table of directions
        return False
    return is_named or 1 < len(symbols) <= _MOST_SYMBOLS


def _is_used(grid: Grid, program: Program) -> bool:
    if not (name := grid.name):
        return True
    return sum(len(re.findall(rf"\b{name}\b", source.code.decode())) for source in program.sources) > 1


def _as_maze(grid: Grid, task: Task) -> Embedded | Message:
    about = {"task": task.name, "place": _place(grid)}
    if not _symbols(grid) <= set(task.symbols):
        return message("review.maze-symbols", symbols=" ".join(map(repr, sorted(_symbols(grid))[:10])), **about)
    try:
        maze = task.parse("\n".join("".join(cell.symbol for cell in row.cells) for row in grid.rows))
    except MazeError as error:
        return message("review.maze-invalid", cause=error.cause, **about)
    if min(maze.rows, maze.cols) < SMALLEST_SIDE or max(maze.rows, maze.cols) > task.max_side:
        return message(
            "review.maze-size", rows=maze.rows, cols=maze.cols, least=SMALLEST_SIDE, most=task.max_side, **about
        )
    return Embedded(grid, maze, (len(grid.rows) - maze.rows) // 2)
