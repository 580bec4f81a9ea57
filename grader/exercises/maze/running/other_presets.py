"""Recognises a right program for another preset, which may make no sense at all of this task's input."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from grader.engine.alternatives import Alternative
from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.description.loading import preset, preset_names
from grader.exercises.maze.judging.verdicts import MazeObservation, share_credited
from grader.exercises.maze.running.other_exercises import shown_by
from grader.exercises.maze.running.runner import Form, MazeRunner
from grader.exercises.maze.suite.case import MazeCase
from grader.exercises.maze.suite.generate import Generator
from grader.programs.analysis.inputs import inputs_of
from grader.support.messages import message

_SEED = "other preset"
_MOST_CELLS = 400  # so that small arrays do not hide a right search


def other_presets(task: str, runner: MazeRunner, description: Description) -> Iterator[Alternative[MazeRunner]]:
    """Yields the presets that print another kind of answer. In the task's own kind, another answer is a wrong one."""
    if runner.embedded or not inputs_of(runner.program).reads:
        return
    due = shown_by(description)
    for name in preset_names():
        other = preset(name)
        if shown_by(other) != due and other.input.is_given:
            words = {"printed_word": f"view.{shown_by(other)}", "due_word": f"view.{due}"}
            reason = message("review.other-exercise", task=task, search_word="search.some", **words)
            yield Alternative(
                replace(runner, form=Form.of(other)),
                _mazes(name),
                partial(_are_right, other),
                (reason,),
                is_flawless=True,
            )


@cache
def _mazes(name: str) -> list[MazeCase]:
    cases = Generator(name, preset(name), most_cells=_MOST_CELLS).cases(_SEED, hidden=False)
    return [each for each in cases if each.has_path]


def _are_right(description: Description, observations: Sequence[MazeObservation]) -> bool:
    return share_credited(description, observations) == 1
