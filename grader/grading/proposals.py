"""Proposes tests: small inputs on which a student with full marks departs from the solution."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader.engine.new_tests import NewTest
from grader.grading.last_run import LastRun
from grader.grading.locating import graded_program
from grader.grading.student import Grader
from grader.lms.submission import Submission
from grader.programs.build import Builder
from grader.programs.executable import BuildFailure
from grader.results import Verdict
from grader.sandbox.session import Sandbox
from grader.sources.program import Program
from grader.support.errors import InputError
from grader.support.output_folder import PRIVATE, write_atomically

_FILE = f"{PRIVATE}/proposals.json"
_AGREEMENT = 0.8  # of the programs with full marks; an input that more of them fail is probably not valid
_FEW_PROGRAMS = 5  # among fewer, one who departs is already too many, so nothing is asked of them
_MOST_PROPOSALS, _AT_ONCE, _MOST_HANGS, _TIME_SHARE = 10, 25, 5, 0.25


class Proposal(Struct, frozen=True):
    """`files` go by their paths from the course's folder. `caught` has students' ids, out of `programs`."""

    task: str
    input: str
    answer: str
    files: dict[str, bytes]
    caught: list[str]
    programs: int

    @property
    def name(self) -> str:
        return Path(min(self.files)).stem

    def is_accepted(self, course_folder: Path) -> bool:
        return all((course_folder / path).exists() for path in self.files)


def propose(last: LastRun, grader: Grader) -> list[Proposal]:
    """Looks for them, and stores them with the report. No score changes."""
    if not last.download:
        raise InputError(f"{last.download_path} is no longer there, and the programs must run again")
    proposals = [proposal for task in grader.suite.course.tasks for proposal in _for_task(last, grader, task)]
    write_atomically(last.report / _FILE, msgspec.json.encode(proposals))
    return proposals


def stored_proposals(report: Path) -> list[Proposal] | None:
    """None if none were looked for."""
    try:
        return msgspec.json.decode((report / _FILE).read_bytes(), type=list[Proposal])
    except (FileNotFoundError, msgspec.MsgspecError):
        return None


def accept(proposal: Proposal, course_folder: Path) -> None:
    """Adds it to the course's hidden tests."""
    for path, content in proposal.files.items():
        (course_folder / path).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(course_folder / path, content)


def _for_task(last: LastRun, grader: Grader, task: str) -> Iterator[Proposal]:
    """Yields the smallest input for each student who is caught by none so far."""
    course = grader.suite.course
    with Sandbox(grader.backend) as sandbox:
        made = course.tasks[task].task.new_tests(Builder(sandbox, grader.toolchain, course.limits))
    made = [each for each in made if each.files]
    running = {submission.id for submission in last.plan.to_run}
    students = [submission for submission in last.download if submission.id in running] if made else []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = pool.map(partial(_failed_by, last, grader, task, made), students)
        failed = {student.id: places for student, places in zip(students, failures, strict=True) if places is not None}
    catches = {place: [id for id in failed if place in failed[id]] for place in range(len(made))}
    most = len(failed) if len(failed) < _FEW_PROGRAMS else round((1 - _AGREEMENT) * len(failed), 6)
    catches = {place: ids for place, ids in catches.items() if 0 < len(ids) <= most}
    left = {id for ids in catches.values() for id in ids}
    for _ in range(_MOST_PROPOSALS):
        if not left:
            return
        place = max(catches, key=lambda place: (len(left.intersection(catches[place])), -place))
        left -= set(catches[place])
        test = made[place]
        files = {Path(os.path.relpath(path, course.folder)).as_posix(): data for path, data in test.files.items()}
        yield Proposal(task, test.shown, test.answer, files, catches[place], len(failed))


def _failed_by(
    last: LastRun, grader: Grader, task: str, made: Sequence[NewTest], submission: Submission
) -> set[int] | None:
    """Gives the places of the new tests that a student fails. None unless their own files pass every old one."""
    course, record = grader.suite.course, last.finished(submission).record
    result = record.tasks.get(task)
    if not result or {case.verdict for case in result.cases} != {Verdict.PASSED} or last.plan.rerun(submission):
        return None
    program = graded_program(course, submission.load(), last.plan.pins.get(submission.id, {}), record, task)
    with Sandbox(grader.backend) as sandbox:
        builder = Builder(sandbox, grader.toolchain, course.limits)
        return _failures(program, builder, made) if program else None


def _failures(program: Program, builder: Builder, made: Sequence[NewTest]) -> set[int] | None:
    built = builder.build(program)
    if isinstance(built, BuildFailure):
        return None
    failed, hangs = set(), 0
    for start in range(0, len(made), _AT_ONCE):
        tests = [each.test(program, builder) for each in made[start : start + _AT_ONCE]]
        jobs = [test.job(built) for test in tests]
        jobs = [replace(job, limits=replace(job.limits, cpu=job.limits.cpu * _TIME_SHARE)) for job in jobs]
        for place, (test, run) in enumerate(zip(tests, builder.sandbox.run(built.files, jobs), strict=True), start):
            failed |= set() if test.accepts(run) else {place}
            hangs += run.limit in ("cpu", "wall")
        if hangs >= _MOST_HANGS:
            break
    return failed
