"""Gives each run its verdict."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from grader.programs.endings import bad_ending
from grader.programs.languages import Language
from grader.results import Case, Difference, Verdict, WrongStep
from grader.sandbox.interface import Run
from grader.support.messages import Message, message
from grader.tasks.exact import difference_at, first_difference, is_exact, tidy
from grader.tasks.maze import paths
from grader.tasks.maze.answers import Answer
from grader.tasks.maze.description.keys import Description, fields_in
from grader.tasks.maze.judging import wrong_step
from grader.tasks.maze.judging.comparing import accepted_route, compare, tells_outcome
from grader.tasks.maze.judging.free_marks import without_marks
from grader.tasks.maze.judging.other_channel import log_lines, without_log
from grader.tasks.maze.judging.remarks import answer_before_remarks
from grader.tasks.maze.reading.parsed import Notation, Sample
from grader.tasks.maze.reading.template import read_in_layout
from grader.tasks.maze.suite.problem import Problem
from reference.output import printed_with

if TYPE_CHECKING:
    from grader.tasks.maze.reading.answer_reader import AnswerReader

RIGHT = (Verdict.PASSED, Verdict.WRONG_FORMAT)
CREDITED = (*RIGHT, Verdict.OTHER_ORDER)
FINISHED = (*CREDITED, Verdict.WRONG_ANSWER)
_BEYOND_THE_END, _LONG_LINE = 3000, 400  # characters


class Observation(NamedTuple):
    problem: Problem
    run: Run
    verdict: Verdict
    reason: Message | None = None
    answer: Answer = Answer()
    is_in_layout: bool = False
    expected: bytes | None = None  # where their own route is right: the text for that route
    lines: Sequence[int] = ()  # where each step is printed
    misplaced: bytes = b""  # the lines on another channel that hold the outcome

    @property
    def finished(self) -> bool:
        return self.verdict in FINISHED

    @property
    def printed(self) -> bytes:
        """All that was taken for the answer."""
        return self.run.output + self.misplaced

    @property
    def text(self) -> str:
        """Of a run that was stopped, a little more than a right output holds, without its broken last line."""
        if self.finished:
            return self.run.output.decode(errors="replace")
        enough = len(self.problem.expected) * 5 // 4 + _BEYOND_THE_END
        text = self.run.output[:enough].decode(errors="replace")
        whole_lines, _, last = text.rpartition("\n")
        return whole_lines if len(last) < _LONG_LINE else text.rpartition(" ")[0]


def first_look(problem: Problem, run: Run, language: Language, strict: bool) -> Observation:
    """What needs no reading. Anything short of the exact text stands as a wrong answer for now."""
    if ending := bad_ending(run, language):
        return Observation(problem, run, *ending)
    if is_exact(run.output, problem.expected, strict):
        return Observation(problem, run, Verdict.PASSED, answer=problem.answer, is_in_layout=True)
    return Observation(problem, run, Verdict.WRONG_ANSWER)


@dataclass(frozen=True)
class Judge:
    description: Description
    samples: Sequence[Sample]
    strict: bool = False
    log: frozenset[bytes] = frozenset()  # what the program usually prints on its other channel

    @classmethod
    def learn(cls, description: Description, looks: Sequence[Observation], strict: bool = False) -> "Judge":
        """Keeps those of a program's runs on public mazes that its reader will learn from."""
        if all(look.verdict is Verdict.PASSED for look in looks):
            looks = []
        small = [look for look in looks if not look.problem.is_huge]
        samples = [Sample(look.problem.maze, look.problem.has_path, look.text, look.finished) for look in small]
        with_path = [look.run.errors for look in small if look.finished and look.problem.has_path]
        without_path = [look.run.errors for look in small if look.finished and not look.problem.has_path]
        return cls(description, samples, strict, log_lines(with_path, without_path))

    @cached_property
    def reader(self) -> "AnswerReader":
        """Loaded when first used, so that exact outputs never pay for it."""
        from grader.tasks.maze.reading.answer_reader import AnswerReader

        return AnswerReader.learn(self.description, self.samples)

    def judged(self, look: Observation) -> Observation:
        problem = look.problem
        if look.verdict is Verdict.PASSED:
            return look
        if look.finished and self.reader.follows_a_prompt(look.text, problem.expected.decode(), problem.maze):
            return look._replace(verdict=Verdict.WRONG_FORMAT, answer=problem.answer)
        answer, is_in_layout, lines, lacks_drawing = self.reader.read(look.text, problem.maze)
        look = look._replace(answer=answer, is_in_layout=is_in_layout, lines=lines)
        if not look.finished:
            return look
        if _differs_only_in_spacing(look.run.output, problem):
            return look._replace(verdict=Verdict.WRONG_FORMAT, answer=problem.answer)
        # Between ends that touch no cell is drawn, so an output with no picture would say the same.
        verdict = Verdict.WRONG_ANSWER if lacks_drawing and problem.has_path else compare(answer, problem)
        if verdict is Verdict.WRONG_ANSWER:
            return self._without_remarks(look) or self._with_misplaced_outcome(look)
        if verdict is not Verdict.WRONG_FORMAT:
            return look._replace(verdict=verdict)
        look = self._with_own_route(look)
        if self._is_exact(look):
            return look._replace(verdict=Verdict.PASSED)
        return look._replace(verdict=Verdict.WRONG_ANSWER if self._hides_a_wrong_value(look) else verdict)

    def doubt(self, task: str, observations: Sequence[Observation]) -> Message | None:
        """Says why a person must confirm the credit, if it rests on words whose meaning is unknown."""
        is_credited = any(look.verdict in CREDITED and look.verdict is not Verdict.PASSED for look in observations)
        line = self.reader.unproved_outcome_line if is_credited else None
        return message("review.unknown-outcome", task=task, line=line[:_LONG_LINE]) if line else None

    def _without_remarks(self, look: Observation) -> Observation | None:
        """Gives the verdict for the answer alone, if remarks follow it and it earns credit."""
        problem = look.problem
        answer = answer_before_remarks(self.reader, look.text, problem)
        if not answer or (verdict := compare(answer, problem)) is Verdict.WRONG_ANSWER:
            return None
        look = look._replace(verdict=verdict, answer=answer)
        if verdict is Verdict.OTHER_ORDER:
            return look
        look = self._with_own_route(look)
        is_sound = not self._has_unread_values or _squeezed(look.expected or problem.expected) in _squeezed(
            look.printed
        )
        return look if is_sound else None

    def _with_misplaced_outcome(self, look: Observation) -> Observation:
        """An answer that lacks its outcome gets the one that was printed on another channel."""
        problem, answer = look.problem, look.answer
        if answer.claims or (answer.shows_search and tells_outcome(answer, problem)):
            return look
        misplaced = without_log(look.run.errors, self.log)
        said = self.reader.read(misplaced.decode(errors="replace"), problem.maze).answer if misplaced else Answer()
        is_whole_answer = said.claims == {False} and not answer.shows_search
        lacks_only_outcome = answer.shows_search or not problem.answer.shows_search
        if not (is_whole_answer or (said.claims and lacks_only_outcome)):
            return look
        answer = said if is_whole_answer else answer._replace(claims=said.claims)
        verdict, file = compare(answer, problem), self.description.output.to
        reason = message("case.not-in-file", file=file) if file else message("case.not-printed")
        return look._replace(verdict=verdict, reason=reason, answer=answer, misplaced=misplaced)

    def _with_own_route(self, look: Observation) -> Observation:
        """Where the task takes their route, the text for that route is the expected one."""
        description, problem = self.description, look.problem
        if route := accepted_route(look.answer, problem):
            expected = printed_with(route, problem.maze, description.search, description.output)
            return look._replace(expected=expected.encode())
        return look

    def _is_exact(self, look: Observation) -> bool:
        """Whether a right answer is the task's text for its own route, apart from the marks that are free."""
        problem, printed = look.problem, look.run.output
        if self.description.output.free_marks:
            route = accepted_route(look.answer, problem) or problem.path
            printed = without_marks(printed, route, problem.maze, self.description)
        return is_exact(printed, look.expected or problem.expected, self.strict)

    @property
    def _has_unread_values(self) -> bool:
        """Whether the task prints moves beside cells or counts within steps, which are not read."""
        beside_cells = fields_in(self.description.output.cell) - {"row", "col"}
        within_steps = self.description.step_views - {"cell", "grid", "waiting"}
        return bool(beside_cells or within_steps)

    def _hides_a_wrong_value(self, look: Observation) -> bool:
        """Whether an answer that reads as right differs, in the task's own layout, in a value that is not read."""
        problem, route = look.problem, look.answer.result.route
        if not self._has_unread_values or any(self.reader.notation):
            return False
        if route[:1] != problem.answer.result.route[:1]:  # a path that is turned round has other moves
            return False
        laid = self.reader.part_in_layout(look.text, problem.maze)
        return laid is not None and _squeezed(laid.encode()) != _squeezed(look.expected or problem.expected)

    def case(self, observation: Observation) -> Case:
        problem, verdict = observation.problem, observation.verdict
        case = problem.case(verdict, observation.reason)
        if verdict is Verdict.PASSED:
            return case
        step = self._wrong_step(observation)
        return replace(case, difference=self._difference(observation, step), wrong_step=step)

    def _wrong_step(self, observation: Observation) -> WrongStep | None:
        """Of a run that was cut short before it printed any step, the ending says all that is known."""
        is_silent = not observation.finished and not observation.answer.shows_search
        if observation.verdict is Verdict.WRONG_FORMAT or is_silent:
            return None
        return wrong_step.first_wrong(observation.answer, observation.problem)

    def _difference(self, observation: Observation, step: WrongStep | None) -> Difference | None:
        """At the wrong step, where a harmless prompt or heading differs before it."""
        problem, output = observation.problem, observation.printed
        expected = observation.expected or problem.expected
        first = first_difference(output, expected, self.strict)
        if not (step and first) or observation.is_in_layout or problem.hidden or problem.is_huge:
            return first
        right = read_in_layout(problem.description, problem.maze, Notation(), expected.decode())
        theirs = _line_of(step, observation.answer, observation.lines, problem)
        ours = right and _line_of(step, right.answer, right.lines, problem)
        return (theirs and ours and difference_at(output, theirs, expected, ours)) or first


def _line_of(step: WrongStep, answer: Answer, lines: Sequence[int], problem: Problem) -> int | None:
    """A wrong step counts from the entrance, and a path may be printed from the exit."""
    route = answer.result.route
    is_backwards = not answer.steps and paths.from_entrance(route, problem.maze) != route
    in_order = lines[::-1] if is_backwards else lines
    return in_order[min(step.step, len(lines) - 1)] if lines else None


def _differs_only_in_spacing(output: bytes, problem: Problem) -> bool:
    """Not where a blank is a sign, or where two numbers could run together as one."""
    description = problem.description
    if " " in (description.output.symbols.open, description.output.symbols.wall) or description.count_views:
        return output.split() == problem.expected.split() and "grid" not in description.result_views
    return _squeezed(output) == _squeezed(problem.expected)


def _squeezed(text: bytes) -> bytes:
    return b"".join(text.split())


def prints_the_same(observations: Sequence[Observation]) -> bool:
    """Whether every run that finished said the same, on mazes whose answers differ."""
    finished = [each for each in observations if each.finished]
    if all(each.verdict is Verdict.PASSED for each in finished):
        return False
    first, *others = finished
    if all(each.problem.expected == first.problem.expected for each in others):
        return False
    if first.answer.shows_search and all(each.answer == first.answer for each in others):
        return True
    return all(tidy(each.run.output) == tidy(first.run.output) for each in others)
