"""What `grade` leaves behind, so that later decisions can be applied without the download or a sandbox."""

import os
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.course.decisions import Timing
from grader.course.journal import FOLDER
from grader.course.settings import SETTINGS_FILE, Course, course_from, load_course
from grader.grading.cache import Cache, conditions, settles_the_rules
from grader.grading.classroom import Finished
from grader.grading.plan import Plan
from grader.grading.setup import load_setup
from grader.lms.submission import Handin, Intake, Submission
from grader.record import Record
from grader.support.errors import InputError
from grader.support.messages import Message, message
from grader.support.output_folder import PRIVATE, write_atomically

RUN_FILE = f"{PRIVATE}/run.json"
GRADE_AGAIN = "Run `mazegrade grade` again. No decision is lost."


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
    is_reported: bool = False


def place_of(path: Path, report: Path, course: Course) -> str:
    """Relative to the report if both are in the course's folder, so that a copy of that folder stands alone."""
    path, report, folder = path.resolve(), report.resolve(), course.folder.resolve()
    is_together = path.is_relative_to(folder) and report.is_relative_to(folder)
    return os.path.relpath(path, report) if is_together else str(path)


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


class LastRun:
    """The class as it was last graded, with the settings and the decisions as they are now."""

    def __init__(self, report: Path, config: Path | None) -> None:
        run = read_run(report)
        if not run:
            raise InputError(f"{report} holds no run of this release. Run `mazegrade grade` first, or give --results.")
        self.report, self.run = report, run
        self.settings = config or settings_of(report, run)
        has_defaults = self.settings.name == SETTINGS_FILE and not self.settings.is_file()
        setup = load_setup(course_from({}, self.settings.parent) if has_defaults else load_course(self.settings))
        if conditions(setup.suite, run.sandbox, run.toolchain) != run.conditions or setup.course.pins != run.pins:
            raise InputError(f"The settings, the seed or mazegrade have changed since grading. {GRADE_AGAIN}")
        if lost := set(run.actions) - setup.journal.actions.keys():
            raise InputError(
                f"{len(lost)} of the decisions in {report} are no longer in {setup.course.folder / FOLDER}. "
                "Put their files back, or run `mazegrade grade` again to go on without them."
            )
        people = [Submission(load=Handin, **msgspec.structs.asdict(each)) for each in run.people]
        self.plan = Plan(setup, Intake(people, run.unmatched, run.ignored, run.absent, run.notes))
        self.store = Cache(report / PRIVATE / "cache")

    def finished(self, submission: Submission) -> Finished:
        """For one of `plan.to_run`."""
        work = self.run.work[submission.id]
        rerun = self.plan.rerun(submission, work.files)
        key = rerun.key(work.key)
        stored, faulty = self.store.get(key), self.run.uncached.get(key)
        record = (stored or faulty) if rerun else (faulty or stored)  # the desk may have rerun it since
        if not record and not rerun:
            raise InputError(f"The findings for {submission.id} are no longer in {self.report}. {GRADE_AGAIN}")
        if record and not settles_the_rules(self.plan.setup.course, record):
            raise InputError(f"The rules on the code have changed since grading. {GRADE_AGAIN}")
        record = record or Record("not_graded", reasons=[message("flag.not-rerun")])
        return Finished(submission, record, key, work.ignored_files, from_cache=True)
