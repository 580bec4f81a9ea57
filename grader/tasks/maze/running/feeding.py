"""Finds out how a program gets its mazes: from its input, or from a literal in its source."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from grader.programs.build import Builder, BuildFailure, Executable
from grader.programs.inputs import inputs_of
from grader.programs.program import Program
from grader.support.messages import Message, message
from grader.tasks.exact import tidy
from grader.tasks.maze.description.keys import Description
from grader.tasks.maze.held.embedded import Embedded, UnclearMaze
from grader.tasks.maze.held.filling import filled_at_run_time
from grader.tasks.maze.held.guessing import guess_maze
from grader.tasks.maze.judging.verdicts import CREDITED, Judge, Observation
from grader.tasks.maze.running.runner import Form, Runner
from grader.tasks.maze.suite.catalogue import Catalogue
from grader.tasks.maze.suite.problem import Problem
from reference.views import direction

_PROBES, _TOO_SMALL_TO_TELL = 4, 2  # mazes
_LEAST_SEARCH = 4  # cells
_FIGURE = re.compile(rb"[\d.]+(?:e-?\d+)?")


class Feed(NamedTuple):
    """With a `doubt`, the program is run as it stands, and a person must say what that is worth."""

    runner: Runner
    problems: list[Problem]
    notes: tuple[Message, ...] = ()
    doubt: Message | None = None
    is_near_form: bool = False
    suspicion: Message | None = None  # a doubt that counts only if the program shows no sign of our mazes


def probes_among(problems: Sequence[Problem]) -> list[Problem]:
    """A few small public mazes with a path."""
    solvable = [each for each in problems if not each.hidden and each.has_path and not each.is_huge]
    solvable.sort(
        key=lambda each: (len(each.expected), each.cells) if each.description.lists_cells else (0, each.cells)
    )
    return solvable[_TOO_SMALL_TO_TELL:][:_PROBES] or solvable


@dataclass(frozen=True)
class Feeder:
    task: str
    description: Description
    catalogue: Catalogue
    seed: str | None
    builder: Builder
    allows_source: bool

    def feed(self, program: Program) -> Feed | BuildFailure:
        held = guess_maze(program, self.task, self.description)
        doubt = held.reason if isinstance(held, UnclearMaze) else None
        suspicion = doubt
        if isinstance(held, Embedded) and self.allows_source:
            fed = self._through_source(program, held)
            if isinstance(fed, Feed):
                return fed
            suspicion = fed.reason if fed else None
            doubt = suspicion or self._doubt("maze-swap", held)
        standard = self.catalogue.problems(self.seed)  # first, while another task's compiler runs
        built = self.builder.build_surely(program)
        if isinstance(built, BuildFailure):
            return built
        runner = self._runner(program, built)
        if held is None:
            return Feed(runner, standard)
        if self._follows_input(runner, runner.look(probes_among(standard))):
            return Feed(runner, standard, suspicion=suspicion)
        if self.allows_source:
            return Feed(runner, standard, doubt=doubt)
        if reads_a_maze(program):  # the grid may be anything, and the program may have looked elsewhere
            return Feed(runner, standard)
        return Feed(runner, standard, (message("note.must-read"),))

    def _runner(self, program: Program, built: Executable, held: Embedded | None = None) -> Runner:
        return Runner(self.builder, program, built, Form.of(self.description), held)

    def _doubt(self, reason: str, held: Embedded, **values: object) -> Message:
        return message(f"review.{reason}", task=self.task, place=held.place, **values)

    def _through_source(self, program: Program, held: Embedded) -> Feed | UnclearMaze | None:
        """None if the program reads its input after all, or does not build with another maze."""
        problems, untested = self.catalogue.for_source(held.maze, self.seed)
        trial = next((each for each in problems if each.has_path and not each.hidden and each.maze != held.maze), None)
        if not trial:
            return UnclearMaze(self._doubt("maze-shape", held))
        built = self.builder.build(held.swapped(program, trial.maze))
        if not isinstance(built, Executable):
            return None
        reading = self._runner(program, built)
        unlike = [each for each in self.catalogue.problems(None) if each.expected != trial.expected]
        asks = reads_a_maze(program) and not self.description.input.keys
        probes = reading.look(probes_among(unlike)) if self.description.input.is_given else []
        unclear = UnclearMaze(self._doubt("maze-and-input", held))
        if probes and self._follows_input(reading, probes):
            if self._any_right(probes) or self._ignores_its_maze(reading, probes):
                return None
            if not self.description.input.keys:
                return unclear
        [truth] = self._runner(program, built, held).look([trial])
        if asks and not self._needs_no_choice(truth, probes):
            return unclear
        doubt = None
        if direction(held.maze.entrance, held.maze.exit) or untested:
            doubt = self._doubt("maze-shape", held)
        notes = [message("note.maze-in-source", place=held.place)]
        if held.guess:
            notes.append(message("note.maze-guess", **held.guess))
        return Feed(self._quickest(program, built, held, truth), problems, tuple(notes), doubt)

    def _quickest(self, program: Program, built: Executable, held: Embedded, truth: Observation) -> Runner:
        """One build serves every maze if it behaves as the swapped source does."""
        filled = filled_at_run_time(program, held)
        filled_build = filled and self.builder.build(filled)
        if filled and isinstance(filled_build, Executable):
            filling = self._runner(filled, filled_build, held)
            if self._agree(truth, filling.look([truth.problem])[0]):
                return filling
        return replace(self._runner(program, built, held), rebuilds=True)

    def _needs_no_choice(self, truth: Observation, probes: list[Observation]) -> bool:
        """A search that is the same whatever is typed, right or wrong, was not waiting for a choice."""
        alike = [self._agree(truth, each) for each in probes]
        if self._any_right([truth]) and (any(alike) or not probes):
            return True
        answer = self._judged([truth])[0].answer
        cells = {step.cell for step in answer.steps} | set(answer.result.route) | answer.result.drawn
        return truth.finished and len(cells - {None}) >= _LEAST_SEARCH and all(alike)

    def _judged(self, looks: list[Observation]) -> list[Observation]:
        judge = Judge.learn(self.description, looks)
        return [judge.judged(look) for look in looks]

    def _any_right(self, looks: list[Observation]) -> bool:
        return any(each.verdict in CREDITED for each in self._judged(looks))

    def _agree(self, one: Observation, other: Observation) -> bool:
        """Whether two runs differ in no more than a figure, such as a timing, beside the same answer."""
        if (one.finished, one.run.limit) != (other.finished, other.run.limit):
            return False
        if one.run.output == other.run.output:
            return True
        if _FIGURE.sub(b"0", one.run.output) != _FIGURE.sub(b"0", other.run.output):
            return False
        reader = Judge.learn(self.description, []).reader
        first, second = (reader.read(each.text, one.problem.maze).answer for each in (one, other))
        return first.shows_search and first == second

    def _follows_input(self, runner: Runner, probes: list[Observation]) -> bool:
        """Whether the answer follows the input. Waiting for a key, or printing the time, is not that."""
        is_varied = len(probes) == 1 or len({tidy(look.run.output) for look in probes}) > 1
        if is_varied and self._any_right(probes):
            return True
        # Wrong answers count only if they differ from maze to maze, and not from one run to the next.
        finished = [look for look in probes if look.finished]
        pair = finished[:1] + [look for look in finished if not self._agree(look, finished[0])][:1]
        if len(pair) < 2:
            return False
        again = runner.look([look.problem for look in pair] * _PROBES)
        return all(map(self._agree, again, pair * _PROBES))

    def _ignores_its_maze(self, swapped: Runner, probes: list[Observation]) -> bool:
        """Whether it searches, and the same with its own maze as with another. If not, the input was no maze to it."""
        built = self.builder.build(swapped.program)
        if not isinstance(built, Executable) or not any(each.answer.shows_search for each in self._judged(probes)):
            return False
        as_written = replace(swapped, executable=built).look([look.problem for look in probes])
        return all(map(self._agree, probes, as_written))


def reads_a_maze(program: Program) -> bool:
    """Or any other value. Waiting for a key is not reading."""
    found = inputs_of(program)
    return found.reads_stdin or bool(found.files_read) or found.computes_file_name
