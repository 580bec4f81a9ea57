"""The desk's runs of students' programs. They use the sandbox that graded the class, and never another."""

import threading
from contextlib import ExitStack
from functools import partial

from msgspec.structs import replace

from grader.grading.cache import will_do
from grader.grading.classroom import Grade
from grader.grading.last_run import LastRun
from grader.grading.locating import grade_and_locate, locate
from grader.grading.proposals import Proposal, propose
from grader.grading.reruns import Rerun
from grader.grading.sandboxes import SAFE, NoSandbox, first_working
from grader.grading.student import Detail, Grader, grade_student
from grader.grading.suite import Suite
from grader.record import Record
from grader.review.desk import Desk
from grader.review.paper import Paper
from grader.review.refusal import Refusal


class Runs:
    """One at a time. The sandbox is opened for the first, so that marking by hand needs none."""

    def __init__(self) -> None:
        self._lock, self._stack = threading.Lock(), ExitStack()
        self._opened: tuple[LastRun, Grader] | None = None

    def close(self) -> None:
        self._stack.close()

    def trial(self, desk: Desk, paper: Paper, rerun: Rerun) -> Record:
        """It is stored where `grade` and `export` look for it, so a decision that follows needs no second run."""
        store, key = desk.last.store, rerun.key(paper.work.key)
        with self._lock:
            stored = store.get(key)
            if stored and will_do(desk.course, False, stored):
                return stored
            record = self._run(desk, paper, rerun, partial(grade_and_locate, self._grader(desk)))
            store.put(key, record)
        return record

    def one_case(self, desk: Desk, paper: Paper, task: str, case: str) -> Record:
        """`case` is a public test's name, or an input of the reviewer's own. No score comes of it."""
        with self._lock:
            suite = Suite(replace(desk.course, tasks={task: desk.course.tasks[task]}), None)
            grader = replace(self._grader(desk), suite=suite, detail=Detail(case, is_for_staff=True))
            return self._run(desk, paper, paper.rerun, partial(grade_student, grader))

    def locate(self, desk: Desk, paper: Paper, task: str) -> None:
        """The near misses are stored with the findings that count, as `grade --locate` would store them."""
        store, rerun = desk.last.store, paper.rerun
        key = rerun.key(paper.work.key)
        with self._lock:
            if stored := store.get(key):
                search = partial(locate, self._grader(desk), record=stored, task=task)
                store.put(key, self._run(desk, paper, rerun, search))

    def propose(self, desk: Desk) -> list[Proposal]:
        with self._lock:
            return propose(desk.last, self._grader(desk))

    def _run(self, desk: Desk, paper: Paper, rerun: Rerun, grade: Grade) -> Record:
        submission = desk.download.submission(paper)
        record = rerun.run(grade, submission, desk.plan.pins.get(submission.id, {}))
        if record.status == "not_graded":
            raise Refusal("fault", cause=record.reasons[0].text(desk.language))
        return record

    def _grader(self, desk: Desk) -> Grader:
        last = desk.last
        if self._opened and self._opened[0] is last:
            return self._opened[1]
        self._opened = None
        self._stack.close()
        name, suite = last.run.sandbox, last.plan.setup.suite
        if name not in SAFE:
            raise Refusal("unconfined")
        private = [desk.download.path, last.report]
        try:
            opened = self._stack.enter_context(first_working([name], desk.course, private, _unshown))
        except NoSandbox as cause:
            raise Refusal("no-sandbox", cause=cause) from None
        if opened.toolchain != last.run.toolchain:
            raise Refusal("toolchain")
        suite.prepare([name], _unshown)
        self._opened = last, Grader(suite, opened.backend, opened.toolchain)
        return self._opened[1]


def _unshown(progress: str) -> None:
    """The page shows that a run is under way."""
