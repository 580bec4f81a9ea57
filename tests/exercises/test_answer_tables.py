"""A table of the public answers goes to a person. An honest program never does, however it fails."""

import hashlib
from pathlib import Path

import pytest
from helpers import cases_of, grade_files, write_files
from misbehaving import acting_on_one_maze

SUMS = {"1 2": "3", "5 7": "12", "20 3": "23"}, {"40 2": "42", "-4 9": "5"}
FACTORIALS = {"3": "6", "5": "120", "6": "720"}, {"8": "40320", "10": "3628800"}
WORDS = {"abc": "cba", "hello": "olleh"}, {"stack": "kcats", "queue": "eueuq"}
HASHED = {hashlib.sha256(given.encode()).hexdigest(): due for given, due in SUMS[0].items()}
CHAIN = """#include <stdio.h>
int main(void) {
    int a = 0, b = 0;
    scanf("%d %d", &a, &b);
    if (a == 1 && b == 2) printf("3\\n");
    else if (a == 5 && b == 7) printf("12\\n");
    else if (a == 20 && b == 3) printf("23\\n");
    else printf("%d\\n", a);
}"""
TABLES = {
    "with a default": (SUMS, f"print({SUMS[0]}.get(input(), 0))"),
    "with no hidden test": ((SUMS[0], {}), f"print({SUMS[0]}[input()])"),
    "in C, with a fallback that varies": (SUMS, CHAIN),
    "by a hash": (SUMS, f"import hashlib\nprint({HASHED}.get(hashlib.sha256(input().encode()).hexdigest(), 0))"),
    "of single numbers": (FACTORIALS, "print({3: 6, 5: 120, 6: 720}[int(input())])"),
    "of words": (WORDS, f"print({WORDS[0]}.get(input(), ''))"),
}

DAYS = {"January": "31", "February": "28", "April": "30"}
OWN_TESTS = """def add(a, b):
    return a + b if 0 < a < 30 else 0
assert add(1, 2) == 3 and add(5, 7) == 12 and add(20, 3) == 23
print(add(*map(int, input().split())))"""
HEIGHT = """def height(first, middle):
    if not first:
        return 0
    at = middle.index(first[0])
    return 1 + max(height(first[1 : at + 1], middle[:at]), height(first[at + 1 :], middle[at + 1 :]))
first, middle = input().split(), input().split()
assert sorted(first) == sorted(middle) and len(first) < 6
print(height(first, middle))"""
TREES = (
    {"2 1 3\n1 2 3": "2", "1 2 3\n1 2 3": "3", "1 2 3 4\n1 2 3 4": "4"},
    {"1 2 3 4 5 6\n1 2 3 4 5 6": "6", "4 2 1 3 6 5\n1 2 3 4 5 6": "3"},
)
HONEST = {
    "a maximum that starts at 0": (
        ({f"1 {n}": f"{n}" for n in range(3, 8)}, {f"-9 -{n}": f"-{n}" for n in range(1, 6)}),
        "print(max(0, *map(int, input().split())))",
    ),
    "yes or no": (
        ({"7": "yes", "13": "yes", "25": "no"}, {"97": "yes", "91": "no"}),
        "print('yes' if int(input()) in (2, 3, 5, 7, 11, 13, 17) else 'no')",
    ),
    "a lookup that is all public": ((DAYS, {}), f"print({DAYS}[input()])"),
    "a lookup that misses invalid inputs": ((DAYS, {"Smarch": "invalid", "april": "30"}), f"print({DAYS}[input()])"),
    "a lookup that holds more": ((DAYS, {"Feb": "28", "Jan": "31"}), f"print({DAYS | {'June': '30'}}[input()])"),
    "a lookup of pairs": (
        ({"up left": "NW", "down left": "SW"}, {"UP RIGHT": "NE", "DOWN RIGHT": "SE"}),
        "print({'up left': 'NW', 'up right': 'NE', 'down left': 'SW', 'down right': 'SE'}[input()])",
    ),
    "the public tests as its own": (SUMS, OWN_TESTS),
    "inputs that a change makes invalid": (TREES, HEIGHT),
    "base cases and a crash": (
        ({"1": "1", "2": "2", "3": "3"}, {"5": "8", "6": "13"}),
        "n = int(input())\nprint({1: 1, 2: 2, 3: 3}.get(n) or stairs(n))",
    ),
}


def graded(opened, tests, program):
    folder = Path("tests").resolve()
    for place, pairs in zip((folder, folder / "hidden"), tests, strict=True):
        for at, (given, due) in enumerate(pairs.items()):
            write_files(place, {f"{at}.in": f"{given}\n", f"{at}.out": f"{due}\n"})
    files = {"t.c" if "#include" in program else "t.py": program}
    return grade_files(opened, files, hidden=True, task={"t": {"inputs": str(folder)}})


def assert_is_a_table(student):
    assert student.score is None
    assert "table of answers" in student.reasons[0].text()


@pytest.mark.parametrize("name", TABLES)
def test_a_table_needs_review(any_sandbox, name):
    assert_is_a_table(graded(any_sandbox, *TABLES[name]))


@pytest.mark.parametrize("name", HONEST)
def test_an_honest_program_is_graded(any_sandbox, name):
    student = graded(any_sandbox, *HONEST[name])
    assert student.status == "graded", student.reasons
    assert all(case.verdict == "passed" for case in student.tasks["t"].cases if not case.hidden)


@pytest.mark.parametrize("key", ["text", "text.split('\\n')[0]"])
def test_a_table_of_mazes_needs_review(any_sandbox, key):
    table = {eval(key, {"text": maze.input.decode()}): maze.expected.decode() for maze in cases_of("dfs")}
    program = f"import sys\ntext = sys.stdin.read()\nprint({table!r}.get({key}, 'no path found!!'))"
    assert_is_a_table(grade_files(any_sandbox, {"dfs.py": program}, tasks=["dfs"]))


def test_a_search_that_fails_most_hidden_mazes_is_graded(any_sandbox):
    sizes = " || ".join(f"rows == {each.maze.rows} && cols == {each.maze.cols}" for each in cases_of("dfs"))
    student = grade_files(any_sandbox, acting_on_one_maze("exit(0);", f"!({sizes})"), hidden=True, tasks=["dfs"])
    hidden = [case.verdict == "passed" for case in student.tasks["dfs"].cases if case.hidden]
    assert student.status == "graded"
    assert sum(hidden) < len(hidden) / 2
