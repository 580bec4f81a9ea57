"""What a roster that is Moodle's worksheet adds to the work in the download: doubts, and how late it was."""

from datetime import timedelta

from msgspec.structs import replace

from grader.course.decisions import Timing
from grader.course.lateness import DAY, Policy
from grader.lms import ids
from grader.lms.gradebook import Delay, Row
from grader.lms.submission import Submission


def with_status(submission: Submission, row: Row, policy: Policy) -> Submission:
    """A worksheet tells of the work that was handed in to Moodle, and of no other."""
    if ids.MOODLE_PARTICIPANT not in submission.identifiers:
        return submission
    if row.doubt:
        submission = replace(submission, doubts=[*submission.doubts, row.doubt])
    return replace(submission, timing=timing_of(row.delay, policy)) if row.delay else submission


def timing_of(delay: Delay, policy: Policy) -> Timing:
    """The work is late by an unknown amount if the two ends of the range are different numbers of days or hours."""
    if delay.most is None:
        return Timing(marked_late=True)
    if delay.time_of_day is not None and policy.deadline:
        due = timedelta(hours=policy.deadline.hour, minutes=policy.deadline.minute)
        exact = delay.least + (delay.time_of_day - due - delay.least) % DAY
        if exact <= delay.most:  # otherwise the course's deadline is not Moodle's, or the zones differ
            return Timing(late_by=exact)
    is_plain = policy.units(delay.least) == policy.units(delay.most)
    return Timing(late_by=delay.least) if is_plain else Timing(marked_late=True)
