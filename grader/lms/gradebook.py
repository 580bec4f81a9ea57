"""A sheet that an LMS gave out: where its students and its grade columns are."""

import re
import unicodedata
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from grader.support.errors import InputError
from grader.support.messages import Message
from grader.support.sheets import Sheet, cell_at, heading, plain_id

# Titles that several LMSs share, with commas between them.
EMAIL_TITLES = "email, email address, 이메일, 이메일 주소"
USERNAME_TITLES = "username, 사용자명, 사용자 이름, 사용자 아이디, 아이디"
NOT_POINTS = "does not take points. Set it to points in the LMS and download again."
_FULL_NAME_TITLES = "name, full name, student, student name, 이름, 성명, 전체 이름"
_NAME_PART_TITLES = "first name", "last name, surname, 성"


class Column(NamedTuple):
    """`names` are what --column may call it. `maximum` is as the sheet writes it, or empty."""

    place: int
    names: tuple[str, ...]
    maximum: str = ""
    problem: str = ""


class Delay(NamedTuple):
    """How late work is by a sheet, which may give only a range. Zero is on time."""

    least: timedelta
    most: timedelta | None
    time_of_day: timedelta | None = None  # when it was handed in, since midnight


class Row(NamedTuple):
    """A student in a gradebook or a roster. `ids` is by kind of id."""

    place: int
    line: int
    ids: dict[str, str]
    name: str = ""
    team: str = ""
    section: str = ""
    has_handed_in: bool = False  # by the sheet's own word, as are the next two
    delay: Delay | None = None
    doubt: Message | None = None  # why the work may not count, such as a draft
    is_in_moodle_gradebook: bool = False

    @property
    def late_by(self) -> timedelta | None:
        return self.delay.least if self.delay else None

    @property
    def label(self) -> str:
        """Tells the TA which row is meant."""
        return f"line {self.line}: " + ", ".join(dict.fromkeys(filter(None, [self.name, *self.ids.values()])))


class Layout(NamedTuple):
    """What is particular to one LMS's sheet. `remarks` says what to know when uploading the rows that changed."""

    lms: str
    is_header: Callable[[list[str]], bool]
    rows: Callable[[Sheet], list[Row]]
    columns: Callable[[Sheet], list[Column]]
    remarks: Callable[["Gradebook", list[Row]], list[str]] = lambda book, changed: []
    if_nobody_matches: str = "Give intake.roster a sheet that has both the ids in the report and those in this sheet."


class Gradebook(NamedTuple):
    path: Path
    layout: Layout
    sheet: Sheet
    rows: list[Row]
    columns: list[Column]

    @property
    def lms(self) -> str:
        return self.layout.lms

    def cell(self, row: Row, column: Column) -> str:
        return cell_at(self.sheet.rows[row.place], column.place)

    def column(self, wanted: str | None) -> Column:
        """A part of a title is not enough: `Maze 1` must not choose `Maze 10`."""
        if not self.columns:
            raise InputError(
                f"{self.path} has no grade column. Create the assignment in {self.lms} and download again."
            )
        found = [each for each in self.columns if wanted is None or _words(wanted) in map(_words, each.names)]
        if len(found) != 1:
            cause = f"has {len(found)} grade columns" + (f" called {wanted!r}" if wanted is not None else "")
            titles = "".join(f"\n  {each.names[0]}" for each in found or self.columns)
            raise InputError(f"{self.path} {cause}. Give --column the title or the number of one of these:{titles}")
        if found[0].problem:
            raise InputError(f"{self.path}: the column {found[0].names[0]!r} {found[0].problem}")
        return found[0]


def _words(title: str) -> list[str]:
    return [heading(word) for word in re.split(r"[\s_.()|-]+", title) if heading(word)]


def places_of(header: list[str], titles: str) -> list[int]:
    """Where the columns with any of these titles are, in the order of `titles`."""
    headings = [heading(title) for title in header]
    return [place for title in titles.split(",") for place, each in enumerate(headings) if each == heading(title)]


def id_places(header: list[str], titles_by_kind: dict[str, str]) -> dict[str, int]:
    found = {kind: places_of(header, titles) for kind, titles in titles_by_kind.items()}
    return {kind: places[0] for kind, places in found.items() if places}


def student_rows(sheet: Sheet, places: dict[str, int]) -> list[Row]:
    """The rows that have an id. `places` has the column of each kind of id."""
    name_places = places_of(sheet.titles, _FULL_NAME_TITLES)[:1]
    if not name_places or places_of(sheet.titles, "성"):  # beside a family name, 이름 is the given name
        name_places += [place for titles in _NAME_PART_TITLES for place in places_of(sheet.titles, titles)[:1]]
    rows = []
    for place, cells in sheet.body():
        # Brightspace puts a # before an id, and Moodle a dash for none.
        found = {kind: plain_id(cell_at(cells, column).removeprefix("#")) for kind, column in places.items()}
        ids = {kind: id for kind, id in found.items() if id.strip("-")}
        name = " ".join(cell_at(cells, column) for column in name_places).strip()
        if ids:
            rows.append(Row(place, sheet.lines[place], ids, unicodedata.normalize("NFC", name)))
    return rows


def read_number(cell: str) -> float | None:
    """The last point or comma is the decimal mark, as it is for Canvas."""
    found = re.fullmatch(r"(-?\d+|\d{1,3}(?:[,.\s]\d{3})+(?=[.,]))(?:[.,](\d+))?", cell.strip())
    return float(re.sub(r"[,.\s]", "", found[1]) + "." + (found[2] or "0")) if found else None
