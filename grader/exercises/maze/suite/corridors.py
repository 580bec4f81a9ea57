"""Layouts made of corridors: for a shape that is too large to fill, and for a way out that runs along an edge.

A search of a large, filled maze outgrows the usual stack and queue. So a recipe fills only a window at the entrance
and a patch at the exit, and one corridor joins them.
"""

from collections.abc import Sequence
from typing import NamedTuple

from grader.exercises.maze.suite.recipes import Recipe
from grader.exercises.maze.suite.shapes import Shape
from grader.exercises.maze.suite.walls import Grid, all_wall, lay_walls, with_ends
from grader.support.dice import Dice
from reference.maze import COMPASS, OPEN, Cell

_PATCH_SIDE = 4


class _Box(NamedTuple):
    top: int
    left: int
    rows: int
    cols: int

    def nearest(self, cell: Cell) -> Cell:
        row = min(max(cell[0], self.top), self.top + self.rows - 1)
        return row, min(max(cell[1], self.left), self.left + self.cols - 1)

    def within(self, cell: Cell) -> Cell:
        return cell[0] - self.top, cell[1] - self.left


def lay_windows(recipe: Recipe, shape: Shape, directions: Sequence[str], dice: Dice, thinning: float) -> Grid:
    floor = _floor(shape)
    entrance, exit = floor.nearest(shape.entrance), floor.nearest(shape.exit)
    window = _box_at(entrance, exit, dice.between(*recipe.rows), dice.between(*recipe.cols), floor)
    patch = _box_at(exit, entrance, _PATCH_SIDE, _PATCH_SIDE, floor)
    door = window.nearest(exit)
    grid = all_wall(shape)
    for box, first, last in (patch, patch.nearest(door), exit), (window, entrance, door):
        part = Shape(box.rows, box.cols, box.within(first), box.within(last))
        for row, cells in enumerate(lay_walls(recipe._replace(sealed=None), part, dice, thinning), box.top):
            grid[row][box.left : box.left + box.cols] = cells
    _dig(grid, door, patch.nearest(door), directions)
    return with_ends(grid, recipe, shape)


def lay_detour(recipe: Recipe, shape: Shape, directions: Sequence[str], dice: Dice) -> Grid:
    """One corridor that runs along a stretch of an edge on its way out."""
    floor = _floor(shape)
    entrance, exit = floor.nearest(shape.entrance), floor.nearest(shape.exit)
    far = dice.below(2) * max(shape.rows, shape.cols)
    is_across = dice.below(2)
    grid = all_wall(shape)
    first, second = (floor.nearest((far, col) if is_across else (row, far)) for row, col in (entrance, exit))
    for start, end in (entrance, first), (first, second), (second, exit):
        _dig(grid, start, end, directions)
    return with_ends(grid, recipe, shape)


def _floor(shape: Shape) -> _Box:
    margin = int(shape.walled)
    return _Box(margin, margin, shape.rows - 2 * margin, shape.cols - 2 * margin)


def _box_at(cell: Cell, toward: Cell, rows: int, cols: int, floor: _Box) -> _Box:
    """It has one line of cells behind `cell`, and the rest on the side of `toward`."""
    rows, cols = min(rows, floor.rows), min(cols, floor.cols)
    top = cell[0] - (min(1, rows - 1) if toward[0] >= cell[0] else max(0, rows - 2))
    left = cell[1] - (min(1, cols - 1) if toward[1] >= cell[1] else max(0, cols - 2))
    corners = _Box(floor.top, floor.left, floor.rows - rows + 1, floor.cols - cols + 1)
    return _Box(*corners.nearest((top, left)), rows, cols)


def _dig(grid: Grid, start: Cell, end: Cell, directions: Sequence[str]) -> None:
    """Each step is the allowed one that comes nearest to the end. It stops short if none comes nearer."""

    def remoteness(cell: Cell) -> int:
        return (cell[0] - end[0]) ** 2 + (cell[1] - end[1]) ** 2

    here = start
    while 0 <= here[0] < len(grid) and 0 <= here[1] < len(grid[0]):
        grid[here[0]][here[1]] = OPEN
        onward = min(((here[0] + COMPASS[way][0], here[1] + COMPASS[way][1]) for way in directions), key=remoteness)
        if remoteness(onward) >= remoteness(here):
            return
        here = onward
