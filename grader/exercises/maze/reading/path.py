"""Finds the path in an output. It is a walk, and is what stands under its heading."""

from grader.exercises.maze.reading.drawings import without_pictures
from grader.exercises.maze.reading.habits import Habits
from grader.exercises.maze.reading.lines import Line, wording
from grader.exercises.maze.reading.lists import CellList, Lists
from grader.exercises.maze.reading.outcome import outcome_of, plain_claims, read_outcome
from grader.exercises.maze.reading.parsed import Located, ParsedOutput, Step, Wording
from grader.exercises.maze.reading.vocabulary import PATH, WAITING
from reference.maze import Maze


def read(lines: list[Line], maze: Maze, course: Wording, habits: Habits) -> Located:
    lines = habits.banner.muted(without_pictures(lines, maze, course), maze)
    lists = Lists(lines, maze, course)
    answers = _answers(lists)
    headings = set(map(wording, course.headings)) - {"", *map(wording, course.not_found)}
    lines = [line for line in lines if wording(line.text) not in headings]
    claims, closing = outcome_of([], lines, course.phrases)
    placed = [each for answer in answers for each in answer.placed]
    is_failed_search = all(_is_log(each) and lists.exits.isdisjoint(each.cells[1:]) for each in answers)
    if not answers or (is_failed_search and claims == {False}):
        return Located(ParsedOutput((), claims, closing))
    end = max(number for _, number in placed)
    claims = plain_claims((line.text for line in lines), course.phrases)
    claims |= read_outcome((line.text for line in lines if line.number >= end), course.phrases)[0]
    if not is_failed_search:
        claims |= {True}
    steps = tuple(Step(cell) for cell, _ in placed)
    return Located(ParsedOutput(steps, claims, closing), tuple(number for _, number in placed))


def _answers(lists: Lists) -> list[CellList]:
    """Two paths that differ are two answers. Taking both in makes the path illegal."""
    candidates = [each for each in lists.all if _may_be_path(each, lists)]
    if not candidates:
        return []
    best = max(map(_rank, candidates))
    chosen = [each for each in candidates if _rank(each) == best]
    if _is_log(chosen[0]) or not chosen[0].is_walk:
        chosen = [max(chosen, key=lambda each: len(each.cells))]
    if len(chosen) == 1:
        return [lists.whole(chosen[0], may_jump=False)]
    distinct = {min(tuple(each.cells), tuple(each.cells[::-1])): each for each in reversed(chosen)}
    return list(distinct.values())[::-1]


def _may_be_path(cells: CellList, lists: Lists) -> bool:
    has_an_end = not (lists.entrances | lists.exits).isdisjoint(cells.cells)
    is_named = cells.has_course_heading or cells.is_called(PATH)
    if cells.is_walk:
        return has_an_end or is_named or len(cells.cells) > 2
    return (is_named and len(cells.cells) > 1) or (has_an_end and (is_named or not cells.words))


def _is_log(cells: CellList) -> bool:
    return cells.is_log or (cells.is_called(WAITING) and not cells.is_called(PATH))


def _rank(cells: CellList) -> tuple[bool, ...]:
    is_list = cells.is_walk or not cells.words or (len(cells.cells) > 1 and cells.is_called(PATH))
    is_answer = is_list and not _is_log(cells)
    is_named = cells.has_course_heading or cells.is_called(PATH) or bool(PATH.search(cells.heading))
    return is_answer and cells.has_course_heading, is_answer and is_named, is_answer and cells.is_walk, cells.is_walk
