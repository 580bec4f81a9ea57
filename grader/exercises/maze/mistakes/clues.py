"""What a program's outputs suggest about its direction order and its start."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, permutations

from grader.exercises.maze.answers import route_in
from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.mistakes.catalogue import TEXTBOOK_START, Clues, Order
from grader.exercises.maze.mistakes.order import (
    MOST_TO_PERMUTE,
    Choice,
    choices_in_steps,
    choices_on_path,
    fitting_order,
    is_only_fit,
    reorderings,
)
from grader.exercises.maze.mistakes.prediction import Sighting
from reference.maze import COMPASS, Cell
from reference.views import direction

_TELLING_STEPS = 40
_TEXTBOOK_ORDERS = (("N", "S", "W", "E"), ("E", "W", "S", "N"), tuple(sorted(COMPASS, key=COMPASS.__getitem__)))


def clues_in(description: Description, sightings: Sequence[Sighting]) -> Clues:
    """`sightings` come smallest first."""
    right = description.search.directions
    straight = tuple(way for way in right if len(way) == 1)
    orders: list[Order | None] = []
    if description.search.kind == "backtrack" and description.route_view:
        orders += [_order_of_paths(description, sightings, ways) for ways in dict.fromkeys([right, straight])]
    elif description.search.kind == "backtrack" and len(right) <= MOST_TO_PERMUTE:
        orders += permutations(right)
    elif "waiting" in description.step_views:
        choices = {choice for each in sightings for choice in choices_in_steps(each.answer.steps[:_TELLING_STEPS], ())}
        orders += [fitting_order(choices, ways) for ways in (right, tuple(COMPASS))]
    if description.search.kind == "backtrack":
        orders += [*_TEXTBOOK_ORDERS[:2], *reorderings(straight), _TEXTBOOK_ORDERS[2]]
    starts = Counter(filter(None, map(_first_cell, sightings))).most_common(1)
    return Clues(list(filter(None, orders)), starts[0][0] if starts else TEXTBOOK_START)


def _first_cell(sighting: Sighting) -> Cell | None:
    steps, route = sighting.answer.steps, sighting.answer.result.route
    return steps[0].cell if steps else route[0] if route else None


def _order_of_paths(description: Description, sightings: Sequence[Sighting], directions: Order) -> Order | None:
    """The order that the printed paths show as far as they are legal: a search leads to any cell as to the exit."""
    choices: set[Choice] = set()
    for sighting in sightings:
        maze = sighting.maze
        cells = list(dict.fromkeys([maze.entrance, *route_in(sighting.answer, description, maze)]))
        legal = cells[:1]
        for here, onward in pairwise(cells):
            if not maze.is_open(onward) or direction(here, onward) not in directions:
                break
            legal.append(onward)
        choices |= set(choices_on_path(maze, legal, directions))
        order = fitting_order(choices, directions)
        if not order or is_only_fit(order, choices):  # larger mazes can add nothing
            return order
    return fitting_order(choices, directions)
