"""Turns what a test reported, or how its run ended, into a verdict and a sentence."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from grader.engine.case import Observation
from grader.exercises.unit_tests.building import LACKS
from grader.exercises.unit_tests.listing import PASSED, UnitCase
from grader.exercises.unit_tests.reports import Outcome
from grader.programs.crashes import crash_site
from grader.programs.endings import NOT_BUILT, bad_ending
from grader.results import CaseResult, Site, Verdict
from grader.sandbox.interface import Run
from grader.sources.languages import Language
from grader.support.messages import Message, message
from grader.support.text import one_line

_MOST_CHARACTERS = 400
_OF_A_TRACE = re.compile(r'(?m)^(?:  File ".*\n(?:    .*\n)*|\tat .*\n?|Traceback .*\n)|Exception in thread "test" ')
_ASSERTION = re.compile(r"(?m)([^\s/]+:\d+):.*?(Assertion .* failed)|^Assertion failed.*")


@dataclass(frozen=True)
class UnitObservation(Observation[UnitCase]):
    site: Site | None = None
    share: float | None = None

    def result(self) -> CaseResult:
        """Gives its line in the results. What a hidden test said is for the staff alone."""
        case = self.case
        result = replace(case.result(self.verdict), share=self.share, weight=case.test.weight)
        if case.hidden:
            return replace(result, for_staff=self.reason.text() if self.reason else "")
        return replace(result, reason=self.reason, site=self.site)


def observed(
    case: UnitCase, outcome: Outcome | None, run: Run, language: Language, own: Mapping[str, str]
) -> UnitObservation:
    """`own` has the student's files, by their names in the sandbox."""
    if outcome and outcome.status == "passed":
        return UnitObservation(case, replace(run, output=PASSED), Verdict.PASSED)
    if not outcome:
        verdict, reason = _unreported(run, language, case)
        return UnitObservation(case, run, verdict, reason, crash_site(run.errors, own))
    if outcome.status == "skipped":
        return UnitObservation(case, run, Verdict.WRONG_ANSWER, message("test.skipped"))
    site = crash_site(outcome.said.encode() + b"\n", own)
    verdict = Verdict.CRASHED if site or run.status < 0 or "Received signal" in outcome.said else Verdict.WRONG_ANSWER
    run = replace(run, errors=outcome.said.encode()) if site else run
    return UnitObservation(case, run, verdict, _failed(outcome.said, case), site, outcome.share)


def _unreported(run: Run, language: Language, case: UnitCase) -> tuple[Verdict, Message]:
    errors = run.errors.decode(errors="replace")
    if run.limit == NOT_BUILT:
        return Verdict.COMPILE_ERROR, message("test.not-built", error=one_line(errors[:_MOST_CHARACTERS]))
    if LACKS in errors:
        cause = errors.rpartition(LACKS)[2].partition("\n")[0]
        return Verdict.WRONG_ANSWER, message("test.lacks", cause=one_line(cause[:_MOST_CHARACTERS]))
    if not run.limit and (assertion := _ASSERTION.search(errors)):
        return Verdict.WRONG_ANSWER, _failed(": ".join(filter(None, assertion.groups())) or assertion[0], case)
    return bad_ending(run, language) or (Verdict.WRONG_ANSWER, message("test.unreported"))


def _failed(said: str, case: UnitCase) -> Message:
    """Gives the test's own words, after its line if that is only in a trace."""
    file = case.test.part.rpartition("/")[2]
    lines = re.findall(rf'{re.escape(file)}(?:", line |:)(\d+)', said) if file else []
    words = " ".join(_OF_A_TRACE.sub("", said).split())
    words = re.sub(r"(?:/tmp/work|\.)/(?=\w)", "", words)
    words = f"{file}:{lines[0]}: {words}" if lines and f"{file}:" not in words else words
    return message("test.failed", said=one_line(words[:_MOST_CHARACTERS])) if words else message("test.failed-silently")
