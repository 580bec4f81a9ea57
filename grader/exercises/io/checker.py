"""Runs the course's checker, which follows the output validator of the Kattis problem package format."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from grader.engine.own_programs import built
from grader.exercises.io.case import IoCase
from grader.programs.build import Builder
from grader.programs.endings import bad_ending
from grader.programs.executable import Executable
from grader.sandbox.interface import Job, Run
from grader.sources.program import Program
from grader.support.errors import GraderFault
from grader.support.text import one_line

_RIGHT, _WRONG = 42, 43
_FEEDBACK = "feedback/"
_REPORTS = ("teammessage.txt", "judgemessage.txt", "score.txt", "score_multiplier.txt")
_TIME_LIMITS, _OUTPUT_BYTES, _MESSAGE_CHARACTERS = 10, 8 << 20, 1000


class CheckerFault(GraderFault):
    """The checker crashed, hung or gave no verdict. That is never a student's fault."""


class Judgement(NamedTuple):
    share: float  # of the test's credit
    for_student: str
    for_staff: str


@dataclass(frozen=True)
class Checker:
    program: Program

    def judge(self, builder: Builder, outputs: Sequence[tuple[IoCase, bytes]]) -> list[Judgement]:
        """Judges each output. Raises CheckerFault if the checker fails."""
        reports = self._reports(builder, outputs)
        scored = [case for (case, _), report in zip(outputs, reports, strict=True) if report.score is not None]
        # A score has no scale of its own. The course's answer is worth full credit.
        own = self._reports(builder, [(case, case.expected) for case in scored])
        full = {case: report.score for case, report in zip(scored, own, strict=True)}
        return [report.judgement(full.get(case)) for (case, _), report in zip(outputs, reports, strict=True)]

    def _reports(self, builder: Builder, outputs: Sequence[tuple[IoCase, bytes]]) -> list["_Report"]:
        if not outputs:
            return []
        apart = builder.apart()
        executable = built(apart, self.program)
        runs = [apart.sandbox.run(executable.files, [_job(apart, executable, *output)])[0] for output in outputs]
        return [_Report.of(case, run, executable) for (case, _), run in zip(outputs, runs, strict=True)]


def _job(builder: Builder, executable: Executable, case: IoCase, output: bytes) -> Job:
    files = {**case.files, "judge.in": case.input, "judge.ans": case.expected, f"{_FEEDBACK}.folder": b""}
    collect = [_FEEDBACK + name for name in _REPORTS]
    job = builder.job(executable, output, _OUTPUT_BYTES, files, {}, ["judge.in", "judge.ans", _FEEDBACK], collect)
    return replace(job, limits=replace(job.limits, cpu=job.limits.cpu * _TIME_LIMITS * case.time_factor))


class _Report(NamedTuple):
    is_right: bool
    for_student: str
    for_staff: str
    score: float | None
    multiplier: float | None

    @classmethod
    def of(cls, case: IoCase, run: Run, executable: Executable) -> "_Report":
        texts = [run.files.get(_FEEDBACK + name, b"").decode(errors="replace").strip() for name in _REPORTS]
        for_student, for_staff = (text[:_MESSAGE_CHARACTERS] for text in texts[:2])
        ending = bad_ending(run, executable.language)
        if ending or run.status not in (_RIGHT, _WRONG):
            cause = ending[1].text() if ending else f"It ended with status {run.status}, not {_RIGHT} or {_WRONG}."
            said = one_line(for_staff or run.errors.decode(errors="replace").strip().rpartition("\n")[2][:200])
            raise CheckerFault(f"the course's checker failed on the test {case.name}. {cause} {said}".strip())
        score, multiplier = (_number(case, text) if text and run.status == _RIGHT else None for text in texts[2:])
        return cls(run.status == _RIGHT, for_student, for_staff, score, multiplier)

    def judgement(self, full_score: float | None) -> Judgement:
        share = float(self.is_right)
        if self.multiplier is not None:
            share = self.multiplier
        elif self.score is not None and self.score != full_score:
            share = self.score / (full_score or 1)
        return Judgement(min(share, 1), self.for_student, self.for_staff)


def _number(case: IoCase, text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        raise CheckerFault(f"the course's checker gave the score {one_line(text[:40])} on the test {case.name}")
    return number
