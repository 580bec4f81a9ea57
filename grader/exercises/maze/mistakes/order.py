"""Works out a direction order from the choices that a search made."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from grader.exercises.maze.reading.parsed import Step
from reference.maze import COMPASS, EXIT, OPEN, Cell, Maze
from reference.search import Event, Search, Searcher
from reference.views import direction

Choice = tuple[str, str]  # the first direction was taken before the second

MOST_TO_PERMUTE = 4  # directions; with more, only the likely orders are tried


def fitting_order(choices: Iterable[Choice], directions: Sequence[str]) -> tuple[str, ...] | None:
    """An order that makes all these choices, as near to `directions` as it can be."""
    pending, left, order = set(choices), list(directions), []
    if any(name not in directions for choice in pending for name in choice):
        return None
    while left:
        later = {second for first, second in pending if first in left}
        free = [name for name in left if name not in later]
        if not free:
            return None
        left.remove(free[0])
        order.append(free[0])
    return tuple(order)


def is_only_fit(order: Sequence[str], choices: Iterable[Choice]) -> bool:
    return set(pairwise(order)) <= set(choices)


def reorderings(directions: Sequence[str]) -> list[tuple[str, ...]]:
    """The likely wrong orders: another start, the other way round, or two neighbours swapped."""
    right = tuple(directions)
    turned = [way[at:] + way[:at] for way in (right, right[::-1]) for at in range(len(right))]
    swapped = [(*right[:at], right[at + 1], right[at], *right[at + 2 :]) for at in range(len(right) - 1)]
    return [order for order in dict.fromkeys(turned + swapped) if order != right]


def choices_of(maze: Maze, search: Search) -> set[Choice]:
    """What this search shows of its order on this maze."""
    searcher = Searcher(maze, search)
    if search.kind == "backtrack":
        return set(choices_on_path(maze, searcher.finish().path, search.directions))
    return choices_in_visits(visits_of(searcher, searcher.events()))


def visits_of(searcher: Searcher, events: Iterable[Event]) -> Iterator[tuple[list[str], list[str]]]:
    """For each cell that is expanded, the directions whose cells were added, in order, and those that were lost."""
    offered: list[str] = []
    added_before = 0
    for event in events:
        here = searcher.here.cell
        if event is Event.MARKED:
            onward = searcher.maze.neighbours(here, searcher.search.directions)
            offered = [str(direction(here, cell)) for cell in onward if cell not in searcher.marked]
            added_before = searcher.added
        elif event is Event.EXPANDED and searcher.here is not searcher.way_out:
            added = searcher.added - added_before
            yield offered[:added], offered[added:]


def choices_in_visits(visits: Iterable[tuple[list[str], list[str]]]) -> set[Choice]:
    """A cell that a full queue lost came after those that got in."""
    made = set()
    for added, lost in visits:
        made |= set(pairwise(added))
        made |= {(way, other) for way in added[-1:] for other in lost}
    return made


def choices_in_steps(steps: Sequence[Step], directions: Sequence[str]) -> set[Choice]:
    """From a printed queue. Of the cells that it lost, only those in `directions` count."""
    visits = []
    for before, after in pairwise(steps):
        if before.cell and after.cell:
            new = (after.cell, *after.waiting)[len(before.waiting) :]
            added = [way for cell in new if (way := direction(before.cell, cell))]
            offered = _on_offer(before, before.cell, after)
            visits.append((added, [way for way in offered if way in directions and way not in added]))
    return choices_in_visits(visits)


def _on_offer(before: Step, here: Cell, after: Step) -> Iterator[str]:
    for way, (down, right) in COMPASS.items():
        row, col = here[0] + down, here[1] + right
        if 0 <= row < min(len(before.grid), len(after.grid)) and col >= 0:
            was, became = before.grid[row][col : col + 1], after.grid[row][col : col + 1]
            if was == EXIT or (was == OPEN and became != OPEN):
                yield way


def choices_on_path(maze: Maze, path: Sequence[Cell], directions: Sequence[str]) -> Iterator[Choice]:
    """Each direction that a legal path took, with each other one that would also have led out.

    Backtracking takes the first direction that leads out without crossing the path so far.
    So an order gives this path exactly when it makes these choices.
    """
    offsets = [(-COMPASS[name][0], -COMPASS[name][1]) for name in directions]
    backwards = [name for name, offset in COMPASS.items() if offset in offsets]
    behind, leads_out = set(path), set()
    for here, taken in reversed(list(pairwise(path))):
        behind.remove(taken)
        leads_out.add(taken)
        frontier = [taken]
        for cell in frontier:
            for other in maze.neighbours(cell, backwards):
                if other not in leads_out and other not in behind:
                    leads_out.add(other)
                    frontier.append(other)
        for other in maze.neighbours(here, directions):
            if other in leads_out and other != taken:
                yield str(direction(here, taken)), str(direction(here, other))
