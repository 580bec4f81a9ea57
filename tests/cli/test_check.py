import json
import os
import pty
import subprocess
import textwrap
from pathlib import Path

import pytest
from helpers import SAMPLES, changed, command, mazegrade, results_in, sample, write_files

from grader.support.messages import say

pytestmark = pytest.mark.usefixtures("any_sandbox")

RIGHT = {name: sample(f"right-c/{name}") for name in ("dfs.c", "bfs.c")}
WRONG = SAMPLES / "small-arrays"


def test_a_right_folder_passes_with_no_set_up(tmp_path):
    write_files(tmp_path, RIGHT)
    done = mazegrade("check")
    assert (done.returncode, done.stdout.splitlines()[0]) == (0, "100 of 100 points on the public tests")


def test_one_file_is_checked_alone_with_its_header(tmp_path):
    files = {"mine.c": '#include "parts.h"\n// bfs queue front rear\nint main() { return run(); }'}
    write_files(tmp_path, RIGHT | files | {"parts.h": changed(RIGHT["bfs.c"], "main(", "run(")})
    done = mazegrade("check", "mine.c")
    assert done.returncode == 0
    assert "mine.c passes" in done.stdout
    assert "dfs" not in done.stdout


def test_the_verdicts_are_those_of_grade(tmp_path):
    write_files(tmp_path / "class" / "a", {path.name: path.read_bytes() for path in WRONG.iterdir()})
    checked = json.loads(mazegrade("check", "class/a", "--format", "json").stdout)
    mazegrade("grade", "class", "--sandbox", checked["sandbox"])
    for name, task in results_in()["a"]["tasks"].items():
        public = [(case["name"], case["verdict"]) for case in task["cases"] if not case["hidden"]]
        assert [(case["name"], case["verdict"]) for case in checked["students"][0]["tasks"][name]["cases"]] == public


def test_a_failure_is_shrunk_to_one_screen_and_its_command_repeats_it():
    done = mazegrade("check", SAMPLES / "never-gives-up", env={"COLUMNS": "80"})
    lines = done.stdout.splitlines()
    assert (done.returncode, len(lines) <= 24) == (1, True)
    assert f"Fix first, in bfs: {say('en', 'mistake.never-gives-up')}" in lines
    repeat = next(line for line in lines if line.startswith("Repeat it:")).split()[3:]
    assert sorted(repeat[-1].replace("/", "")) == ["1", "e", "x"]
    again = mazegrade(*repeat)
    assert (again.returncode, again.stdout.split("\n")[1]) == (1, "bfs on this maze: printed too much")


def test_a_large_maze_is_cropped_to_the_screen_around_the_wrong_step():
    lines = mazegrade("check", WRONG / "bfs.c", env={"COLUMNS": "80", "LINES": "24"}).stdout.splitlines()
    assert sum(len(textwrap.wrap(line, 80)) or 1 for line in lines) < 24
    assert any("[.]" in line for line in lines)


def test_a_missing_program_and_unread_settings_are_pointed_out(tmp_path):
    write_files(tmp_path / "work", {"mazegrade.toml": "format = 1"})
    done = mazegrade("check", "work", "--task", "dfs", "--maze", "handout")
    assert (done.returncode, "No dfs program" in done.stdout) == (1, True)
    assert f"--config {tmp_path / 'work' / 'mazegrade.toml'}" in done.stderr


def test_one_maze_can_be_named():
    assert mazegrade("check", WRONG, "--task", "bfs", "--maze", "handout").returncode == 0
    assert mazegrade("check", WRONG, "--task", "bfs", "--maze", "queue-wraps").returncode == 1
    assert mazegrade("check", WRONG, "--task", "bfs", "--maze", "hidden-small").returncode == 2


def test_a_narrow_korean_console_is_respected():
    environment = {"COLUMNS": "44", "PYTHONIOENCODING": "cp949"}
    done = mazegrade("check", SAMPLES / "never-gives-up", "--lang", "ko", env=environment, encoding=None)
    assert "경로가 없을 때" in done.stdout.decode("cp949")
    assert max(len(line) for line in done.stdout.splitlines() if b"--maze" not in line) <= 44


@pytest.mark.parametrize(("environment", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_a_terminal_gets_colour_unless_told_otherwise(tmp_path, environment, coloured):
    write_files(tmp_path, RIGHT)
    ours, theirs = pty.openpty()
    mazegrade("check", env=environment, capture_output=False, stdout=theirs)
    assert (b"\x1b[" in os.read(ours, 4096)) == coloured
    os.close(ours)
    os.close(theirs)


def test_without_a_sandbox_it_says_so(tmp_path):
    write_files(tmp_path, RIGHT)
    done = mazegrade("check", "--sandbox", "none")
    assert (done.returncode, "No sandbox is in use" in done.stderr) == (0, True)


def test_watch_checks_again_after_an_edit(tmp_path):
    write_files(tmp_path, {"dfs.c": "int main( {"})
    with subprocess.Popen(command("check", "--watch", "--task", "dfs"), stdout=subprocess.PIPE, text=True) as watcher:
        try:
            scores = (line.split()[0] for line in watcher.stdout if " points " in line)
            assert next(scores) == "0"
            write_files(tmp_path, {"new": RIGHT["dfs.c"]})
            Path("new").replace("dfs.c")
            assert next(scores) == "50"
        finally:
            watcher.kill()


def test_an_unset_variable_is_named_while_another_task_is_not_begun(tmp_path):
    unset = changed(RIGHT["dfs.c"], "    int rows, cols;\n", "    int rows, cols, stop;\n    if (stop) return 0;\n")
    write_files(tmp_path, {"dfs.c": unset})
    assert "`stop`" in mazegrade("check").stdout.split()


@pytest.mark.parametrize(("student", "is_read"), [("right-c", False), ("prompts-first", True)])
def test_the_readers_are_loaded_only_for_an_output_that_is_not_exact(student, is_read):
    done = mazegrade("check", SAMPLES / student, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert ("reading.answer_reader" in done.stderr) == is_read
