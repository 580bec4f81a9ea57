"""Finds the cells on each line of an output, however they are written."""

import re
from itertools import pairwise
from typing import NamedTuple

from grader.exercises.maze.reading.lines import Line, after_question, bracketed, numbers, paired, touching, wording
from grader.exercises.maze.reading.vocabulary import COUNTER, FIGURES, VARYING
from reference.maze import Cell
from reference.views import direction

_FUSED = re.compile(r"[(\[]?([0-9]{2,4})[)\]]?")  # a cell whose space was lost: 910
_FEW = 4  # so many numbers may be a cell with its counters, or a line of statistics


class Entry(NamedTuple):
    line: Line
    words: str
    cells: list[Cell]  # as printed; a line of words alone has none


def entries_of(lines: list[Line], ends: set[Cell]) -> list[Entry]:
    """`ends` are the entrance and the exit in any notation."""
    values = [_without_counters(line.text) for line in lines]
    counts_first = _counts_first([row for row in values if len(row) == 3], ends)
    fused = sum(bool(_FUSED.fullmatch(line.text)) for line in lines)
    entries: list[Entry] = []
    previous: list[Cell] = []
    for at, line in enumerate(lines):
        text, row = line.text, values[at]
        following = lines[at + 1].text if at + 1 < len(lines) else ""
        if row and not previous and _follows_prompt(text, following, ends):
            text = after_question(text)
            row = numbers(text)
        if lone := _FUSED.fullmatch(text):
            cells = _unfused(lone[1], previous + paired(numbers(following)[:2]), ends, fused)
        elif not row:
            cells = []
        elif len(row) <= _FEW and FIGURES.search(text):
            cells = bracketed(text)
        else:
            spare = counts_first if len(row) == 3 else len(row) % 2
            cells = bracketed(text) or paired(row[spare:])
        words = wording(text) and wording(VARYING.sub("", text))
        entries.append(Entry(line, words, cells))
        previous = cells[-1:] or previous
    return entries


def _without_counters(text: str) -> list[int]:
    values = numbers(text)
    if 2 < len(values) <= _FEW:
        bare = numbers(COUNTER.sub("", text))
        return bare if len(bare) == 2 else values
    return values


def _follows_prompt(line: str, following: str, ends: set[Cell]) -> bool:
    """Whether the line ends in a list's first cell, written as the next line writes the second."""
    rest = after_question(line)
    first, second = numbers(rest), numbers(following)
    if len(first) != 2 or len(second) != 2 or wording(rest) != wording(following):
        return False
    is_size = FIGURES.search(line) and line.count(":") + line.count("?") == 1 and max(first) > 1
    return not is_size and bool(touching(paired(first + second))) and paired(first)[0] in ends


def _counts_first(triples: list[list[int]], ends: set[Cell]) -> bool:
    """Whether the spare one of three numbers is a step number, which comes first, or a direction, which comes last."""

    def fit(skip: int) -> int:
        cells = [(row[skip], row[skip + 1]) for row in triples]
        return touching(cells) + sum(cell in ends for cell in cells[:1] + cells[-1:])

    counted = sum(abs(one[0] - other[0]) == 1 for one, other in pairwise(triples))
    return 2 * counted >= len(triples) - 1 and fit(1) >= fit(0)


def _unfused(digits: str, beside: list[Cell], ends: set[Cell], fused_lines: int) -> list[Cell]:
    """The cell that the digits make, unless they are the path's length."""
    splits = [(int(digits[:at]), int(digits[at:])) for at in range(1, len(digits))]
    fitting = [cell for cell in splits if any(direction(other, cell) for other in beside)]
    is_inside_walk = len(beside) == 2 and touching(beside)
    if fused_lines == 1 and not is_inside_walk:
        return [cell for cell in fitting if cell[1] >= 10][:1]  # only a wide column fills a space
    fitting += [cell for cell in splits if cell in ends and cell not in beside]
    is_length = int(digits) in (fused_lines - 1, fused_lines - 2)  # in cells or in moves, without its own line
    return fitting[:1] or ([] if is_length else splits[:1])
