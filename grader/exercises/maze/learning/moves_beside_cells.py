"""Proposes how a path is written whose cells each carry a move, as in `(1,2,E)`."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from string import Formatter
from typing import NamedTuple

from grader.exercises.maze.learning.solution import Shown
from reference.views import NO_MOVE, direction

_MOST_CHARACTERS = 20_000  # of one output


class MovesBesideCells(NamedTuple):
    """`joint` stands between a cell and its move, and `gap` between that and the next cell."""

    joint: str
    field: str
    gap: str
    moves: dict[str, str]


def moves_beside_cells(form: str, outputs: Sequence[Shown], directions: Sequence[str]) -> Iterator[MovesBesideCells]:
    """`form` writes a cell's two numbers. Neighbours in the list show the direction that each word stands for."""
    parts = Formatter().parse(form)
    cell = "".join(re.escape(text) + (rf" *(?P<{name}>\d{{1,9}})(?!\d)" if name else "") for text, name, _, _ in parts)
    pattern = re.compile(cell.removeprefix(" *") + r"(?P<joint>[^\w\n]*?)(?P<word>-?\w+)")
    found = (list(pattern.finditer(shown.text[:_MOST_CHARACTERS])) for shown in outputs)
    paths = [path for path in found if len(path) > 1]
    for field in ("next_move", "move") if paths else ():
        for listed in paths, [path[::-1] for path in paths]:
            if moves := _words(listed, field):
                first, second = paths[0][:2]
                unseen = {way: f"<{way}>" for way in directions}  # they will be asked
                gap = first.string[first.end() : second.start()]
                yield MovesBesideCells(first["joint"], field, gap, unseen | moves)


def _words(paths: list[list[re.Match[str]]], field: str) -> dict[str, str]:
    """The word for each direction, if each has one of its own. Empty otherwise."""
    words: dict[str, str] = {}
    for path in paths:
        cells = [(int(cell["row"]), int(cell["col"])) for cell in path]
        ways = [direction(*step) for step in pairwise(cells)]
        ways = [*ways, NO_MOVE] if field == "next_move" else [NO_MOVE, *ways]
        for way, cell in zip(ways, path, strict=True):
            if not way or words.setdefault(way, cell["word"]) != cell["word"]:
                return {}
    of_moves = [word for way, word in words.items() if way != NO_MOVE]
    return words if len(set(of_moves)) == len(of_moves) else {}
