"""From a description back to the tables of settings that say it."""

from typing import Any

import msgspec

from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.description.loading import PARTS, Table, described
from grader.exercises.maze.description.unused import unused_keys, without_key

_ALWAYS = {"from", "text", "symbols", "ends", "largest", "kind", "directions", "found", "not_found"}
_OF_GIVEN_MAZES = {"text"}


def as_table(description: Description) -> dict[str, Table]:
    """Without the keys that would say the same if they were left out, but for those that a reader looks for."""
    table = {part: _given_values(msgspec.to_builtins(getattr(description, part))) for part in PARTS}
    signs, typed = table["output"]["symbols"], table["input"]["symbols"]
    table["output"]["symbols"] = {name: sign for name, sign in signs.items() if sign != typed.get(name)}
    for key, _ in list(unused_keys(table, {})):
        table = without_key(table, key)
    shown = _ALWAYS if description.input.is_given else _ALWAYS - _OF_GIVEN_MAZES
    meaning = _meaning(table)
    for part in PARTS:
        for key, value in list(table[part].items()):
            shorter = table | {part: {other: each for other, each in table[part].items() if other != key}}
            if (key not in shown or value == {}) and _meaning(shorter) == meaning:
                table = shorter
    return table


def _given_values(table: dict[str, Any]) -> Table:
    return {
        key: _given_values(value) if isinstance(value, dict) else list(value) if isinstance(value, tuple) else value
        for key, value in table.items()
        if value is not None
    }


def _meaning(table: Table) -> object:
    description = described(table)
    return description.input, description.search, description.output
