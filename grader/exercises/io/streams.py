"""Judges the error stream and the exit status, where a test names them."""

import re

from grader.engine.case import Observation
from grader.engine.exact import is_exact, tidy
from grader.exercises.io.case import IoCase
from grader.results import Verdict
from grader.sandbox.interface import Run
from grader.support.messages import Message, message

_WORDS = re.compile(r"-?\w+")
_FAILED_TESTS = re.compile(rb"^(?:FAILED\b|FAIL: |\[  FAILED  \]|FAILURES!!!)", re.M)
_SHOWN_CHARACTERS = 200


def errors_of(run: Run) -> bytes:
    return run.errors[run.printed :]


def fault_in_streams(case: IoCase, run: Run, strict: bool) -> tuple[Verdict, Message] | None:
    if case.status is not None and run.status != case.status:
        return Verdict.WRONG_ANSWER, message("case.status", status=run.status, due=case.status)
    if case.errors is None or is_exact(errors_of(run), case.errors, strict):
        return None
    printed, due = (text.decode(errors="replace") for text in (errors_of(run), case.errors))
    is_same = _WORDS.findall(printed.casefold()) == _WORDS.findall(due.casefold())
    reason = message("case.error-stream", printed=_shown(printed), due=_shown(due))
    return Verdict.WRONG_FORMAT if is_same else Verdict.WRONG_ANSWER, reason


def has_errors_in_output(case: IoCase, run: Run) -> bool:
    """Whether all is right, but that the error message is on standard output."""
    if not (case.errors and case.errors.strip()) or errors_of(run).strip() or case.status not in (None, run.status):
        return False
    return tidy(run.output + run.errors) == tidy(case.expected + case.errors)


def reports_failed_tests(observation: Observation[IoCase]) -> bool:
    """Whether a test framework says that tests failed, where neither the status nor the error stream is judged."""
    case, run = observation.case, observation.run
    return case.status is None and case.errors is None and run.status > 0 and bool(_FAILED_TESTS.search(run.errors))


def _shown(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text[:_SHOWN_CHARACTERS]}…"' if len(text) > _SHOWN_CHARACTERS else f'"{text}"'
