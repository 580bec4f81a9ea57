"""What a program does, right or wrong: the task's own search and printing, with some keys changed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from grader.exercises.maze import paths
from grader.exercises.maze.description.keys import Description
from reference.maze import Cell, Maze
from reference.search import Event, Search, Searcher


class Moving(NamedTuple):
    """How it searches. The first keys are those of a task's `search`."""

    kind: Any
    directions: tuple[str, ...]
    marks: Any
    repeats: Any
    marks_entrance: bool
    marks_exit: bool
    stops: Any
    parent: Any
    adds_backwards: bool = False
    start: Cell | None = None  # wherever the entrance is
    blind_edges: str = ""  # the edges whose cells it never enters
    corner_walls: int = 2  # the most walls that a diagonal step may brush
    grabs_exit: bool = False
    backtracks: bool = True
    stops_on_sight: bool = False


class Printing(NamedTuple):
    """What it prints of that. The first keys are those of a task's `output`."""

    step_after: Any
    exit_step: bool
    before_taking: bool = False
    shows_skipped: bool = False
    backwards: bool = False
    prints_visits: bool = False
    missing: tuple[int | None, int | None] | None = None  # a slice of the path
    miscount: int = 0
    tells_outcome: bool = True


class Behaviour(NamedTuple):
    moving: Moving
    printing: Printing

    @classmethod
    def of(cls, description: Description) -> "Behaviour":
        search, output = description.search, description.output
        keys = {key: getattr(search, key) for key in Moving._fields if hasattr(search, key)}
        return cls(Moving(**keys), Printing(output.step_after, output.exit_step))

    def changed(self, changes: dict[str, Any]) -> "Behaviour":
        moving = {key: value for key, value in changes.items() if key in Moving._fields}
        printing = {key: value for key, value in changes.items() if key not in moving}
        return Behaviour(self.moving._replace(**moving), self.printing._replace(**printing))


class Walker:
    """A search that moves in this way. It has `escaped` once it has got out."""

    def __init__(self, moving: Moving, description: Description, maze: Maze) -> None:
        self._moving = moving
        self.escaped = False
        self.searcher = Searcher(_as_seen(maze, moving), _search(moving, description.search))
        self._stops_as_due = moving.stops == description.search.stops

    def events(self) -> Iterator[Event]:
        searcher, moving = self.searcher, self._moving
        for event in searcher.events():
            if event is Event.BACKED and not moving.backtracks:
                return
            self.escaped = self._stops_as_due and searcher.way_out is not None
            yield event
            if moving.stops_on_sight and event is Event.EXPANDED and self._sees_exit():
                self.escaped = True
                return

    def _sees_exit(self) -> bool:
        maze = self.searcher.maze
        return any(map(maze.is_exit, maze.neighbours(self.searcher.here.cell, self._moving.directions)))


def _search(moving: Moving, right: Search) -> Search:
    directions = moving.directions[::-1] if moving.adds_backwards else moving.directions
    return Search(
        kind=moving.kind,
        directions=directions,
        marks=moving.marks,
        repeats=moving.repeats,
        marks_entrance=moving.marks_entrance,
        marks_exit=moving.marks_exit,
        slots=right.slots,
        when_full=right.when_full,
        stops=moving.stops,
        parent=moving.parent,
    )


def _as_seen(maze: Maze, moving: Moving) -> Maze:
    if not (moving.start or moving.blind_edges or moving.grabs_exit or moving.corner_walls < 2):
        return maze
    return _MisreadMaze(maze.grid, moving.start or maze.entrance, maze.exit, maze.other_exits, moving, maze.entrance)


@dataclass(frozen=True)
class _MisreadMaze(Maze):
    """A maze with only the steps that a faulty program sees in it."""

    moving: Moving | None = None
    true_entrance: Cell | None = None

    def neighbours(self, cell: Cell, directions: Iterable[str]) -> Iterator[Cell]:
        assert self.moving
        moving = self.moving
        cells = [other for other in super().neighbours(cell, directions) if self._sees(other, moving)]
        if moving.corner_walls < 2:
            cells = [other for other in cells if paths.corner_walls(self, cell, other) <= moving.corner_walls]
        exits = list(filter(self.is_exit, cells)) if moving.grabs_exit else []
        return iter(exits[:1] or cells)

    def _sees(self, cell: Cell, moving: Moving) -> bool:
        if moving.start and cell == self.true_entrance:  # its symbol is not that of an open cell
            return False
        on_edge = {"N": cell[0] == 0, "S": cell[0] == self.rows - 1, "W": cell[1] == 0, "E": cell[1] == self.cols - 1}
        return not any(on_edge[edge] for edge in moving.blind_edges)
