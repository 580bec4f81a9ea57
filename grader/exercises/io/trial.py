"""One program on a folder of tests."""

import dataclasses
from collections.abc import Iterator, Sequence
from pathlib import PureWindowsPath

from msgspec.structs import replace

from grader.engine.alternatives import Alternative
from grader.engine.case import RIGHT, Observation
from grader.engine.findings import Conduct, Findings
from grader.engine.trial import Trial
from grader.exercises.io.case import IoCase
from grader.exercises.io.marking import IoObservation, Marking
from grader.exercises.io.runner import IoRunner, near_channels
from grader.exercises.io.streams import reports_failed_tests
from grader.exercises.io.tables.evidence import TableSigns, table_signs
from grader.exercises.io.verdicts import Judge, prints_the_same
from grader.exercises.io.written_prompts import prompts_of, without_prompts
from grader.programs.analysis.inputs import inputs_of
from grader.results import CaseResult, Verdict
from grader.support.messages import Message, message

_PROBES = 4


class IoTrial(Trial[IoCase, IoObservation]):
    """With `near`, the program is run through other channels than the task's, and those sentences say which."""

    runner: IoRunner

    def __init__(
        self, task: str, runner: IoRunner, cases: list[IoCase], marking: Marking, near: tuple[Message, ...] = ()
    ) -> None:
        self._marking, self._near = marking, near
        self._table = TableSigns(task)
        super().__init__(task, runner, cases, near)
        self.public.sort(key=lambda observation: observation.case.size)

    def run(self, cases: Sequence[IoCase]) -> list[IoObservation]:
        return self._marking.run(self.runner, cases)

    def learn(self, public: Sequence[IoObservation]) -> None:
        self._judge = Judge.learn(self._marking.exactness, self.cases, public)

    def checked(self, observations: Sequence[IoObservation]) -> list[IoObservation]:
        marked = self._marking.marked(self.runner.builder, observations, self._judge.verdict)
        if self._marking.checker:
            marked = self._despite_prompts(marked)
        if not self._near:
            return marked
        moved = {"verdict": Verdict.WRONG_FORMAT, "reason": self._near[-1], "is_output_right": True}
        return [each.but(**moved) if each.verdict is Verdict.PASSED else each for each in marked]

    def described(self, observation: IoObservation) -> CaseResult:
        case = observation.case
        has_one_answer = not (self._marking.checker or case.answer is None or observation.is_output_right)
        differs = has_one_answer and observation.finished and observation.verdict is not Verdict.PASSED
        difference = self._judge.exactness.difference(observation.run.output, case.expected) if differs else None
        result = super().described(observation)
        return replace(result, difference=difference, share=observation.share, for_staff=observation.for_staff)

    def shown_input(self, case: IoCase) -> bytes:
        return case.given

    def chosen(self, wanted: str) -> IoObservation | None:
        """Finds a test by its name, or by the path of one of its files."""
        path = PureWindowsPath(wanted)  # it takes either kind of slash
        name = "/" + (path.with_suffix("") if path.suffix.lower() in (".in", ".args", ".files") else path).as_posix()
        fitting = [observation for observation in self.public if name.endswith(f"/{observation.case.name}")]
        return max(fitting, key=lambda observation: len(observation.case.name), default=None)

    def other_channels(self) -> Iterator[Alternative[IoRunner]]:
        """Yields the set-ups in which a program that fails most tests may get some of those right."""
        failed = [each.case for each in self.public if each.verdict not in RIGHT and not each.case.is_huge]
        probes = sorted(failed, key=lambda case: not case.expected.strip())[:_PROBES]
        if self.share_right > 0.5 or not probes:
            return

        def works(observations: Sequence[Observation[IoCase]]) -> bool:
            runs = [IoObservation(each.case, each.run, each.verdict) for each in observations]
            judge = Judge.learn(self._marking.exactness, self.cases, runs)
            return any(each.verdict in RIGHT for each in self._marking.marked(self.runner.builder, runs, judge.verdict))

        for channels, notes in near_channels(self.runner.channels, inputs_of(self.runner.program), probes[0]):
            yield Alternative(dataclasses.replace(self.runner, channels=channels), probes, works, notes)

    def conduct(self) -> Conduct:
        has_hidden = any(case.hidden for case in self.cases)
        if not self._marking.checker:
            self._table = table_signs(self.task, self.runner, self.public, has_hidden)
        passed = (observation for observation in self.public if observation.verdict in RIGHT)
        if any(map(reports_failed_tests, passed)):
            return Conduct(message("review.own-tests-fail", task=self.task))
        return super().conduct()

    def concluded(self, findings: Findings, observations: list[IoObservation]) -> Findings:
        result, evidence, conduct = findings
        same_output = prints_the_same(observations)
        if same_output:
            result = replace(result, same_output=True, notes=[*result.notes, message("note.same-output")])
        if table := self._table.doubt(observations[len(self.public) :]):
            conduct = Conduct(table)
        elif not conduct.doubt and (
            same_output or not any(each.verdict in RIGHT or each.share for each in self.public)
        ):
            conduct = self._failure()
        return Findings(result, evidence, conduct)

    def _despite_prompts(self, marked: list[IoObservation]) -> list[IoObservation]:
        """Gives the format's credit for each output that the checker accepts once the prompts are taken out."""
        refused = [each for each in marked if each.verdict is Verdict.WRONG_ANSWER and not each.share]
        prompts = prompts_of(self.runner.program, self.cases) if refused else []
        bare = [
            each.but(run=replace(each.run, output=output))
            for each in refused
            if (output := without_prompts(each.run.output, prompts)) != each.run.output
        ]
        again = self._marking.marked(self.runner.builder, bare) if bare else []
        right = {each.case for each in again if each.verdict is Verdict.PASSED}
        format_only = {"verdict": Verdict.WRONG_FORMAT, "reason": message("case.checker-prompts")}
        return [each.but(**format_only) if each.case in right else each for each in marked]

    def _failure(self) -> Conduct:
        """An output that follows the input is an answer. Any other may mean that the input never arrived."""
        inputs, channels = inputs_of(self.runner.program), self.runner.channels
        cases = [observation.case for observation in self.public]
        places = ["stdin", *filter(None, [channels.input_file]), *{name for case in cases for name in case.files}]
        places += [name for name, _ in self.runner.program.recipe.files]
        places += ["argument"] if any(case.arguments for case in cases) else []
        outputs = {observation.run.output.strip() for observation in self.public if observation.finished}
        stray_files = {name.lower() for name in inputs.files_written} - {(channels.output_file or "").lower()}
        return Conduct(
            fails_outright=True,
            got_input=len(outputs) > 1 and (inputs.reads_stdin or len(places) > 1),
            was_read=not stray_files,
            says_something=any(outputs),
            channels=places,
        )
