"""A maze without its walls: its size, and where its ends are."""

from typing import NamedTuple

from grader.exercises.maze.description.keys import Description, Input
from grader.support.dice import Dice
from reference.maze import ENTRANCE, EXIT, NO_EXIT, OPEN, WALL, Cell, Maze
from reference.search import Searcher

_MOST_OPENINGS = 3


class Shape(NamedTuple):
    """With `walled`, the outermost cells are walls, but for the ends."""

    rows: int
    cols: int
    entrance: Cell
    exit: Cell
    walled: bool = False
    other_exits: frozenset[Cell] = frozenset()


def has_ring(given: Input) -> bool:
    return given.border or given.ends == "edge"


def placed(given: Input, rows: int, cols: int, dice: Dice, is_far_apart: bool = False) -> Shape:
    """A shape of this size, with its ends where the task allows them."""
    margin = int(has_ring(given))
    width = cols - 2 * margin
    inner = (rows - 2 * margin) * width

    def inside(number: int) -> Cell:
        return number // width + margin, number % width + margin

    if given.ends == "edge":
        doors = [cell for cell in _edge(rows, cols) if cell[0] not in (0, rows - 1) or cell[1] not in (0, cols - 1)]
        first, *others = (doors[dice.below(len(doors))] for _ in range(dice.between(1, _MOST_OPENINGS)))
        return Shape(rows, cols, inside(dice.below(inner)), first, True, frozenset(others) - {first})
    if given.ends == "corners" or is_far_apart:
        return Shape(rows, cols, inside(0), inside(inner - 1), given.border)
    entrance = dice.below(inner)
    exit = (entrance + 1 + dice.below(inner - 1)) % inner
    return Shape(rows, cols, inside(entrance), inside(exit), given.border)


def shape_of(given: Input, maze: Maze) -> Shape:
    """What a program that was written around this maze may rely on."""
    is_closed = all(maze.grid[row][col] != OPEN for row, col in _edge(maze.rows, maze.cols))
    walled = has_ring(given) or (given.ends == "anywhere" and is_closed)
    return Shape(maze.rows, maze.cols, maze.entrance, maze.exit, walled, maze.other_exits)


def maze_from(description: Description, grid: list[list[str]], entrance: Cell, exit: Cell) -> Maze:
    """`grid` holds open cells and walls. An end gets its sign where a maze file would need one."""
    given = description.input
    if given.ends != "corners" or given.symbols.entrance:
        grid[entrance[0]][entrance[1]] = ENTRANCE
    if given.ends == "anywhere" or given.symbols.exit:
        grid[exit[0]][exit[1]] = EXIT
    rows = tuple(map("".join, grid))
    if given.ends != "edge":
        return Maze(rows, entrance, exit)
    doors = frozenset(openings(rows, entrance))
    reached = Searcher(Maze(rows, entrance, exit, doors), description.search).finish().way_out
    exit = reached.cell if reached else min(doors, default=NO_EXIT)
    return Maze(rows, entrance, exit, doors - {exit})


def openings(grid: tuple[str, ...], entrance: Cell) -> list[Cell]:
    return [
        (row, col) for row, col in _edge(len(grid), len(grid[0])) if grid[row][col] != WALL and (row, col) != entrance
    ]


def _edge(rows: int, cols: int) -> list[Cell]:
    across = {(row, col) for row in (0, rows - 1) for col in range(cols)}
    return sorted(across | {(row, col) for row in range(rows) for col in (0, cols - 1)})
