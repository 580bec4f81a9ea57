"""A test is a command: arguments, files, the error stream, the exit status and a checker."""

from pathlib import Path

import pytest
from helpers import mazegrade, outcome, results_in, verdicts, write_files

from grader.support.errors import InputError

SUMS = {"t/a.in": "1 2\n", "t/a.out": "3\n", "t/b.in": "5 7\n", "t/b.ans": "12\n"}
TOTAL = "sum(map(int, {}.read().split()))"
FROM_STDIN = "import sys\nprint(" + TOTAL.format("sys.stdin") + ")"
IN_FILES = "open('output.txt', 'w').write(str(" + TOTAL.format("open('input.txt')") + "))"
BY_ARGUMENTS = "import sys\nopen(sys.argv[2], 'w').write(str(" + TOTAL.format("open(sys.argv[1])") + "))"
FILES = {"arguments": ["input.txt", "output.txt"], "input_file": "input.txt", "output_file": "output.txt"}


@pytest.mark.parametrize(
    ("keys", "code", "score"),
    [
        (FILES, IN_FILES, 50),
        (FILES, BY_ARGUMENTS, 50),
        (FILES, IN_FILES.replace("input", "Input").replace("output", "OUTPUT"), 50),
        (FILES, IN_FILES.replace("'input.txt'", r"r'C:\hw\input.txt'"), 50),
        (FILES, FROM_STDIN, 40),
        (FILES, IN_FILES.replace("sum(", "max("), 0),
        ({}, IN_FILES, 40),
        ({}, BY_ARGUMENTS, 40),
        ({}, "print(" + TOTAL.format("open(input('File? '))") + ")", 40),
    ],
)
def test_the_tasks_channel_earns_all_and_another_the_formats_credit(course, keys, code, score):
    assert outcome(course(SUMS, inputs="t", **keys)({"t.py": code})) == score


def test_arguments_are_words_that_no_shell_sees(course):
    files = {
        "t/a.args": "'two words' $HOME; * \"\"\r\n",
        "t/a.out": "two words|$HOME;|*|",
        "t/b.in": "",
        "t/b.out": "usual",
    }
    grade = course(files, inputs="t", arguments=["usual"])
    assert outcome(grade({"t.py": "import sys\nprint('|'.join(sys.argv[1:]))"})) == 50


def test_a_tests_files_arrive_byte_for_byte(course):
    files = {"t/a.files/in/x.bin": b"\xff\r\n\0", "t/a.files/y.in": "", "t/a.out": "ff0d0a00"}
    assert outcome(course(files, inputs="t")({"t.py": "print(open('in/x.bin', 'rb').read().hex())"})) == 50


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ("sys.stderr.write('error: no such key\\n'); sys.exit(2)", "passed"),
        ("sys.stderr.write('Error - no such key.'); sys.exit(2)", "wrong_format"),
        ("print('error: no such key'); sys.exit(2)", "wrong_format"),
        ("sys.stderr.write('error: no such key\\n')", "wrong_answer"),
        ("sys.stderr.write('error: empty\\n'); sys.exit(2)", "wrong_answer"),
    ],
)
def test_the_error_stream_and_the_status_count_where_a_test_names_them(course, code, verdict):
    files = {
        "t/bad.in": "x\n",
        "t/bad.err": "error: no such key\n",
        "t/bad.status": "2\n",
        "t/ok.in": "1\n",
        "t/ok.out": "1",
    }
    program = f"import sys\nif input() == '1':\n    print(1)\n    sys.exit(9)\n{code}"
    assert verdicts(course(files, inputs="t")({"t.py": program}).tasks["t"]) == {"bad": verdict, "ok": "passed"}


def test_void_main_ends_with_status_zero_as_in_visual_studio(course):
    grade = course({"t/a.in": "", "t/a.out": "hello", "t/a.status": "0"}, inputs="t")
    assert outcome(grade({"t.c": '#include <stdio.h>\nvoid main() { printf("hello"); }'})) == 50
    assert outcome(grade({"t.c": '#include <stdio.h>\nvoid main() { printf("hello"); return; }'})) == 50


def test_a_failing_unittest_is_no_pass(course):
    code = (
        "import unittest\nclass T(unittest.TestCase):\n    def test(self): self.fail()\nprint('done')\nunittest.main()"
    )
    assert outcome(course({"t/a.in": "", "t/a.out": "done"}, inputs="t")({"t.py": code})) == ["review.own-tests-fail"]


DIVISORS = {
    "t/a.in": "12\n",
    "t/a.ans": "2\n",
    "t/b.in": "35\n",
    "t/b.ans": "5\n",
    "t/secret/c.in": "9\n",
    "t/secret/c.ans": "3",
}
CHECKER = """import sys
number, words = int(open(sys.argv[1]).read()), sys.stdin.read().split()
if len(words) == 1 and 1 < int(words[0]) < number and number % int(words[0]) == 0:
    sys.exit(42)
open(sys.argv[3] + "teammessage.txt", "w").write("That is no <b>divisor</b>.")
open(sys.argv[3] + "judgemessage.txt", "w").write("staff-only " + open(sys.argv[2]).read())
sys.exit(43)
"""
LARGEST = "n = int(input())\nprint(max(d for d in range(1, n) if n % d == 0))"


def test_a_checker_accepts_any_right_answer_and_speaks_to_each_side(any_sandbox):
    settings = "[task.t]\ninputs = 't'\nchecker = 'check.py'\n"
    students = {"class/largest/t.py": LARGEST, "class/same/t.py": "print(input())"}
    write_files(Path(), DIVISORS | students | {"check.py": CHECKER, "mazegrade.toml": settings})
    sandbox = "--sandbox", any_sandbox.backend.name
    assert mazegrade("grade", "class", *sandbox).returncode == 0
    assert {id: student["score"] for id, student in results_in().items()} == {"largest": 50, "same": 0}
    page = Path("mazegrade-report/feedback/same.html").read_text("utf-8")
    assert ("no &lt;b&gt;divisor" in page, "staff-only" in page) == (True, False)
    assert any("staff-only" in page.read_text("utf-8") for page in Path("mazegrade-report").rglob("same*.html"))
    assert mazegrade("init", "--source", "../g", *sandbox).returncode == 0
    assert not list(Path("template").rglob("c.*"))
    Path("template/t.c").unlink()
    write_files(Path("template"), {"t.py": LARGEST})
    assert mazegrade("check", *sandbox, cwd="template").returncode == 0


@pytest.mark.parametrize(
    ("code", "score"),
    [
        (LARGEST.replace("input()", "input('A number? ')"), 40),
        ("print('Enter it:')\n" + LARGEST.replace("print(", "print('Divisor:', "), 40),
        (LARGEST.replace("input()", "input(f'Number {1}: ')"), 40),
        ("print(input('A number? '))", 0),
    ],
)
def test_a_prompt_costs_only_the_format_under_a_checker(course, code, score):
    assert outcome(course(DIVISORS | {"check.py": CHECKER}, inputs="t", checker="check.py")({"t.py": code})) == score


def test_a_checker_that_crashes_gives_no_score(course):
    student = course(DIVISORS | {"check.py": CHECKER}, inputs="t", checker="check.py")({"t.py": "print('x' + input())"})
    assert (student.status, student.score) == ("not_graded", None)
    assert "checker failed" in student.reasons[0].text()


def test_a_checker_that_hangs_stops_the_run(course):
    files = DIVISORS | {"check.py": "import time\ntime.sleep(5)", "s.py": LARGEST}
    with pytest.raises(InputError, match=r"task\.t\.checker: .*failed on the test"):
        course(files, {"limits": {"wall_seconds": 0.2}}, inputs="t", checker="check.py", solution="s.py")


def test_a_checker_that_takes_anything_is_refused(course):
    with pytest.raises(InputError, match="accepts an empty output"):
        course(DIVISORS | {"check.c": "int main() { return 42; }"}, inputs="t", checker="check.c")


@pytest.mark.parametrize(("file", "scale"), [("score_multiplier.txt", 0.25), ("score.txt", 10)])
def test_a_checker_can_give_a_part_of_the_credit(course, file, scale):
    checker = f"import sys\nopen(sys.argv[3] + '{file}', 'w').write(str({scale} * len(input())))\nsys.exit(42)"
    grade = course({"t/a.in": "1", "t/a.ans": "abcd", "check.py": checker}, inputs="t", checker="check.py")
    assert [outcome(grade({"t.py": f"input(); print('{text}')"})) for text in ("wxyz", "w")] == [50, 12.5]


def test_a_task_whose_tests_are_all_hidden_is_graded_and_shows_none(course):
    grade = course({"t/secret/a.in": "1 2\n", "t/secret/a.ans": "3\n"}, inputs="t")
    assert outcome(grade({"t.py": FROM_STDIN})) == 50
    [case] = grade({"t.py": FROM_STDIN.replace("sum(", "max(")}).tasks["t"].cases
    assert (case.hidden, case.verdict, case.input) == (True, "wrong_answer", None)


@pytest.mark.parametrize(
    ("files", "keys", "words"),
    [
        ({"t/a.args": "'open"}, {}, "cannot be split"),
        ({"t/a.status": "zero"}, {}, "one whole number"),
        ({"t/a.ans": "3"}, {}, "same name"),
        ({"t/a.files": ""}, {}, "must be a folder"),
        ({}, {"output_file": "../x"}, "no folder"),
        ({}, {"input_file": "a", "output_file": "A"}, "not be the input's file"),
        ({}, {"checker": "none.py"}, "checker: .*does not exist"),
        ({}, {"input": {"driver": ["main.c"]}}, "name a driver in `given`"),
    ],
)
def test_a_mistake_in_a_test_is_named(course, files, keys, words):
    with pytest.raises(InputError, match=words):
        course(SUMS | files, inputs="t", **keys)


def test_a_slow_program_earns_the_light_tests_whatever_their_order(course):
    files = {}
    for number in range(5):
        for name, n in ("large", 9_000_000_000 + number), ("small", 10 + number):
            files |= {f"t/{number}-{name}.in": f"{n}\n", f"t/{number}-{name}.out": f"{2 * n}\n"}
    code = '#include <stdio.h>\nint main(void) { long n, i; scanf("%ld", &n);\n'
    code += 'for (i = 0; i < n; i++);\nprintf("%ld\\n", i + n); }\n'
    assert outcome(course(files, {"limits": {"cpu_seconds": 0.2}}, inputs="t", rules={})({"t.c": code})) == 25
