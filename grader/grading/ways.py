"""Chooses by their runs among the ways to put a program together.

Only public cases count here, so `check` and `grade` choose alike.
"""

from collections.abc import Callable
from statistics import fmean
from typing import NamedTuple

from grader.course.settings import CREDIT
from grader.results import TaskResult, Verdict
from grader.sources.program import Program
from grader.support.messages import Message, message

CLEAR_LEAD = 0.25  # in merit; a smaller one may be luck


class Run(NamedTuple):
    """One program, graded for one task."""

    result: TaskResult
    is_final: bool

    @property
    def is_built(self) -> bool:
        return all(case.verdict is not Verdict.COMPILE_ERROR for case in self.result.cases)

    @property
    def is_flawless(self) -> bool:
        return all(case.verdict is Verdict.PASSED for case in self.result.cases if not case.hidden)

    @property
    def is_right(self) -> bool:
        right = Verdict.PASSED, Verdict.WRONG_FORMAT
        return all(case.verdict in right for case in self.result.cases if not case.hidden)

    @property
    def merit(self) -> float:
        """From 0 to 1. It leaves out the course's weights, which may change without a new run."""
        cases = [case for case in self.result.cases if case.has_path and not case.hidden]
        return 0 if self.result.same_output else fmean([CREDIT.get(case.verdict, 0) for case in cases] or [0])


Runner = Callable[[str, Program], Run]  # it remembers its runs


class Choice(NamedTuple):
    """The way whose run counts, if any, and why a person must look at it."""

    program: Program | None
    doubt: Message | None = None


def best_way(task: str, program: Program, run: Runner) -> Choice:
    """The way to put a program together that does best. What we changed or left out never costs a final score."""
    if program.doubt:
        return Choice(program, program.doubt)
    if program.if_it_is_better:
        return Choice(program, program.if_it_is_better) if run(task, program).merit >= CLEAR_LEAD else Choice(None)
    best = program
    for way in program.other_ways:
        so_far = run(task, best)
        if so_far.is_flawless:
            break
        if way.if_it_is_better or (way.is_for_linking and (so_far.is_built or so_far.result.build_errors)):
            continue
        if (run(task, way).is_built, run(task, way).merit) > (so_far.is_built, so_far.merit):
            best = way
    chosen = run(task, best)
    if chosen.is_right:
        return Choice(best)
    if program.unless_it_is_right:
        return Choice(best, program.unless_it_is_right)
    unscored = [way for way in program.other_ways if way.if_it_is_better]
    for way in unscored:
        if _is_clearly_beaten(chosen, task, way, run):
            return Choice(best, way.if_it_is_better)
    if chosen.is_built or not chosen.is_final:
        return Choice(best, best.if_it_fails)
    best = next(iter(unscored), best)  # its errors are those that the student's own compiler gives
    return Choice(best, _error_in_driver(best, run(task, best)))


def _is_clearly_beaten(chosen: Run, task: str, way: Program, run: Runner) -> bool:
    if not chosen.is_built:
        return run(task, way).is_built
    if way.is_for_linking:
        return False
    return chosen.merit + CLEAR_LEAD <= 1 and chosen.merit + CLEAR_LEAD <= run(task, way).merit


def _error_in_driver(program: Program, run: Run) -> Message | None:
    """The student's code may have another name or form than the driver expects, or the driver may be at fault."""
    own = {source.path for source in program.written}
    errors = run.result.build_errors
    if not errors or any(error.file in own for error in errors):
        return None
    return message("review.driver-error", place=f"{errors[0].file}:{errors[0].line}", error=errors[0].cause)
