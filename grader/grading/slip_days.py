"""Each student's free days. They are spent in the order of the assignments, however those are graded."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.course.decisions import Slip
from grader.course.settings import PRIVATE_FOLDER, Course
from grader.grading.run import place_of
from grader.lms import ids
from grader.lms.matching import bare_name, lasting_ids
from grader.lms.submission import Submission
from grader.results import Student
from grader.support.errors import InputError
from grader.support.messages import Message, message
from grader.support.output_folder import make_ignored, write_atomically


class Late(Struct, frozen=True):
    """`ids` are those by which the student is known in other weeks. `days` is None if it is not known how late."""

    ids: list[str]
    days: int | None


class Week(Struct, frozen=True):
    """What an assignment leaves for the rest of its term: where its report is, and who was late."""

    report: str
    late: list[Late]


def ids_for_the_term(people: Sequence[Submission] | Sequence[Student]) -> dict[str, list[str]]:
    """Gives each one's ids that hold in every week. Moodle numbers students anew each time, so there a name is one."""
    names = Counter(bare_name(person.name) for person in people)
    found = {}
    for person in people:
        is_named = ids.MOODLE_PARTICIPANT in person.identifiers and person.name and names[bare_name(person.name)] == 1
        found[person.id] = [*lasting_ids(person), *([f"name {bare_name(person.name)}"] if is_named else [])]
    return found


def week_file(settings: Path) -> Path:
    return settings.parent / PRIVATE_FOLDER / f"{settings.name}.week"


def read_week(settings: Path) -> Week | None:
    try:
        return msgspec.json.decode(week_file(settings).read_bytes(), type=Week)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except msgspec.MsgspecError as error:
        raise InputError(f"{week_file(settings)} is damaged ({error}). Grade that assignment again.") from None


def write_week(course: Course, report: Path, students: Sequence[Student]) -> bool:
    """Stores the week. Says whether that changes who was how late."""
    settings, known = course.folder / course.settings_name, ids_for_the_term(students)
    late = [Late(known[student.id], student.days_late) for student in students if student.days_late != 0]
    try:
        before = read_week(settings)
    except InputError:
        before = None
    make_ignored(week_file(settings).parent)
    write_atomically(week_file(settings), msgspec.json.encode(Week(place_of(report, course.folder, course), late)))
    return late != (before.late if before else [])


class SlipDays:
    """What the students of one assignment have left from the earlier ones."""

    def __init__(self, course: Course, people: Sequence[Submission]) -> None:
        self._allowed, self._ids = course.late.slip_days, ids_for_the_term(people)
        earlier = course.earlier_assignments if self._allowed else {}
        weeks = {name: read_week(settings) for name, settings in earlier.items()}
        self._ungraded = [name for name, week in weeks.items() if not week]
        self._late = {name: {id: late for late in week.late for id in late.ids} for name, week in weeks.items() if week}

    def of(self, student: str) -> Slip | None:
        if not self._allowed:
            return None
        days = {name: _days(late, self._ids[student]) for name, late in self._late.items()}
        left = max(0, self._allowed - sum(count or 0 for count in days.values()))
        return Slip(left, next((name for name, count in days.items() if count is None and left), ""))

    @property
    def notes(self) -> list[Message]:
        return [message("term.ungraded", names=", ".join(self._ungraded))] if self._ungraded else []


def _days(late: dict[str, Late], known: Iterable[str]) -> int | None:
    return next((late[id].days for id in known if id in late), 0)
