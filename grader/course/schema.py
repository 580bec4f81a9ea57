"""The shape of `mazegrade.toml`, as types. `make schemas` publishes it, and settings are checked against that file."""

import json
from typing import Annotated, Any, Literal, get_type_hints

import msgspec
from msgspec import Meta, Struct

from grader.course.settings import (
    IntakeSettings,
    LatePolicy,
    Name,
    NearMissSettings,
    Share,
    SimilaritySettings,
    SourceMazes,
)
from grader.exercises.registry import kinds
from grader.programs.limits import RunLimits
from grader.programs.rules.forbidden import Forbidden
from grader.results import Results
from grader.support.bundled import SCHEMAS

_DRAFT = "https://json-schema.org/draft/2020-12/schema"
_DISTINCT = {"uniqueItems": True}

_Direction = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
_Directions = Annotated[list[_Direction], Meta(min_length=2, extra_json_schema=_DISTINCT)]
_Flag = Annotated[str, Meta(pattern=r"^[^\x00-\x1f]+$", description="one word")]
_Package = Annotated[str, Meta(pattern=r"^[a-z0-9][a-z0-9+.-]+$(?!\n)", description="the name of a Debian package")]
_Line = Annotated[str, Meta(max_length=200, pattern=r"^[^\n\r]*$", description="one line")]
_Phrase = Annotated[str, Meta(max_length=200, pattern=r"^(?=.*\S)[^\n\r]*$", description="one line that is not blank")]


class FlagsByLanguage(Struct):
    c: list[_Flag]
    cpp: list[_Flag]
    java: list[_Flag]


class Make(Struct):
    target: _Flag
    runs: Name


class AnyTask(Struct):
    points: Annotated[float, Meta(gt=0, le=100_000)]
    title: str
    weights: dict[str, Annotated[float, Meta(ge=0, le=100_000)]]
    rules: dict[str, Share]
    languages: Annotated[list[Literal["c", "cpp", "java", "python"]], Meta(min_length=1, extra_json_schema=_DISTINCT)]
    forbidden: Forbidden
    description: str
    files: Annotated[list[Name], Meta(min_length=1)]
    given: list[Name]
    flags: list[_Flag] | FlagsByLanguage
    make: Make


_KINDS_KEYS = {
    key: hint for kind in kinds().values() for key, hint in get_type_hints(kind.keys, include_extras=True).items()
}
DescribedTask = msgspec.defstruct("DescribedTask", list(_KINDS_KEYS.items()), bases=(AnyTask,))


class Handout(AnyTask):
    minimum_share: dict[str, Share]
    drop: list[str]


class DfsPhrases(Struct):
    heading: _Line
    columns: _Line
    no_path: _Phrase


class Dfs(Handout):
    directions: _Directions
    print_order: Literal["entrance-first", "exit-first"]
    phrases: DfsPhrases


class BfsPhrases(Struct):
    queue_label: _Line
    success: _Phrase
    failure: _Phrase
    queue_full: _Phrase


class Bfs(Handout):
    directions: _Directions
    queue_size: Annotated[int, Meta(ge=2, le=10_000)]
    phrases: BfsPhrases


class Credit(Struct):
    wrong_format: Share
    other_order: Share
    wrong_answer: Share


class Mazes(Struct):
    folder: Name
    shipped: bool
    hidden: bool


class Docker(Struct):
    base_image: Name
    packages: list[_Package]


class Settings(Struct):
    format: Literal[1]
    extends: Name
    assignments: list[Name]
    rubric: dict[str, Annotated[float, Meta(ge=-100_000, le=100_000)]]
    tasks: Annotated[list[str], Meta(min_length=1, extra_json_schema=_DISTINCT)]
    title: _Line
    language: Literal["en", "ko"]
    encoding: Name
    strict: bool
    adjustments: Name
    task: dict[str, DescribedTask]  # type: ignore[valid-type]
    dfs: Dfs
    bfs: Bfs
    manual: dict[str, Annotated[float, Meta(gt=0, le=100_000)]]
    credit: Credit
    limits: RunLimits
    mazes: Mazes
    source_mazes: SourceMazes
    pins: dict[str, dict[str, Name]]
    docker: Docker
    intake: IntakeSettings
    late: LatePolicy
    similarity: SimilaritySettings
    near_misses: NearMissSettings


def settings_schema() -> dict[str, Any]:
    tables = msgspec.json.schema(Settings)["$defs"]
    heading = {"$schema": _DRAFT, "title": "mazegrade.toml"}
    return heading | _for_toml(tables["Settings"], tables)


def _for_toml(schema: dict[str, Any], tables: dict[str, Any]) -> dict[str, Any]:
    """Each table is written in its place, needs no key, and takes no other. A preset can change any default."""
    if "anyOf" in schema:  # TOML has no null
        forms = [_for_toml(each, tables) for each in schema["anyOf"] if each != {"type": "null"}]
        # Each keyword speaks of one type alone, so the forms can stand in one schema.
        merged = {key: value for form in forms for key, value in form.items()}
        return merged | {"type": [form["type"] for form in forms]} if len(forms) > 1 else merged
    if "$ref" in schema:
        schema = tables[schema["$ref"].rpartition("/")[2]]
    if "properties" in schema:
        keys = {key: _for_toml(value, tables) for key, value in schema["properties"].items()}
        return {"type": "object", "additionalProperties": False, "properties": keys}
    return {
        key: _for_toml(value, tables) if key in ("items", "additionalProperties") and value else value
        for key, value in schema.items()
        if key != "default"
    }


def results_schema() -> dict[str, Any]:
    return {"$schema": _DRAFT} | msgspec.json.schema(Results)


if __name__ == "__main__":
    for name, schema in ("settings", settings_schema()), ("results", results_schema()):
        (SCHEMAS / f"{name}.schema.json").write_text(json.dumps(schema, indent=2) + "\n", "utf-8")
