"""Recognises a right program for another description than the task's, from what it has already printed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import Any

from msgspec import structs

from grader.engine.alternatives import Alternative, Alternatives
from grader.exercises.maze.answers import Answer
from grader.exercises.maze.description.keys import Description, Input
from grader.exercises.maze.held.embedded import Embedded, find_maze
from grader.exercises.maze.judging.comparing import compare
from grader.exercises.maze.judging.verdicts import Judge, MazeObservation, share_credited
from grader.exercises.maze.running.runner import MazeRunner
from grader.exercises.maze.suite.case import MazeCase
from grader.exercises.maze.suite.features import features_of
from grader.exercises.maze.suite.generate import Generator
from grader.exercises.maze.suite.shapes import shape_of
from grader.results import Verdict
from grader.support.messages import Message, message
from reference.maze import COMPASS
from reference.search import Search
from reference.style import Output

_FOUND, _NOT_FOUND = "found\n", "no path\n"  # a program's own words for these are recognised
_OUTPUTS: dict[str, list[Output]] = {
    "visits": [Output(step="{cell}", exit_step=shown) for shown in (True, False)],
    "path": [Output(found="{path}", not_found=_NOT_FOUND, count_from=first) for first in (0, 1)],
    "waiting": [Output(step="{cell}: {waiting}\n", step_after=moment) for moment in ("take", "expand")],
    "grids": [
        Output(step="{grid}\n", step_after=moment, exit_step=shown, marks_cover=covered)
        for moment in ("take", "mark", "expand")
        for shown in (True, False)
        for covered in (("entrance",), ())
    ],
    "drawing": [Output(found="{grid}", not_found=_NOT_FOUND)],
    "length": [Output(found=f"{{{view}}}\n", not_found=_NOT_FOUND) for view in ("path_cells", "path_moves")],
}
_MOST_PICTURES = 3  # of a program that draws only its path: as read, as searched and as solved
_MARKINGS: tuple[dict[str, Any], ...] = ({}, {"marks": "on-take"}, {"marks": "on-take", "repeats": "skip"})
_LEAST_MAZES, _ENOUGH_MAZES = 3, 5
_LEAST_CELLS, _LEAST_PATH = 16, 5  # of a maze that takes a search
_SEED = "inverted"
_STRAIGHT = ("N", "S", "W", "E")


def other_exercise(
    task: str, runner: MazeRunner, as_run: Sequence[MazeObservation], alternatives: Alternatives
) -> Message | None:
    """Says what else the program is right for. One maze, or only tiny ones, show no search."""
    description = as_run[0].case.description
    finished = [run for run in as_run if run.finished and not run.case.is_huge]
    telling = sorted((run for run in finished if _is_telling(run.case)), key=lambda run: run.case.cells)
    if len(telling) < _LEAST_MAZES:
        return alternatives.doubt(_inverted(task, runner, as_run)) if finished else None
    most_cells = telling[:_ENOUGH_MAZES][-1].case.cells  # so that small arrays do not hide a right search
    probes = [run for run in telling if run.case.cells <= most_cells]
    return (
        _recognised(task, description, probes, [run for run in finished if not run.case.has_path][:1])
        or alternatives.doubt(_inverted(task, runner, as_run))
        or _only_a_part(task, probes)
        or _only_the_outcome(task, description, finished)
    )


def _is_telling(case: MazeCase) -> bool:
    return not case.is_huge and case.cells >= _LEAST_CELLS and len(case.path) >= _LEAST_PATH


def _inverted(task: str, runner: MazeRunner, as_run: Sequence[MazeObservation]) -> Iterator[Alternative[MazeRunner]]:
    """Yields the set-up with the symbols for open and wall in each other's place."""
    description, given = as_run[0].case.description, runner.form.given
    due = given.symbols
    mirror = structs.replace(given, symbols=structs.replace(due, open=due.wall, wall=due.open))
    trying = replace(runner, form=runner.form._replace(given=mirror))
    mazes: Iterable[MazeCase] = sorted((run.case for run in as_run), key=lambda case: case.cells)
    if runner.embedded:
        held = find_maze(runner.as_written, task, replace(description, input=mirror))
        if not isinstance(held, Embedded):
            return
        trying = replace(trying, embedded=held)
        mazes = Generator(task, description, shape_of(given, held.maze)).pool(_SEED)
    cases = list(islice(filter(_is_telling, mazes), _LEAST_MAZES + 1))

    def works(observations: Sequence[MazeObservation]) -> bool:
        return round(share_credited(description, observations) * len(observations)) >= _LEAST_MAZES

    yield Alternative(trying, cases, works, (message("review.inverted", task=task, open=due.open, wall=due.wall),))


def shown_by(description: Description) -> str:
    """What a task prints, in one of the words that the sentences know."""
    steps, results = description.step_views, description.result_views
    kinds = {
        "trace": {"grid", "waiting"} <= steps,
        "grids": "grid" in steps,
        "waiting": "waiting" in steps,
        "visits": steps,
        "path": results & {"path", "path_backwards"},
        "moves": "moves" in results,
        "drawing": "grid" in results,
        "numbers": results & {"distances", "step_numbers"},
        "length": description.count_views,
        "exit": "cell" in results,
    }
    return next((name for name, holds in kinds.items() if holds), "outcome")


def _recognised(
    task: str, description: Description, tried: list[MazeObservation], without_path: list[MazeObservation]
) -> Message | None:
    """Finds a search, and a view that the task does not ask for, that give what was printed on all these mazes."""
    given, samples = description.input, tried + without_path
    # Where the task asks for a view, another answer in it is a wrong one.
    unread = {shown_by(description), *_parts(tried[0].case.answer)}
    for view, output in _outputs(description, given):
        if view in unread:
            continue
        reading = Description(given, description.search, output)
        reader = Judge.learn(reading, [each.but(verdict=Verdict.WRONG_ANSWER) for each in samples]).reader
        answers = [reader.read(each.text, each.case.maze).answer for each in tried]
        if len(set(answers)) == 1 or not all(answer.shows_search for answer in answers):
            unread.add(view)
            continue
        if view == "grids" and any(len(answer.steps) > _MOST_PICTURES for answer in answers):
            unread.add("drawing")  # one of many grids may happen to show a path
        for wanted, search in product((Verdict.WRONG_FORMAT, Verdict.OTHER_ORDER), _searches(description.search)):
            other = Description(given, search, output)
            pairs = zip(answers, (each.case.maze for each in tried), strict=True)
            verdicts = (
                "allowed" in features_of(other, maze) and compare(answer, MazeCase.grouped(other, "", maze))
                for answer, maze in pairs
            )
            if all(verdict in (Verdict.WRONG_FORMAT, wanted) for verdict in verdicts):
                is_exact = wanted is Verdict.WRONG_FORMAT
                return _said(task, description, search, view, is_exact)
    return None


def _said(task: str, description: Description, search: Search, view: str, is_exact: bool) -> Message:
    words = {"printed_word": f"view.{view}", "due_word": f"view.{shown_by(description)}"}
    if search is description.search:
        return message("review.other-view" if is_exact else "review.other-view-and-order", task=task, **words)
    # A path or a length does not tell one search from another, unless it is just that search's.
    is_known = view in ("visits", "waiting", "grids") or (is_exact and view != "length")
    words["search_word"] = f"search.{search.kind}" if is_known else "search.some"
    return message("review.other-exercise", task=task, **words)


def _outputs(description: Description, given: Input) -> Iterator[tuple[str, Output]]:
    ends = {"entrance": given.symbols.entrance, "exit": given.symbols.exit}
    signs = replace(description.output.symbols, marked=None, path=None, current=None, **ends)
    for view, outputs in _OUTPUTS.items():
        own = {"drawing": replace(signs, path="*"), "grids": replace(signs, marked=".")}.get(view, signs)
        yield from ((view, replace(output, symbols=own)) for output in outputs)


def _searches(own: Search) -> list[Search]:
    """The task's own, and then the textbooks'."""
    ways = dict.fromkeys([own.directions, _STRAIGHT, tuple(COMPASS)])
    at_once = [Search(kind, order, **marking) for kind in ("queue", "stack") for order in ways for marking in _MARKINGS]
    return [own, *at_once, *(Search("backtrack", order) for order in ways)]


def _parts(answer: Answer) -> dict[str, object]:
    """The parts that an answer has, by the words that the sentences know."""
    result = answer.result
    parts = {
        "steps": answer.steps,
        "path": result.route,
        "moves": result.moves,
        "drawing": result.drawn,
        "marks": result.marks,
        "numbers": result.table,
        "length": result.counts,
        "exit": result.exit,
    }
    return {view: part for view, part in parts.items() if part}


def _only_a_part(task: str, runs: list[MazeObservation]) -> Message | None:
    """Names a part of the answer that is right, if another part was never read."""
    pairs = [(_parts(run.answer), _parts(run.case.answer)) for run in runs]
    asked = dict.fromkeys(view for _, due in pairs for view in due)
    unread = [view for view in asked if not any(view in theirs for theirs, _ in pairs)]
    right = [view for view in asked if all(theirs.get(view) == due.get(view) for theirs, due in pairs)]
    if not (right and unread) or len({run.answer for run in runs}) == 1:
        return None
    return message("review.only-a-part", task=task, printed_word=f"view.{right[0]}", due_word=f"view.{unread[0]}")


def _only_the_outcome(task: str, description: Description, runs: list[MazeObservation]) -> Message | None:
    tells_each = all(each.answer.claims == {each.case.has_path} and not each.answer.shows_search for each in runs)
    if not tells_each or len({each.case.has_path for each in runs}) < 2:
        return None
    return message("review.only-outcome", task=task, due_word=f"view.{shown_by(description)}")
