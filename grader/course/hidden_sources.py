"""Refuses to show students what the settings name as if it were hidden."""

from pathlib import Path

from grader.course.settings import Course
from grader.engine.hiding import is_hidden
from grader.support.errors import InputError


def refuse_hidden_folders(course: Course) -> None:
    """Refuses a whole folder of tests with a hidden name, since the template and the feedback show its public tests."""
    for name, assignment in course.tasks.items():
        for path in assignment.task.published[:1]:
            _refuse(course, name, path, "Rename it; to hide tests, put them in a folder `hidden` inside it")


def refuse_hidden_copies(course: Course) -> None:
    """Refuses the other files with a hidden name that the template must have, such as a checker."""
    for name, assignment in course.tasks.items():
        for path in assignment.task.published[1:]:
            _refuse(course, name, path, "Their own check needs it. Rename it")


def _refuse(course: Course, task: str, path: Path, fix: str) -> None:
    named = path.relative_to(course.folder).as_posix() if path.is_relative_to(course.folder) else path.name
    if is_hidden(named.lower().replace(task, "") if is_hidden(task) else named):
        raise InputError(f"{named} is named as if it were hidden, but students would see it for the task {task}. {fix}")
