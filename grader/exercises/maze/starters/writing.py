"""Writes a starter. It reads the maze in the task's own form, and solves nothing."""

import json
import re
from functools import lru_cache
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from grader.exercises.maze.delivery import grid_text
from grader.exercises.maze.description.keys import Description, Input
from grader.exercises.maze.examples import held_example
from grader.exercises.maze.suite.shapes import has_ring

_PLAIN_SIDE = 50  # what the plain starters have room for
_LONGEST_OTHER_LINE = 4096


class Number(NamedTuple):
    """A coordinate in the input. A negative `line` counts from the end, and `position` counts the line's numbers."""

    name: str
    line: int
    position: int


@lru_cache(maxsize=64)
def starter_text(description: Description, language: str) -> str:
    given = description.input
    if _is_plain(given):
        return (Path(__file__).with_name("files") / f"plain.{language}.txt").read_text("utf-8")

    from jinja2 import Environment, PackageLoader, StrictUndefined  # slow to import, and most courses never come here

    templates = Environment(
        loader=PackageLoader("grader.exercises.maze.starters", "files"),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"text": _text_literal, "char": _char_literal}
    name, values = ("reading", _reading(given)) if given.is_given else ("holding", _holding(description))
    template = templates.get_template(f"{name}.{language}.jinja")
    return template.render(values, given=given, answer_file=description.output.to)


def _is_plain(given: Input) -> bool:
    """Whether the maze arrives as in the two handouts."""
    is_spaced = given.separator == " " and all(len(each.encode()) == 1 for each in given.symbols.by_sign().values())
    fits = max(given.largest) <= _PLAIN_SIDE
    return "stdin" in given.channels and given.text == Input().text and is_spaced and fits


def _holding(description: Description) -> dict[str, object]:
    given, maze = description.input, held_example(description).maze
    rows = grid_text(given, maze).splitlines()
    return {"maze": maze, "cells": [row.split(given.separator) if given.separator else list(row) for row in rows]}


def _reading(given: Input) -> dict[str, object]:
    head, _, tail = given.text.partition("{grid}")
    before, after = _lines(head), _lines(tail)
    numbers = [*_coordinates(before, 0), *_coordinates(after, -len(after))]
    signs = {end: sign for end in ("entrance", "exit") if (sign := getattr(given.symbols, end))}
    widest = max(len(each.encode()) for each in given.symbols.by_sign().values()) + len(given.separator.encode())
    return {
        "channel": next(each for each in ("stdin", "file", "argument") if each in given.channels),
        "before": len(before),
        "after": len(after),
        "signs": signs,
        "numbers": [each for each in numbers if given.ends != "corners" and each.name.split("_")[0] not in signs],
        "margin": int(has_ring(given)),
        "longest_line": max(given.largest[1] * widest, _LONGEST_OTHER_LINE) + len("\r\n\0"),
    }


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _coordinates(lines: list[str], first: int) -> list[Number]:
    numbers = []
    for at, line in enumerate(lines, first):
        so_far = ""
        for words, name, _, _ in Formatter().parse(line):
            so_far += words
            if name and name.endswith(("_row", "_col")):
                numbers.append(Number(name, at, len(re.findall("[0-9]+", so_far))))
            so_far += "1" if name else ""
    return numbers


def _text_literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _char_literal(char: str) -> str:
    return "'" + re.sub(r"['\\]", r"\\\g<0>", char) + "'"
