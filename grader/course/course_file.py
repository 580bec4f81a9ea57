"""`course.toml`: a term's assignments, and the settings that they share."""

import os
import re
from pathlib import Path
from typing import Any

from grader.support.errors import InputError
from grader.support.output_folder import write_atomically
from grader.support.text import AUTO, decode

COURSE_FILE, SETTINGS_FILE = "course.toml", "mazegrade.toml"
_OF_ONE_ASSIGNMENT = ("extends", "tasks", "task", "dfs", "bfs", "pins", "adjustments")
_PATHS = (("intake", "roster"), ("mazes", "folder"), ("similarity", "starter"), ("similarity", "earlier"))
PENALTIES = ("penalty_per_day", "penalty_per_hour", "steps")


def mistakes_in_course(shared: dict[str, Any]) -> list[str]:
    mistakes = [f"{key}: it belongs in one assignment's {SETTINGS_FILE}" for key in _OF_ONE_ASSIGNMENT if key in shared]
    names = [name_of(entry).lower() for entry in shared.get("assignments", ())]
    repeated = sorted({name for name in names if names.count(name) > 1})
    return mistakes + [f"assignments: {name} is there twice" for name in repeated]


def merged(shared: dict[str, Any], own: dict[str, Any], way_up: str) -> dict[str, Any]:
    """Gives an assignment's settings on top of its course's. `way_up` leads from its folder to the course's."""
    settings = {key: dict(value) if isinstance(value, dict) else value for key, value in shared.items()}
    settings.pop("assignments", None)
    for table, key in _PATHS:
        if (value := settings.get(table, {}).get(key)) is not None:
            moved = [Path(way_up, name).as_posix() for name in ([value] if isinstance(value, str) else value)]
            settings[table][key] = moved[0] if isinstance(value, str) else moved
    if own.get("late", {}).keys() & PENALTIES:  # its own kind of penalty takes the place of the course's
        settings["late"] = {key: value for key, value in settings.get("late", {}).items() if key not in PENALTIES}
    tables = {key: settings[key] | value for key, value in own.items() if isinstance(settings.get(key), dict)}
    return settings | own | tables


def name_of(entry: str) -> str:
    return (
        entry.replace("\\", "/").removeprefix("./").removesuffix(f"/{SETTINGS_FILE}").removesuffix(".toml").rstrip("/")
    )


def settings_files(course_file: Path, shared: dict[str, Any]) -> dict[str, Path]:
    """Gives each assignment's settings file by its name, in the order of the term."""
    paths = {name_of(entry): course_file.parent / entry.replace("\\", "/") for entry in shared.get("assignments", ())}
    return {name: (path if path.suffix == ".toml" else path / SETTINGS_FILE).resolve() for name, path in paths.items()}


def next_name(names: list[str], folder: Path) -> str:
    """Gives the name that follows the last one, as hw3 follows hw2."""
    last = re.fullmatch(r"(.*?)(\d+)", names[-1]) if names else None
    stem, digits = last.groups() if last else ("hw", str(len(names)))
    later = (f"{stem}{number:0{len(digits)}}" for number in range(int(digits) + 1, int(digits) + 1000))
    return next(name for name in later if name not in names and not os.path.lexists(folder / name))


def add_assignment(course_file: Path, name: str) -> None:
    _edit(course_file, "assignments", name, None)


def add_rubric_item(course_file: Path, text: str, points: float) -> None:
    _edit(course_file, "rubric", text, int(points) if points.is_integer() else points)


def _edit(path: Path, place: str, key: str, value: float | None) -> None:
    """Adds to a list, or with a `value` to a table. The file keeps its comments and its layout."""
    import tomlkit

    try:
        document: Any = tomlkit.parse(decode(path.read_bytes(), AUTO).text)
    except tomlkit.exceptions.TOMLKitError as error:
        raise InputError(f"{path}: this is not valid TOML: {error}") from None
    if value is None:
        document.setdefault(place, []).append(key)
    else:
        document.setdefault(place, tomlkit.table())[key] = value
    write_atomically(path, tomlkit.dumps(document).encode())
