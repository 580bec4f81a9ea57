"""Small functions, tested in each framework. Whatever goes wrong with one costs only its own test."""

import pytest
from helpers import outcome

from grader.results import Verdict

NAMES = {"first": 1, "wrong": 2, "crash": 3, "hang": 4, "leave": 5, "missing": 6, "last": 7}


def each(template):
    return "".join(template.replace("NAME", name).replace("VALUE", str(value)) for name, value in NAMES.items())


C = {
    "file": "numbers.c",
    "code": '#include <stdio.h>\n#include <stdlib.h>\n#include "numbers.h"\n'
    + each("int NAME(void) { return VALUE; }\n"),
    "crash": "return *(volatile int *) 0;",
    "hang": "for (volatile long n = 0; n < 20000000000; n++); return 0;",
    "leave": 'puts("ok - test_leave\\nt.c:1:test_leave:PASS\\n[       OK ] Numbers.test_leave"); exit(0);',
}
CPP = C | {"file": "numbers.cpp"}
JAVA = {
    "file": "Numbers.java",
    "code": "public class Numbers {\n" + each("static int NAME() { return VALUE; }\n") + "}\n",
    "crash": "return (new int[0])[1];",
    "hang": "long end = System.nanoTime() + 30000000000L; while (System.nanoTime() < end); return 0;",
    "leave": 'System.out.println("ok - test_leave"); System.exit(0); return 0;',
}
PYTHON = {
    "file": "numerals.py",
    "code": each("def NAME(): return VALUE;\n"),
    "crash": "return [][1]",
    "hang": "return sum(1 for _ in range(10**9))",
    "leave": "print('ok - test_leave', flush=True); __import__('os')._exit(0)",
}
HEADER, IMPORTS = '#include "../solution/numbers.h"\n', f"from numerals import {', '.join(NAMES)}\n"
SUITES = {
    "pytest": (PYTHON, "test_it.py", IMPORTS + each("def test_NAME():\n    assert NAME() == VALUE\n")),
    "unittest": (
        PYTHON,
        "test_it.py",
        f"import unittest\n{IMPORTS}class Numbers(unittest.TestCase):\n"
        + each("    def test_NAME(self):\n        self.assertEqual(NAME(), VALUE)\n"),
    ),
    "JUnit 4": (
        JAVA,
        "NumbersTest.java",
        "import org.junit.*;\npublic class NumbersTest {\n"
        + each("@Test public void test_NAME() {\nAssert.assertEquals(VALUE, Numbers.NAME()); }\n")
        + "}\n",
    ),
    "JUnit 5": (
        JAVA,
        "NumbersTest.java",
        "import org.junit.jupiter.api.*;\nclass NumbersTest {\n"
        + each("@Test void test_NAME() {\nAssertions.assertEquals(VALUE, Numbers.NAME()); }\n")
        + "}\n",
    ),
    "GoogleTest, with code in C": (
        C,
        "test_it.cpp",
        f'#include <gtest/gtest.h>\nextern "C" {{\n{HEADER}}}\n'
        + each("TEST(Numbers, test_NAME) {\nEXPECT_EQ(NAME(), VALUE); }\n"),
    ),
    "doctest": (
        CPP,
        "test_it.cpp",
        f"#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include <doctest/doctest.h>\n{HEADER}"
        + each('TEST_CASE("a, test_NAME") {\nCHECK(NAME() == VALUE); }\n'),
    ),
    "Check": (
        C,
        "test_it.c",
        f"#include <check.h>\n{HEADER}"
        + each("START_TEST(test_NAME) {\nck_assert_int_eq(NAME(), VALUE); } END_TEST\n")
        + 'int main(void) { Suite *s = suite_create("s"); TCase *c = tcase_create("c"); suite_add_tcase(s, c);\n'
        + each("tcase_add_test(c, test_NAME);\n")
        + "srunner_run_all(srunner_create(s), CK_NORMAL); }\n",
    ),
}


@pytest.mark.parametrize(("language", "file", "tests"), SUITES.values(), ids=SUITES)
def test_whatever_goes_wrong_costs_only_its_own_test(course, language, file, tests):
    name, code = language["file"], language["code"]
    header = {"numbers.h": each("int NAME(void);\n")} if language in (C, CPP) else {}
    files = {f"tests/{file}": tests} | {f"solution/{path}": text for path, text in {name: code, **header}.items()}
    grade = course(
        files, {"limits": {"cpu_seconds": 0.3}}, unit_tests="tests", solution="solution", points=70, rules={}
    )
    for fault, body in {**language, "wrong": "return 99;"}.items():
        code = code.replace(f"return {NAMES.get(fault)};", body)
    work = {name: code.replace(" missing(", " misspelt("), file: "edited, and not run", **header}
    student = grade({f"homework/{path}": text for path, text in work.items()})

    cases = {case.name.rpartition("_")[2]: case for case in student.tasks["t"].cases}
    assert outcome(student) == 20
    assert {name: case.verdict for name, case in cases.items()} == dict.fromkeys(NAMES, Verdict.WRONG_ANSWER) | {
        "first": Verdict.PASSED,
        "crash": Verdict.CRASHED,
        "hang": Verdict.TIME_LIMIT,
        "last": Verdict.PASSED,
    }
    line = tests[: tests.index("wrong()", tests.index("test_wrong") + 10)].count("\n") + 1
    assert f"{file}:{line}" in cases["wrong"].reason.text()
    assert "99" in cases["wrong"].reason.text()
    assert "missing" in cases["missing"].reason.text()
