"""The verdicts that depend on how a run ended, whatever it printed."""

import re

from grader.results import Verdict
from grader.sandbox.interface import Run
from grader.sources.languages import Language
from grader.support.messages import Message, message

NOT_BUILT = "build"  # the `limit` of a run whose own build failed
_LIMITS = {
    NOT_BUILT: Verdict.COMPILE_ERROR,
    "output": Verdict.OUTPUT_LIMIT,
    "memory": Verdict.MEMORY_LIMIT,
    "cpu": Verdict.TIME_LIMIT,
    "wall": Verdict.TIME_LIMIT,
    "processes": Verdict.CRASHED,
    "sandbox": Verdict.CRASHED,
}
_SIGNALS = {6: "aborted", 8: "arithmetic", 11: "bad-address", 25: "file-size"}


def bad_ending(run: Run, language: Language) -> tuple[Verdict, Message] | None:
    """An exit status alone is no failure: `void main` returns rubbish."""
    if run.limit:
        return _LIMITS[run.limit], message(f"case.{run.limit}")
    uncaught = re.search(language.uncaught, run.errors)
    if (uncaught or run.status < 0) and re.search(language.out_of_memory, run.errors):
        return Verdict.MEMORY_LIMIT, message("case.memory")
    if run.status < 0:
        return Verdict.CRASHED, message(f"case.{_SIGNALS.get(-run.status, 'signal')}", number=-run.status)
    return (Verdict.CRASHED, message("case.exception")) if uncaught else None
