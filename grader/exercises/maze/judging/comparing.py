"""The verdict for an output that is not the exact text."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

from grader.exercises.maze import paths
from grader.exercises.maze.answers import Answer, Result, result_of, right_answer, route_in
from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.mistakes.order import MOST_TO_PERMUTE, choices_in_steps, fitting_order, reorderings
from grader.exercises.maze.suite.case import MazeCase
from grader.results import Verdict
from reference.maze import Cell
from reference.search import Search, Searcher

_MOST_CELLS_TO_REORDER = 10_000  # each other order costs a search


def compare(theirs: Answer, case: MazeCase) -> Verdict:
    description = case.description
    if not tells_outcome(theirs, case):
        return Verdict.OTHER_ORDER if _loses_other_cells(theirs, case) else Verdict.WRONG_ANSWER
    if _says_the_same(theirs, case.answer) or accepted_route(theirs, case):
        return Verdict.WRONG_FORMAT
    if description.order_matters and _is_other_order(theirs, case):
        return Verdict.OTHER_ORDER
    return Verdict.WRONG_ANSWER


def tells_outcome(theirs: Answer, case: MazeCase) -> bool:
    """A path speaks for itself. Otherwise the outcome must be said, if the task has words for it."""
    description = case.description
    if description.has_words_for(case.has_path) and not (case.has_path and description.result_views):
        return theirs.claims == {case.has_path}
    return theirs.claims <= {case.has_path}


def accepted_route(theirs: Answer, case: MazeCase) -> tuple[Cell, ...]:
    """Their route, if the task takes any shortest or any legal one, and this is one."""
    accept = case.description.output.accept
    return () if accept == "exact" else _sound_route(theirs, case, is_shortest=accept == "shortest")


def _says_the_same(theirs: Answer, right: Answer) -> bool:
    if right.tells_loss and not theirs.tells_loss:
        return False
    return theirs.steps == right.steps and _is_same_result(theirs.result, right.result)


def _is_same_result(theirs: Result, right: Result) -> bool:
    return right in (theirs, theirs._replace(route=theirs.route[::-1]))


def _sound_route(theirs: Answer, case: MazeCase, is_shortest: bool) -> tuple[Cell, ...]:
    """Their route, if it is legal and all else that they print agrees with it."""
    description, maze = case.description, case.maze
    route = route_in(theirs, description, maze) if description.route_view else _route_to_exit(theirs, case)
    if not paths.is_legal(maze, route, description.search.directions):
        return ()
    if is_shortest and len(route) != len(case.path):
        return ()
    due = result_of(description, Searcher(maze, description.search), route)
    return route if _is_same_result(theirs.result, due) else ()


def _route_to_exit(theirs: Answer, case: MazeCase) -> tuple[Cell, ...]:
    """Gives a shortest route to the exit that they name, for a task that shows no more of the path."""
    named, maze = theirs.result.exit, case.maze
    if not named or not maze.is_exit(named):
        return ()
    search = Search("queue", case.description.search.directions)
    return tuple(Searcher(replace(maze, exit=named, other_exits=frozenset()), search).finish().path)


def _is_other_order(theirs: Answer, case: MazeCase) -> bool:
    description, maze, right = case.description, case.maze, case.answer
    if description.route_view and not (right.steps or right.result.marks or right.result.table):
        return bool(_sound_route(theirs, case, is_shortest=description.finds_shortest))
    if not theirs.shows_search or maze.rows * maze.cols > _MOST_CELLS_TO_REORDER:
        return False
    others = (description.with_search(directions=order) for order in _likely_orders(theirs, description))
    return any(_says_the_same(theirs, right_answer(other, maze)) for other in others)


def _loses_other_cells(theirs: Answer, case: MazeCase) -> bool:
    """Where a full queue drops cells, the order of directions can decide whether the exit is found."""
    description = case.description
    if description.search.when_full != "drop" or not theirs.steps:
        return False
    others = (description.with_search(directions=order) for order in _likely_orders(theirs, description))
    answers = (right_answer(other, case.maze) for other in others)
    return any(theirs.claims == answer.claims and _says_the_same(theirs, answer) for answer in answers)


def _likely_orders(theirs: Answer, description: Description) -> Iterator[tuple[str, ...]]:
    right = description.search.directions
    if description.search.kind == "queue" and description.shows_current and "waiting" in description.step_views:
        shown = fitting_order(choices_in_steps(theirs.steps, right), right)
        yield from [shown] if shown else []
        if description.output.step_after != "expand":
            return
    yield from permutations(right) if len(right) <= MOST_TO_PERMUTE else reorderings(right)
