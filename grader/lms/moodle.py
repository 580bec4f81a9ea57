"""Moodle: the names in its download, its grading worksheet, and the names in its feedback zip.

A folder's number is a participant's, or in a team assignment a group's. Only the worksheet shows which.
"""

import re
from collections.abc import Iterator

from grader.lms import ids, moodle_status
from grader.lms.download.items import Claim, Item
from grader.lms.gradebook import (
    EMAIL_TITLES,
    NOT_POINTS,
    USERNAME_TITLES,
    Column,
    Gradebook,
    Layout,
    Row,
    id_places,
    places_of,
    student_rows,
)
from grader.support.messages import message
from grader.support.sheets import Sheet, cell_at

# Name_501_assignsubmission_file. The default group's folder has no number.
_NAME = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z]+)(?:_(?P<file>.*))?")
_MOST_NAME_LETTERS = 50

_PARTICIPANT = re.compile(r"[^\W\d]\D*(\d+)")
_ID_TITLES = {
    ids.MOODLE_PARTICIPANT: "identifier, 식별자",
    ids.STUDENT_NUMBER: "id number, ID 번호, 학번",
    ids.LOGIN: USERNAME_TITLES,
    ids.EMAIL: EMAIL_TITLES,
}
_GRADE, _GROUP = "grade, 성적", "group, 모둠, 그룹, 팀"
_MAXIMUM = "maximum grade, 최고 성적, 최대 성적, 최고 점수, 최대 점수"
# Where titles are translated. The columns are: identifier, name, any more ids, status, group (only for teams), grade.
_IDENTIFIER_PLACE, _NAME_PLACE, _FIRST_GROUP_PLACE = 0, 1, 3

_ENGLISH_MONTH = re.compile("January|February|March|April|May|June|July|August|September|October|November|December")
_TICK_THE_BOX = (
    "Moodle cannot read this sheet's dates, so it would skip students who were graded before. When you upload, tick "
    '"Allow updating records that have been modified more recently in Moodle than in the spreadsheet".'
)


def claims(items: list[Item], encoding: str) -> Iterator[Claim]:
    for item in items:
        found = _NAME.fullmatch(item.name)
        if not found or ("_" in found["name"] and not found["id"]):  # some site's own prefix, not the default group
            continue
        number = found["id"]
        name = found["name"].replace("amp;", "&")  # a group's name is escaped for HTML, and then loses its &
        yield Claim(
            item,
            number or name.strip(".") or item.name,
            name=name,
            file=found["file"] or "",
            identifiers={ids.MOODLE_PARTICIPANT: number} if number else {ids.WHOLE_TEAM: name},
            is_typed=found["plugin"] == "onlinetext",
            doubt=None if number else message("intake.default-group"),
        )


def feedback_name(name: str, number: str) -> str:
    """Moodle ignores the name, but splits at every underscore and skips what begins with a dot."""
    name = re.sub(r"[\W_]+", " ", name)[:_MOST_NAME_LETTERS].strip() or "Participant"
    return f"{name}_{number}_assignsubmission_file_/feedback.html"


def is_participant(row: list[str]) -> bool:
    """A worksheet in an unknown language shows itself only by its first student, and the maximum beside them."""
    has_maximum = any(re.fullmatch(r"\d+[.,]\d+", cell) for cell in row)
    return len(row) > 4 and has_maximum and bool(_PARTICIPANT.fullmatch(row[_IDENTIFIER_PLACE]))


def participant_number(identifier: str) -> str:
    found = _PARTICIPANT.fullmatch(identifier)
    return found[1] if found else identifier


def _is_header(row: list[str]) -> bool:
    has_identifier = bool(places_of(row, _ID_TITLES[ids.MOODLE_PARTICIPANT]))
    return has_identifier and bool(places_of(row, _GRADE)) and not places_of(row, "github username")


def _rows(sheet: Sheet) -> list[Row]:
    places = {ids.MOODLE_PARTICIPANT: _IDENTIFIER_PLACE} | id_places(sheet.titles, _ID_TITLES)
    group = _group_place(sheet)
    rows = []
    for row in student_rows(sheet, places):
        cells = sheet.rows[row.place]
        if ids.MOODLE_PARTICIPANT in row.ids:
            row.ids[ids.MOODLE_PARTICIPANT] = participant_number(row.ids[ids.MOODLE_PARTICIPANT])
        if group is not None:
            row = row._replace(team=cell_at(cells, group), name=row.name or cell_at(cells, _NAME_PLACE))
        rows.append(row)
    grade_place = min((column.place for column in _columns(sheet)), default=len(sheet.titles))
    return moodle_status.with_status(sheet, rows, grade_place)


def _group_place(sheet: Sheet) -> int | None:
    """Under an unknown title, it may be the status instead. No folder is named like a status, so that does no harm."""
    if titled := places_of(sheet.titles, _GROUP):
        return titled[0]
    if places_of(sheet.titles, "grade"):
        return None
    for column in _columns(sheet):
        before = column.place - 1
        if before >= _FIRST_GROUP_PLACE and before not in places_of(sheet.titles, moodle_status.TITLES):
            return before
    return None


def _columns(sheet: Sheet) -> list[Column]:
    """In any language the grade comes just before its maximum, which every row repeats."""
    titles = sheet.titles
    values = [{cell_at(row, place) for _, row in sheet.body()} for place in range(len(titles))]
    constant = [place for place, found in enumerate(values) if place > _NAME_PLACE and _is_one_decimal(found)]
    maximum_places = places_of(titles, _MAXIMUM) or constant[-1:]
    maxima = values[maximum_places[0]] - {""} if maximum_places else set()
    problem = NOT_POINTS if places_of(titles, "scale, 척도") else ""
    if len(maxima) > 1:
        problem = f"has a maximum that differs from row to row: {', '.join(map(repr, sorted(maxima)[:3]))}"
    grade_places = places_of(titles, _GRADE) or [place - 1 for place in maximum_places]
    return [Column(place, (titles[place],), min(maxima, default=""), problem) for place in grade_places]


def _is_one_decimal(cells: set[str]) -> bool:
    return len(cells) == 1 and all(re.fullmatch(r"[\d,. ]+[.,]\d+", cell) for cell in cells)


def _remarks(book: Gradebook, changed: list[Row]) -> list[str]:
    """Moodle reads the date of a row's last grade with PHP's `strtotime`, which knows only English."""
    [grade, *_] = book.columns
    for row in changed:
        dates = [cell for cell in book.sheet.rows[row.place][grade.place :] if moodle_status.DATE.search(cell)]
        was_graded = bool(book.cell(row, grade)) or len(dates) > 1  # one date is the submission's
        if was_graded and not all(_ENGLISH_MONTH.search(date) for date in dates):
            return [_TICK_THE_BOX]
    return []


SHEET = Layout("Moodle", _is_header, _rows, _columns, _remarks)
