"""A class ready to be graded: who is in it, and what the staff have decided for each of them."""

from collections import defaultdict
from pathlib import Path

from msgspec.structs import asdict, replace

from grader.course.decisions import Decisions
from grader.course.finalize import decided, lateness_notes
from grader.course.journal import CLASS
from grader.course.marks import Marks, marks_from
from grader.course.scoring import score_student
from grader.grading.classroom import Finished
from grader.grading.reruns import Rerun
from grader.grading.setup import Setup
from grader.lms.download.reading import read_download
from grader.lms.matching import Lookup, Named
from grader.lms.roster import Roster, everyone
from grader.lms.submission import Intake, Submission
from grader.results import Student
from grader.support.errors import InputError
from grader.support.messages import Message, message


class Plan:
    """`decisions` and `pins` go by the id in the report. `notes` are for the TA, about the class as a whole."""

    def __init__(self, setup: Setup, intake: Intake) -> None:
        self.setup, self.intake = setup, intake
        self.decisions = {each.id: Decisions(each.id, each.timing) for each in intake.submissions}
        self.pins: dict[str, dict[str, str]] = {}
        self.notes = [*intake.notes, *setup.adjustments.notes]
        self._doubts: dict[str, list[Message]] = defaultdict(list)
        self._teams: dict[str, list[Submission]] = defaultdict(list)
        for each in intake.submissions:
            self._teams[each.team].append(each)
        students = Lookup(intake.submissions)
        self._assign_pins(students)
        self._assign_adjustments(students)
        self.notes += lateness_notes(setup.course, self.decisions.values())
        self.notes += self.journal_notes()
        self.of_class = setup.journal.standing(CLASS)

    @property
    def to_run(self) -> list[Submission]:
        """A team's programs run once, under its first member."""
        return [each for each in self.intake.submissions if self._sharing(each)[0] is each]

    def marks(self, submission: Submission, files: str) -> Marks:
        return marks_from(self.setup.journal.standing(submission.owner), self.of_class, files)

    def rerun(self, submission: Submission, files: str) -> Rerun:
        return Rerun(*self.marks(submission, files).reruns)

    def journal_notes(self) -> list[Message]:
        journal = self.setup.journal
        notes = [message("journal.cut-short", file=name) for name in sorted(journal.cut_short)]
        if reviewers := journal.with_other_seeds(self.setup.suite.seed):
            notes.append(message("journal.other-seed", reviewers=", ".join(reviewers)))
        if strangers := journal.strangers({each.owner for each in self.intake.submissions}):
            notes.append(message("journal.nobody", ids=", ".join(sorted(strangers))))
        return notes

    def final_grades(self, finished: Finished, notes: list[Message], files: str = "") -> list[Student]:
        """One for each student who handed in what has `finished`."""
        submission = finished.submission
        scored = score_student(submission.id, finished.record, self.setup.course)
        scored = replace(scored, ignored_files=list(finished.ignored_files))
        return self.graded(submission, scored, self.marks(submission, files), notes)

    def graded(self, submission: Submission, scored: Student, marks: Marks, notes: list[Message]) -> list[Student]:
        students = []
        for member in self._sharing(submission):
            graded = decided(scored, self.setup.course, replace(self.decisions[member.id], marks=marks))
            student = replace(
                graded,
                id=member.id,
                name=member.name,
                section=member.section,
                feedback_file=member.feedback_file,
                lms_doubts=[doubt.id for doubt in member.doubts],
                identifiers=member.identifiers,
                notes=member.notes + notes + self._doubts[member.id] + graded.notes,
            )
            students.append(student)
        return students

    def _sharing(self, submission: Submission) -> list[Submission]:
        return self._teams[submission.team] if submission.team else [submission]

    def _assign_pins(self, students: Lookup) -> None:
        for typed, files in self.setup.course.pins.items():
            named = students.named(typed)
            if not named.students:
                self.notes.append(message("class.unknown-pin", id=typed))
            elif named.is_ambiguous:
                self.notes.append(message("intake.ambiguous-pin", id=typed, students=_listed(named.students)))
            else:
                id = self._sharing(named.students[0])[0].id
                pinned = self.pins.setdefault(id, {})
                for task, file in files.items():
                    if pinned.setdefault(task, file) != file:
                        raise InputError(
                            f"In the settings, pins.{typed}: another pin names another {task} file for {id}"
                        )

    def _assign_adjustments(self, students: Lookup) -> None:
        """Teams' rows go first, so that a member's own row can add to them."""
        adjustments = self.setup.adjustments
        owners = {line: students.named(row.student) for line, row in adjustments.rows.items()}
        first_lines: dict[tuple[str, bool], int] = {}
        mistakes = []
        for line in sorted(owners, key=lambda line: not owners[line].is_team):
            row, named = adjustments.rows[line], owners[line]
            self._note_doubts(named, file=adjustments.path.name, line=line, id=row.student)
            if not named.students or named.is_ambiguous:
                continue
            first = first_lines.setdefault((named.students[0].id, named.is_team), line)
            if first != line:
                mistakes.append(f"{adjustments.path}, line {line}: {row.student} already has a row, on line {first}")
            for student in named.students:
                self.decisions[student.id] = _amended(self.decisions[student.id], row)
        if mistakes:
            raise InputError("\n".join(mistakes))

    def _note_doubts(self, named: Named, **place: object) -> None:
        if not named.students:
            concerned, note = [], message("adjustments.nobody", **place)
        elif named.is_ambiguous:
            concerned, note = (
                named.students,
                message("adjustments.ambiguous", students=_listed(named.students), **place),
            )
        elif len(named.lookalikes) > 1:
            concerned = named.lookalikes
            note = message("adjustments.lookalike", students=_listed(concerned), **place)
        else:
            return
        self.notes.append(note)
        for student in concerned:
            self._doubts[student.id].append(note)


def _listed(students: list[Submission]) -> str:
    return ", ".join(each.id for each in students)


def _amended(decisions: Decisions, row: Decisions) -> Decisions:
    """With the cells that the row fills in."""
    blank = asdict(Decisions(row.student))
    filled = {field: value for field, value in asdict(row).items() if value != blank[field]}
    return replace(decisions, **filled | {"parts": decisions.parts | row.parts})


def plan_class(setup: Setup, download: Path, skip: Path) -> Plan:
    """`skip` is the report's folder."""
    return Plan(setup, read_download(download, setup.course, skip, setup.roster))


def not_on_roster(setup: Setup, roster: Roster) -> list[str]:
    """Plans for a class in which everyone hands in, which raises the same mistakes. Gives the ids that name nobody."""
    plan = Plan(setup, Intake(everyone(roster)))
    return [note.values["id"] for note in plan.notes if note.id in ("class.unknown-pin", "adjustments.nobody")]
