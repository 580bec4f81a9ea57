"""Gives each run its verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grader.engine.case import CREDITED, Observation
from grader.engine.exact import difference_at, first_difference, is_exact, tidy
from grader.exercises.maze import paths
from grader.exercises.maze.answers import Answer
from grader.exercises.maze.description.keys import Description, fields_in
from grader.exercises.maze.judging import wrong_step
from grader.exercises.maze.judging.comparing import accepted_route, compare, tells_outcome
from grader.exercises.maze.judging.free_marks import without_marks
from grader.exercises.maze.judging.other_channel import log_lines, without_log
from grader.exercises.maze.judging.remarks import answer_before_remarks
from grader.exercises.maze.reading.parsed import Notation, Sample
from grader.exercises.maze.reading.template import read_in_layout
from grader.exercises.maze.suite.case import MazeCase
from grader.programs.endings import bad_ending
from grader.results import CaseResult, Difference, Verdict, WrongStep
from grader.sandbox.interface import Run
from grader.sources.languages import Language
from grader.support.messages import Message, message
from reference.output import printed_with

if TYPE_CHECKING:
    from grader.exercises.maze.reading.answer_reader import AnswerReader

_BEYOND_THE_END, _LONG_LINE = 3000, 400  # characters


@dataclass(frozen=True)
class MazeObservation(Observation[MazeCase]):
    answer: Answer = field(default_factory=Answer)
    is_in_layout: bool = False
    expected: bytes | None = None  # where their own route is right: the text for that route
    lines: Sequence[int] = ()  # where each step is printed
    misplaced: bytes = b""  # the lines on another channel that hold the outcome

    @property
    def printed(self) -> bytes:
        """All that was taken for the answer."""
        return self.run.output + self.misplaced

    @property
    def text(self) -> str:
        """Of a run that was stopped, a little more than a right output holds, without its broken last line."""
        if self.finished:
            return self.run.output.decode(errors="replace")
        enough = len(self.case.expected) * 5 // 4 + _BEYOND_THE_END
        text = self.run.output[:enough].decode(errors="replace")
        whole_lines, _, last = text.rpartition("\n")
        return whole_lines if len(last) < _LONG_LINE else text.rpartition(" ")[0]


def unchecked(case: MazeCase, run: Run, language: Language, strict: bool) -> MazeObservation:
    """What needs no reading. Anything short of the exact text stands as a wrong answer for now."""
    if ending := bad_ending(run, language):
        return MazeObservation(case, run, *ending)
    if is_exact(run.output, case.expected, strict):
        return MazeObservation(case, run, Verdict.PASSED, answer=case.answer, is_in_layout=True)
    return MazeObservation(case, run, Verdict.WRONG_ANSWER)


@dataclass(frozen=True)
class Judge:
    description: Description
    samples: Sequence[Sample]
    strict: bool = False
    log: frozenset[bytes] = frozenset()  # what the program usually prints on its other channel

    @classmethod
    def learn(cls, description: Description, observations: Sequence[MazeObservation], strict: bool = False) -> "Judge":
        """Keeps those of a program's runs on public mazes that its reader will learn from."""
        if all(observation.verdict is Verdict.PASSED for observation in observations):
            observations = []
        small = [observation for observation in observations if not observation.case.is_huge]
        samples = [
            Sample(observation.case.maze, observation.case.has_path, observation.text, observation.finished)
            for observation in small
        ]
        with_path = [
            observation.run.errors for observation in small if observation.finished and observation.case.has_path
        ]
        without_path = [
            observation.run.errors for observation in small if observation.finished and not observation.case.has_path
        ]
        return cls(description, samples, strict, log_lines(with_path, without_path))

    @cached_property
    def reader(self) -> "AnswerReader":
        """Loaded when first used, so that exact outputs never pay for it."""
        from grader.exercises.maze.reading.answer_reader import AnswerReader

        return AnswerReader.learn(self.description, self.samples)

    def judged(self, observation: MazeObservation) -> MazeObservation:
        case = observation.case
        if observation.verdict is Verdict.PASSED:
            return observation
        if observation.finished and self.reader.follows_a_prompt(observation.text, case.expected.decode(), case.maze):
            return observation.but(verdict=Verdict.WRONG_FORMAT, answer=case.answer)
        answer, is_in_layout, lines, lacks_drawing = self.reader.read(observation.text, case.maze)
        observation = observation.but(answer=answer, is_in_layout=is_in_layout, lines=lines)
        if not observation.finished:
            return observation
        if _differs_only_in_spacing(observation.run.output, case):
            return observation.but(verdict=Verdict.WRONG_FORMAT, answer=case.answer)
        # Between ends that touch no cell is drawn, so an output with no picture would say the same.
        verdict = Verdict.WRONG_ANSWER if lacks_drawing and case.has_path else compare(answer, case)
        if verdict is Verdict.WRONG_ANSWER:
            return self._without_remarks(observation) or self._with_misplaced_outcome(observation)
        if verdict is not Verdict.WRONG_FORMAT:
            return observation.but(verdict=verdict)
        observation = self._with_own_route(observation)
        if self._is_exact(observation):
            return observation.but(verdict=Verdict.PASSED)
        return observation.but(verdict=Verdict.WRONG_ANSWER if self._hides_a_wrong_value(observation) else verdict)

    def doubt(self, task: str, observations: Sequence[MazeObservation]) -> Message | None:
        """Says why a person must confirm the credit, if it rests on words whose meaning is unknown."""
        is_credited = any(
            observation.verdict in CREDITED and observation.verdict is not Verdict.PASSED
            for observation in observations
        )
        line = self.reader.unproved_outcome_line if is_credited else None
        return message("review.unknown-outcome", task=task, line=line[:_LONG_LINE]) if line else None

    def _without_remarks(self, observation: MazeObservation) -> MazeObservation | None:
        """Gives the verdict for the answer alone, if remarks follow it and it earns credit."""
        case = observation.case
        answer = answer_before_remarks(self.reader, observation.text, case)
        if not answer or (verdict := compare(answer, case)) is Verdict.WRONG_ANSWER:
            return None
        observation = observation.but(verdict=verdict, answer=answer)
        if verdict is Verdict.OTHER_ORDER:
            return observation
        observation = self._with_own_route(observation)
        is_sound = not self._has_unread_values or _squeezed(observation.expected or case.expected) in _squeezed(
            observation.printed
        )
        return observation if is_sound else None

    def _with_misplaced_outcome(self, observation: MazeObservation) -> MazeObservation:
        """An answer that lacks its outcome gets the one that was printed on another channel."""
        case, answer = observation.case, observation.answer
        if answer.claims or (answer.shows_search and tells_outcome(answer, case)):
            return observation
        misplaced = without_log(observation.run.errors, self.log)
        said = self.reader.read(misplaced.decode(errors="replace"), case.maze).answer if misplaced else Answer()
        is_whole_answer = said.claims == {False} and not answer.shows_search
        lacks_only_outcome = answer.shows_search or not case.answer.shows_search
        if not (is_whole_answer or (said.claims and lacks_only_outcome)):
            return observation
        answer = said if is_whole_answer else answer._replace(claims=said.claims)
        verdict, file = compare(answer, case), self.description.output.to
        reason = message("case.not-in-file", file=file) if file else message("case.not-printed")
        return observation.but(verdict=verdict, reason=reason, answer=answer, misplaced=misplaced)

    def _with_own_route(self, observation: MazeObservation) -> MazeObservation:
        """Where the task takes their route, the text for that route is the expected one."""
        description, case = self.description, observation.case
        if route := accepted_route(observation.answer, case):
            expected = printed_with(route, case.maze, description.search, description.output)
            return observation.but(expected=expected.encode())
        return observation

    def _is_exact(self, observation: MazeObservation) -> bool:
        """Whether a right answer is the task's text for its own route, apart from the marks that are free."""
        case, printed = observation.case, observation.run.output
        if self.description.output.free_marks:
            route = accepted_route(observation.answer, case) or case.path
            printed = without_marks(printed, route, case.maze, self.description)
        return is_exact(printed, observation.expected or case.expected, self.strict)

    @property
    def _has_unread_values(self) -> bool:
        """Whether the task prints moves beside cells or counts within steps, which are not read."""
        beside_cells = fields_in(self.description.output.cell) - {"row", "col"}
        within_steps = self.description.step_views - {"cell", "grid", "waiting"}
        return bool(beside_cells or within_steps)

    def _hides_a_wrong_value(self, observation: MazeObservation) -> bool:
        """Whether an answer that reads as right differs, in the task's own layout, in a value that is not read."""
        case, route = observation.case, observation.answer.result.route
        if not self._has_unread_values or any(self.reader.notation):
            return False
        if route[:1] != case.answer.result.route[:1]:  # a path that is turned round has other moves
            return False
        laid = self.reader.part_in_layout(observation.text, case.maze)
        return laid is not None and _squeezed(laid.encode()) != _squeezed(observation.expected or case.expected)

    def result(self, observation: MazeObservation) -> CaseResult:
        result = observation.case.result(observation.verdict, observation.reason)
        if observation.verdict is Verdict.PASSED:
            return result
        step = self._wrong_step(observation)
        return replace(result, difference=self._difference(observation, step), wrong_step=step)

    def _wrong_step(self, observation: MazeObservation) -> WrongStep | None:
        """Of a run that was cut short before it printed any step, the ending says all that is known."""
        is_silent = not observation.finished and not observation.answer.shows_search
        if observation.verdict is Verdict.WRONG_FORMAT or is_silent:
            return None
        return wrong_step.first_wrong(observation.answer, observation.case)

    def _difference(self, observation: MazeObservation, step: WrongStep | None) -> Difference | None:
        """At the wrong step, where a harmless prompt or heading differs before it."""
        case, output = observation.case, observation.printed
        expected = observation.expected or case.expected
        first = first_difference(output, expected, self.strict)
        if not (step and first) or observation.is_in_layout or case.hidden or case.is_huge:
            return first
        right = read_in_layout(case.description, case.maze, Notation(), expected.decode())
        theirs = _line_of(step, observation.answer, observation.lines, case)
        ours = right and _line_of(step, right.answer, right.lines, case)
        return (theirs and ours and difference_at(output, theirs, expected, ours)) or first


def share_credited(description: Description, observations: Sequence[MazeObservation]) -> float:
    """Judges some runs by themselves, and gives the share that earns any credit."""
    judge = Judge.learn(description, observations)
    return sum(judge.judged(observation).verdict in CREDITED for observation in observations) / len(observations)


def _line_of(step: WrongStep, answer: Answer, lines: Sequence[int], case: MazeCase) -> int | None:
    """A wrong step counts from the entrance, and a path may be printed from the exit."""
    route = answer.result.route
    is_backwards = not answer.steps and paths.from_entrance(route, case.maze) != route
    in_order = lines[::-1] if is_backwards else lines
    return in_order[min(step.step, len(lines) - 1)] if lines else None


def _differs_only_in_spacing(output: bytes, case: MazeCase) -> bool:
    """Not where a blank is a sign, or where two numbers could run together as one."""
    description = case.description
    if " " in (description.output.symbols.open, description.output.symbols.wall) or description.count_views:
        return output.split() == case.expected.split() and "grid" not in description.result_views
    return _squeezed(output) == _squeezed(case.expected)


def _squeezed(text: bytes) -> bytes:
    return b"".join(text.split())


def prints_the_same(observations: Sequence[MazeObservation]) -> bool:
    """Whether every run that finished said the same, on mazes whose answers differ."""
    finished = [each for each in observations if each.finished]
    if all(each.verdict is Verdict.PASSED for each in finished):
        return False
    first, *others = finished
    if all(each.case.expected == first.case.expected for each in others):
        return False
    if first.answer.shows_search and all(each.answer == first.answer for each in others):
        return True
    return all(tidy(each.run.output) == tidy(first.run.output) for each in others)
