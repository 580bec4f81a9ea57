"""Which files are which task's program."""

import pytest
from helpers import changed, handout_hints, sample

from grader.programs.finding.discovery import discover
from grader.sources.program import Program
from grader.sources.source import Source

DFS, BFS = sample("right-c/dfs.c"), sample("right-c/bfs.c")
DFS_PY, BFS_PY = sample("right-python/dfs.py"), sample("right-python/bfs.py")
DFS_JAVA, BFS_JAVA = sample("right-java/Dfs.java"), sample("right-java/Bfs.java")
USES_STACK = changed(DFS_JAVA, "int length = 0;", "int length = 0; Stack unused;")
HELLO = 'int main() { puts("hello"); }'
DEMO = "int top; int main() { for (int i = 0; i < 3; i++) top++; }"
NAMELESS = "int grid[9][9]; int main() { for (;;) grid[0][0]++; }"
CALLER = '#include "stack.h"\nint maze[9][9]; int main() { push(1); }'
STACK = {"stack.h": "void push(int);", "stack.c": '#include "stack.h"\nvoid push(int n) {}'}


def found(files, others=(), **pins):
    """For each task its files, the reason for a review, or None."""
    sources = [Source(path, text.encode()) for path, text in sorted(files.items())]
    return [
        " ".join(source.path for source in each.sources) if isinstance(each, Program) else each and each.reason.id
        for each in map(discover(sources, list(others), ["dfs", "bfs"], pins, handout_hints()).get, ["dfs", "bfs"])
    ]


def under(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


@pytest.mark.parametrize(
    ("dfs", "bfs"),
    [
        ("20231234_DFS.C", "20231234_Bfs.cpp"),
        ("깊이 우선.c", "너비 우선.c"),
        ("과제/스택 미로/소스.c", "과제/큐 미로/소스.c"),
        ("dfs_bfs/1.c", "dfs_bfs/2.c"),
        ("Project1/Project1/main.c", "Project2/Project2/main.c"),
        ("DFS/bfs_next/dfs.c", "DFS/bfs.c"),
        ("test.c", "test2.c"),
    ],
)
def test_names_decide_and_then_content(dfs, bfs):
    clutter = {"hello.c": HELLO, "stack_demo.c": DEMO, "x64/Debug/pch.cpp": '#include "pch.h"'}
    assert found({dfs: DFS, bfs: BFS} | clutter) == [dfs, bfs]


CASES = {
    "nothing": ({"hello.c": HELLO}, None, None),
    "one task": ({"a.c": DFS}, "a.c", None),
    "a copy": ({"dfs.c": DFS, "backup/dfs.c": DFS}, "dfs.c", None),
    "a test beside it": ({"dfs.c": DFS, "dfs_test.c": DFS + " "}, "dfs.c", None),
    "two versions": ({"dfs.c": DFS, "dfs_latest.c": DFS + " "}, "review.two-programs", None),
    "two languages": ({"dfs.c": DFS, "dfs.py": DFS_PY, "bfs.c": BFS}, "review.two-programs", "bfs.c"),
    "no hint": ({"a.c": NAMELESS, "bfs.c": BFS}, "review.which-task", "bfs.c"),
    "a demo and no hint": ({"a.c": NAMELESS, "stack.c": DEMO, "bfs.c": BFS}, "review.which-task", "bfs.c"),
    "both in one": ({"maze.c": DFS + BFS.replace("main", "second")}, "review.which-task", "review.which-task"),
    "both under one name": ({"dfs.c": DFS + BFS.replace("main", "second")}, "dfs.c", "review.which-task"),
    "main renamed": ({"1.c": changed(DFS, "main", "main1"), "2.c": BFS}, "review.no-main", "2.c"),
    "commented out": ({"dfs.c": f"/*{DFS}*/", "bfs.c": BFS}, "review.no-main", "bfs.c"),
    "main missing": ({"dfs.c": "int maze;"}, "dfs.c", None),
    "several files": ({"dfs.c": CALLER, "bfs.c": BFS, **STACK}, "dfs.c stack.h stack.c", "bfs.c"),
    "two projects": (
        under("dfs", {"main.c": CALLER, **STACK}) | under("bfs", {"main.c": CALLER, **STACK}),
        "dfs/main.c dfs/stack.h dfs/stack.c",
        "bfs/main.c bfs/stack.h bfs/stack.c",
    ),
    "two parts": (
        {"dfs.c": CALLER, "stack.h": "", "a.c": "void push(int a) {}", "b.c": "void push(int b) {}"},
        "review.two-parts",
        None,
    ),
    "a class": (
        {"dfs.cpp": '#include "S.h"\nint main() {}', "S.h": "class S { void f(); };", "x.cpp": "void S::f() {}"},
        "dfs.cpp S.h x.cpp",
        None,
    ),
    "Java packages": (
        {"src/a/Main.java": "package a;" + DFS_JAVA, "src/b/Main.java": "package b;" + BFS_JAVA},
        "src/a/Main.java",
        "src/b/Main.java",
    ),
    "Java helper": ({"Dfs.java": USES_STACK, "Stack.java": "class Stack {}"}, "Dfs.java Stack.java", None),
    "Java library class": (
        {"Dfs.java": "import java.util.Stack;\n" + USES_STACK, "Stack.java": "class Stack {}"},
        "Dfs.java",
        None,
    ),
    "Python module": (
        {"1.py": "import stack\n" + DFS_PY, "stack.py": "top = 0\nif __name__ == '__main__': pass", "2.py": BFS_PY},
        "1.py stack.py",
        "2.py",
    ),
    "Python package": (
        {"dfs.py": "from lib.s import S\n" + DFS_PY, "lib/__init__.py": "", "lib/s.py": "S = list()"},
        "dfs.py lib/__init__.py lib/s.py",
        None,
    ),
    "Python that only assigns": ({"1.py": DFS_PY.partition("if __name__")[0] + "done = main()"}, "1.py", None),
}


@pytest.mark.parametrize("name", CASES)
def test_what_is_found(name):
    files, *expected = CASES[name]
    assert found(files) == expected


def test_a_table_that_a_header_declares_brings_the_file_that_fills_it():
    main = '#include "moves.h"\nint maze[9][9]; int main() { return moves[1]; }'
    files = {"dfs.c": main, "moves.h": "int moves[2];", "moves.c": '#include "moves.h"\nint moves[2] = {1, 2};'}
    assert found(files)[0] == "dfs.c moves.h moves.c"


def test_an_included_source_is_not_compiled_twice():
    files = {"dfs.cpp": '#include "s.cpp"\nint main() { push(); }', "s.cpp": "void push() {}"}
    program = discover([Source(path, text.encode()) for path, text in files.items()], [], ["dfs"], {}, handout_hints())[
        "dfs"
    ]
    assert program.units == ("dfs.cpp",)


def test_code_in_another_kind_of_file_needs_review():
    assert found({"bfs.c": BFS}, ["dfs.txt", "report.pdf"]) == ["review.not-source", "bfs.c"]


@pytest.mark.parametrize("folder", [".mazegrade", "work/.mazegrade", "mazegrade-report"])
def test_our_own_folders_hold_no_program_for_a_task_called_maze(folder):
    assert discover([], [folder], ["maze"], {}, handout_hints()) == {"maze": None}


@pytest.mark.parametrize(
    ("pin", "taken"),
    [
        ("new/dfs.c", "hw/new/dfs.c"),
        ("hw\\old\\DFS.c", "hw/old/dfs.c"),
        ("dfs.c", "review.bad-pin"),
        ("x", "review.bad-pin"),
    ],
)
def test_a_pin_decides(pin, taken):
    assert found({"hw/old/dfs.c": DFS, "hw/new/dfs.c": DFS + " ", "bfs.c": BFS}, dfs=pin) == [taken, "bfs.c"]


MANY = {
    "c": lambda n: f"void f{n}() {{ f{n + 2}(); }}" if n % 2 else "int main() { f1(); }",
    "java": lambda n: f"class C{n} {{ C{n + 1} next; public static void main(String[] a) {{}} }}",
    "py": lambda n: f"import m{n + 1}\nprint(1)",
}


@pytest.mark.parametrize("ending", MANY)
def test_the_program_is_found_among_many_files(ending):
    files = {f"m{n}.{ending}": MANY[ending](n) + "\nx = 1;" * 50 for n in range(150)}
    files[f"dfs.{ending}"] = MANY[ending](1000)
    assert found(files)[0].split()[0] == f"dfs.{ending}"
