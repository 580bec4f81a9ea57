"""Decides which grid in a program is its maze, and puts another maze in its place."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from grader.exercises.maze.description.keys import Description, Symbols
from grader.exercises.maze.held.literals import Grid, Token, grids
from grader.exercises.maze.suite.typed import maze_of_rows
from grader.sources.program import Program
from grader.sources.source import Source, remembered
from grader.support.messages import Message, message
from reference.maze import OPEN, WALL, Maze
from reference.parsing import MazeError

SMALLEST_SIDE = 4
_LIKELY_SIDE = 5  # a smaller grid beside a larger one is some other table
_MOST_SYMBOLS, _LEAST_LOOSE_CELLS, _MOST_LISTED = 6, 24, 10
_RUN = re.compile(rb"""(?<![\w-])[01ex](?:[\s,'"{}\[\]\\]*+[01ex]){5,}""")
_MAZE_NAME = re.compile(r"maze|miro|미로|map|grid|board", re.I)
_MARK_NAME = re.compile(r"mark|visit|seen|check|dist|방문", re.I)


class Embedded(NamedTuple):
    """A maze in a source. `margin` is 1 if the grid has a border that is no part of the maze."""

    grid: Grid
    maze: Maze
    margin: int
    symbols: Symbols
    guess: dict[str, str] | None = None  # if its meaning was guessed: the values of the sentences that say how

    @property
    def place(self) -> str:
        return _place(self.grid)

    def cells(self) -> Iterator[tuple[int, int, Token]]:
        """The cells that another maze may change, by their row and column in the maze."""
        for row in range(self.maze.rows):
            for col in range(self.maze.cols):
                token = self.grid.rows[row + self.margin].cells[col + self.margin]
                if token.symbol in (self.symbols.open, self.symbols.wall):
                    yield row, col, token

    def changes(self, maze: Maze) -> Iterator[tuple[int, str]]:
        """Each place in the source, with the symbol that stands there for `maze`."""
        for row, col, token in self.cells():
            yield token.offset, self.symbols.wall if maze.grid[row][col] == WALL else self.symbols.open

    def swapped(self, program: Program, maze: Maze) -> Program:
        """The program as the student would have typed it for `maze`."""
        return program.with_source(self._source_with(maze))

    def literal(self, maze: Maze) -> bytes:
        """The grid as it stands in the source for `maze`."""
        return self._source_with(maze).data[slice(*self.grid.node.byte_range)]

    def _source_with(self, maze: Maze) -> Source:
        return self.grid.source.edited((offset, offset + 1, symbol.encode()) for offset, symbol in self.changes(maze))


class UnclearMaze(NamedTuple):
    """The program seems to hold a maze that cannot be replaced."""

    reason: Message
    grid: Grid | None = None


def find_maze(program: Program, task: str, description: Description) -> Embedded | UnclearMaze | None:
    every = [grid for source in program.sources for grid in grids(source)]
    own_symbols = set(description.input.symbols.by_sign().values())
    found = [grid for grid in every if _could_be_maze(grid) and _is_used(grid, program)]
    found = [grid for grid in found if _symbols(grid) != {description.input.symbols.wall}]  # it is filled later
    preferences: list[Callable[[Grid], object]] = [
        lambda grid: len(_symbols(grid)) > 1,
        lambda grid: not _MARK_NAME.search(grid.name),
        lambda grid: min(len(grid.rows), len(grid.rows[0].cells)) >= _LIKELY_SIDE,
        lambda grid: _MAZE_NAME.search(grid.name) or _is_rectangle(grid),
    ]
    for is_preferred in preferences:
        found = list(filter(is_preferred, found)) or found
    # A header that two tasks share may hold the other task's maze too.
    if all(_symbols(grid) <= own_symbols | set("ex") for grid in found):
        found = [grid for grid in found if _symbols(grid) == own_symbols] or found
    if len(found) > 1:
        places = ", ".join(map(_place, found[:_MOST_LISTED]))
        return UnclearMaze(message("review.two-mazes", task=task, places=places))
    if found:
        return _in_the_tasks_symbols(found[0], task, description)
    place = next(filter(None, (_loose_cells(source, every) for source in program.sources)), None)
    return UnclearMaze(message("review.maze-form", task=task, place=place)) if place else None


def _loose_cells(source: Source, known: list[Grid]) -> str | None:
    """Where there is a maze's worth of cells that form no grid: in a macro, on one line, or set row by row."""
    spans = (grid.node.byte_range for grid in known if grid.source is source)
    text = Source(source.path, source.uncommented).edited((*span, b"_" * (span[1] - span[0])) for span in spans).data
    runs = [run for run in _RUN.finditer(text) if b"0" in run[0] and b"1" in run[0]]
    if sum(len(re.findall(rb"\w", run[0])) for run in runs) < _LEAST_LOOSE_CELLS or _holds_a_trace(source):
        return None
    line = source.data.count(b"\n", 0, runs[0].start()) + 1
    return f"{source.path}:{line}"


@remembered
def _holds_a_trace(source: Source) -> bool:
    """Pictures of a search's steps are a ready-made answer, not a maze."""
    return len(re.findall(rb"(?:[01ex.] ){2}m |m (?:[01ex.] ){2}", source.uncommented)) >= 3


def _place(grid: Grid) -> str:
    return f"{grid.source.path}:{grid.line}"


def _symbols(grid: Grid) -> set[str]:
    return {cell.symbol for row in grid.rows for cell in row.cells}


def _is_rectangle(grid: Grid) -> bool:
    """Or nearly one: a maze with a slip in a row is still a rival, a list of words is not."""
    return Counter(len(row.cells) for row in grid.rows).most_common(1)[0][1] >= len(grid.rows) - 2


def _could_be_maze(grid: Grid) -> bool:
    symbols, is_named = (_symbols(grid), bool(_MAZE_NAME.search(grid.name) and not _MARK_NAME.search(grid.name)))
    if any(symbol.startswith("-") for symbol in symbols) and not is_named:  # a table of directions
        return False
    if "m" in symbols and _holds_a_trace(grid.source):
        return False
    widths = [len(row.cells) for row in grid.rows]
    if len(set(widths)) > 1 and sum(widths) < _LEAST_LOOSE_CELLS and not is_named:  # a few short words
        return False
    return is_named or 1 < len(symbols) <= _MOST_SYMBOLS


def _is_used(grid: Grid, program: Program) -> bool:
    name = grid.name
    return not name or grid.is_passed or sum(source.mentions[name] for source in program.sources) > 1


def _in_the_tasks_symbols(grid: Grid, task: str, description: Description) -> Embedded | UnclearMaze:
    symbols = description.input.symbols
    signs = {symbol: sign for sign, symbol in symbols.by_sign().items()}
    if not _symbols(grid) <= signs.keys():
        return _unclear("symbols", grid, task, symbols=" ".join(map(repr, sorted(_symbols(grid))[:_MOST_LISTED])))
    rows = ["".join(signs[cell.symbol] for cell in row.cells) for row in grid.rows]
    return as_maze(grid, rows, symbols, task, description)


def as_maze(
    grid: Grid, rows: list[str], symbols: Symbols, task: str, description: Description
) -> Embedded | UnclearMaze:
    """Checks that the grid, given as `rows` in the standard signs, is a maze that others can replace."""
    if len(set(map(len, rows))) > 1:  # a compiler pads short rows
        return _unclear("ragged", grid, task)
    try:
        maze = _parsed(description, rows)
    except MazeError as error:
        if _has_doors(rows, description):
            return _unclear("doors", grid, task)
        return _unclear("invalid", grid, task, cause=error.cause)
    largest = description.input.largest
    if min(maze.rows, maze.cols) < SMALLEST_SIDE or maze.rows > largest[0] or maze.cols > largest[1]:
        return _unclear("size", grid, task, rows=maze.rows, cols=maze.cols, least=SMALLEST_SIDE, most=max(largest))
    return Embedded(grid, maze, (len(grid.rows) - maze.rows) // 2, symbols)


def _unclear(reason: str, grid: Grid, task: str, **values: object) -> UnclearMaze:
    return UnclearMaze(message(f"review.maze-{reason}", task=task, place=_place(grid), **values), grid)


def _parsed(description: Description, rows: list[str]) -> Maze:
    maze = maze_of_rows(description, rows, {}, list(range(1, len(rows) + 1)))
    if maze.exit not in maze:  # the mazes that take its place must have its exits
        raise MazeError(1, "the maze has no opening in its edge")
    return maze


def _has_doors(rows: list[str], description: Description) -> bool:
    """Whether it would be a maze inside its border, but for an opening or two."""
    try:
        _parsed(description, [row[1:-1] for row in rows[1:-1]])
    except MazeError:
        return False
    ring = rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows[1:-1])
    return 0 < ring.count(OPEN) <= 2
