"""Tasks that run the course's own tests, in the settings."""

from collections.abc import Iterator

from msgspec import Struct

from grader.engine.kind import Kind, Name, Refusal, Table, TaskSettings, handout_folder
from grader.engine.task import Task


class UnitTestKeys(Struct):
    unit_tests: Name
    command: Name
    solution: Name
    listing: Name


def listing_file(task: str) -> str:
    return f"{handout_folder(task)}.json"


def _task(settings: TaskSettings) -> Task:
    # A course of mazes never needs them.
    from grader.exercises.unit_tests.script_task import ScriptTask
    from grader.exercises.unit_tests.suite_task import SuiteTask

    return ScriptTask(settings) if "command" in settings.table else SuiteTask(settings)


def _refusals(name: str, table: Table) -> Iterator[Refusal]:
    mark = "command" if "command" in table else "unit_tests"
    if "command" in table and "unit_tests" in table:
        yield mark, "a task has `command` or `unit_tests`; keep one of the two"
    if not table.keys() & {"solution", "listing"}:
        yield mark, "it needs `solution`, whose run fixes the list of tests"
    if "make" in table:
        yield "make", 'to build tests with a Makefile, give it and write `command = "make test"`'
    if "\0" in table.get("command", ""):
        yield mark, "it cannot hold a zero byte"


def _for_students(name: str, table: Table) -> Table:
    """Students get the public tests and their list, and never the solution."""
    kept = {key: value for key, value in table.items() if key != "solution"} | {"listing": listing_file(name)}
    return kept | {"unit_tests": handout_folder(name)} if "unit_tests" in table else kept


KIND = Kind(("unit_tests", "command"), UnitTestKeys, _task, _refusals, _for_students, ("unit_tests", "solution"))
