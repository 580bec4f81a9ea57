"""Finds the blocks of lines that map cell for cell onto the maze, in whatever glyphs."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from grader.exercises.maze.reading.lines import Line, after_question, bracketed, numbers, paired, touching
from grader.exercises.maze.reading.parsed import Wording
from reference.maze import WALL, Cell, Maze

Row = tuple[str, ...]  # the glyph of each square

BLANK = " "

_SEPARATORS = re.compile(r"[\s,'\[\]{}|]+")
_SQUARE = re.compile(r"-?[0-9]{1,9}|([^()])\1*")
_WORD = re.compile(r"[가-힣]{2}|([a-z])(?!\1)([a-z])(?!\1|\2)[a-z]", re.I)  # glyphs repeat, and letters vary
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_MOST_GLYPHS = 7  # open, wall, entrance, exit, marked, current and path
_WIDEST_SQUARE = 12  # characters
_MARGIN = 10  # squares' worth of indentation or brackets
_LEAST_ROWS, _LEAST_COLUMNS = 3, 6  # of a grid that is not the maze
_CELL_WIDTH = 2  # a row of so few numbers is more likely a cell


class Spacing(NamedTuple):
    """Where a blank is a glyph, squares are told apart by their columns."""

    pitch: int = 0  # columns to a square, or 0 where blanks only separate
    is_wide: bool = False  # a glyph such as ■ fills two columns


SPACINGS = (Spacing(), Spacing(1), Spacing(2), Spacing(2, is_wide=True), Spacing(3))


class Picture(NamedTuple):
    lines: list[Line]
    rows: list[Row]
    walls: set[str]  # the glyphs that stand on walls
    floors: set[str]  # and on the other cells

    @property
    def shows_walls(self) -> bool:
        """Whether the walls alone prove it to be the maze."""
        glyphs = self.walls | self.floors
        is_distinct = bool(self.walls) and self.walls.isdisjoint(self.floors)
        is_text = any(_WORD.search(line.text) for line in self.lines)
        return is_distinct and not is_text and len(self.rows) > 1 and len(glyphs) <= _MOST_GLYPHS


def rows_of(lines: list[Line], width: int, spacing: Spacing, course: Wording) -> list[tuple[Line, Row]]:
    """Each line with its squares, or with none if it is no row of this width."""

    @cache
    def squares(text: str) -> Row:
        if len(text) > _WIDEST_SQUARE * (width + _MARGIN):
            return ()
        row = _in_columns(text, width, spacing) if spacing.pitch else _separated(text, width, course)
        return row if len(row) == width else ()

    rows = [(line, squares(line.spaced)) for line in lines if line.text or spacing.pitch]
    for at, (line, row) in enumerate(rows):  # the first row may follow a prompt
        row = row or squares(after_question(line.spaced))
        if set(row) - {BLANK} and (width > 1 or row[0].isdecimal()):
            rows[at] = line, row
            break
    return rows


def _separated(text: str, width: int, course: Wording) -> Row:
    parts = [part for part in _SEPARATORS.split(text) if part]
    if len(parts) == width and all(_SQUARE.fullmatch(part) or part in course.signs.values() for part in parts):
        return tuple(parts)
    joined = "".join(parts)
    return () if "(" in joined or (parts[1:] and numbers(joined)) else tuple(joined)


def is_row_of_numbers(text: str, width: int) -> bool:
    """Whether the line is so many squares with gaps between them, each a number or a glyph."""
    parts = [part for part in _SEPARATORS.split(text) if part]
    return len(parts) == width and all(map(_SQUARE.fullmatch, parts))


def _in_columns(text: str, width: int, spacing: Spacing) -> Row:
    pitch = spacing.pitch
    text = text.rstrip()
    if spacing.is_wide:
        text = _NOT_ASCII.sub(r"\g<0>\g<0>", text)
    if len(text) > width * pitch or (pitch > 1 and _WORD.search(text)):
        return ()
    columns = [text.ljust(width * pitch)[offset::pitch] for offset in range(pitch)]
    return tuple(map(max, zip(*columns, strict=True)))  # a blank sorts below every glyph


def find(rows: list[tuple[Line, Row]], grid: Sequence[str], accept: Callable[[Picture], bool]) -> Iterator[Picture]:
    """The accepted blocks in which one glyph stands on every wall of the grid."""
    for is_drawn, group in groupby(rows, key=lambda pair: bool(pair[1])):
        run = list(group)
        at = 0
        while is_drawn and at + len(grid) <= len(run):
            picture = _picture(run, at, grid)
            if picture and accept(picture):
                yield picture
                at += len(grid)
            else:
                at += 1


def _picture(rows: list[tuple[Line, Row]], start: int, grid: Sequence[str]) -> Picture | None:
    picture = Picture([], [], set(), set())
    for at, cells in enumerate(grid, start):
        line, row = rows[at]
        for glyph, cell in zip(row, cells, strict=False):
            (picture.walls if cell == WALL else picture.floors).add(glyph)
        if len(picture.walls) > 1:
            return None
        picture.lines.append(line)
        picture.rows.append(row)
    return picture


def without_pictures(lines: list[Line], maze: Maze, course: Wording) -> list[Line]:
    """The lines that hold anything, but for echoes of the maze and tables in its shape, with or without a border."""
    edge = WALL * (maze.cols + 2)
    for grid in (edge, *(WALL + row + WALL for row in maze.grid), edge), maze.grid:
        for spacing in SPACINGS:
            if not spacing.pitch or _has_wall_line(lines, grid):
                lines = _without(lines, grid, spacing, maze, course)
    return _without_other_grids([line for line in lines if line.text])


def _without_other_grids(lines: list[Line]) -> list[Line]:
    """A grid of another shape, such as the program's own maze, holds no cells either."""

    def width(line: Line) -> int:
        squares = _SEPARATORS.sub(BLANK, line.text).split()
        is_row = all(len(square) == 1 for square in squares) and not bracketed(line.text)
        return len(squares) if is_row and len(set(squares)) <= _MOST_GLYPHS else 0

    kept: list[Line] = []
    for columns, group in groupby(lines, key=width):
        block = list(group)
        is_grid = columns >= _LEAST_COLUMNS and len(block) >= _LEAST_ROWS
        if not is_grid or _is_walk(paired([value for line in block for value in numbers(line.text)])):
            kept += block
    return kept


def _has_wall_line(lines: list[Line], grid: Sequence[str]) -> bool:
    """Whether some line could be the row with the most walls, drawn with blanks. It spares a slow search."""
    walls = max(row.count(WALL) for row in grid)
    texts = {line.text for line in lines if walls <= len(line.text) <= len(grid[0]) * SPACINGS[-1].pitch}
    glyphs = (Counter(text.replace(BLANK, "")) for text in texts)
    return walls > 0 and any(max(counts.values()) >= walls for counts in glyphs)


def _without(lines: list[Line], grid: Sequence[str], spacing: Spacing, maze: Maze, course: Wording) -> list[Line]:
    above = dict(zip(lines[1:], lines, strict=False))
    beside = _cells_beside_the_origin(lines) if maze.grid == ("00",) else set()

    def has_size_above(picture: Picture) -> bool:
        line = above.get(picture.lines[0])
        if line is None or numbers(line.text) != [maze.rows, maze.cols]:
            return False
        return not (line in above and numbers(above[line].text))  # or it is the exit, at the end of a path

    def accept(picture: Picture) -> bool:
        if spacing.pitch and numbers("".join(picture.walls)) and "".join(grid).count(WALL) <= _CELL_WIDTH:
            return False  # two walls with a blank between them are a cell, such as `1 1`
        if spacing.pitch or not numbers(" ".join(picture.walls | picture.floors)):
            return picture.shows_walls and not numbers("".join(picture.floors))
        if picture.lines[0].number in beside and not has_size_above(picture):
            return False
        return _is_echo(picture, grid, course) or _is_table(picture)

    dropped = set()
    for picture in find(rows_of(lines, len(grid[0]), spacing, course), grid, accept):
        dropped.update(picture.lines)
        if has_size_above(picture):
            dropped.add(above[picture.lines[0]])
    return [line for line in lines if line not in dropped]


def _cells_beside_the_origin(lines: list[Line]) -> set[int]:
    """The maze of two cells is drawn as `0 0`, which is also its entrance if a line `0 1` or `1 0` adjoins it."""
    exits = [line.number for line in lines if sorted(filter(str.isdigit, line.text)) == ["0", "1"]]
    return {number + side for number in exits for side in (-1, 1)}


def _is_echo(picture: Picture, grid: Sequence[str], course: Wording) -> bool:
    """Every digit is the cell's own."""
    squares = (pair for row, cells in zip(picture.rows, grid, strict=True) for pair in zip(row, cells, strict=True))
    digits = [(glyph, cell) for glyph, cell in squares if numbers(glyph)]
    is_words = len(picture.rows) == 1 and 2 * len(digits) < len(grid[0]) - 2
    return not is_words and all(glyph in (cell, course.signs.get(cell)) for glyph, cell in digits)


def _is_table(picture: Picture) -> bool:
    """Marks or step numbers make no walk: not in pairs, nor with a spare number on each line."""
    rows = [numbers(" ".join(row)) for row in picture.rows]
    values = [value for row in rows for value in row]
    if len(picture.rows[0]) <= _CELL_WIDTH or _has_labels(picture):
        return False
    if min(values, default=0) < 0:
        return True
    readings = [paired(values)]
    if all(len(row) == _CELL_WIDTH + 1 for row in rows):
        readings = [[(row[skip], row[skip + 1]) for row in rows] for skip in (0, 1)]
    return not any(map(_is_walk, readings))


def _is_walk(cells: list[Cell]) -> bool:
    return len(set(cells)) == len(cells) and 2 * touching(cells) >= len(cells)


def _has_labels(picture: Picture) -> bool:
    """Whether what is no number stands in one place on every line, as in `3 x 4`, or makes up words."""
    others = {glyph for glyph in picture.floors if not numbers(glyph)}
    return bool(others) and not picture.shows_walls
