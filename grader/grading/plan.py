"""A class ready to be graded: who is in it, and what the staff have decided for each of them."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from grader.course.adjustments import with_cells
from grader.course.claims import Moved, Scales, earned
from grader.course.decisions import Decisions
from grader.course.finalize import decided, lateness_notes
from grader.course.ground import Ground, Terms
from grader.course.journal import CLASS, Change, Journal
from grader.course.ledger import write_ledger
from grader.course.marks import Marks
from grader.course.scoring import score_student
from grader.grading.cache import digest
from grader.grading.cell_claims import CellClaims
from grader.grading.classroom import Finished
from grader.grading.desk_claims import DeskClaims
from grader.grading.earlier import Earlier
from grader.grading.heirs import Heirs
from grader.grading.reruns import Rerun
from grader.grading.setup import Setup
from grader.grading.slip_days import SlipDays
from grader.grading.suite import Suite
from grader.lms.download.contents import fingerprint
from grader.lms.download.reading import read_download
from grader.lms.matching import Lookup
from grader.lms.roster import Roster, everyone
from grader.lms.submission import Intake, Submission
from grader.results import Student
from grader.support.errors import InputError
from grader.support.messages import Message, message
from grader.support.sheets import number


class Outcome(NamedTuple):
    """The final grade of each student who handed in one piece of work. `decisions` are the first one's."""

    students: list[Student]
    decisions: Decisions
    moved: list[Moved]
    lapsed: list[Change]


class Known(NamedTuple):
    """The decisions that an earlier report includes: those of the desk, and the ids of the cells."""

    desk: DeskClaims
    cells: set[str]


class Plan:
    """`pins` go by the id in the report, and `files`, the fingerprint of each piece of work, by its owner."""

    def __init__(
        self, setup: Setup, intake: Intake, report: Path | None = None, files: dict[str, str] | None = None
    ) -> None:
        self.setup, self.intake, self.terms = setup, intake, terms_of(setup.suite)
        self._teams: dict[str, list[Submission]] = defaultdict(list)
        for submission in intake.submissions:
            self._teams[submission.team].append(submission)
        self.files = fingerprints(intake) if files is None else files
        self.earlier = Earlier(setup.course.folder, report, self.terms, self.files)
        self.earlier.follow_cells(setup.adjustments)
        self.lost_cells = self.earlier.forget_deleted_cells(setup.adjustments)
        students = Lookup(intake.submissions)
        self.pins: dict[str, dict[str, str]] = {}
        self._notes = [*intake.notes, *setup.adjustments.notes]
        self._assign_pins(students)
        self._heirs = Heirs(intake.submissions, self.files, self.earlier.ledger)
        self._cells = CellClaims(setup.adjustments, students, setup.journal, self.earlier)
        self._cells.find_heirs(self._heirs, set(self.files), self.terms)
        self._desk = self.desk_claims(setup.journal)
        self._slip_days = SlipDays(setup.course, intake.submissions)
        self.of_class = setup.journal.standing(CLASS)

    @property
    def to_run(self) -> list[Submission]:
        """A team's programs run once, under its first member."""
        return [each for each in self.intake.submissions if self.sharing(each)[0] is each]

    @property
    def notes(self) -> list[Message]:
        """For the TA, about the class as a whole."""
        typed = (
            with_cells(Decisions(student.id, student.timing), self._cells.cells.get(student.id, {}).values())
            for student in self.intake.submissions
        )
        lateness = [*lateness_notes(self.setup.course, typed), *self._slip_days.notes]
        return [*self._notes, *self._cells.notes, *lateness, *self.journal_notes()]

    @property
    def lost_actions(self) -> set[str]:
        """The decisions that an earlier run saw, and that are in no file now."""
        return self.earlier.ledger.actions - self.setup.journal.everything.keys()

    def remember(self, report: Path) -> None:
        """Saves the ledger. What is lost by now is forgotten."""
        ledger = replace(self.earlier.ledger, actions=set(self.setup.journal.everything))
        write_ledger(ledger, self.setup.course.folder, report)

    def look_for_heirs(self) -> None:
        """Takes in new decisions for ids that are not in the class."""
        self._desk = self.desk_claims(self.setup.journal)

    def desk_claims(self, journal: Journal) -> DeskClaims:
        return DeskClaims(journal, self.files, self._heirs, self.earlier)

    def rerun(self, submission: Submission) -> Rerun:
        return self._desk.rerun(submission.owner)

    def journal_notes(self) -> list[Message]:
        journal, suite = self.setup.journal, self.setup.suite
        notes = [message("journal.cut-short", file=name) for name in sorted(journal.cut_short)]
        if suite.is_seeded and (reviewers := journal.with_other_seeds(suite.seed)):
            notes.append(message("journal.other-seed", reviewers=", ".join(reviewers)))
        for text, points in self.setup.course.rubric.items():
            own = [made.change.number for made in journal.rubric.values.get(journal.rubric.key_for(text) or "", [])]
            if own and points not in own:
                notes.append(
                    message("journal.other-points", text=text, own=number(own[-1] or 0), shared=number(points))
                )
        if self._desk.unclaimed:
            notes.append(message("journal.nobody", ids=", ".join(self._desk.unclaimed)))
        return notes

    def final_grades(self, finished: Finished, notes: list[Message], known: Known | None = None) -> list[Student]:
        """Gives one for each student who handed in what has `finished`, from all decisions or only the `known` ones."""
        submission = finished.submission
        scored = score_student(submission.id, finished.record, self.setup.course)
        scored = replace(scored, ignored_files=list(finished.ignored_files))
        return self.outcome(submission, scored, notes, known).students

    def outcome(
        self, submission: Submission, scored: Student, notes: list[Message], known: Known | None = None
    ) -> Outcome:
        course, owner = self.setup.course, submission.owner
        now = Ground(self.terms, owner, self.files[owner], earned(scored))
        found = (known.desk if known else self._desk).on(now)
        marks = Marks(unsettled=found.conflicts, flags=found.flags)
        students, counted = [], []
        moved: list[Moved] = []
        for member in self.sharing(submission):
            claims = [*found.claims, *self._cells.on(member, now)]
            if known:
                claims = [claim for claim in claims if not claim.cell or claim.cell.id in known.cells]
            given = Decisions(
                member.id, member.timing, doubts=member.doubts, slip=self._slip_days.of(member.id), marks=marks
            )
            decisions, waiting = Scales(scored, course, now, given, self.earlier.other_sheets).weigh(claims)
            moved += [claim for claim in waiting if claim not in moved]
            graded = decided(scored, course, decisions)
            student = replace(
                graded,
                id=member.id,
                name=member.name,
                section=member.section,
                feedback_file=member.feedback_file,
                lms_doubts=[doubt.id for doubt in member.doubts],
                identifiers=member.identifiers,
                notes=member.notes + notes + self._cells.doubts.get(member.id, []) + graded.notes,
            )
            students.append(student)
            counted.append(decisions)
        return Outcome(students, counted[0], moved, found.lapsed)

    def sharing(self, submission: Submission) -> list[Submission]:
        return self._teams[submission.team] if submission.team else [submission]

    def _assign_pins(self, students: Lookup) -> None:
        for typed, files in self.setup.course.pins.items():
            named = students.named(typed)
            if not named.students:
                self._notes.append(message("class.unknown-pin", id=typed))
            elif named.is_ambiguous:
                listed = ", ".join(student.id for student in named.students)
                self._notes.append(message("intake.ambiguous-pin", id=typed, students=listed))
            else:
                id = self.sharing(named.students[0])[0].id
                pinned = self.pins.setdefault(id, {})
                for task, file in files.items():
                    if pinned.setdefault(task, file) != file:
                        raise InputError(
                            f"In the settings, pins.{typed}: another pin names another {task} file for {id}"
                        )


def terms_of(suite: Suite) -> Terms:
    course = suite.course
    tasks = {name: assignment.points for name, assignment in course.tasks.items()}
    sheet = digest(course.title, course.late.deadline or suite.fingerprint)[:12]
    return Terms(course.settings_name, tasks, course.manual, sheet)


def fingerprints(intake: Intake) -> dict[str, str]:
    """Gives the fingerprint of each owner's work."""
    first_members = {submission.owner: submission for submission in reversed(intake.submissions)}
    return {owner: fingerprint(submission.entries()) for owner, submission in first_members.items()}


def plan_class(setup: Setup, download: Path, skip: Path) -> Plan:
    """`skip` is the report's folder."""
    return Plan(setup, read_download(download, setup.course, skip, setup.roster), skip)


def not_on_roster(setup: Setup, roster: Roster) -> list[str]:
    """Plans for a class in which everyone hands in, which raises the same mistakes. Gives the ids that name nobody."""
    plan = Plan(setup, Intake(everyone(roster)))
    return [note.values["id"] for note in plan.notes if note.id in ("class.unknown-pin", "adjustments.nobody")]
