"""Refuses to show students what the settings name as if it were hidden."""

from pathlib import Path

from grader.course.settings import Course
from grader.support.errors import InputError
from grader.tasks.hiding import is_hidden
from grader.tasks.maze.task import MazeTask


def refuse_hidden_folders(course: Course) -> None:
    """Refuse a whole folder of tests with a hidden name: the template and the feedback show its public tests."""
    for name, assignment in course.tasks.items():
        task = assignment.task
        if not isinstance(task, MazeTask) or task.handout(None):
            _refuse(course, name, task.paths[0], "Rename it; to hide tests, put them in a folder `hidden` inside it")


def refuse_hidden_drivers(course: Course) -> None:
    """Students need a driver, so it cannot be left out of the template."""
    for name in course.tasks:
        for path in course.drivers.get(name, ()):
            _refuse(course, name, course.folder / path, "Rename it")


def _refuse(course: Course, task: str, path: Path, fix: str) -> None:
    named = path.relative_to(course.folder).as_posix() if path.is_relative_to(course.folder) else path.name
    if is_hidden(named.lower().replace(task, "") if is_hidden(task) else named):
        raise InputError(f"{named} is named as if it were hidden, but students would see it for the task {task}. {fix}")
