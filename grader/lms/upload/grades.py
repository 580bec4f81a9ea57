"""Which grade goes into which cell of a gradebook."""

import re
from decimal import ROUND_HALF_UP, Decimal

from grader.course.lateness import Policy
from grader.lms.gradebook import Column, Gradebook, Row, read_number
from grader.lms.matching import Match, match
from grader.lms.upload.account import Account, who
from grader.lms.upload.importers import is_locked
from grader.lms.upload.news import without_news
from grader.results import Student
from grader.support.errors import InputError
from grader.support.sheets import heading, number

_EXCUSED = {"ex", "excused", "exempt", "exempted", "면제", "면제됨"}
# Any other words could mean "excused" in another language, so they are never replaced.
_WAITING = r"(needsgrading|needsmarking|inprogress|채점필요|진행중)\d*|"
_LOCKED = "Not filled, because Moodle would skip a grade that is locked or overridden there; free it and download again"


def pair_up(book: Gradebook, students: list[Student]) -> list[Match[Student]]:
    matches = match(students, book.rows)
    if not any(each.rows for each in matches):
        account = Account()
        account.tell_matching(matches, book.rows)
        cause = f"no student matches a row of {book.path}, so nothing was written."
        raise InputError("\n".join([cause, book.layout.if_nobody_matches, *account.lines]))
    return matches


def choose_grades(
    book: Gradebook, column: Column, students: list[Student], policy: Policy, account: Account
) -> dict[int, float]:
    """The grades by the place of their row."""
    maximum = _maximum(book, column)
    matches = pair_up(book, students)
    if not maximum:
        _refuse_higher_grades(book, column, students)
    pairs = [(found.person, row) for found in without_news(matches, policy, account) for row in found.rows]
    grades: dict[int, float] = {}
    changed: list[Row] = []
    excused, worded, locked, replaced = [], [], [], []
    for student, row in pairs:
        if student.score is None:
            continue
        cell = book.cell(row, column)
        old, new = read_number(cell), _scaled(student.score, student.max_score, maximum)
        if heading(cell) in _EXCUSED:
            excused.append(f"{who(student)}: {row.label}")
        elif old is None and not re.fullmatch(_WAITING, heading(cell)):
            worded.append(f"{who(student)}: the cell holds {cell!r}")
        elif old != new and is_locked(book, column, row):
            locked.append(f"{who(student)}: {row.label}")
        else:
            grades[row.place] = new
            if old != new:
                changed.append(row)
            if old not in (None, new):
                replaced.append(f"{who(student)}: {cell} is now {number(new)}")
    title = f"{book.lms} sheet, column {column.names[0].strip()!r}. Grades filled in: {len(grades)}."
    account.lines[:0] = [title, *_on_scaling(students, maximum), *book.layout.remarks(book, changed)]
    account.tell("An earlier grade was replaced", replaced)
    account.tell("Excused, so the grade is unchanged", excused)
    account.tell("Not a grade, so it is unchanged; empty the cell to have it filled", worded, is_short=True)
    account.tell(_LOCKED, locked, is_short=True)
    account.tell_unscored("the grade is unchanged", students)
    account.tell_matching(matches, book.rows)
    return grades


def with_maximum(book: Gradebook, column: Column, maximum: float | None) -> Column:
    """The column with the maximum that the TA gave, which must not contradict the sheet."""
    if maximum is None:
        return column
    if column.maximum and read_number(column.maximum) != maximum:
        raise InputError(f"{book.path}: the maximum of {column.names[0]!r} is {column.maximum}. Leave out --maximum.")
    return column._replace(maximum=number(maximum))


def _refuse_higher_grades(book: Gradebook, column: Column, students: list[Student]) -> None:
    """A grade above any of ours shows that a column with no stated maximum has another than the course."""
    ours = max(max(student.max_score, student.score or 0) for student in students)
    highest = max(read_number(book.cell(row, column)) or 0 for row in book.rows)
    if highest > ours:
        raise InputError(
            f"{book.path}: {column.names[0]!r} holds a grade of {number(highest)}, but the scores are out of "
            f"{number(ours)}. Give --maximum the assignment's maximum in {book.lms}."
        )


def _on_scaling(students: list[Student], maximum: float | None) -> list[str]:
    others = sorted({student.max_score for student in students} - {maximum})
    if maximum:
        return [
            f"Scores were scaled from a maximum of {number(full)} to the sheet's {number(maximum)}." for full in others
        ]
    advice = "If the LMS has another, give it as --maximum."
    return [f"The sheet gives no maximum, so the scores are out of {number(full)}. {advice}" for full in others]


def _maximum(book: Gradebook, column: Column) -> float | None:
    if not column.maximum:
        return None
    place = f"{book.path}: the maximum of {column.names[0]!r} is {column.maximum!r}"
    maximum = read_number(column.maximum)
    if re.fullmatch(r"[1-9][.,]\d{3}", column.maximum):
        raise InputError(f"{place}, which is ambiguous. Write it without a mark for thousands.")
    if maximum is None or maximum <= 0:
        raise InputError(f"{place}. Give the assignment its points in {book.lms} and download again.")
    return maximum


def _scaled(score: float, full: float, maximum: float | None) -> float:
    """Halves round up, as they do by hand. Moodle would skip a grade that rounding took past the maximum."""
    if not maximum or not full or maximum == full:
        return score
    exact = Decimal(str(score)) * Decimal(str(maximum)) / Decimal(str(full))
    rounded = exact.quantize(Decimal("0.01"), ROUND_HALF_UP)
    return float(rounded - Decimal("0.01") if float(rounded) > maximum >= float(exact) else rounded)
