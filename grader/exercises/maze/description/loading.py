"""From a table of settings to a description."""

import tomllib
from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import msgspec

from grader.exercises.maze.description.keys import Description, Input
from reference.search import Search
from reference.style import ENDS, Output, Signs, draws_grid

PARTS = ("input", "search", "output")
HANDOUTS = ("dfs", "bfs")

Table = dict[str, Any]

_ANY_DELIVERY = dict.fromkeys(("channels", "file", "text", "separator", "final_newline", "keys", "driver"))
_PRESETS = Path(__file__).with_name("presets")


def preset_names() -> list[str]:
    return sorted(path.stem for path in _PRESETS.glob("*.toml"))


def preset_text(name: str) -> str:
    """A whole settings file, whose first line is a comment that says what the task is."""
    return (_PRESETS / f"{name}.toml").read_text("utf-8")


def preset_summary(name: str) -> str:
    return preset_text(name).splitlines()[0].removeprefix("# ")


@cache
def preset_table(name: str) -> Table:
    table: Table = tomllib.loads(preset_text(name))["task"][name]
    return table


@cache
def preset(name: str) -> Description:
    return described(preset_table(name))


def merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> Table:
    """Tables are merged key by key. Any other value replaces the one before."""
    table = dict(base)
    for key, value in changes.items():
        is_table = isinstance(value, dict) and isinstance(base.get(key), dict)
        table[key] = merged(base[key], value) if is_table else value
    return table


def described(table: Mapping[str, Any]) -> Description:
    """The table must fit the schema. An empty symbol takes a preset's away."""
    parts = {name: _without_empty_symbols(table.get(name, {})) for name in PARTS}
    given = msgspec.convert(parts["input"], Input)
    search = msgspec.convert(parts["search"], Search)
    output = msgspec.convert(parts["output"], Output)
    own_signs = {name: sign for name, sign in asdict(output.symbols).items() if sign}
    output = replace(output, symbols=Signs(**msgspec.structs.asdict(given.symbols) | own_signs))
    if output.marks_cover is None:  # a program that marks the cell it stands on marks the entrance too
        output = replace(output, marks_cover=("entrance",) if search.marks == "on-take" else ())
    if output.numbers_cover is None and not draws_grid(output):  # then an end's own sign can only be for the numbers
        covered = tuple(end for end in ENDS if end not in own_signs)
        output = replace(output, numbers_cover=None if covered == ENDS else covered)
    return Description(given, search, output)


@lru_cache(maxsize=64)
def handout_of(description: Description) -> str | None:
    """The handout whose shipped mazes and advice fit this task, if there is one."""
    return next((name for name in HANDOUTS if _essentials(preset(name)) == _essentials(description)), None)


def _essentials(description: Description) -> object:
    """All but the wording, the directions and the way that the maze is delivered."""
    given, search, output = description.input, description.search, description.output
    views = description.step_views, {view.removesuffix("_backwards") for view in description.result_views}
    return (
        msgspec.structs.replace(given, **_ANY_DELIVERY),
        replace(search, directions=(), slots=description.room, when_full="grow"),
        (views, output.symbols, output.count_from, output.step_after, output.exit_step, output.accept),
    )


def _without_empty_symbols(part: Table) -> Table:
    return (
        part | {"symbols": {name: sign for name, sign in part["symbols"].items() if sign}}
        if "symbols" in part
        else part
    )
