"""Facts about a path through a maze."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice, pairwise, permutations

from reference.maze import COMPASS, WALL, Cell, Maze
from reference.search import Search, Searcher
from reference.views import direction

_MOST_TRACING_STEPS = 10_000
_MOST_ORDERS = 24


def from_entrance(cells: Sequence[Cell], maze: Maze) -> tuple[Cell, ...]:
    """The same cells, turned round if they were printed from the exit back."""
    if len(cells) < 2 or cells[0] == maze.entrance:
        return tuple(cells)
    runs_backwards = _distance(cells[-1], maze.entrance) < _distance(cells[0], maze.entrance)
    return tuple(cells[::-1] if runs_backwards else cells)


def _distance(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def is_legal(maze: Maze, cells: Sequence[Cell], directions: Sequence[str]) -> bool:
    return (
        bool(cells)
        and cells[0] == maze.entrance
        and maze.is_exit(cells[-1])
        and len(set(cells)) == len(cells)
        and all(map(maze.is_open, cells))
        and all(direction(*step) in directions for step in pairwise(cells))
    )


def corner_walls(maze: Maze, start: Cell, end: Cell) -> int:
    """How many walls a step brushes: none, unless it is diagonal."""
    corners = (start[0], end[1]), (end[0], start[1])
    return sum(not maze.is_open(corner) for corner in corners)


def walked(start: Cell, moves: Iterable[str]) -> tuple[Cell, ...]:
    cells = [start]
    for move in moves:
        down, right = COMPASS[move]
        cells.append((cells[-1][0] + down, cells[-1][1] + right))
    return tuple(cells)


@lru_cache(maxsize=64)  # a drawing is traced for its verdict, its wrong step and its replay
def traced(drawn: frozenset[Cell], maze: Maze, directions: tuple[str, ...]) -> tuple[Cell, ...]:
    """A way out that passes each drawn cell once and no other, or nothing. The ends need not be drawn."""
    exits = {maze.exit} | maze.other_exits
    inner = drawn - {maze.entrance}
    kept = inner | {maze.entrance} | exits
    grid = tuple(
        "".join(sign if (row, col) in kept else WALL for col, sign in enumerate(signs))
        for row, signs in enumerate(maze.grid)
    )
    corridor = Maze(grid, maze.entrance, maze.exit, maze.other_exits)
    shortest = Searcher(corridor, Search(directions=directions)).finish().path
    if not shortest or inner <= set(shortest):
        return tuple(shortest)
    touching = {cell: list(corridor.neighbours(cell, tuple(COMPASS))) for cell in kept}
    links = {
        cell: [other for other in others if {direction(cell, other), direction(other, cell)} & set(directions)]
        for cell, others in touching.items()
    }
    if any(len(links[cell]) < 2 or not maze.is_open(cell) for cell in inner - exits):
        return ()
    for order in islice(permutations(directions), _MOST_ORDERS):  # backtracking retraces a path that it has drawn
        retraced = Searcher(corridor, Search("backtrack", order)).finish().path
        if inner <= set(retraced):
            return tuple(retraced)
    ways_out = islice(_every_trail(corridor, links, directions), _MOST_TRACING_STEPS)
    whole = (trail for trail in ways_out if trail[-1] in exits and len(trail) > len(inner) and inner <= set(trail))
    return tuple(next(whole, ()))


def _every_trail(maze: Maze, links: Mapping[Cell, list[Cell]], directions: tuple[str, ...]) -> Iterable[list[Cell]]:
    """A path that touches itself can be followed in several ways. The cell with fewest ways on is tried first."""
    trail, on_trail = [maze.entrance], {maze.entrance}

    def free(cell: Cell) -> list[Cell]:
        return [other for other in links[cell] if other not in on_trail]

    def best_last(cell: Cell) -> list[Cell]:
        ways_on = {other: len(free(other)) for other in free(cell)}
        last_chances = [other for other, ways in ways_on.items() if ways < 2 and not maze.is_exit(other)]
        if len(last_chances) > 1:  # whichever is passed by becomes a dead end
            return []
        allowed = [other for other in last_chances or ways_on if direction(cell, other) in directions]
        return sorted(allowed, key=lambda other: (not maze.is_exit(other), -ways_on[other]))

    untried = [best_last(maze.entrance)]
    while untried:
        if untried[-1]:
            cell = untried[-1].pop()
            trail.append(cell)
            on_trail.add(cell)
            yield trail
            untried.append([] if maze.is_exit(cell) else best_last(cell))
        else:
            untried.pop()
            on_trail.remove(trail.pop())
