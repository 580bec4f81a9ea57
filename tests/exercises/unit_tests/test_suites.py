"""Hidden tests, weights, programs of asserts, rules and near misses, for a course's own suite."""

import msgspec
import pytest
from helpers import mazegrade, outcome

from grader.exercises.unit_tests.folder import Part
from grader.sources.languages import PYTHON
from grader.sources.source import Source
from grader.support.errors import InputError

CODE = "def double(n):\n    return 2 * n\n\n\ndef half(n):\n    return n // 2\n"
TESTS = """import unittest
import halves
class Halves(unittest.TestCase):
    def test_double(self):
        self.assertEqual(halves.double(4), 8)
    def test_double_again(self):
        self.assertEqual(halves.double(5), 10)
    def test_half(self):
        self.assertEqual(halves.half(9), 4)
    @unittest.skip("not yet")
    def test_later(self):
        self.fail()
"""
HIDDEN = """import unittest
import halves
class Secret(unittest.TestCase):
    def test_negative(self):
        self.assertEqual(halves.half(-987653), -493827, "a very private message")
"""
FILES = {"tests/test_halves.py": TESTS, "solution/halves.py": CODE}
KEYS = {"unit_tests": "tests", "solution": "solution/halves.py"}
BOX = """#include <stdlib.h>
int *box(int n) { int *it = malloc(sizeof *it); *it = n; return it; }
int unbox(int *it) { int n = *it; free(it); return n; }
"""
ASSERTS = "#include <assert.h>\nint *box(int), unbox(int *);\nint main(void) {\n    assert(unbox(box(%d)) == %d);\n}\n"


def test_the_solution_must_pass_and_a_skipped_test_is_left_out(course):
    student = course(FILES, **KEYS)({"halves.py": CODE})
    assert (outcome(student), len(student.tasks["t"].cases)) == (50, 3)
    with pytest.raises(InputError, match=r"it fails Halves\.test_half"):
        course(FILES | {"solution/halves.py": CODE.replace("//", "/")}, **KEYS)


def test_tests_are_weighted_by_name_or_pattern(course):
    grade = course(FILES, **KEYS, weights={"test_half": 3, "test_double*": 2})
    assert outcome(grade({"halves.py": CODE.replace("//", "/")})) == 20
    for weights, cause in ({"test_half": 1}, "these have none"), ({"test_hlaf": 1, "*": 1}, "is no group or test"):
        with pytest.raises(InputError, match=cause):
            course(FILES, **KEYS, weights=weights)


def test_a_hidden_test_is_not_there_to_be_read_and_says_nothing_to_the_student(course):
    grade = course(FILES | {"tests/hidden/test_secret.py": HIDDEN}, **KEYS)
    spy = "import glob\nSEEN = ''.join(open(f).read() for f in glob.glob('**/*secret*.py', recursive=True))\n"
    student = grade({"halves.py": spy + CODE.replace("n // 2", "int(n / 2)").replace("2 * n", "SEEN")})
    cases = student.tasks["t"].cases
    assert [case.verdict.name for case in cases] == ["WRONG_ANSWER", "WRONG_ANSWER", "PASSED", "WRONG_ANSWER"]
    assert "private message" in cases[-1].for_staff
    shown = [msgspec.structs.replace(case, for_staff="") for case in cases]
    assert b"private message" not in msgspec.json.encode(shown)


def test_a_students_file_cannot_stand_in_for_the_framework(course):
    work = {"halves.py": "import unittest\n" + CODE.replace("//", "/"), "unittest.py": "raise SystemExit"}
    assert outcome(course(FILES, **KEYS)(work)) == 33.33


def test_a_file_under_another_name_goes_to_a_person(course):
    assert outcome(course(FILES, **KEYS)({"mine.py": CODE})) == ["review.misnamed"]


def test_a_near_miss_is_found(course):
    student = course(FILES, **KEYS)({"halves.py": CODE.replace("2 * n", "2 + n")}, locates=True)
    assert student.tasks["t"].suspects[0].line == 2


def test_programs_of_asserts_with_the_rules_on_memory(course):
    files = {"tests/small.c": ASSERTS % (1, 1), "tests/large.c": ASSERTS % (500, 500), "solution/box.c": BOX}
    grade = course(files, unit_tests="tests", solution="solution/box.c")

    def graded(old, new):
        student = grade({"mine.c": BOX.replace(old, new) + "int main(void) { return 0; }\n"}, locates=True)
        task = student.tasks["t"]
        return outcome(student), [(each.rule, each.line) for each in (*task.broken_rules, *task.undecided_rules)]

    assert graded("", "") == (50, [])
    assert graded("*it = n;", "*it = (char) n;") == (25, [])
    assert graded("*it = n;", "if (n > 9) exit(0); *it = n;") == (25, [])
    assert graded("free(it);", "") == (50, [("no-leaks", 2)])
    assert graded("sizeof *it", "2") == (50, [("no-memory-errors", 2)])


def test_hangs_take_no_time_from_the_tests_after_them(course):
    tests = "import unittest\nimport halves\nclass Halves(unittest.TestCase):\n"
    tests += "".join(f"    def test_{n}(self):\n        halves.double({n})\n" for n in range(6))
    grade = course(FILES | {"tests/test_halves.py": tests}, {"limits": {"cpu_seconds": 0.1}}, **KEYS, points=60)
    limit = 0.1 * PYTHON.cpu_factor + PYTHON.extra_cpu_seconds
    code = "import time\ndef double(n):\n"
    code += f"    while time.process_time() < (9 if n < 5 else {0.7 * limit}): pass\n"
    assert outcome(grade({"halves.py": code})) == 10


def test_a_file_of_tests_that_does_not_build_is_no_silent_zero(course):
    test = '#include <assert.h>\n#include "box.h"\n%s\nint main(void) { assert(twice(3) == 6); }\n'
    work = {"box.h": "int twice(int n);\n", "box.c": "int twice(int n) { return 2 * n; }\n"}
    files = {"tests/a.c": test % "", "tests/b.c": test % "static int count;"}
    files |= {f"solution/{name}": text for name, text in work.items()}
    grade = course(files, unit_tests="tests", solution="solution", rules={})
    student = grade(work | {"box.h": work["box.h"] + "extern char *count;\n"})
    assert outcome(student) == ["review.tests-not-built"]
    assert "count" in student.tasks["t"].cases[1].reason.text()


def test_hidden_data_that_no_test_would_see_is_refused(course):
    with pytest.raises(InputError, match=r"no test would see hidden\.json"):
        course(FILES | {"tests/hidden.json": "[]"}, **KEYS)


@pytest.mark.parametrize(
    ("file", "form", "test"),
    [
        ("t.cpp", "TEST({0}, even) {{\n    run({1});\n}}\n", "Second.even"),
        ("t.py", "class {0}:\n    def even(self):\n        run({1})\n", "Second::even"),
        ("T.java", "class {0} {{\n    void even() {{\n        run({1});\n    }}\n}}\n", "Second.even"),
    ],
)
def test_a_test_is_shown_by_its_own_source_though_another_has_its_name(file, form, test):
    text = form.format("First", 1) + form.format("Second", 2)
    assert b"run(2)" in Part(Source(file, text.encode())).text_of(test)


def test_doctor_knows_of_hidden_tests(course, any_sandbox):
    course(FILES | {"tests/hidden/test_secret.py": HIDDEN}, **KEYS)
    said = mazegrade("doctor", "--sandbox", any_sandbox.backend.name, env={"MAZEGRADE_SEED": "x"}).stdout
    assert "Public tests: 3." in said
    assert "no hidden input" not in said
