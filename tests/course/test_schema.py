import json
from pathlib import Path

import pytest

from grader.course.schema import settings_schema
from grader.course.settings import load_course
from grader.support.bundled import SCHEMAS
from grader.support.errors import InputError


def load(text):
    Path("mazegrade.toml").write_text(text, "utf-8")
    return load_course(None)


def test_the_published_schema_is_current():
    assert json.loads((SCHEMAS / "settings.schema.json").read_bytes()) == settings_schema(), "run `make schemas`"


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("task.dfs.pionts = 3", "task.dfs.pionts", "did you mean 'points'?"),
        ("task.dfs.points = 0", "task.dfs.points", "more than 0"),
        ("task.dfs.title = 3", "task.dfs.title", "text in quotes, not 3"),
        ("task.dfs.drop = 'a'", "task.dfs.drop", "a list"),
        ("task.dfs.weights.basics = -1", "task.dfs.weights.basics", "at least 0"),
        ("task.dfs.minimum_share.mising-cell = 1", "task.dfs.minimum_share.mising-cell", "mean 'missing-cell'?"),
        ("task.a.preset = 'visit_order'", "task.a.preset", "did you mean 'visit-order'?"),
        ("task.dfs = 1", "task.dfs", "a table"),
        ("task.dfs.directions = ['N', 'S']", "task.dfs.directions", "belongs in [task.dfs.search]"),
        ("task.dfs.count_from = 1", "task.dfs.count_from", "[task.dfs.input] or [task.dfs.output]"),
        ("task.t.driver = ['main.c']", "task.t.driver", "name a driver in `given`"),
        ("task.dfs.output.points = 1", "task.dfs.output.points", "belongs in [task.dfs]"),
        ("task.dfs.output.strict = true", "task.dfs.output.strict", "top of the file"),
        ("task.bfs.queue_size = 9", "task.bfs.queue_size", "search.slots"),
        ("dfs.input.file = 'a'", "dfs.input", "belongs in [task.dfs]"),
        ("mine.preset = 'dfs'", "mine", "[task.mine]"),
        ("task.dfs.input.form = ['stdin']", "task.dfs.input.form", "did you mean 'from'?"),
        ("task.dfs.input.from = ['stdn']", "task.dfs.input.from", "did you mean 'stdin'?"),
        ("task.dfs.input.symbols.open = 0", "task.dfs.input.symbols.open", "text in quotes"),
        ("task.dfs.input.symbols.wal = '#'", "task.dfs.input.symbols.wal", "did you mean 'wall'?"),
        ("task.dfs.input.largest = [9]", "task.dfs.input.largest", "at least 2"),
        ("task.dfs.input.largest = [9, 9, 9]", "task.dfs.input.largest", "at most 2"),
        ("task.dfs.input.largest = [9, 9999]", "task.dfs.input.largest", "at most 2000"),
        ("task.dfs.search.marks = 'on_take'", "task.dfs.search.marks", "did you mean 'on-take'?"),
        ("task.dfs.search.slots = 'many'", "task.dfs.search.slots", "a whole number"),
        ("task.dfs.output.moves.N = 1", "task.dfs.output.moves.N", "text in quotes"),
        ("task.dfs.output.found = 2027-01-01", "task.dfs.output.found", "text in quotes"),
        ("dfs.phrases.no_path = ' '", "dfs.phrases.no_path", "not blank"),
        ("task.dfs.output.not_found = 'no\u00a0path'", "task.dfs.output.not_found", "no-break space"),
        ("format = 2", "format", "not one of 1"),
    ],
)
def test_a_mistake_is_told_with_its_place_and_reason(text, place, words):
    with pytest.raises(InputError) as refusal:
        load(text)
    [line] = str(refusal.value).splitlines()
    assert line.startswith(f"mazegrade.toml: {place}: ")
    assert words in line


def test_a_whole_number_may_have_a_decimal_point():
    course = load("bfs.queue_size = 50.0\nlimits.memory_mb = 64.0")
    assert (course.tasks["bfs"].task.description.search.slots, course.limits.memory_mb << 1) == (50, 128)
