"""Finds every mistake in a course's settings, each with its place."""

import json
import math
from collections.abc import Iterator
from typing import Any

from grader.support.bundled import SCHEMAS
from grader.support.text import AUTO, decode, did_you_mean

_KINDS = {
    "string": "text in quotes",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false, without quotes",
    "array": "a list in [ ]",
    "object": "a table",
}
_REASONS = {
    "minimum": "it must be at least {}",
    "exclusiveMinimum": "it must be more than {}",
    "maximum": "it must be at most {}",
    "minLength": "it must not be empty",
    "maxLength": "it holds at most {} characters",
    "minItems": "the list needs at least {}",
    "maxItems": "the list holds at most {}",
    "uniqueItems": "the list holds the same thing twice",
}
# The keys that only [dfs] and [bfs] have, and what takes their place in [task.NAME].
_SHORT_FORM_KEYS = {
    "queue_size": "search.slots",
    "print_order": "{path} or {path_backwards} in output.found",
    "phrases": "output.step, output.found and output.not_found",
}
_SHOWN_CHARACTERS = 40


def check_settings(settings: dict[str, Any]) -> list[str]:
    from jsonschema import Draft202012Validator

    schema = json.loads((SCHEMAS / "settings.schema.json").read_bytes())
    mistakes = list(_beyond_the_schema(settings))
    for error in Draft202012Validator(schema).iter_errors(settings):
        place = [part for part in error.absolute_path if isinstance(part, str)]
        if error.validator == "additionalProperties":
            known = list(error.schema["properties"])
            for key in error.instance.keys() - known:
                hint = _right_place(place, key, error.instance[key], schema) or _nearest_key(key, known)
                mistakes.append(f"{'.'.join([*place, key])}: there is no such setting; {hint}")
        elif error.validator != "items":  # `maxItems` says the same
            mistakes.append(f"{'.'.join(place)}: {_reason(error)}")
    return sorted(set(mistakes))


def _reason(error: Any) -> str:
    rule, limit = error.validator, error.validator_value
    typed = json.dumps(error.instance, ensure_ascii=False, default=str)[:_SHOWN_CHARACTERS]
    if rule == "type":
        kinds = [limit] if isinstance(limit, str) else limit
        return f"it must be {' or '.join(map(_KINDS.__getitem__, kinds))}, not {typed}"
    if rule == "enum":
        choices = list(map(str, limit))
        return f"{typed} is not one of {', '.join(choices)}{did_you_mean(str(error.instance), choices)}"
    if rule == "pattern":
        return f"it must be {error.schema['description']}"
    return _REASONS[rule].format(limit)


def _nearest_key(key: str, known: list[str]) -> str:
    return did_you_mean(key, known).removeprefix("; ") or f"this table takes {', '.join(known)}"


def _right_place(place: list[str], key: str, value: object, schema: dict[str, Any]) -> str | None:
    """For a key that is spelled right, and stands in the wrong table."""
    top = schema["properties"]
    of_a_task = top["task"]["additionalProperties"]
    if place[:1] == ["task"]:
        if key in _SHORT_FORM_KEYS:
            return f"a [task.NAME] uses {_SHORT_FORM_KEYS[key]} instead"
        if key == "driver" and len(place) == 2:
            return f"name a driver in `given`, or for a maze task in [{'.'.join(place)}.input]"
        homes = list(_tables_with(key, of_a_task, place[:2]))
    elif not place and isinstance(value, dict) and value.keys() & {"preset", "input", "search", "output"}:
        return f"a task is described in [task.{key}]"
    elif key in top:
        homes = []
    else:
        homes = list(_tables_with(key, schema, []))
        name = place[0] if place[:1] in (["dfs"], ["bfs"]) else "NAME"
        homes = homes or list(_tables_with(key, of_a_task, ["task", name]))
    if homes:
        nearest = [home for home in homes if len(home) == min(map(len, homes))]
        return "it belongs in " + " or ".join(f"[{'.'.join(home)}]" for home in nearest)
    return "it belongs at the top of the file, before any [table]" if key in top else None


def _tables_with(key: str, table: dict[str, Any], place: list[str]) -> Iterator[list[str]]:
    for name, inner in table.get("properties", {}).items():
        if name == key:
            yield place
        yield from _tables_with(key, inner, [*place, name])


def _beyond_the_schema(settings: dict[str, Any]) -> Iterator[str]:
    yield from _not_finite(settings, "")
    if not _extends_ascii(str(settings.get("encoding", AUTO))):
        yield f"encoding: {settings['encoding']!r} is not a known encoding of legacy text, such as cp949 or cp1252"


def _extends_ascii(encoding: str) -> bool:
    try:
        return decode(b"a", encoding).text == "a"
    except ValueError:
        return False


def _not_finite(table: dict[str, Any], place: str) -> Iterator[str]:
    """TOML has `nan` and `inf`, which JSON Schema cannot speak of."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _not_finite(value, f"{place}{key}.")
        elif isinstance(value, float) and not math.isfinite(value):
            yield f"{place}{key}: {value} is not a number"
