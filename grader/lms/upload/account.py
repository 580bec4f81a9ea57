"""What an export did and left undone, for the TA to read."""

from collections.abc import Iterable

from grader.lms.gradebook import Row
from grader.lms.matching import Basis, Match, unclaimed
from grader.results import Student

_WORTH_A_LOOK = {Basis.LOST_ZEROS: "Matched although leading zeros differ", Basis.TEAM: "Teams, and their members"}


class Account:
    """`is_short` says that some student's score or page will not reach the LMS."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.is_short = False

    def tell(self, title: str, items: Iterable[str], is_short: bool = False) -> None:
        if listed := [f"  {item}" for item in items]:
            self.lines += [f"{title} ({len(listed)}):", *listed]
            self.is_short |= is_short

    def tell_unscored(self, consequence: str, students: Iterable[Student]) -> None:
        unscored = (f"{who(student)}: {_why_unscored(student)}" for student in students if student.score is None)
        self.tell(f"No score, so {consequence}", unscored, is_short=True)

    def tell_matching(self, matches: list[Match[Student]], rows: list[Row]) -> None:
        for basis, title in _WORTH_A_LOOK.items():
            self.tell(title, (_paired(each.person, each.rows) for each in matches if each.rows and each.basis is basis))
        refused = (_paired(each.person, each.refused) for each in matches if each.refused)
        self.tell("Not matched, because the ids are ambiguous or disagree", refused, is_short=True)
        left = (who(each.person) for each in matches if not each.rows and not each.refused)
        self.tell("In the results but not in the sheet", left, is_short=True)
        others = unclaimed(rows, matches)
        doubtful = (f"{row.label}: {row.doubt.text()}" for row in others if row.doubt)
        self.tell("Not in the results, but there may be work to grade", doubtful, is_short=True)
        self.tell("In the sheet but not in the results", (row.label for row in others if not row.doubt))


def _why_unscored(student: Student) -> str:
    status = student.status.replace("_", " ")
    return f"{status}. {student.reasons[0].text()}" if student.reasons else status


def _paired(student: Student, rows: list[Row]) -> str:
    return f"{who(student)}: {'; '.join(row.label for row in rows)}"


def who(student: Student) -> str:
    return f"{student.id} ({student.name})" if student.name else student.id
