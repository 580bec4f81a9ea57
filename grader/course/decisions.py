"""All that bears on one student's grade besides their programs."""

from datetime import datetime, timedelta

from msgspec import Struct, field

from grader.course.marks import Marks
from grader.support.messages import Message

Extension = timedelta | datetime  # more time, or a new deadline


class Timing(Struct, frozen=True):
    """What the LMS says of when the work came in. Each LMS fills in a different field."""

    submitted_at: datetime | None = None
    late_by: timedelta | None = None  # after the LMS's own due date; zero is on time
    marked_late: bool = False  # by an unknown amount


class Slip(Struct, frozen=True):
    """The free days that a student has `left`. They may have fewer if an earlier assignment is `unsettled`."""

    left: int
    unsettled: str = ""


class Decisions(Struct, frozen=True):
    """What the staff have decided for the student whose id is `student`."""

    student: str
    timing: Timing = field(default_factory=Timing)
    extension: Extension | None = None
    days_late: float | None = None
    override: float | None = None
    comment: str = ""
    adjust: float | None = None
    parts: dict[str, float] = {}
    doubts: list[Message] = []  # from the download: why this work may not count
    slip: Slip | None = None
    marks: Marks = field(default_factory=Marks)  # from the review desk; the rest is from the adjustments file

    @property
    def open_doubts(self) -> list[Message]:
        settled = self.marks.of("counts")
        return [doubt for doubt in self.doubts if doubt_key(self.student, doubt) not in settled]


def doubt_key(student: str, doubt: Message) -> str:
    """Gives the key of the decision that work counts despite a doubt. Each member of a team has their own."""
    return f"{student} {doubt.id}"
