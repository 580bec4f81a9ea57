"""Turns cases into the tests on which a changed program is tried."""

from collections.abc import Callable
from dataclasses import replace

from grader.engine.case import AnyCase
from grader.engine.runner import Runner
from grader.programs.endings import bad_ending
from grader.programs.executable import Executable
from grader.programs.near_misses.oracle import Test
from grader.sandbox.interface import Job, Run
from grader.sources.program import Program


def unbuilt(program: Program) -> Executable:
    """Gives a stand-in for a runner whose builds come later."""
    return Executable(program.language, {}, "", [], {}, recipe=program.recipe)


def as_test(runner: Runner[AnyCase], case: AnyCase, passes: Callable[[AnyCase, Run], bool]) -> Test:
    """`passes` is asked only of a run that finished."""

    def job(executable: Executable) -> Job:
        return replace(runner, executable=executable).job(case)

    def accepts(run: Run) -> bool:
        return not bad_ending(run, runner.program.language) and passes(case, runner.with_answer(case, run))

    return Test(case.size, job, accepts)
