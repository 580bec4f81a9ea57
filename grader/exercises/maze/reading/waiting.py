"""Finds the contents of a stack or a queue, and keeps them apart from the cells around them."""

import re
from itertools import takewhile

from grader.exercises.maze.reading.lines import BRACKETED, Line, bracketed, numbers, paired, phrase_pattern, wording
from grader.exercises.maze.reading.parsed import Wording
from grader.exercises.maze.reading.vocabulary import ADDED, INDEX, MOVED, PLACE, WAITING
from reference.maze import Cell

Listings = dict[Line, list[Cell]]  # the waiting cells, by the line that opens their list

_LABEL_END = re.compile(r"[^:(\[\d]*+(\([^()]*\)|\[[^\[\]]*\])? ?:")  # as in "queue (front=1, rear=3):"
# After a cell, this opens a list whose label we do not know: "(1, 2) todo: (1, 3)", "(1, 2) [(1, 3)]".
_UNKNOWN_LABEL = re.compile(r"[^\d:|(\[]{0,30}(?:[:|](?= ?(?:[(\[<]|$))|(?=\[ ?[(\[\]]))")


def split_off(lines: list[Line], course: Wording) -> tuple[list[Line], Listings]:
    """The lines without their lists of waiting cells, and those lists."""
    label = phrase_pattern(course.waiting_label.strip(" :"))
    has_label = bool(wording(course.waiting_label))
    parts = {text: _cut(text, label if has_label else None) for text in {line.text for line in lines}}
    may_continue = "grid" in course.step_views or _lists_start_below([parts[line.text] for line in lines])
    rest: list[Line] = []
    listings: Listings = {}
    continued: list[Cell] | None = None
    for line in lines:
        before, listed = parts[line.text]
        if listed is not None:
            listings[line] = cells_in(listed)
            continued = listings[line] if may_continue else None
        elif continued is not None and not wording(line.text) and cells_in(line.text):
            continued += cells_in(line.text)
            continue
        else:
            continued = None
        rest.append(line._replace(text=before))
    return rest, listings


def _lists_start_below(parts: list[tuple[str, str | None]]) -> bool:
    """With no grid to end a list, a bare line below a label may as well be the next step's cell."""
    lists = [listed for _, listed in parts if listed is not None]
    opening = takewhile(lambda part: part[1] is None, parts)
    has_bare_steps = any(cells_in(text) and not wording(text) for text, _ in opening)
    return len(lists) > 1 and not any(map(cells_in, set(lists))) and not has_bare_steps


def _cut(text: str, label: re.Pattern[str] | None) -> tuple[str, str | None]:
    """What comes before a list of waiting cells, and the list, if the line has one."""
    name = (label and label.search(text)) or WAITING.search(text)
    if name:
        listed = text[name.end() :]
        opening = listed[: _first_digit(listed)]
        if not MOVED.search(opening) and not _is_count(listed):
            return text[: name.start()], listed
    first = BRACKETED.search(text)
    gap = first and _UNKNOWN_LABEL.match(text, first.end())
    if first and gap and not (":" in text[: first.start()] and wording(gap[0]) == wording(text[: first.start()])):
        return text[: first.end()], None if ADDED.search(gap[0]) else text[gap.end() :]
    return text, None


def _first_digit(text: str) -> int:
    return next((at for at, letter in enumerate(text) if letter.isdigit()), len(text))


def _is_count(listed: str) -> bool:
    return bool(numbers(listed)) and not cells_in(listed) and not listed.rstrip().endswith((":", "[]"))


def cells_in(listed: str) -> list[Cell]:
    label = _LABEL_END.match(listed)
    text = MOVED.before(listed[label.end() :] if label else listed)
    start = _first_digit(text)
    text = text[:start] + PLACE.before(text[start:])
    values = numbers(INDEX.sub("", text))
    # Half a cell is a wrong cell, but one number is a count.
    return bracketed(text) or (paired([*values, -1]) if len(values) > 1 else [])


def joined(listings: list[list[Cell]]) -> tuple[Cell, ...]:
    """Two lists that differ are two answers. Taking both in makes the step wrong."""
    return tuple(cell for cells in dict.fromkeys(map(tuple, listings)) for cell in cells)
