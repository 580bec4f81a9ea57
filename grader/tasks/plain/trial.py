"""One program on its inputs: first the public ones, later the hidden ones."""

import dataclasses
from pathlib import PureWindowsPath

from msgspec.structs import replace

from grader.programs.inputs import inputs_of
from grader.record import Evidence, Example
from grader.results import Case, TaskResult, Verdict
from grader.support.messages import Message, message
from grader.tasks.exact import shown_text, transcript
from grader.tasks.plain.inputs import Problem, with_last_line_ended
from grader.tasks.plain.runner import Observation, Runner
from grader.tasks.plain.tables.evidence import TableSigns, table_signs
from grader.tasks.plain.verdicts import RIGHT, Exactness, Judge, prints_the_same
from grader.tasks.protocol import Conduct, Findings
from grader.tasks.reruns import Reruns, is_suspect
from grader.tasks.running import SKIPPED, look_unless_it_hangs, missing_library
from grader.tasks.showing import as_shown, excerpt


def compared(runner: Runner, problems: list[Problem], exactness: Exactness) -> list[Observation]:
    """Runs the program, and passes each output that is the expected one.

    Unless the course is strict, nobody fails because an editor left the last line of an input open.
    """

    def checked(look: Observation) -> Observation:
        is_exact = look.finished and exactness.accepts(look.run.output, look.problem.answer)
        return look._replace(verdict=Verdict.PASSED) if is_exact else look

    looks = list(map(checked, runner.look(problems, exactness.accepts)))
    for at, look in enumerate(looks):
        ended = with_last_line_ended(look.problem.input)
        if look.verdict is not Verdict.PASSED and ended != look.problem.input and not exactness.strict:
            [again] = map(checked, runner.look([dataclasses.replace(look.problem, input=ended)]))
            if again.verdict is Verdict.PASSED or (again.finished and not look.finished):
                looks[at] = again._replace(problem=look.problem)
    return looks


class PlainTrial:
    def __init__(self, task: str, runner: Runner, problems: list[Problem], exactness: Exactness) -> None:
        self._task, self._runner, self._problems, self._exactness = task, runner, problems, exactness
        public = sorted((each for each in problems if not each.hidden), key=lambda each: each.size)
        looks, self._gave_up = look_unless_it_hangs(public, public, self._look)
        self._judge = Judge.learn(exactness, problems, looks)
        self._public = list(map(self._judge.judged, looks))  # the smallest first
        if not self.share_right:
            runner.builder.prove(runner.executable.language)
        self._reruns = Reruns[Problem](runner)
        self._is_examined = False
        self._example: Example | None = None
        self._unset: list[Message] = []
        self._table = TableSigns(task)

    @property
    def share_right(self) -> float:
        return sum(each.verdict in RIGHT for each in self._public) / len(self._public)

    def explain(self, case: str | None) -> None:
        self._examine(in_detail=True)
        chosen = self._smallest_failure() if case is None else self._named(case)
        if chosen:
            problem = chosen.problem
            self._reruns.sanitize_too(problem)
            texts = shown_text(problem.answer), shown_text(chosen.run.output)
            shown = replace(self._case(chosen), input=excerpt(problem.input))  # even if it passes
            self._example = Example(None, shown, *texts, again=problem.name, input=shown_text(problem.input))

    def settle(self) -> None:
        self._examine(in_detail=False)
        has_hidden = any(problem.hidden for problem in self._problems)
        self._table = table_signs(self._task, self._runner, self._public, has_hidden)

    def workload(self) -> None:
        """Nothing tells how many items wait at one time."""

    def finish(self) -> Findings:
        hidden = [] if self._gave_up else self._look([each for each in self._problems if each.hidden])
        observations = [*self._public, *map(self._judge.judged, hidden)]
        cases = {each.problem: self._case(each) for each in observations}
        same_output = prints_the_same(observations)
        executable, first = self._runner.executable, self._public[0]
        result = TaskResult(
            cases=[cases.get(each) or each.case(Verdict.NOT_RUN, SKIPPED) for each in self._problems],
            same_output=same_output,
            build_command=executable.command,
            notes=[*executable.notes, *self._unset, *([message("note.same-output")] if same_output else [])],
        )
        evidence = Evidence(
            example=self._example,
            transcript=transcript(first.problem.name, first.problem.input, first.run),
            is_complete=self._reruns.is_complete,
        )
        table = self._table.doubt(observations[len(self._public) :])
        return Findings(result, evidence, Conduct(table) if table else self._conduct(same_output))

    def _look(self, problems: list[Problem]) -> list[Observation]:
        return compared(self._runner, problems, self._exactness)

    def _examine(self, in_detail: bool) -> None:
        if self._is_examined or self._gave_up:
            return
        self._is_examined = True
        self._reruns.sanitize(list(filter(is_suspect, self._public)))
        if in_detail or self.share_right < 1:
            self._unset = self._reruns.unset_variables(self._public)

    def _smallest_failure(self) -> Observation | None:
        """A failure with a known line comes first, and a wrong format last."""
        failures = [each for each in self._public if each.verdict is not Verdict.PASSED]
        return min(failures, key=lambda each: (not self._reruns.site(each), each.verdict in RIGHT), default=None)

    def _named(self, case: str) -> Observation | None:
        """By its name, or by the path of its file."""
        path = PureWindowsPath(case)  # it takes either kind of slash
        wanted = "/" + (path.with_suffix("") if path.suffix.lower() == ".in" else path).as_posix()
        fitting = [each for each in self._public if wanted.endswith(f"/{each.problem.name}")]
        return max(fitting, key=lambda each: len(each.problem.name), default=None)

    def _case(self, observation: Observation) -> Case:
        problem, run, verdict, reason = observation
        differs = observation.finished and verdict is not Verdict.PASSED
        difference = self._judge.exactness.difference(run.output, problem.answer) if differs else None
        case = replace(problem.case(verdict, reason), difference=difference, site=self._reruns.site(observation))
        return as_shown(case, problem.input, self._runner.job(problem).limits)

    def _conduct(self, same_output: bool) -> Conduct:
        """An output that follows the input is an answer. Any other may mean that the input never arrived."""
        program = self._runner.program
        doubt = missing_library(program, self._public)
        outputs = {each.run.output.strip() for each in self._public if each.finished}
        if doubt or (self.share_right and not same_output):
            return Conduct(doubt)
        inputs = inputs_of(program)
        got_input = len(outputs) > 1 and inputs.reads_stdin
        return Conduct(
            fails_outright=True,
            got_input=got_input,
            was_read=not inputs.files_written,
            says_something=any(outputs),
            channels=["stdin"],
        )
