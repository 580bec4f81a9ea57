"""Looks for near misses in a student's programs, after they have been graded."""

import logging
from collections.abc import Mapping
from difflib import unified_diff

from msgspec.structs import replace

from grader.course.settings import Course
from grader.grading.finding import find_programs
from grader.grading.student import Grader, grade_student
from grader.grading.suite import Suite
from grader.lms.submission import Handin
from grader.programs.build import Builder
from grader.programs.near_misses.change import Change
from grader.record import NearMiss, Record
from grader.results import Suspect
from grader.sandbox.session import Sandbox
from grader.sandbox.wide import WideSandbox
from grader.sources import unlabelled
from grader.sources.loading import other_readings
from grader.sources.program import Program
from grader.sources.source import Source
from grader.support.errors import GraderFault

_CONTEXT_LINES = 2
_log = logging.getLogger(__name__)


def grade_and_locate(grader: Grader, handin: Handin, pins: Mapping[str, str]) -> Record:
    """As `grade_student`. Near misses are looked for if that was asked, or if a score depends on them."""
    record = grade_student(grader, handin, pins)
    if grader.locates or grader.suite.course.near_misses.minimum_share:
        for task in record.unsearched:
            record = locate(grader, handin, pins, record, task)
    return record


def locate(
    grader: Grader, handin: Handin, pins: Mapping[str, str], record: Record, task: str, *, graded: bool = True
) -> Record:
    """The record of this hand-in, with the task's `near_misses` in its evidence. Each is `graded` too, unless not.

    It never raises: after a fault of ours the task is still among the record's `unsearched`.
    """
    if task not in record.unsearched:
        return record
    try:
        found, is_skipped = _search_each_reading(grader, handin, pins, record, task)
        if graded:
            found = [_graded(grader, handin, pins, record, task, each) for each in found]
        evidence = replace(record.evidence[task], near_misses=found, is_search_skipped=is_skipped)
        return replace(record, evidence=record.evidence | {task: evidence})
    except (GraderFault, OSError):
        return record
    except Exception:
        _log.exception("near misses could not be looked for")
        return record


def _search_each_reading(
    grader: Grader, handin: Handin, pins: Mapping[str, str], record: Record, task: str
) -> tuple[list[NearMiss], bool]:
    """The near misses, and whether the search was skipped. The files may fit two encodings."""
    for files in handin.sources, *other_readings(handin.sources, grader.suite.course.encoding):
        found = _search(grader, replace(handin, sources=files), pins, record, task)
        if found is None or found:
            return found or [], found is None
    return [], False


def _search(
    grader: Grader, handin: Handin, pins: Mapping[str, str], record: Record, task: str
) -> list[NearMiss] | None:
    """Searches in a sandbox of its own, which no hidden test has entered. None if no search can be made."""
    from grader.programs.near_misses.search import near_misses  # most runs never need it

    course, result = grader.suite.course, record.tasks[task]
    result = replace(result, cases=[case for case in result.cases if not case.hidden])
    program = graded_program(course, handin, pins, record, task)
    if not program or program.recipe.make:  # the search needs a build of its own
        return None
    with (WideSandbox if grader.is_awaited else Sandbox)(grader.backend) as sandbox:
        builder = Builder(sandbox, grader.toolchain, course.limits)
        oracle = course.tasks[task].task.oracle(program, result, builder, course.strict)
        changes = near_misses(program, result, oracle, builder) if oracle else None
    if changes is None:
        return None
    return [near_miss for change in changes if (near_miss := _near_miss(program, change))]


def graded_program(
    course: Course, handin: Handin, pins: Mapping[str, str], record: Record, task: str
) -> Program | None:
    """Finds again the program whose run the record holds."""
    evidence = record.evidence[task]
    start = {task: evidence.start} if evidence.start else {}
    found = find_programs(course, handin, {**pins, **start}).programs[task]
    if not isinstance(found, Program) or evidence.way > len(found.other_ways):
        return None
    return (found, *found.other_ways)[evidence.way]


def _near_miss(program: Program, change: Change) -> NearMiss | None:
    written = next(source for source in program.written if source.path == change.source.path)
    edited = _as_handed_in(written, change)
    if edited is None:
        return None
    lines = unified_diff(
        written.text.split("\n"), edited.split("\n"), written.path, written.path, n=_CONTEXT_LINES, lineterm=""
    )
    diff = "".join(f"{line}\n" for line in lines)
    return NearMiss(Suspect(*change.place, change.kind), diff, unlabelled.file_with(written.path, edited))


def _as_handed_in(written: Source, change: Change) -> str | None:
    """Beside a driver, the student's own test was taken out. None if the change is in that."""
    own, built, edited = (each.text.split("\n") for each in (written, change.source, change.edited))
    first = change.line - 1
    last = change.source.line_at(change.edits[-1][1])
    if own[first:last] != built[first:last]:
        return None
    return "\n".join(own[:first] + edited[first : len(edited) - (len(built) - last)] + own[last:])


def _graded(
    grader: Grader, handin: Handin, pins: Mapping[str, str], record: Record, task: str, found: NearMiss
) -> NearMiss:
    """As if the edited file had been handed in."""
    course, seed = grader.suite
    alone = Grader(Suite(replace(course, tasks={task: course.tasks[task]}), seed), grader.backend, grader.toolchain)
    edited = replace(handin, sources=handin.sources | {found.suspect.file: found.text.encode()})
    regraded = grade_student(alone, edited, {task: record.tasks[task].files[0], **pins})
    if regraded.status == "not_graded":
        raise GraderFault(regraded.reasons[0].text())
    return replace(found, result=regraded.tasks.get(task), rules=regraded.evidence[task].rules)
