"""The students' pages as the zip that Moodle's "Upload multiple feedback files" or Canvas's "Re-Upload" takes."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from grader.course.lateness import Policy
from grader.lms import canvas, ids, moodle, moodle_gradebook
from grader.lms.gradebook import Gradebook
from grader.lms.matching import Basis
from grader.lms.upload.account import Account, who
from grader.lms.upload.grades import pair_up
from grader.lms.upload.news import without_news
from grader.results import Student
from grader.support.errors import InputError

_NO_CANVAS_NAMES = (
    "The results name no uploaded file for Canvas to attach a page to. If an earlier release wrote them, run "
    "`mazegrade grade` again on Canvas's download."
)


class _Address(NamedTuple):
    """Moodle delivers by the number of a participant, or in a team assignment by that of a group."""

    student: Student
    number: str
    team: str = ""


def feedback_zip(
    students: list[Student], page_of: Callable[[str], Path], book: Gradebook | None, policy: Policy, account: Account
) -> bytes:
    is_from_canvas = any(student.feedback_file for student in students)
    if is_from_canvas and (not book or book.layout is canvas.SHEET):
        return _for_canvas(students, page_of, account)
    if not is_from_canvas and (not book or book.layout is canvas.SHEET) and any(map(_has_canvas_id, students)):
        raise InputError(_NO_CANVAS_NAMES)
    if book and book.layout is moodle_gradebook.SHEET:
        raise InputError(f"{book.path} has no participant ids. Give the grading worksheet as SHEET, or no SHEET.")
    if book and book.layout is not moodle.SHEET:
        wanted = "A feedback zip is for Moodle, or for a class graded from Canvas's download"
        raise InputError(f"{wanted}, but {book.path} is from {book.lms}.")
    addresses = list(_by_sheet(students, book, policy, account)) if book else _by_results(students)
    by_number = defaultdict(list)
    for address in addresses:
        by_number[address.number].append(address)
    teams = _teams_by_participant(students, book)
    pages: dict[str, Path] = {}
    left_out = []
    for address in addresses:
        student = address.student
        if student.score is None:
            continue
        page = page_of(student.id)
        if obstacle := _obstacle(address, by_number[address.number], teams, page):
            left_out.append(f"{who(student)}: {obstacle}")
        else:
            pages.setdefault(moodle.feedback_name(address.team or student.name, address.number), page)
    return _delivered("Moodle feedback zip", pages, left_out, students, account)


def _has_canvas_id(student: Student) -> bool:
    return ids.CANVAS_ID in student.identifiers or ids.CANVAS_ANONYMOUS in student.identifiers


def _for_canvas(students: list[Student], page_of: Callable[[str], Path], account: Account) -> bytes:
    """Canvas delivers a file as a comment on the upload that its name points to."""
    pages: dict[str, Path] = {}
    left_out = []
    by_file = defaultdict(list)
    for student in students:
        by_file[student.feedback_file].append(student)
    for student in (each for each in students if each.score is not None):
        sharing = by_file[student.feedback_file]
        if not student.feedback_file:
            left_out.append(f"{who(student)}: no uploaded file for Canvas to attach it to")
        elif any((each.score, each.comment) != (student.score, student.comment) for each in sharing):
            left_out.append(f"{who(student)}: Canvas gives a team one page, and its members' scores or comments differ")
        else:
            pages.setdefault(student.feedback_file, page_of(student.id))
    account.lines.append("Canvas may show a page under the name of the student's own file. It opens if saved as .html.")
    return _delivered("Canvas feedback zip, for Re-Upload Submissions", pages, left_out, students, account)


def _delivered(
    title: str, pages: dict[str, Path], left_out: list[str], students: list[Student], account: Account
) -> bytes:
    if not pages:
        causes = [*(f"  {cause}" for cause in left_out), *account.lines]
        raise InputError("\n".join(["no page can be delivered, so nothing was written.", *causes]))
    account.lines.insert(0, f"{title}. Pages: {len(pages)}.")
    account.tell("Left out", left_out, is_short=True)
    account.tell_unscored("the page was left out", students)
    return _zipped(pages)


def _own_address(student: Student) -> _Address:
    known = student.identifiers
    if ids.TEAM in known:
        return _Address(student, known.get(ids.MOODLE_GROUP, ""), known[ids.TEAM])
    return _Address(student, known.get(ids.MOODLE_PARTICIPANT, ""))


def _by_results(students: list[Student]) -> list[_Address]:
    if any(ids.WHOLE_TEAM in student.identifiers for student in students):
        raise InputError("These are teams' results. Give Moodle's grading worksheet as SHEET.")
    addresses = [_own_address(student) for student in students]
    if not any(address.number for address in addresses):
        raise InputError("The results have no Moodle participant ids. Give Moodle's grading worksheet as SHEET.")
    return addresses


def _by_sheet(students: list[Student], book: Gradebook, policy: Policy, account: Account) -> Iterator[_Address]:
    matches = pair_up(book, students)
    account.tell_matching(matches, book.rows)
    for found, (student, rows, _, basis) in zip(matches, without_news(matches, policy, account), strict=True):
        if not rows or rows != found.rows:  # a team has one page
            continue
        if basis is Basis.TEAM:
            yield _Address(student, student.identifiers.get(ids.MOODLE_PARTICIPANT, ""), rows[0].team)
        elif ids.TEAM in student.identifiers and rows[0].team:
            yield _own_address(student)
        else:
            yield _Address(student, rows[0].ids.get(ids.MOODLE_PARTICIPANT, ""))


def _teams_by_participant(students: list[Student], book: Gradebook | None) -> dict[str, str]:
    if book:
        return {row.ids.get(ids.MOODLE_PARTICIPANT, ""): row.team for row in book.rows}
    members = [student.identifiers for student in students if ids.TEAM in student.identifiers]
    return {known.get(ids.MOODLE_PARTICIPANT, ""): known[ids.TEAM] for known in members}


def _obstacle(address: _Address, sharing: list[_Address], teams: dict[str, str], page: Path) -> str | None:
    """Why the page is not delivered. `sharing` are all the addresses with its number."""
    if not address.number.isdecimal() or (len(sharing) > 1 and not address.team):
        return "no group number" if address.team else "no participant id of their own"
    if address.team and teams.get(address.number, address.team) != address.team:
        return f"some versions of Moodle would give group {address.number}'s page to participant {address.number}"
    student = address.student
    if any((each.student.score, each.student.comment) != (student.score, student.comment) for each in sharing):
        return "Moodle gives a team one page, and its members' scores or comments differ"
    return None if page.is_file() else f"{page} is missing"


def _zipped(pages: dict[str, Path]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, page in pages.items():
            archive.writestr(name, page.read_bytes())
    return file.getvalue()
