"""Finds numbers and cells in a line of output, and names the step between two cells."""

import re
from itertools import pairwise

from reference.maze import COMPASS, Cell

_NUMBER = r"(?<![0-9])-?[0-9]{1,12}"
_LABEL = r"(?:(?:row|col|column|[rcxyij행열])\s{0,4}[=:]?\s{0,4})?"
_NUMBERS = re.compile(_NUMBER)
_BRACKETED = re.compile(
    rf"[(\[<{{]\s{{0,8}}{_LABEL}({_NUMBER})(?:\]\[|\s{{0,8}}[,;:/ ])\s{{0,8}}{_LABEL}({_NUMBER})\s{{0,8}}[)\]>}}]", re.I
)
_ESCAPE_CODE = re.compile(r"\x1b\[[0-9;?]{0,20}[A-Za-z]")
_DIRECTIONS = {offset: name for name, offset in COMPASS.items()}


def lines_of(output: str) -> list[str]:
    """The lines that hold anything, without colours or screen clearing."""
    return list(filter(None, map(str.strip, _ESCAPE_CODE.sub("", output).splitlines())))


def numbers(line: str) -> list[int]:
    return list(map(int, _NUMBERS.findall(line)))


def bracketed(line: str) -> list[Cell]:
    return [(int(row), int(col)) for row, col in _BRACKETED.findall(line)]


def paired(values: list[int]) -> list[Cell]:
    return list(pairwise(values))[::2]


def direction(start: Cell, end: Cell) -> str | None:
    """The compass name of the step, if the cells touch."""
    return _DIRECTIONS.get((end[0] - start[0], end[1] - start[1]))
