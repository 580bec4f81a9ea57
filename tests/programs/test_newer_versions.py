"""What a newer version of a language accepts is never a final zero. What no version accepts is."""

import pytest
from helpers import grade_files, write_files

from grader.languages.typos import is_slip


def python(text):
    return "a.py", f"{text}\nprint(int(input()) + 1)\n"


def c(body):
    return "a.c", f'#include <stdio.h>\nint main() {{ int n; scanf("%d", &n);\n{body}\nprintf("%d\\n", n + 1); }}\n'


def cpp(body, header="vector"):
    return "a.cpp", f"#include <{header}>\n" + c(body)[1]


def java(body, head=""):
    main = f"int n = new Scanner(System.in).nextInt();\n{body}\nSystem.out.println(n + 1);"
    return "A.java", f"import java.util.*;\n{head}\nclass A {{ public static void main(String[] a) {{ {main} }} }}\n"


RUNS = {
    "an annotation with its own class": python("class Node:\n    def link(self, other: Node | None): pass"),
    "bool without its header": c("bool new = true;"),
    "a C++23 member": cpp('std::string("a").contains("a");', "string"),
}
NEWER = {
    "except without parentheses": python("try: pass\nexcept ValueError, EOFError: pass"),
    "a lazy import": python("lazy import json"),
    "a new function": python("import heapq\nheapq.heappush_max([], 1)"),
    "a new keyword argument": python("map(abs, [], strict=True)"),
    "a C keyword": c("int *new = nullptr;"),
    "a C++ member": cpp("std::vector<int> v, w; v.append_range(w);"),
    "a Java method": java("Math.powExact(2, 2);"),
    "a Java class": java('IO.print("");'),
    "a record pattern": java("Object o = 1; if (o instanceof P(int x)) {}", "record P(int x) {}"),
}
WRONG = {
    "indentation": python("if True:\npass"),
    "except with as": python("try: pass\nexcept ValueError, EOFError as error: pass"),
    "return outside a function": python("return"),
    "a function that never was": python("import heapq\nheapq.push([], 1)"),
    "a method that never was": python("[].add(1)"),
    "an undefined name": python("total += 1"),
    "a semicolon in a macro": c("#define MAX 9;\nint a[MAX];"),
    "a borrowed C++ member": cpp("std::vector<int> v; v.add(1);"),
    "a forgotten header": cpp("std::stack<int> s;"),
    "a misspelt Java method": java('System.out.printn("");'),
    "a forgotten import": java("BufferedReader reader;"),
    "a keyword as a name": java("", "class B { int default; }"),
}


@pytest.fixture
def graded(any_sandbox, tmp_path):
    write_files(tmp_path, {"a.in": "1\n", "a.out": "2\n", "b.in": "7\n", "b.out": "8\n"})

    def graded(name, text):
        settings = {"tasks": ["a"], "task": {"a": {"inputs": str(tmp_path), "points": 100}}}
        student = grade_files(any_sandbox, {name: text}, **settings)
        return student.score, [reason.id for reason in student.reasons]

    return graded


@pytest.mark.parametrize("case", RUNS)
def test_it_runs_where_our_tools_can_act_like_newer_ones(graded, case):
    assert graded(*RUNS[case]) == (100, [])


@pytest.mark.parametrize("case", NEWER)
def test_a_newer_version_runs_or_goes_to_a_person(graded, case):
    score, reasons = graded(*NEWER[case])
    assert score == 100 or (score is None and reasons[0].startswith("lacks."))


@pytest.mark.parametrize("case", WRONG)
def test_an_error_in_every_version_is_final(graded, case):
    assert graded(*WRONG[case]) == (0, [])


def test_an_imported_file_may_have_such_annotations_too(any_sandbox, tmp_path):
    write_files(tmp_path, {"a.in": "1\n", "a.out": "2\n", "b.in": "7\n", "b.out": "8\n"})
    node = "from dataclasses import dataclass\n@dataclass\nclass Node:\n    below: Node | None = None\n"
    files = {"a.py": python("def compile(): pass\nimport node")[1], "node.py": node}
    assert grade_files(any_sandbox, files, tasks=["a"], task={"a": {"inputs": str(tmp_path)}}).score == 50


@pytest.mark.parametrize(
    ("name", "known", "expected"),
    [
        ("push_bakc", "push_back", True),
        ("nextint", "nextInt", True),
        ("length", "size", True),
        ("getLast", "getClass", False),
        ("removeLast", "removeAll", False),
        ("IO", "i", False),
    ],
)
def test_a_slip_is_one_key_from_a_known_name_or_borrowed(name, known, expected):
    assert is_slip(name, [known]) is expected
