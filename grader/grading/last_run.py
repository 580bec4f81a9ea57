"""The class as it was last graded, with the settings and the decisions as they are now."""

from contextlib import suppress
from pathlib import Path

import msgspec

from grader.course.decision_files import FOLDER
from grader.course.settings import SETTINGS_FILE, Course, course_from, load_course
from grader.grading.cache import Cache, conditions, settles_the_rules
from grader.grading.classroom import Finished
from grader.grading.plan import Plan, fingerprints
from grader.grading.run import Person, Run, read_run, roster_mark, settings_of, with_intake
from grader.grading.setup import Setup, load_setup
from grader.lms.download.reading import read_download
from grader.lms.submission import Handin, Intake, Submission
from grader.record import Record
from grader.support.errors import InputError
from grader.support.messages import message
from grader.support.output_folder import PRIVATE

GRADE_AGAIN = "Run `mazegrade grade` again. No decision is lost."
FORGET_MISSING = "If that is meant, run `mazegrade grade` with --forget-missing."


def course_of(report: Path, run: Run, config: Path | None) -> Course:
    """Loads the settings with which a report was made, unless `config` names their new place."""
    graded_with = settings_of(report, run)
    settings = config or graded_with
    if settings.resolve().name != graded_with.name:
        raise InputError(f"{report} was graded with {graded_with.name}, not {settings.name}. {GRADE_AGAIN}")
    has_defaults = settings.name == SETTINGS_FILE and not settings.is_file()
    return course_from({}, settings.parent) if has_defaults else load_course(settings)


def refuse_losses(plan: Plan) -> None:
    """Stops a run that would go on without decisions which an earlier one had."""
    setup = plan.setup
    if lost := plan.lost_actions:
        cause = f"{len(lost)} of the decisions that were made are no longer in {setup.course.folder / FOLDER}."
        raise InputError(f"{cause} Put their files back. {FORGET_MISSING}")
    if plan.lost_cells:
        cause = f"{setup.adjustments.path} holds another assignment's rows, in place of those that this one had."
        raise InputError(f"{cause} Give each its own file, with the setting `adjustments`. {FORGET_MISSING}")


def plan_of(setup: Setup, report: Path, run: Run) -> Plan:
    """Plans for the class of an earlier run, without its files."""
    people = [Submission(load=Handin, **msgspec.structs.asdict(person)) for person in run.people]
    files = {person.owner: run.work[person.id].files for person in people if person.id in run.work}
    plan = Plan(setup, Intake(people, run.unmatched, run.ignored, run.absent, run.notes), report, files)
    refuse_losses(plan)
    return plan


class LastRun:
    """Refuses a run for which `grade` would now find something else. `download` is empty if that is not at hand."""

    def __init__(self, report: Path, config: Path | None) -> None:
        run = read_run(report)
        if not run:
            raise InputError(f"{report} holds no run of this release. Run `mazegrade grade` first, or give --results.")
        self.report, self.run = report, run
        setup = load_setup(msgspec.structs.replace(course_of(report, run, config), shared_failures=run.shared_failures))
        self.plan = plan_of(setup, report, run)
        if conditions(setup.suite, run.sandbox, run.toolchain) != run.conditions or setup.course.pins != run.pins:
            raise InputError(f"The settings, the seed or mazegrade have changed since grading. {GRADE_AGAIN}")
        self.store = Cache(report / PRIVATE / "cache")
        self.download_path = (report / run.download).resolve()
        self.download = self._read_download()

    @property
    def arguments(self) -> list[str]:
        """Those with which `grade` would run again."""
        course, run = self.plan.setup.course, self.run
        words = [self.download_path, "--out", self.report, "--config", course.folder / course.settings_name]
        return [*map(str, words), "--sandbox", run.sandbox, "--lang", run.language]

    def finished(self, submission: Submission) -> Finished:
        """For one of `plan.to_run`."""
        work = self.run.work[submission.id]
        rerun = self.plan.rerun(submission)
        key = rerun.key(work.key)
        stored, faulty = self.store.get(key), self.run.uncached.get(key)
        record = (stored or faulty) if rerun else (faulty or stored)  # the desk may have rerun it since
        if not record and not rerun:
            raise InputError(f"The findings for {submission.id} are no longer in {self.report}. {GRADE_AGAIN}")
        if record and not settles_the_rules(self.plan.setup.course, record):
            raise InputError(f"The rules on the code have changed since grading. {GRADE_AGAIN}")
        record = record or Record("not_graded", reasons=[message("flag.not-rerun")])
        return Finished(submission, record, key, work.ignored_files, from_cache=True)

    def _read_download(self) -> list[Submission]:
        setup, intake = self.plan.setup, None
        with suppress(InputError, OSError):  # marks and comments need no download
            intake = read_download(self.download_path, setup.course, self.report, setup.roster)
        if not intake:
            if roster_mark(setup.roster) != self.run.roster:
                raise InputError(f"The roster has changed since grading. {GRADE_AGAIN}")
            return []
        if fingerprints(intake) != self.plan.files:
            raise InputError(f"{self.download_path} has changed since grading. {GRADE_AGAIN}")
        if list(map(_bearing, with_intake(self.run, intake).people)) != list(map(_bearing, self.run.people)):
            raise InputError(f"The roster or the download has changed since grading. {GRADE_AGAIN}")
        return intake.submissions


def _bearing(person: Person) -> object:
    """Gives what can change a student's score, or the row that it goes to."""
    return person.id, person.identifiers, person.timing, person.team, person.doubts
