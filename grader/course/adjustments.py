"""The TA's CSV of extensions, days late, marks, overrides and comments."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from grader.course.dates import read_deadline
from grader.course.decisions import Decisions, Extension
from grader.course.lateness import DAY, Policy
from grader.course.settings import Course
from grader.support.errors import InputError
from grader.support.messages import Message, message
from grader.support.sheets import Sheet, cell_at, heading, is_rounded, plain_id, read_sheet

DEFAULT_FILE = "adjustments.csv"
# A bare "score" is not an override: a column copied from the grades would freeze every score.
_TITLES = {
    "id": "id, student id, student number, student no, login, username, 학번, 아이디, 학생 ID",
    "extension": "extension, extensions, extension days, new deadline, 연장, 연장 일수, 기한 연장, 연장 기한, 새 마감",
    "days_late": "days late, late days, 지각, 지각 일수, 지연 일수, 늦은 일수",
    "override": "override, overrides, override score, score override, 점수 지정, 지정 점수, 수정 점수, 점수 수정",
    "adjust": "adjust, 가감, 가감점",
    "comment": "comment, comments, feedback, 코멘트, 의견, 피드백",
    "name": "name, full name, student, student name, 이름, 성명",
}
_FIELDS = {heading(title): field for field, titles in _TITLES.items() for title in titles.split(",")}
_WANTED = (
    "a column `id` and at least one of `extension`, `days late`, `override`, `adjust`, `comment` and a manual part"
)
_PART = "part "  # before the name of a manual part, it makes the name of a field
_NUMBER, _DAYS, _POINTS = r"(\d+(?:[.,]\d*)?|[.,]\d+)\s*", "days?|d|일", "points?|pts?|점"
_MISNAMED = re.compile(r"adjustments?(\.csv)?\.(csv|tsv|txt|xlsx?|ods|numbers)", re.I)
_MOST_DAYS, _NOTHING = 366, ("", "-", "–", "—")


class Cell(Struct, frozen=True):
    """One decision in the file. `student` is as the TA typed it. `what` and `key` are as in the journal.

    `id` stays the same when the row moves, or a spreadsheet saves it in other spellings.
    """

    id: str
    file: str
    line: int
    student: str
    what: str
    key: str
    value: float | str | Extension


class Adjustments(Struct, frozen=True):
    """`rows` goes by line number."""

    path: Path
    rows: dict[int, list[Cell]] = {}
    notes: list[Message] = []

    @property
    def cell_ids(self) -> set[str]:
        return {cell.id for cells in self.rows.values() for cell in cells}


def with_cells(decisions: Decisions, cells: Iterable[Cell]) -> Decisions:
    for cell in cells:
        value: Any = {**decisions.parts, cell.key: cell.value} if cell.key else cell.value
        decisions = replace(decisions, **{"parts" if cell.key else cell.what.replace("-", "_"): value})
    return decisions


def adjustments_file(course: Course) -> Path:
    return course.folder / (course.adjustments or DEFAULT_FILE)


def read_adjustments(course: Course) -> Adjustments:
    """The rows that change something. Every mistake in the file or the late policy is raised at once."""
    policy = Policy.of(course.late)
    path, known = adjustments_file(course), _known_fields(course)
    if not path.is_file():
        if course.adjustments:
            raise InputError(f"In the settings, adjustments: {path} is not a file")
        for misnamed in sorted(filter(lambda other: _MISNAMED.fullmatch(other.name), course.folder.iterdir())):
            raise InputError(f"{misnamed} is not read. Save it as CSV with the name {DEFAULT_FILE}, or move it away.")
        return Adjustments(path)
    sheet = read_sheet(path, course.encoding, partial(_is_header, known), _WANTED)
    reader = _RowReader(sheet, course, policy)
    for field in reader.cell_readers:
        if reader.fields.count(field) > 1:
            raise InputError(
                f"{path}, line {sheet.lines[sheet.header]}: two columns hold the {field.replace('_', ' ')}"
            )
    rows, mistakes = {}, []
    first_lines: dict[str, int] = {}
    for place, cells in sheet.body():
        line = sheet.lines[place]
        filled, causes = reader.read(cells, path.name, line)
        if filled and (student := filled[0].student):
            rows[line] = filled
            first = first_lines.setdefault(student.casefold(), line)
            if first != line:
                causes.append(f"{student} already has a row, on line {first}")
        mistakes += [f"{path}, line {line}: {cause}" for cause in causes]
    if mistakes:
        raise InputError("\n".join(mistakes))
    notes = [message("adjustments.unread-column", file=path.name, column=title) for title in reader.unread_columns()]
    return Adjustments(path, rows, notes)


class _RowReader:
    def __init__(self, sheet: Sheet, course: Course, policy: Policy) -> None:
        self._sheet, self._policy = sheet, policy
        self.fields = [_field(_known_fields(course), title) for title in sheet.titles]
        self.cell_readers: dict[str, Callable[[str], Any]] = {
            "id": _id,
            "extension": lambda cell: _extension(cell, policy),
            "days_late": lambda cell: _amount(cell, _DAYS, _MOST_DAYS),
            "override": lambda cell: _points(cell, course.full_score),
            "adjust": lambda cell: _signed(cell, course.full_score),
            "comment": _comment,
        }
        self.cell_readers |= {_PART + name: partial(_points, full=most) for name, most in course.manual.items()}

    def read(self, cells: list[str], file: str, line: int) -> tuple[list[Cell], list[str]]:
        """Gives the row's decisions, and what is wrong with it."""
        values, typed, causes = {}, {}, []
        for title, field, cell in zip(self._sheet.titles, self.fields, map(str.strip, cells), strict=False):
            if field in self.cell_readers and cell not in _NOTHING:
                try:
                    values[field], typed[field] = self.cell_readers[field](cell), cell
                except ValueError as cause:
                    causes.append(f"{title.strip()} {cell[:60]!r}: {cause}")
        student, filled = values.pop("id", ""), []
        for field, value in values.items():
            what, _, key = field.partition(" ")
            id = _cell_id(student, field, value, typed[field])
            filled.append(Cell(id, file, line, student, what.replace("_", "-"), key, value))
        if "".join(cells[len(self.fields) :]).strip():
            causes.append(f"the row has more cells than the header. Quote a cell that holds {self._sheet.separator!r}")
        if filled and not causes:
            causes = list(self._conflicts(with_cells(Decisions(student), filled)))
        return filled, causes

    def _conflicts(self, row: Decisions) -> Iterator[str]:
        if not row.student:
            yield "the row has no id"
        has_points = row.override is not None or row.adjust is not None or row.parts
        if self._sheet.separator == "," and has_points and re.fullmatch(r"\d\d?", row.comment):
            before = "points" if row.override is None else "override"
            yield f"the comment {row.comment!r} may be the decimals of the {before}. Use a decimal point"
        if isinstance(row.extension, datetime) and row.days_late and not self._policy.deadline:
            yield "a new deadline with days late needs late.deadline in the settings"

    def unread_columns(self) -> Iterator[str]:
        for place, title in enumerate(self._sheet.titles):
            if not self.fields[place] and any(cell_at(cells, place) for _, cells in self._sheet.body()):
                yield title.strip() or f"#{place + 1}"


def _cell_id(student: str, field: str, value: object, typed: str) -> str:
    if isinstance(value, float) and typed.endswith("%"):  # its points follow the full score
        value = _amount(re.sub(r"^[^\d.,]+", "", typed), "%", 100), "%", value < 0
    elif isinstance(value, datetime) and value.tzinfo:
        value = value.astimezone(UTC).replace(second=0)
    words = unicodedata.normalize("NFC", f"{student.casefold().lstrip('0')} {field} {value}").split()
    return hashlib.sha256(" ".join(words).encode()).hexdigest()[:16]


def _known_fields(course: Course) -> dict[str, str]:
    """By the heading of their column."""
    known = dict(_FIELDS)
    for name in course.manual:
        if not heading(name) or heading(name) in known or name.lower() in course.tasks:
            raise InputError(f"In the settings, manual.{name}: a task or another column has this name. Choose another")
        known[heading(name)] = _PART + name
    return known


def _field(known: dict[str, str], title: str) -> str:
    without_unit = re.sub(r"\((days|points|일|점)\)", "", title.lower())
    return known.get(heading(title)) or known.get(heading(without_unit), "")


def _is_header(known: dict[str, str], row: list[str]) -> bool:
    fields = {_field(known, title) for title in row}
    return "id" in fields and bool(fields - {"id", "name", ""})


def _id(cell: str) -> str:
    if is_rounded(cell):
        raise ValueError("the spreadsheet has rounded this id. Format the column as text and type it again")
    return plain_id(cell)


def _comment(cell: str) -> str:
    if "\ufffd" in cell:
        raise ValueError("some characters cannot be read. Save the file as CSV UTF-8")
    return re.sub(r"\r\n?", "\n", cell)


def _amount(cell: str, units: str, most: float) -> float:
    if not (found := re.fullmatch(f"{_NUMBER}(?:{units})?", unicodedata.normalize("NFKC", cell), re.I)):
        raise ValueError(f"write a number from 0 to {most:g}, without a sign")
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", found[1]) and int(re.sub(r"\D", "", found[1])) <= most:
        raise ValueError("this is ambiguous: the mark could be for decimals or for thousands")
    if (amount := float(found[1].replace(",", "."))) > most:
        raise ValueError(f"this is more than {most:g}, the most that it can be")
    return amount


def _signed(cell: str, full: float) -> float:
    """Spreadsheets put an apostrophe before a sign, and word processors make a dash of a minus."""
    cell = unicodedata.normalize("NFKC", cell).removeprefix("'")
    is_negative = cell.startswith(("-", "−", "–"))
    try:
        size = _points(cell[1:].strip() if is_negative or cell.startswith("+") else cell, full)
    except ValueError:
        raise ValueError(f"write a number from -{full:g} to +{full:g}, such as -2.5") from None
    return -size if is_negative else size


def _points(cell: str, full: float) -> float:
    return round(_amount(cell, "%", 100) * full / 100 if cell.endswith("%") else _amount(cell, _POINTS, full), 2)


def _extension(cell: str, policy: Policy) -> Extension:
    if re.fullmatch(r"\d{5}([.,]\d+)?", cell):
        raise ValueError("this looks like a date that the spreadsheet saved as a number. Format the column as dates")
    if re.fullmatch(f"[+-]?{_NUMBER}(?:{_DAYS})?", cell, re.I):
        return _amount(cell.removeprefix("+"), _DAYS, _MOST_DAYS) * DAY
    due = read_deadline(cell, policy.zone)
    if not policy.deadline:
        return due
    due = due.astimezone(policy.zone)
    # Spreadsheets add :00 to 23:59, which must not make the same deadline an earlier one.
    if not policy.deadline.replace(second=0) <= due <= policy.deadline + _MOST_DAYS * DAY:
        raise ValueError(f"a new deadline must be in the year after the course's, {policy.deadline:%Y-%m-%d %H:%M}")
    return max(due, policy.deadline)
