"""Grades a class, several students at a time, storing each one's findings as they finish."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from grader.grading.cache import Cache, digest, key_of
from grader.grading.student import not_graded
from grader.lms.submission import Handin, Submission
from grader.record import Record
from grader.sources.languages import language_of

_USUAL_RUNS = 30  # of one task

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
    store: Cache
    use_cache: bool
    jobs: int
    will_do: Callable[[Record], bool] = lambda stored: True

    def run(self, submissions: list[Submission]) -> Iterator[Finished]:
        """Stored students first. The rest go slowest first, so that no core is left waiting for one at the end."""
        to_run: list[tuple[int, Submission]] = []
        for submission in submissions:
            try:
                handin = submission.load()
            except Exception:  # it gets a second try, which reports the cause
                to_run.append((0, submission))
                continue
            key = self._key(submission, handin)
            if self.use_cache and (stored := self.store.get(key)) and self.will_do(stored):
                yield Finished(submission, stored, key, tuple(handin.ignored), from_cache=True)
            else:
                languages = filter(None, map(language_of, handin.sources))
                slowness = (language.build_ms + _USUAL_RUNS * language.run_ms for language in languages)
                to_run.append((max(slowness, default=0), submission))
        yield from self._in_parallel(submission for _, submission in sorted(to_run, key=lambda each: -each[0]))

    def _in_parallel(self, waiting: Iterator[Submission]) -> Iterator[Finished]:
        """Only a few students are under way at once, so memory does not grow with the class."""
        pool = ThreadPoolExecutor(self.jobs)
        running: set[Future[Finished]] = set()
        try:
            while True:
                running |= {pool.submit(self._one, each) for each in islice(waiting, 2 * self.jobs - len(running))}
                if not running:
                    return
                done, running = wait(running, timeout=1, return_when=FIRST_COMPLETED)  # Windows needs it for Ctrl-C
                yield from [self._stored(future.result()) for future in done]
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _key(self, submission: Submission, handin: Handin) -> str:
        return key_of(self.conditions, handin, self.pins.get(submission.id, {}))

    def _one(self, submission: Submission) -> Finished:
        try:
            handin = submission.load()
            record = self.grade(handin, self.pins.get(submission.id, {}))
        except Exception as error:
            return Finished(submission, not_graded(error), digest(submission.id)[:40])
        return Finished(submission, record, self._key(submission, handin), tuple(handin.ignored))

    def _stored(self, finished: Finished) -> Finished:
        """In the thread that Ctrl-C stops, so nothing is kept that was found while the sandboxes were being ended."""
        with suppress(OSError):  # on a full disk the grade is still right; it is just not kept
            self.store.put(finished.key, finished.record)
        return finished
