"""The keys that any task has: `files`, `given`, `flags`, `make`, `no-warnings` and `[docker] packages`."""

from pathlib import Path

import pytest
from helpers import mazegrade, outcome, results_in, sample, set_up_course, write_files

from grader.support.errors import InputError

SUMS = {"t/a.in": "1 2\n", "t/a.out": "3\n", "t/b.in": "5 7\n", "t/b.out": "12\n"}
MAXIMA = {"u/a.in": "1 2\n", "u/a.out": "2\n", "u/b.in": "7 5\n", "u/b.out": "7\n"}
SCRIPT = "print({}(map(int, input().split())))"
HEADER = "int add(int a, int b);\n"
MAIN = """#include <stdio.h>
#include "add.h"
int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d", add(a, b)); }
"""
ADD = '#include "add.h"\nint add(int a, int b) { return a + b; }\n'
MAKEFILE = "all: adder\nadder: main.o add.o\n\t$(CC) -o $@ $^\n"
PROJECT = {"main.c": MAIN, "add.c": ADD, "add.h": HEADER}
MAKE = {"target": "all", "runs": "./adder"}


def test_patterns_name_each_tasks_files(course):
    tasks = {"first": {"inputs": "t", "files": ["*_1.*"]}, "second": {"inputs": "u", "files": "*_2.*"}}
    grade = course(SUMS | MAXIMA, {"task": tasks})
    first = {"hw/HW3_1.py": "from helper import f\n" + SCRIPT.format("f"), "hw/helper.py": "f = sum"}
    assert outcome(grade(first | {"hw/hw3_2.py": SCRIPT.format("max")})) == 100
    assert outcome(grade(first)) == 50
    assert outcome(grade(first | {"hw/two.py": SCRIPT.format("max")})) == ["review.misnamed"]


def test_two_tasks_grade_one_program(course):
    tasks = {"dfs": {}, "invalid": {"inputs": "t", "files": ["*.py"]}}
    grade = course({"t/a.in": "0 0\n", "t/a.status": "3"}, {"task": tasks, "mazes": {"hidden": False}})
    guard = "import io, sys\ntext = sys.stdin.read()\nif text == '0 0\\n': sys.exit(3)\nsys.stdin = io.StringIO(text)\n"
    assert outcome(grade({"main.py": guard + sample("right-python/dfs.py")})) == 100


def test_an_edited_copy_of_a_given_main_never_counts(course):
    grade = course(SUMS | {"given/main.c": MAIN, "given/add.h": HEADER}, inputs="t", given=["given"])
    wrong = ADD.replace("+", "*")
    assert outcome(grade({"add.c": ADD})) == 50
    assert outcome(grade(PROJECT | {"add.c": wrong, "main.c": MAIN.replace("add(a, b)", "a + b + 0 * add(a, b)")})) == 0


def test_given_files_without_main_replace_the_students_copies(course):
    files = {"g/add.c": ADD, "g/add.h": HEADER, "g/zero.txt": "0"}
    grade = course(SUMS | files, inputs="t", given=["g/*"])
    assert outcome(grade({"src/main.c": MAIN})) == 50
    assert outcome(grade({"main.c": MAIN, "ADD.c": ADD.replace("+", "*")})) == 50
    assert outcome(grade({"t.py": "print(int(open('zero.txt').read()) + sum(map(int, input().split())))"})) == 50
    assert grade({"main.c": MAIN}).tasks["t"].files == ["main.c"]


def test_a_hidden_given_file_grades_and_stays_out_of_the_template(any_sandbox):
    secret = MAIN.replace("add(a, b)", "add(b, a) /* secret trick */")
    files = {"given/main.c": MAIN, "given/add.h": HEADER, "given/hidden/main.c": secret, "about.md": "Add **two**."}
    settings = "[task.t]\ninputs = 't'\ngiven = ['given']\ndescription = 'about.md'\n"
    write_files(Path(), SUMS | files | {"mazegrade.toml": settings})
    assert mazegrade("init", "--source", "../g").returncode == 0
    texts = {path.name: path.read_text("utf-8") for path in Path("template").rglob("*") if path.is_file()}
    assert not any("secret trick" in text for text in texts.values())
    assert all(words in texts["README.md"] for words in ("Add **two**.", "int add(int a, int b);", "Write `t` in C."))
    assert texts["t.c"].startswith('#include "add.h"')
    Path("template/t.c").write_text(ADD)
    assert mazegrade("check", cwd="template").returncode == 0


def test_a_compiler_never_quotes_a_hidden_file(course):
    secret = '#include "add.h"\nint main(void) {\n    return add(41, 43) - 84;\n}\n'
    grade = course(SUMS | {"hidden/main.c": secret}, inputs="t", given=["hidden/main.c"])
    task = grade({"add.c": "int add(int a) { return a; }", "add.h": "int add(int a);"}).tasks["t"]
    assert "too many arguments" in task.build_log
    assert "41, 43" not in task.build_log


def test_flags_reach_the_compiler(course):
    code = '#include <stdio.h>\nint main(void) { int a, b, unused; scanf("%d %d", &a, &b); printf("%d", a OP b); }'
    assert outcome(course(SUMS, inputs="t", flags="-DOP=+ -lpthread")({"t.c": code})) == 50
    strict = course(SUMS, inputs="t", flags=["-DOP=+", "-Wall", "-Werror"])
    assert outcome(strict({"t.c": code})) == 0
    assert outcome(strict({"t.c": code.replace(", unused", "").replace("scanf", "scanf_s")})) == 50
    assert outcome(strict({"t.py": SCRIPT.format("sum")})) == 50


@pytest.mark.parametrize(
    ("work", "due"),
    [
        (PROJECT | {"Makefile": MAKEFILE}, 50),
        ({f"hw/{name}": text for name, text in PROJECT.items()} | {"hw/makefile": MAKEFILE.replace("\n", "\r\n")}, 50),
        (PROJECT | {"Makefile": MAKEFILE, "test.c": "int main() { return 1; }"}, 50),
        (PROJECT | {"Makefile": MAKEFILE, "main.c": "#include <conio.h>\n" + MAIN.replace("scanf", "scanf_s")}, 50),
        (PROJECT | {"Makefile": MAKEFILE, "add.c": ADD.replace(";", "")}, 0),
        (PROJECT | {"Makefile": MAKEFILE.replace("adder", "other")}, ["review.not-made"]),
        (PROJECT | {"Makefile": MAKEFILE.replace("$(CC)", "gcc-99")}, ["review.make-failed"]),
        (PROJECT | {"Makefile": "all:\n\tsleep 20\n"}, ["case.build-limit"]),
        (PROJECT, ["review.no-makefile"]),
    ],
)
def test_a_students_makefile_builds_the_program(course, work, due):
    assert outcome(course(SUMS, {"limits": {"compile_seconds": 2}}, inputs="t", make=MAKE)(work)) == due


def test_a_given_makefile_replaces_the_students_and_keeps_the_crash_line(each_sandbox, tmp_path):
    files = SUMS | {"g/Makefile": "all:\n\tgcc -O2 src/*.c -o adder\n"}
    grade = set_up_course(each_sandbox, tmp_path, files, inputs="t", make=MAKE, given=["g/Makefile"])
    work = {f"hw/src/{name}": text for name, text in PROJECT.items()}
    assert outcome(grade(work)) == outcome(grade(work | {"hw/Makefile": "all:\n\tfalse\n"})) == 50
    crashing = work | {"hw/src/add.c": ADD.replace("a + b", "*(volatile int *) 0")}
    assert {(case.site.file, case.site.line) for case in grade(crashing).tasks["t"].cases} == {("hw/src/add.c", 2)}


IN_C = """#include <stdio.h>
#pragma warning(disable: 4996)
int main(void) {
%s
int a, b; scanf("%%d %%d", &a, &b); printf("%%d", a + b); }"""
IN_PYTHON = "a, b = map(int, input().split())\nprint(a + b)\nc = 0\n%s"
IN_JAVA = """import java.util.*;
public class T { public static void main(String[] x) {
Scanner in = new Scanner(System.in);
%s
System.out.print(in.nextInt() + in.nextInt()); } }"""


@pytest.mark.parametrize(
    ("name", "clean", "warned"),
    [("t.c", IN_C, "int x;"), ("t.py", IN_PYTHON, "c is 1"), ("T.java", IN_JAVA, "new ArrayList().add(1);")],
    ids=["c", "python", "java"],
)
def test_a_warning_breaks_its_rule_at_its_line(course, name, clean, warned):
    grade = course(SUMS, inputs="t", rules={"no-warnings": 0.2})
    assert outcome(grade({name: clean % ""})) == 50
    student = grade({name: clean % warned})
    assert (student.score, [(each.file, each.line) for each in student.tasks["t"].broken_rules]) == (40, [(name, 4)])


def test_a_listed_package_is_in_the_image_and_can_be_imported(open_sandbox, tmp_path):
    settings = {"docker": {"packages": ["python3-six"]}}
    grade = set_up_course(open_sandbox("docker"), tmp_path, SUMS, settings, inputs="t")
    assert outcome(grade({"t.py": "import six\n" + SCRIPT.format("sum")})) == 50


@pytest.mark.parametrize(
    ("settings", "keys", "words"),
    [
        ({"docker": {"packages": ["a; rm"]}}, {}, "name of a Debian package"),
        ({}, {"make": {"target": "all"}}, "it needs `runs`"),
        ({}, {"flags": 3}, "it must be a list in .* or a table"),
        ({}, {"given": ["../x.c"]}, "must lie in"),
    ],
)
def test_a_bad_key_is_refused(course, settings, keys, words):
    with pytest.raises(InputError, match=words):
        course(SUMS, settings, inputs="t", **keys)


def test_a_makefile_in_a_download_may_write_into_a_folder_with_no_source(any_sandbox):
    makefile = "all:\n\tcc -c add.c -o objects/add.o\n\tcc main.c objects/add.o -o adder\n"
    work = {
        f"class/right/{name}": text for name, text in (PROJECT | {"Makefile": makefile, "objects/.keep": ""}).items()
    }
    write_files(Path(), SUMS | work | {"mazegrade.toml": "[task.t]\ninputs = 't'\nmake.runs = './adder'\n"})
    mazegrade("grade", "class", "--sandbox", any_sandbox.backend.name)
    assert results_in()["right"]["score"] == 50
