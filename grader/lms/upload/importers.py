"""What each LMS's importer may be given, so that an upload changes no more than the grades that we filled in.

An importer takes every cell that differs from its own as a change. A cell copied from the download would undo
whatever was entered in the LMS since, so it is uploaded only where the importer is known to ignore it.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from grader.lms import blackboard, brightspace, canvas, moodle, moodle_gradebook
from grader.lms.gradebook import EMAIL_TITLES, USERNAME_TITLES, Column, Gradebook, Row, places_of
from grader.support.sheets import Sheet, cell_at, heading

_NO = {"no", "아니오", "아니요", "nein", "non", "não", "nee", "nej", "nie", "нет", "いいえ", "否"}
_CHANGEABLE_AFTER_GRADE = 2  # the maximum is between them


class Importer(NamedTuple):
    """`other_places` gives the columns to upload beside ours.

    `is_harmless` says whether a row that we did not fill may stay, from its first cell and its cell in our column.
    """

    other_places: Callable[[Sheet, Column], list[int]]
    is_harmless: Callable[[str, str], bool] = lambda first, grade: False


def _titled(sheet: Sheet, titles: str) -> list[int]:
    """The first column of each title. A later one is a course's own, such as a column of notes."""
    return [place for title in titles.split(",") for place in places_of(sheet.titles, title)[:1]]


def _canvas_places(sheet: Sheet, column: Column) -> list[int]:
    names = "student, last name, first name"
    return _titled(sheet, f"{names}, id, sis user id, sis login id, integration id, root account, section")


def _is_canvas_heading(first: str, grade: str) -> bool:
    """No student's row is harmless, since an empty cell clears their grade."""
    return "Points Possible" in first or (not first and bool(re.match("Muted|Manual Posting", grade)))


def _worksheet_places(sheet: Sheet, column: Column) -> list[int]:
    """Moodle reads the identifier, the grade, the grade's date, and the feedback columns that follow that date."""
    dated = places_of(sheet.titles, "last modified (grade), 최종 수정 (성적)") or _date_places(sheet)
    end = max(column.place + 1, *dated[-1:], *places_of(sheet.titles, "identifier, 식별자"), 0)
    feedback = places_of(sheet.titles, "feedback comments")
    return [place for place in range(len(sheet.titles)) if place <= end and place not in feedback]


def _date_places(sheet: Sheet) -> list[int]:
    """The columns in which every row has a date, or the dash for none."""
    date_or_dash = re.compile(r"-|.{0,40}\d{4}\D.{0,40}\d[:.]\d\d.{0,10}")
    return [
        place
        for place in range(len(sheet.titles))
        if all(date_or_dash.fullmatch(cell_at(row, place)) for _, row in sheet.body())
    ]


def _has_no_grade(first: str, grade: str) -> bool:
    """The worksheet's importer skips an empty grade."""
    return not grade


def _moodle_gradebook_places(sheet: Sheet, column: Column) -> list[int]:
    """By the time of the download, Moodle refuses to replace a grade that is newer."""
    who = f"first name, last name, surname, 이름, 성, id number, ID 번호, 학번, {USERNAME_TITLES}, {EMAIL_TITLES}"
    return _titled(sheet, who) + moodle_gradebook.time_places(sheet)


def _blackboard_places(sheet: Sheet, column: Column) -> list[int]:
    """Blackboard would make a new column of any that it does not know."""
    who = _titled(sheet, f"last name, first name, 성, 이름, student id, 학번, 학생 ID, {USERNAME_TITLES}")
    is_translated = not places_of(sheet.titles, USERNAME_TITLES)
    return [*who, *range(blackboard.USERNAME_PLACE + 1)] if is_translated else who


def _brightspace_places(sheet: Sheet, column: Column) -> list[int]:
    """Its manual says to import no names or emails."""
    return _titled(sheet, "org defined id, username, end-of-line indicator")


_IMPORTERS = {
    canvas.SHEET: Importer(_canvas_places, _is_canvas_heading),
    moodle.SHEET: Importer(_worksheet_places, _has_no_grade),
    moodle_gradebook.SHEET: Importer(_moodle_gradebook_places),
    blackboard.SHEET: Importer(_blackboard_places),
    brightspace.SHEET: Importer(_brightspace_places),
}


def columns_to_upload(book: Gradebook, column: Column) -> list[int]:
    """The places of our column and of those that the importer needs or ignores, in the sheet's order."""
    return sorted({column.place, *_IMPORTERS[book.layout].other_places(book.sheet, column)})


def rows_to_upload(book: Gradebook, column: Column, grades: dict[int, float]) -> list[int]:
    """The places of the header, of the rows that have one of `grades`, and of those that change nothing."""
    is_harmless = _IMPORTERS[book.layout].is_harmless
    below = [
        place
        for place, row in book.sheet.body()
        if place in grades or is_harmless(cell_at(row, 0), cell_at(row, column.place))
    ]
    return [book.sheet.header, *below]


def is_locked(book: Gradebook, column: Column, row: Row) -> bool:
    """Whether the importer would skip the row's grade. Only Moodle's worksheet says so."""
    if book.layout is not moodle.SHEET:
        return False
    [place, *_] = places_of(book.sheet.titles, "grade can be changed") or [column.place + _CHANGEABLE_AFTER_GRADE]
    return heading(cell_at(book.sheet.rows[row.place], place)) in _NO
