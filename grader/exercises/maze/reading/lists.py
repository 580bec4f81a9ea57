"""Gathers the cells of an output into lists. A list's lines stand under one heading and share their wording."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise, product

from grader.exercises.maze.reading.cells import Entry, entries_of
from grader.exercises.maze.reading.lines import Line, touching, wording
from grader.exercises.maze.reading.parsed import Wording
from grader.exercises.maze.reading.vocabulary import ADDED, ENDS, FAILURE, PATH, TAKEN, TRIED, WAITING, Words
from reference.maze import Cell, Maze
from reference.views import direction

_LABEL = 80  # characters of a line that may say what its cells are
_BEFORE_NUMBERS = re.compile(r"\D*")


@dataclass
class CellList:
    heading: str
    has_course_heading: bool
    is_first: bool  # under its heading
    entries: list[Entry] = field(default_factory=list)

    @cached_property
    def placed(self) -> list[tuple[Cell, int]]:
        """Each cell with the number of its line."""
        lists = [entry.cells for entry in self.entries]
        if all(len(cells) == 2 for cells in lists) and all(one[1] == other[0] for one, other in pairwise(lists)):
            lists[1:] = [cells[1:] for cells in lists[1:]]  # a move on each line: from a cell, to a cell
        return [(cell, entry.line.number) for entry, cells in zip(self.entries, lists, strict=True) for cell in cells]

    @cached_property
    def cells(self) -> list[Cell]:
        return [cell for cell, _ in self.placed]

    @property
    def words(self) -> str:
        return self.entries[0].words

    @property
    def label(self) -> str:
        return self.entries[0].line.text[:_LABEL] if self.words else ""

    def is_called(self, *names: Words) -> bool:
        """By its own lines, or by its heading if it is the first list there."""
        texts = [self.label, self.heading] if self.is_first else [self.label]
        return any(name.search(text) for name in names for text in texts)

    @property
    def is_log(self) -> bool:
        return self.is_called(TAKEN, ADDED, TRIED)

    @property
    def is_walk(self) -> bool:
        return touching(self.cells) > 0

    @property
    def names_ends(self) -> bool:
        """As in "no path from (1, 1) to (4, 4)"."""
        is_brief = len(self.entries) == 1 and len(self.cells) <= 2
        is_headed = not self.words and len(self.cells) == 1 and not PATH.search(self.heading)
        return is_brief and bool(ENDS.search(self.heading if is_headed else self.label))


class Lists:
    """The lists of cells in one output."""

    def __init__(self, lines: list[Line], maze: Maze, course: Wording) -> None:
        self.entrances = _in_any_notation(maze.entrance)
        self.exits = _in_any_notation(maze.exit)
        self._entries = entries_of(lines, self.entrances | self.exits)
        self._positions = {entry.line: at for at, entry in enumerate(self._entries)}
        self.all = [each for each in _gathered(self._entries, course) if not each.names_ends]

    def whole(self, chosen: CellList, may_jump: bool) -> CellList:
        """With the lines that carry it on in other words: its first and last cells, and in a walk some between."""
        first, last = (self._positions[chosen.entries[end].line] for end in (0, -1))
        entries: list[Entry] = []
        for entry in self._entries[first : last + 1]:
            is_own = entry.cells and entry.words == chosen.words
            is_inner = not may_jump and not is_own and not TAKEN.search(entry.line.text)
            if is_own or (is_inner and _carries_on(entry, entries[-1].cells[-1], entry.cells)):
                entries.append(entry)
        for entry in self._entries[:first][-1:]:
            if self._is_end(entry.cells[::-1], chosen) and _carries_on(entry, chosen.cells[0], entry.cells[::-1]):
                entries.insert(0, entry)
        for entry in self._entries[last + 1 :][:1]:
            follows = _is_last_step(entry, chosen) if may_jump else _carries_on(entry, chosen.cells[-1], entry.cells)
            if self._is_end(entry.cells, chosen) and follows:
                entries.append(entry)
        return replace(chosen, entries=entries)

    def _is_end(self, onward: list[Cell], chosen: CellList) -> bool:
        return bool(onward) and onward[-1] in self.entrances | self.exits and set(chosen.cells).isdisjoint(onward)


def _carries_on(entry: Entry, cell: Cell, onward: list[Cell]) -> bool:
    return bool(onward and not _is_called(entry, ADDED, TRIED, WAITING) and direction(cell, onward[0]))


def _is_last_step(entry: Entry, steps: CellList) -> bool:
    """It may share its line with the closing words. If it begins as the others do, it need not touch them."""
    if _is_called(entry, ADDED, TRIED, WAITING, FAILURE):
        return False
    own, usual = (_BEFORE_NUMBERS.findall(each.line.text)[0] for each in (entry, steps.entries[-1]))
    return (own == usual and len(entry.cells) == 1) or _carries_on(entry, steps.cells[-1], entry.cells)


def _is_called(entry: Entry, *names: Words) -> bool:
    return any(name.search(entry.line.text) for name in names)


def _in_any_notation(cell: Cell) -> set[Cell]:
    return {(row + base, col + base) for (row, col), base in product((cell, cell[::-1]), (0, 1))}


def _gathered(entries: list[Entry], course: Wording) -> list[CellList]:
    course_headings = set(map(wording, course.headings)) - {""}
    lists: list[CellList] = []
    section: dict[str, CellList] = {}
    heading, is_courses = "", False
    for entry in entries:
        text = entry.line.text
        if entry.cells:
            if entry.words not in section:
                section[entry.words] = CellList(heading, is_courses, is_first=not section)
                lists.append(section[entry.words])
            section[entry.words].entries.append(entry)
        elif wording(text) in course_headings:
            section, heading, is_courses = {}, text, True
        elif _is_heading(text) and not (section and wording(text) == wording(heading)):
            is_courses = is_courses and not section
            section, heading = {}, text[:_LABEL]
    return lists


def _is_heading(text: str) -> bool:
    if not wording(text):
        return False
    return text.endswith(":") or bool(PATH.search(text)) or bool(ENDS.search(text) and len(text.split()) == 1)
