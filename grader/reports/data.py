"""`results.json` and `grades.csv`."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader.results import RESULTS_FILE, Results, Student
from grader.support.errors import InputError
from grader.support.sheets import number
from grader.support.text import one_line

GRADES_FILE = "grades.csv"


def results_json(results: Results) -> Iterator[bytes]:
    """In pieces, a student to a line."""
    head, _, tail = msgspec.json.encode(replace(results, students=[])).partition(b'"students":[]')
    yield head + b'"students":['
    for index, student in enumerate(results.students):
        yield b"," * bool(index) + b"\n" + msgspec.json.encode(student)
    yield b"\n]" + tail + b"\n"


def read_results(folder: Path) -> Results:
    path = folder / RESULTS_FILE if folder.is_dir() else folder
    try:
        return msgspec.json.decode(path.read_bytes(), type=Results)
    except FileNotFoundError:
        raise InputError(f"{path} does not exist. Run `mazegrade grade` first, or give --results.") from None
    except msgspec.MsgspecError as error:
        raise InputError(f"{path} is damaged, or from a later mazegrade: {error}") from None


def grade_rows(results: Results) -> list[list[str | float | None]]:
    """A header, then a row for each student. No score is an empty cell, never 0."""
    tasks = list(results.students[0].tasks) if results.students else []
    parts = list(results.students[0].parts) if results.students else []
    header = ["id", "name", "status", "score", "max_score", "student_number", *tasks, "raw_score", "adjustments"]
    return [[*header, *(f"{task}_mistake" for task in tasks), "notes", *parts], *map(_row, results.students)]


def _row(student: Student) -> list[str | float | None]:
    tasks = student.tasks.values()
    remarks = [*(each.text() for each in (*student.reasons, *student.notes)), student.comment]
    return [
        *(student.id, student.name, student.status, student.score, student.max_score),
        student.identifiers.get("student_number"),
        *(task.score if student.score is not None else None for task in tasks),
        student.raw_score,
        "; ".join(f"{each.reason.text()} ({each.points:+g})" for each in student.adjustments),
        *(task.diagnosis for task in tasks),
        " ".join(filter(None, remarks)),
        *(part.score for part in student.parts.values()),
    ]


def grades_csv(results: Results) -> bytes:
    return as_csv(grade_rows(results))


def as_csv(rows: list[list[str | float | None]]) -> bytes:
    """Writes a table, with a byte order mark, without which Excel misreads Korean."""
    text = io.StringIO()
    csv.writer(text).writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def as_spreadsheet_text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    return "'" * text.lstrip().startswith(("=", "+", "-", "@")) + text


def _cell(value: str | float | None) -> str:
    if isinstance(value, str):
        return as_spreadsheet_text(one_line(value))
    return "" if value is None else number(value)
