import pickle

import pytest
from helpers import write_files

from grader.course.scoring import score_student
from grader.course.settings import course_from
from grader.grading.cache import conditions
from grader.grading.student import Grader, grade_student
from grader.grading.suite import Suite
from grader.languages.c_family import linking as c_linking
from grader.lms.submission import Handin
from grader.programs.finding.given import Given
from grader.programs.finding.wanted import Wanted, Work, find
from grader.sources.loading import read_sources
from grader.sources.program import Program
from grader.sources.source import Source
from grader.support.errors import InputError

DRIVERS = {
    "given/main.c": """#include <stdio.h>
#include "maze.h"
char grid[9][9];
int main(void) {
    int rows, cols;
    scanf("%d %d", &rows, &cols);
    for (int r = 0; r < rows; r++) scanf("%s", grid[r]);
    printf("%d\\n", solve(grid, rows, cols));
}
""",
    "given/maze.h": "int solve(char grid[9][9], int rows, int cols);\n",
    "given/main.py": "import sys\nfrom solver import solve\nprint(solve(sys.stdin.read().split()[2:]))\n",
    "given/Main.java": """public class Main { public static void main(String[] args) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    String[] grid = new String[in.nextInt()];
    in.nextInt();
    for (int r = 0; r < grid.length; r++) grid[r] = in.next();
    System.out.println(Solver.solve(grid));
} }
""",
}
RELAX = """int[][] d = new int[11][11]; d[1][1] = 1;
for (int n = 1; n < 81; n++) for (int r = 1; r <= rows; r++) for (int c = 1; c <= cols; c++)
    if (CELL == '1' && d[r][c] == 0 && (d[r-1][c] == n || d[r+1][c] == n || d[r][c-1] == n || d[r][c+1] == n))
        d[r][c] = n + 1;
return d[rows][cols];"""
IN_C = RELAX.replace("int[][] d = new int[11][11]", "int d[11][11] = {0}").replace("CELL", "grid[r-1][c-1]")
SOLVE_C = f"int solve(char grid[9][9], int rows, int cols) {{\n{IN_C}\n}}\n"
SOLVE_JAVA = f"""class Solver {{ static int solve(String[] grid) {{
int rows = grid.length, cols = grid[0].length();
{RELAX.replace("CELL", "grid[r-1].charAt(c-1)")}
}} }}
public class Main {{ public static void main(String[] args) {{ System.out.println("my test"); }} }}
"""
SOLVE_PY = """def solve(grid):
    length, queue = {(0, 0): 1}, [(0, 0)]
    for r, c in queue:
        for y, x in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if 0 <= y < len(grid) and 0 <= x < len(grid[0]) and grid[y][x] == "1" and (y, x) not in length:
                length[y, x] = length[r, c] + 1
                queue.append((y, x))
    return length[len(grid) - 1, len(grid[0]) - 1]
print(solve(["11"]))
"""
OWN_MAIN = 'int main(void) { puts("my test"); }\n'


def course_in(folder, files=DRIVERS, names=DRIVERS):
    table = {"preset": "shortest-length", "input": {"largest": [8, 8], "driver": list(names)}}
    return course_from({"task": {"length": table}}, write_files(folder, files))


@pytest.mark.parametrize(
    ("file", "text"), [("mine/a.c", SOLVE_C + OWN_MAIN), ("solver.py", SOLVE_PY), ("Solver.java", SOLVE_JAVA)], ids=len
)
def test_a_function_is_graded_through_the_driver_whatever_test_lies_beside_it(any_sandbox, tmp_path, file, text):
    course = pickle.loads(pickle.dumps(course_in(tmp_path)))  # as a cluster gets it
    files = {name: data.encode() for name, data in (DRIVERS | {file: text, "mine/main.c": OWN_MAIN}).items()}
    record = grade_student(Grader(Suite(course, None), any_sandbox.backend, any_sandbox.toolchain), Handin(files), {})
    assert score_student("right", record, course).score == 50
    assert record.evidence["length"].sources == {file: text}


@pytest.mark.parametrize(
    ("driver", "text", "file"),
    [
        ("main.py", DRIVERS["given/main.py"], "hw3.py"),
        ("main.py", "import sys, solver\nprint(solver.solve(sys.stdin.read().split()[2:]))\n", "hw3.py"),
        ("main.c", DRIVERS["given/main.c"].replace("maze.h", "solver.c"), "my work.c"),
    ],
    ids=["from", "import", "include"],
)
def test_the_file_that_a_driver_names_may_have_another_name(any_sandbox, tmp_path, driver, text, file):
    course = course_in(tmp_path, {driver: text}, [driver])
    files = {file: (SOLVE_PY if file.endswith(".py") else SOLVE_C + OWN_MAIN).encode()}
    record = grade_student(Grader(Suite(course, None), any_sandbox.backend, any_sandbox.toolchain), Handin(files), {})
    assert score_student("right", record, course).score == 50


def test_a_file_of_another_name_that_fails_goes_to_a_person_unless_it_is_named_for_the_task(any_sandbox, tmp_path):
    course = course_in(tmp_path)
    grader = Grader(Suite(course, None), any_sandbox.backend, any_sandbox.toolchain)
    wrong = SOLVE_PY.replace("return length[", "return (len(grid) > 5) + length[").encode()
    records = [grade_student(grader, Handin({name: wrong}), {}) for name in ("hw3.py", "length.py")]
    assert [[reason.id for reason in record.reasons] for record in records] == [["review.other-name"], []]


def test_a_file_of_another_name_that_does_not_compile_is_no_final_zero(any_sandbox, tmp_path):
    course = course_in(tmp_path, {"main.c": DRIVERS["given/main.c"].replace("maze.h", "solver.c")}, ["main.c"])
    grader = Grader(Suite(course, None), any_sandbox.backend, any_sandbox.toolchain)
    record = grade_student(grader, Handin({"draft.c": SOLVE_C.replace("= 1;", "= 1").encode()}), {})
    assert [reason.id for reason in record.reasons] == ["review.other-name"]


def test_a_file_that_one_driver_names_does_not_stand_in_for_anothers():
    sources = read_sources({"adder.py": SOLVE_PY.encode()}, "utf-8")
    texts = {"sum": b"from adder import solve\nsolve(1)\n", "peak": b"from finder import solve\nsolve(2)\n"}
    wanted = {task: Wanted(given=Given({"main.py": text}, {"main.py": "main.py"})) for task, text in texts.items()}
    programs = find(Work(sources), wanted, list(texts), {})
    assert [isinstance(programs[task], Program) for task in texts] == [True, False]


def found(files, pins=None, tasks=("length",)):
    sources = read_sources({name: text.encode() for name, text in files.items()}, "utf-8")
    drivers = Given({name: text.encode() for name, text in DRIVERS.items()}, {name: name[6:] for name in DRIVERS})
    each = find(Work(sources), dict.fromkeys(tasks, Wanted(given=drivers)), tasks, pins or {})["length"]
    return [source.path for source in each.written] if isinstance(each, Program) else each and each.reason.id


@pytest.mark.parametrize(
    ("files", "due"),
    [
        (DRIVERS, None),
        ({"length.cpp": SOLVE_C}, "review.no-driver"),
        ({"main.c": SOLVE_C + OWN_MAIN}, "review.not-called"),
        ({"length.c": SOLVE_C.replace("solve", "search")}, "review.not-called"),
        ({"renamed.py": SOLVE_PY}, ["renamed.py"]),
        ({"renamed.py": SOLVE_PY.replace("solve", "search")}, "review.not-called"),
        ({"a.py": SOLVE_PY, "demo.py": "from a import solve\nprint(solve([]))\n"}, ["a.py"]),
        ({"a.py": SOLVE_PY, "b.py": SOLVE_PY + "# newer"}, "review.two-programs"),
        ({"a.py": SOLVE_PY, "solver.py": SOLVE_PY + "# newer"}, ["solver.py"]),
        ({"a.c": SOLVE_C, "b.c": SOLVE_C + "// newer"}, "review.two-programs"),
        ({"a.c": SOLVE_C, "length.c": SOLVE_C + "// newer"}, ["length.c"]),
        ({"a.c": SOLVE_C, "test.c": OWN_MAIN}, ["a.c"]),
        ({"a.c": "int solve() { return half(); }", "b.c": "int half() { return 1; }"}, ["a.c", "b.c"]),
    ],
)
def test_which_files_the_driver_takes(files, due):
    assert found(files) == due


@pytest.mark.parametrize(
    ("text", "is_taken"),
    [("class Solution { public: int solve() { return 1; } };", True), ("int main() { int it = 0; }", False)],
)
def test_a_class_stands_in_for_the_file_that_a_driver_includes(text, is_taken):
    driver = Source("main.cpp", b'#include "solution.cpp"\nint main() { Solution it; return it.solve(); }')
    own = Source("20-mine.cpp", text.encode())
    assert bool(c_linking.aimed_at([driver], own, [own])) is is_taken


def test_a_pin_or_a_name_parts_files_with_the_same_function():
    files = {"length.c": SOLVE_C, "other.c": SOLVE_C + "// other"}
    assert found(files, tasks=("length", "other")) == ["length.c"]
    assert found(files, pins={"length": "other.c"}) == ["other.c"]


def test_a_changed_driver_empties_the_cache(tmp_path):
    before = conditions(Suite(course_in(tmp_path), None), "", {})
    assert conditions(Suite(course_in(tmp_path, {"given/main.c": OWN_MAIN}), None), "", {}) != before


@pytest.mark.parametrize(
    ("names", "words"),
    [(["none.c"], "is not a file"), (["../main.c"], "must lie in"), (["given\\main.c", "second.c"], "2 c files")],
)
def test_an_unusable_driver_is_refused(tmp_path, names, words):
    with pytest.raises(InputError, match=f"task.length.input.driver: .*{words}"):
        course_in(tmp_path, DRIVERS | {"second.c": OWN_MAIN}, names)
