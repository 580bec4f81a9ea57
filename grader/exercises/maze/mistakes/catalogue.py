"""The known mistakes, gravest first. Each is the task's own behaviour with a key or two changed.

To add one, give it a row in `_ROWS`, and its words in the locales' `mistakes.toml` and `pages.toml`.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, permutations, product
from typing import Any, NamedTuple

from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.mistakes.behaviour import Behaviour
from grader.exercises.maze.mistakes.order import MOST_TO_PERMUTE, reorderings
from reference.maze import COMPASS, Cell

DIRECTION_ORDER, WRONG_OUTCOME, FIXED_START = "direction-order", "wrong-outcome", "fixed-start"
BLIND_EDGE = "bounds-off-by-one"
TEXTBOOK_START = (1, 0)

Form = dict[str, Any]  # one way to make a mistake, as changes to a behaviour
Order = tuple[str, ...]

_PATH_ENDS = ((0, 1), (-1, None), (-2, -1), (-3, -2), (-2, None))
_EDGES = ("N", "S", "W", "E", "NW", "SE", "NSWE")


class Clues(NamedTuple):
    """What a program's outputs suggest: direction orders to try besides the likely ones, and where it starts."""

    orders: Sequence[Order] = ()
    start: Cell = TEXTBOOK_START


class Variant(NamedTuple):
    mistakes: tuple[str, ...]
    behaviour: Behaviour


class _Task:
    """The questions that the rows ask of a description."""

    def __init__(self, description: Description, clues: Clues) -> None:
        search, output, given = description.search, description.output, description.input
        self.search, self.output, self.clues = search, output, clues
        self.backtracks = search.kind == "backtrack"
        self.has_steps = bool(description.step_views)
        self.prints_waiting = "waiting" in description.step_views and description.shows_current
        self.lists_path = bool(description.result_views & {"path", "path_backwards"})
        self.lists_moves = "moves" in description.result_views
        self.shows_route = bool(description.route_view)
        self.shows_more_than_outcome = bool(description.step_views or description.result_views)
        self.counts = bool(description.count_views)
        self.has_diagonals = any(len(way) == 2 for way in search.directions)
        self.order_matters = description.order_matters
        self.has_own_entrance = given.ends != "corners"
        self.has_open_edges = not given.border and given.ends != "edge"
        self.can_fail = not given.always_solvable

    def orders(self, directions: Order) -> list[Form]:
        """The orders of just these directions that are worth trying, but for the task's own."""
        is_few = len(directions) <= MOST_TO_PERMUTE
        likely = [directions, *(permutations(directions) if is_few and not self.backtracks else ())]
        if set(directions) == set(self.search.directions):
            likely += reorderings(directions)
        tried = dict.fromkeys([*self.clues.orders, *likely, tuple(COMPASS)])
        fitting = [order for order in tried if set(order) == set(directions)]
        return [{"directions": order} for order in fitting if order != self.search.directions]

    def other_directions(self, directions: Order) -> list[Form]:
        is_other = set(directions) != set(self.search.directions) and len(directions) > 1
        return self.orders(directions) if is_other else []

    @property
    def straight(self) -> Order:
        return tuple(way for way in self.search.directions if len(way) == 1)

    @property
    def with_diagonals(self) -> Order:
        right = self.search.directions
        return right + tuple(way for way in COMPASS if len(way) == 2 and way not in right)


class _Row(NamedTuple):
    """`is_of_search`: a maze in a source must be able to show it, or the program's search goes untested."""

    id: str
    applies: Callable[[_Task], bool]
    forms: Callable[[_Task], list[Form]]
    is_of_search: bool = False


def _each(key: str, *values: object) -> Callable[[_Task], list[Form]]:
    return lambda _: [{key: value} for value in values]


def _marking_on_take(_: _Task) -> list[Form]:
    skips = {"marks": "on-take", "repeats": "skip"}
    return [{"marks": "on-take"}, skips, skips | {"shows_skipped": True}]


def _may_mistake_the_parent(task: _Task) -> bool:
    """Under a stack, the last parent is a cell's own, and no program keeps the first by a slip."""
    is_open_to_doubt = task.search.kind == "queue" or task.search.parent == "first"
    return task.search.marks == "on-take" and task.shows_route and task.order_matters and is_open_to_doubt


def _other_parent(task: _Task) -> list[Form]:
    return [{"parent": "first" if task.search.parent == "last" else "last"}]


_ROWS = (
    _Row(
        "stack-not-queue",
        lambda t: t.search.kind == "queue" and t.shows_more_than_outcome,
        _each("kind", "stack"),
        True,
    ),
    _Row("queue-not-stack", lambda t: t.search.kind != "queue" and t.has_steps, _each("kind", "queue"), True),
    _Row(
        "mark-on-dequeue",
        lambda t: t.has_steps and not t.backtracks and t.search.marks == "on-add",
        _marking_on_take,
        True,
    ),
    _Row("marks-too-early", lambda t: t.has_steps and t.search.marks == "on-take", _each("marks", "on-add"), True),
    _Row(
        "skips-repeats",
        lambda t: t.has_steps and t.search.marks == "on-take" and t.search.repeats == "redo",
        lambda _: [{"repeats": "skip"}, {"repeats": "skip", "shows_skipped": True}],
    ),
    _Row(
        "redoes-repeats",
        lambda t: t.has_steps and t.search.repeats == "skip",
        lambda _: [{"repeats": "redo"}, {"shows_skipped": True}],
    ),
    _Row(
        FIXED_START,
        lambda t: t.has_own_entrance,
        lambda t: [{"start": t.clues.start, "marks_entrance": marks} for marks in (True, False)],
    ),
    _Row(
        "diagonals",
        lambda t: not (t.backtracks and t.has_diagonals),
        lambda t: t.other_directions(t.with_diagonals),
        True,
    ),
    _Row("no-diagonals", lambda t: t.backtracks or t.has_diagonals, lambda t: t.other_directions(t.straight), True),
    _Row("no-backtracking", lambda t: t.backtracks, _each("backtracks", False), True),
    _Row("prints-dead-ends", lambda t: t.shows_route and not t.lists_moves, _each("prints_visits", True), True),
    _Row("counts-visits", lambda t: t.counts and not t.shows_route, _each("prints_visits", True), True),
    _Row(
        "shortest-path",
        lambda t: t.search.kind != "queue" and not t.has_steps and t.order_matters,
        _each("kind", "queue"),
        True,
    ),
    _Row(
        "pushes-all-neighbours",
        lambda t: t.backtracks and t.order_matters,
        lambda _: [{"kind": "stack"}, {"kind": "stack", "adds_backwards": True}],
        True,
    ),
    _Row(
        "one-neighbour-at-a-time",
        lambda t: t.search.kind == "stack" and t.order_matters,
        lambda _: [{"kind": "backtrack"}, {"kind": "backtrack", "adds_backwards": True}],
    ),
    _Row(
        BLIND_EDGE,
        lambda t: t.has_open_edges and (t.has_own_entrance or not t.backtracks),
        _each("blind_edges", *_EDGES),
    ),
    _Row(
        "print-before-dequeue",
        lambda t: t.prints_waiting and not t.backtracks and t.output.step_after != "expand",
        lambda t: [{"before_taking": True, "step_after": t.output.step_after}],
    ),
    _Row(
        "print-after-enqueue",
        lambda t: t.prints_waiting and t.output.step_after != "expand",
        _each("step_after", "expand"),
    ),
    _Row(
        "print-before-adding",
        lambda t: t.prints_waiting and t.output.step_after == "expand",
        _each("step_after", "mark"),
    ),
    _Row(
        "stops-on-seeing-exit",
        lambda t: t.has_steps and t.search.stops == "at-exit",
        lambda t: [{"stops_on_sight": True, "exit_step": t.output.exit_step}],
    ),
    _Row("exit-not-printed", lambda t: t.has_steps and t.output.exit_step, _each("exit_step", False)),
    _Row("missing-cell", lambda t: t.lists_path, _each("missing", *_PATH_ENDS)),
    _Row("length-off-by-one", lambda t: t.counts, _each("miscount", 1, -1)),
    _Row(WRONG_OUTCOME, lambda t: t.can_fail, _each("tells_outcome", False)),
    _Row(DIRECTION_ORDER, lambda t: t.order_matters, lambda t: t.orders(t.search.directions), True),
    _Row("other-parent", _may_mistake_the_parent, _other_parent),
    _Row(
        "marks-the-exit",
        lambda t: not t.search.marks_exit and t.prints_waiting,
        lambda t: [{"marks_exit": True}, {"marks_exit": True, "stops": "when-empty", "exit_step": t.output.exit_step}],
    ),
    _Row(
        "no-corner-cutting",
        lambda t: t.backtracks or t.has_diagonals,
        lambda t: [{"corner_walls": walls} for walls in (1, 0) if t.has_diagonals],
    ),
    _Row("takes-exit-early", lambda t: t.backtracks and t.order_matters, _each("grabs_exit", True)),
    _Row("reversed-path", lambda t: t.lists_path or t.lists_moves, _each("backwards", True)),
)
OF_SEARCH = frozenset(row.id for row in _ROWS if row.is_of_search)


def forms_of(description: Description, clues: Clues = Clues()) -> dict[str, list[Form]]:  # noqa: B008
    """Each mistake that a program for this task can make, with the ways to make it."""
    task = _Task(description, clues)
    return {row.id: row.forms(task) for row in _ROWS if row.applies(task)}


def variants(right: Sequence[Behaviour], forms: dict[str, list[Form]], most: int) -> Iterator[Variant]:
    """The right behaviours, then every form of every mistake, alone and with up to `most` in all."""
    for count in range(most + 1):
        for mistakes in combinations(forms, count):
            for changes in product(*(forms[mistake] for mistake in mistakes)):
                merged = {key: value for change in changes for key, value in change.items()}
                if len(merged) == sum(map(len, changes)):  # two changes to one key exclude each other
                    for behaviour in dict.fromkeys(each.changed(merged) for each in right):
                        yield Variant(mistakes, behaviour)


def capacity_mistake(description: Description) -> str:
    return "queue-no-wrap" if description.search.kind == "queue" else "stack-overflow"


def base_mistake(description: Description) -> str:
    """Counting rows and columns from the other number."""
    return "zero-based" if description.output.count_from else "one-based"


def mistake_ids(description: Description) -> list[str]:
    """With those that no behaviour predicts, and that show in other ways."""
    ids = [*forms_of(description), capacity_mistake(description)]
    if description.lists_cells:
        ids.append(base_mistake(description))
    if not description.input.always_solvable:
        ids.append("never-gives-up")
    if not description.input.square:
        ids.append("square-only")
    if description.lists_cells:
        ids.append("swapped-coordinates")
    return [*ids, "ignores-input"]
