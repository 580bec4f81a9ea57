"""The report folder of a class. Students are added as they finish."""

from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from grader.classroom import Finished
from grader.intake.submission import Intake
from grader.messages import message
from grader.output_folder import refuse_foreign, write_atomically
from grader.reports.data import GRADES_FILE, RESULTS_FILE, grades_csv, results_json
from grader.results import Results, Student
from grader.scoring import score_student
from grader.store import grader_version
from grader.suite.catalogue import BUILT_IN_SEED, Suite


class Report:
    def __init__(self, folder: Path, suite: Suite, intake: Intake, language: str) -> None:
        self._folder, self._suite, self._intake, self._language = folder, suite, intake, language
        self._students: list[Student] = []
        refuse_foreign(folder / name for name in (RESULTS_FILE, GRADES_FILE))

    def add(self, finished: Finished) -> None:
        submission = finished.submission
        student = replace(
            score_student(submission.id, finished.record, self._suite.course),
            name=submission.name,
            identifiers=submission.identifiers,
            notes=submission.notes,
            ignored_files=list(finished.ignored_files),
        )
        self._students.append(student)

    def finish(self, sandbox: str, toolchain: dict[str, str]) -> Results:
        self._students.sort(key=lambda student: student.id)
        seeds: dict[str | None, Literal["built-in", "unused"]] = {BUILT_IN_SEED: "built-in", None: "unused"}
        seed = seeds.get(self._suite.seed)
        strangers = sorted(self._suite.course.pins.keys() - {student.id for student in self._students})
        results = Results(
            format=1,
            sandbox=sandbox,
            students=self._students,
            version=grader_version(),
            toolchain=toolchain,
            seed=seed or "private",
            notes=[message("class.built-in-seed")] * (seed == "built-in")
            + [message("class.unknown-pin", id=id) for id in strangers],
            unmatched_files=self._intake.unmatched,
            ignored_files=self._intake.ignored,
            absent=self._intake.absent,
        )
        write_atomically(self._folder / RESULTS_FILE, results_json(results))
        write_atomically(self._folder / GRADES_FILE, grades_csv(results))
        return results
