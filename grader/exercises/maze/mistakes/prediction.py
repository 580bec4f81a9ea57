"""Whether a behaviour predicts what a program printed on one maze."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Literal, NamedTuple

from grader.exercises.maze.answers import Answer, Result, result_of, step_of
from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.judging.comparing import accepted_route
from grader.exercises.maze.mistakes.behaviour import Behaviour, Moving, Printing, Walker
from grader.exercises.maze.reading.parsed import Step
from grader.exercises.maze.suite.case import MazeCase
from reference.maze import Cell, Maze
from reference.output import STEP_EVENTS
from reference.search import Event, Searcher
from reference.views import MARKED, Views

_LOOKAHEAD = 2000  # steps; marking a cell when it is taken can go on far longer than any output
_EVENTS_PER_CELL = 50  # likewise
_EARLY_STEPS = 8  # no limit is reached so soon


class Sighting(NamedTuple):
    """What a program did on one maze. `finished` is false after a crash or a limit."""

    case: MazeCase
    answer: Answer
    finished: bool = True
    flooded: bool = False
    overran: bool = False  # a sanitizer, an exception or the program itself said that it ran out of room
    passed: bool = False

    @property
    def maze(self) -> Maze:
        return self.case.maze


class Fit(NamedTuple):
    """How a sighting compares with a prediction. `begins`: alike as far as the shorter goes."""

    match: Literal["whole", "begins", "differs"]
    escapes: bool  # whether the behaviour reaches the exit
    load: int  # the slots that its stack, or a queue that does not wrap, would need
    crowd: int = 0  # the most cells that wait at once, where that is not the load
    load_at_difference: int | None = None
    goes_on: bool = False  # the program printed more steps than the behaviour has


ANYTHING = Fit("whole", escapes=True, load=0)  # the behaviour is undefined here, so it fits and proves nothing


def fit(behaviour: Behaviour, sighting: Sighting) -> Fit:
    description, start = sighting.case.description, behaviour.moving.start
    if start and not sighting.maze.is_open(start):
        return ANYTHING
    if not description.step_views:
        return _fit_result(behaviour, sighting)
    steps = _fit_steps(behaviour, sighting)
    if steps.match == "whole" and steps.load and sighting.finished and description.result_views:
        return steps._replace(match=_fit_result(behaviour, sighting).match)
    return steps


def _load(searcher: Searcher, description: Description) -> int:
    return searcher.added if description.search.kind == "queue" else searcher.most_waiting


class _State(NamedTuple):
    step: Step
    load: int
    is_printed: bool


def _states(walker: Walker, behaviour: Behaviour, description: Description) -> Iterator[_State]:
    searcher, printing = walker.searcher, behaviour.printing
    views = None if description.shows_current else Views(searcher, description.output)
    printed_at = STEP_EVENTS[printing.step_after]
    for event in walker.events():
        if event is printed_at or (event is Event.SKIPPED and printing.shows_skipped):
            is_printed = printing.exit_step or searcher.here is not searcher.way_out
            yield _State(step_of(description, searcher, views), _load(searcher, description), is_printed)


def _fit_steps(behaviour: Behaviour, sighting: Sighting) -> Fit:
    description, moving = sighting.case.description, behaviour.moving
    right, nearly_full = description.search, description.capacity - 1
    printed = sighting.answer.steps if sighting.finished else sighting.answer.steps[:-1]  # it may have been cut off
    walker = Walker(moving, description, sighting.maze)
    holds_more = (moving.kind, moving.marks) != (right.kind, right.marks)
    count, difference = 0, None
    for state in islice(_states(walker, behaviour, description), len(printed) + _LOOKAHEAD):
        if holds_more and walker.searcher.most_waiting >= nearly_full and difference is None:
            return ANYTHING  # it may overflow, or grow
        is_compared = state.is_printed and difference is None and count < len(printed)
        if is_compared and not _shows(printed[count], state.step, behaviour, sighting):
            if count < _EARLY_STEPS and state.load < nearly_full:
                return Fit("differs", escapes=True, load=0)
            difference = state.load
        count += state.is_printed
    load, crowd = _load(walker.searcher, description), walker.searcher.most_waiting
    found = Fit("begins", walker.escaped, load, crowd, difference, goes_on=len(printed) > count)
    if difference is not None:
        return found._replace(match="differs")
    ends_there = len(printed) == count or (moving.stops_on_sight and len(printed) == count + 1)
    if sighting.finished and ends_there and _fits_outcome(behaviour.printing, sighting, walker.escaped):
        return found._replace(match="whole")
    prints_more = holds_more or len(moving.directions) > len(right.directions) or moving.start
    if sighting.flooded and prints_more and 0 < len(printed) < count:
        return found._replace(match="whole")
    return found


def _fits_outcome(printing: Printing, sighting: Sighting, escaped: bool) -> bool:
    claims = sighting.answer.claims
    if not printing.tells_outcome or claims == {escaped}:
        return True
    return not claims and not sighting.case.description.has_words_for(escaped)


def _shows(step: Step, due: Step, behaviour: Behaviour, sighting: Sighting) -> bool:
    printing, description, maze = behaviour.printing, sighting.case.description, sighting.maze
    if not description.shows_current:
        return step == due
    draws_over_exit = step.grid and step.grid[maze.exit[0]][maze.exit[1]] == MARKED
    if not printing.tells_outcome and draws_over_exit and "exit" not in (description.output.marks_cover or ()):
        return False  # then more is wrong than its last line
    if printing.before_taking:  # its sign for the current cell may be on this one, the one before, or nowhere
        return Counter(step.waiting) == Counter([due.cell, *due.waiting])
    if printing.step_after == "expand" and step.cell == due.cell == maze.exit:  # it may expand that one too
        return not Counter(due.waiting) - Counter(step.waiting)
    if behaviour.moving.kind != "queue":  # a stack may be printed from either end
        return step.cell == due.cell and due.waiting in (step.waiting, step.waiting[::-1])
    return (step.cell, step.waiting) == (due.cell, due.waiting)


class _Walk(NamedTuple):
    searcher: Searcher
    path: list[Cell]  # to the exit, or as far as it got
    escapes: bool


@lru_cache(maxsize=1024)
def _walk(moving: Moving, description: Description, maze: Maze) -> _Walk | None:
    """None if it goes on for too long to follow."""
    walker = Walker(moving, description, maze)
    events = walker.events()
    for _ in islice(events, _EVENTS_PER_CELL * maze.rows * maze.cols):
        pass
    if next(events, None):
        return None
    searcher = walker.searcher
    return _Walk(searcher, searcher.path or searcher.here.cells(), walker.escaped)


def _fit_result(behaviour: Behaviour, sighting: Sighting) -> Fit:
    case, theirs, printing = sighting.case, sighting.answer, behaviour.printing
    description = case.description
    walk = _walk(behaviour.moving, description, case.maze)
    if not walk or (walk.escapes and printing.missing and len(walk.path) <= 2):  # an empty stack could print anything
        return ANYTHING
    if not walk.escapes and not description.output.not_found.strip() and not sighting.passed:
        return ANYTHING  # the task does not say what to print
    predicted = _printed(walk, printing, description)
    gives_up = theirs.result == result_of(description, walk.searcher, ())
    denies = False in theirs.claims or (gives_up and not description.has_words_for(False))
    says_it = theirs.result == predicted or _are_both_accepted(theirs, predicted, case)
    if walk.escapes:
        # A denial beside no other cells than the entrance and the exit is read as a remark.
        is_remark = denies and not printing.tells_outcome and len(walk.path) <= 2
        is_whole = (says_it or is_remark) and not (False in theirs.claims and printing.tells_outcome)
    elif printing.prints_visits or not behaviour.moving.backtracks:  # it may print as it goes
        is_whole = says_it or (gives_up and denies)
    else:
        is_whole = gives_up and (denies or not printing.tells_outcome)
    load = _load(walk.searcher, description) if behaviour.moving.backtracks else 1
    crowd = walk.searcher.most_waiting if description.search.kind == "queue" else 0
    if is_whole and sighting.finished:
        return Fit("whole", walk.escapes, load, crowd)
    begun = Result(route=predicted.route[: len(theirs.result.route)])
    return Fit("begins" if theirs.result == begun else "differs", walk.escapes, load, crowd)


def _printed(walk: _Walk, printing: Printing, description: Description) -> Result:
    cells = list(dict.fromkeys(walk.searcher.taken)) if printing.prints_visits else list(walk.path)
    if printing.missing:
        del cells[slice(*printing.missing)]
    result = result_of(description, walk.searcher, cells)
    if printing.backwards:
        result = result._replace(route=result.route[::-1], moves=result.moves[::-1])
    if printing.miscount:
        result = result._replace(counts=tuple(count + printing.miscount for count in result.counts))
    return result


def _are_both_accepted(theirs: Answer, predicted: Result, case: MazeCase) -> bool:
    """Where any shortest or any legal route is right, one right route is as good as another."""
    if case.description.output.accept == "exact" or theirs.result.route[:1] != predicted.route[:1]:
        return False
    return bool(accepted_route(theirs, case) and accepted_route(Answer(result=predicted), case))
