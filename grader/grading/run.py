"""What `grade` leaves behind, so that later decisions can be applied without a sandbox."""

import os
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.course.decisions import Timing
from grader.course.settings import Course
from grader.grading.cache import digest
from grader.lms.roster import Roster
from grader.lms.submission import Intake
from grader.record import Record
from grader.support.messages import Message
from grader.support.output_folder import PRIVATE, write_atomically

RUN_FILE = f"{PRIVATE}/run.json"


class Person(Struct, frozen=True):
    """A submission without its files."""

    id: str
    name: str
    identifiers: dict[str, str]
    timing: Timing
    notes: list[Message]
    team: str
    section: str
    feedback_file: str
    doubts: list[Message] = []


class Work(Struct, frozen=True):
    """One submission as it was handed in."""

    key: str
    files: str
    ignored_files: tuple[str, ...]


class Run(Struct, frozen=True):
    """Paths are as `place_of` gives them."""

    settings: str
    download: str
    language: str
    conditions: str
    sandbox: str
    toolchain: dict[str, str]
    graded_at: float = 0  # tells an open desk of a regrade, even one that leaves every key as it was
    people: list[Person] = []
    unmatched: list[str] = []
    ignored: list[str] = []
    absent: list[str] = []
    notes: list[Message] = []
    pins: dict[str, dict[str, str]] = {}
    work: dict[str, Work] = {}
    uncached: dict[str, Record] = {}  # by key: records with a fault of ours, which the cache does not take
    actions: list[str] = []  # the decisions that the report includes
    cells: list[str] | None = None  # those of the adjustments file, by `Cell.id`; version 1.0 did not say
    roster: str = ""  # as `roster_mark` gives it
    version: str = ""  # of mazegrade
    shared_failures: dict[str, str] = {}


def place_of(path: Path, report: Path, course: Course) -> str:
    """Relative to the report if both are in the course's folder, so that a copy of that folder stands alone."""
    path, report, folder = path.resolve(), report.resolve(), course.folder.resolve()
    is_together = path.is_relative_to(folder) and report.is_relative_to(folder)
    return os.path.relpath(path, report) if is_together else str(path)


def roster_mark(roster: Roster | None) -> str:
    """Gives a hash of who is on the roster. A fresh gradebook has other grades, and the same people."""
    return digest([(row.ids, row.team, row.delay, row.doubt) for row in roster.rows]) if roster else ""


def with_intake(run: Run, intake: Intake) -> Run:
    people = msgspec.convert(intake.submissions, list[Person], from_attributes=True)
    lists = {name: getattr(intake, name) for name in ("unmatched", "ignored", "absent", "notes")}
    return msgspec.structs.replace(run, people=people, **lists)


def write_run(report: Path, run: Run) -> None:
    write_atomically(report / RUN_FILE, msgspec.json.encode(run))


def read_run(report: Path) -> Run | None:
    try:
        return msgspec.json.decode((report / RUN_FILE).read_bytes(), type=Run)
    except (FileNotFoundError, NotADirectoryError, msgspec.MsgspecError):
        return None


def settings_of(report: Path, run: Run) -> Path:
    """There may be no such file: the course then has the defaults."""
    return (report / run.settings).resolve()
