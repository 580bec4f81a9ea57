"""A crash is traced to the student's own line."""

import pytest
from helpers import PROGRAMS, changed, grade_files, verdicts

from grader.engine.reruns import Reruns


def program(name, *edits):
    text = (PROGRAMS / "mistakes" / name).read_text("utf-8")
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        text = changed(text, old, new)
    return text


def on_one_row(name, statement):
    """The program, with a statement that runs on mazes of one row."""
    place = {"dfs.c": "    mark[1][1] = 1;", "dfs.cpp": "    maze[1][1] = 2;", "Bfs.java": "        while (!queue"}[
        name
    ]
    return program(name, place, f"if (rows == 1) {{ {statement} }}\n{place}")


# In each, the line that fails is marked HERE.
CRASHES = {
    "overrun": (
        {"내 과제/my dfs.c": program("dfs.c", "ROOM 2600", "ROOM 100", "{r, c, d}; }", "{r, c, d}; } // HERE")},
        ("index 100", "overrun"),
    ),
    "in-a-header": (
        {
            "dfs.c": '#include "lib/my stack.h"\n' + on_one_row("dfs.c", "spoil();"),
            "lib/my stack.h": "#include <stdlib.h>\nvoid spoil() {\nint *p = malloc(4); free(p);\nfree(p); // HERE\n}",
        },
        ("double-free", "bad-pointer"),
    ),
    "null": ({"dfs.c": on_one_row("dfs.c", "int *p = 0; *p = 1; /* HERE */")}, ("null pointer", "bad-pointer")),
    "division": ({"dfs.c": on_one_row("dfs.c", "top = cols / (rows - 1); /* HERE */")}, ("division by zero", None)),
    "assertion": (
        {"dfs.c": "#include <assert.h>\n" + on_one_row("dfs.c", "assert(rows > 1); /* HERE */")},
        ("Assertion `rows > 1' failed", None),
    ),
    "recursion": (
        {
            "dfs.c": "int down(int n) { return n < 9999999 ? down(n + 1) : 0; } // HERE\n"
            + on_one_row("dfs.c", "down(0);")
        },
        ("stack-overflow", "recursion"),
    ),
    "c++": ({"dfs.cpp": on_one_row("dfs.cpp", "maze.at(99); /* HERE */")}, ("std::out_of_range", "overrun")),
    "java": (
        {
            "Bfs.java": on_one_row("Bfs.java", "Stack.take();"),
            "Stack.java": "class Stack {\nstatic void take() {\nnew java.util.Stack<String>().pop(); // HERE\n}}",
        },
        ("EmptyStackException", "end-of-input"),
    ),
    "python": (
        {
            "dfs.py": "from lib.queue import take\ntake()\n" + program("dfs.py"),
            "lib/queue.py": "def take():\n    try:\n        [].pop()\n    except IndexError:\n"
            "        raise Exception('queue is empty')  # HERE\n",
        },
        ("Exception: queue is empty", "end-of-input"),
    ),
    "python-library": (
        {"dfs.py": "import queue\nqueue.Queue().get_nowait()  # HERE\n" + program("dfs.py")},
        ("Empty", "end-of-input"),
    ),
}


IN_EACH_SANDBOX = ["in-a-header", "java", "python"]


@pytest.mark.parametrize("crash", IN_EACH_SANDBOX)
def test_a_crash_is_traced_in_each_sandbox(each_sandbox, crash):
    assert_traced(each_sandbox, crash)


@pytest.mark.parametrize("crash", [crash for crash in CRASHES if crash not in IN_EACH_SANDBOX])
def test_a_crash_is_traced_to_the_students_line(any_sandbox, crash):
    assert_traced(any_sandbox, crash)


def assert_traced(sandbox, crash):
    files, (cause, kind) = CRASHES[crash]
    task = "bfs" if "Bfs.java" in files else "dfs"
    cases = grade_files(sandbox, files, tasks=[task]).tasks[task].cases
    site = next(case.site for case in cases if case.site)
    assert "HERE" in files[site.file].splitlines()[site.line - 1]
    assert cause in site.cause
    assert (site.meaning and site.meaning.id) == (kind and f"crash.{kind}")


def test_sanitizers_change_no_score(grade, monkeypatch):
    sanitized = grade(CRASHES["overrun"][0], tasks=["dfs"])
    monkeypatch.setattr(Reruns, "sanitize", lambda *_: None)
    plain = grade(CRASHES["overrun"][0], tasks=["dfs"])
    assert (plain.score, verdicts(plain.tasks["dfs"])) == (sanitized.score, verdicts(sanitized.tasks["dfs"]))
