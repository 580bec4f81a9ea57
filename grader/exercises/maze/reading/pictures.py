"""Finds a picture of the maze in an output: a path drawn on it, or a number in each cell."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from grader.exercises.maze import paths
from grader.exercises.maze.answers import Result, table_of, without_ends
from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.reading.formats import number_squares
from reference.maze import WALL, Cell, Maze
from reference.style import Output
from reference.views import MARKED, PATH

Rows = list[list[str]]

_WHOLE_NUMBER = re.compile(r"-?\d{1,12}")
_PARTINGS = re.compile(r"""[\s,\[\]'|]+""")


class Picture(NamedTuple):
    first_line: int
    rows: Rows


def squares_in_layout(line: str, output: Output, cols: int) -> list[str]:
    """The symbols of a row that is written with the task's `row` and `square`, or none."""
    opening, _, closing = output.row.format("\0").rstrip().partition("\0")
    if not (line.startswith(opening) and line.rstrip().endswith(closing)):
        return []
    line = line.rstrip().removeprefix(opening).removesuffix(closing) + output.between_squares
    sample = output.square.format("\0") + output.between_squares
    width, at = len(sample), sample.index("\0")
    by_place = list(line.ljust(cols * width)[at : cols * width : width])
    if "".join(sample.replace("\0", symbol) for symbol in by_place).rstrip() == line.rstrip():
        return by_place
    if len(line.rstrip()) <= cols * width and sample.strip() == "\0" and len(line.split()) != cols:
        return by_place
    for padding in filter(None, sample.strip().split("\0")):
        line = line.replace(padding, " ")
    return line.split() if len(line.split()) == cols else []


def with_drawing(result: Result, grid: Sequence[str], maze: Maze) -> Result:
    """`grid` is in the standard signs."""

    def cells_in(sign: str) -> frozenset[Cell]:
        found = [(row, each.start()) for row, signs in enumerate(grid) for each in re.finditer(re.escape(sign), signs)]
        return without_ends(found, maze)

    return result._replace(drawn=cells_in(PATH), marks=cells_in(MARKED))


def numbers_in(rows: Rows, description: Description, maze: Maze) -> frozenset[tuple[Cell, int]]:
    numbers = {cell: int(square) for cell, square in _open_squares(rows, maze) if _WHOLE_NUMBER.fullmatch(square)}
    return table_of(description, numbers, maze)


def pictures_in(lines: Sequence[str], maze: Maze, numbered_as: Output | None = None) -> list[Picture]:
    """Each block of lines that maps onto the maze cell for cell, in whatever glyphs, or as a task's grid of numbers."""
    is_numbered = numbered_as is not None
    cuts = _cuts(maze.cols)
    if numbered_as:
        cuts.insert(0, partial(number_squares, output=numbered_as, cols=maze.cols))
    for cut in cuts:
        squares = [cut(line) for line in lines]
        found, at = [], 0
        while at + maze.rows <= len(lines):
            if _maps(squares, at, maze, is_numbered):
                found.append(Picture(at, squares[at : at + maze.rows]))
                at += maze.rows
            else:
                at += 1
        if found:
            return found
    return []


def _cuts(cols: int) -> list[Callable[[str], list[str]]]:
    """The ways to part a line into squares: at gaps, at each character, or at every second one."""

    def by_width(line: str, width: int) -> list[str]:
        if not line or len(line.rstrip()) > cols * width or (width > 1 and line[1::2].strip()):
            return []
        return list(line.ljust(cols * width)[: cols * width : width])

    return [
        lambda line: _PARTINGS.sub(" ", line).split(),
        lambda line: by_width(line, 1),
        lambda line: by_width(line, 2),
    ]


def _maps(squares: Rows, first: int, maze: Maze, is_numbered: bool) -> bool:
    """All walls look alike, and no open cell looks like them, unless it is numbered."""
    walls, others = set[str](), set[str]()
    for row, signs in enumerate(maze.grid):
        if len(squares[first + row]) != maze.cols:
            return False
        for sign, square in zip(signs, squares[first + row], strict=True):
            (walls if sign == WALL else others).add(square)
        if len(walls) > 1 or (walls & others and not is_numbered):
            return False
    return True


def _open_squares(rows: Rows, maze: Maze) -> Iterator[tuple[Cell, str]]:
    for row, squares in enumerate(rows):
        for col, square in enumerate(squares):
            if maze.grid[row][col] != WALL:
                yield (row, col), square


def drawing_in(picture: Picture, description: Description, maze: Maze, has_path_sign: bool) -> Result:
    """A glyph that is not the task's is the path if its cells are one, or if it is the only new glyph.

    In a program that `has_path_sign`, as the task's, no other glyph is the path.
    """
    signs = description.output.symbols
    cells: dict[str, list[Cell]] = defaultdict(list)
    for cell, square in _open_squares(picture.rows, maze):
        cells[square].append(cell)
    if " " in cells and signs.open != " " and WALL not in "".join(maze.grid):
        return Result()  # any short text maps onto a maze that has no wall
    kinds = {glyph: inner for glyph, found in cells.items() if (inner := without_ends(found, maze))}
    marks = kinds.pop(signs.marked or "", frozenset())
    drawn = kinds.pop(signs.path or "", frozenset())
    has_own_floor = kinds.pop(signs.open or "", None) is not None
    if signs.path and not drawn and not has_path_sign:
        routes = [each for each in kinds.values() if paths.traced(each, maze, description.search.directions)]
        only_new = list(kinds.values()) if has_own_floor and len(kinds) == 1 else []
        drawn = min(routes or only_new, key=len, default=drawn)
    has_own_walls = any(signs.wall in row for row in picture.rows)
    others = [inner for inner in kinds.values() if inner != drawn]
    if signs.marked and not marks and len(others) == 1 and (has_own_floor or has_own_walls):
        [marks] = others
    return Result(drawn=drawn, marks=marks)
