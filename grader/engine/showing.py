"""Adds to a case what a student needs to repeat a failure."""

from msgspec.structs import replace

from grader.results import CaseResult, Excerpt, Verdict
from grader.sandbox.interface import Limits
from grader.support.messages import message
from grader.support.sheets import number

_MOST_LINES, _MOST_CHARACTERS = 40, 2000
_MOST_BYTES_PER_CHARACTER = 4


def as_shown(case: CaseResult, given: bytes, limits: Limits) -> CaseResult:
    """Gives a failing public case its input, and a time limit its seconds."""
    if case.reason == message("case.cpu"):
        case = replace(case, reason=message("case.cpu-limit", seconds=number(limits.cpu)))
    elif case.reason == message("case.wall"):
        case = replace(case, reason=message("case.wall-limit", seconds=number(limits.wall)))
    if case.hidden or case.verdict is Verdict.PASSED:
        return case
    return replace(case, input=excerpt(given))


def excerpt(given: bytes) -> Excerpt:
    """Gives the beginning of an input."""
    text = given[: (_MOST_CHARACTERS + 1) * _MOST_BYTES_PER_CHARACTER].decode(errors="replace")
    kept = "\n".join(text[:_MOST_CHARACTERS].split("\n")[:_MOST_LINES])
    is_cut = kept not in (text, text.removesuffix("\n"))
    return Excerpt(kept if is_cut else text, is_cut)
