"""The kinds of maze that are generated. Only the `capacity` group needs more than the usual stack or queue."""

from typing import Literal, NamedTuple

from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.description.loading import handout_of
from grader.exercises.maze.suite.case import NO_PATH
from grader.exercises.maze.suite.shapes import has_ring


class Recipe(NamedTuple):
    """A maze must have the features in `needs`; of several, the one with most of `prefers` is taken.

    `walls` is the share of walls: scattered, or left standing of a carved or winding layout.
    A recipe with `own_size` means nothing at any other size, so it is not put into a source.
    """

    name: str
    group: str
    rows: tuple[int, int]
    cols: tuple[int, int]
    layout: Literal["scattered", "carved", "winding", "detour"]
    walls: float
    needs: str
    prefers: str = ""
    sealed: Literal["entrance", "exit", None] = None
    own_size: bool = False
    is_far_apart: bool = False  # its ends lie in opposite corners


_ALL_WAYS = "goes-N goes-NE goes-E goes-SE goes-S goes-SW goes-W goes-NW"
_EARLY, _LATE = "choice-1 choice-2 choice-3 choice-4", "choice-4 choice-5 choice-6 choice-7"
_ONE_AT_A_TIME = (
    Recipe("tiny", "basics", (2, 3), (2, 3), "scattered", 0.3, "path fits", own_size=True),
    Recipe("small", "basics", (5, 7), (5, 7), "scattered", 0.4, "path fits", "between-walls"),
    Recipe("corridors", "basics", (7, 9), (7, 11), "carved", 1, "path fits"),
    Recipe("single-row", "shapes", (1, 1), (9, 50), "scattered", 0, "path fits", own_size=True),
    Recipe("single-column", "shapes", (9, 50), (1, 1), "scattered", 0, "path fits", own_size=True),
    Recipe("wide", "shapes", (4, 6), (14, 22), "carved", 0.9, "path fits", own_size=True),
    Recipe("tall", "shapes", (14, 22), (4, 6), "carved", 0.9, "path fits", own_size=True),
    Recipe("open-room", "shapes", (6, 9), (6, 9), "scattered", 0.08, "path fits"),
    Recipe("every-direction", "search", (9, 13), (9, 13), "carved", 0.95, "path fits", _ALL_WAYS),
    Recipe("long-backtracking", "search", (9, 13), (9, 13), "carved", 0.95, "path fits", "long-backtracking"),
    Recipe("early-forks", "search", (8, 11), (8, 11), "scattered", 0.35, "path fits", f"backtracking {_EARLY}"),
    Recipe("late-forks", "search", (8, 11), (8, 11), "carved", 0.9, "path fits", _LATE),
    Recipe("beside-the-exit", "search", (5, 8), (5, 8), "scattered", 0.3, "path fits passes-exit"),
    Recipe("long-path", "capacity", (17, 21), (17, 21), "winding", 1, "long-path", own_size=True, is_far_apart=True),
    Recipe("longest-path", "capacity", (46, 50), (46, 50), "winding", 1, "long-path", own_size=True, is_far_apart=True),
    Recipe("sealed-entrance", NO_PATH, (3, 6), (3, 6), "scattered", 0.3, "no-path", sealed="entrance"),
    Recipe("sealed-exit", NO_PATH, (6, 9), (6, 9), "scattered", 0.25, "no-path fits", "explores", "exit"),
    Recipe("cut-off", NO_PATH, (7, 11), (7, 11), "scattered", 0.55, "no-path fits", "explores backtracking"),
)

_EDGES = "top-edge bottom-edge left-edge right-edge"
_WAYS = "goes-N goes-S goes-W goes-E choice-1 choice-2 choice-3"
_ALL_AT_ONCE = (
    Recipe("tiny", "basics", (2, 3), (2, 3), "scattered", 0.2, "path fits", own_size=True),
    Recipe("small", "basics", (5, 6), (5, 6), "scattered", 0.3, "path fits", "explores"),
    Recipe("corridors", "basics", (7, 9), (7, 9), "carved", 1, "path fits", "explores"),
    Recipe("single-row", "shapes", (1, 1), (7, 30), "scattered", 0, "path fits", "explores", own_size=True),
    Recipe("single-column", "shapes", (7, 30), (1, 1), "scattered", 0, "path fits", "explores", own_size=True),
    Recipe("wide", "shapes", (3, 5), (12, 18), "scattered", 0.25, "path fits", "explores", own_size=True),
    Recipe("tall", "shapes", (12, 18), (3, 5), "scattered", 0.25, "path fits", "explores", own_size=True),
    Recipe("open-edges", "shapes", (5, 7), (5, 7), "scattered", 0.2, "path fits", _EDGES),
    Recipe("open-room", "search", (5, 7), (5, 7), "scattered", 0.04, "path fits", "loop explores"),
    Recipe("every-direction", "search", (7, 9), (7, 9), "scattered", 0.25, "path fits", _WAYS),
    Recipe("exit-queued-twice", "search", (5, 7), (5, 7), "scattered", 0.2, "path fits", "exit-twice explores"),
    Recipe("loops", "search", (7, 9), (7, 9), "carved", 0.7, "path fits", "loop exit-waits explores"),
    Recipe("queue-wraps", "capacity", (13, 14), (13, 14), "scattered", 0.15, "path long"),
    Recipe("long-corridors", "capacity", (15, 15), (15, 17), "carved", 0.9, "path long"),
    Recipe("sealed-entrance", NO_PATH, (3, 6), (3, 6), "scattered", 0.3, "no-path", sealed="entrance"),
    Recipe("sealed-exit", NO_PATH, (5, 7), (5, 7), "scattered", 0.15, "no-path fits", "explores", "exit"),
    Recipe("cut-off", NO_PATH, (7, 9), (7, 9), "scattered", 0.42, "no-path fits", "explores"),
)

# Where only the way out is printed, it must be long and have rivals, or a wrong search finds it too.
_FOR_RESULTS = (
    Recipe("two-ways", "search", (7, 9), (7, 9), "scattered", 0.25, "path fits", "winds loop", is_far_apart=True),
    Recipe("way-back", "search", (7, 9), (7, 9), "carved", 0.85, "path fits", "winds loop"),
)

_WALLS_WITH_LOOPS = 0.8

DETOUR = Recipe("detour", "shapes", (5, 8), (5, 8), "detour", 1, "path fits")


def recipes_for(description: Description) -> list[Recipe]:
    """Each within what the course promised. Sizes count the ring of wall, where there is one."""
    given, search = description.input, description.search
    recipes = list(_ONE_AT_A_TIME if search.kind == "backtrack" else _ALL_AT_ONCE)
    if not handout_of(description):
        recipes = [_renamed(each, description) for each in recipes]
        if not description.step_views:
            recipes = [_with_rivals(each, description) for each in (*recipes, *_FOR_RESULTS)]
        recipes += _at_the_largest_size(description)
    if given.always_solvable:
        recipes = [each for each in recipes if each.group != NO_PATH]
    if given.square:
        recipes = [each for each in recipes if not (each.group == "shapes" and each.own_size)]
    sized = [(each, within_promise(each, description)) for each in recipes]
    is_line = 1 + 2 * has_ring(given), 1 + 2 * has_ring(given)
    return [new for old, new in sized if (1, 1) not in (old.rows, old.cols) or is_line in (new.rows, new.cols)]


def within_promise(recipe: Recipe, description: Description) -> Recipe:
    given = description.input
    ring = 2 * has_ring(given)
    smallest, largest = given.smallest, given.largest
    if given.square:
        smallest, largest = (max(smallest), max(smallest)), (min(largest), min(largest))

    def clamped(sides: tuple[int, int], axis: int) -> tuple[int, int]:
        low, high = (min(max(side + ring, smallest[axis]), largest[axis]) for side in sides)
        return low, high

    return recipe._replace(rows=clamped(recipe.rows, 0), cols=clamped(recipe.cols, 1))


def _renamed(recipe: Recipe, description: Description) -> Recipe:
    """A name must not speak of what the task lacks."""
    names = {"queue-wraps": "many-cells"} if description.search.kind == "stack" or not description.search.slots else {}
    if description.search.marks_exit or not description.step_views:
        names["exit-queued-twice"] = "forks"
    return recipe._replace(name=names.get(recipe.name, recipe.name))


def _with_rivals(recipe: Recipe, description: Description) -> Recipe:
    """What the steps would show, a way out can show only by being long, and by having rivals."""
    if recipe.group == NO_PATH or (1, 1) in (recipe.rows, recipe.cols):
        return recipe
    wanted = ["far", "has-rival"] if description.route_view and recipe.layout == "scattered" else ["far"]
    if description.count_views and not description.route_view:  # a length can be guessed from where the ends are
        wanted += ["indirect", "misleads"]
        if recipe.layout == "scattered" and recipe.name != "tiny":
            recipe = recipe._replace(layout="carved", walls=_WALLS_WITH_LOOPS)
    kept = recipe.prefers.split() if description.search.kind == "backtrack" or recipe in _FOR_RESULTS else []
    return recipe._replace(prefers=" ".join(kept + wanted))


def _at_the_largest_size(description: Description) -> list[Recipe]:
    rows, cols = ((side, side) for side in description.input.largest)
    if description.step_views - {"cell"}:  # each step is long, so the search had better be short
        return [Recipe("largest", "capacity", rows, cols, "scattered", 0.3, "path", "brief", own_size=True)]
    return [
        Recipe("largest", "capacity", rows, cols, "scattered", 0.15, "path", own_size=True, is_far_apart=True),
        Recipe("largest-winding", "capacity", rows, cols, "winding", 1, "path", own_size=True, is_far_apart=True),
    ]
