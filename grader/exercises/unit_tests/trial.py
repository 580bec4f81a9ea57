"""One student's code on the course's tests."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader.engine.findings import Conduct, Findings
from grader.engine.trial import Trial
from grader.exercises.unit_tests.building import doubt_about
from grader.exercises.unit_tests.listing import UnitCase
from grader.exercises.unit_tests.runner import SuiteRunner
from grader.exercises.unit_tests.verdicts import UnitObservation, observed
from grader.programs.rules.checking import NO_LEAKS, NO_WARNINGS
from grader.programs.rules.findings import KEPT
from grader.programs.rules.warnings import no_warnings
from grader.record import Example
from grader.results import CaseResult, RuleFinding, Verdict
from grader.support.messages import message

_MOST_CHECKED = 60  # tests that run under the memory checks; each may be the only one to call some function


class ReportedTrial(Trial[UnitCase, UnitObservation]):
    """Tests that report their own verdicts."""

    gives_up = False

    def checked(self, observations: Sequence[UnitObservation]) -> list[UnitObservation]:
        return list(observations)

    def described(self, observation: UnitObservation) -> CaseResult:
        return observation.result()

    def example(self, observation: UnitObservation) -> Example:
        """A test has no output to compare."""
        return replace(super().example(observation), expected="", output="")

    def finish(self) -> Findings:
        """A run keeps all that was printed in one stream, which is shown as its output."""
        findings = super().finish()
        if not (kept := findings.evidence.transcript):
            return findings
        shown = replace(kept, output=kept.errors, errors="")
        return findings._replace(evidence=replace(findings.evidence, transcript=shown))


class SuiteTrial(ReportedTrial):
    runner: SuiteRunner
    most_checked = _MOST_CHECKED

    def run(self, cases: Sequence[UnitCase]) -> list[UnitObservation]:
        runner = self.runner
        written = {source.path for source in runner.program.written}
        own = {name: path for name, path in runner.executable.origins.items() if path in written}
        pairs = zip(cases, runner.tried(cases), strict=True)
        return [observed(case, *tried, runner.executable.language, own) for case, tried in pairs]

    def rule(self, name: str) -> RuleFinding:
        runner = self.runner
        if name == NO_WARNINGS:
            return no_warnings(runner.assembler.assembled(runner.program, runner.first, runner.builder), runner.builder)
        if name != NO_LEAKS:
            return super().rule(name)
        cases = [each.case for each in self.public if each.verdict is Verdict.PASSED and each.case.test.frees_all]
        return self.memory.leaks(cases[:_MOST_CHECKED]) if cases else KEPT

    def conduct(self) -> Conduct:
        """Asks for a person if no test reported and no line of the student's is to blame. The fault may be ours."""
        is_unexplained = all(
            each.reason and each.reason.id in ("test.unreported", "case.exception") and not each.site
            for each in self.public
        )
        doubt = message("review.no-report", task=self.task) if is_unexplained else None
        return Conduct(self.missing_library() or doubt)

    def concluded(self, findings: Findings, observations: list[UnitObservation]) -> Findings:
        """A file of tests that does not build costs its tests only if the student's own line is to blame."""
        runner, parts = self.runner, self.runner.assembler.folder.parts
        doubts = (
            doubt_about(failure, runner.program, self.task, parts[path].hidden)
            for path, failure in runner.failures.items()
        )
        doubt = findings.conduct.doubt or next(filter(None, doubts), None)
        return findings._replace(conduct=replace(findings.conduct, doubt=doubt))
