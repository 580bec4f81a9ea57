"""The rules on memory, which see what a right output hides."""

import pytest
from helpers import outcome

TESTS = {"tests/a.in": "1 2\n", "tests/a.out": "3\n", "tests/b.in": "20 22\n", "tests/b.out": "42\n"}
PROGRAM = """#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int *pair = malloc(2 * sizeof *pair);
    int total%s;
    if (scanf("%%d %%d", pair, pair + 1) != 2) return 1;
    total += pair[0] + pair[1];
    printf("%%d\\n", total);
    %s
    return 0;
}
"""
FAULTS = {
    "none": (PROGRAM % (" = 0", "free(pair);"), []),
    "a leak": (PROGRAM % (" = 0", "pair = NULL;"), [("no-leaks", 4)]),
    "an overrun": (PROGRAM % (" = 0", "pair[2] = 0; free(pair);"), [("no-memory-errors", 9)]),
    "a use after free": (PROGRAM % (" = 0", "free(pair); pair[0] = 1;"), [("no-memory-errors", 9)]),
}


def broken(student):
    return [(finding.rule, finding.line) for finding in student.tasks["t"].broken_rules]


@pytest.mark.parametrize(("program", "expected"), FAULTS.values(), ids=FAULTS)
def test_by_default_a_fault_is_named_with_its_line_and_costs_nothing(course, program, expected):
    student = course(TESTS, inputs="tests")({"add.c": program})
    assert (outcome(student), broken(student)) == (50, expected)


def test_a_variable_that_is_never_set_is_named(course):
    student = course(TESTS, inputs="tests")({"add.c": PROGRAM % ("", "free(pair);")})
    [finding] = student.tasks["t"].broken_rules
    assert (outcome(student), finding.rule) == (50, "no-memory-errors")
    assert "`total`" in finding.evidence.text()


def test_a_course_can_give_each_rule_a_share(course):
    grade = course(TESTS, inputs="tests", rules={"no-leaks": 0.1, "no-memory-errors": 0.2})
    assert [outcome(grade({"add.c": program})) for program, _ in FAULTS.values()] == [50, 45, 40, 40]
    assert outcome(grade({"add.py": "print(sum(map(int, input().split())))"})) == 50
