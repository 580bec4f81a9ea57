"""Finds out how a program gets its mazes: from its input, or from a literal in its source."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from grader.engine.case import CREDITED
from grader.engine.exact import tidy
from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.held.embedded import Embedded, UnclearMaze
from grader.exercises.maze.held.filling import filled_at_run_time
from grader.exercises.maze.held.guessing import guess_maze
from grader.exercises.maze.judging.verdicts import Judge, MazeObservation
from grader.exercises.maze.running.runner import Form, MazeRunner
from grader.exercises.maze.suite.case import MazeCase
from grader.exercises.maze.suite.catalogue import Catalogue
from grader.programs.analysis.inputs import inputs_of
from grader.programs.build import Builder
from grader.programs.executable import BuildFailure, Executable
from grader.sources.program import Program
from grader.support.messages import Message, message
from reference.views import direction

_PROBES, _TOO_SMALL_TO_TELL = 4, 2  # mazes
_LEAST_SEARCH = 4  # cells
_FIGURE = re.compile(rb"[\d.]+(?:e-?\d+)?")


class Feed(NamedTuple):
    """With a `doubt`, the program is run as it stands, and a person must say what that is worth."""

    runner: MazeRunner
    cases: list[MazeCase]
    notes: tuple[Message, ...] = ()
    doubt: Message | None = None
    is_near_form: bool = False
    suspicion: Message | None = None  # a doubt that counts only if the program shows no sign of our mazes
    ignores_the_rule_to_read: bool = False


def probes_among(cases: Sequence[MazeCase]) -> list[MazeCase]:
    """A few small public mazes with a path."""
    solvable = [each for each in cases if not each.hidden and each.has_path and not each.is_huge]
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
        standard = self.catalogue.cases(self.seed)  # first, while another task's compiler runs
        built = self.builder.build_surely(program)
        if isinstance(built, BuildFailure):
            return built
        runner = self._runner(program, built)
        if held is None:
            return Feed(runner, standard)
        if self._follows_input(runner, runner.observe(probes_among(standard))):
            return Feed(runner, standard, suspicion=suspicion)
        if self.allows_source:
            return Feed(runner, standard, doubt=doubt)
        if inputs_of(program).reads:  # the grid may be anything, and the program may have looked elsewhere
            return Feed(runner, standard)
        return Feed(runner, standard, (message("note.must-read"),), ignores_the_rule_to_read=True)

    def _runner(self, program: Program, built: Executable, held: Embedded | None = None) -> MazeRunner:
        return MazeRunner(self.builder, program, built, Form.of(self.description), held)

    def _doubt(self, reason: str, held: Embedded, **values: object) -> Message:
        return message(f"review.{reason}", task=self.task, place=held.place, **values)

    def _through_source(self, program: Program, held: Embedded) -> Feed | UnclearMaze | None:
        """None if the program reads its input after all, or does not build with another maze."""
        cases, untested = self.catalogue.for_source(held.maze, self.seed)
        trial = next((each for each in cases if each.has_path and not each.hidden and each.maze != held.maze), None)
        if not trial:
            return UnclearMaze(self._doubt("maze-shape", held))
        built = self.builder.build(held.swapped(program, trial.maze))
        if not isinstance(built, Executable):
            return None
        reading = self._runner(program, built)
        unlike = [each for each in self.catalogue.cases(None) if each.expected != trial.expected]
        asks = inputs_of(program).reads and not self.description.input.keys
        probes = reading.observe(probes_among(unlike)) if self.description.input.is_given else []
        unclear = UnclearMaze(self._doubt("maze-and-input", held))
        if probes and self._follows_input(reading, probes):
            if self._any_right(probes) or self._ignores_its_maze(reading, probes):
                return None
            if not self.description.input.keys:
                return unclear
        [truth] = self._runner(program, built, held).observe([trial])
        if asks and not self._needs_no_choice(truth, probes):
            return unclear
        doubt = None
        if direction(held.maze.entrance, held.maze.exit) or untested:
            doubt = self._doubt("maze-shape", held)
        notes = [message("note.maze-in-source", place=held.place)]
        if held.guess:
            notes.append(message("note.maze-guess", **held.guess))
        return Feed(self._quickest(program, built, held, truth), cases, tuple(notes), doubt)

    def _quickest(self, program: Program, built: Executable, held: Embedded, truth: MazeObservation) -> MazeRunner:
        """One build serves every maze if it behaves as the swapped source does."""
        filled = filled_at_run_time(program, held)
        filled_build = filled and self.builder.build(filled)
        if filled and isinstance(filled_build, Executable):
            filling = self._runner(filled, filled_build, held)
            if self._agree(truth, filling.observe([truth.case])[0]):
                return filling
        return replace(self._runner(program, built, held), rebuilds=True)

    def _needs_no_choice(self, truth: MazeObservation, probes: list[MazeObservation]) -> bool:
        """A search that is the same whatever is typed, right or wrong, was not waiting for a choice."""
        alike = [self._agree(truth, each) for each in probes]
        if self._any_right([truth]) and (any(alike) or not probes):
            return True
        answer = self._judged([truth])[0].answer
        cells = {step.cell for step in answer.steps} | set(answer.result.route) | answer.result.drawn
        return truth.finished and len(cells - {None}) >= _LEAST_SEARCH and all(alike)

    def _judged(self, observations: list[MazeObservation]) -> list[MazeObservation]:
        judge = Judge.learn(self.description, observations)
        return [judge.judged(observation) for observation in observations]

    def _any_right(self, observations: list[MazeObservation]) -> bool:
        return any(each.verdict in CREDITED for each in self._judged(observations))

    def _agree(self, one: MazeObservation, other: MazeObservation) -> bool:
        """Whether two runs differ in no more than a figure, such as a timing, beside the same answer."""
        if (one.finished, one.run.limit) != (other.finished, other.run.limit):
            return False
        if one.run.output == other.run.output:
            return True
        if _FIGURE.sub(b"0", one.run.output) != _FIGURE.sub(b"0", other.run.output):
            return False
        reader = Judge.learn(self.description, []).reader
        first, second = (reader.read(each.text, one.case.maze).answer for each in (one, other))
        return first.shows_search and first == second

    def _follows_input(self, runner: MazeRunner, probes: list[MazeObservation]) -> bool:
        """Whether the answer follows the input. Waiting for a key, or printing the time, is not that."""
        is_varied = len(probes) == 1 or len({tidy(observation.run.output) for observation in probes}) > 1
        if is_varied and self._any_right(probes):
            return True
        # Wrong answers count only if they differ from maze to maze, and not from one run to the next.
        finished = [observation for observation in probes if observation.finished]
        pair = finished[:1] + [observation for observation in finished if not self._agree(observation, finished[0])][:1]
        if len(pair) < 2:
            return False
        again = runner.observe([observation.case for observation in pair] * _PROBES)
        return all(map(self._agree, again, pair * _PROBES))

    def _ignores_its_maze(self, swapped: MazeRunner, probes: list[MazeObservation]) -> bool:
        """Whether it searches, and the same with its own maze as with another. If not, the input was no maze to it."""
        built = self.builder.build(swapped.program)
        if not isinstance(built, Executable) or not any(each.answer.shows_search for each in self._judged(probes)):
            return False
        as_written = replace(swapped, executable=built).observe([observation.case for observation in probes])
        return all(map(self._agree, probes, as_written))
