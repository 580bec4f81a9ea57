"""Compares a drawing with the right one, in a task that lets a program mark the cells off its path as it likes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from grader.exercises.maze.description.keys import Description
from reference.maze import Cell, Maze
from reference.output import printed_with

_FREE = "\0"


def without_marks(printed: bytes, route: Sequence[Cell], maze: Maze, description: Description) -> bytes:
    """Gives the output with the open sign on each square that is open in the drawing of this route."""
    output = description.output
    open_sign = output.symbols.open or ""
    stencil = replace(output, symbols=replace(output.symbols, open=_FREE * len(open_sign)))
    due_lines = printed_with(route, maze, description.search, stencil).split("\n")
    lines = printed.decode(errors="replace").removeprefix("\ufeff").split("\n")
    for at, due in enumerate(due_lines[: len(lines)]):
        if _FREE in due:
            pairs = zip_longest(lines[at].removesuffix("\r"), due, fillvalue="")
            lines[at] = "".join(_FREE if right == _FREE else sign for sign, right in pairs)
    return "\n".join(lines).replace(_FREE * len(open_sign), open_sign).encode()
