"""Reads an output that is in the task's own layout, by the task's own templates. No guess is involved."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from string import Formatter
from typing import NamedTuple

from grader.exercises.maze.answers import TABLE_VIEWS, Answer, Result, as_shown
from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.reading import pictures
from grader.exercises.maze.reading.formats import number_squares, written_number
from grader.exercises.maze.reading.parsed import Notation, Step
from grader.exercises.maze.reading.values import move_letters
from reference.maze import OPEN, WALL, Cell, Maze
from reference.views import CURRENT, SIGN_NAMES

_NUMBER = r" *-?\d{1,12}(?!\d)"
_NUMBER_OR_SIGN = re.compile(r"-?\d+|\D+")
_BLANK_LINES_ADDED = 4  # final blank lines never count, so a template may end in some that the output lacks


class Laid(NamedTuple):
    """An answer, and the line, from 1, on which each of its steps or each cell of its path begins."""

    answer: Answer
    lines: list[int]
    rest: str = ""  # what is printed after it


class _NotInLayout(Exception):
    pass


@lru_cache(maxsize=64)  # an output is read once to learn from it, and once to judge it
def read_in_layout(description: Description, maze: Maze, notation: Notation, text: str) -> Laid | None:
    """None unless the whole text fits."""
    try:
        return _TemplateReader(description, maze, notation).read(_tidy(text))
    except _NotInLayout:
        return None


def read_opening_lines(description: Description, maze: Maze, notation: Notation, text: str) -> Laid | None:
    """Reads as many whole lines as fit. A line of a list fits only if its numbers are padded as the task's are."""
    try:
        return _TemplateReader(description, maze, notation, is_padded=True).read_opening(_tidy(text))
    except _NotInLayout:
        return None


def _tidy(text: str) -> str:
    return text.replace("\r\n", "\n").removeprefix("\ufeff") + "\n" * _BLANK_LINES_ADDED


class _TemplateReader:
    def __init__(self, description: Description, maze: Maze, notation: Notation, is_padded: bool = False) -> None:
        self._description, self._output, self._maze, self._notation = description, description.output, maze, notation
        self._letters = move_letters(self._output)
        letter = "|".join(map(re.escape, self._letters)) or "(?!)"
        any_move = f" *(?:{letter}|{re.escape(self._output.moves.get('none', '').strip())})"
        in_cell = {"row": _NUMBER, "col": _NUMBER, "move": any_move, "next_move": any_move}
        self._cell = re.compile(_pattern(self._output.cell, in_cell, named=True))
        padded = _padded_numbers(self._output.cell) if is_padded else {}
        cell = _pattern(self._output.cell, in_cell | padded, named=False)
        cells = f"(?:{cell}(?:{_literal(self._output.between)}{cell})*)?"
        self._row = cache(self._row_in_signs)  # most rows of a trace are printed many times
        self._views = {
            **dict.fromkeys(("rows", "cols", "path_cells", "path_moves"), _NUMBER),
            **dict.fromkeys(("waiting", "path", "path_backwards"), cells),
            **dict.fromkeys(("grid", *TABLE_VIEWS), rf"(?:.*\n){{{maze.rows}}}"),
            "cell": cell,
            "moves": f"(?: *(?:{letter}))*",
        }

    def read(self, text: str) -> Laid:
        closings = self._closings(then=r"\s*\Z")
        steps: list[re.Match[str]] = []
        for at, step in self._printed_steps(text):
            for found, closing in closings.items():
                if ending := closing.match(text, at):
                    return self._laid(steps, found, ending)
            steps += [step] if step else []
        raise _NotInLayout

    def read_opening(self, text: str) -> Laid:
        *steps, (at, _) = self._printed_steps(text)
        for found, closing in self._closings(then=r"(?:(?<=\n)|[ \t]*\n)").items():
            ending = closing.match(text, at)
            if ending and (steps or ending[0].strip()):
                return self._laid([step for _, step in steps if step], found, ending)
        raise _NotInLayout

    def _closings(self, then: str) -> dict[bool, re.Pattern[str]]:
        endings = {False: self._output.not_found, True: self._output.found}
        return {found: self._compiled(template, then) for found, template in endings.items()}

    def _printed_steps(self, text: str) -> Iterator[tuple[int, re.Match[str] | None]]:
        """Yields where each step begins, with that step, and at last where the steps end."""
        output = self._output
        opening = self._compiled(output.start).match(text)
        if not opening:
            raise _NotInLayout
        step = self._compiled(
            output.step, then=f"(?P<full>(?:{_literal(output.full.format())})*)" if output.full else ""
        )
        at = opening.end()
        while output.step and (printed := step.match(text, at)) and printed.end() > at:
            yield at, printed
            at = printed.end()
        yield at, None

    def _laid(self, steps: list[re.Match[str]], found: bool, ending: re.Match[str]) -> Laid:
        text = ending.string
        claims = frozenset([found] if self._description.has_words_for(found) else [])
        tells_loss = bool(self._output.full.strip()) and any(step["full"] for step in steps)
        answer = Answer(tuple(map(self._step, steps)), self._result(ending), claims, tells_loss)
        starts = [step.end() - len(step[0].lstrip()) for step in steps]
        return Laid(answer, _lines(text, starts or self._starts(ending)), text[ending.end() :])

    def _compiled(self, template: str, then: str = "") -> re.Pattern[str]:
        return re.compile(_pattern(template, self._views, named=True) + then)

    def _cells(self, text: str | None) -> tuple[Cell, ...]:
        first = self._output.count_from
        numbers = ((int(each["row"]) - first, int(each["col"]) - first) for each in self._cell.finditer(text or ""))
        return tuple(map(self._notation.undo, numbers) if any(self._notation) else numbers)

    def _starts(self, ending: re.Match[str]) -> list[int]:
        view = self._description.route_view
        if view not in ("path", "path_backwards") or view not in ending.groupdict():
            return []
        return [each.start("row") for each in self._cell.finditer(ending.string, *ending.span(view))]

    def _step(self, printed: re.Match[str]) -> Step:
        views = printed.groupdict()
        grid = self._grid(views["grid"]) if "grid" in views else ()
        named = self._cells(views.get("cell") or views.get("path"))[-1:] or self._cells(views.get("path_backwards"))
        drawn = [(row, signs.index(CURRENT)) for row, signs in enumerate(grid) if CURRENT in signs]
        step = Step(next(iter(named or drawn), None), self._cells(views.get("waiting")), grid)
        return as_shown(self._description, step)

    def _grid(self, text: str) -> tuple[str, ...]:
        grid = tuple(map(self._row, text.split("\n")[:-1]))
        if self._output.free_marks and not _has_the_walls(grid, self._maze):  # any text would pass for marks
            raise _NotInLayout
        return grid

    def _row_in_signs(self, line: str) -> str:
        """Where two kinds of cell share a symbol, the first kind is meant."""
        signs = {getattr(self._output.symbols, name): sign for sign, name in reversed(SIGN_NAMES.items())}
        symbols = pictures.squares_in_layout(line, self._output, self._maze.cols)
        if not symbols or not (set(symbols) <= signs.keys() or self._output.free_marks):
            raise _NotInLayout
        return "".join(signs.get(symbol, OPEN) for symbol in symbols)

    def _result(self, ending: re.Match[str]) -> Result:
        views, description = ending.groupdict(), self._description
        result = Result(
            route=self._cells(views.get("path") or views.get("path_backwards")),
            counts=tuple(int(views[view]) for view in description.count_views if view in views),
            exit=next(iter(self._cells(views.get("cell"))), None),
        )
        if "moves" in views:
            letters = re.findall("|".join(map(re.escape, self._letters)), views["moves"])
            result = result._replace(moves=tuple(self._letters[letter] for letter in letters))
        if "grid" in views:
            result = pictures.with_drawing(result, self._grid(views["grid"]), self._maze)
        for view in set(TABLE_VIEWS) & views.keys():
            rows = list(map(self._numbers, views[view].split("\n")[:-1]))
            result = result._replace(table=pictures.numbers_in(rows, description, self._maze))
        return result

    def _numbers(self, line: str) -> list[str]:
        if squares := number_squares(line, self._output, self._maze.cols):
            return squares
        words = line.split()
        if len(words) != self._maze.cols or not all(map(_NUMBER_OR_SIGN.fullmatch, words)):
            raise _NotInLayout
        return words


def _padded_numbers(cell: str) -> dict[str, str]:
    """Gives a pattern for each number that is padded on its left. It takes no less padding."""
    padded = {}
    for _, name, spec, _ in Formatter().parse(cell):
        if name in ("row", "col") and spec and format(1, spec).endswith(" 1"):
            number = written_number("{:" + spec + "}")
            padded[name] = rf"(?> *?(?:{number})(?!\d))"
    return padded


def _has_the_walls(grid: tuple[str, ...], maze: Maze) -> bool:
    squares = zip("".join(grid), "".join(maze.grid), strict=False)
    return all(drawn == WALL for drawn, cell in squares if cell == WALL)


def _pattern(template: str, fields: Mapping[str, str], named: bool) -> str:
    parts, seen = [], set()
    for words, name, _, _ in Formatter().parse(template):
        parts.append(_literal(words))
        if name is not None:
            opening = f"(?P<{name}>" if named and name not in seen else "(?:"
            parts.append(f"{opening}{fields[name]})")
            seen.add(name)
    return "".join(parts)


@cache
def _literal(words: str) -> str:
    """Any number of spaces may stand for a space, or before a line end. Each run is taken whole, to stay linear."""
    pieces = [re.escape(piece) for piece in re.findall(r"[^ ]", words.replace("\t", " "))]
    gap = r"[ \t]*(?![ \t])"
    return "".join(gap + piece for piece in pieces)


def _lines(text: str, offsets: list[int]) -> list[int]:
    lines, line, before = [], 1, 0
    for offset in offsets:
        line += text.count("\n", before, offset)
        lines.append(line)
        before = offset
    return lines
