"""Names the mistakes that explain what a program did on every maze. A wrong name is worse than none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.description.loading import handout_of
from grader.exercises.maze.mistakes.behaviour import Behaviour
from grader.exercises.maze.mistakes.catalogue import (
    BLIND_EDGE,
    DIRECTION_ORDER,
    Variant,
    base_mistake,
    forms_of,
    variants,
)
from grader.exercises.maze.mistakes.clues import clues_in
from grader.exercises.maze.mistakes.limits import Fitted, could_be_a_limit, limits_that_explain
from grader.exercises.maze.mistakes.order import MOST_TO_PERMUTE, Choice, choices_of, is_only_fit
from grader.exercises.maze.mistakes.prediction import Sighting, fit
from grader.exercises.maze.reading.parsed import Notation
from grader.results import Mistake
from grader.support.messages import Message, catalogue, message
from reference.maze import OPEN, Maze

MOST_AT_ONCE = 2  # changed behaviours; a change of notation or a limit may come on top
_LEAST_EVIDENCE = 3  # mazes with a printed search; many a broken search predicts "no path" everywhere


class _Explanation(NamedTuple):
    mistakes: tuple[str, ...]
    variant: Variant
    predicted: list[Sighting]


def diagnose(description: Description, sightings: Sequence[Sighting], notation: Notation) -> list[Mistake]:
    """The simplest explanation, gravest mistake first. If several are as simple, only what they share."""
    witnesses = sorted((each for each in sightings if not each.case.is_huge), key=_size)
    best: list[_Explanation] = []
    for variant in _suspects(description, witnesses):
        if best and len(variant.mistakes) > len(best[0].mistakes):
            break
        found = _explain(description, variant, witnesses)
        if found and (not best or len(found.mistakes) <= len(best[0].mistakes)):
            best = [each for each in best if len(each.mistakes) == len(found.mistakes)] + [found]
    if not best:
        return []
    names = [name for name in best[0].mistakes if all(name in each.mistakes for each in best)]
    if DIRECTION_ORDER in names and _may_lack_a_direction(description, best[0].variant, witnesses):
        names.remove(DIRECTION_ORDER)
    if notation.swapped:
        names.append("swapped-coordinates")
    if notation.offset:
        names.append(base_mistake(description))
    detail = _order_detail(description, best) if DIRECTION_ORDER in names else None
    return [named(description, name, detail if name == DIRECTION_ORDER else None) for name in names]


def named(description: Description, id: str, detail: Message | None = None) -> Mistake:
    """The handouts have advice in their own terms."""
    own_advice = f"{handout_of(description)}.{id}"
    return Mistake(id, message(own_advice if own_advice in catalogue("en") else f"maze.{id}"), detail)


def _size(sighting: Sighting) -> int:
    return sighting.maze.rows * sighting.maze.cols


def _suspects(description: Description, witnesses: list[Sighting]) -> Iterator[Variant]:
    clues = clues_in(description, witnesses)
    forms = forms_of(description, clues)
    if not any(OPEN in _edge(each.maze) for each in witnesses):
        forms.pop(BLIND_EDGE, None)  # behind walls it looks like any other way to overlook the exit
    right = Behaviour.of(description)
    if description.order_matters:
        return variants([right], forms, MOST_AT_ONCE)
    # Any order is right, so each is tried, and with it one mistake at a time.
    directions = description.search.directions
    orders = list(permutations(directions) if len(directions) <= MOST_TO_PERMUTE else clues.orders)
    own = [right.changed({"directions": order}) for order in [directions, *orders] if set(order) == set(directions)]
    return variants(own, forms, 1)


def _edge(maze: Maze) -> str:
    return maze.grid[0] + maze.grid[-1] + "".join(row[0] + row[-1] for row in maze.grid)


def _explain(description: Description, variant: Variant, witnesses: list[Sighting]) -> _Explanation | None:
    """A witness that refutes the variant moves to the front, where it will refute most others at once."""
    overran = any(each.overran for each in witnesses)
    fitted: list[Fitted] = []
    for at, sighting in enumerate(witnesses):
        each = Fitted(sighting, fit(variant.behaviour, sighting))
        if each.fit.match != "whole" and not could_be_a_limit(description, variant, each, overran):
            witnesses.insert(0, witnesses.pop(at))
            return None
        fitted.append(each)
    whole = [each for each in fitted if each.fit.match == "whole"]
    predicted = [each.sighting for each in whole if each.fit.load and each.sighting.answer.shows_search]
    if len(predicted) < _LEAST_EVIDENCE:
        return None
    limits = limits_that_explain(description, variant, fitted)
    return None if limits is None else _Explanation(variant.mistakes + limits, variant, predicted)


def _may_lack_a_direction(description: Description, variant: Variant, witnesses: list[Sighting]) -> bool:
    """A slip in a table of moves loses a direction, and can look just like trying it last."""
    right = description.search.directions
    slips = (
        tuple(dict.fromkeys((*right[:at], other, *right[at + 1 :]))) for at in range(len(right)) for other in right
    )
    for directions in dict.fromkeys(each for each in slips if len(each) < len(right)):
        slipped = variant._replace(behaviour=variant.behaviour.changed({"directions": directions}))
        if _explain(description, slipped, witnesses):
            return True
    return False


def _order_detail(description: Description, best: list[_Explanation]) -> Message | None:
    """Their order if only one fits, else the first choice that differs."""
    orders = [each.variant.behaviour.moving.directions for each in best]
    right, theirs = description.search.directions, replace(description.search, directions=orders[0])
    made: set[Choice] = set()
    for sighting in sorted(best[0].predicted, key=_size):
        choices = choices_of(sighting.maze, theirs)
        made |= {(a, b) for a, b in choices if all(order.index(a) < order.index(b) for order in orders)}
        if is_only_fit(orders[0], made):
            return message("detail.order", theirs=", ".join(orders[0]), right=", ".join(right))
    wrong = sorted((right.index(b), right.index(a)) for a, b in made if right.index(b) < right.index(a))
    if not wrong:
        return None
    due, taken = wrong[0]
    return message("detail.choice", taken=right[taken], due=right[due], right=", ".join(right))
