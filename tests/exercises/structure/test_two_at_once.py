"""State that two structures share by mistake."""

import subprocess
import sys

import pytest
from helpers import changed, outcome, write_files

HEADER = "typedef struct { int *items, top; } Stack;\nvoid init(Stack *s);\nvoid push(Stack *s, int item);\n"
HEADER += "int pop(Stack *s);\n"
IN_C = """#include <stdlib.h>
#include "stack.h"
void init(Stack *s) { s->items = calloc(8, sizeof(int)); s->top = 0; }
void push(Stack *s, int item) { if (s->top < 8) s->items[s->top++] = item; }
int pop(Stack *s) { return s->top ? s->items[--s->top] : -1; }
"""
IN_CPP = """#include <vector>
class Stack {
    std::vector<int> items;
public:
    Stack() { items.clear(); }
    void push(int item) { items.push_back(item); }
    int pop() { if (items.empty()) return -1; int item = items.back(); items.pop_back(); return item; }
};
"""
IN_JAVA = """public class Stack {
    private int top;
    private int[] items = new int[8];
    public Stack() { top = 0; }
    public void push(int item) { if (top < 8) items[top++] = item; }
    public int pop() { return top > 0 ? items[--top] : -1; }
}
"""
IN_PYTHON = """class Stack:
    def __init__(self):
        self.items = []

    def push(self, item):
        self.items.append(item)

    def pop(self):
        return self.items.pop() if self.items else None
"""
# For each file: the solution, what makes its state shared, and the command that runs the failing program.
SHARED = {
    "stack.c": (
        IN_C,
        ("s->items = calloc(8, sizeof(int))", "static int all[8]; s->items = all"),
        "cc stack.c failure.c && ./a.out",
    ),
    "stack.cpp": (IN_CPP, ("std::vector", "static inline std::vector"), "c++ -std=c++17 failure.cpp && ./a.out"),
    "Stack.java": (IN_JAVA, ("private int top", "private static int top"), "javac *.java && java Failure"),
    "stack.py": (IN_PYTHON, ("def __init__(self):\n        self.items", "items"), f"'{sys.executable}' failure.py"),
}


@pytest.mark.parametrize("name", SHARED)
def test_shared_state_costs_one_group_and_the_printed_program_shows_it(course, tmp_path, name):
    right, edit, command = SHARED[name]
    implements = "given/stack.h" if name == "stack.c" else "Stack"
    files = {"given/stack.h": HEADER, f"solution/{name}": right}
    grade, wrong = course(files, implements=implements, solution=f"solution/{name}"), changed(right, *edit)
    assert outcome(grade({name: right})) == 50
    task = grade({name: wrong}).tasks["t"]
    assert [group.name for group in task.groups if group.score < group.max_score] == ["together"]
    assert sum("other" in call for call in task.shortest_failure) == 2
    assert len(task.shortest_failure) <= 6
    for text, status in (wrong, 1), (right, 0):
        folder = tmp_path / f"ends-with-{status}"
        write_files(folder, {name: text, "stack.h": HEADER, **task.failure_program})
        run = subprocess.run(command, shell=True, cwd=folder, capture_output=True)
        assert (run.returncode, b"It gave" in run.stdout) == (status, True)


def test_a_solution_that_shares_its_state_asks_nobody_not_to(course):
    shares = changed(IN_C, *SHARED["stack.c"][1])
    grade = course({"given/stack.h": HEADER, "stack.c": shares}, implements="given/stack.h", solution="stack.c")
    assert outcome(grade({"stack.c": IN_C})) == outcome(grade({"stack.c": shares})) == 50


def test_an_ordinary_bug_is_shown_on_one_structure(course):
    grade = course({"solution/stack.py": IN_PYTHON}, implements="Stack", solution="solution/stack.py")
    task = grade({"stack.py": changed(IN_PYTHON, "items.pop()", "items.pop(0)")}).tasks["t"]
    assert [call.partition("(")[0] for call in task.shortest_failure] == ["it = Stack", "it.push", "it.push", "it.pop"]
