"""Work that the staff put into an LMS's download by hand, in a folder or an archive named by the student's id."""

from collections import defaultdict

from msgspec.structs import replace

from grader.course.settings import Course
from grader.lms import canvas, ids
from grader.lms.download.attempts import submissions_of
from grader.lms.download.items import Claim, Item
from grader.lms.download.naming import best_lms_claims, is_most_of
from grader.lms.gradebook import Row
from grader.lms.matching import Basis, match
from grader.lms.roster import Roster
from grader.lms.submission import Submission
from grader.support.messages import message


def by_lms_and_roster(items: list[Item], course: Course, roster: Roster) -> list[Claim]:
    """An LMS's claims. However many folders were added, the download is an LMS's if the roster has its own numbers."""
    claims = [canvas.by_roster(claim, roster.rows) for claim in best_lms_claims(items, course.encoding)]
    listed = {(kind, row.ids[kind]) for row in roster.rows for kind in ids.LMS_NUMBERS if kind in row.ids}
    is_listed = any(clue in listed for claim in claims for clue in claim.identifiers.items())
    return claims if is_listed or is_most_of(claims, items) else []


def additions(folders: list[Claim], course: Course, roster: Roster) -> dict[int, list[Claim]]:
    """The folders that surely name one student, by the place of that student's row."""
    owners = {}
    for submission in submissions_of(folders, course):
        [found] = match([submission], roster.rows, is_roster=True)
        if found.rows and found.basis is not Basis.TEAM:
            owners[submission.id] = found.rows[0].place
    by_row = defaultdict(list)
    for folder in folders:
        if folder.key in owners:
            by_row[owners[folder.key]].append(folder)
    return by_row


def with_additions(
    students: list[Submission], added: dict[int, list[Claim]], course: Course, roster: Roster
) -> list[Submission]:
    """Whoever has other work too keeps that, until a person says which counts."""
    students = list(students)
    owners = {
        row.place: number
        for number, found in enumerate(match(students, roster.rows, is_roster=True))
        for row in found.rows + found.refused
    }
    for row in (row for row in roster.rows if row.place in added):
        folders = added[row.place]
        if row.place not in owners:
            owners[row.place] = len(students)
            students.append(_student(folders[0], row, course))
            folders = folders[1:]
        if folders:
            student = students[owners[row.place]]
            doubt = message("intake.also-added", files=", ".join(folder.item.name for folder in folders))
            students[owners[row.place]] = replace(student, doubts=[*student.doubts, doubt])
    return students


def _student(folder: Claim, row: Row, course: Course) -> Submission:
    [submission] = submissions_of([folder], course)
    note = message("intake.added-by-hand", file=folder.item.name)
    return replace(submission, name=row.name, identifiers=dict(row.ids), section=row.section, notes=[note])
