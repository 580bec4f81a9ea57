"""Tasks that are a data structure, in the settings."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from grader.engine.kind import Kind, Name, Refusal, Table, TaskSettings, handout_folder
from grader.engine.setting_up import Lesson, Offer
from grader.engine.task import Task


class StructureKeys(Struct):
    implements: Name
    solution: Name
    growth: dict[str, Literal["constant", "logarithmic", "linear"]]
    unspecified: list[Name]
    any_order: list[Name]
    calls: Name


def calls_file(task: str) -> str:
    return f"{handout_folder(task)}.json"


def _task(settings: TaskSettings) -> Task:
    from grader.exercises.structure.task import StructureTask  # a course of mazes never needs it

    return StructureTask(settings)


def _from_solution(lesson: Lesson) -> Offer | Lesson:
    from grader.exercises.structure.setting_up import from_solution

    return from_solution(lesson)


def _refusals(name: str, table: Table) -> Iterator[Refusal]:
    if not table.keys() & {"solution", "calls"}:
        yield "implements", "it needs `solution`, which says what is right"
    if "make" in table:
        yield "make", "the grader builds a data structure with its own calls, so it takes no Makefile"


def _for_students(name: str, table: Table) -> Table:
    """Students get the public calls and their results, and never the solution."""
    kept = {key: value for key, value in table.items() if key not in ("solution", "unspecified", "any_order")}
    return kept | {"calls": calls_file(name)}


KIND = Kind(("implements",), StructureKeys, _task, _refusals, _for_students, ("solution",), _from_solution)
