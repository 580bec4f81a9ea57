"""One search for every task. It yields events, and whoever listens looks at its state."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, NamedTuple

from reference.maze import Cell, Maze


@dataclass(frozen=True)
class Search:
    """`backtrack` moves to one neighbour at a time. `stack` and `queue` add all neighbours at once."""

    kind: Literal["backtrack", "stack", "queue"] = "queue"
    directions: tuple[str, ...] = ("N", "S", "W", "E")
    marks: Literal["on-add", "on-take"] = "on-add"
    repeats: Literal["redo", "skip"] = "redo"
    marks_entrance: bool = True
    marks_exit: bool = True
    slots: int | None = None
    when_full: Literal["grow", "drop"] = "grow"
    stops: Literal["at-exit", "when-empty"] = "at-exit"
    parent: Literal["own", "first", "last"] = "own"  # of a cell that is added more than once


class Event(Enum):
    TAKEN = auto()  # `here` is a new cell
    SKIPPED = auto()  # `here` was taken, but has been dealt with before
    MARKED = auto()
    LOST = auto()  # a neighbour found the container full
    EXPANDED = auto()  # the neighbours of `here` are waiting
    BACKED = auto()  # a dead end was left


class Trail(NamedTuple):
    """A cell, and the way that led to it."""

    cell: Cell
    before: "Trail | None" = None
    moves: int = 0

    def cells(self) -> list[Cell]:
        cells = []
        trail: Trail | None = self
        while trail:
            cells.append(trail.cell)
            trail = trail.before
        return cells[::-1]


class Searcher:
    """The state of one search of one maze."""

    def __init__(self, maze: Maze, search: Search) -> None:
        self.maze = maze
        self.search = search
        self.here = Trail(maze.entrance)
        self.waiting: deque[Trail] = deque()
        self.marked: dict[Cell, int] = {}  # each with its moves from the entrance
        self.taken: list[Cell] = []
        self.way_out: Trail | None = None
        self.added = 1
        self.most_waiting = 1
        self._links = {maze.entrance: self.here}  # the one way to each cell, unless each copy has its own

    def events(self) -> Iterator[Event]:
        return self._one_at_a_time() if self.search.kind == "backtrack" else self._all_at_once()

    def finish(self) -> "Searcher":
        for _ in self.events():
            pass
        return self

    @property
    def path(self) -> list[Cell]:
        """From the entrance to the exit, or empty if none has been taken."""
        return self.way_out.cells() if self.way_out else []

    def _all_at_once(self) -> Iterator[Event]:
        search = self.search
        marks_on_take = search.marks == "on-take"
        take = self.waiting.popleft if search.kind == "queue" else self.waiting.pop
        self.waiting.append(self.here)
        if search.marks_entrance and not marks_on_take:
            self._mark(self.here)
        while self.waiting:
            trail = take()
            if search.parent != "own":
                trail = Trail(*self._links[trail.cell])  # a copy, so that only one taking is the way out
            if marks_on_take and search.repeats == "skip" and trail.cell in self.marked:
                self.here = trail
                yield Event.SKIPPED
                continue
            is_last = self._arrive(trail)
            yield Event.TAKEN
            if marks_on_take:
                self._mark(trail)
            yield Event.MARKED
            for _ in range(0 if is_last else self._add_neighbours()):
                yield Event.LOST
            yield Event.EXPANDED
            if is_last:
                return

    def _add_neighbours(self) -> int:
        """Gives the number that were lost. A container keeps one slot empty, as a circular queue must."""
        search, here = self.search, self.here
        lost = 0
        for cell in self.maze.neighbours(here.cell, search.directions):
            if cell in self.marked:
                continue
            trail = Trail(cell, here, here.moves + 1)
            if search.marks == "on-add":
                self._mark(trail)
            if search.when_full == "drop" and len(self.waiting) + 1 == search.slots:
                lost += 1
            else:
                self.waiting.append(trail)
                self.added += 1
                if search.parent != "own":
                    self._link(trail)
        return lost

    def _link(self, trail: Trail) -> None:
        if self.search.parent == "last" and trail.cell != self.maze.entrance:
            self._links[trail.cell] = trail
        else:
            self._links.setdefault(trail.cell, trail)

    def _one_at_a_time(self) -> Iterator[Event]:
        """What waits is the path so far. Each of its cells resumes at its next direction."""
        untried: list[Iterator[Cell]] = []
        trail: Trail | None = self.here
        while trail:
            is_last = self._arrive(trail)
            yield Event.TAKEN
            self.marked[trail.cell] = trail.moves
            yield Event.MARKED
            self.waiting.append(trail)
            untried.append(self.maze.neighbours(trail.cell, self.search.directions))
            yield Event.EXPANDED
            if is_last:
                return
            trail = self._onward(untried[-1])
            while not trail and untried:
                untried.pop()
                self.waiting.pop()
                yield Event.BACKED
                trail = self._onward(untried[-1]) if untried else None

    def _onward(self, untried: Iterator[Cell]) -> Trail | None:
        for cell in untried:
            if cell not in self.marked:
                self.added += 1
                return Trail(cell, self.waiting[-1], len(self.waiting))
        return None

    def _arrive(self, trail: Trail) -> bool:
        """Gives whether the search ends here."""
        self.here = trail
        self.taken.append(trail.cell)
        if len(self.waiting) >= self.most_waiting:
            self.most_waiting = len(self.waiting) + 1
        if self.way_out or not self.maze.is_exit(trail.cell):
            return False
        self.way_out = trail
        return self.search.stops == "at-exit"

    def _mark(self, trail: Trail) -> None:
        if self.search.marks_exit or not self.maze.is_exit(trail.cell):
            self.marked.setdefault(trail.cell, trail.moves)
