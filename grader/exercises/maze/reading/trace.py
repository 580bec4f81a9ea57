"""Finds the steps of a search that draws the maze at each one."""

from itertools import groupby
from typing import NamedTuple

from grader.exercises.maze.reading import visits, waiting
from grader.exercises.maze.reading.drawings import rows_of
from grader.exercises.maze.reading.habits import Habits
from grader.exercises.maze.reading.legend import Legend
from grader.exercises.maze.reading.lines import Line, phrase_pattern, wording
from grader.exercises.maze.reading.outcome import outcome_of, plain_claims
from grader.exercises.maze.reading.parsed import CURRENT, MARKED, Located, ParsedOutput, Step, Wording
from grader.exercises.maze.reading.vocabulary import MOVED, PLACE, WAITING
from reference.maze import ENTRANCE, EXIT, OPEN, WALL, Cell, Maze

_WITHOUT_ENDS = str.maketrans(dict.fromkeys((ENTRANCE, EXIT), OPEN))
_MOST_ECHOES = 2
_MOST_STRAY_ROWS = 2  # a rule, a blank line or a step number above a grid may look like a row


class _Frame(NamedTuple):
    grid: tuple[str, ...]
    line_number: int
    below: list[Line]  # up to the next grid


def read(lines: list[Line], maze: Maze, course: Wording, habits: Habits) -> Located:
    if "grid" not in course.step_views:
        return visits.read_with_waiting(lines, maze, course, habits)
    full = phrase_pattern(course.full)
    lines = [line for line in lines if not (line.text and full.fullmatch(line.text))]
    top, frames = _frames(lines, maze, course, habits.legend or Legend.learn([(maze, lines)], course))
    for _ in range(_echoes(frames, maze, course)):
        top = frames.pop(0).below
    if len(frames) > 1 and _is_recap(frames[-1], frames[-2], course):
        recap = frames.pop()
        frames[-1].below.extend(recap.below)
    sections = [top, *(frame.below for frame in frames)]
    if not frames:
        sections = [habits.banner.muted(top, maze)]
    parts = [waiting.split_off(section, course) for section in sections]
    queues = _queues(parts, habits) if "waiting" in course.step_views else [()] * len(frames)
    cells = _cells(frames, [line for rest, _ in parts for line in rest], maze, course)
    steps = tuple(Step(cell, queue, frame.grid) for cell, queue, frame in zip(cells, queues, frames, strict=False))
    label = course.waiting_label.strip()
    ending = [line._replace(text=line.text.removeprefix(label)) for line in _without_empty_lists(sections[-1])]
    claims, closing = outcome_of([line for section in sections[:-1] for line in section], ending, course.phrases)
    return Located(ParsedOutput(steps, claims, closing), tuple(frame.line_number for frame in frames))


def _frames(lines: list[Line], maze: Maze, course: Wording, legend: Legend) -> tuple[list[Line], list[_Frame]]:
    """The lines above the first grid, and the grids in canonical signs."""
    rows = rows_of(lines, maze.cols, legend.spacing, course)
    signs = {row: "".join(legend.signs.get(glyph, "") for glyph in row) for row in {row for _, row in rows}}
    top: list[Line] = []
    frames: list[_Frame] = []
    strays = 0
    for is_drawn, group in groupby(rows, key=lambda pair: len(signs[pair[1]]) == maze.cols):
        run = list(group)
        drawn = [signs[row] for _, row in run]
        at = 0
        while at < len(run):
            start = _grid_start(drawn, at, maze) if is_drawn else None
            text = [line for line, _ in run[at:start] if line.text]
            (frames[-1].below if frames else top).extend(text)
            strays += len(text) if is_drawn else 0
            if start is None:
                break
            at = start + maze.rows
            frames.append(_Frame(tuple(drawn[start:at]), run[start][0].number, []))
    if maze.cols > 2 and strays >= len(frames):  # every grid has a row too many, or too few
        return [line for line in lines if line.text], []
    return top, frames


def _grid_start(rows: list[str], at: int, maze: Maze) -> int | None:
    """The walls, the entrance and the exit tell where the next grid starts."""
    cells = "".join(maze.grid)
    grids = {start: "".join(rows[start : start + maze.rows]) for start in range(at, at + _MOST_STRAY_ROWS + 1)}
    starts = [start for start, grid in grids.items() if len(grid) == len(cells) and not _is_rule(grid)]

    def misplaced(start: int) -> int:
        squares = zip(grids[start], cells, strict=True)
        return sum(sign != cell and (cell == WALL or sign in (WALL, ENTRANCE, EXIT)) for sign, cell in squares)

    if len(starts) > 1:
        return min(starts, key=misplaced)
    return starts[0] if starts else None


def _is_rule(grid: str) -> bool:
    return len(set(grid)) == 1 and MARKED not in grid


def _echoes(frames: list[_Frame], maze: Maze, course: Wording) -> int:
    """How many opening grids show the maze before the search: as it was read, and as the first state."""
    for at, frame in enumerate(frames[: _MOST_ECHOES + 1]):
        if _current(frame.grid):
            return at
    plain = "".join(maze.grid).translate(_WITHOUT_ENDS)
    is_plain = ["".join(frame.grid).translate(_WITHOUT_ENDS) == plain for frame in frames]
    opening = [*is_plain, False].index(False)
    return max(0, min(opening - course.plain_steps, _MOST_ECHOES, len(frames) - 1))


def _is_recap(last: _Frame, previous: _Frame, course: Wording) -> bool:
    """Whether the last grid only shows the end state once more."""
    here, there = _current(last.grid), _current(previous.grid)
    if here is not None and here != there:
        return False
    if here is None and there is not None:
        return True
    lacks_list = waiting.split_off(previous.below, course)[1] and not waiting.split_off(last.below, course)[1]
    is_after_outcome = plain_claims((line.text for line in previous.below), course.phrases)
    return bool(is_after_outcome or (lacks_list and (here or last.grid == previous.grid)))


def _current(grid: tuple[str, ...]) -> Cell | None:
    at = "".join(grid).find(CURRENT)
    return divmod(at, len(grid[0])) if at >= 0 else None


def _cells(frames: list[_Frame], text: list[Line], maze: Maze, course: Wording) -> list[Cell | None]:
    """The current cell of each step: as drawn, or else as printed, in a task whose steps print it."""
    drawn = [_current(frame.grid) for frame in frames]
    if any(drawn) or "cell" not in course.step_views:
        return drawn
    printed = visits.taken(text, maze, course)
    return [cell for cell, _ in printed] if len(printed) == len(frames) else drawn


def _queues(parts: list[tuple[list[Line], waiting.Listings]], habits: Habits) -> list[tuple[Cell, ...]]:
    """The waiting cells of each grid, from the text above the first grid and below each."""
    labels = [{_label(line) for line in listings} for _, listings in parts]
    is_labelled = 2 * sum(map(bool, labels[1:])) >= len(labels) - 1 or all(labels[:-1])
    if is_labelled:
        queues = [waiting.joined(list(listings.values())) for _, listings in parts]
        # Above, its label comes before each grid, and not after the last.
        is_above = len(labels) > 1 and bool(set.intersection(*labels[:-1]) - labels[-1])
    else:
        queues = [tuple(cell for line in rest for cell in _unlabelled(line.text)) for rest, _ in parts]
        is_above = habits.lists_above
    return queues[:-1] if is_above else queues[1:]


def _label(line: Line) -> str:
    name = WAITING.search(line.text)
    return wording(line.text[name.start() if name else 0 :].replace("(", ":").replace("[", ":").partition(":")[0])


def _unlabelled(text: str) -> list[Cell]:
    return waiting.cells_in(MOVED.before(PLACE.before(text)))


def _without_empty_lists(lines: list[Line]) -> list[Line]:
    """An empty queue may be printed as "none" below its label, which is no outcome."""
    below_label = {line.number + 1 for line in lines if WAITING.search(line.text) and line.text.endswith(":")}
    return [line for line in lines if line.number not in below_label or wording(line.text) not in ("none", "없음")]
