"""Finds drawings of the maze in outputs, and proposes how they are written."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import permutations, product
from os.path import commonprefix
from typing import Any, NamedTuple

from grader.exercises.maze.description.keys import Symbols
from grader.exercises.maze.learning.sample import literal
from grader.exercises.maze.learning.solution import Shown
from reference.maze import Cell, Maze
from reference.style import Signs

Style = dict[str, Any]  # some keys of the output
_Cut = Callable[[str, int, str], list[str]]

_SEARCH_SIGNS = ("marked", "path", "current")
_JOINER = "\u200d"
_ROW_ENDS = (("[", "]"), ("{", "}"), ("(", ")"), ("|", "|"))
_BETWEEN_SQUARES = ("", ", ", ",", " ")


class _Frame(NamedTuple):
    """What stands round a row and between its squares, as when a list is printed whole."""

    opening: str = ""
    closing: str = ""
    between: str = ""

    def holds(self, line: str) -> bool:
        return line.startswith(self.opening) and line.endswith(self.closing)

    def inside(self, line: str) -> str:
        """The last square gets what follows all the others."""
        return line.removeprefix(self.opening).removesuffix(self.closing) + self.between if self.holds(line) else ""


class Picture(NamedTuple):
    maze: Maze
    squares: dict[Cell, str]
    lines: range
    frame: _Frame


def _in_equal_parts(line: str, cols: int, last_line: str) -> list[str]:
    """A prompt may stand before the first row, so the last one gives the width."""
    glyphs, length = _glyphs(line), len(_glyphs(last_line))
    width, spare = divmod(length, cols)
    if spare or not width or len(glyphs) < length:
        return []
    return ["".join(glyphs[at : at + width]) for at in range(len(glyphs) - length, len(glyphs), width)]


def _glyphs(line: str) -> Sequence[str]:
    """The signs as a reader sees them: a character with the accents, styles and joined characters that follow it."""
    if line.isascii():
        return line
    glyphs: list[str] = []
    for character in line:
        is_attached = unicodedata.category(character) in ("Mn", "Me") or character == _JOINER
        if glyphs and (is_attached or glyphs[-1].endswith(_JOINER)):
            glyphs[-1] += character
        else:
            glyphs.append(character)
    return glyphs


def _in_words(line: str, cols: int, last_line: str) -> list[str]:
    return re.findall(r"\S+\s+", line)[-cols:] if len(last_line.split()) == cols else []


def pictures_in(outputs: Sequence[Shown]) -> list[list[Picture]]:
    """For each output, by the way of cutting lines into squares that finds most. A row's last blank may be missing."""
    lines = {line for each in outputs for line in each.text.split("\n")}
    frames = [_Frame(opening, closing, between) for (opening, closing), between in product(_ROW_ENDS, _BETWEEN_SQUARES)]
    seen = [frame for frame in frames if any(map(frame.holds, lines))]
    ways = product((_Frame(), *seen), (_in_equal_parts, _in_words), ("", " "))
    found = ([list(_pictures(each, *way)) for each in outputs] for way in ways)
    return max(found, key=lambda pictures: sum(map(len, pictures)))


def _pictures(shown: Shown, frame: _Frame, cut: _Cut, blank: str) -> Iterator[Picture]:
    """A block of lines is a picture if all its walls look alike, and something else does not."""
    maze, lines, top = shown.maze, [frame.inside(line) + blank for line in shown.text.split("\n")], 0
    while top + maze.rows <= len(lines):
        block = range(top, top + maze.rows)
        squares = _squares(maze, (cut(lines[at], maze.cols, lines[block[-1]]) for at in block))
        if len(set(squares.values())) > 1:
            yield Picture(maze, squares, block, frame)
            top = block.stop
        else:
            top += 1


def _squares(maze: Maze, rows: Iterator[list[str]]) -> dict[Cell, str]:
    squares: dict[Cell, str] = {}
    walls = set()
    for row, texts in enumerate(rows):
        squares |= {(row, col): text for col, text in enumerate(texts)}
        walls |= {text for col, text in enumerate(texts) if not maze.is_open((row, col))}
        if len(texts) != maze.cols or len(walls) > 1:
            return {}
    return squares if walls else {}


def _by_place(pictures: Sequence[Picture]) -> dict[str, list[str]]:
    """The squares that were seen on each kind of cell."""
    seen: dict[str, set[str]] = {"wall": set(), "open": set(), "entrance": set(), "exit": set()}
    for maze, squares, _, _ in pictures:
        ends = {maze.entrance: "entrance", maze.exit: "exit"}
        for cell, text in squares.items():
            seen[ends.get(cell, "open" if maze.is_open(cell) else "wall")].add(text)
    return {place: sorted(texts) for place, texts in seen.items()}


def grid_styles(pictures: Sequence[Picture], typed: Symbols) -> Iterator[Style]:
    """Each way to share out the signs that were seen."""
    if not pictures:
        return
    seen = _by_place(pictures)
    every = [text for texts in seen.values() for text in texts]
    after = commonprefix([text[:0:-1] for text in every])[::-1]
    before = commonprefix([text.removesuffix(after)[:-1] for text in every])
    signs = {place: [text.removesuffix(after).removeprefix(before) for text in seen[place]] for place in seen}
    if len(signs["open"]) > 1 + len(_SEARCH_SIGNS):
        return
    frame = pictures[0].frame
    layout = {
        "square": literal(before) + "{}" + literal(after.removesuffix(frame.between)),
        "between_squares": frame.between,
        "row": literal(frame.opening) + "{}" + literal(frame.closing),
    }
    ends = [_end_signs(signs[end], signs["open"], getattr(typed, end)) for end in ("entrance", "exit")]
    opens = [typed.open] if typed.open in signs["open"] else [*signs["open"], typed.open]
    # A drawing of the path alone shows every other cell as a wall.
    opens += [sign for sign in signs["wall"] if sign in signs["open"] and sign not in opens]
    for wall, open, entrance, exit in product(signs["wall"], opens, *ends):
        others = [sign for sign in signs["open"] if sign != open]
        for names in permutations(_SEARCH_SIGNS, len(others)):
            drawn = dict(zip(names, others, strict=True))
            covered = tuple(end for end in ("entrance", "exit") if drawn.get("marked") in signs[end])
            yield layout | {"symbols": Signs(open, wall, entrance, exit, **drawn), "marks_cover": covered}


def _end_signs(on_end: list[str], on_open: list[str], typed: str | None) -> Sequence[str | None]:
    """An end that has a symbol in the input has a sign in the output, if only one that is always covered."""
    own = [sign for sign in on_end if sign not in on_open]
    return own or [typed, *on_end]


def table_styles(pictures: Sequence[Picture], typed: Symbols) -> Iterator[Style]:
    """For grids of distances or step numbers."""
    if not pictures:
        return
    seen = _by_place(pictures)
    unreached = {text.strip() for text in seen["open"] + seen["exit"] if not re.fullmatch(r"\s*[1-9]\d*\s*", text)}
    for wall in seen["wall"]:
        after = wall[len(wall.rstrip()) :]
        forms = "{}" + after, f"{{:>{len(wall) - len(after)}}}{after}"
        for number, sign, first in product(forms, sorted(unreached) or [typed.open], (0, 1)):
            signs = Signs(typed.open, wall.strip(), typed.entrance, typed.exit, unreached=sign)
            yield {"number": number, "numbers_from": first, "symbols": signs}


def without(pictures: Sequence[Picture], shown: Shown) -> Shown:
    drawn = {at for picture in pictures for at in picture.lines}
    lines = ["" if at in drawn else line for at, line in enumerate(shown.text.split("\n"))]
    return Shown(shown.maze, "\n".join(lines))
