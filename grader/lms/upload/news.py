"""What Moodle's worksheet says of a student's work that grading did not know, and that may change their score."""

from datetime import timedelta
from math import ceil

from grader.course.settings import LatePolicy
from grader.lms import ids
from grader.lms.gradebook import Row
from grader.lms.roster import Roster
from grader.lms.upload.account import Account, who
from grader.results import Student

_TITLE = "The sheet says what grading did not know, so these are withheld"
_WHAT_TO_DO = (
    'Download the submissions again, set roster = "THIS SHEET" under [intake] in mazegrade.toml, and run '
    "`mazegrade grade` again. Or give each their days late or an override, in `mazegrade review` or adjustments.csv."
)


class News:
    """Compares the rows of a sheet with those of the roster that the class was graded with."""

    def __init__(self, roster: Roster | None, late: LatePolicy) -> None:
        numbered = [row for row in roster.rows if ids.MOODLE_PARTICIPANT in row.ids] if roster else []
        self._known = {row.ids[ids.MOODLE_PARTICIPANT]: row for row in numbered}
        self._late = late

    def rows_to_fill(self, student: Student, rows: list[Row]) -> list[Row]:
        """Those of the student's rows of which there is no news."""
        return [row for row in rows if not self._about(student, row, rows)]

    def tell(self, rows_by_student: list[tuple[Student, list[Row]]], account: Account) -> None:
        withheld = [
            f"{who(student)}, {row.label}: {news}"
            for student, rows in rows_by_student
            for row in rows
            if (news := self._about(student, row, rows))
        ]
        account.tell(_TITLE, withheld, is_short=True)
        if withheld:
            account.lines.append(_WHAT_TO_DO)

    def _about(self, student: Student, row: Row, sharing: list[Row]) -> str:
        """Empty if there is none. `sharing` are all the rows that the student's work counts for."""
        if student.score is None or _has_adjustment(student, "adjustment.override"):
            return ""
        known = self._known.get(row.ids.get(ids.MOODLE_PARTICIPANT, ""))
        if ids.WHOLE_TEAM in student.identifiers and len(sharing) > 1 and ids.MOODLE_PARTICIPANT in row.ids:
            return "Moodle does not say who in its default group handed in this work."
        if row.doubt and not (known and known.doubt == row.doubt):
            return row.doubt.text()
        return self._about_lateness(student, row, known)

    def _about_lateness(self, student: Student, row: Row, known: Row | None) -> str:
        if not self._late.penalty_per_day or student.has_days_late_set or not row.delay:
            return ""
        # Grading takes lateness from a worksheet only for work that came from Moodle.
        if known and known.delay and ids.MOODLE_PARTICIPANT in student.identifiers:
            is_same = self._days(known) == self._days(row)
            return "" if is_same else "The sheet and the roster differ on how late this work is."
        is_unpenalised = self._days(row) != (0, 0) and not _has_adjustment(student, "adjustment.late")
        return "Late by the sheet, with nothing taken off." if is_unpenalised else ""

    def _days(self, row: Row) -> tuple[int | None, ...]:
        """The fewest and the most days late that the row allows. The most may be unknown."""
        grace = timedelta(minutes=self._late.grace_minutes)
        bounds = (row.delay.least, row.delay.most) if row.delay else ()
        return tuple(None if each is None else max(0, ceil((each - grace) / timedelta(days=1))) for each in bounds)


def _has_adjustment(student: Student, kind: str) -> bool:
    return any(adjustment.reason.id.startswith(kind) for adjustment in student.adjustments)
