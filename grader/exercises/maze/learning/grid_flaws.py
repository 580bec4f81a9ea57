"""What is in the way of reading a grid as a maze."""

from collections import Counter
from collections.abc import Sequence

from grader.exercises.maze.description.keys import Description, Input
from grader.exercises.maze.held.embedded import UnclearMaze, find_maze
from grader.exercises.maze.held.guessing import mistyped_cell
from grader.exercises.maze.held.literals import Grid, grids
from grader.exercises.maze.learning.obstacles import UnmarkedOpenings
from grader.exercises.maze.learning.ways_in import WayIn, held_inputs
from grader.sources.program import Program
from reference.maze import WALL
from reference.search import Search
from reference.style import Output

_ENDS, _MOST_LISTED = 2, 8


def unmarked_openings(ways: Sequence[WayIn]) -> UnmarkedOpenings | None:
    """A ring of wall with openings can be read only inside out: as an open edge with a wall or two in it."""
    if any(way.description.input.ends != "corners" for way in ways):
        return None
    for way in ways:
        maze = way.sample
        cells = [(row, col) for row in range(maze.rows) for col in range(maze.cols)]
        edge = [(row, col) for row, col in cells if row in (0, maze.rows - 1) or col in (0, maze.cols - 1)]
        odd = tuple((row, col) for row, col in edge if maze.grid[row][col] == WALL)
        symbol = way.description.input.symbols.open
        if 0 < len(odd) <= _ENDS and symbol in "1#":
            return UnmarkedOpenings(symbol, odd)
    return None


def grid_flaw(name: str, program: Program) -> str:
    """Why the grid in the source cannot be replaced, as a sentence. Empty if there is no such grid."""
    if cell := mistyped_cell(program):
        return f"The cell {cell} is not one character."
    every = [grid for source in program.sources for grid in grids(source)]
    readings = list(held_inputs(program, ""))
    largest = max(every, key=lambda grid: sum(len(row.cells) for row in grid.rows), default=None)
    if largest and not readings and (strays := _stray_cells(largest)):
        place = f"{largest.source.path}:{largest.line}"
        return f"The grid at {place} has more than an open cell, a wall and two ends. Its rarer cells are {strays}."
    for given in readings or [Input(channels=("source",))]:
        found = find_maze(program, name, Description(given, Search(), Output()))
        if isinstance(found, UnclearMaze):
            return found.reason.text()
    return ""


def _stray_cells(grid: Grid) -> str:
    """The cells beside the two commonest kinds, if there are more of them than a maze has ends."""
    cells = [cell for row in grid.rows for cell in row.cells]
    common = [symbol for symbol, _ in Counter(cell.symbol for cell in cells).most_common(2)]
    rare = [cell for cell in cells if cell.symbol not in common]
    listed = ", ".join(f"{cell.symbol!r} on line {grid.source.line_at(cell.offset)}" for cell in rare[:_MOST_LISTED])
    if len(rare) <= _ENDS:
        return ""
    return listed if len(rare) <= _MOST_LISTED else f"{listed} and {len(rare) - _MOST_LISTED} more"
