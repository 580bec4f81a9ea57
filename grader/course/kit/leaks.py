"""Refuses to publish what the course keeps to itself."""

from pathlib import Path
from typing import Any

from grader.course.settings import Course
from grader.course.task_tables import private_paths
from grader.support.errors import InputError


def refuse_private_files(published: Path, settings: dict[str, Any], course: Course) -> None:
    """The course's own files must not lie in a folder that is `published`."""
    names = course.intake.roster, course.adjustments, course.maze_folder
    named = [(course.folder / name).resolve() for name in names if name]
    for path in [*private_paths(settings, course.folder), *named]:
        if path.is_relative_to(published.resolve()):
            raise InputError(f"{path} would be published with {published.name}/; move it out of there")
