"""A student's work as the staff have changed it: with a file chosen for a task, or an edited copy of one."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from grader.grading.cache import digest
from grader.grading.classroom import Classroom, Finished, Grade
from grader.grading.student import not_graded
from grader.lms.submission import Submission
from grader.record import Record
from grader.support.messages import Message


class Rerun(Struct, frozen=True):
    chosen: dict[str, str] = {}
    edited: dict[str, str] = {}

    def __bool__(self) -> bool:
        return bool(self.chosen or self.edited)

    def key(self, as_handed_in: str) -> str:
        return digest(as_handed_in, self)[:40] if self else as_handed_in

    def run(self, grade: Grade, submission: Submission, pins: Mapping[str, str]) -> Record:
        """A person has looked by now, so a doubt about the download no longer stops the run."""
        try:
            handin = submission.load()
            sources = handin.sources | {path: text.encode() for path, text in self.edited.items()}
            record = grade(replace(handin, sources=sources, problem=None), {**pins, **self.chosen})
        except Exception as error:
            return not_graded(error)
        return _still_in_doubt(record, handin.problem) if handin.problem else record

    def of(self, finished: Finished, classroom: Classroom) -> Finished:
        """What counts in place of `finished`."""
        if not self:
            return finished
        key, submission = self.key(finished.key), finished.submission
        if classroom.use_cache and (stored := classroom.store.get(key)) and classroom.will_do(stored):
            return finished._replace(record=stored, key=key)
        record = self.run(classroom.grade, submission, classroom.pins.get(submission.id, {}))
        classroom.store.put(key, record)
        return finished._replace(record=record, key=key, from_cache=False)


def _still_in_doubt(record: Record, problem: Message) -> Record:
    """A program that was not found may lie in the part of the download that could not be read. That is no zero."""
    found = {name: task for name, task in record.tasks.items() if task.files}
    if found == record.tasks:
        return record
    return replace(record, status="needs_review", tasks=found, reasons=[*record.reasons, problem])
