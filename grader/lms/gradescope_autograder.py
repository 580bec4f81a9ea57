"""The autograder's share of a grade on Gradescope, which adds the parts that are marked by hand itself."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from grader.course.decisions import Decisions, Timing
from grader.course.finalize import decided
from grader.course.lateness import Policy
from grader.course.settings import Course
from grader.results import Student
from grader.support.messages import Message, message
from grader.support.sheets import number

METADATA = "submission_metadata.json"  # beside the submission's folder
_Time = Annotated[datetime, Meta(tz=True)]


class _Dates(Struct):
    due_date: _Time | None = None


class _User(Struct):
    assignment: _Dates | None = None  # with this student's extension


class _Metadata(Struct):
    created_at: _Time
    assignment: _Dates
    users: list[_User] = []


def with_lateness(scored: Student, course: Course, submission: Path) -> Student:
    """Takes off what `grade` would, which is a share of the whole assignment's points."""
    if not course.late.has_penalty or scored.score is None:
        return scored
    try:
        metadata = msgspec.json.decode((submission.resolve().parent / METADATA).read_bytes(), type=_Metadata)
    except FileNotFoundError:  # somebody is trying the format on their own machine
        return replace(scored, notes=[*scored.notes, message("gradescope.untimed", file=METADATA)])
    except (msgspec.DecodeError, OSError) as error:
        return _withheld(scored, message("gradescope.unread", file=METADATA, cause=error))
    policy = Policy.of(course.late)
    members = [_decisions(scored.id, course, policy, metadata, user) for user in metadata.users or [_User()]]
    shares = {policy.share(policy.lateness(member)) for member in members}
    if course.late.slip_days and any(shares):
        return _withheld(scored, message("gradescope.slip-days"))
    if len(shares) > 1:
        return _withheld(scored, message("gradescope.group"))
    student = decided(scored, course, members[0])
    if student.score is None:
        return student
    score = round(student.score - sum(course.manual.values()), 2)
    if score < 0:  # the rest comes off marks that are not known yet
        points = {"earned": number(scored.score), "penalty": number(round(shares.pop() * course.full_score, 2))}
        return _withheld(scored, message("gradescope.past-zero", **points))
    return replace(scored, score=score, adjustments=student.adjustments)


def _decisions(student: str, course: Course, policy: Policy, metadata: _Metadata, user: _User) -> Decisions:
    """With full marks for the parts that are marked by hand, so that they hold nothing up."""
    due = _last_second(metadata.assignment)
    own_due = _last_second(user.assignment) or due
    late_by = max(timedelta(), metadata.created_at.replace(microsecond=0) - own_due) if own_due else None
    extension = None
    if policy.deadline and due and own_due and own_due > max(due, policy.deadline):
        extension = own_due.astimezone(policy.zone)
    return Decisions(student, Timing(metadata.created_at, late_by), extension, parts=course.manual)


def _last_second(dates: _Dates | None) -> datetime | None:
    """A due date is set to the minute, and lasts through it, as one in the settings does."""
    return dates.due_date.replace(second=59) if dates and dates.due_date else None


def _withheld(student: Student, reason: Message) -> Student:
    return replace(student, status="needs_review", score=None, raw_score=None, reasons=[*student.reasons, reason])
