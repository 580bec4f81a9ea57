"""A task has its own file name and its own symbols, and nothing takes the default tasks' for granted."""

import re
import tomllib
from pathlib import Path

import pytest
from helpers import ROOT, changed, mazegrade, write_files

from grader.record import Drawing
from grader.reports.findings import drawing_lines

RIGHT = (ROOT / "examples" / "route" / "download" / "redteam_101_9001_maze.py").read_text("utf-8")
SETTINGS = """tasks = ["maze"]
[task.maze.input]
symbols = { open = ".", wall = "#", entrance = "S", exit = "F" }
ends = "anywhere"
largest = [8, 8]
[task.maze.search]
kind = "queue"
directions = ["N", "S", "W", "E"]
[task.maze.output]
found = "{path_moves} moves\\n{path}"
not_found = "No route\\n"
cell = "({row}, {col})\\n"
"""


def opening(path):
    return {"maze.py": f"import sys\nsys.stdin = open({path!r})\n{RIGHT}"}


def task_with_file(name):
    task = tomllib.loads(SETTINGS)["task"]["maze"]
    task["input"] |= {"from": ["file"], "file": name}
    return {"tasks": ["maze"], "task": {"maze": task}}


@pytest.mark.parametrize(
    ("file", "opened", "score"),
    [
        ("maze.txt", r"C:\work\maze.txt", 50),
        ("map.txt", r"C:\work\map.txt", 50),
        ("map.txt", "D:/hw 3/MAP.TXT", 50),
        ("미로(1).dat", "../미로(1).dat", 50),
        ("map.txt", r"C:\work\old-map.txt", 40),
        ("map.txt", r"C:\work\maze.txt", 40),
    ],
)
def test_the_folders_of_a_students_machine_are_taken_off_the_tasks_file(grade, file, opened, score):
    assert grade(opening(opened), **task_with_file(file)).score == score


def test_a_task_is_learnt_from_a_solution_that_opens_a_path_on_its_authors_machine(any_sandbox):
    write_files(Path(), opening(r"C:\work\map.txt"))
    sample = ROOT / "examples" / "route" / "sample.txt"
    done = mazegrade("learn", "maze.py", sample, "--sandbox", any_sandbox.backend.name)
    assert 'file = "map.txt"' in done.stdout, done.stderr


def test_check_and_its_page_draw_the_tasks_symbols(any_sandbox, browser):
    write_files(Path(), {"mazegrade.toml": SETTINGS, "maze.py": changed(RIGHT, "popleft", "pop")})
    done = mazegrade("check", "maze.py", "--html", "page.html", "--sandbox", any_sandbox.backend.name)
    assert set(re.findall(r"(?<=[ \[])[SFex](?=[ \]])", "".join(re.findall(r"(?m)^ *\d+ .*", done.stdout)))) == {
        "S",
        "F",
    }
    page = browser.new_page()
    page.goto(Path("page.html").resolve().as_uri())
    for drawn in ".finding .letter", ".player .letter", ".legend b":
        assert set(page.locator(drawn).all_text_contents()) == {"S", "F"}, drawn
    page.close()


def test_a_drawing_keeps_its_columns_with_a_longer_symbol():
    drawing = Drawing(("01", "00"), (0, 0), (1, 1), ("2", "-1"))
    assert drawing_lines(drawing, (1, 0), 0) == ["     0   1", " 0   2   #", " 1 [ .] -1"]
