"""Everything that `grade` reads besides the download. `doctor` loads it too, so it finds the same mistakes."""

from collections.abc import Callable
from typing import Any, NamedTuple

from grader.course.adjustments import Adjustments, read_adjustments
from grader.course.journal import Journal
from grader.course.settings import Course
from grader.grading.similarity.survey import Survey
from grader.grading.suite import Suite, course_suite
from grader.lms.download.naming import compile_pattern
from grader.lms.roster import Roster, read_roster
from grader.support.errors import InputError


class Setup(NamedTuple):
    course: Course
    suite: Suite
    roster: Roster | None
    adjustments: Adjustments
    survey: Survey
    journal: Journal


def load_setup(course: Course) -> Setup:
    """Raises the mistakes of all the files at once."""
    mistakes: list[str] = []

    def load(read: Callable[[Course], object]) -> Any:
        try:
            return read(course)
        except InputError as mistake:
            mistakes.append(str(mistake))
            return None

    load(_check_pattern)
    journal = load(lambda course: Journal(course.folder, course.settings_name))
    setup = Setup(course, load(_suite), load(read_roster), load(read_adjustments), load(Survey), journal)
    if mistakes:
        raise InputError("\n".join(mistakes))
    return setup


def _suite(course: Course) -> Suite:
    return course_suite(course, hidden=True)


def _check_pattern(course: Course) -> None:
    if course.intake.pattern:
        compile_pattern(course.intake.pattern)
