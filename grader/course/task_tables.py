"""From a course's settings to its tasks."""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from grader.course.rule_tables import rule_refusals, rules_in
from grader.course.validation import did_you_mean
from grader.programs.rules.checking import Rules
from grader.results import Case
from grader.tasks.maze.description.default_rules import default_rules
from grader.tasks.maze.description.loading import HANDOUTS, PARTS, Table, described, merged, preset_names, preset_table
from grader.tasks.maze.description.refusals import refusals
from grader.tasks.maze.description.unused import unused_keys
from grader.tasks.maze.mistakes.catalogue import mistake_ids
from grader.tasks.maze.suite.catalogue import MazeSettings
from grader.tasks.maze.task import MazeTask
from grader.tasks.plain.settings import PlainSettings, handout_folder
from grader.tasks.protocol import Task

POINTS = 50
WEIGHTS = {"basics": 30.0, "shapes": 20.0, "search": 20.0, "capacity": 10.0, "no-path": 20.0}
OUTPUTS_FOLDER = ".mazegrade-private/outputs"

_PLAIN_KEYS = {"inputs", "solution", "tolerance"}
_MAZE_KEYS = {"preset", "drop", "minimum_share", *PARTS}
_NAME = re.compile(r"[^\W_][\w-]{0,39}")
_LOOKALIKE_SPACE = re.compile("[\u00a0\u200b\u202f\ufeff]")
_COLUMNS = {"id", "name", "status", "score", "max_score", "student_number", "raw_score", "adjustments", "notes"}


class Assignment(Struct, frozen=True):
    """A task, and what it is worth. With no `weights`, its groups weigh the same."""

    task: Task
    points: float
    weights: dict[str, float]
    minimum_share: dict[str, float]
    title: str = ""
    driver: tuple[str, ...] = ()  # the names of its files
    rules: Rules = field(default_factory=Rules)

    def weights_among(self, cases: Sequence[Case]) -> dict[str, float]:
        """If only hidden groups have weight, the public ones still give a score for practice."""
        groups = dict.fromkeys((case.group for case in cases), 1.0)
        has_weight = any(map(self.weights.get, groups))
        return self.weights if has_weight or not cases else groups


def task_names(settings: dict[str, Any]) -> list[str]:
    """Those that are set. Without `tasks`, they are the ones with a `[task.NAME]`, or else the two handouts."""
    return list(settings.get("tasks") or settings.get("task") or HANDOUTS)


def defined_names(settings: dict[str, Any]) -> list[str]:
    """With those that are not set now. Their programs and mazes may lie beside the others."""
    names = task_names(settings)
    handouts = HANDOUTS if set(names) & set(HANDOUTS) else ()
    return list(dict.fromkeys([*names, *settings.get("task", {}), *handouts]))


def task_table(name: str, settings: dict[str, Any]) -> Table:
    """With its preset filled in. A table that is named for a preset starts from it, unless it is whole itself."""
    table: Table = settings.get("task", {}).get(name, {})
    if name in HANDOUTS and name in settings:
        from grader.tasks.maze.description.short_form import as_task_table  # it loads both textbook solvers

        table = as_task_table(name, settings[name])
    if _is_plain(table):
        return table
    is_whole = all(part in table for part in PARTS)
    preset = table.get("preset") or (name if name in preset_names() and not is_whole else None)
    return merged(preset_table(preset), table | {"preset": preset}) if preset else table


def _is_plain(table: Table) -> bool:
    return bool(table.keys() & _PLAIN_KEYS)


def table_for_students(name: str, table: Table) -> Table:
    """They get the outputs, and never the solution."""
    if not _is_plain(table):
        return table
    return {key: value for key, value in table.items() if key != "solution"} | {"inputs": handout_folder(name)}


def private_paths(settings: dict[str, Any], folder: Path) -> list[Path]:
    """What must never be copied to students as it stands."""
    tables = settings.get("task", {}).values()
    return [(folder / table[key]).resolve() for table in tables for key in ("inputs", "solution") if key in table]


def name_refusal(name: str) -> str | None:
    if _NAME.fullmatch(name) and name not in _COLUMNS:
        return None
    return "a task's name is up to 40 letters, digits, - and _, and not a column of grades.csv"


def mistakes_in_tasks(settings: dict[str, Any]) -> Iterator[str]:
    """The settings must fit the schema."""
    tables, presets = settings.get("task", {}), ", ".join(preset_names())
    for name in defined_names(settings):
        place = name if name in settings and name in HANDOUTS else f"task.{name}"
        preset = tables.get(name, {}).get("preset")
        if reason := name_refusal(name):
            yield f"{place}: {reason}"
        elif name in tables and name in HANDOUTS and name in settings:
            yield f"task.{name}: [{name}] describes this task too; keep one of the two"
        elif preset and preset not in preset_names():
            yield f"{place}.preset: '{preset}' is not one of {presets}{did_you_mean(preset, preset_names())}"
        elif name not in tables and name not in preset_names():
            hint = did_you_mean(name, [*tables, *preset_names()])
            yield f"tasks: '{name}' has no [task.{name}], and is none of the presets {presets}{hint}"
        else:
            table = task_table(name, settings)
            refused = _plain_refusals(table) if _is_plain(table) else _refusals(name, table)
            yield from (f"{place}.{key}: {reason}" for key, reason in [*refused, *rule_refusals(table)])
    yield from _lookalike_spaces(tables)
    for student, pinned in settings.get("pins", {}).items():
        for name in pinned.keys() - {*defined_names(settings), *HANDOUTS}:
            yield f"pins.{student}.{name}: there is no such task"


def _lookalike_spaces(tables: dict[str, Table]) -> Iterator[str]:
    """Text that is pasted from a handout may hold them, and then no student's output is exact."""
    for name, table in tables.items():
        for part in "input", "output":
            for key, value in table.get(part, {}).items():
                if found := _LOOKALIKE_SPACE.search(json.dumps(value, ensure_ascii=False)):
                    kind = unicodedata.name(found[0]).lower()
                    yield f"task.{name}.{part}.{key}: it holds a {kind}, which students cannot see; type it again"


def _plain_refusals(table: Table) -> Iterator[tuple[str, str]]:
    if "inputs" not in table:
        yield min(table.keys() & _PLAIN_KEYS), "it needs `inputs`, the folder of .in files"
        return
    for key in sorted(table.keys() & _MAZE_KEYS):
        yield key, "a task that has `inputs` does not take it"
    if table.get("weights") and not any(table["weights"].values()):
        yield "weights", "at least one group must weigh more than 0"


def _refusals(name: str, table: Table) -> Iterator[tuple[str, str]]:
    description = described(table)
    if refused := refusals(description):
        yield from refused
        return
    preset = table.get("preset", name)
    yield from unused_keys(table, preset_table(preset) if preset in preset_names() else {})
    if not any((WEIGHTS | table.get("weights", {})).values()):
        yield "weights", "at least one group must weigh more than 0"
    known = mistake_ids(description)
    for mistake in sorted(table.get("minimum_share", {}).keys() - known):
        yield f"minimum_share.{mistake}", f"the known mistakes are {', '.join(known)}{did_you_mean(mistake, known)}"


def assignment(
    name: str, settings: dict[str, Any], folder: Path, maze_folder: Path | None, encoding: str
) -> Assignment:
    """Paths in the settings are relative to `folder`."""
    table = task_table(name, settings)
    weights = table.get("weights", {}) if _is_plain(table) else WEIGHTS | table.get("weights", {})
    task: Task
    if _is_plain(table):
        from grader.tasks.plain.task import PlainTask  # most courses never need it

        task = PlainTask(name, _plain_settings(table, settings, folder, encoding))
        rules = rules_in(table, is_search=False)
    else:
        mazes = MazeSettings(
            groups=tuple(weights),
            folder=maze_folder,
            tasks=(*defined_names(settings), *HANDOUTS),
            encoding=encoding,
            shipped=settings.get("mazes", {}).get("shipped", True),
            drop=tuple(table.get("drop", ())),
        )
        description = described(table)
        task = MazeTask(name, description, mazes, settings.get("source_mazes", {}).get("allowed", True))
        rules = rules_in({"rules": default_rules(name, table.get("preset"), description)} | table, is_search=True)
    return Assignment(
        task,
        table.get("points", POINTS),
        weights,
        table.get("minimum_share", {}),
        table.get("title", ""),
        tuple(table.get("input", {}).get("driver", ())),
        rules,
    )


def _plain_settings(table: Table, settings: dict[str, Any], folder: Path, encoding: str) -> PlainSettings:
    return PlainSettings(
        inputs=folder / table["inputs"],
        solution=folder / table["solution"] if "solution" in table else None,
        store=folder / OUTPUTS_FOLDER,
        encoding=encoding,
        tolerance=table.get("tolerance"),
        weighed=tuple(table.get("weights", ())),
        strict=settings.get("strict", False),
        limits=tuple(sorted(settings.get("limits", {}).items())),
    )
