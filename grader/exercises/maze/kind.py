"""Maze tasks, in the settings."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from grader.engine.kind import Kind, Name, Refusal, Table, TaskSettings
from grader.engine.setting_up import Lesson, Offer
from grader.engine.task import Task
from grader.exercises.maze.description.default_rules import default_rules
from grader.exercises.maze.description.keys import Input
from grader.exercises.maze.description.loading import HANDOUTS, PARTS, described, merged, preset_names, preset_table
from grader.exercises.maze.description.refusals import refusals
from grader.exercises.maze.description.short_form import as_task_table
from grader.exercises.maze.description.unused import unused_keys
from grader.exercises.maze.mistakes.catalogue import mistake_ids
from grader.exercises.maze.suite.catalogue import MazeSettings, own_maze_folder
from grader.exercises.maze.task import MazeTask
from grader.support.text import did_you_mean
from reference.search import Search
from reference.style import Output

_LOOKALIKE_SPACE = re.compile("[\u00a0\u200b\u202f\ufeff]")


class MazeKeys(Struct):
    minimum_share: dict[str, Annotated[float, Meta(ge=0, le=1)]]
    drop: list[str]
    preset: Name
    input: Input
    search: Search
    output: Output


def whole_table(name: str, table: Table, settings: Table) -> Table:
    """Fills a table's preset in. One that is named for a preset starts from it, unless it is whole itself."""
    if name in HANDOUTS and name in settings:
        table = as_task_table(name, settings[name])
    is_whole = all(part in table for part in PARTS)
    preset = table.get("preset") or (name if name in preset_names() and not is_whole else None)
    return merged(preset_table(preset), table | {"preset": preset}) if preset in preset_names() else table


def _task(given: TaskSettings) -> Task:
    name, table, settings = given.name, given.table, given.settings
    mazes = MazeSettings(
        groups=tuple({**MazeTask.default_weights, **table.get("weights", {})}),
        folder=own_maze_folder(settings, given.folder),
        tasks=(*settings.get("tasks", ()), *settings.get("task", ()), *HANDOUTS),
        encoding=given.encoding,
        shipped=settings.get("mazes", {}).get("shipped", True),
        drop=tuple(table.get("drop", ())),
    )
    description = described(table)
    allows_source = settings.get("source_mazes", {}).get("allowed", True)
    rules = default_rules(name, table.get("preset"), description)
    return MazeTask(name, description, mazes, allows_source, given.wanted, rules)


def _refusals(name: str, table: Table) -> Iterator[Refusal]:
    preset = table.get("preset", name)
    if "preset" in table and preset not in preset_names():
        yield "preset", f"'{preset}' is not one of {', '.join(preset_names())}{did_you_mean(preset, preset_names())}"
        return
    yield from _lookalike_spaces(table)
    description = described(table)
    if refused := refusals(description):
        yield from refused
        return
    yield from unused_keys(table, preset_table(preset) if preset in preset_names() else {})
    if not any({**MazeTask.default_weights, **table.get("weights", {})}.values()):
        yield "weights", "at least one group must weigh more than 0"
    known = mistake_ids(description)
    for mistake in sorted(table.get("minimum_share", {}).keys() - known):
        yield f"minimum_share.{mistake}", f"the known mistakes are {', '.join(known)}{did_you_mean(mistake, known)}"


def _lookalike_spaces(table: Table) -> Iterator[Refusal]:
    """Refuses them, since text that is pasted from a handout may hold one, and then no student's output is exact."""
    for part in "input", "output":
        for key, value in table.get(part, {}).items():
            if found := _LOOKALIKE_SPACE.search(json.dumps(value, ensure_ascii=False)):
                kind = unicodedata.name(found[0]).lower()
                yield f"{part}.{key}", f"it holds a {kind}, which students cannot see; type it again"


def _from_solution(lesson: Lesson) -> Offer | Lesson:
    from grader.exercises.maze.learning.setting_up import from_solution  # slow to import, and grading never needs it

    return from_solution(lesson)


KIND = Kind((), MazeKeys, _task, _refusals, from_solution=_from_solution)
