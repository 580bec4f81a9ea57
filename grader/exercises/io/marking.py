"""Gives each run on a folder's test its verdict."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from grader.engine.case import Observation
from grader.exercises.io.case import IoCase, with_last_line_ended
from grader.exercises.io.checker import Checker, Judgement
from grader.exercises.io.runner import IoRunner
from grader.exercises.io.streams import fault_in_streams, has_errors_in_output
from grader.exercises.io.verdicts import Exactness
from grader.programs.build import Builder
from grader.results import Verdict
from grader.support.messages import message

OutputVerdict = Callable[[IoCase, bytes], Verdict]


@dataclass(frozen=True)
class IoObservation(Observation[IoCase]):
    share: float | None = None  # of the credit, if a checker gave a part of it
    for_staff: str = ""
    is_output_right: bool = False  # then a failure lies in the status or the error stream


@dataclass(frozen=True)
class Marking:
    """What counts as right in one task."""

    exactness: Exactness
    checker: Checker | None = None

    def run(self, runner: IoRunner, cases: Sequence[IoCase]) -> list[IoObservation]:
        """Runs the cases. Unless the course is strict, nobody fails because an input's last line was left open."""
        observations = list(runner.observe(cases))
        for place, first in enumerate(observations):
            ended = with_last_line_ended(first.case.input)
            if ended != first.case.input and not self.exactness.strict and not self._passes(runner, first):
                [again] = runner.observe([replace(first.case, input=ended)])
                if self._passes(runner, again) or (again.finished and not first.finished):
                    observations[place] = again.but(case=first.case)
        return [IoObservation(each.case, each.run, each.verdict, each.reason) for each in observations]

    def marked(
        self, builder: Builder, observations: Sequence[IoObservation], verdict: OutputVerdict | None = None
    ) -> list[IoObservation]:
        """Judges the runs that finished. With no `verdict` of its own, an output must be the expected one."""
        finished = [observation for observation in observations if observation.finished]
        if self.checker:
            judgements = self.checker.judge(builder, [(each.case, each.run.output) for each in finished])
            by_output = map(_as_checked, finished, judgements)
        else:
            by_output = map(self._by_text, finished, [verdict or self._exactly] * len(finished))
        return [self._with_streams(next(by_output)) if each.finished else each for each in observations]

    def _passes(self, runner: IoRunner, observation: Observation[IoCase]) -> bool:
        plain = IoObservation(observation.case, observation.run, observation.verdict)
        return self.marked(runner.builder, [plain])[0].verdict is Verdict.PASSED

    def _exactly(self, case: IoCase, output: bytes) -> Verdict:
        return Verdict.PASSED if self.exactness.accepts(output, case.expected) else Verdict.WRONG_ANSWER

    def _by_text(self, observation: IoObservation, verdict: OutputVerdict) -> IoObservation:
        case = observation.case
        return observation.but(verdict=Verdict.PASSED if case.answer is None else verdict(case, observation.run.output))

    def _with_streams(self, observation: IoObservation) -> IoObservation:
        case, run = observation.case, observation.run
        if has_errors_in_output(case, run):
            return observation.but(verdict=Verdict.WRONG_FORMAT, reason=message("case.error-printed"), share=None)
        fault = fault_in_streams(case, run, self.exactness.strict)
        if not fault or (observation.verdict is Verdict.WRONG_ANSWER and not observation.share):
            return observation
        is_right = observation.verdict is Verdict.PASSED
        return observation.but(verdict=fault[0], reason=fault[1], share=None, is_output_right=is_right)


def _as_checked(observation: IoObservation, judgement: Judgement) -> IoObservation:
    share, said, for_staff = judgement
    if share == 1:
        return observation.but(verdict=Verdict.PASSED, for_staff=for_staff)
    sentence = "checker-part" if share else "checker-wrong"
    reason = message(f"case.{sentence}", percent=f"{int(100 * share)}%", said=said)
    return observation.but(verdict=Verdict.WRONG_ANSWER, reason=reason, share=share or None, for_staff=for_staff)
