"""The HTML pages of a report. A page whose inputs have not changed is left alone, without loading Jinja."""

import os
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from grader.grading.cache import digest, grader_version
from grader.record import Comparison, Evidence
from grader.reports.class_view import class_view, pair_name
from grader.reports.names import page_name
from grader.reports.rendering import render
from grader.reports.student_view import feedback_view, staff_view
from grader.reports.summary import summary_view
from grader.results import Results, Student
from grader.support.errors import InputError
from grader.support.output_folder import is_ours, refuse_foreign, write_atomically

INDEX_FILE, SUMMARY_FILE = "index.html", "summary.html"
FEEDBACK, STAFF, SIMILAR = "feedback", "staff", "similar"


def student_page(student: Student, evidence: dict[str, Evidence], language: str, title: str = "") -> bytes:
    return own_page("student.html", language, feedback_view(student, evidence) | {"course_title": title})


def summary_page(students: list[Student], language: str, title: str) -> bytes:
    return own_page("summary.html", language, summary_view(students) | {"course_title": title})


def own_page(template: str, language: str, values: Mapping[str, object]) -> bytes:
    """Renders a page that is marked as ours, so that it may be replaced."""
    body = render(template, language, values)
    return _head(language, "", len(body)) + body


class Pages:
    def __init__(self, folder: Path, language: str, title: str = "") -> None:
        self._folder, self._language, self._title = folder, language, title
        self._current: dict[str, set[str]] = {FEEDBACK: set(), STAFF: set(), SIMILAR: set()}
        self._by_folded_name: dict[str, str] = {}
        refuse_foreign([folder / INDEX_FILE, folder / SUMMARY_FILE])
        for place in self._current:
            if (folder / place).exists() and not (folder / place).is_dir():
                raise InputError(f"{folder / place} was not written by mazegrade. Move it, or choose another --out.")

    def add(self, student: Student, evidence: dict[str, Evidence]) -> None:
        name = page_name(student.id)
        twin = self._by_folded_name.setdefault(_folded(name), name)
        if twin != name and _is_one_file(self._folder / FEEDBACK, name, twin):
            raise InputError(f"{name} and {twin} are one file on this disk. Give one of the two students another id.")
        stamp = digest(grader_version(), self._title, student, evidence)
        self._write(FEEDBACK, name, stamp, lambda: self._render("student.html", feedback_view(student, evidence)))
        self._write(STAFF, name, stamp, lambda: self._render("staff.html", staff_view(student, evidence)))

    def finish(self, results: Results, comparisons: list[Comparison]) -> None:
        names = {student.id: student.name for student in results.students}
        for each in comparisons:
            self._add_pair(each, names)
        compared = self._current[SIMILAR]
        stamp = digest(grader_version(), self._title, results, compared)
        self._write("", INDEX_FILE, stamp, lambda: self._render("class.html", class_view(results, compared)))
        self._write("", SUMMARY_FILE, stamp, lambda: self._render("summary.html", summary_view(results.students)))
        for place in FEEDBACK, STAFF, SIMILAR:
            self._remove_stale(self._folder / place, self._current[place])

    def _add_pair(self, comparison: Comparison, names: dict[str, str]) -> None:
        pair = comparison.pair
        values = {"comparison": comparison, "names": {id: names.get(id) for id in (pair.first, pair.second)}}
        stamp = digest(grader_version(), self._title, values)
        self._write(SIMILAR, pair_name(pair), stamp, lambda: self._render("pair.html", values))

    def _render(self, template: str, values: Mapping[str, object]) -> bytes:
        return render(template, self._language, {**values, "course_title": self._title})

    def _write(self, place: str, name: str, stamp: str, make: Callable[[], bytes]) -> None:
        self._current.setdefault(place, set()).add(name)
        path = self._folder.joinpath(place, name)
        with suppress(OSError), path.open("rb") as file:
            head = file.readline(300)
            if head == _head(self._language, stamp, os.fstat(file.fileno()).st_size - len(head)):
                return
        refuse_foreign([path])
        path.parent.mkdir(parents=True, exist_ok=True)
        body = make()
        write_atomically(path, [_head(self._language, stamp, len(body)), body])

    @staticmethod
    def _remove_stale(folder: Path, current: set[str]) -> None:
        strays = {name for name in os.listdir(folder) if name.endswith(".html")} - current if folder.is_dir() else ()
        spellings = {_folded(name): name for name in current} if strays else {}
        for name in strays:
            is_current = _folded(name) in spellings and _is_one_file(folder, name, spellings[_folded(name)])
            if not is_current and (folder / name).is_file() and is_ours(folder / name):
                (folder / name).unlink()


def _head(language: str, stamp: str, size: int) -> bytes:
    """The first line: whose page this is, what it was made from, and how many bytes follow."""
    return (
        f'<!doctype html><html lang="{language}"><meta charset="utf-8"><meta name="generator" content="mazegrade">'
        f'<meta name="revision" content="{stamp[:32]}/{size}">\n'
    ).encode()


def _folded(name: str) -> str:
    """Windows and macOS do not tell apart names that fold alike."""
    return unicodedata.normalize("NFC", name).casefold()


def _is_one_file(folder: Path, first: str, second: str) -> bool:
    with suppress(OSError):
        return (folder / first).samefile(folder / second)
    return False
