import re

import pytest
from helpers import course_with, write_files

from grader.course.kit.contents import Kit
from grader.course.kit.sheets import sheets
from grader.course.settings import load_course, read_settings
from grader.exercises.maze.description.loading import preset, preset_names
from grader.exercises.maze.suite.typed import parse_maze
from grader.sources.languages import C
from reference.output import printed


def sheets_of(**settings):
    return [text.decode() for text in sheets(course_with(**settings), "source", ["a.c"]).values()]


@pytest.mark.parametrize("name", preset_names())
@pytest.mark.slow
def test_a_sheet_has_a_true_example_of_each_outcome(name):
    description = preset(name)
    for sheet in sheets_of(task={name: {"input": {"largest": [10, 10]}}}):
        _form, *blocks = re.findall(r"```text\n(.*?)```", sheet, re.S)
        assert len(blocks) == (2 if description.input.always_solvable else 4)
        for maze, shown in zip(blocks[::2], blocks[1::2], strict=True):
            assert shown == "".join(printed(parse_maze(description, maze), description.search, description.output))


def test_a_sheet_states_the_courses_own_numbers():
    own = sheets_of(
        tasks=["dfs"],
        dfs={"points": 37, "weights": {"basics": 130}, "minimum_share": {"missing-cell": 0.61}},
        credit={"wrong_format": 0.77, "other_order": 0.33, "wrong_answer": 0.11},
        limits={"cpu_seconds": 2.5, "memory_mb": 99},
        late={"deadline": "2027-03-02 23:59", "time_zone": "Asia/Seoul", "penalty_per_day": 0.07, "cap": 0.42},
        manual={"essay": 19},
    )
    due = "37", "65%", "`missing-cell` 61%", "77%", "33%", "11%", "2.5", "99 MiB", "2027-03-02 23:59 KST", " 7%", "42%"
    due += "`essay`", "19"
    assert [part for sheet in own for part in due if part not in sheet] == []


def test_a_sheet_leaves_out_rules_that_do_not_apply():
    english, _ = sheets_of(task={"shortest-length": {"input": {"largest": [10, 10]}}})
    assert [part for part in ("no path", "direction order", "as an array", "Late") if part in english] == []


def test_the_template_carries_the_tasks_and_their_drivers(tmp_path):
    text = """
    [task."길"]
    preset = "shortest-moves"
    title = 'a "b"'
    input = { largest = [9, 9], driver = ["given/main.py"], symbols.wall = "\\\\" }
    """
    path = write_files(tmp_path, {"mazegrade.toml": text, "given/main.py": "import route\n"}) / "mazegrade.toml"
    files = Kit(load_course(path), read_settings(path), "source").template(C).files
    copy = write_files(tmp_path / "template", files) / "mazegrade.toml"
    assert read_settings(copy)["task"] == read_settings(path)["task"]
    assert load_course(copy).wanted["길"].given.files == {"given/main.py": b"import route\n"}
    assert "route.py" in files


@pytest.mark.parametrize(
    ("change", "english", "korean"),
    [
        ({"search": {"marks": "on-take"}}, "the first of them counts", "가장 먼저 넣은 칸을 따릅니다"),
        ({"search": {"marks": "on-take", "kind": "stack"}}, "the last of them counts", "나중에 넣은 칸을 따릅니다"),
        ({"search": {"marks": "on-take", "parent": "last"}}, "the last of them counts", "나중에 넣은 칸을 따릅니다"),
        ({"input": {"final_newline": False, "largest": [4, 4]}}, "has no line end", "줄바꿈이 없습니다"),
        ({"output": {"free_marks": True}}, "any other sign", "어떤 기호를"),
        ({"output": {"found": "{distances}", "symbols": {"exit": "G"}}}, "exit is shown as `G`", "기호는 `G`"),
    ],
)
def test_a_sheet_states_each_key(change, english, korean):
    sheet, korean_sheet = sheets_of(task={"marked-grid": {"input": {"largest": [4, 4]}} | change})
    assert english in sheet
    assert korean in korean_sheet
