"""A whole term: each student across the weeks, what still waits, and the mistakes that keep coming back."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from grader.course.course_file import settings_files
from grader.course.settings import read_course_file
from grader.grading.slip_days import ids_for_the_term
from grader.lms.matching import lasting_ids
from grader.reports.report import apply_decisions, report_of
from grader.results import Results, Student, Verdict
from grader.support.errors import InputError
from grader.support.messages import Message, message

_TELLING = (Verdict.COMPILE_ERROR, Verdict.CRASHED, Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT, Verdict.WRONG_FORMAT)
_COLUMNS = ("id", "slip days left", "name", "total")


class Assignment(NamedTuple):
    """With no `results`, the `problem` says why. Without either, it is still to be graded."""

    name: str
    results: Results | None = None
    problem: str = ""


@dataclass
class Row:
    """One student. `weeks` has those in which they handed something in."""

    id: str
    name: str = ""
    weeks: dict[str, Student] = field(default_factory=dict)

    def score(self, week: str) -> float | None:
        return self.weeks[week].score if week in self.weeks else None

    def recurring(self, language: str) -> dict[str, list[str]]:
        """Gives the mistakes that were made in several weeks, each with those weeks."""
        found = defaultdict(list)
        for week, student in self.weeks.items():
            for text in dict.fromkeys(mistake.text(language) for mistake in _mistakes(student)):
                found[text].append(week)
        return {text: weeks for text, weeks in found.items() if len(weeks) > 1}


class Term:
    def __init__(self, course_file: Path) -> None:
        """Brings each assignment's report up to date, in the order of the term."""
        shared = read_course_file(course_file)
        self.title, self.language = shared.get("title", ""), shared.get("language", "en")
        self.slip_days: int = shared.get("late", {}).get("slip_days", 0)
        self.assignments = [_assignment(*each) for each in settings_files(course_file, shared).items()]
        if not self.assignments:
            raise InputError(f"{course_file} lists no `assignments`. `mazegrade init` beside it makes the first")
        for taken in (each.name for each in self.assignments if each.name.lower() in _COLUMNS):
            raise InputError(f"{course_file}: an assignment cannot be called {taken}, which is a column of the sheet")
        self.rows = _rows(self.assignments)

    def total(self, row: Row) -> float | None:
        """None while any score is missing."""
        scores = [score for each in self.assignments if (score := row.score(each.name)) is not None]
        return round(sum(scores), 2) if len(scores) == len(self.assignments) else None

    def slip_days_left(self, row: Row) -> int | None:
        """None if that is not known."""
        days = [student.days_late for student in row.weeks.values()]
        left = max(0, self.slip_days - sum(count or 0 for count in days))
        is_unknown = None in days or any(each.problem for each in self.assignments)
        return None if left and is_unknown else left

    @property
    def table(self) -> list[list[str | float | None]]:
        names = [each.name for each in self.assignments]
        rows: list[list[str | float | None]] = [[_COLUMNS[0], *names, *_COLUMNS[1:]]]
        for row in self.rows:
            rows.append([row.id, *map(row.score, names), self.slip_days_left(row), row.name, self.total(row)])
        return rows

    @property
    def waiting(self) -> list[tuple[str, Student]]:
        """Those who handed in and have no score, with the week."""
        graded = ((each.name, each.results.students) for each in self.assignments if each.results)
        return [(week, student) for week, students in graded for student in students if student.score is None]

    @property
    def recurring(self) -> list[tuple[str, int]]:
        """Each mistake, with the number of students who made it in several weeks."""
        return Counter(mistake for row in self.rows for mistake in row.recurring(self.language)).most_common()


def _assignment(name: str, settings: Path) -> Assignment:
    try:
        report = report_of(settings)
        return Assignment(name, apply_decisions(report, settings) if report else None)
    except InputError as mistake:
        return Assignment(name, problem=str(mistake))


def _rows(assignments: list[Assignment]) -> list[Row]:
    rows: list[Row] = []
    by_id: dict[str, Row] = {}
    graded = [(each.name, each.results) for each in assignments if each.results]
    for week, results in graded:
        known = ids_for_the_term(results.students)
        for student in results.students:
            same = (by_id[id] for id in known[student.id] if id in by_id and week not in by_id[id].weeks)
            if not (row := next(same, None)):
                rows.append(row := Row(student.id))
            row.name, row.weeks[week] = row.name or student.name, student
            by_id |= dict.fromkeys(known[student.id], row)
    for id in dict.fromkeys(id for _, results in graded for id in results.absent):
        if by_id.keys().isdisjoint(lasting_ids(Student(id, "graded", None, 0, {}))):
            rows.append(Row(id))
    return sorted(rows, key=lambda row: row.id)


def _mistakes(student: Student) -> Iterator[Message]:
    """Yields what can be the same from one assignment to the next."""
    for task in (task for task in student.tasks.values() if not task.needs_review):
        yield from (message(f"mistake.{mistake.id}") for mistake in task.mistakes)
        yield from (message("term.broke", rule_word=f"rule.{finding.rule}") for finding in task.broken_rules)
        yield from (message(f"verdict.{case.verdict}") for case in task.cases if case.verdict in _TELLING)
    yield from (
        each.reason for each in student.adjustments if each.reason.id == "adjustment.stated" and each.points < 0
    )
