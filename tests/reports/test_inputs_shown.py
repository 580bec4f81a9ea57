"""A failing public test shows its input wherever a student reads of it. A hidden one never does."""

from pathlib import Path

import pytest
from helpers import cases_of, grade_files, mazegrade, write_files

pytestmark = pytest.mark.usefixtures("any_sandbox")

COURSE = {
    "mazegrade.toml": 'near_misses.tell_students = false\n[task.sum]\ninputs = "tests"',
    "tests/a.in": "4711 <b>\x1b\n",
    "tests/long.in": "8080\n" * 60 + "9099\n",
    "tests/hidden/c.in": "31337 1\n",
    "tests/a.out": "1\n",
    "tests/long.out": "2\n",
    "tests/hidden/c.out": "3\n",
    "class/wrong/sum.py": "print(len(input()))",
}


def assert_shows_public_inputs(text, cut="(the rest is not shown)"):
    assert "4711" in text
    assert "8080" in text
    assert cut in text
    assert not any(part in text for part in ("9099", "31337", "\x1b"))


@pytest.mark.parametrize("format_", ["text", "json", "junit", "github", "gradescope", "classroom50"])
def test_in_every_format(tmp_path, format_):
    write_files(tmp_path, COURSE)
    done = mazegrade("check", "class/wrong", "--verbose", "--format", format_)
    assert_shows_public_inputs(done.stdout + done.stderr, *(["is_cut"] if format_ == "json" else []))


def test_on_the_students_page(tmp_path):
    write_files(tmp_path, COURSE)
    mazegrade("grade", "class")
    page = Path("mazegrade-report/feedback/wrong.html").read_text("utf-8")
    assert_shows_public_inputs(page)
    assert "4711 &lt;b&gt;" in page


def test_a_failing_maze_has_its_text_unless_it_is_hidden(any_sandbox):
    cases = grade_files(any_sandbox, {"dfs.py": "print(input())"}, hidden=True, tasks=["dfs"]).tasks["dfs"].cases
    given = {case.name: case.input.decode() for case in cases_of("dfs")}
    assert {case.name for case in cases if case.input} == set(given)
    assert all(given[case.name].startswith(case.input.text) for case in cases if case.input)


@pytest.mark.parametrize(
    ("waiting", "limit"), [("for (volatile long n = 0; n < 9e9; n++);", "0.1 s"), ("poll(0, 0, 3000);", "0.2 s")]
)
def test_a_time_limit_shows_the_limit(tmp_path, waiting, limit):
    settings = "limits = { cpu_seconds = 0.1, wall_seconds = 0.2 }\n" + COURSE["mazegrade.toml"]
    program = f"#include <poll.h>\nint main(void) {{ {waiting} }}"
    write_files(tmp_path, {"mazegrade.toml": settings, "tests/a.in": "1\n", "tests/a.out": "1\n", "sum.c": program})
    assert f"limit of {limit}" in mazegrade("check", "--format", "junit").stdout
