"""A maze as a person types it for a task: the text that its programs get, or just its rows, in its symbols."""

import re
from string import Formatter
from typing import NamedTuple

from grader.exercises.maze.description.keys import Description, Input, Symbols
from grader.exercises.maze.suite.shapes import maze_from, openings
from reference.maze import ENTRANCE, EXIT, NO_EXIT, OPEN, WALL, Cell, Maze
from reference.parsing import MAX_SIDE, MazeError, bfs_maze, dfs_maze, has_border

_GAPS = " \t,;|{}[]\"'\ufeff\x1a"
_SIZE = re.compile(r"\D{0,2}(\d{1,9})(?:[\s,;x×*]+(\d{1,9}))?\D{0,9}")
_NUMBER = r"(0|-?[1-9]\d{0,8})\b"  # with a leading zero, it is a row of cells
_LEAST_TITLE_LETTERS = 2


class _Line(NamedTuple):
    number: int
    text: str


def parse_maze(description: Description, text: str) -> Maze:
    given = description.input
    if given.text == Input().text and not given.border:  # the handouts' own forms
        if (given.symbols, given.ends) == (Symbols(), "corners"):
            return dfs_maze(text)
        if (given.symbols, given.ends) == (Symbols(entrance=ENTRANCE, exit=EXIT), "anywhere"):
            return bfs_maze(text)
    lines = [_Line(number, line) for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1)]
    if len(lines) > 2 * MAX_SIDE or any(len(line.text) > 10 * MAX_SIDE for line in lines):
        raise MazeError(1, f"a maze has at most {MAX_SIDE} rows and columns")
    blank = "" if " " in given.symbols.by_sign().values() else _GAPS
    lines = [line for line in lines if line.text.strip(blank)]
    while lines and _is_title(lines[0].text, given) and not _as_input(given, lines):
        lines.pop(0)
    numbers, rows = _as_input(given, lines) or _with_size(given, lines)
    return maze_of_rows(description, [_signs(given, row) for row in rows], numbers, [row.number for row in rows])


def maze_of_rows(description: Description, rows: list[str], numbers: dict[str, int], lines: list[int]) -> Maze:
    """`rows` are in the standard signs, and `numbers` are those that the task's text has beside them."""
    given = description.input
    if not rows:
        raise MazeError(1, "there are no maze rows")
    if given.symbols.open == " ":  # editors drop the blanks at the end of a line
        rows = [row.ljust(max(numbers.get("cols", 0), *map(len, rows)), OPEN) for row in rows]
    for line, row in zip(lines, rows, strict=True):
        if len(row) != len(rows[0]):
            raise MazeError(line, f"this row has {len(row)} cells, but line {lines[0]} has {len(rows[0])}")
    said = numbers.get("rows", len(rows)), numbers.get("cols", len(rows[0]))
    if said != (len(rows), len(rows[0])):
        raise MazeError(1, f"the size line says {said[0]} x {said[1]}, but the maze is {len(rows)} x {len(rows[0])}")
    if given.ends == "corners" and not given.border and has_border(tuple(rows)):
        rows, lines = [row[1:-1] for row in rows[1:-1]], lines[1:-1]
    entrance = _end(given, ENTRANCE, rows, numbers, lines)
    if given.ends == "edge":
        exit = min(openings(tuple(rows), entrance), default=NO_EXIT)
    else:
        exit = _end(given, EXIT, rows, numbers, lines)
    if entrance == exit:
        raise MazeError(lines[0], "the entrance is the exit; a maze needs two cells or more")
    if given.border and not has_border(tuple(row.replace(ENTRANCE, WALL).replace(EXIT, WALL) for row in rows)):
        raise MazeError(lines[0], "this task's mazes have a ring of wall round them, and this one has not")
    grid = [list(row.replace(ENTRANCE, OPEN).replace(EXIT, OPEN)) for row in rows]
    return maze_from(description, grid, entrance, exit)


def _signs_by_symbol(given: Input) -> dict[str, str]:
    """Letter case does not count unless it must. An end that has no symbol is typed as `e` or `x`."""
    own = {symbol: sign for sign, symbol in given.symbols.by_sign().items()}
    spare = {sign: sign for sign in (ENTRANCE, EXIT) if sign not in own.values()}
    return {symbol.swapcase(): sign for symbol, sign in (spare | own).items()} | spare | own


def _signs(given: Input, line: _Line) -> str:
    signs = _signs_by_symbol(given)
    gaps = [gap for gap in _GAPS if gap not in signs]
    text = line.text.replace(given.separator, gaps[0]) if given.separator else line.text
    words = re.split(f"[{re.escape(''.join(gaps))}]+", text)
    symbols = list(filter(None, words)) if any(len(symbol) > 1 for symbol in signs) else list("".join(words))
    if strays := [symbol for symbol in symbols if symbol not in signs]:
        known = ", ".join(map(repr, given.symbols.by_sign().values()))
        raise MazeError(line.number, f"{strays[0]!r} is not a cell; the cells are {known}")
    return "".join(map(signs.__getitem__, symbols))


def _is_title(line: str, given: Input) -> bool:
    """A row with a slip of the finger must be refused, not skipped."""
    signs = _signs_by_symbol(given)
    letters = sum(each.isalpha() and each not in signs for each in line)
    cells = sum(each in signs and not each.isspace() for each in line)
    return letters >= max(_LEAST_TITLE_LETTERS, cells)


def _as_input(given: Input, lines: list[_Line]) -> tuple[dict[str, int], list[_Line]] | None:
    """The numbers and the rows, if the lines are laid out as the task's own text."""
    before, _, after = given.text.partition("{grid}")
    head, tail = ([line for line in part.splitlines() if line.strip()] for part in (before, after))
    rows = lines[len(head) : len(lines) - len(tail)]
    numbers: dict[str, int] = {}
    for template, line in zip(head + tail, lines[: len(head)] + lines[len(head) + len(rows) :], strict=False):
        parts = list(Formatter().parse(template))
        pattern = "".join(_spaced(words) + (_NUMBER if name else "") for words, name, _, _ in parts)
        if not (found := re.fullmatch(pattern + r"[\s,;]*", line.text)):
            return None
        numbers |= zip((name for _, name, _, _ in parts if name), map(int, found.groups()), strict=True)
    is_whole = bool(rows) and numbers.get("rows", len(rows)) == len(rows)
    return (numbers, rows) if is_whole and (head or tail) else None


def _spaced(words: str) -> str:
    return r"[\s,;]*".join(["", *map(re.escape, words.split()), ""])


def _with_size(given: Input, lines: list[_Line]) -> tuple[dict[str, int], list[_Line]]:
    """A first line is a size if it cannot be a row, or if it counts the rows under it."""
    size = _SIZE.fullmatch(lines[0].text.strip()) if lines else None
    if not size:
        return {}, lines
    rows, cols = int(size[1]), int(size[2] or size[1])
    could_be_a_row = all(each in _signs_by_symbol(given) or each in _GAPS for each in lines[0].text)
    if could_be_a_row and not (rows == len(lines) - 1 and cols == len(_signs(given, lines[-1]))):
        return {}, lines
    return {"rows": rows, "cols": cols}, lines[1:]


def _end(given: Input, sign: str, rows: list[str], numbers: dict[str, int], lines: list[int]) -> Cell:
    name = "entrance" if sign == ENTRANCE else "exit"
    symbol = getattr(given.symbols, name) or sign
    marked = [(row, found.start()) for row, signs in enumerate(rows) for found in re.finditer(sign, signs)]
    if len(marked) > 1:
        raise MazeError(lines[marked[1][0]], f"a second {name} '{symbol}'; a maze has exactly one")
    margin = int(given.border)
    if given.ends == "corners":
        cell = (margin, margin) if sign == ENTRANCE else (len(rows) - 1 - margin, len(rows[0]) - 1 - margin)
        if marked and marked != [cell]:
            raise MazeError(lines[marked[0][0]], f"in this task the {name} is always in its corner")
    elif f"{name}_row" in numbers and f"{name}_col" in numbers:
        cell = numbers[f"{name}_row"] - given.count_from, numbers[f"{name}_col"] - given.count_from
    elif marked:
        cell = marked[0]
    else:
        raise MazeError(lines[0], f"the maze has no {name} '{symbol}'")
    if not Maze(tuple(rows), cell, cell).is_open(cell):
        raise MazeError(lines[min(max(cell[0], 0), len(rows) - 1)], f"the {name} is a wall, or outside the maze")
    return cell
