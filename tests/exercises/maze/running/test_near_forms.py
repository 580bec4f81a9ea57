"""A program that is right in a form near to the task's earns `wrong_format`, and is told what to change."""

import re

import pytest
from helpers import PROGRAMS, changed, verdicts

from grader.lms.download.folders import read_folder

RIGHT = (PROGRAMS / "mistakes" / "dfs.py").read_text("utf-8")
SIZE, ROWS = "rows, cols = map(int, input().split())\n", "maze = [input().split() for _ in range(rows)]\n"
MEASURE = "rows, cols = len(maze), len(maze[0])\n"
READINGS = {
    "near.file": f'sys.stdin = open("data/in.txt")\n{SIZE}{ROWS}',
    "near.argument": f"sys.stdin = open(sys.argv[1])\n{SIZE}{ROWS}",
    "near.typed-name": f'file = open(input("File name: "))\n{SIZE}{ROWS}'.replace("input()", "file.readline()"),
    "near.no-size": f"maze = [line.split() for line in sys.stdin]\n{MEASURE}",
    "near.size-lines": f"rows = int(input())\ncols = int(input())\n{ROWS}",
    "near.border": f"{SIZE}{ROWS}maze = [row[1:-1] for row in maze[1:-1]]\n{MEASURE}",
    "near.unparted": f"{SIZE}maze = [input() for _ in range(rows)]\n",
    "near.writes": f'{SIZE}{ROWS}sys.stdout = open("out.txt", "w")\n',
}


def notes_of(task):
    return [note.id for note in task.notes]


@pytest.mark.parametrize("note", READINGS)
def test_one_difference(grade, note):
    task = grade({"dfs.py": changed(RIGHT, SIZE + ROWS, READINGS[note])}, tasks=["dfs"]).tasks["dfs"]
    assert (task.score, notes_of(task)) == (40, [note])
    assert set(verdicts(task).values()) == {"wrong_format"}
    assert task.notes[0].text("ko")


def test_several_differences(grade):
    reading = f'maze = [line.split() for line in open("m.txt")]\n{MEASURE}sys.stdout = open("out.txt", "w")\n'
    task = grade({"dfs.py": changed(RIGHT, SIZE + ROWS, reading)}, tasks=["dfs"]).tasks["dfs"]
    assert (task.score, notes_of(task)) == (40, ["near.writes", "near.file", "near.no-size"])


@pytest.mark.parametrize(
    ("name", "file"),
    [("other-input-file", "input.txt"), ("says-cannot-open", "input.txt"), ("answer-in-a-file", "answer.txt")],
)
def test_the_file_is_named(grade, name, file):
    task = grade(read_folder(PROGRAMS / "as-handed-in" / name).sources, tasks=["dfs"]).tasks["dfs"]
    assert task.score == 40
    assert file in task.notes[0].text()


@pytest.mark.parametrize(
    ("final_newline", "lines", "note"),
    [(True, 'split("\\n")', "near.no-final-newline"), (False, 'split("\\n")[:-1]', "near.final-newline")],
)
def test_the_last_line_end(grade, final_newline, lines, note):
    reading = f"maze = [line.split() for line in sys.stdin.read().{lines}]\n{MEASURE}"
    settings = {"task": {"dfs": {"input": {"text": "{grid}", "final_newline": final_newline}}}}
    task = grade({"dfs.py": changed(RIGHT, SIZE + ROWS, reading)}, **settings).tasks["dfs"]
    assert (task.score, notes_of(task)) == (40, [note])


def test_the_line_for_no_path_may_go_to_the_screen(grade):
    writing = 'out = open("out.txt", "w")\nsys.stdout = out if found else sys.stdout\n'
    before, last_line, after = RIGHT.partition(re.search(r"(?m)^found = .*\n", RIGHT)[0])
    files = {"dfs.py": before + last_line + writing + after}
    task = grade(files, tasks=["dfs"]).tasks["dfs"]
    assert (task.score, notes_of(task), task.mistakes) == (40, ["near.writes"], [])
    task = grade(files, task={"dfs": {"output": {"to": "out.txt"}}}).tasks["dfs"]
    assert (task.score, task.mistakes) == (48, [])
    assert {case.reason.id for case in task.cases if not case.has_path} == {"case.not-in-file"}


def test_a_task_whose_answer_is_a_file(grade):
    settings = {"task": {"dfs": {"input": {"from": ["argument"]}, "output": {"to": "out.txt"}}}}
    reads = changed(RIGHT, SIZE + ROWS, READINGS["near.argument"])
    writes = changed(reads, "found = ", 'print("working")\nsys.stdout = open("out.txt", "w")\nfound = ')
    assert grade({"dfs.py": writes}, **settings).score == 50
    task = grade({"dfs.py": reads}, **settings).tasks["dfs"]
    assert (task.score, notes_of(task)) == (40, ["near.prints"])
