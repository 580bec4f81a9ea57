"""Tasks that are a folder of tests, in the settings."""

import re
from collections.abc import Iterator
from pathlib import PureWindowsPath
from typing import Annotated

from msgspec import Meta, Struct

from grader.engine.kind import Kind, Name, Refusal, Table, TaskSettings, handout_folder
from grader.engine.task import Task
from grader.exercises.io.setting_up import from_solution

_FILE_NAME = re.compile(r"(?!\.\.?$)[^/\\\0]{1,200}")


class IoKeys(Struct):
    inputs: Name
    solution: Name
    tolerance: Annotated[float, Meta(ge=0)]
    arguments: list[str]
    input_file: Name
    output_file: Name
    checker: Name


def checker_copy(task: str, checker: str) -> str:
    """Gives the checker's place in a template: a folder in which no student's program is looked for."""
    return f".mazegrade/checkers/{task}/{PureWindowsPath(checker).name}"


def _task(settings: TaskSettings) -> Task:
    from grader.exercises.io.task import IoTask  # a course of mazes never needs it

    return IoTask(settings)


def _refusals(name: str, table: Table) -> Iterator[Refusal]:
    for key in "input_file", "output_file":
        if not _FILE_NAME.fullmatch(table.get(key, "x")):
            yield key, "it must be a file's name, with no folder"
    if "output_file" in table and table["output_file"].lower() == table.get("input_file", "").lower():
        yield "output_file", "it must not be the input's file, or an unchanged input would be the answer"
    if any("\0" in argument for argument in table.get("arguments", ())):
        yield "arguments", "an argument cannot hold a zero byte"
    if "checker" in table and "tolerance" in table:
        yield "tolerance", "the checker alone says what is right; keep one of the two"


def _for_students(name: str, table: Table) -> Table:
    """Students get the outputs, and never the solution."""
    checker = {"checker": checker_copy(name, table["checker"])} if "checker" in table else {}
    return (
        {key: value for key, value in table.items() if key != "solution"} | {"inputs": handout_folder(name)} | checker
    )


KIND = Kind(
    ("inputs",), IoKeys, _task, _refusals, _for_students, ("inputs", "solution"), from_solution, takes_any_solution=True
)
