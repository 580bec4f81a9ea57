"""Makes mazes from recipes. The same seed gives the same mazes everywhere."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.suite.case import MazeCase
from grader.exercises.maze.suite.corridors import lay_detour, lay_windows
from grader.exercises.maze.suite.features import features_of
from grader.exercises.maze.suite.recipes import DETOUR, Recipe, recipes_for, within_promise
from grader.exercises.maze.suite.shapes import Shape, maze_from, placed
from grader.exercises.maze.suite.walls import lay_walls
from grader.support.dice import Dice
from reference.maze import Maze

_TRIES, _CANDIDATES = 120, 24
_CELLS_PER_RECIPE, _LEAST_TRIES = 300_000, 4  # large mazes get fewer tries
_MOST_FILLED_CELLS = 15 * 15
_CANDIDATES_IN_WINDOWS = 8
_POOL_ROUNDS, _POOL_TRIES, _POOL_DETOURS = 6, 6, 3


@dataclass(frozen=True)
class Generator:
    """With a `shape` it makes mazes to put into a program's source, whose container has `room` slots."""

    name: str  # of the task; it is part of each seed
    description: Description
    shape: Shape | None = None
    room: int | None = None
    most_cells: int | None = None  # larger recipes are left out

    def cases(self, seed: str, *, hidden: bool, unlike: Iterable[Maze] = ()) -> list[MazeCase]:
        """One maze for each recipe that the task, and the shape, leave room for."""
        cases, taken = [], set(unlike)
        for recipe in self._recipes():
            if maze := self._best(recipe, Dice(seed, self.name, recipe.name), taken):
                taken.add(maze)
                name = f"hidden-{recipe.name}" if hidden else recipe.name
                cases.append(MazeCase(self.description, name, recipe.group, maze, hidden))
        return cases

    def pool(self, seed: str) -> Iterator[MazeCase]:
        """Many more ordinary mazes, each among the first that fit its recipe."""
        ordinary = [each for each in self._recipes() if each.group != "capacity"]
        recipes = [each._replace(prefers="has-rival" if "has-rival" in each.prefers else "") for each in ordinary]
        recipes.sort(key=lambda each: each.own_size)  # the larger ones catch more at once
        recipes += [within_promise(DETOUR, self.description)] * _POOL_DETOURS
        dice = Dice(seed, self.name, "pool")
        for recipe in recipes * _POOL_ROUNDS:
            if maze := self._best(recipe, dice, set(), _POOL_TRIES):
                yield MazeCase(self.description, recipe.name, recipe.group, maze)

    def _recipes(self) -> list[Recipe]:
        recipes = [each for each in recipes_for(self.description) if not (self.shape and each.own_size)]
        return [each for each in recipes if not self.most_cells or each.rows[1] * each.cols[1] <= self.most_cells]

    @property
    def _has_windows(self) -> bool:
        return bool(self.shape and self.shape.rows * self.shape.cols > _MOST_FILLED_CELLS)

    def _best(self, recipe: Recipe, dice: Dice, taken: set[Maze], tries: int = _TRIES) -> Maze | None:
        needs, prefers = {"allowed", *recipe.needs.split()}, set(recipe.prefers.split())
        enough = _CANDIDATES_IN_WINDOWS if self._has_windows else _CANDIDATES
        affordable = max(_LEAST_TRIES, _CELLS_PER_RECIPE // (recipe.rows[1] * recipe.cols[1]))
        candidates: list[tuple[int, Maze]] = []
        for attempt in range(min(tries, affordable)):
            maze = self._attempt(recipe, dice, attempt)
            features = set() if maze in taken else features_of(self.description, maze, self.room)
            if self.shape and "long" not in needs and "long" in features and not self._has_windows:
                features.add("fits")  # in a filled maze of some size, every search is long
            if needs <= features:
                candidates.append((len(prefers & features), maze))
                if prefers <= features or len(candidates) == enough:
                    break
        return max(candidates, key=lambda candidate: candidate[0])[1] if candidates else None

    def _attempt(self, recipe: Recipe, dice: Dice, attempt: int) -> Maze:
        shape, directions = self.shape or self._own_shape(recipe, dice), self.description.search.directions
        # Other rules or another size may need more or fewer walls, so the range widens as tries fail.
        thinning = 1 + (dice.fraction() - 0.5) * 2 * attempt / _TRIES
        if recipe.layout == "detour":
            grid = lay_detour(recipe, shape, directions, dice)
        elif self._has_windows:
            grid = lay_windows(recipe, shape, directions, dice, thinning)
        else:
            grid = lay_walls(recipe, shape, dice, thinning)
        return maze_from(self.description, grid, shape.entrance, shape.exit)

    def _own_shape(self, recipe: Recipe, dice: Dice) -> Shape:
        given = self.description.input
        rows = dice.between(*recipe.rows)
        cols = rows if given.square else dice.between(*recipe.cols)
        return placed(given, rows, cols, dice, recipe.is_far_apart)
