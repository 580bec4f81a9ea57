"""Tests are proved before they judge anyone."""

from pathlib import Path

import pytest
from helpers import mazegrade, results_in, write_files

pytestmark = pytest.mark.usefixtures("any_sandbox")

SUM = "print(sum(map(int, input().split())))\n"
TWO = {"a.in": "1 2\n", "b.in": "5 5\n"}
USAGE = "import sys\nif len(sys.argv) < 2:\n    print('usage: sum FILE')\nelse:\n    print(open(sys.argv[1]).read())\n"
UNSOUND = {  # the solution, the tests, and what is said
    "transcript": ("print(input('n? '))", {"a.in": "4\n", "a.out": "n? 4\n4\n"}, "it fails on a.in. Its output is not"),
    "stale": (SUM, TWO | {"hidden/c.in": "1 1\n", "hidden/c.out": "3\n"}, "it fails on hidden/c.in"),
    "random": ("import os\nprint(os.urandom(8).hex())", TWO, "it prints two different outputs in two runs on a.in"),
    "usage": (USAGE, TWO, 'it prints "usage: sum FILE" whatever the input is'),
    "single": (USAGE, {"a.in": "1 2\n"}, 'it prints "usage: sum FILE" whatever the input is'),
    "empty": (None, TWO | {"a.out": "", "b.out": "\n"}, "every expected output is empty"),
}
SOUND = {
    "greeting": ("print('hello')", {"a.in": ""}),
    "confirmed": ("print('yes')", TWO | {"a.out": "yes\n"}),
    "alike": (SUM, {"a.in": "1 2\n", "b.in": "2 1\n", "hidden/c.in": "4 4\n"}),
    "unended": ("import sys\nprint(sys.stdin.read().index('\\n'))", {"a.in": "ab", "a.out": "2"}),
}


def write_course(tasks, settings=""):
    for name, (solution, tests, *_) in tasks.items():
        write_files(Path("tests", name), tests)
        settings += f'\n[task.{name}]\ninputs = "tests/{name}"\n'
        if solution:
            write_files(Path("solutions"), {f"{name}.py": solution})
            settings += f'solution = "solutions/{name}.py"\n'
    Path("mazegrade.toml").write_text(settings)


def test_doctor_and_grade_name_every_unsound_task():
    write_course(UNSOUND)
    write_files(Path("class"), {"copy/stale.py": SUM})
    for done in mazegrade("doctor", "--sandbox", "none"), mazegrade("grade", "class"):
        assert done.returncode == 2
        for name, (solution, _, words) in UNSOUND.items():
            assert f"task.{name}.{'solution' if solution else 'inputs'}: {words}" in done.stderr
    assert not Path("mazegrade-report/results.json").exists()


def test_sound_tasks_work_in_the_course_and_in_its_template():
    write_course(SOUND)
    write_files(Path("class/copy"), {f"{name}.py": solution for name, (solution, _) in SOUND.items()})
    assert mazegrade("init", "--source", "").returncode == 0
    assert mazegrade("check", Path("class/copy").resolve(), cwd="template").returncode == 0
    done = mazegrade("grade", "class")
    assert results_in()["copy"]["score"] == 200
    assert "The task greeting has no hidden input" in done.stderr
    assert "The task alike" not in done.stderr


@pytest.mark.parametrize(("settings", "output"), [("strict = true", "3"), ("", "4")])
def test_a_proof_does_not_outlive_what_it_was_made_on(settings, output):
    write_course({"sum": (SUM, {"a.in": "1 2\n", "a.out": "3"})})
    assert mazegrade("check", "solutions").returncode == 0
    write_course({"sum": (SUM, {"a.in": "1 2\n", "a.out": output})}, settings)
    assert "it fails on a.in" in mazegrade("check", "solutions").stderr
