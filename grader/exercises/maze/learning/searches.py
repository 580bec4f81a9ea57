"""The searches that a solution may make. The plainest come first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations, product
from typing import Literal

from grader.exercises.maze.learning.solution import ends_soon
from reference.maze import COMPASS, Maze
from reference.search import Search, Searcher

STRAIGHT, ALL_ROUND, ONWARD = ("N", "S", "W", "E"), tuple(COMPASS), ("S", "E")
RIVAL_KEYS = ("kind", "marks", "repeats", "marks_exit", "marks_entrance", "parent", "directions")

_MOST_TO_PERMUTE = 4
_BY_ROWS = ("NW", "N", "NE", "W", "E", "SW", "S", "SE")
_BY_COLUMNS = ("NW", "W", "SW", "N", "S", "NE", "E", "SE")
_PLAIN = [
    Search("queue"),
    Search("backtrack"),
    Search("stack"),
    *(Search(kind, marks="on-take", repeats=again) for again in ("redo", "skip") for kind in ("queue", "stack")),
]
# Left to itself, a queue gives a cell its first parent, and a stack its last.
_OTHER_PARENT: tuple[tuple[Literal["queue", "stack"], Literal["first", "last"]], ...] = (
    ("queue", "last"),
    ("stack", "first"),
)
_METHODS = [
    *_PLAIN,
    *(
        Search(kind, marks_entrance=entrance, marks_exit=exit)
        for entrance, exit in ((True, False), (False, True), (False, False))
        for kind in ("queue", "stack")
    ),
    *(replace(each, stops="when-empty") for each in _PLAIN),
    *(
        Search(kind, marks="on-take", repeats=again, parent=parent)
        for kind, parent in _OTHER_PARENT
        for again in ("redo", "skip")
    ),
    Search("queue", marks_exit=False, parent="last"),
]


def methods(directions: tuple[str, ...]) -> Iterator[Search]:
    return (replace(method, directions=directions) for method in _METHODS)


def searches(near: Search) -> Iterator[Search]:
    """Eight directions have too many orders, so only the usual ones and those near the present one are tried."""
    order = near.directions
    if len(order) <= _MOST_TO_PERMUTE:
        orders = list(permutations(order))
    else:
        rings = tuple(COMPASS), tuple(COMPASS)[::-1]
        turned = [ring[at:] + ring[:at] for ring in rings for at in range(len(ring))]
        orders = list(dict.fromkeys([*turned, _BY_ROWS, _BY_COLUMNS, order, *_moved(order)]))
    return (replace(method, directions=each) for method, each in product(_METHODS, orders))


def reordered(search: Search) -> Iterator[Search]:
    """With up to two directions moved."""
    twice = (each for once in _moved(search.directions) for each in _moved(once))
    return (replace(search, directions=each) for each in dict.fromkeys([*_moved(search.directions), *twice]))


def rivals(search: Search, key: str) -> list[Search]:
    """The nearest searches that differ in this key alone."""
    order = search.directions
    if key == "directions":
        swapped = [(*order[:at], order[at + 1], order[at], *order[at + 2 :]) for at in range(len(order) - 1)]
        return [replace(search, directions=each) for each in swapped]
    alike = (replace(each, slots=search.slots, when_full=search.when_full) for each in methods(order))
    return [each for each in alike if each != search and replace(each, **{key: getattr(search, key)}) == search]


def distinct(candidates: Iterator[Search], mazes: Sequence[Maze]) -> Iterator[Search]:
    """The first of those that do just the same on these mazes."""
    seen = set()
    for search in candidates:
        if all(ends_soon(search, maze) for maze in mazes):
            conduct = tuple(_conduct(search, maze) for maze in mazes)
            if conduct not in seen:
                seen.add(conduct)
                yield search


def _conduct(search: Search, maze: Maze) -> int:
    searcher = Searcher(maze, search)
    states = [(searcher.here.cell, len(searcher.waiting), len(searcher.marked)) for _ in searcher.events()]
    return hash((*states, *searcher.path))


def _moved(order: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    for start, end in permutations(range(len(order)), 2):
        moved = list(order)
        moved.insert(end, moved.pop(start))
        yield tuple(moved)
