"""Moodle's export of a course's gradebook. Unlike the worksheet, it has no participant ids and states no maximum."""

import re
from math import ceil, floor

from grader.lms import ids
from grader.lms.gradebook import (
    EMAIL_TITLES,
    USERNAME_TITLES,
    Column,
    Gradebook,
    Layout,
    Row,
    id_places,
    places_of,
    read_number,
    student_rows,
)
from grader.support.sheets import Sheet, cell_at

_ACCOUNT_TITLES = {ids.EMAIL: EMAIL_TITLES, ids.LOGIN: USERNAME_TITLES, ids.STUDENT_NUMBER: "id number, ID 번호, 학번"}
_ID_TITLES = _ACCOUNT_TITLES | {ids.MOODLE_PARTICIPANT: "moodle participant"}  # a column that the TA adds
_TIME_TITLE = "last downloaded from this course"

# Assignment: Maze 1 (Real)
_GRADE_TITLE = re.compile(
    r"(?P<item>(?:(?P<activity>[^:]+): ?)?(?P<name>.+)) "
    r"\((?:(?P<real>Real|실제|실점수|실수)|(?P<percentage>Percentage|백분율)|Letter|문자)\)",
    re.S | re.I,
)
_TOTAL = re.compile(r".*\b(total|합계|총점)")
_NOT_REAL = "does not hold points. Export the gradebook again with the display type Real."
_USE_AS_ROSTER = (
    'Moodle\'s download has names, but none of the ids in its gradebook. Set roster = "THIS FILE" under [intake] in '
    "mazegrade.toml, or better the assignment's grading worksheet, and run `mazegrade grade` again."
)


def time_places(sheet: Sheet) -> list[int]:
    """The column with the time of the download, which is the last in any language."""
    last = len(sheet.titles) - 1
    is_time = all(re.fullmatch(r"\d{10}", cell_at(row, last)) for _, row in sheet.body())
    return places_of(sheet.titles, _TIME_TITLE) or ([last] if is_time else [])


def _is_header(row: list[str]) -> bool:
    return bool(id_places(row, _ACCOUNT_TITLES)) and any(_GRADE_TITLE.fullmatch(title.strip()) for title in row)


def _rows(sheet: Sheet) -> list[Row]:
    rows = student_rows(sheet, id_places(sheet.titles, _ID_TITLES))
    return [row._replace(is_in_moodle_gradebook=True) for row in rows]


def _columns(sheet: Sheet) -> list[Column]:
    """One for each item that is no total: its points if they were exported."""
    matches = {place: _GRADE_TITLE.fullmatch(title.strip()) for place, title in enumerate(sheet.titles)}
    titles = {place: title for place, title in matches.items() if title and not _is_total(title)}
    real_items = [title["item"] for title in titles.values() if title["real"]]
    percentages = {title["item"]: place for place, title in titles.items() if title["percentage"]}
    columns = []
    for place, title in titles.items():
        item = title["item"]
        names = title[0], item, title["name"]
        if title["real"]:
            is_paired = item in percentages and real_items.count(item) == 1
            columns.append(Column(place, names, _maximum(sheet, place, percentages[item]) if is_paired else ""))
        elif item not in real_items:
            columns.append(Column(place, names, problem=_NOT_REAL))
    return columns


def _is_total(title: re.Match[str]) -> bool:
    return not title["activity"] and bool(_TOTAL.fullmatch(title["name"]))


def _maximum(sheet: Sheet, real_place: int, percentage_place: int) -> str:
    """The one whole number that fits every grade and its percentage, if there is just one."""
    lows, highs = [], []
    for _, row in sheet.body():
        points = _before_rounding(cell_at(row, real_place))
        percent = _before_rounding(cell_at(row, percentage_place).removesuffix("%").strip())
        if points and percent:
            lows.append(ceil(100 * points[0] / percent[1]))
            highs.append(floor(100 * points[1] / percent[0]))
    return str(max(lows)) if lows and max(lows) == min(highs) else ""


def _before_rounding(cell: str) -> tuple[float, float] | None:
    """The least and the most that a positive number may have been."""
    value = read_number(cell)
    if value is None or value <= 0:
        return None
    decimals = re.search(r"[.,](\d+)$", cell)
    half = 0.5 / 10 ** (len(decimals[1]) if decimals else 0)
    return value - half, value + half


def _remarks(book: Gradebook, changed: list[Row]) -> list[str]:
    """Says which id to map. Moodle gives the grade of a row that lacks it to the student of the row above."""
    for kind, place in id_places(book.sheet.titles, _ACCOUNT_TITLES).items():
        if all(kind in row.ids for row in book.rows):
            title = book.sheet.titles[place]
            return [f"Import it under Grades > Import > CSV file. Map users by {title!r}, and map the grade column."]
    return ["Before you import it, export again with an id that every student has: Moodle misplaces a row without."]


SHEET = Layout("Moodle", _is_header, _rows, _columns, _remarks, _USE_AS_ROSTER)
