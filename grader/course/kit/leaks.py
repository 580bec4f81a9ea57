"""Refuses to publish what the course keeps to itself."""

from pathlib import Path
from typing import Any

from grader.course.settings import Course
from grader.course.task_tables import private_paths
from grader.support.errors import InputError
from grader.tasks.hiding import is_hidden
from grader.tasks.maze.task import MazeTask
from grader.tasks.plain.task import PlainTask


def refuse_hidden_sources(course: Course) -> None:
    """Refuse a driver, or a whole folder of tests, with a hidden name. Students need it, so it cannot be left out."""
    for name, assignment in course.tasks.items():
        task = assignment.task
        paths = [course.folder / path for path in course.drivers.get(name, ())]
        if isinstance(task, PlainTask):
            paths.append(task.settings.inputs)
        elif isinstance(task, MazeTask) and task.handout(None):
            paths += task.paths
        for path in paths:
            named = path.relative_to(course.folder).as_posix() if path.is_relative_to(course.folder) else path.name
            if is_hidden(named.lower().replace(name, "") if is_hidden(name) else named):
                raise InputError(
                    f"{named} is named as if it were hidden, but students would get it for the task {name}. "
                    "Rename it; to hide tests, put them in a folder `hidden` among the others"
                )


def refuse_private_files(published: Path, settings: dict[str, Any], course: Course) -> None:
    """The course's own files must not lie in a folder that is `published`."""
    names = course.intake.roster, course.adjustments, course.maze_folder
    named = [(course.folder / name).resolve() for name in names if name]
    for path in [*private_paths(settings, course.folder), *named]:
        if path.is_relative_to(published.resolve()):
            raise InputError(f"{path} would be published with {published.name}/; move it out of there")
