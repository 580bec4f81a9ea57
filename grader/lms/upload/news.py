"""What Moodle's worksheet says of a student's work that grading did not know, and that may change their score."""

from grader.course.lateness import Policy
from grader.lms import ids
from grader.lms.gradebook import Row
from grader.lms.matching import Match
from grader.lms.upload.account import Account, who
from grader.lms.worksheet import timing_of
from grader.results import Student

_TITLE = "Withheld, because the sheet says what grading did not know"
_WHAT_TO_DO = (
    'Set roster = "THIS SHEET" under [intake] in the settings, and run `mazegrade grade` on a fresh download from '
    "Moodle. Or decide in `mazegrade review` or the adjustments file: an override, or for lateness the days late."
)


def without_news(matches: list[Match[Student]], policy: Policy, account: Account) -> list[Match[Student]]:
    """The matches, less the rows of which there is news. Those are listed in the account."""
    remaining, withheld = [], []
    for found in matches:
        rows = []
        for row in found.rows:
            if news := _news(found, row, policy):
                withheld.append(f"{who(found.person)}, line {row.line}: {news}")
            else:
                rows.append(row)
        remaining.append(found._replace(rows=rows))
    account.tell(_TITLE, withheld, is_short=True)
    if withheld:
        account.lines.append(_WHAT_TO_DO)
    return remaining


def _news(found: Match[Student], row: Row, policy: Policy) -> str:
    """Empty if there is none."""
    student = found.person
    if student.score is None or _has_adjustment(student, "adjustment.override"):
        return ""
    if ids.WHOLE_TEAM in student.identifiers and len(found.rows) > 1:
        return "Moodle does not say who in its default group handed in this work."
    if row.doubt and row.doubt.id not in student.lms_doubts:
        return row.doubt.text()
    if not row.delay or not policy.settings.matters or student.has_days_late_set:
        return ""
    if student.lms_days_late is None and _has_adjustment(student, "adjustment.late"):  # an earlier release's results
        return ""
    days, counted = policy.days_by(timing_of(row.delay, policy)), student.lms_days_late or 0
    return "" if days == counted else f"Days late: {days} by the sheet, but {counted} in grading."


def _has_adjustment(student: Student, kind: str) -> bool:
    return any(adjustment.reason.id.startswith(kind) for adjustment in student.adjustments)
