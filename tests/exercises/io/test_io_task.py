import pickle
import shutil

import pytest
from helpers import verdicts, write_files

from grader.course.scoring import score_student
from grader.course.settings import course_from
from grader.grading.student import Grader, grade_student
from grader.grading.suite import course_suite
from grader.lms.submission import Handin
from grader.support.errors import InputError

SUM = "import sys\nprint(sum(map(int, sys.stdin.read().split())))\n"
INPUTS = {"t/one.in": "1 2\n", "t/two.in": "5 5\n", "t/hidden/three.in": "0 4\n"}


@pytest.fixture
def prepared(tmp_path, any_sandbox):
    def prepare(files, sandboxes=(any_sandbox.backend.name,), others=None, **keys):
        write_files(tmp_path, files)
        tasks = {"sum": {"inputs": "t", "solution": "s/sum.py"} | keys} | (others or {})
        suite = course_suite(course_from({"task": tasks}, tmp_path), hidden=True)
        suite.prepare(sandboxes, print)
        return suite

    return prepare


@pytest.fixture
def graded(any_sandbox):
    def grade(suite, files):
        handin = Handin({name: text.encode() for name, text in files.items()})
        record = grade_student(Grader(suite, any_sandbox.backend, any_sandbox.toolchain), handin, {})
        return score_student("student", record, suite.course)

    return grade


def test_the_solution_runs_again_only_when_it_or_an_input_changes(prepared):
    first = prepared(INPUTS | {"s/sum.py": SUM})
    assert prepared({}, sandboxes=()).fingerprint == first.fingerprint
    assert prepared({"s/sum.py": SUM + "print(0)"}).fingerprint != first.fingerprint
    [changed, *_] = prepared({"s/sum.py": SUM, "t/one.in": "4 4"}).course.tasks["sum"].task.cases(None)
    assert (changed.input, changed.expected) == (b"4 4\n", b"8\n")


def test_the_fingerprint_is_known_without_running_the_solution(prepared, tmp_path):
    after = prepared(INPUTS | {"s/sum.py": SUM})
    shutil.rmtree(tmp_path / ".mazegrade-private")
    settings = {"task": {"sum": {"inputs": "t", "solution": "s/sum.py"}}}
    assert course_suite(course_from(settings, tmp_path), hidden=True).fingerprint == after.fingerprint


def test_a_prepared_task_needs_no_file(prepared, graded, tmp_path):
    sent = pickle.dumps(prepared(INPUTS | {"s/sum.py": SUM}))
    for folder in tmp_path.iterdir():
        shutil.rmtree(folder)
    assert graded(pickle.loads(sent), {"mine.py": SUM}).score == 50


@pytest.mark.parametrize(
    ("solution", "words"),
    [
        ("print(8 // int(input()[0]))", r"(?s)solution: it fails on hidden/three\.in.*ZeroDivisionError"),
        ("raise SystemExit(1)", r"fails on hidden/three\.in. It ended with status 1"),
        ("print(", "it does not build"),
        ("input()", "it prints nothing"),
    ],
)
def test_a_failing_solution_stops_the_run(prepared, solution, words):
    with pytest.raises(InputError, match=words):
        prepared(INPUTS | {"s/sum.py": solution})


def test_an_input_of_many_megabytes(prepared, graded):
    suite = prepared({"t/small.in": "1\n", "t/large.in": "1234567\n" * 700_000, "s/sum.py": SUM})
    assert verdicts(graded(suite, {"sum.py": SUM}).tasks["sum"]) == {"large": "passed", "small": "passed"}


def test_a_misspelt_prompt_costs_only_the_format(prepared, graded):
    suite = prepared(INPUTS | {"s/sum.py": "print('Type the numbers: ', end='')\n" + SUM})
    student = graded(suite, {"sum.py": "print('Type the nubmers')\n" + SUM})
    assert (student.score, set(verdicts(student.tasks["sum"]).values())) == (40, {"wrong_format"})


def test_nobody_fails_for_an_input_with_no_final_newline(prepared, graded):
    suite = prepared({"t/a.in": "ab", "t/a.out": "2"})
    assert graded(suite, {"sum.py": "import sys\nprint(sys.stdin.read().index('\\n'))"}).score == 50


@pytest.mark.parametrize(("strict", "verdict"), [(False, "passed"), (True, "time_limit")])
def test_a_strict_course_does_not_end_the_last_line(tmp_path, graded, strict, verdict):
    write_files(tmp_path, {"t/a.in": "ab", "t/a.out": "2"})
    settings = {"strict": strict, "limits": {"cpu_seconds": 0.1}, "task": {"sum": {"inputs": "t"}}}
    counts = "#include <stdio.h>\nint main() { int n = 0; while (getchar() != '\\n') n++; printf(\"%d\", n); }"
    student = graded(course_suite(course_from(settings, tmp_path), hidden=False), {"sum.c": counts})
    assert verdicts(student.tasks["sum"]) == {"a": verdict}


def test_a_program_that_looks_for_a_file_or_a_library_needs_review(prepared, graded):
    suite = prepared(INPUTS | {"s/sum.py": SUM})
    for text, reason in (
        ("print(open('input.txt').read())", "review.other-file"),
        ("import numpy\nprint(1)", "lacks.library"),
    ):
        student = graded(suite, {"sum.py": text})
        assert (student.score, [each.id for each in student.reasons]) == (None, [reason])


def test_an_unclear_program_is_never_taken_for_a_missing_one(prepared, graded):
    suite = prepared(INPUTS | {"s/sum.py": SUM}, others={"echo": {"inputs": "t", "solution": "s/sum.py"}})
    assert graded(suite, {"hw.py": SUM}).status == "needs_review"
    assert graded(suite, {"sum.py": SUM}).score == 50
