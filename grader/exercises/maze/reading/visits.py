"""Finds the cells that a search printed as it took them. They may repeat, and need not touch."""

from bisect import bisect_right
from dataclasses import replace

from grader.exercises.maze.reading import waiting
from grader.exercises.maze.reading.drawings import without_pictures
from grader.exercises.maze.reading.habits import Habits
from grader.exercises.maze.reading.lines import BRACKETED, Line
from grader.exercises.maze.reading.lists import CellList, Lists
from grader.exercises.maze.reading.outcome import outcome_of
from grader.exercises.maze.reading.parsed import Located, ParsedOutput, Step, Wording
from grader.exercises.maze.reading.vocabulary import ADDED, PATH, TAKEN, TRIED
from reference.maze import Cell, Maze


def read(lines: list[Line], maze: Maze, course: Wording, habits: Habits) -> Located:
    return _read(lines, maze, course, habits, with_waiting=False)


def read_with_waiting(lines: list[Line], maze: Maze, course: Wording, habits: Habits) -> Located:
    """A trace that has no grid: each cell with the cells that wait beside it, or those alone."""
    return _read(lines, maze, course, habits, with_waiting=True)


def _read(lines: list[Line], maze: Maze, course: Wording, habits: Habits, with_waiting: bool) -> Located:
    lines = habits.banner.muted(without_pictures(lines, maze, course), maze)
    rest, listings = waiting.split_off(lines, replace(course, step_views=frozenset()))
    if with_waiting and "cell" not in course.step_views:
        steps = [Step(None, tuple(cells)) for cells in listings.values()]
        numbers = [line.number for line in listings]
    else:
        placed = taken(rest, maze, course)
        numbers = [number for _, number in placed]
        beside = _beside(numbers, listings if with_waiting else {})
        steps = [Step(cell, cells) for (cell, _), cells in zip(placed, beside, strict=True)]
    end = numbers[-1] if numbers else 0
    earlier = [line for line in lines if line.number < end]
    claims, closing = outcome_of(earlier, lines[len(earlier) :], course.phrases)
    return Located(ParsedOutput(tuple(steps), claims, closing), tuple(numbers))


def taken(lines: list[Line], maze: Maze, course: Wording) -> list[tuple[Cell, int]]:
    """Each cell with the number of its line. The lines hold no lists of waiting cells."""
    lists = Lists([line._replace(text=_without_additions(line.text)) for line in lines], maze, course)

    def rank(cells: CellList) -> tuple[bool, bool, bool, int]:
        starts_right = cells.cells[0] in lists.entrances
        is_path = cells.is_called(PATH) and not cells.is_called(TAKEN)
        return starts_right, not is_path, cells.is_called(TAKEN), len(cells.cells)

    candidates = [each for each in lists.all if _may_be_visits(each, lists)]
    return lists.whole(max(candidates, key=rank), may_jump=True).placed if candidates else []


def _may_be_visits(cells: CellList, lists: Lists) -> bool:
    if cells.is_called(TAKEN):
        return not TRIED.search(cells.label)
    return not cells.is_called(ADDED, TRIED) and (cells.cells[0] in lists.entrances or cells.is_walk)


def _without_additions(text: str) -> str:
    """Of "visit (1, 2) push (1, 3)" the first part. In "(1, 3) pushed" the word is about the cell before it."""
    first = BRACKETED.search(text)
    added = first and ADDED.search(text, first.end())
    return text[: added.start()] if added and BRACKETED.search(text, added.end()) else text


def _beside(numbers: list[int], listings: waiting.Listings) -> list[tuple[Cell, ...]]:
    """The waiting cells of each step. They follow its cell, unless a list precedes the first and none the last."""
    listed_on = [line.number for line in listings]
    is_above = bool(numbers and listed_on) and listed_on[0] < numbers[0] and listed_on[-1] < numbers[-1]
    is_above = is_above and len(listed_on) == len(numbers)
    lists: list[list[list[Cell]]] = [[] for _ in numbers]
    for line, cells in listings.items():
        step = bisect_right(numbers, line.number) - (0 if is_above else 1)
        if step >= 0:
            lists[step].append(cells)
    return list(map(waiting.joined, lists))
