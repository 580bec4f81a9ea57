"""Finds the steps in a BFS output: each is a picture of the maze and a line with the queue."""

import re
from typing import NamedTuple

from grader.tasks.base import Reading, Step
from grader.tasks.coordinates import bracketed, lines_of, numbers, paired
from grader.tasks.outcome import read_outcome
from reference.bfs import CURRENT, VISITED, Rules
from reference.maze import ENTRANCE, EXIT, OPEN, WALL, Cell, Maze

_SPACING = str.maketrans("", "", " \t,'[]|")
_ROW = re.compile(r"[01exm.2*#@+vos■□●○·★☆◆◇█]+")
_QUEUE = r"queue|큐|대기|waiting|frontier|^q\b"
_FULL = re.compile(r"삽입|가득|포화|꽉|full|overflow", re.I)
_EMPTY = re.compile(rf"({_QUEUE}).{{0,8}}?(없\w*|비어\s?\w*|비었\w*|none|empty|no \w+)", re.I)
_NOT_A_CELL = re.compile(r"\b(front|rear|size|count|length|step|head|tail)\s*[=:]?\s*-?\d+", re.I)


class _Frame(NamedTuple):
    grid: tuple[str, ...]
    after: list[str]  # the lines up to the next picture


def read(output: str, maze: Maze, rules: Rules) -> Reading:
    label = rules.queue_label.strip(" :")
    queue = re.compile(f"{re.escape(label)}|{_QUEUE}" if any(map(str.isalpha, label)) else _QUEUE, re.I)
    before, frames = _split(lines_of(output), maze)
    frames = _in_our_symbols(frames, maze)
    while len(frames) > 1 and frames[0].grid == maze.grid and not _queue_lines(frames[0].after, queue):
        before += frames.pop(0).after  # the input, echoed
    while len(frames) > 1 and frames[0].grid == maze.grid and _current(frames[1].grid) == maze.entrance:
        before += frames.pop(0).after
    if len(frames) > 1 and not _queue_lines(frames[-1].after, queue) and _is_recap(frames[-1], frames[-2]):
        recap = frames.pop()
        frames[-1].after.extend(recap.after)
    tail = frames[-1].after if frames else before
    claims, closing = read_outcome(
        (_EMPTY.sub("", line) for line in tail if rules.queue_full not in line and not _FULL.search(line)),
        {rules.success: True, rules.failure: False},
    )
    sections = [frame.after for frame in frames]
    labelled = any(_queue_lines(section, queue) for section in [before, *sections])
    if frames and _queue_lines(before, queue) and not _queue_lines(sections[-1], queue):
        sections = [before, *sections[:-1]]  # the queue is printed above the picture
    if labelled:
        sections = [_queue_lines(section, queue) for section in sections]
    in_brackets = any(bracketed(line) for section in sections for line in section)
    steps = (
        Step(_current(frame.grid), _waiting(section, in_brackets), frame.grid)
        for frame, section in zip(frames, sections, strict=True)
    )
    return Reading(tuple(steps), claims, closing)


def _split(lines: list[str], maze: Maze) -> tuple[list[str], list[_Frame]]:
    """The lines before the first picture, and the pictures."""
    before: list[str] = []
    frames: list[_Frame] = []
    rows: list[str] = []
    pending: list[str] = []
    text, cols = before, maze.cols
    for line in lines:
        row = line.translate(_SPACING).lower()
        if not frames and not rows and ":" in row:  # a prompt may share the first row's line
            row = row.rpartition(":")[2] if maze.cols > 2 else row
        if len(row) == cols and _ROW.fullmatch(row) and not _is_size(line, maze, frames or rows):
            rows.append(row)
            pending.append(line)
            if len(rows) == maze.rows:
                frames.append(_Frame(tuple(rows), text := []))
                rows, pending = [], []
        else:
            text += [*pending, line]
            rows, pending = [], []
    return before, frames


def _is_size(line: str, maze: Maze, begun: object) -> bool:
    return not begun and line.split() == [str(maze.rows), str(maze.cols)]


def _in_our_symbols(frames: list[_Frame], maze: Maze) -> list[_Frame]:
    """A program may draw walls, floors, visited cells and its position with signs of its own."""
    ours = OPEN + WALL + ENTRANCE + EXIT + VISITED + CURRENT
    used = set().union(*("".join(frame.grid) for frame in frames))
    if used <= set(ours):
        return frames
    meaning: dict[str, str] = {}
    for frame in frames[:2]:
        for drawn, cell in zip("".join(frame.grid), "".join(maze.grid), strict=True):
            symbol = CURRENT if cell == ENTRANCE else cell
            if drawn not in ours and symbol not in used and symbol not in meaning.values():
                meaning.setdefault(drawn, symbol)
    if VISITED not in used and len(left := used - set(ours) - set(meaning)) == 1:
        meaning[left.pop()] = VISITED
    table = str.maketrans(meaning)
    return [frame._replace(grid=tuple(row.translate(table) for row in frame.grid)) for frame in frames]


def _is_recap(last: _Frame, previous: _Frame) -> bool:
    """Whether the last picture only shows the end state once more."""
    return _current(last.grid) in (None, _current(previous.grid)) and _current(previous.grid) is not None


def _current(grid: tuple[str, ...]) -> Cell | None:
    at = "".join(grid).find(CURRENT)
    return divmod(at, len(grid[0])) if at >= 0 else None


def _queue_lines(lines: list[str], queue: re.Pattern[str]) -> list[str]:
    """The line that lists the queue, from its label on, with any lines that continue it."""
    found: list[str] = []
    continues = False
    for line in lines:
        named = queue.search(line)
        if named and not _FULL.search(line) and not re.search(r"(en|de)queue", line, re.I):
            if not any(map(numbers, found)):
                found = [line[named.end() :]]
            continues = True
        elif continues and not any(map(str.isalpha, line)):
            found.append(line)
        else:
            continues = False
    return found


def _waiting(lines: list[str], in_brackets: bool) -> tuple[Cell, ...]:
    text = " ".join(lines)
    if in_brackets:
        return tuple(bracketed(text))
    return tuple(paired(numbers(_NOT_A_CELL.sub("", text).rpartition(":")[2])))
