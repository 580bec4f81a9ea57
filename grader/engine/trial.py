"""One program on one task's cases: first the public ones, later the hidden ones."""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, Generic

from msgspec.structs import replace

from grader.engine.case import RIGHT, AnyCase, AnyObservation
from grader.engine.exact import shown_text, transcript
from grader.engine.findings import Conduct, Findings
from grader.engine.memory import MemoryCheck
from grader.engine.reruns import Reruns, is_suspect
from grader.engine.runner import Runner
from grader.engine.showing import as_shown, excerpt
from grader.languages.families import FAMILIES
from grader.programs.rules.checking import NO_LEAKS, NO_MEMORY_ERRORS, NO_WARNINGS
from grader.programs.rules.experiment import Workload
from grader.programs.rules.warnings import no_warnings
from grader.record import Evidence, Example
from grader.results import CaseResult, RuleFinding, TaskResult, Verdict
from grader.support.errors import GraderFault
from grader.support.messages import Message, message

OPENING = 5  # a program that times out on this many cases at the start is spared the rest
_HASTY_SHARE = 0.2  # of the time limit
_LAST_CHANCES = 10
_MILDNESS = {Verdict.OTHER_ORDER: 1, Verdict.WRONG_FORMAT: 2}


class Trial(ABC, Generic[AnyCase, AnyObservation]):
    """A kind of task says how to `run` and `check` a case, and may add to the rest.

    A program can carry data from run to run, so whatever a student will see is run before `finish`.
    If every case is hidden, they all stand in `public`, and none is shown.
    """

    gives_up = True  # on a program that hangs on each of its first cases
    has_light_cases = False  # a right program needs next to no time for any in the opening
    most_checked = 12  # cases that are run again under the memory checks

    def __init__(
        self, task: str, runner: Runner[AnyCase], cases: Sequence[AnyCase], notes: Iterable[Message] = ()
    ) -> None:
        self.task, self.runner, self.cases = task, runner, cases
        self.notes = [*notes, *runner.executable.notes]
        self.reruns = Reruns(runner)
        self._is_examined = self._wants_detail = False
        self._example: Example | None = None
        self._conduct = Conduct()
        self._skipped = message("case.skipped", count=OPENING)
        unchecked, self.gave_up = self._run_unless_it_hangs([case for case in cases if not case.hidden] or list(cases))
        self.learn(unchecked)
        self.public = self.checked(unchecked)
        if not any(map(self.shows_work, self.public)):
            runner.builder.prove(runner.executable.language)

    # What a kind of task supplies.

    @abstractmethod
    def run(self, cases: Sequence[AnyCase]) -> Sequence[AnyObservation]:
        """Runs the cases. The verdicts need not be checked yet."""

    @abstractmethod
    def checked(self, observations: Sequence[AnyObservation]) -> list[AnyObservation]:
        """Gives each run its verdict."""

    def learn(self, public: Sequence[AnyObservation]) -> None:
        """Takes in the program's habits from its public runs, before any is checked."""

    def described(self, observation: AnyObservation) -> CaseResult:
        """Gives a case's line in the results, with what is known of where it went wrong."""
        return observation.case.result(observation.verdict, observation.reason)  # type: ignore[no-any-return]

    def shown_input(self, case: AnyCase) -> bytes:
        return case.input

    def shows_work(self, observation: AnyObservation) -> bool:
        """Whether this run shows that programs work on this machine."""
        return observation.verdict in RIGHT

    def conduct(self) -> Conduct:
        """Makes whatever public runs are needed to tell what the verdicts are worth."""
        return Conduct(self.missing_library())

    def smallest(self, failure: AnyObservation) -> AnyObservation:
        """Gives a smaller case that fails in the same way, if the kind can make one."""
        return failure

    def chosen(self, wanted: str) -> AnyObservation | None:
        """Gives the run on the public case that a person names."""
        return next((observation for observation in self.public if observation.case.name == wanted), None)

    def example(self, observation: AnyObservation) -> Example:
        case = observation.case
        given = self.shown_input(case)
        result = replace(self.result_of(observation), input=excerpt(given))  # even if it passes
        texts = shown_text(case.expected), shown_text(observation.run.output)
        return Example(None, result, *texts, again=case.name, input=shown_text(given))

    def workload(self) -> Workload | None:
        """Gives a public case on which to try the program with a smaller queue, if the kind knows one."""
        return None

    def concluded(self, findings: Findings, observations: list[AnyObservation]) -> Findings:
        """Adds what only all the runs together show."""
        return findings

    # What the grader calls, in this order.

    @property
    def share_right(self) -> float:
        return sum(observation.verdict in RIGHT for observation in self.public) / len(self.public)

    def explain(self, wanted: str | None) -> None:
        """Keeps one case in full: the one that is named or typed, or else the smallest that fails."""
        self._examine()
        self._wants_detail = True
        if shown := self._smallest_failure() if wanted is None else self.chosen(wanted):
            self.keep_example(shown)

    def settle(self, rules: Sequence[str]) -> None:
        """Makes the last runs that a student will see of the cases. `rules` are those that are checked next."""
        self._examine()
        self._conduct = self.conduct()
        if NO_MEMORY_ERRORS not in rules and (self._wants_detail or self.share_right < 1):
            with suppress(GraderFault):  # it only explains
                self.notes += self.memory.unset_note()

    def rule(self, name: str) -> RuleFinding:
        """Checks a rule that takes a build or a run."""
        if name == NO_WARNINGS:
            return no_warnings(self.runner.program, self.runner.builder)
        return self.memory.leaks() if name == NO_LEAKS else self.memory.errors()

    def finish(self) -> Findings:
        """Runs the hidden cases."""
        is_done = self.gave_up or self.public[0].case.hidden
        hidden = [] if is_done else self.observe([case for case in self.cases if case.hidden])
        observations = [*self.public, *hidden]
        results = {observation.case: self.result_of(observation) for observation in observations}
        result = TaskResult(
            cases=[results.get(case) or case.result(Verdict.NOT_RUN, self._skipped) for case in self.cases],
            build_command=self.runner.executable.command,
            notes=self.notes,
        )
        first = min(self.public, key=lambda observation: observation.case.size)
        evidence = Evidence(
            example=self._example,
            transcript=None
            if first.case.hidden
            else transcript(first.case.name, self.shown_input(first.case), first.run),
            is_complete=self.reruns.is_complete,
        )
        return self.concluded(Findings(result, evidence, self._conduct), observations)

    # What the kinds share.

    @cached_property
    def memory(self) -> MemoryCheck[AnyCase]:
        return MemoryCheck(self.runner, self.public, self.reruns.site, self.most_checked)

    def keep_example(self, observation: AnyObservation, unless_there_is_one: bool = False) -> None:
        if not (observation.case.hidden or (unless_there_is_one and self._example)):
            self.reruns.sanitize_too(observation.case)
            self._example = self.example(observation)

    def observe(self, cases: Sequence[AnyCase]) -> list[AnyObservation]:
        return self.checked(self.run(cases))

    def result_of(self, observation: AnyObservation) -> CaseResult:
        result = self.described(observation)
        result = replace(result, site=result.site or self.reruns.site(observation))
        if result.verdict is Verdict.PASSED:
            return result
        return as_shown(result, self.shown_input(observation.case), self.runner.job(observation.case).limits)

    def missing_library(self) -> Message | None:
        """Says what the grader lacks, if that is why the program crashed."""
        program = self.runner.program
        crashes = (each.run.errors.decode(errors="replace") for each in self.public if each.verdict is Verdict.CRASHED)
        causes = (FAMILIES[program.language.name].lack_in_run(program, errors) for errors in crashes)
        return next(filter(None, causes), None)

    def suspects(self) -> list[AnyObservation]:
        """Gives the public runs behind which a memory error could be."""
        return list(filter(is_suspect, self.public))

    def _examine(self) -> None:
        if not (self._is_examined or self.gave_up):
            self.reruns.sanitize(self.suspects())
        self._is_examined = True

    def _smallest_failure(self) -> AnyObservation | None:
        """Gives the failure to show. One with a known line comes first, and keeps that line."""
        site = self.reruns.site
        failures = [observation for observation in self.public if observation.verdict is not Verdict.PASSED]
        if not failures:
            return None
        first = min(
            failures, key=lambda each: (not site(each), mildness(each), len(each.case.expected), each.case.size)
        )
        smallest = first if first.case.is_huge or self.gave_up else self.smallest(first)
        self.reruns.sanitize_too(smallest.case)
        return smallest if site(smallest) or not site(first) else first

    def _run_unless_it_hangs(self, public: list[AnyCase]) -> tuple[list[AnyObservation], bool]:
        """Gives the runs in the order of `public`, and whether we gave up after the opening."""
        if not self.gives_up:
            return list(self.run(public)), False
        telling = [case for case in public if case.has_path and not case.is_huge]
        opening = telling[:: max(1, len(telling) // OPENING)][:OPENING]  # of every kind, not just the small
        runs = {}
        if self.has_light_cases and self.runner.builder.is_awaited and len(opening) == OPENING:
            [first] = self.run(opening[:1])
            if first.verdict is Verdict.TIME_LIMIT and all(self._hasty_limit(each) == "cpu" for each in opening[1:]):
                self._skipped = message("case.skipped-early", count=OPENING - 1)
                return [first], True
            runs[opening.pop(0)] = first
        runs.update(zip(opening, self.run(opening), strict=True))
        gave_up = len(runs) == OPENING and all(run.verdict is Verdict.TIME_LIMIT for run in runs.values())
        rest = [case for case in public if case not in runs]
        gave_up = gave_up and (self.has_light_cases or not self._ends_on_any(rest))
        rest = [] if gave_up else rest
        runs.update(zip(rest, self.run(rest), strict=True))
        return [runs[case] for case in public if case in runs], gave_up

    def _ends_on_any(self, cases: list[AnyCase]) -> bool:
        """Whether it is quick on one of the smallest. The opening may have held only heavy cases."""
        limits = map(self._hasty_limit, sorted(cases, key=lambda case: case.size)[:_LAST_CHANCES])
        return next((limit for limit in limits if limit != "cpu"), "wall") != "wall"  # a sleeper cannot be hurried

    def _hasty_limit(self, case: AnyCase) -> str | None:
        """Gives the limit that stops a run with a small share of the time."""
        return dataclasses.replace(self.runner, time_share=_HASTY_SHARE).run([case])[0].limit


AnyTrial = Trial[Any, Any]


def mildness(observation: AnyObservation) -> int:
    return _MILDNESS.get(observation.verdict, 0)
