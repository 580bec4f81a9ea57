"""Mazes as people type them."""

import re
from typing import NamedTuple

from reference.maze import ENTRANCE, EXIT, OPEN, WALL, Cell, Maze

MAX_SIDE = 2000

_SEPARATORS = re.compile(r"""[\s,;|{}\[\]"'\ufeff\x1a]+""")
_SIZE = re.compile(r"([1-9]\d{0,8})(?: | ?[×*] ?| x )([1-9]\d{0,8})|([1-9]\d{0,8})x([1-9]\d{0,8})")


class MazeError(ValueError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")
        self.line, self.cause = line, cause


class _Row(NamedTuple):
    line: int
    cells: str


def dfs_maze(text: str) -> Maze:
    size, rows = _read(text, OPEN + WALL)
    typed = rows
    if has_border(tuple(row.cells for row in rows)):
        rows = [_Row(line, cells[1:-1]) for line, cells in rows[1:-1]]
    _check_size(size, typed, rows)
    maze = Maze(tuple(row.cells for row in rows), (0, 0), (len(rows) - 1, len(rows[0].cells) - 1))
    if maze.entrance == maze.exit:
        raise MazeError(rows[0].line, "in a 1 x 1 maze the entrance is the exit; it needs two cells or more")
    for name, cell in ("entrance", maze.entrance), ("exit", maze.exit):
        if not maze.is_open(cell):
            raise MazeError(
                rows[cell[0]].line,
                f"the {name} ({cell[0] + 1}, {cell[1] + 1}) is a wall; it must be 0, "
                "because right programs disagree on whether they may step there",
            )
    return maze


def bfs_maze(text: str) -> Maze:
    size, rows = _read(text, OPEN + WALL + ENTRANCE + EXIT)
    _check_size(size, rows)
    grid = tuple(row.cells for row in rows)
    return Maze(grid, _only(rows, ENTRANCE, "entrance"), _only(rows, EXIT, "exit"))


def has_border(grid: tuple[str, ...]) -> bool:
    edge = grid[0] + grid[-1] + "".join(row[0] + row[-1] for row in grid)
    return min(len(grid), len(grid[0])) >= 3 and set(edge) == {WALL}


def _read(text: str, symbols: str) -> tuple[tuple[int, Cell] | None, list[_Row]]:
    """The size line with its number, if there is one, and the rows."""
    lines: list[tuple[int, str]] = []
    for number, line in enumerate(text.lower().splitlines(), 1):
        line = _SEPARATORS.sub(" ", line.partition("#")[0]).strip()
        if line and (lines or not _is_title(line)):
            lines.append((number, line))
        if len(lines) > MAX_SIDE + 3 or len(line) > 2 * MAX_SIDE + 4:
            raise MazeError(number, f"a maze has at most {MAX_SIDE} rows and columns")
    size = None
    if lines and (match := _SIZE.fullmatch(lines[0][1])) and not _is_row(lines, symbols):
        height, width = (int(side) for side in match.groups() if side)
        size = lines.pop(0)[0], (height, width)
    rows = [_Row(number, line.replace(" ", "")) for number, line in lines]
    if not rows:
        raise MazeError(size[0] if size else 1, "there are no maze rows")
    width = len(rows[0].cells)
    for number, cells in rows:
        if stray := re.search(f"[^{symbols}]", cells):
            raise MazeError(number, f"{stray[0]!r} is not a cell; the cells are {', '.join(symbols)}")
        if len(cells) != width:
            raise MazeError(number, f"this row has {len(cells)} cells, but line {rows[0].line} has {width}")
    return size, rows


def _is_title(line: str) -> bool:
    # A row with a slip of the finger must be refused, not skipped, so look-alikes of cells do not count.
    letters = sum(letter.isalpha() and letter not in "exoli" for letter in line)
    return letters >= 2 and letters > line.count(OPEN) + line.count(WALL) - 2


def _is_row(lines: list[tuple[int, str]], symbols: str) -> bool:
    """Whether a first line that could be a size, such as `1 1` or `1 x 1`, is a row of cells."""
    first = lines[0][1]
    cells = first.replace(" ", "")
    if not set(cells) <= set(symbols) or len(lines) < 2:
        return False
    if EXIT in cells and any(EXIT in line for _, line in lines[1:]):
        return False
    single_cells = EXIT in cells or len(first.split()) == len(cells)
    return single_cells and len(cells) == len(lines[1][1].replace(" ", ""))


def _check_size(size: tuple[int, Cell] | None, *readings: list[_Row]) -> None:
    shapes = [(len(rows), len(rows[0].cells)) for rows in readings]
    if size and size[1] not in shapes:
        said, found = (" x ".join(map(str, shape)) for shape in (size[1], shapes[-1]))
        raise MazeError(size[0], f"the size line says {said}, but the maze is {found}")


def _only(rows: list[_Row], symbol: str, name: str) -> Cell:
    found = ((r, match.start()) for r, row in enumerate(rows) for match in re.finditer(symbol, row.cells))
    first, second = next(found, None), next(found, None)
    if first is None:
        raise MazeError(rows[0].line, f"the maze has no {name} '{symbol}'")
    if second:
        raise MazeError(rows[second[0]].line, f"a second {name} '{symbol}'; a maze has exactly one")
    return first
