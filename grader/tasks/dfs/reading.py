"""Finds the path in a DFS output, among prompts, labels, headings and pictures of the maze."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from grader.tasks.base import Reading, Step
from grader.tasks.coordinates import bracketed, direction, lines_of, numbers, paired
from grader.tasks.outcome import NO_PATH, read_outcome
from reference.dfs import Rules
from reference.maze import WALL, Cell, Maze

_WORDS = re.compile(r"[^\W\d_]+")
_ORDINAL = re.compile(r"(?<=\d)(st|nd|rd|th)\b")
_PUNCTUATION = re.compile(r"[\s,\[\]{}|']")


class _Line(NamedTuple):
    position: int
    words: frozenset[str]
    cells: list[Cell]  # as printed


def read(output: str, maze: Maze, rules: Rules) -> Reading:
    lines = _without_pictures(lines_of(output), maze)
    ends = {(0, 0), (1, 1)} | {cell for less in (0, 1) for cell in _both_ways((maze.rows - less, maze.cols - less))}
    block = _path_lines(_with_cells(lines, maze, ends), ends)
    cells = [cell for line in block for cell in line.cells]
    phrases = {rules.no_path: False}
    claims, closing = read_outcome(lines, phrases)
    if len(cells) > 1 or (cells and not block[0].words):
        if False in claims and set(cells) <= ends:  # as in "no path from (1, 1) to (4, 4)"
            return Reading((), frozenset([False]))
        # Before the path, "cannot" may be a prompt or a note on a dead end; after it, it is the verdict.
        earlier = [line for line in lines[: block[-1].position] if NO_PATH.search(line) or rules.no_path in line]
        denied = False in read_outcome(earlier + lines[block[-1].position :], phrases)[0]
        steps = tuple(Step((row - 1, col - 1)) for row, col in cells)
        return Reading(steps, frozenset([True, not denied]), closing)
    return Reading((), claims, closing)


def _both_ways(cell: Cell) -> tuple[Cell, Cell]:
    return cell, (cell[1], cell[0])


def _without_pictures(lines: list[str], maze: Maze) -> list[str]:
    """Drop every drawing of the maze, with or without its border, whatever marks its open cells."""
    edge = WALL * (maze.cols + 2)
    pictures = [edge, *(WALL + row + WALL for row in maze.grid), edge], list(maze.grid)
    compact = [_PUNCTUATION.sub("", line) for line in lines]

    def shows(start: int, picture: list[str]) -> bool:
        return start + len(picture) <= len(lines) and all(
            len(drawn := compact[start + offset]) == len(row)
            and all((a == WALL) == (b == WALL) for a, b in zip(drawn, row, strict=True))
            and len(set(drawn) & set("23456789")) <= (maze.cols > 4)
            for offset, row in enumerate(picture)
        )

    kept, at = [], 0
    while at < len(lines):
        if picture := next((picture for picture in pictures if shows(at, picture)), None):
            at += len(picture)
        else:
            kept.append(lines[at])
            at += 1
    return kept


def _with_cells(lines: list[str], maze: Maze, ends: set[Cell]) -> list[_Line]:
    values = [numbers(line) for line in lines]
    firsts = [row[0] for row in values if len(row) == 3]
    numbered = 2 * sum(after == before + 1 for before, after in pairwise(firsts)) >= 1.6 * (len(firsts) - 1)
    found: list[_Line] = []
    for position, (line, row) in enumerate(zip(lines, values, strict=True)):
        if not row:
            continue
        words = frozenset(_WORDS.findall(_ORDINAL.sub("", line)))
        if not (cells := bracketed(line)):
            if len(row) == 3:  # a step number comes first; a direction, last
                cells = paired(row[1:] if numbered else row)
            elif len(row) == 1 and not words:
                is_outer = not found or not any(values[position + 1 : position + 3])
                cells = _unfused(line, found[-1].cells[-1] if found else None, ends, is_outer)
            elif len(row) > 1:
                cells = paired(row[len(row) % 2 :])
        if cells:
            found.append(_Line(position, words, cells))
    is_size = bool(found) and found[0].cells == [(maze.rows, maze.cols)]
    if is_size and (len(found) == 1 or sum(found[1].cells[0]) < sum(found[-1].cells[-1]) >= maze.rows):
        return found[1:]  # the input's first line, echoed
    return found


def _unfused(line: str, previous: Cell | None, ends: set[Cell], may_be_count: bool) -> list[Cell]:
    """The cell in a line such as `910`, whose space was lost."""
    digits = line.strip("()[] ")
    if not (digits.isascii() and digits.isdigit() and 2 <= len(digits) <= 4):
        return []
    splits = [(int(digits[:at]), int(digits[at:])) for at in range(1, len(digits))]
    fitting = [cell for cell in splits if (direction(previous, cell) if previous else cell in ends)]
    return fitting[:1] or ([] if may_be_count else splits[:1])


def _path_lines(lines: list[_Line], ends: set[Cell]) -> list[_Line]:
    """The path's lines share their wording. Others, such as a prompt with numbers in it, are remarks."""
    counts: Counter[frozenset[str]] = Counter()
    for line in reversed(lines):
        counts[line.words] += len(line.cells)
    if not counts:
        return []
    wording = frozenset() if counts[frozenset()] >= 2 else counts.most_common(1)[0][0]
    matching = [index for index, line in enumerate(lines) if line.words == wording]
    first, last = matching[0], matching[-1]
    taken = {cell for line in lines[first : last + 1] for cell in line.cells}

    def continues(cell: Cell, onward: list[Cell]) -> bool:
        return bool(direction(cell, onward[0])) and onward[-1] in ends and taken.isdisjoint(onward)

    # The first and last cells may have labels of their own.
    first -= first > 0 and continues(lines[first].cells[0], lines[first - 1].cells[::-1])
    last += last + 1 < len(lines) and continues(lines[last].cells[-1], lines[last + 1].cells)
    return lines[first : last + 1]
