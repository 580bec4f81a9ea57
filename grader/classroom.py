"""Grades a class, several students at a time, storing each one's findings as they finish."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from grader.evidence import Record
from grader.intake.submission import Handin, Submission
from grader.pipeline.student import not_graded
from grader.store import Store, key_of

Grade = Callable[[Handin, Mapping[str, str]], Record]


class Finished(NamedTuple):
    submission: Submission
    record: Record
    key: str = ""
    ignored_files: tuple[str, ...] = ()
    from_cache: bool = False


class Classroom(NamedTuple):
    """`grade` does one student, here or on another machine. `conditions` is the part of the key that all share."""

    grade: Grade
    conditions: str
    pins: Mapping[str, Mapping[str, str]]
    store: Store
    use_cache: bool
    jobs: int

    def run(self, submissions: list[Submission]) -> Iterator[Finished]:
        """Only a few students are under way at once, so memory does not grow with the class."""
        waiting = iter(submissions)
        pool = ThreadPoolExecutor(self.jobs)
        running: set[Future[Finished]] = set()
        try:
            while running := running | {
                pool.submit(self._one, each) for each in islice(waiting, 2 * self.jobs - len(running))
            }:
                done, running = wait(
                    running, timeout=1, return_when=FIRST_COMPLETED
                )  # Windows needs the timeout for Ctrl-C
                yield from (future.result() for future in done)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _one(self, submission: Submission) -> Finished:
        pins = self.pins.get(submission.id, {})
        try:
            handin = submission.load()
            key = key_of(self.conditions, handin, pins)
            if self.use_cache and (stored := self.store.get(key)):
                return Finished(submission, stored, key, tuple(handin.ignored), from_cache=True)
            record = self.grade(handin, pins)
        except Exception as error:
            return Finished(submission, not_graded(error))
        with suppress(OSError):  # on a full disk the grade is still right; it is just not kept
            self.store.put(key, record)
        return Finished(submission, record, key, tuple(handin.ignored))
