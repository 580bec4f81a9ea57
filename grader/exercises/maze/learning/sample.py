"""The ways in which a sample input, or a grid in a source, can be read as a maze. The likeliest come first."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import dropwhile, permutations, product
from typing import Literal, NamedTuple

from msgspec.structs import replace

from grader.exercises.maze.description.keys import Description, Input, Symbols
from grader.exercises.maze.suite.typed import maze_of_rows
from reference.maze import COMPASS, Maze
from reference.parsing import MazeError
from reference.search import Search, Searcher
from reference.style import Output

Rows = Sequence[Sequence[str]]

_SEPARATORS = (", ", " ", ",", "\t", "")
_MOST_OTHER_LINES = 6  # before the grid, and after it
_MOST_SYMBOLS = 4
_LEAST_ROWS = 2
_USUAL_OPEN = " .0"
_ENTRANCE_BEFORE_EXIT = "s@ap2e3bfgtx"  # S and E, A and B, e and x, 2 and 3
_ENDS: tuple[Literal["anywhere", "corners", "edge"], ...] = ("anywhere", "corners", "edge")
_ROW_FIRST = ("entrance_row", "entrance_col", "exit_row", "exit_col")
_COLUMN_FIRST = ("entrance_col", "entrance_row", "exit_col", "exit_row")
_NUMBER = re.compile(r"(?<!\d)(\d{1,9})(?!\d)")


class Reading(NamedTuple):
    given: Input
    maze: Maze


def literal(text: str) -> str:
    """As a format string writes it."""
    return text.replace("{", "{{").replace("}", "}}")


def readings_of_text(text: str) -> list[Reading]:
    lines = text.strip("\r\n\x1a").splitlines()
    readings = []
    for head, tail, separator in product(range(_MOST_OTHER_LINES), range(_MOST_OTHER_LINES), _SEPARATORS):
        end = len(lines) - tail
        before, after = _from_first_text(lines[:head]), _from_first_text(lines[end:][::-1])[::-1]
        rows = _rows(lines[head:end], separator) if end - head >= _LEAST_ROWS else []
        if rows and not any(_is_row(line, separator, rows) for line in before + after):
            for given, numbers in _layouts(before, after, rows):
                found = readings_of_rows(rows, replace(given, separator=separator), numbers)
                readings += [each for each in found if each.maze.rows == len(rows)]  # a ring that is typed counts
    return sorted(readings, key=lambda each: (-each.maze.rows, "{rows}" not in each.given.text))


def readings_of_rows(rows: Rows, layout: Input, numbers: dict[str, int]) -> list[Reading]:
    """`numbers` are those that the layout's text has beside the rows."""
    readings = []
    for symbols in _symbols(rows):
        signs = {symbol: sign for sign, symbol in symbols.by_sign().items()}
        grid = ["".join(map(signs.__getitem__, row)) for row in rows]
        for ends, border in product(_ENDS, (False, True)):
            given = replace(layout, symbols=symbols, ends=ends, border=border)
            try:
                maze = maze_of_rows(Description(given, Search(), Output()), grid, numbers, [1] * len(grid))
            except MazeError:
                continue
            readings.append(Reading(given, maze))
    return sorted(readings, key=lambda each: (_ENDS.index(each.given.ends), not _has_path(each.maze)))


def _from_first_text(lines: list[str]) -> list[str]:
    """Blank lines round a sample are a slip, and must not become a part of every input."""
    return list(dropwhile(lambda line: not line.strip(), lines))


def _has_path(maze: Maze) -> bool:
    return bool(Searcher(maze, Search(directions=tuple(COMPASS))).finish().way_out)


def _cells(line: str, separator: str) -> list[str]:
    return line.strip().removesuffix(separator.strip()).split(separator) if separator else list(line.rstrip())


def _rows(lines: list[str], separator: str) -> Rows:
    """Empty if the lines are no grid."""
    rows = [_cells(line, separator) for line in lines]
    width = max(map(len, rows))
    if not separator and any(" " in row for row in rows):  # blanks are cells, and editors drop the last ones
        rows = [row + [" "] * (width - len(row)) for row in rows]
    symbols = set().union(*rows)
    is_grid = width > 1 and all(len(row) == width for row in rows) and len(symbols) <= _MOST_SYMBOLS
    return rows if is_grid and "" not in symbols else []


def _is_row(line: str, separator: str, rows: Rows) -> bool:
    """Or a row with other symbols in it: it has a row's length, and mostly the same symbols."""
    cells, symbols = _cells(line, separator), set().union(*rows)
    is_size = line.split() == [str(len(rows)), str(len(rows[0]))]
    return not is_size and len(cells) == len(rows[0]) and 2 * sum(cell in symbols for cell in cells) > len(cells)


def _symbols(rows: Rows) -> Iterator[Symbols]:
    counts = Counter(cell for row in rows for cell in row)
    if len(counts) > _MOST_SYMBOLS:
        return
    for open, wall in permutations(sorted(counts, key=lambda each: _rank(each, _USUAL_OPEN)), 2):
        ends = sorted((each for each in counts if each not in (open, wall)), key=_rank_as_entrance)
        if all(counts[end] == 1 for end in ends):
            for entrance, exit in dict.fromkeys(permutations([*ends, None, None][:2])):
                yield Symbols(open, wall, entrance, exit)


def _rank(symbol: str, order: str) -> int:
    return (order + symbol.lower()).index(symbol.lower())


def _rank_as_entrance(symbol: str) -> int:
    return _rank(symbol, _ENTRANCE_BEFORE_EXIT)


def _layouts(before: list[str], after: list[str], rows: Rows) -> Iterator[tuple[Input, dict[str, int]]]:
    """A number beside the grid is a side, a coordinate of an end, or else fixed text such as a menu's key."""
    lines = [*(literal(line.rstrip()) + "\n" for line in before), "{grid}"]
    lines += [literal(line.rstrip()) + "\n" for line in after]
    parts = _NUMBER.split("".join(lines))
    values = {at: int(parts[at]) for at in range(1, len(parts), 2)}
    for sides in _places_of_sides(values, len(rows), len(rows[0])):
        rest = [at for at in values if at not in sides][-len(_ROW_FIRST) :]
        orders = (_ROW_FIRST, _COLUMN_FIRST) if len(rest) == len(_ROW_FIRST) else ()
        coordinates = [(dict(zip(rest, order, strict=True)), first) for order in orders for first in (0, 1)]
        for ends, first in [*coordinates, ({}, 0)]:
            names = sides | ends
            text = "".join(f"{{{names[at]}}}" if at in names else part for at, part in enumerate(parts))
            yield Input(text=text, count_from=first), {name: values[at] for at, name in names.items()}


def _places_of_sides(values: dict[int, int], rows: int, cols: int) -> list[dict[int, str]]:
    heights, widths = ([at for at, value in values.items() if value == side] for side in (rows, cols))
    pairs = [{height: "rows", width: "cols"} for height in heights for width in widths if abs(height - width) == 2]
    if rows == cols:  # which of the two comes first shows only on other mazes
        pairs = [pair for pair in pairs if pair[min(pair)] == "rows"]
    return pairs or [{at: "rows"} for at in heights] or [{}]
