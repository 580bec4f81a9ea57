"""Mistakes that no behaviour predicts, because in C they are undefined. They show in where the failures begin."""

from collections import Counter
from typing import NamedTuple

from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.mistakes.catalogue import Variant, capacity_mistake
from grader.exercises.maze.mistakes.prediction import Fit, Sighting

_SMALLEST_CAPACITY = 20  # below it, an overrun is more likely of some other array
_MOST_UNFELT = 4  # mazes that may come out right in spite of an overrun
_SLACK = 5  # slots; a full container may spoil the output a little before its last one
_LEAST_RIGHT_SQUARES, _LEAST_WRONG_OBLONGS = 3, 4
_TALL, _SQUARE, _WIDE = 1, 0, -1


class Fitted(NamedTuple):
    sighting: Sighting
    fit: Fit

    @property
    def leaning(self) -> int:
        maze = self.sighting.maze
        return _TALL if maze.rows > maze.cols else _WIDE if maze.rows < maze.cols else _SQUARE


def could_be_a_limit(description: Description, variant: Variant, failure: Fitted, overran: bool) -> bool:
    """Whether a maze that the variant gets wrong leaves it standing, as far as that one maze tells."""
    if failure.sighting.passed:
        return False
    if not variant.mistakes and failure.leaning != _SQUARE:
        return True
    return failure.fit.load >= _least_load(description, overran) or _is_stuck(failure)


def limits_that_explain(description: Description, variant: Variant, fitted: list[Fitted]) -> tuple[str, ...] | None:
    """What must be added to the variant to explain its failures, or None if nothing can."""
    explained = [each for each in fitted if each.fit.match == "whole"]
    failures = [each for each in fitted if each.fit.match != "whole"]
    gives_up = any(not each.fit.escapes for each in explained)
    broken = [each for each in failures if gives_up or not _is_stuck(each)]
    never_gives_up = ("never-gives-up",) if len(broken) < len(failures) else ()
    if not broken:
        return never_gives_up
    if _is_out_of_room(description, explained, broken):
        return (capacity_mistake(description), *never_gives_up)
    if not variant.mistakes and _needs_a_square(explained, failures):
        return ("square-only",)
    return None


def _least_load(description: Description, overran: bool) -> int:
    """Unless something says that it ran out of room, only the usual capacity is believed."""
    usual = description.capacity - 1
    return min(usual, _SMALLEST_CAPACITY) if overran else usual


def _is_stuck(failure: Fitted) -> bool:
    sighting, fit = failure
    if fit.escapes or fit.match != "begins" or (sighting.finished and not fit.goes_on):
        return False
    return sighting.answer.shows_search or not sighting.case.has_path  # a silent crash shows no search


def _is_out_of_room(description: Description, explained: list[Fitted], broken: list[Fitted]) -> bool:
    """Whether the load on the stack or queue, and not the maze's size, parts the failures from the rest."""
    capacity = description.capacity
    overran = any(each.sighting.overran for each in broken)
    first_failure = min(each.fit.load for each in broken)
    last_success = max((each.fit.load for each in explained if each.fit.load < first_failure), default=0)
    if first_failure < _least_load(description, overran):
        return False
    if not any(_is_no_larger(each, explained) for each in broken):
        return False
    if any((each.fit.load_at_difference or last_success) < last_success - _SLACK for each in broken):
        return False
    survivors = [each.sighting.answer for each in explained if each.fit.load > first_failure]
    if overran:
        return len(survivors) <= _MOST_UNFELT and (not survivors or first_failure > capacity)
    # A full stack that drops cells does no harm in a dead end.
    if survivors and not description.lists_cells:
        return False
    return last_success <= capacity and all(len(each.steps or each.result.route) <= capacity for each in survivors)


def _is_no_larger(failure: Fitted, explained: list[Fitted]) -> bool:
    """Whether the program has shown that it has room for as many rows, columns and waiting cells."""
    maze = failure.sighting.maze
    return (
        any(each.sighting.maze.rows >= maze.rows for each in explained)
        and any(each.sighting.maze.cols >= maze.cols for each in explained)
        and any(each.fit.crowd >= failure.fit.crowd for each in explained)
    )


def _needs_a_square(explained: list[Fitted], failures: list[Fitted]) -> bool:
    """Every square is right, and most wide mazes or most tall ones are wrong, one of them no larger."""
    good = Counter(each.leaning for each in explained if each.fit.escapes)
    bad = Counter(each.leaning for each in failures if each.fit.escapes)
    if good[_SQUARE] < _LEAST_RIGHT_SQUARES or bad[_SQUARE]:
        return False
    side = max(each.sighting.maze.rows for each in explained if each.leaning == _SQUARE)
    if all(max(each.sighting.maze.rows, each.sighting.maze.cols) > side for each in failures):
        return False
    return any(bad[leaning] >= max(_LEAST_WRONG_OBLONGS, 2 * good[leaning]) for leaning in (_WIDE, _TALL))
