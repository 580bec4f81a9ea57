"""From the folder or archive that the TA names to the class."""

import re
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from grader.course import decision_files
from grader.course.lateness import Policy
from grader.course.settings import SETTINGS_FILE, Course
from grader.lms.download.additions import additions, by_lms_and_roster, with_additions
from grader.lms.download.archives import open_download, open_entry
from grader.lms.download.attempts import submissions_of, with_unique_ids
from grader.lms.download.entries import Entry, Unreadable, files_in
from grader.lms.download.folders import disk_name, walk
from grader.lms.download.items import Claim, Item, items_of
from grader.lms.download.naming import by_folder, by_lms, by_pattern, compile_pattern
from grader.lms.download.wrappers import is_one_students_work, is_wrapper
from grader.lms.roster import Roster, with_absent, with_roster
from grader.lms.submission import Intake
from grader.lms.systems import LMS_FILES
from grader.sources.languages import SOURCE_ENDINGS
from grader.support.errors import InputError

_MOST_WRAPPERS = 4
_USE_CHECK = (
    "{path} looks like one student's work, and `grade` needs a class. Use `mazegrade check` on their folder, "
    "or set intake.pattern if the file names say whose they are."
)


class _Level(NamedTuple):
    """The items at one depth of the download, and the path of the wrappers around them."""

    prefix: str
    items: list[Item]


def read_download(path: Path, course: Course, skip: Path, roster: Roster | None) -> Intake:
    """`skip` is the report's folder."""
    pattern = compile_pattern(course.intake.pattern) if course.intake.pattern else None
    entries, ours = _entries(path, course, skip), _course_files(path, course)
    top = items_of(entries)
    levels = _levels([item for item in top if item.name not in ours], pattern, course, _MOST_WRAPPERS)
    items = [item for item in levels[-1].items if not item.is_clutter]
    claims, added = _claims_and_additions(path, items, pattern, course, roster)
    owned = claims + [folder for folders in added.values() for folder in folders]

    unmatched, ignored = [], [item.name for item in top if item.name in ours]
    for depth, (prefix, level) in enumerate(levels, 1):
        placed = {claim.item.name for claim in owned} if depth == len(levels) else set()
        for item in (item for item in level if item.name not in placed):
            if item.is_clutter or item.name in LMS_FILES:
                ignored.append(prefix + item.name)
            else:
                unmatched += [prefix + name for name in files_in(item.entries) or [item.name]]
    intake = Intake(submissions_of(claims, course), unmatched, ignored)
    if roster:
        intake = with_roster(intake, roster, Policy.of(course.late))
        intake = replace(intake, submissions=with_additions(intake.submissions, added, course, roster))
        intake = with_absent(intake, roster)
    return replace(intake, submissions=with_unique_ids(intake.submissions))


def _entries(path: Path, course: Course, skip: Path) -> list[Entry]:
    if path.is_dir():
        return list(walk(path.resolve(), course.encoding, {skip.resolve()}))
    if path.name.lower().endswith(SOURCE_ENDINGS):
        raise InputError(_USE_CHECK.format(path=path))
    try:
        return open_download(path.open("rb"), disk_name(path.name, course.encoding), course.encoding)
    except Unreadable as error:
        raise InputError(f"{error.reason.text()} Download it again, or unpack it and name the folder.") from None


def _course_files(path: Path, course: Course) -> set[str]:
    """With `grade .`, the course's own files lie among the students' folders."""
    named = (
        SETTINGS_FILE,
        course.intake.roster,
        course.adjustments,
        course.maze_folder,
        *course.similarity.starter,
        *course.similarity.earlier,
    )
    named += tuple(path.partition("/")[0] for wanted in course.wanted.values() for path in wanted.given.files)
    own = (path for each in course.tasks.values() for path in each.task.paths if path.is_relative_to(course.folder))
    named += tuple(top for path in own for top in path.relative_to(course.folder).parts[:1])
    named += (decision_files.FOLDER,)
    places = ((course.folder / name).resolve() for name in named if name)
    return {disk_name(place.name, course.encoding) for place in places if place.parent == path.resolve()}


def _levels(items: list[Item], pattern: re.Pattern[str] | None, course: Course, most: int) -> list[_Level]:
    """What lies beside each wrapper, and last the students' level."""
    holders = [item for item in items if item.holds_files and not item.is_clutter]
    beside = [item for item in items if not item.holds_files or item.is_clutter]
    has_students = by_pattern(pattern, beside) if pattern else by_lms(items, course.encoding)
    if len(holders) != 1 or has_students or not most:
        return [_Level("", items)]
    [outer] = holders
    try:
        inner = items_of(outer.inside() if outer.is_folder else _unpacked(outer.entries[0], course.encoding))
    except Unreadable:
        return [_Level("", items)]  # reading it as a student's will say why
    deeper = _levels(inner, pattern, course, most - 1)
    # With two wrappers, only the innermost level shows that the outer one holds a class.
    for level in inner, deeper[-1].items:
        kept = [item for item in level if not item.is_clutter]
        if level and is_wrapper(outer, kept, pattern, course.encoding, course.hints):
            return [_Level("", beside), *(_Level(f"{outer.name}/{prefix}", each) for prefix, each in deeper)]
    return [_Level("", items)]


def _unpacked(entry: Entry, encoding: str) -> list[Entry]:
    return open_entry(entry, encoding) if entry.is_archive else []


def _claims_and_additions(
    path: Path, items: list[Item], pattern: re.Pattern[str] | None, course: Course, roster: Roster | None
) -> tuple[list[Claim], dict[int, list[Claim]]]:
    """Beside what the layout claims, a roster can tell whose the other folders are."""
    if not roster:
        return _claims(path, items, pattern, course), {}
    claims = [] if pattern else by_lms_and_roster(items, course, roster)
    claims = claims or _claims(path, items, pattern, course)
    claimed = {claim.item.name for claim in claims}
    others = [item for item in items if item.name not in claimed]
    return claims, additions(by_folder(others), course, roster)


def _claims(path: Path, items: list[Item], pattern: re.Pattern[str] | None, course: Course) -> list[Claim]:
    claims = by_pattern(pattern, items) if pattern else by_lms(items, course.encoding)
    if pattern and items and not claims:
        raise InputError(f"intake.pattern matches no name in {path}, such as {items[0].name}")
    if not claims and is_one_students_work(items, course.hints):
        raise InputError(_USE_CHECK.format(path=path))
    claims = claims or by_folder(items)
    if not claims:
        raise InputError(f"{path} holds no submissions: it needs a folder or a zip for each student, or an LMS's names")
    return claims
