import re

from helpers import ROOT, mazegrade, write_files

from grader.course.schema import settings_schema
from grader.exercises.maze.description.loading import PARTS, preset_names
from reference.views import NAMES

MANUAL = (ROOT / "docs" / "tasks.md").read_text("utf-8")


def test_the_first_example_is_true(tmp_path):
    settings, maze, output, *_ = re.findall(r"```\w+\n(.*?)```", MANUAL, re.S)
    write_files(tmp_path, {"mazegrade.toml": settings})
    assert mazegrade("solve", "drawn", "-", input=maze).stdout == output


def test_every_key_view_and_preset_has_a_row():
    task = settings_schema()["properties"]["task"]["additionalProperties"]["properties"]
    keys = [*(task.keys() - set(PARTS)), *(key for part in PARTS for key in task[part]["properties"])]
    pages = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    first_column = " ".join(re.findall(r"(?m)^\| (.*?) \|", pages))
    named = set(re.findall(r"[\w-]+", first_column))
    assert {*keys, *NAMES, *preset_names()} - named == set()
