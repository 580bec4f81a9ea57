"""Names the mistakes that explain what a program did on every maze. A wrong name is worse than none."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.judge.verdicts import Notation
from grader.messages import Message, message
from grader.results import Mistake
from grader.tasks.base import Task
from grader.tasks.order import is_only_fit
from grader.tasks.variant import DIRECTION_ORDER, Fit, Sighting, Variant

MOST_AT_ONCE = 2  # wrong variants; a change of notation or a limit may come on top
_SMALLEST_CAPACITY = 20
_Fitted = tuple[Sighting, Fit]


class _Explanation(NamedTuple):
    mistakes: tuple[str, ...]
    variant: Variant


def diagnose(task: Task, sightings: Sequence[Sighting], notation: Notation) -> list[Mistake]:
    """The simplest explanation, gravest mistake first. If several are as simple, only what they share."""
    # Small mazes that the program got wrong refute most variants at once.
    right = next(iter(task.variants([], 0))).search
    sightings = sorted(sightings, key=lambda each: (right.fit(each).match == "whole", len(each.reading.steps) // 8))
    best: list[_Explanation] = []
    for variant in task.variants(sightings, MOST_AT_ONCE):
        if best and len(variant.mistakes) > len(best[0].mistakes):
            break
        if (limits := _limits_that_explain(task, variant, sightings)) is not None:
            found = _Explanation(variant.mistakes + limits, variant)
            if not best or len(found.mistakes) <= len(best[0].mistakes):
                best = [each for each in best if len(each.mistakes) == len(found.mistakes)] + [found]
    if not best:
        return []
    names = [name for name in best[0].mistakes if all(name in each.mistakes for each in best)]
    names += ["swapped-coordinates"] * notation.swapped + [task.other_base] * bool(notation.offset)
    details = {DIRECTION_ORDER: _order_detail(task, best, sightings)} if DIRECTION_ORDER in names else {}
    return [named(task, name, details.get(name)) for name in names]


def named(task: Task, id: str, detail: Message | None = None) -> Mistake:
    return Mistake(id, message(f"{task.name}.{id}"), detail)


def _limits_that_explain(task: Task, variant: Variant, sightings: Sequence[Sighting]) -> tuple[str, ...] | None:
    """What must be added to the variant to explain the rest, or None if nothing can.

    In C these are undefined behaviour, which no variant predicts. They show in where the failures begin.
    """
    explained: list[_Fitted] = []
    stuck: list[_Fitted] = []
    broken: list[_Fitted] = []
    for sighting in sightings:
        fit = variant.search.fit(sighting)
        if fit.match == "whole":
            explained.append((sighting, fit))
        elif not fit.escapes and fit.match == "begins" and (fit.goes_on or not sighting.finished):
            stuck.append((sighting, fit))
        elif fit.load >= _SMALLEST_CAPACITY or (not variant.mistakes and sighting.maze.rows != sighting.maze.cols):
            broken.append((sighting, fit))
        else:
            return None
    if sum(fit.load > 0 for _, fit in explained) < 4:  # too little was really predicted
        return None
    if any(not fit.escapes for _, fit in explained):  # it does give up, so this is something else
        stuck, broken = [], broken + stuck
    never_gives_up = ("never-gives-up",) * bool(stuck)
    if not broken:
        return never_gives_up
    if _is_out_of_room(task, explained, broken):
        return (task.capacity_mistake, *never_gives_up)
    return ("square-only",) if not variant.mistakes and _needs_a_square(explained, broken + stuck) else None


def _is_out_of_room(task: Task, explained: list[_Fitted], broken: list[_Fitted]) -> bool:
    """Whether the load on the stack or queue, and not the maze's size, parts the failures from the rest."""
    first_failure = min(fit.load for _, fit in broken)
    last_success = max((fit.load for _, fit in explained if fit.load < first_failure), default=0)
    roomiest = [max(sizes) for sizes in zip(*map(_sizes, explained), strict=True)]
    is_within_size = any(
        all(size <= most for size, most in zip(_sizes(each), roomiest, strict=True)) for each in broken
    )
    goes_wrong_sooner = any((fit.load_at_difference or last_success) < last_success - 5 for _, fit in broken)
    if first_failure < _SMALLEST_CAPACITY or not is_within_size or goes_wrong_sooner:
        return False
    survivors = [fit for _, fit in explained if fit.load > first_failure]
    if any(sighting.overran for sighting, _ in broken):
        return len(survivors) <= 4 and (not survivors or first_failure > task.capacity)  # an overrun may go unfelt
    return not survivors and last_success <= task.capacity <= first_failure + 1


def _sizes(fitted: _Fitted) -> tuple[int, int, int]:
    return fitted[0].maze.rows, fitted[0].maze.cols, fitted[1].crowd


def _needs_a_square(explained: list[_Fitted], broken: list[_Fitted]) -> bool:
    def leanings(fitted: list[_Fitted]) -> list[int]:
        return [
            (each.maze.rows > each.maze.cols) - (each.maze.rows < each.maze.cols) for each, fit in fitted if fit.escapes
        ]

    good, bad = leanings(explained), leanings(broken)
    return set(bad) == {-1, 1} and good.count(0) >= 3 and len(bad) >= 2 * (len(good) - good.count(0))


def _order_detail(task: Task, best: list[_Explanation], sightings: Sequence[Sighting]) -> Message | None:
    """Their order if only one fits, else the first choice that differs."""
    orders = [each.variant.search.directions for each in best]
    made = set().union(*(task.choices(each.maze, orders[0]) for each in sightings))
    made = {(a, b) for a, b in made if all(order.index(a) < order.index(b) for order in orders)}
    right = task.rules.directions
    if is_only_fit(orders[0], made):
        return message("detail.order", theirs=", ".join(orders[0]), right=", ".join(right))
    wrong = sorted((right.index(b), right.index(a)) for a, b in made if right.index(b) < right.index(a))
    if not wrong:
        return None
    return message("detail.choice", taken=right[wrong[0][1]], due=right[wrong[0][0]], right=", ".join(right))
