"""The kinds of task. Each is a folder here, whose module `kind` has a `KIND`."""

import importlib
import pkgutil
from functools import cache

from grader import exercises
from grader.engine.kind import Kind, Table
from grader.engine.setting_up import Lesson, NoTaskFits, Offer
from grader.exercises.maze.description.loading import HANDOUTS, preset_names, preset_text
from grader.exercises.maze.kind import whole_table
from grader.exercises.maze.suite.catalogue import own_maze_folder
from grader.support.errors import InputError

# A course that names no task gets the two handouts, and a task that is only named is a preset.
__all__ = [
    "HANDOUTS",
    "keys_of",
    "kind_name",
    "kinds",
    "own_maze_folder",
    "preset_names",
    "preset_text",
    "set_up",
    "whole_table",
]


@cache
def kinds() -> dict[str, Kind]:
    folders = (module.name for module in pkgutil.iter_modules(exercises.__path__) if module.ispkg)
    return {name: importlib.import_module(f"{exercises.__name__}.{name}.kind").KIND for name in folders}


def kind_name(table: Table) -> str:
    """Gives the kind whose marks the table has, or else the one that needs none."""
    marked = (name for name, kind in kinds().items() if table.keys() & kind.marks)
    return next(marked, None) or next(name for name, kind in kinds().items() if not kind.marks)


def keys_of(kind: Kind) -> tuple[str, ...]:
    return kind.keys.__struct_fields__


def set_up(lesson: Lesson, takes_any: bool) -> Offer:
    """Gives the first task that a kind can make of a solution. With `takes_any`, one sample can make a task."""
    for kind in sorted(kinds().values(), key=lambda kind: (kind.takes_any_solution, not kind.marks)):
        if kind.takes_any_solution and not (takes_any or lesson.tests):
            break
        outcome = kind.from_solution(lesson)
        if isinstance(outcome, Offer):
            for line in "\n".join(lesson.said).splitlines() if lesson.tests else ():
                lesson.progress(line)
            return outcome
        lesson = outcome
    if not lesson.program:
        raise InputError(f"{lesson.path}: there is no single program here; name the file in which the solution starts")
    raise NoTaskFits(
        "\n\n".join([*lesson.said, "If it solves no maze, `mazegrade init --solution` sets up a folder of tests."])
    )
