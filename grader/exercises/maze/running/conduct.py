"""What a program's runs show of whether it and the grader understood each other."""

import re
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from grader.engine.alternatives import Alternative, Alternatives
from grader.engine.case import CREDITED, RIGHT
from grader.engine.findings import Conduct
from grader.exercises.maze.answers import Answer, route_in
from grader.exercises.maze.judging.verdicts import MazeObservation, prints_the_same
from grader.exercises.maze.running.feeding import probes_among
from grader.exercises.maze.running.other_exercises import other_exercise
from grader.exercises.maze.running.other_presets import other_presets
from grader.exercises.maze.running.runner import MazeRunner
from grader.exercises.maze.suite.case import MazeCase
from grader.programs.analysis.inputs import inputs_of, uses_random
from grader.results import Verdict
from grader.sandbox.interface import Run
from grader.support.messages import Message, message
from reference.maze import WALL, Cell
from reference.views import CURRENT, direction

_LEAST_CREDITED_SHARE = 0.25  # of the public mazes with a path; below it a program has failed outright
_TELLING_CELLS = 6
_RERUNS, _ROUNDS_IF_RANDOM = 4, 3
_MORE_INPUT = "1\n" * 12
_CANNOT_PARSE = re.compile(rb"ValueError|InputMismatch|NumberFormat|invalid_argument")

Observe = Callable[[list[MazeCase]], list[MazeObservation]]


def fails_outright(observations: Sequence[MazeObservation]) -> bool:
    solvable = [each for each in observations if each.case.has_path]
    credited = sum(each.verdict in CREDITED for each in solvable)
    return bool(solvable) and (credited < _LEAST_CREDITED_SHARE * len(solvable) or prints_the_same(observations))


def conduct_of(
    task: str,
    runner: MazeRunner,
    observations: Sequence[MazeObservation],
    observe: Observe,
    alternatives: Alternatives,
    is_explained: bool,
    lack: Message | None,
) -> Conduct:
    """Tells it from the public runs. `is_explained`: a known mistake predicts what the program printed."""
    given = runner.form.given
    channels = [given.file if each == "file" else each for each in given.channels if each != "source"]
    doubt = lack or _wavering(task, runner, observations, observe)
    guess = _unconfirmed_guess(task, runner, observations)
    if doubt or is_explained or not fails_outright(observations):
        return Conduct(doubt or guess)
    other = other_exercise(task, runner, observations, alternatives) or guess
    other = other or _own_ends(task, runner, observations) or _other_exit_symbol(task, runner, observations)
    other = other or alternatives.doubt(other_presets(task, runner, observations[0].case.description))
    solvable = [each for each in observations if each.case.has_path]
    got_input = _most(solvable, _fits_its_maze) and not prints_the_same(observations)
    was_read = got_input or _most(solvable, lambda each: _is_plain_answer(each, runner))
    ready_made = {each.text for each in solvable if _is_ready_made(each, runner)}
    # The mazes were in its source, so one text for all of them is wrong in whatever words.
    is_constant = bool(runner.embedded) and _prints_one_text(observations)
    says_something = _most(solvable, lambda each: _says_something(each) and each.text not in ready_made)
    return Conduct(
        doubt=other,
        fails_outright=True,
        got_input=got_input,
        was_read=was_read,
        says_something=says_something and not is_constant,
        wants_other_input=not got_input and _wants_other_input(runner, observations, was_read, alternatives),
        channels=channels,
        is_input_in_source=bool(runner.embedded),
    )


def _most(observations: Sequence[MazeObservation], holds: Callable[[MazeObservation], bool]) -> bool:
    return 2 * sum(map(holds, observations)) > len(observations)


def _fits_its_maze(observation: MazeObservation) -> bool:
    """Whether the output begins with open cells of this maze from its entrance, or draws its walls."""
    answer, case = observation.answer, observation.case
    maze = case.maze
    if answer.steps and answer.steps[0].grid:
        pairs = zip("".join(answer.steps[0].grid), "".join(maze.grid), strict=False)
        return all(drawn == WALL for drawn, due in pairs if due == WALL and drawn != CURRENT)
    cells = [step.cell for step in answer.steps if step.cell] or route_in(answer, case.description, maze)
    if cells:
        is_at_entrance = cells[0] == maze.entrance or bool(direction(maze.entrance, cells[0]))
        return is_at_entrance and all(map(maze.is_open, cells[:_TELLING_CELLS]))
    return bool(answer.result.drawn or answer.result.marks or answer.result.table)


def _is_plain_answer(observation: MazeObservation, runner: MazeRunner) -> bool:
    """An answer that fits no maze is still evidence if it is in the task's layout, or is only a number or a "no"."""
    answer = observation.answer
    if runner.embedded and answer.shows_search and not answer.result.counts:
        return False  # its grid may mean something else to it than to us
    if observation.is_in_layout:
        return answer.shows_search or bool(answer.claims)
    is_bare_denial = answer.claims == {False} and not answer.shows_search
    return not runner.embedded and (is_bare_denial or bool(answer.result.counts))


def _says_something(observation: MazeObservation) -> bool:
    """What a program prints before it crashes or hangs is not meant as its answer."""
    if not observation.finished and observation.verdict is not Verdict.OUTPUT_LIMIT:
        return False
    return b"".join(observation.run.output.split()) not in b"".join(observation.case.input.split())


def _is_ready_made(observation: MazeObservation, runner: MazeRunner) -> bool:
    """Whether a printed search stands in the source, line for line."""
    source = "".join(each.text for each in runner.as_written.sources)
    return observation.answer.shows_search and all(line.strip() in source for line in observation.text.splitlines())


def _prints_one_text(observations: Sequence[MazeObservation]) -> bool:
    """Whether it gives one answer to every maze, and in the very same text wherever there is a path."""
    texts = {run.text for run in observations if run.finished and run.case.has_path}
    return len(texts) == 1 and prints_the_same(observations)


def _unconfirmed_guess(task: str, runner: MazeRunner, observations: Sequence[MazeObservation]) -> Message | None:
    """Names our guess at what a held grid means, unless the runs show that the program takes it so too."""
    held = runner.embedded
    if not held or not held.guess:
        return None
    if _most([run for run in observations if run.case.has_path], _joins_the_ends):
        return None
    return message("review.maze-guess", task=task, place=held.place, **held.guess)


def _joins_the_ends(observation: MazeObservation) -> bool:
    """Whether the answer goes over open cells between the right ends. A drawing or a number must be right."""
    case = observation.case
    description = case.description
    theirs, right = _listed_cells(observation.answer), _listed_cells(case.answer)
    if not right or "grid" in description.step_views | description.result_views:
        return observation.verdict in RIGHT
    return theirs[:1] == right[:1] and theirs[-1:] == right[-1:] and all(map(case.maze.is_open, theirs))


def _listed_cells(answer: Answer) -> list[Cell]:
    return [step.cell for step in answer.steps if step.cell] or list(answer.result.route)


def _own_ends(task: str, runner: MazeRunner, observations: Sequence[MazeObservation]) -> Message | None:
    """A program that holds its maze may have been written for another entrance or exit than the task's."""
    if not runner.embedded:
        return None
    maze, description = runner.embedded.maze, observations[0].case.description
    routes = [route for each in observations if len(route := route_in(each.answer, description, maze)) > 2]
    if len(routes) < 2 or len(set(routes)) == 1:
        return None
    [((first, last), count)] = Counter((route[0], route[-1]) for route in routes).most_common(1)
    if count < len(routes) or (first == maze.entrance and maze.is_exit(last)):
        return None
    if first == last:  # what was read is no path, but something else that it prints
        return message("review.unreadable", task=task)
    return message("review.own-ends", task=task, first=description.place(first), last=description.place(last))


def _other_exit_symbol(task: str, runner: MazeRunner, observations: Sequence[MazeObservation]) -> Message | None:
    """A search that never names the exit's symbol was written for another one."""
    given = runner.form.given
    symbol, inputs = given.symbols.exit, inputs_of(runner.as_written)
    if not symbol or given.ends != "anywhere" or "{exit_row" in given.text or runner.embedded:
        return None
    quoted = re.compile(rf"""["'][^\s"']{{0,4}}{re.escape(symbol)}[^\s"']{{0,4}}["']|\b{ord(symbol[0])}\b""")
    is_named = symbol.isdigit() or any(quoted.search(source.text) for source in runner.as_written.sources)
    if is_named or not (inputs.repeats and _most(observations, lambda each: each.answer.shows_search)):
        return None
    return message("review.exit-symbol", task=task, symbol=symbol)


def _wants_other_input(
    runner: MazeRunner, observations: Sequence[MazeObservation], was_read: bool, alternatives: Alternatives
) -> bool:
    """Whether it reads on after the maze, or begins with a menu or a question that the maze does not answer."""
    if not inputs_of(runner.as_written).reads_stdin:
        return False
    case = probes_among([each.case for each in observations])[0]
    before = next(each for each in observations if each.case is case).run
    has_prompted = bool(before.output.strip()) and not was_read
    if has_prompted and _CANNOT_PARSE.search(before.errors):
        return True
    forms = [runner.form._replace(typed_after=_MORE_INPUT)]
    if has_prompted and _most(observations, lambda each: each.run.output == before.output):
        forms += [runner.form._replace(typed_first=f"{choice}\n") for choice in "12y"]
    tries = (Alternative(replace(runner, form=form), [case], partial(_is_news, before), ()) for form in forms)
    return bool(alternatives.first_that_works(tries))


def _is_news(before: Run, observations: Sequence[MazeObservation]) -> bool:
    return observations[0].run.output != before.output


def _wavering(
    task: str, runner: MazeRunner, observations: Sequence[MazeObservation], observe: Observe
) -> Message | None:
    """Whether a second run answers a maze in another way, so that the score would be luck."""
    finished = [each for each in observations if each.finished and not each.case.is_huge]
    is_surely_right = all(each.verdict in RIGHT for each in finished) and not uses_random(runner.as_written)
    if is_surely_right or not any(each.verdict in CREDITED for each in finished):
        return None
    inputs = inputs_of(runner.as_written)
    if not (inputs.reads or runner.embedded):
        return None  # it answers mazes of its own, and is told so
    finished.sort(key=lambda each: (each.verdict in RIGHT, not each.case.has_path))
    tried = finished if inputs.uses_random else finished[:_RERUNS]
    for _ in range(_ROUNDS_IF_RANDOM if inputs.uses_random else 1):
        if inputs.uses_random and inputs.uses_clock:
            time.sleep(1)  # the usual seed is the time in seconds
        for first, second in zip(tried, observe([each.case for each in tried]), strict=True):
            if _differ(first, second):
                return message("review.two-answers", task=task, maze=first.case.name)
    return None


def _differ(first: MazeObservation, second: MazeObservation) -> bool:
    """Two wrong answers earn the same, and so do two right ones where any is accepted."""
    if not second.finished or first.answer == second.answer:
        return False
    return first.verdict is not second.verdict or first.verdict is Verdict.OTHER_ORDER
