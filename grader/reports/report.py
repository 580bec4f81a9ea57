"""The report folder of a class. A student's pages are written as they finish, and their evidence let go."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from grader.course.settings import Course
from grader.grading.cache import Cache, grader_version, is_storable
from grader.grading.classroom import Finished
from grader.grading.last_run import LastRun
from grader.grading.plan import Known, Plan
from grader.grading.run import Run, Work, read_run, roster_mark, settings_of, with_intake, write_run
from grader.grading.slip_days import read_week, write_week
from grader.grading.suite import BUILT_IN_SEED
from grader.record import Record
from grader.reports.changes import score_changes, shown, without_details
from grader.reports.closing import DEFAULT_REPORT
from grader.reports.data import GRADES_FILE, read_results, results_json
from grader.reports.edits import set_aside_if_edited, write_grades
from grader.reports.pages import FEEDBACK, INDEX_FILE, SIMILAR, STAFF, SUMMARY_FILE, Pages
from grader.results import RESULTS_FILE, CaseResult, Results, ScoreChange, Student, Verdict
from grader.support.errors import InputError
from grader.support.messages import Message, message
from grader.support.output_folder import PRIVATE, ignore_in_git, locked, refuse_foreign, write_atomically

_COMPARED_PAIRS = 50
_WRITTEN = PRIVATE, FEEDBACK, STAFF, SIMILAR, INDEX_FILE, SUMMARY_FILE, RESULTS_FILE, "grades*.csv"
_SEEDS: dict[str | None, Literal["built-in", "unused"]] = {BUILT_IN_SEED: "built-in", None: "unused"}


class Report:
    def __init__(self, folder: Path, plan: Plan, language: str, store: Cache) -> None:
        """Whatever is wrong with the folder is raised here, before anyone is graded."""
        refuse_foreign(folder / name for name in (RESULTS_FILE, GRADES_FILE))
        self._folder, self._plan, self._store = folder, plan, store
        self._pages, self._survey = Pages(folder, language, plan.setup.course.title), plan.setup.survey
        self._students: list[Student] = []
        self._passes: dict[CaseResult, CaseResult] = {}
        self._keys: dict[str, str] = {}  # where each student's record is stored
        self._work: dict[str, Work] = {}
        self._uncached: dict[str, Record] = {}
        self._before = read_run(folder)
        self._known = _known_before(plan, self._before) if self._before else None
        self._without_new_decisions: dict[str, Student] = {}
        self._rerun_at_desk: set[str] = set()

    def add(self, finished: Finished, work: Work) -> None:
        """`finished` is of the `work` as the staff have changed it, if they have."""
        submission, record = finished.submission, finished.record
        notes = self._survey.add(submission.id, record.evidence)
        if not self._students:
            ignore_in_git(self._folder, _WRITTEN)
        self._note_new_decisions(finished, work)
        for student in self._plan.final_grades(finished, notes):
            self._pages.add(student, record.evidence)
            share_passes(student, self._passes)
            self._students.append(student)
        self._keys[submission.id] = finished.key
        self._work[submission.id] = work
        if not (is_storable(record) and self._store.has(finished.key)):
            self._uncached[finished.key] = record

    def _note_new_decisions(self, finished: Finished, work: Work) -> None:
        """Works out the grades without the newest decisions, whose effect is no news to the TA."""
        submission, known = finished.submission, self._known
        if not known or not self._before:
            return
        students = self._plan.final_grades(finished, [], known)
        self._without_new_decisions |= {student.id: without_details(student) for student in students}
        is_rerun = known.desk.rerun(submission.owner) != self._plan.rerun(submission)
        if is_rerun and self._before.work.get(submission.id) == work:
            self._rerun_at_desk |= {student.id for student in students}

    def finish(self, run: Run, is_regrade: bool = True) -> Results:
        @lru_cache(maxsize=8)
        def sources_of(id: str, task: str) -> dict[str, str]:
            record = self._store.get(self._keys[id])
            return record.evidence[task].sources if record else {}

        intake = self._plan.intake
        suite = self._plan.setup.suite
        seed = _SEEDS.get(suite.seed if suite.is_seeded else None)
        notes = [message("class.built-in-seed")] if seed == "built-in" else []
        if kept := set_aside_if_edited(self._folder):
            notes.append(message("intake.grades-edited", file=kept.name))
        if suite.course.course_file and write_week(suite.course, self._folder, self._students):
            notes += _passed_on(suite.course)
        results = Results(
            format=1,
            sandbox=run.sandbox,
            students=sorted(self._students, key=lambda student: student.id),
            version=grader_version(),
            toolchain=run.toolchain,
            seed=seed or "private",
            notes=notes + self._plan.notes,
            unmatched_files=intake.unmatched,
            ignored_files=intake.ignored,
            absent=intake.absent,
            similar=self._survey.explained_pairs(sources_of),
            changes=self._changes(run, is_regrade),
        )
        setup = self._plan.setup
        run = replace(with_intake(run, intake), work=self._work, uncached=self._uncached, pins=setup.course.pins)
        run = replace(run, actions=list(setup.journal.actions), cells=sorted(setup.adjustments.cell_ids))
        ignore_in_git(self._folder, _WRITTEN)
        self._plan.remember(self._folder)
        write_run(self._folder, replace(run, roster=roster_mark(setup.roster), version=grader_version()))
        write_atomically(self._folder / RESULTS_FILE, results_json(results))
        write_grades(self._folder, results)
        self._pages.finish(
            results, [self._survey.comparison(pair, sources_of) for pair in results.similar[:_COMPARED_PAIRS]]
        )
        return results

    def _changes(self, run: Run, is_regrade: bool) -> list[ScoreChange]:
        """Lists what a regrade has changed. Decisions alone leave the account of the last regrade as it is."""
        before = self._before
        earlier = before.work if before else {}
        resubmitted = {id for id, work in self._work.items() if earlier.get(id, work).files != work.files}
        has_new_conditions = bool(before and before.conditions != run.conditions)
        try:
            last = read_results(self._folder)
        except InputError:  # there is no earlier report
            return []
        if not is_regrade:
            return last.changes
        otherwise = [self._without_new_decisions.get(student.id, student) for student in self._students]
        news = {change.id for change in score_changes(last, otherwise, resubmitted, has_new_conditions)}
        changes = score_changes(last, self._students, resubmitted, has_new_conditions)
        return [change for change in changes if change.id in news - self._rerun_at_desk]


def _known_before(plan: Plan, before: Run) -> Known | None:
    """Gives the decisions that the last report includes, if there are newer ones."""
    journal, present = plan.setup.journal, plan.setup.adjustments.cell_ids
    actions, cells = set(before.actions), present if before.cells is None else set(before.cells)
    if journal.actions.keys() <= actions and present <= cells:
        return None
    return Known(plan.desk_claims(journal.with_only(actions, journal.settings)), cells)


def share_passes(student: Student, passes: dict[CaseResult, CaseResult]) -> None:
    """Most of a class's cases are the same few passes, so memory holds each of them once."""
    for task in student.tasks.values():
        task.cases[:] = [
            passes.setdefault(each, each) if each.verdict is Verdict.PASSED else each for each in task.cases
        ]


def apply_decisions(folder: Path, config: Path | None) -> Results:
    """Writes the report again from the last run, with the decisions as they are now. Nothing is run."""
    with locked(folder):
        last = LastRun(folder, config)
        report = Report(folder, last.plan, last.run.language, last.store)
        for submission in last.plan.to_run:
            report.add(last.finished(submission), last.run.work[submission.id])
        return report.finish(last.run, is_regrade=False)


def report_of(settings: Path) -> Path | None:
    """Finds the report of one of a term's assignments. None if it was never graded."""
    if not settings.is_file():
        raise InputError(f"{settings} does not exist")
    week = read_week(settings)
    folder = settings.parent / (week.report if week else DEFAULT_REPORT)
    run = read_run(folder)
    if run and settings_of(folder, run) == settings:
        return folder
    if week:
        raise InputError(f"{folder} no longer holds its report. Grade it again, with an --out of its own.")
    return None


def _passed_on(course: Course) -> Iterator[Message]:
    """Brings the later assignments' reports up to date with this one's slip days, and says whose score moved."""
    for name, settings in course.later_assignments.items() if course.late.slip_days else ():
        try:
            if not (folder := settings.is_file() and report_of(settings)):
                continue
            before = {student.id: student.score for student in read_results(folder).students}
            after = apply_decisions(folder, settings).students
        except InputError as mistake:
            yield message("term.not-passed-on", name=name, cause=mistake)
            continue
        moved = [student for student in after if student.score != before.get(student.id)]
        changes = [f"{each.name or each.id} {shown(before.get(each.id))} -> {shown(each.score)}" for each in moved]
        yield from [message("term.passed-on", name=name, changes=", ".join(changes))] if changes else []
