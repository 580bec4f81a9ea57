"""The class list: who handed in nothing, who is in which team, and the names and ids that a download lacks."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from grader.course.lateness import Policy
from grader.course.settings import Course
from grader.lms import github, ids, moodle, worksheet
from grader.lms.gradebook import EMAIL_TITLES, Row, id_places, places_of, student_rows
from grader.lms.matching import Basis, Match, match, unclaimed
from grader.lms.submission import Handin, Intake, Member, Submission
from grader.lms.systems import as_gradebook, starts_a_gradebook
from grader.support.errors import InputError
from grader.support.messages import message
from grader.support.sheets import Sheet, cell_at, is_rounded, read_sheet

_ID_TITLES = {  # an absent student is listed by the first of these that their row has
    ids.ROSTER_ID: "id",
    ids.STUDENT_NUMBER: "student number, student no, student id, sid, sis user id, id number, org defined id, 학번",
    ids.LOGIN: "login, login id, sis login id, username, user id, 아이디, 사용자명",
    ids.EMAIL: EMAIL_TITLES,
    ids.CANVAS_ID: "canvas id, canvas user id",
    ids.MOODLE_PARTICIPANT: "identifier, moodle participant, 식별자",
    ids.BRIGHTSPACE_ID: "brightspace id",
    ids.GITHUB: github.HANDLE_TITLES,
}
_TEAM_TITLES = "team, team name, group name, group, 팀, 조, 모둠"
_SECTION_TITLES = "section, 분반, 섹션"
_WANTED = "a column named id, student number, login or email"


class Roster(NamedTuple):
    """`clone_kind` is the kind of id that the name of a git clone ends in."""

    rows: list[Row]
    clone_kind: str


def read_roster(course: Course) -> Roster | None:
    if not course.intake.roster:
        return None
    path = course.folder / course.intake.roster
    if not path.is_file():
        raise InputError(f"intake.roster: {path} is not a file")
    sheet = read_sheet(path, course.encoding, _is_header, _WANTED)
    book = as_gradebook(path, sheet)
    rows = book.rows if book else _listed_rows(sheet)
    rows = _without_repeats(path, _with_added_columns(book.sheet if book else sheet, rows))
    # An LMS's logins are the campus's, never GitHub's. A TA's own list may call the handle a login.
    has_handles = any(ids.GITHUB in row.ids for row in rows)
    return Roster(rows, ids.GITHUB if book or has_handles else ids.LOGIN)


def _is_header(row: list[str]) -> bool:
    return bool(id_places(row, _ID_TITLES)) or starts_a_gradebook(row)


def _listed_rows(sheet: Sheet) -> list[Row]:
    """A list that no LMS wrote."""
    of_github = github.roster_places(sheet.titles)
    others = id_places(sheet.titles, _ID_TITLES)
    places = {kind: place for kind, place in others.items() if place not in of_github.values()}
    rows = student_rows(sheet, places | of_github)
    for row in rows:
        if ids.MOODLE_PARTICIPANT in row.ids:
            row.ids[ids.MOODLE_PARTICIPANT] = moodle.participant_number(row.ids[ids.MOODLE_PARTICIPANT])
    return rows


def _with_added_columns(sheet: Sheet, rows: list[Row]) -> list[Row]:
    """A TA can add teams, sections and GitHub handles to any sheet."""
    for place in places_of(sheet.titles, _TEAM_TITLES)[:1]:
        rows = [row._replace(team=cell_at(sheet.rows[row.place], place)) for row in rows]
    for place in places_of(sheet.titles, _SECTION_TITLES)[:1]:
        rows = [row._replace(section=cell_at(sheet.rows[row.place], place)) for row in rows]
    handles = student_rows(sheet, id_places(sheet.titles, {ids.GITHUB: github.HANDLE_TITLES}))
    added = {row.place: row.ids for row in handles}
    return [row._replace(ids=row.ids | added.get(row.place, {})) for row in rows]


def _without_repeats(path: Path, rows: list[Row]) -> list[Row]:
    by_id: dict[str, Row] = {}
    for row in rows:
        id = _main_id(row)
        if is_rounded(id):
            raise InputError(f"{path}, line {row.line}: a spreadsheet rounded the id {id}. Format the column as text.")
        first = by_id.setdefault(id, row)
        if (first.ids, first.name, first.team) != (row.ids, row.name, row.team):
            raise InputError(f"{path}, line {row.line}: {id} is already on the roster, with other details")
    return list(by_id.values())


def _main_id(row: Row) -> str:
    return next(row.ids[kind] for kind in _ID_TITLES if kind in row.ids)


def everyone(roster: Roster) -> list[Submission]:
    """The class, as if each had handed in nothing but an empty folder."""
    members = [_member(row, {}) for row in roster.rows]
    return [Submission(each.id, Handin, each.name, each.identifiers) for each in members]


def with_roster(intake: Intake, roster: Roster, policy: Policy) -> Intake:
    """The submissions, with what the roster knows of each."""
    submissions = github.with_owners(intake.submissions, roster.rows, roster.clone_kind)
    matches = match(submissions, roster.rows, is_roster=True)
    notes = []
    if not any(each.rows or each.refused for each in matches):
        notes.append(message("intake.wrong-roster"))
    if by_name := sum(each.basis is Basis.NAME for each in matches if each.rows):
        notes.append(message("intake.matched-by-name", count=by_name))
    students = [student for found in matches for student in _students(found, policy)]
    return replace(intake, submissions=students, notes=intake.notes + notes)


def with_absent(intake: Intake, roster: Roster) -> Intake:
    """Lists those who have no work in the download. If the roster says that they handed in, a person must look."""
    rows = unclaimed(roster.rows, match(intake.submissions, roster.rows, is_roster=True))
    missing = [_missing(row) for row in rows if row.has_handed_in]
    absent = [_main_id(row) for row in rows if not row.has_handed_in]
    return replace(intake, submissions=intake.submissions + missing, absent=absent)


def _missing(row: Row) -> Submission:
    member = _member(row, {})
    return Submission(
        member.id,
        partial(Handin, problem=message("intake.not-in-download")),
        member.name,
        {kind: id for kind, id in member.identifiers.items() if id},
        doubts=[row.doubt] if row.doubt else [],
        section=row.section,
    )


def _students(found: Match[Submission], policy: Policy) -> list[Submission]:
    """The submission with what the roster knows: once, or once for each member of a team."""
    submission = found.person
    if found.basis is Basis.TEAM or len(found.refused) == 1:
        contested = [message("intake.same-roster-row", id=_main_id(row)) for row in found.refused]
        submission = replace(submission, notes=submission.notes + contested)
    elif not found.rows:
        submission = replace(submission, notes=[*submission.notes, message("intake.not-on-roster")])
    if not found.rows:
        return [submission]
    if found.basis is Basis.TEAM:
        students = submission.for_each([_member(row, submission.identifiers) for row in found.rows])
    else:
        students = [_completed(submission, found.rows[0])]
    pairs = zip(students, found.rows, strict=True)
    return [replace(worksheet.with_status(student, row, policy), section=row.section) for student, row in pairs]


def _completed(submission: Submission, row: Row) -> Submission:
    known = {kind: row.ids[kind] for kind in (*ids.CAMPUS, ids.GITHUB, ids.ROSTER_ID) if kind in row.ids}
    if known.get(ids.ROSTER_ID) == submission.id and ids.GITHUB not in known:
        del known[ids.ROSTER_ID]  # it says nothing new, and may be an LMS's own number
    return replace(submission, name=row.name or submission.name, identifiers=known | submission.identifiers)


def _member(row: Row, of_team: dict[str, str]) -> Member:
    """None of the ids in the team's folder is a member's own."""
    known = row.ids | {ids.TEAM: row.team}
    if ids.MOODLE_PARTICIPANT in of_team:
        known[ids.MOODLE_GROUP] = of_team[ids.MOODLE_PARTICIPANT]
    lms_numbers = [row.ids[kind] for kind in ids.LMS_NUMBERS if kind in row.ids]
    return Member(next(iter(lms_numbers), _main_id(row)), row.name, known)
