"""What the grader lacks is told from the student's own errors."""

import pytest

from grader.languages.python import lacks
from grader.programs.executable import BuildFailure
from grader.programs.finding.discovery import discover
from grader.sources.loading import read_sources

WINDOWS = "#include <windows.h>\n"


def c(body, head=""):
    return f"{head}\nint main() {{\n{body}\n}}\n"


def java(body, head=""):
    return f"{head}\nclass A {{ public static void main(String[] a) {{\n{body}\n}} }}\n"


def program(name, text):
    return discover(read_sources({name: text.encode()}, "cp949"), [], ["t"], {"t": name}, {})["t"]


FAILURES = {
    "a Windows call": ("a.cpp", c("GetSystemMetrics(0);", WINDOWS), "microsoft"),
    "a Windows type": ("a.c", c("INPUT_RECORD event;", WINDOWS), "microsoft"),
    "a secure function": ("a.c", c("qsort_s(0, 0, 0, 0, 0);"), "microsoft"),
    "an underscored function": ("a.cpp", c('_mkdir("a");'), "microsoft"),
    "an extension": ("a.cpp", c("f(P());", "struct P {}; void f(P &p) {}"), "extension"),
    "the course's header": ("a.c", c("", '#include "ArrayStack.h"'), "header"),
    "a library's header": ("a.cpp", c("", "#include <SFML/Graphics.hpp>"), "header"),
    "a Java library": ("A.java", java("", "import edu.school.Queue;"), "library"),
    "Java without a class": ("A.java", "void main() {\nIO.println(1);\n}", "newer-syntax"),
    "Python 2": ("a.py", "print 'a'", "python-2"),
    "code in a report": ("a.txt", "My answer follows.\n#include <stdio.h>\n" + c(""), "unlabelled"),
    "a misspelt function": ("a.c", c('prinft_s("a");'), None),
    "a misspelt header": ("a.c", c("", "#include <stdoi.h>"), None),
    "a misspelt name of its own": ("a.c", c("return MAX_SIZ;", WINDOWS + "#define MAX_SIZE 9"), None),
    "a name out of scope": ("a.c", c("{ int Top; } return Top;", WINDOWS), None),
    "a function that was never written": ("a.c", c("Push(1);"), None),
    "a syntax error first": ("a.cpp", c("int a = ;\nGetSystemMetrics(0);", WINDOWS), None),
    "a misspelt package": ("A.java", java("", "import java.utill.*;"), None),
    "a misspelt class": ("A.java", java("system.out.println();"), None),
    "a stray brace in Java": ("A.java", "class A { } }\nvoid main() { }", None),
    "a Python syntax error": ("a.py", "print('a'", None),
    "one print without parentheses": ("a.py", "print('a')\nprint 'b'", None),
}


@pytest.mark.parametrize("case", FAILURES)
def test_a_failed_build(any_builder, case):
    name, text, expected = FAILURES[case]
    failure = any_builder.build(program(name, text))
    assert (failure.lacks and failure.lacks.id.removeprefix("lacks.")) == expected, failure.log


@pytest.mark.parametrize(
    ("name", "text"),
    [("A.java", java("new java.util.ArrayList<Integer>().removeLast();")), ("a.py", 'print(f"{ {"a": 1}["a"] }")')],
)
def test_a_newer_language_builds_or_is_named(any_builder, name, text):
    built = any_builder.build(program(name, text))
    assert not isinstance(built, BuildFailure) or built.lacks.id.startswith("lacks.newer")


def test_the_error_shown_is_not_one_that_we_would_have_forgiven(any_builder):
    failure = any_builder.build(program("a.cpp", c('printf("a");\noops;')))
    assert [site.line for site in failure.errors] == [4]


@pytest.mark.parametrize(
    ("text", "library"), [("import numpy", "numpy"), ("import pyamaze", "pyamaze"), ("import colections", None)]
)
def test_a_missing_module(any_builder, text, library):
    script = program("a.py", text)
    built = any_builder.build(script)
    [run] = any_builder.sandbox.run(built.files, [any_builder.job(built, b"", 100, {}, {})])
    reason = lacks.in_run(script, run.errors.decode())
    assert (reason and reason.values["name"]) == library


@pytest.mark.parametrize("name", ["1.c", "20231234_dfs.c", "9.c"])
def test_a_file_whose_name_begins_with_a_number_keeps_its_errors(any_builder, name):
    failure = any_builder.build(program(name, c("", '#include "ArrayStack.h"')))
    assert (failure.errors[0].file, failure.lacks.id) == (name, "lacks.header")
