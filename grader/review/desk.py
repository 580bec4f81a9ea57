"""The class as the desk holds it: the last run, kept up to date with every reviewer's decisions."""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from msgspec.structs import replace

from grader.course.adjustments import adjustments_file
from grader.course.journal import CLASS, FORMAT, Action, Change, seed_mark
from grader.course.rubric import wording
from grader.course.scoring import score_student
from grader.course.settings import SEED_FILE
from grader.grading.cache import digest
from grader.grading.last_run import LastRun
from grader.grading.run import RUN_FILE, Run, read_run
from grader.grading.slip_days import week_file
from grader.lms.submission import Submission
from grader.record import Record
from grader.reports.class_view import findings_of
from grader.reports.data import read_results
from grader.reports.report import share_passes
from grader.results import CaseResult, ScoreChange
from grader.review.files import Download
from grader.review.groups import groups_of, likenesses, rings_of
from grader.review.paper import Paper, needs_of
from grader.review.refusal import Refusal
from grader.review.seat import Seat
from grader.support.errors import InputError
from grader.support.messages import Message


class Desk:
    """Not for two threads at once. `papers` go by the id under which their decisions are kept, in order of name."""

    def __init__(self, report: Path, config: Path | None, reviewer: str) -> None:
        self.report, self.config, self.reviewer = report, config, reviewer
        self._load()
        self.seat = Seat(report, reviewer)

    def refresh(self) -> None:
        """Takes in a regrade, changed settings, and what other reviewers have decided."""
        self.journal.refresh()
        if self.journal.has_shrunk or (self._inputs != self._read_inputs() and self._is_outdated()):
            self._load()
        added = list(self.journal.actions.values())[self._known :]
        if added:
            self._apply(added)

    def record(self, paper: Paper) -> Record:
        """It may have gained near misses: at another desk, or for another student with the same files."""
        record = self.last.finished(paper.submission).record
        for name, evidence in record.evidence.items():
            if len(evidence.near_misses or ()) != len(paper.scored.tasks[name].edited_scores):
                self.reread(paper)
        return record

    @property
    def sight(self) -> str:
        """What a page that is made now can have shown. Its forms send this back."""
        return f"{self._epoch}-{self._known}"

    @property
    def rubric(self) -> dict[str, Change]:
        """The items of the settings come first. One of those joins the decisions when it is first given."""
        own = {key: made[-1].change for (what, key), made in self.plan.of_class.items() if what == "item"}
        shared = {}
        for text, points in self.course.rubric.items():
            key = self.journal.rubric.key_for(text) or digest(wording(text))[:8]
            shared[self.journal.rubric.first(key)] = Change("item", key=key, number=float(points), text=text)
        return shared | own

    def decide(
        self, sight: str, changes: Iterable[Change] = (), group: str = "", undoes: Iterable[str] = (), only: str = ""
    ) -> Action:
        """It is on the disk when this returns. It replaces only what the reviewer could see; the rest conflicts."""
        epoch, _, count = sight.partition("-")
        if epoch != self._epoch or not count.isdecimal():
            raise Refusal("outdated")
        unseen = set(list(self.journal.actions)[int(count) :]).difference(self.seat.made)

        def replacing(change: Change) -> Change:
            earlier = self.journal.history(change.student, (change.what, change.key))
            return replace(change, replaces=tuple(made.action.id for made in earlier if made.action.id not in unseen))

        now, seed = datetime.now(UTC).isoformat(timespec="microseconds"), seed_mark(self.plan.setup.suite.seed)
        undoes = tuple(undoes)
        if not undoes:  # an undo writes an item again only to keep it, which says nothing of its twins
            changes = list(changes)
            given = {change.key for change in changes if change.what == "rubric" and not change.withdrawn}
            unwritten = (
                given - self.journal.rubric.values.keys() - {each.key for each in changes if each.what == "item"}
            )
            changes = [*(item for key, item in self.rubric.items() if key in unwritten), *changes]
            changes = [twin for change in changes for twin in self.journal.with_twins(change)]
        made = tuple(map(replacing, changes))
        action = Action(
            FORMAT, self.seat.new_id(), self.reviewer, now, seed, made, group, undoes, only, self.plan.terms
        )
        self.journal.append(action, self.seat.writer)
        self.refresh()
        return action

    def reread(self, paper: Paper) -> None:
        """After a run has given it other findings."""
        paper.key = ""
        self._update(paper)
        self.groups = groups_of(self.papers.values())

    def _load(self) -> None:
        """If this fails, the next request tries again, and shows no page until it works."""
        self._inputs: list[bytes | None] = []
        self._epoch = ""
        self.last = last = LastRun(self.report, self.config)
        self.plan, self.course, self.journal = last.plan, last.plan.setup.course, last.plan.setup.journal
        inputs = self._read_inputs()
        self.language = last.run.language
        self.download = Download(last)
        self._items = self.journal.rubric.values
        self._passes: dict[CaseResult, CaseResult] = {}
        self.papers = {each.owner: self._paper(each) for each in sorted(self.plan.to_run, key=_by_name)}
        self.groups = groups_of(self.papers.values())
        self.rings = rings_of(self.plan.setup.survey.pairs(), self.papers.values())
        self.changes: dict[str, ScoreChange] = {}
        with suppress(InputError):
            self.changes = {change.id: change for change in read_results(self.report).changes}
        self.warnings: list[Message] = self.plan.journal_notes()
        self.plan.remember(self.report)
        self._known, self._epoch, self._inputs = len(self.journal.actions), secrets.token_hex(4), inputs

    def _paper(self, submission: Submission) -> Paper:
        paper = Paper(submission, self.last.run.work[submission.id], self.plan.sharing(submission))
        self._update(paper)
        return paper

    def _update(self, paper: Paper) -> None:
        paper.rerun = self.plan.rerun(paper.submission)
        if paper.key != paper.rerun.key(paper.work.key):
            finished = self.last.finished(paper.submission)
            record, paper.key = finished.record, finished.key
            paper.scored = score_student(paper.submission.id, record, self.course)
            share_passes(paper.scored, self._passes)
            paper.notes = self.plan.setup.survey.add(paper.submission.id, record.evidence)
            paper.findings, paper.likenesses = findings_of(paper.scored), list(likenesses(paper.scored))
        outcome = self.plan.outcome(paper.submission, paper.scored, paper.notes)
        paper.students, paper.decisions, paper.moved, paper.lapsed = outcome
        paper.needs = needs_of(paper)

    def _apply(self, added: list[Action]) -> None:
        owners = set[str]().union(*map(self.journal.concerns, added))
        if CLASS in owners or self._items != self.journal.rubric.values:
            self.plan.of_class = self.journal.standing(CLASS)
            before, after = self._items, self.journal.rubric.values
            changed = [key for key in before | after if before.get(key) != after.get(key)]
            self._items = after
            owners |= {
                owner for owner in self.papers for key in changed if self.journal.history(owner, ("rubric", key))
            }
        if owners - self.papers.keys() - {CLASS}:  # another student may be the one who is meant
            self.plan.look_for_heirs()
            owners |= self.papers.keys()
        papers = [self.papers[owner] for owner in owners if owner in self.papers]
        keys = [paper.key for paper in papers]
        for paper in papers:
            self._update(paper)
        if keys != [paper.key for paper in papers]:
            self.groups = groups_of(self.papers.values())
        self.warnings = self.plan.journal_notes()
        self._known = len(self.journal.actions)

    def _read_inputs(self) -> list[bytes | None]:
        """Reads the run first, and then the course's files that a TA may edit while the desk is open."""
        course = self.course
        paths = [self.report / RUN_FILE, course.folder / course.settings_name, adjustments_file(course)]
        paths += [course.folder / name for name in (SEED_FILE, course.intake.roster) if name]
        paths += [*filter(None, [course.course_file]), *map(week_file, course.earlier_assignments.values())]
        return [path.read_bytes() if path.is_file() else None for path in paths]

    def _is_outdated(self) -> bool:
        """`export` writes the run again with nothing new in it, which must not make the open pages stale."""
        inputs, run = self._read_inputs(), read_run(self.report)
        if inputs[1:] != self._inputs[1:] or not run or _findings_part(run) != _findings_part(self.last.run):
            return True
        self._inputs = inputs
        return False


def _findings_part(run: Run) -> Run:
    return replace(run, actions=[], cells=None)


def _by_name(submission: Submission) -> tuple[str, str]:
    return (submission.name or submission.id).casefold(), submission.id
