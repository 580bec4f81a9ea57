"""Finds out how a program gets its mazes: from its input, or from a literal in its source."""

from dataclasses import replace
from typing import NamedTuple

from grader.judge.exact import tidy
from grader.judge.verdicts import first_look, judge, learn_habits
from grader.messages import Message, message
from grader.programs.build import BuildFailure, Executable, Workshop
from grader.programs.embedded import Embedded, find_maze
from grader.programs.filling import filled_at_run_time
from grader.programs.program import Program
from grader.programs.runner import Runner
from grader.results import Verdict
from grader.suite.catalogue import Suite
from grader.suite.problem import Problem
from grader.tasks.base import Task

_PROBES = 4


class Feed(NamedTuple):
    runner: Runner
    problems: list[Problem]
    notes: tuple[Message, ...] = ()


def prepare(workshop: Workshop, program: Program, task: Task, suite: Suite) -> Feed | BuildFailure | Message:
    """A message means that a person must look."""
    held = find_maze(program, task)
    standard = suite.problems(task.name)
    if isinstance(held, Embedded) and suite.course.source_mazes.allowed:
        problems = suite.problems(task.name, task.shape_of(held.maze))
        if fed := _through_source(workshop, program, held, problems, standard):
            return fed
    built = workshop.build(program)
    if isinstance(built, BuildFailure):
        return built
    runner = Runner(workshop, program, built)
    if held is None or _reads_input(runner, standard):
        return Feed(runner, standard)
    if not suite.course.source_mazes.allowed:
        return Feed(runner, standard, (message("note.must-read"),))
    return held if isinstance(held, Message) else message("review.maze-swap", task=task.name, place=held.place)


def _through_source(
    workshop: Workshop, program: Program, held: Embedded, problems: list[Problem], standard: list[Problem]
) -> Feed | None:
    """None if the program reads its input after all, or does not build with another maze."""
    trial = next((each for each in problems if each.has_path and not each.hidden and each.maze != held.maze), None)
    built = trial and workshop.build(held.swapped(program, trial.maze))
    if not trial or not isinstance(built, Executable):
        return None
    if _reads_input(Runner(workshop, program, built), [each for each in standard if each.expected != trial.expected]):
        return None
    swapping = Runner(workshop, program, built, held, rebuilds=True)
    filled = filled_at_run_time(program, held)
    filled_build = filled and workshop.build(filled)
    if filled and isinstance(filled_build, Executable):
        filling = Runner(workshop, filled, filled_build, held)
        [truth], [attempt] = replace(swapping, rebuilds=False).run([trial]), filling.run([trial])
        if (truth.output, truth.limit, truth.status < 0) == (attempt.output, attempt.limit, attempt.status < 0):
            return Feed(filling, problems, (message("note.maze-in-source", place=held.place),))
    return Feed(swapping, problems, (message("note.maze-in-source", place=held.place),))


def _reads_input(runner: Runner, standard: list[Problem]) -> bool:
    """Whether the answer follows the input. Waiting for a key, or printing the time, is not that."""
    probes = [each for each in standard if not each.hidden and each.has_path]
    probes = sorted(probes, key=lambda each: len(each.expected))[2:][:_PROBES] or probes
    language = runner.executable.language
    looks = [first_look(probe, run, language, False) for probe, run in zip(probes, runner.run(probes), strict=True)]
    finished = [look for look in looks if look.finished]
    if len({tidy(look.run.output) for look in looks}) < 2 or not finished:
        return False
    habits = learn_habits(looks)
    if any(judge(look, habits).verdict is not Verdict.WRONG_ANSWER for look in finished):
        return True
    # Wrong answers count only if they differ from maze to maze, and not from one run to the next.
    first = finished[0]
    if all(look.run.output == first.run.output for look in finished):
        return False
    other = next(look for look in finished if look.run.output != first.run.output)
    again = runner.run([first.problem, other.problem] * _PROBES)
    return [run.output for run in again] == [first.run.output, other.run.output] * _PROBES
