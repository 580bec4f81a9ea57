"""Small mazes to show to students."""

from msgspec.structs import replace

from grader.exercises.maze.description.keys import Description, Input
from grader.exercises.maze.suite.case import MazeCase
from grader.exercises.maze.suite.features import features_of
from grader.exercises.maze.suite.shapes import Shape, has_ring, maze_from, placed
from grader.support.dice import Dice
from reference.maze import OPEN, WALL
from reference.search import Searcher

_SEED = "example"
_TRIES, _WALL_SHARE = 60, 0.35
_MOST_SHOWN_SIDE = 12
_USUAL_SIDE, _SIDE_WITH_GRID_STEPS, _HELD_SIDE = 4, 3, 6
_LEAST_MOVES = 3


def worked_examples(description: Description) -> list[MazeCase]:
    """One with a path and, if the task has such mazes, one without. They may be smaller than the course promised."""
    given = description.input
    if max(given.smallest) > _MOST_SHOWN_SIDE:
        given = replace(given, smallest=(1, 1))
    side = _SIDE_WITH_GRID_STEPS if "grid" in description.step_views else _USUAL_SIDE
    candidates = sorted(_candidates(description, given, side), key=_dullness)
    outcomes = [True] if given.always_solvable else [True, False]
    by_outcome = {each.has_path: each for each in reversed(candidates)}
    return [by_outcome[has_path] for has_path in outcomes if has_path in by_outcome]


def held_example(description: Description) -> MazeCase:
    """A maze to write in a source. Those that take its place will have its size."""
    given = replace(
        description.input, smallest=tuple(min(each, _MOST_SHOWN_SIDE) for each in description.input.smallest)
    )
    return min(_candidates(description, given, _HELD_SIDE), key=lambda each: (not each.has_path, _dullness(each)))


def _dullness(case: MazeCase) -> tuple[bool, ...]:
    """A good example has several steps, a wall, and a cell that is taken but is not on the path."""
    taken = set(Searcher(case.maze, case.description.search).finish().taken)
    is_short = len(case.path or taken) <= _LEAST_MOVES
    return is_short, WALL not in "".join(case.maze.grid), taken == set(case.path)


def _candidates(description: Description, given: Input, side: int) -> list[MazeCase]:
    side += 2 * has_ring(given)
    rows, cols = (min(max(side, least), most) for least, most in zip(given.smallest, given.largest, strict=True))
    if given.square:
        rows = cols = min(max(rows, cols), *given.largest)
    dice, cases = Dice(_SEED), []
    for attempt in range(_TRIES):
        shape = placed(given, rows, cols, dice, is_far_apart=attempt < _TRIES // 2)  # some directions never get far
        # The last tries are all open and all wall, for rules under which one outcome is rare.
        wall_share = {_TRIES - 2: 0, _TRIES - 1: 1}.get(attempt, _WALL_SHARE)
        maze = maze_from(description, _grid(shape, wall_share, dice), shape.entrance, shape.exit)
        if "allowed" in features_of(description, maze):  # some searches take very long in an open room
            cases.append(MazeCase.grouped(description, _SEED, maze))
    return cases


def _grid(shape: Shape, wall_share: float, dice: Dice) -> list[list[str]]:
    def sign(row: int, col: int) -> str:
        if (row, col) in (shape.entrance, shape.exit):
            return OPEN
        is_at_edge = row in (0, shape.rows - 1) or col in (0, shape.cols - 1)
        return WALL if (shape.walled and is_at_edge) or dice.fraction() < wall_share else OPEN

    return [[sign(row, col) for col in range(shape.cols)] for row in range(shape.rows)]
