"""Rules on the code, from the settings to the reports."""

import json
import re
import shutil
from pathlib import Path

import pytest
from helpers import PROGRAMS, course_with, mazegrade, results_in, sample, write_files

from grader.course.kit.sheets import sheets
from grader.course.settings import load_course
from grader.support.errors import InputError

STUDENTS = PROGRAMS / "rules"


def shares(name, **settings):
    return course_with(**settings).tasks[name].rules.shares


def test_the_handouts_rules_are_notes_until_a_course_gives_its_own():
    memory = {"no-memory-errors": 0}
    assert shares("dfs") == memory | {"no-recursion": 0, "own-container": 0}
    assert shares("bfs", bfs={"queue_size": 6}) == shares("dfs") | {"circular-queue": 0}
    assert shares("dfs", dfs={"rules": {"recursion": 0.2}}) == {"recursion": 0.2}
    assert shares("bfs", task={"bfs": {"search": {"kind": "stack"}}}) == memory
    assert shares("shortest-length", tasks=["shortest-length"]) == memory
    listed = {"rules": {}, "languages": ["c"], "forbidden": {"calls": ["qsort"]}}
    assert shares("dfs", dfs=listed) == {"languages": 1, "forbidden": 0}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("rules = { no-recursoin = 0 }", "bfs.rules.no-recursoin: .*no-recursion"),
        ("rules = { linked = 30 }", "bfs.rules.linked"),
        ("rules = { recursion = 0, no-recursion = 0 }", "contradict"),
        ("rules = { forbidden = 0.1 }", "needs the task's `forbidden`"),
        ("languages = ['rust']", "bfs.languages"),
    ],
)
def test_a_mistake_in_the_rules_is_named(line, said):
    Path("mazegrade.toml").write_text(f"[bfs]\n{line}\n")
    with pytest.raises(InputError, match=said):
        load_course(None)


def test_the_sheet_states_the_rules_in_force():
    bfs = {"rules": {"linked": 0.3}, "languages": ["c", "cpp"], "forbidden": {"headers": ["list"]}}
    english, korean = (each.decode() for each in sheets(course_with(tasks=["bfs"], bfs=bfs), "x", ["bfs.c"]).values())
    for sheet in english, korean:
        assert all(part in sheet for part in ("`linked`", "30%", "C, C++", "`list`"))
        assert "`circular-queue`" not in sheet


def test_a_class_is_told_and_only_a_spared_experiment_is_run_for_a_new_share(any_sandbox):
    write_files(Path("class"), {"linear-queue/bfs.c": sample("recursion-and-linear-queue/bfs.c")})
    shutil.copytree(STUDENTS / "python-deque", Path("class", "python-deque"))

    def from_cache(rules=""):
        Path("mazegrade.toml").write_text(f"[mazes]\nhidden = false\n[bfs]\n{rules}")
        done = mazegrade("grade", "class", "--sandbox", any_sandbox.backend.name)
        return int(re.search(r"(\d+) from the cache", done.stdout)[1])

    def outcomes():
        tasks = {id: student["tasks"]["bfs"] for id, student in results_in().items()}
        return [
            (task["score"], [(each["rule"], each["line"]) for each in task["broken_rules"]]) for task in tasks.values()
        ]

    linear, deque = [("circular-queue", 11)], [("own-container", 4), ("circular-queue", 4)]
    assert (from_cache(), outcomes()) == (0, [(50, linear), (50, deque)])
    report = Path("mazegrade-report")
    assert "dfs.py:4" in (report / "index.html").read_text("utf-8")  # a bare list is for the TA to judge
    assert 'data-search="bfs:broke-circular-queue"' in (report / "index.html").read_text("utf-8")
    assert "dfs.py:4" in (report / "staff" / "python-deque.html").read_text("utf-8")
    assert "bfs.py:4" in (report / "feedback" / "python-deque.html").read_text("utf-8")

    assert from_cache("rules = { own-container = 0.5, circular-queue = 0 }") == 2
    assert outcomes() == [(50, linear), (25, deque)]
    assert from_cache("rules = { own-container = 0.9, circular-queue = 0.3 }") == 1
    assert outcomes() == [(35, linear), (0, deque)]
    assert from_cache("rules = { circular-queue = 0.1 }") == 2
    assert from_cache("rules = {}") == 2
    assert outcomes() == [(50, []), (50, [])]


def test_rules_apply_to_an_exercise_with_inputs(any_sandbox):
    write_files(Path(), {"in/a.in": "3\n", "in/a.out": "6\n", "in/b.in": "4\n", "in/b.out": "24\n"})
    Path("mazegrade.toml").write_text("[task.fact]\ninputs = 'in'\nrules = { no-recursion = 0.2 }")
    Path("fact.py").write_text("def f(n):\n    return n * f(n - 1) if n else 1\nprint(f(int(input())))")
    done = mazegrade("check", "--format", "json", "--sandbox", any_sandbox.backend.name)
    task = json.loads(done.stdout)["students"][0]["tasks"]["fact"]
    assert (task["score"], task["broken_rules"][0]["line"]) == (40, 2)
    assert "`no-recursion`" in sheets(load_course(None), "x", ["fact.py"])["README.md"].decode()


def test_check_names_the_line_in_the_terminal_and_in_ci(any_sandbox):
    shutil.copy(STUDENTS / "python-deque" / "bfs.py", "bfs.py")
    Path("mazegrade.toml").write_text("tasks = ['bfs']\n[bfs]\nrules = { own-container = 0.5, circular-queue = 0 }")
    done = mazegrade("check", "--format", "github", "--sandbox", any_sandbox.backend.name)
    assert done.returncode == 1
    assert "It costs 25 points." in done.stdout
    assert "Fix first" not in done.stdout
    assert re.findall(r"^::(\w+) file=bfs.py,line=4,", done.stdout, re.M) == ["error", "warning"]
