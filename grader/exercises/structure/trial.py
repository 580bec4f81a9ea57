"""One student's structure on the sequences of calls."""

import dataclasses
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from grader.engine.case import Observation
from grader.engine.findings import Findings
from grader.engine.runner import Runner
from grader.engine.showing import as_shown, excerpt
from grader.engine.shrink import SMALLEST, shrink
from grader.engine.trial import Trial
from grader.exercises.structure import growth
from grader.exercises.structure.answers import Answers
from grader.exercises.structure.asking import Solution
from grader.exercises.structure.calling import CallsCase, CallsRunner, Trace
from grader.exercises.structure.comparing import Failure, first_failure
from grader.exercises.structure.contract import in_words
from grader.exercises.structure.dialects.table import DIALECTS
from grader.exercises.structure.finding import Dropped
from grader.exercises.structure.interface import SECOND
from grader.exercises.structure.shrinking import rank, simpler
from grader.exercises.structure.tally import situation_of
from grader.languages.attempt import BuildMode
from grader.languages.families import FAMILIES
from grader.programs.endings import bad_ending
from grader.programs.executable import Executable
from grader.programs.rules.checking import GROWTH, NO_LEAKS
from grader.programs.rules.findings import KEPT
from grader.record import Example
from grader.results import CaseResult, Curve, RuleFinding, Site, Verdict
from grader.sandbox.interface import Run
from grader.sources import syntax
from grader.sources.languages import PYTHON
from grader.support.messages import Message, message
from grader.support.sheets import number

_STATIC_FIELD = re.compile(rb"\bstatic\b(?![^;=(]*\bfinal\b)[^;=({]*[;=]")
_AT_ONCE = 40  # simpler sequences; the search stops at the first that fails
_ROUND_MS = 60  # what a round of them costs, besides starting the processes


@dataclass(frozen=True)
class CallsObservation(Observation[CallsCase]):
    failure: Failure | None = None  # the shortest among the case's sequences


class StructureTrial(Trial[CallsCase, CallsObservation]):
    """With the `solution`, a failure is made as short as it can be. `promised` has the growth of some operations."""

    runner: CallsRunner
    gives_up = False  # a hang costs only the groups of its operation

    def __init__(
        self,
        task: str,
        runner: CallsRunner,
        answers: Answers,
        cases: Sequence[CallsCase],
        dropped: Dropped,
        solution: Callable[[], Solution] | None,
        promised: dict[str, str],
    ) -> None:
        self._answers, self._contract, self._interface = answers, answers.contract, answers.contract.interface
        self._dropped, self._solution, self._promised = dropped, solution, promised
        self._dialect = DIALECTS[self._interface.language]
        self._curves: list[Curve] = []
        self._shortest: CallsObservation | None = None
        super().__init__(task, runner, cases, dropped.values())

    def run(self, cases: Sequence[CallsCase]) -> list[CallsObservation]:
        observations = self._observed(self.runner, cases)
        failed = [each.case for each in observations if each.failure and not self._is_lacking(each.failure)]
        if self.runner.mode is BuildMode.PLAIN or not failed:
            return observations
        # The checked build may only confirm a pass.
        plain = self.runner.built_as(BuildMode.PLAIN) or self.runner
        again = dict(zip(failed, self._observed(plain, failed), strict=True))
        if not cases[0].hidden:
            self.runner = self.reruns.runner = plain
        return [again.get(each.case, each) for each in observations]

    def checked(self, observations: Sequence[CallsObservation]) -> list[CallsObservation]:
        return list(observations)

    def result_of(self, observation: CallsObservation) -> CaseResult:
        result = observation.case.result(observation.verdict, observation.reason)
        if not (failure := observation.failure):
            return result
        result = replace(result, site=self._site_of_exception(failure) or self.reruns.site(observation))
        return as_shown(result, self._text(failure).encode(), self.runner.job(observation.case).limits)

    def shown_input(self, case: CallsCase) -> bytes:
        return "\n".join(self._dialect.lines(self._interface, case.sequences[0])).encode()

    def example(self, observation: CallsObservation) -> Example:
        result, failure = self.result_of(observation), observation.failure
        calls = self._text(failure) if failure else self.shown_input(observation.case).decode()
        due = failure.due if failure else observation.case.due[0][-1]
        got = failure.got if failure else due
        texts = _shown(due), "" if got is None else _shown(got)
        again = observation.case.name if observation.case.name != SMALLEST else self._first_failing
        return Example(None, replace(result, input=excerpt(calls.encode())), *texts, again=again, input=calls)

    def smallest(self, failure: CallsObservation) -> CallsObservation:
        self._shortest = self._shortest or self._shortened(self.public)
        return self._shortest or failure

    def explain(self, wanted: str | None) -> None:
        super().explain(wanted)
        if wanted is None and self._shortest and not self._shortest.case.hidden:
            self.keep_example(self._shortest)

    def settle(self, rules: Sequence[str]) -> None:
        super().settle(rules)
        if not self._shortest:
            self._shortest = self._shortened(self.public)
            if self._shortest:
                self.reruns.sanitize_too(self._shortest.case)
                self.keep_example(self._shortest, unless_there_is_one=True)

    def rule(self, name: str) -> RuleFinding:
        if name == GROWTH:
            return self._growth()
        if name == NO_LEAKS:
            closing = [each.case for each in self.public if each.case.sequences[0][-1] == (self._contract.destroyer,)]
            passed = {each.case for each in self.public if each.verdict is Verdict.PASSED}
            cases = [case for case in closing if case in passed]
            return self.memory.leaks(cases) if self._contract.frees_all and cases else KEPT
        return super().rule(name)

    def missing_library(self) -> Message | None:
        """Also reads the trace of an exception that the harness caught."""
        program = self.runner.program
        thrown = [each.failure for each in self.public if each.failure and each.verdict is Verdict.CRASHED]
        if program.language is not PYTHON or not thrown:
            return super().missing_library()
        [run] = Runner.run(self.runner, [CallsCase("", "", False, [thrown[0].calls])])
        return FAMILIES[PYTHON.name].lack_in_run(program, run.errors.decode(errors="replace"))

    def concluded(self, findings: Findings, observations: list[CallsObservation]) -> Findings:
        result, evidence, conduct = findings
        result = replace(result, curves=self._curves)
        # A failure that only a hidden sequence shows is for the staff.
        shortest = self._shortest or self._shortened(observations)
        if shortest and (failure := shortest.failure):
            anchor = self.runner.program.written[0]
            program = self._dialect.program(self._interface, anchor, failure.calls, failure.due)
            lines = self._dialect.lines(self._interface, failure.calls)
            situation = situation_of(self._contract, failure.calls)
            call = f"{self._contract.name(failure.calls[-1][0])} when {situation}" if situation else "; ".join(lines)
            result = replace(
                result, shortest_failure=lines, failure_program={program.path: program.text}, failing_call=call
            )
        return Findings(result, evidence, conduct)

    def _observed(self, runner: CallsRunner, cases: Sequence[CallsCase]) -> list[CallsObservation]:
        return [self._observation(runner, case, traces) for case, traces in runner.traces(cases).items()]

    def _observation(self, runner: CallsRunner, case: CallsCase, traces: list[Trace]) -> CallsObservation:
        failure = self._shortest_among(case, traces)
        if failure and not failure.ending and self._may_share_state and not self._is_lacking(failure):
            due = next(
                due
                for calls, due in zip(case.sequences, case.due, strict=True)
                if calls[: len(failure.calls)] == failure.calls
            )
            alone = first_failure(self._interface, failure.calls, list(due), runner.alone(failure.calls), case.judged)
            if not alone or alone[:3] != failure[:3]:  # an earlier sequence had left something behind
                traces = dataclasses.replace(runner, is_isolated=True).traces([case])[case]
                failure = self._shortest_among(case, traces)
        run = Run(b"".join(b".\n" + trace.text for trace in traces), b"", 0)
        if not failure:
            return CallsObservation(case, run, Verdict.PASSED)
        return CallsObservation(case, failure.ending or run, *self._verdict(failure), failure)

    def _shortest_among(self, case: CallsCase, traces: list[Trace]) -> Failure | None:
        if not traces[-1].ending and b".\n" + b".\n".join(trace.text for trace in traces) == case.expected:
            return None
        triples = zip(case.sequences, case.due, traces, strict=False)
        failures = (
            first_failure(self._interface, calls, list(due), trace, case.judged) for calls, due, trace in triples
        )
        return min(filter(None, failures), key=lambda failure: rank(failure.calls), default=None)

    @cached_property
    def _may_share_state(self) -> bool:
        """Whether one sequence could affect the next. It costs a process to find out, which in Java is slow."""
        program = self.runner.program
        is_quick = program.language.run_ms < 50
        return not self.runner.is_isolated and (
            is_quick or any(_STATIC_FIELD.search(each.code) for each in program.written)
        )

    def _is_lacking(self, failure: Failure) -> bool:
        return (failure.got or "").startswith("missing")

    def _verdict(self, failure: Failure) -> tuple[Verdict, Message]:
        operation = failure.calls[-1][0] % SECOND
        call = self._dialect.lines(self._interface, failure.calls[-1:])[0]
        if failure.got is None:
            assert failure.ending
            ending = bad_ending(failure.ending, self.runner.executable.language)
            return ending or (Verdict.CRASHED, message("call.exits", call=call))
        if self._is_lacking(failure):
            declared = self._interface.operations[operation].declaration
            refused = message("call.refused", due=declared, error=failure.got.partition("\t")[2])
            return Verdict.WRONG_ANSWER, self._dropped.get(operation, refused)
        words = {
            f"{side}_word": f"{side}.{'raises' if text.startswith('raises') else 'gives' if text else 'returns'}"
            for side, text in (("got", failure.got), ("due", failure.due))
        }
        reason = message(
            "call.wrong", call=call, got=in_words(failure.got)[:200], due=in_words(failure.due)[:200], **words
        )
        is_crash = failure.got.startswith("raises") and not failure.due.startswith("raises")
        return Verdict.CRASHED if is_crash else Verdict.WRONG_ANSWER, reason

    def _site_of_exception(self, failure: Failure) -> Site | None:
        kind, _, place = [*(failure.got or "").split("\t"), "", ""][:3]
        name, _, line = place.partition(":")
        files = [path for laid, path in self.runner.executable.origins.items() if laid.rpartition("/")[2] == name]
        is_own = files and any(source.path == files[0] for source in self.runner.program.written)
        return (
            Site(files[0], int(line), in_words(failure.got or ""))
            if kind == "raises" and is_own and line.isdigit()
            else None
        )

    def _text(self, failure: Failure) -> str:
        return "\n".join(self._dialect.lines(self._interface, failure.calls))

    @property
    def _first_failing(self) -> str:
        return next(each.case.name for each in self.public if each.failure)

    def _shortened(self, observations: Sequence[CallsObservation]) -> CallsObservation | None:
        """Gives the shortest failure. That of an operation which is missing says nothing new, so it comes last."""
        failing = [each for each in observations if each.failure and not self._is_lacking(each.failure)]
        if not failing:
            return None
        first = min(failing, key=lambda each: rank(each.failure.calls) if each.failure else ())
        assert first.failure
        case = CallsCase(SMALLEST, first.case.group, first.case.hidden, [first.failure.calls])
        if not self._solution:
            return first.but(case=case)
        run_ms = _ROUND_MS + 2 * self.runner.executable.language.run_ms
        return shrink(first.but(case=case), self._simpler, run_ms, budget_ms=2500)

    def _simpler(self, observation: CallsObservation) -> Iterator[CallsObservation]:
        """Yields the simplest of the sequences near this one that fails too, even alone."""
        assert observation.failure and self._solution
        solution, candidates = self._solution(), simpler(self._contract, observation.failure.calls)
        hangs = observation.verdict is Verdict.TIME_LIMIT
        step = 1 if hangs else _AT_ONCE if self.runner.executable.language.run_ms < 50 else len(candidates) or 1
        for start in range(0, len(candidates), step):
            some = candidates[start : start + step]
            defined = {
                calls: due for calls, due in zip(some, solution.answers(some), strict=True) if len(due) == len(calls)
            }
            if defined:
                case = CallsCase(
                    SMALLEST, observation.case.group, observation.case.hidden, list(defined), list(defined.values())
                )
                [seen] = self._observed(self.runner, [case])
                if seen.failure and not self._is_lacking(seen.failure):
                    yield seen.but(case=dataclasses.replace(case, sequences=[seen.failure.calls], due=()))

    def _growth(self) -> RuleFinding:
        program, builder = self._dialect.counted(self.runner.program), self.runner.builder
        built, found = builder.build(program), {}
        if isinstance(built, Executable):
            found = growth.curves(
                CallsRunner(builder, program, built, True, time_share=4), self._contract, list(self._promised)
            )
        ours = self._answers.curves
        self._curves = [Curve(name, self._promised[name], found[name], ours.get(name, [])) for name in found]
        steep = growth.too_steep(found, self._promised)
        name = steep or next((name for name in self._promised if name not in found), None)
        if not name:
            return KEPT
        source, line = self._place_of(name)
        if not steep:
            return RuleFinding("", "undecided", source, line, message("doubt.growth", name=name))
        (small, few), (large, many) = found[name][0], found[name][-1]
        figures = {"small": small, "few": number(few), "large": large, "many": number(many)}
        evidence = message("breach.growth", name=name, due_word=f"growth.{self._promised[name]}", **figures)
        return RuleFinding("", "broken", source, line, evidence)

    def _place_of(self, name: str) -> tuple[str, int]:
        """Gives the file and line at which an operation is defined."""
        for source in self.runner.program.written:
            for node in syntax.nodes(source):
                if node.type in syntax.FUNCTIONS and syntax.declared_name(source, node) == name:
                    return source.path, source.line_at(node.start_byte)
        return self.runner.program.written[0].path, 1


def _shown(result: str) -> str:
    return f"raises {in_words(result)}" if result.startswith("raises") else in_words(result)
