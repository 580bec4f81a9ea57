"""The mazes that the solution is asked about."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice, pairwise, product, starmap

from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.suite.files import broken_promise
from grader.exercises.maze.suite.recipes import Recipe
from grader.exercises.maze.suite.shapes import Shape, has_ring, maze_from, placed, shape_of
from grader.exercises.maze.suite.walls import lay_walls
from grader.support.dice import Dice
from reference.maze import OPEN, WALL, Cell, Maze
from reference.search import Search, Searcher
from reference.views import direction

Size = tuple[int, int]

_LAYOUTS = (
    *(Recipe("", "", (0, 0), (0, 0), "scattered", walls, "") for walls in (0.03, 0.15, 0.25, 0.35, 0.45)),
    *(Recipe("", "", (0, 0), (0, 0), "carved", walls, "") for walls in (1, 0.85, 0.6)),
    Recipe("", "", (0, 0), (0, 0), "winding", 1, ""),
)
_TRIES_PER_MAZE, _CHOICE = 30, 5
_USUAL_SIDE, _ONE_LARGE_IN = 12, 15


class Probes:
    """With a `held` maze, every probe has its shape. Otherwise it has one of `sizes`, or any that is promised."""

    def __init__(self, description: Description, held: Maze | None, dice: Dice, sizes: tuple[Size, ...] = ()) -> None:
        self._description, self._held, self._dice, self._sizes = description, held, dice, sizes

    def corridors(self, count: int) -> list[Maze]:
        """One way from end to end and nothing else, so that every search does much the same."""
        return self._some(count, lambda: self._thinned(self._drawn(), 0))

    def varied_corridors(self, count: int) -> list[Maze]:
        """Those that turn in most directions, and the shortest, so that no length passes for fixed text."""
        paths = {maze: self._shortest(maze) for maze in self.corridors(count * _CHOICE)}
        ranked = sorted(paths, key=lambda maze: -len(set(starmap(direction, pairwise(paths[maze])))))
        return list(dict.fromkeys([*ranked[: count - 1], *sorted(paths, key=lambda maze: len(paths[maze]))[:1]]))

    def dead_ends(self, count: int) -> list[Maze]:
        """Corridors that stop short of the exit."""
        return [maze for maze in map(self.cut_short, self.corridors(count * _CHOICE)) if not self._shortest(maze)][
            :count
        ]

    def cut_short(self, corridor: Maze) -> Maze:
        path = self._shortest(corridor)
        return self._only(corridor, set(path) - {path[-2]})

    def forks(self, count: int) -> list[Maze]:
        """Corridors with a few more open cells, where the first differences between searches show."""
        return self._some(count, lambda: self._thinned(self._drawn(), self._dice.fraction() * 0.7))

    def any(self, count: int) -> list[Maze]:
        return self._some(count, self._drawn)

    def detours(self, count: int) -> list[Maze]:
        """The ends face each other across a wall, so that a queue must choose between opposite directions."""
        return self._some(count, self._detour)

    def hardest(self) -> list[Maze]:
        """At the largest size: an open room fills a queue, and a winding corridor a stack."""
        given, mazes = self._description.input, []
        shape = placed(given, *given.largest, self._dice, is_far_apart=True)
        for layout in _LAYOUTS[0], _LAYOUTS[-1]:
            grid = lay_walls(layout, shape, self._dice, 1)
            mazes.append(maze_from(self._description, grid, shape.entrance, shape.exit))
        return mazes

    def open_edged(self, count: int) -> list[Maze]:
        """Without the closed edge that a held maze may have. The solution need not be right on these."""
        return self._some(count, lambda: self._drawn(keeps_edge=False))

    def _some(self, count: int, draw: Callable[[], Maze | None]) -> list[Maze]:
        def different() -> Iterator[Maze]:
            seen = set()
            for _ in range(count * _TRIES_PER_MAZE):
                maze = draw()
                if maze and maze not in seen:
                    seen.add(maze)
                    yield from [maze] if is_fair(self._description, maze) else []

        return list(islice(different(), count))

    def _drawn(self, keeps_edge: bool = True) -> Maze | None:
        shape = self._shape()
        if not shape:
            return None
        if not (keeps_edge or has_ring(self._description.input)):
            shape = shape._replace(walled=False)
        grid = lay_walls(_LAYOUTS[self._dice.below(len(_LAYOUTS))], shape, self._dice, 1)
        return maze_from(self._description, grid, shape.entrance, shape.exit)

    def _detour(self) -> Maze | None:
        shape = self._shape()
        if not shape or (shape.entrance[0] != shape.exit[0] and shape.entrance[1] != shape.exit[1]):
            return None
        first, last = sorted((shape.entrance, shape.exit))
        grid = lay_walls(_LAYOUTS[0], shape, self._dice, 1)
        for row, col in product(range(first[0], last[0] + 1), range(first[1], last[1] + 1)):
            grid[row][col] = OPEN if (row, col) in (first, last) else WALL
        return maze_from(self._description, grid, shape.entrance, shape.exit)

    def _shape(self) -> Shape | None:
        given = self._description.input
        if self._held:
            return shape_of(given, self._held)
        rows, cols = self._sizes[self._dice.below(len(self._sizes))] if self._sizes else self._size()
        ring = 2 * has_ring(given)
        has_room = min(rows, cols) > ring and (rows - ring) * (cols - ring) > 1
        return placed(given, rows, cols, self._dice, is_far_apart=not self._dice.below(4)) if has_room else None

    def _size(self) -> Size:
        given = self._description.input
        cap = _USUAL_SIDE if self._dice.below(_ONE_LARGE_IN) else max(given.largest)
        sides = zip(given.smallest, given.largest, strict=True)
        rows, cols = (self._dice.between(low, max(low, min(high, cap))) for low, high in sides)
        return rows, rows if given.square else cols

    def _shortest(self, maze: Maze) -> list[Cell]:
        directions = sorted(self._description.search.directions, key=lambda _: self._dice.fraction())
        return Searcher(maze, Search(directions=tuple(directions))).finish().path

    def _thinned(self, maze: Maze | None, share: float) -> Maze | None:
        """A shortest path, and this share of the other open cells."""
        path = self._shortest(maze) if maze else []
        if not (maze and path):
            return None
        cells = ((row, col) for row in range(maze.rows) for col in range(maze.cols))
        others = {cell for cell in cells if maze.is_open(cell) and self._dice.fraction() < share}
        return self._only(maze, {*path, *others})

    def _only(self, maze: Maze, kept: set[Cell]) -> Maze:
        kept = kept | {maze.entrance, maze.exit}
        grid = [[OPEN if (row, col) in kept else WALL for col in range(maze.cols)] for row in range(maze.rows)]
        return maze_from(self._description, grid, maze.entrance, maze.exit)


@lru_cache(maxsize=1024)
def is_fair(description: Description, maze: Maze) -> bool:
    """Whether a suite could hold it. A program with its own maze is not asked to outgrow the usual container."""
    if broken_promise(description, maze):
        return False
    return description.input.is_given or Searcher(maze, description.search).finish().most_waiting < description.room
