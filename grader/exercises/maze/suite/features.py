"""What a maze exercises under a task's search. Recipes ask for these by name."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise, takewhile

from grader.exercises.maze import paths
from grader.exercises.maze.description.keys import USUAL_SLOTS, Description
from grader.exercises.maze.description.loading import handout_of
from grader.exercises.maze.mistakes.order import Choice, choices_in_visits, choices_on_path, visits_of
from grader.exercises.maze.suite.case import HUGE_CELLS, outcome_of
from reference.maze import Cell, Maze
from reference.search import Event, Search, Searcher, Trail
from reference.views import direction

_EVENTS_PER_CELL = 60  # a search that takes cells again can go on far longer, and such a maze is not used
_MOST_PRINTED_CELLS, _BRIEF_CELLS = 2_000_000, 50_000  # in all the grids of one output
_LONG_RETREAT, _CROWD, _WELL_OVER = 6, 30, 10
_WINDING = 4  # moves more than the straight way needs
_ENOUGH_EXPLORED = 120  # cells; a quarter of these is enough in any maze


def is_allowed(description: Description, maze: Maze) -> bool:
    """Whether the search of this maze keeps the course's promises."""
    if _runs_away(description, maze):
        return False
    if maze.rows * maze.cols > HUGE_CELLS:
        return "allowed" in _of_a_huge_maze(description, maze)
    searcher = Searcher(maze, description.search)
    deque(_bounded_events(description, searcher), maxlen=0)
    return _kept_promises(description, searcher)


def features_of(description: Description, maze: Maze, room: int | None = None) -> set[str]:
    """It has `path` or `no-path`, and `allowed` if the search keeps the course's promises."""
    if _runs_away(description, maze):
        return set()
    if maze.rows * maze.cols > HUGE_CELLS:
        return _of_a_huge_maze(description, maze)
    searcher = Searcher(maze, description.search)
    room = room or description.room
    events = _bounded_events(description, searcher)
    if description.search.kind == "backtrack":
        present = _of_backtracking(searcher, events, room)
    else:
        present = _of_all_at_once(searcher, events, description, room)
    path = searcher.path
    straight = abs(maze.entrance[0] - maze.exit[0]) + abs(maze.entrance[1] - maze.exit[1])
    present |= {
        "allowed": _kept_promises(description, searcher),
        "path": path,
        "no-path": not path,
        "brief": _printed_cells(description, searcher) < _BRIEF_CELLS,
        "rectangle": maze.rows != maze.cols,
        "winds": len(path) > straight + _WINDING,
        "indirect": len(path) > straight + 1,
        "misleads": path and _misleads(description, maze, path),
        "far": 3 * len(path) > 2 * (maze.rows + maze.cols),
        "has-rival": path and _has_rival(description, maze, path),
    }
    return {name for name, holds in present.items() if holds}


def _bounded_events(description: Description, searcher: Searcher) -> Iterator[Event]:
    events = islice(searcher.events(), _EVENTS_PER_CELL * searcher.maze.rows * searcher.maze.cols)
    if description.search.kind == "queue" and description.search.slots:  # once it is too crowded, the rest is moot
        return takewhile(lambda _: searcher.most_waiting <= description.room, events)
    return events


def _kept_promises(description: Description, searcher: Searcher) -> bool:
    is_over = not searcher.waiting or (bool(searcher.path) and description.search.stops == "at-exit")
    is_too_crowded = _is_too_crowded(description, searcher.most_waiting)
    return is_over and not is_too_crowded and _printed_cells(description, searcher) <= _MOST_PRINTED_CELLS


def _printed_cells(description: Description, searcher: Searcher) -> int:
    return len(searcher.taken) * searcher.maze.rows * searcher.maze.cols if "grid" in description.step_views else 0


def _of_a_huge_maze(description: Description, maze: Maze) -> set[str]:
    path, most_waiting = outcome_of(description, maze)
    outcome = "path" if path else "no-path"
    return {outcome} if _is_too_crowded(description, most_waiting) else {outcome, "allowed"}


def _is_too_crowded(description: Description, most_waiting: int) -> bool:
    search = description.search
    return search.kind == "queue" and search.slots is not None and most_waiting >= description.room


def _has_rival(description: Description, maze: Maze, path: list[Cell]) -> bool:
    """Whether the opposite order of directions finds another way. The handouts' recipes never ask."""
    search = description.search
    if description.step_views or handout_of(description):
        return False
    return Searcher(maze, replace(search, directions=search.directions[::-1], marks="on-add")).finish().path != path


def _misleads(description: Description, maze: Maze, path: list[Cell]) -> bool:
    """Whether a depth-first search finds a way of another length. It matters where a length is printed."""
    if not description.count_views or maze.rows * maze.cols > HUGE_CELLS:
        return False
    return len(Searcher(maze, Search("stack", description.search.directions)).finish().path) != len(path)


def _runs_away(description: Description, maze: Maze) -> bool:
    """A queue that takes cells again floods in most open mazes. That is cheap to see, and such a maze is not used."""
    search = description.search
    if (search.kind, search.marks, search.repeats) != ("queue", "on-take", "redo"):
        return False
    searcher, most_events = Searcher(maze, search), _EVENTS_PER_CELL * maze.rows * maze.cols
    for count, _ in enumerate(searcher.events()):
        if count > most_events or (search.slots and searcher.most_waiting >= description.room):
            return True
    return False


def worth_covering(description: Description) -> list[str]:
    """The features that a suite should have."""
    given, search = description.input, description.search
    wanted = {f"goes-{way}": True for way in search.directions}
    if search.kind == "backtrack":
        has_diagonals = any(len(way) == 2 for way in search.directions)
        wanted |= {"backtracking": True, "long-backtracking": True, "between-walls": has_diagonals}
        wanted |= {"passes-exit": True, "rectangle": not given.square, "long-path": True}
    else:
        wanted |= {"loop": True, "exit-twice": not search.marks_exit, "entrance-elsewhere": given.ends != "corners"}
        wanted |= {
            "rectangle": not given.square,
            "wraps": search.kind == "queue",
            "queue-full": search.when_full == "drop",
        }
    wanted["no-path"] = not given.always_solvable
    return [name for name, is_wanted in wanted.items() if is_wanted]


def _of_backtracking(searcher: Searcher, events: Iterator[Event], room: int) -> dict[str, object]:
    maze, directions = searcher.maze, searcher.search.directions
    depths = [len(searcher.waiting) for event in events if event is Event.TAKEN]
    path = searcher.path
    retreat = max((before + 1 - after for before, after in pairwise(depths)), default=0)
    return {
        "fits": max(depths) < room,
        "long-path": len(path) > room,
        "backtracking": retreat,
        "long-backtracking": retreat >= _LONG_RETREAT,
        "explores": len(depths) * 5 >= maze.rows * maze.cols,
        "passes-exit": any(direction(cell, maze.exit) for cell in path[:-2]),
        "between-walls": any(paths.corner_walls(maze, *step) == 2 for step in pairwise(path)),
        **{f"goes-{direction(*step)}": True for step in pairwise(path)},
        **_choices(set(choices_on_path(maze, path, directions)), directions),
    }


def _of_all_at_once(
    searcher: Searcher, events: Iterator[Event], description: Description, room: int
) -> dict[str, object]:
    maze, search = searcher.maze, searcher.search
    last_waiting: deque[list[Trail]] = deque(maxlen=2)

    def watched() -> Iterator[Event]:
        for event in events:
            if event is Event.TAKEN:
                last_waiting.append(list(searcher.waiting))
            yield event

    visits = list(visits_of(searcher, watched()))
    exit_waits = [any(trail.cell == maze.exit for trail in waiting) for waiting in last_waiting]
    cells, taken = searcher.taken, set(searcher.taken)
    load = searcher.most_waiting
    if search.kind == "queue":  # an ordinary maze does not even need the usual queue to wrap
        load, room = searcher.added, max(room, USUAL_SLOTS)
    edges = {"top": (0, 0), "bottom": (0, maze.rows - 1), "left": (1, 0), "right": (1, maze.cols - 1)}
    return {
        "fits": load < room - 1,
        "long": load > room + _WELL_OVER,
        "wraps": load > description.capacity,
        "crowded": searcher.most_waiting >= _CROWD,
        "queue-full": searcher.most_waiting >= description.capacity - 1,
        "exit-twice": exit_waits[-1],
        "exit-waits": any(exit_waits[-2:-1]),
        "explores": len(cells) * 4 >= min(maze.rows * maze.cols, _ENOUGH_EXPLORED),
        "entrance-elsewhere": maze.entrance != (1, 0),
        "loop": any({(row + 1, col), (row, col + 1), (row + 1, col + 1)} <= taken for row, col in taken),
        **{f"{name}-edge": any(cell[axis] == line for cell in cells[1:-1]) for name, (axis, line) in edges.items()},
        **{f"goes-{way}": True for added, _ in visits for way in added},
        **_choices(choices_in_visits(visits), search.directions),
    }


def _choices(made: set[Choice], directions: tuple[str, ...]) -> dict[str, bool]:
    """`choice-3` means that swapping the third and fourth directions would show."""
    return {f"choice-{number}": pair in made for number, pair in enumerate(pairwise(directions), 1)}
