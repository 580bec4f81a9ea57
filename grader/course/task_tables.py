"""From a course's settings to its tasks."""

import re
import shlex
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct, field

from grader.course.given_files import is_kept_back, public_names, read_given, rival_drivers
from grader.course.rule_tables import rule_refusals, rules_in
from grader.engine.kind import Refusal, Table, TaskSettings
from grader.engine.task import Task
from grader.exercises.registry import HANDOUTS, keys_of, kind_name, kinds, preset_names, whole_table
from grader.programs.finding.wanted import Wanted
from grader.programs.rules.checking import Rules
from grader.results import CaseResult
from grader.sources.languages import CPP, JAVA, C
from grader.sources.recipe import Make, Recipe
from grader.support.errors import InputError
from grader.support.text import AUTO, did_you_mean

POINTS = 50

_NAME = re.compile(r"[^\W_][\w-]{0,39}")
_COLUMNS = {"id", "name", "status", "score", "max_score", "student_number", "raw_score", "adjustments", "notes"}


class Assignment(Struct, frozen=True):
    """A task, and what it is worth. With no `weights`, its groups weigh the same."""

    task: Task
    points: float
    weights: dict[str, float]
    minimum_share: dict[str, float]
    title: str = ""
    rules: Rules = field(default_factory=Rules)
    kind: str = ""
    description: str = ""  # for the sheet: a text, or the name of a file

    def weights_among(self, cases: Sequence[CaseResult]) -> dict[str, float]:
        """Gives each group's weight. If only hidden groups have one, the public ones give a score for practice."""
        groups = dict.fromkeys((case.group for case in cases), 1.0)
        has_weight = any(map(self.weights.get, groups))
        return self.weights if has_weight or not cases else groups


def task_names(settings: Table) -> list[str]:
    """Gives those that are set. Without `tasks`, they are the ones with a `[task.NAME]`, or else the two handouts."""
    return list(settings.get("tasks") or settings.get("task") or HANDOUTS)


def defined_names(settings: Table) -> list[str]:
    """Gives those that are not set now too. Their programs and tests may lie beside the others."""
    names = task_names(settings)
    handouts = HANDOUTS if set(names) & set(HANDOUTS) else ()
    return list(dict.fromkeys([*names, *settings.get("task", {}), *handouts]))


def task_table(name: str, settings: Table) -> Table:
    """Gives a task's table, with its preset filled in."""
    table: Table = settings.get("task", {}).get(name, {})
    return table if table.keys() & _marks() else whole_table(name, table, settings)


def table_for_students(name: str, table: Table, folder: Path, with_hidden: bool) -> Table:
    """Gives the table that goes with the task's handout."""
    table = {key: value for key, value in table.items() if key != "description"}
    if "driver" in table.get("input", {}) and not with_hidden:
        table["input"] = table["input"] | {"driver": public_names(name, table["input"]["driver"], folder)}
    if "given" in table and not with_hidden:
        table["given"] = public_names(name, table["given"], folder)
    return kinds()[kind_name(table)].for_students(name, table)


def given_copies(name: str, table: Table, folder: Path, encoding: str, with_hidden: bool) -> dict[str, bytes]:
    """Gives the task's given files by their paths, with the public ones that hidden ones replace."""
    read = partial(read_given, f"task.{name}.given", name, _given_names(table), folder, encoding)
    return {**read(with_hidden=False).files, **(read().files if with_hidden else {})}


def private_paths(settings: Table, folder: Path) -> list[Path]:
    """Gives what must never be copied to students as it stands."""
    return [
        (folder / table[key]).resolve()
        for table in settings.get("task", {}).values()
        for key in kinds()[kind_name(table)].private_keys
        if key in table
    ]


def name_refusal(name: str) -> str | None:
    if _NAME.fullmatch(name) and name not in _COLUMNS:
        return None
    return "a task's name is up to 40 letters, digits, - and _, and not a column of grades.csv"


def mistakes_in_tasks(settings: Table) -> Iterator[str]:
    """Yields each mistake that the schema cannot see. The settings must fit it."""
    tables = settings.get("task", {})
    for name in defined_names(settings):
        has_short_form = name in settings and name in HANDOUTS
        place = name if has_short_form else f"task.{name}"
        if reason := name_refusal(name):
            yield f"{place}: {reason}"
        elif name in tables and has_short_form:
            yield f"task.{name}: [{name}] describes this task too; keep one of the two"
        elif name not in tables and name not in preset_names():
            hint = did_you_mean(name, [*tables, *preset_names()])
            yield f"tasks: '{name}' has no [task.{name}], and is none of the presets {', '.join(preset_names())}{hint}"
        else:
            table = task_table(name, settings)
            refused = list(_foreign_keys(tables.get(name, {}))) or _refusals(name, table)
            yield from (f"{place}.{key}: {reason}" for key, reason in [*refused, *rule_refusals(table)])
    for student, pinned in settings.get("pins", {}).items():
        for name in pinned.keys() - {*defined_names(settings), *HANDOUTS}:
            yield f"pins.{student}.{name}: there is no such task"


def assignment(name: str, settings: Table, folder: Path) -> Assignment:
    """Paths in the settings are relative to `folder`."""
    table = task_table(name, settings)
    kind = kind_name(table)
    task = kinds()[kind].task(TaskSettings(name, table, settings, folder, _wanted(name, table, settings, folder)))
    for mistake in rival_drivers(task.wanted.given) if not task.wanted.finder else ():
        raise InputError(f"task.{name}.{_given_key(table)}: {mistake}")
    return Assignment(
        task,
        table.get("points", POINTS),
        {**task.default_weights, **table.get("weights", {})},
        table.get("minimum_share", {}),
        table.get("title", ""),
        rules_in({"rules": task.default_rules} | table, task.is_search),
        kind,
        table.get("description", ""),
    )


def _marks() -> set[str]:
    return {mark for kind in kinds().values() for mark in kind.marks}


def _foreign_keys(table: Table) -> Iterator[Refusal]:
    """Refuses the keys that belong to another kind of task."""
    own = kinds()[kind_name(table)]
    mark = next((mark for mark in own.marks if mark in table), None)
    for key in sorted(table.keys() - set(keys_of(own))):
        needed = [f"`{each}`" for kind in kinds().values() if key in keys_of(kind) for each in kind.marks]
        if mark and any(key in keys_of(kind) for kind in kinds().values()):
            hint = "; name a driver in `given`" if "driver" in str(table[key]) else ""
            yield key, f"a task that has `{mark}` does not take it{hint}"
        elif needed:
            yield key, f"it needs {' or '.join(needed)}, which says what kind of task this is"


def _refusals(name: str, table: Table) -> Iterator[Refusal]:
    kind = kinds()[kind_name(table)]
    yield from kind.refusals(name, table)
    if kind.marks and table.get("weights") and not any(table["weights"].values()):
        yield "weights", "at least one group must weigh more than 0"
    if "make" in table:
        try:
            if not shlex.split(table["make"].get("runs", "")):
                yield "make", 'it needs `runs`, the command that starts the program, such as "./solver"'
        except ValueError as error:
            yield "make.runs", f"it cannot be split into words: {error}"


def _given_key(table: Table) -> str:
    return "given" if "given" in table else "input.driver"


def _given_names(table: Table) -> list[str]:
    return [*table.get("given", ()), *table.get("input", {}).get("driver", ())]


def _wanted(name: str, table: Table, settings: Table, folder: Path) -> Wanted:
    key = _given_key(table)
    given = read_given(f"task.{name}.{key}", name, _given_names(table), folder, settings.get("encoding", AUTO))
    make = table.get("make")
    recipe = Recipe(
        files=tuple(given.data.items()),
        flags=_flags(table),
        make=Make(make.get("target"), tuple(shlex.split(make["runs"]))) if make else None,
        class_path=tuple(place for place in given.data if place.lower().endswith(".jar")),
        uses_packages=bool(settings.get("docker", {}).get("packages")),
        secrets=tuple(data for path, data in given.files.items() if is_kept_back(folder / path, folder, name)),
    )
    patterns = tuple(pattern.replace("\\", "/").removeprefix("./") for pattern in table.get("files", ()))
    return Wanted(patterns=patterns, given=given, recipe=recipe)


def _flags(table: Table) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """Gives the flags by language. A plain list is for C and C++, unless the task allows only Java."""
    flags = table.get("flags", {})
    if not isinstance(flags, dict):
        flags = dict.fromkeys([JAVA.name] if table.get("languages") == [JAVA.name] else [C.name, CPP.name], flags)
    return tuple((language, tuple(words)) for language, words in flags.items())
