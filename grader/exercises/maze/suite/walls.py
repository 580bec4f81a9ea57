"""Random wall layouts."""

from grader.exercises.maze.suite.recipes import Recipe
from grader.exercises.maze.suite.shapes import Shape
from grader.support.dice import Dice
from reference.maze import COMPASS, OPEN, WALL, Cell

Grid = list[list[str]]


def lay_walls(recipe: Recipe, shape: Shape, dice: Dice, thinning: float) -> Grid:
    """The grid, open at its ends. A `thinning` under 1 leaves fewer walls, over 1 more."""
    margin = int(shape.walled)
    rows, cols = shape.rows - 2 * margin, shape.cols - 2 * margin
    floor = {"scattered": _no_floor, "carved": _carved, "winding": _winding}[recipe.layout](rows, cols, dice)
    walls = recipe.walls * thinning
    grid = all_wall(shape)
    for row in range(rows):
        for col in range(cols):
            if (row, col) in floor or dice.fraction() >= walls:
                grid[row + margin][col + margin] = OPEN
    return with_ends(grid, recipe, shape)


def all_wall(shape: Shape) -> Grid:
    return [[WALL] * shape.cols for _ in range(shape.rows)]


def with_ends(grid: Grid, recipe: Recipe, shape: Shape) -> Grid:
    """Opens the ends, and walls in the one that the recipe seals."""
    exits = [shape.exit, *shape.other_exits]
    sealed = {None: [], "entrance": [shape.entrance], "exit": exits}[recipe.sealed]
    for row, col in sealed:
        for down, right in COMPASS.values():
            if 0 <= row + down < shape.rows and 0 <= col + right < shape.cols:
                grid[row + down][col + right] = WALL
    for row, col in shape.entrance, *exits:
        grid[row][col] = OPEN
    return grid


def _no_floor(rows: int, cols: int, dice: Dice) -> set[Cell]:
    return set()


def _carved(rows: int, cols: int, dice: Dice) -> set[Cell]:
    """Corridors without loops, joining every second cell, and with some niches in the outer wall."""
    floor, trail = {(0, 0)}, [(0, 0)]
    while trail:
        row, col = trail[-1]
        onward = [
            (r, c)
            for r, c in ((row - 2, col), (row + 2, col), (row, col - 2), (row, col + 2))
            if 0 <= r < rows and 0 <= c < cols and (r, c) not in floor
        ]
        if onward:
            r, c = onward[dice.below(len(onward))]
            floor |= {(r, c), ((row + r) // 2, (col + c) // 2)}
            trail.append((r, c))
        else:
            trail.pop()
    last_row = {(rows - 1, col) for col in range(cols) if dice.below(2)}
    return floor | last_row | {(row, cols - 1) for row in range(rows) if dice.below(2)}


def _winding(rows: int, cols: int, dice: Dice) -> set[Cell]:
    """One corridor from side to side and back, all the way down."""
    floor = {(row, col) for row in (*range(0, rows, 2), rows - 1) for col in range(cols)}
    for turn, row in enumerate(range(1, rows, 2)):
        inset = dice.below(3)
        floor.add((row, inset if turn % 2 else cols - 1 - inset))
    return floor
