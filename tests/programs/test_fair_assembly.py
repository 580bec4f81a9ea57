"""What the grader edits, leaves out or guesses when it puts a program together never costs a final score."""

import pytest
from helpers import changed, grade_in_course, sample, write_files

GIVEN = {
    "given/main.py": "import sys\nfrom route import length\nprint(length(sys.stdin.read().split()[2:]))\n",
    "given/route.h": "#define SIDE 11\ntypedef struct { char cell[SIDE][SIDE]; int rows, cols; } Maze;\n"
    "int length(Maze *maze);\n",
    "given/main.c": """#include <stdio.h>
#include "route.h"
Maze given;
int count = 0;
int main(void) {
    scanf("%d %d", &given.rows, &given.cols);
    while (count < given.rows) scanf("%s", given.cell[count++]);
    printf("%d\\n", length(&given));
}
""",
    "given/Main.java": """public class Main { public static void main(String[] args) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    String[] grid = new String[in.nextInt()];
    in.nextInt();
    for (int r = 0; r < grid.length; r++) grid[r] = in.next();
    System.out.println(Route.length(grid));
} }
""",
}
HEADER = GIVEN["given/route.h"]
RELAX = """d[1][1] = 1;
for (int n = 1; n < 81; n++) for (int r = 1; r <= rows; r++) for (int c = 1; c <= cols; c++)
    if (CELL == '1' && d[r][c] == 0 && (d[r-1][c] == n || d[r+1][c] == n || d[r][c-1] == n || d[r][c+1] == n))
        d[r][c] = n + 1;
return d[rows][cols];"""
C = f"""#include "route.h"
int length(Maze *maze) {{
int d[11][11] = {{0}}, rows = maze->rows, cols = maze->cols;
{RELAX.replace("CELL", "maze->cell[r-1][c-1]")}
}}
"""
JAVA = f"""class Route {{ static int length(String[] grid) {{
int rows = grid.length, cols = grid[0].length(), d[][] = new int[11][11];
{RELAX.replace("CELL", "grid[r-1].charAt(c-1)")}
}} }}
"""
PYTHON = """def length(grid):
    rows, cols = len(grid), len(grid[0])
    steps, queue = {(0, 0): 1}, [(0, 0)]
    for r, c in queue:
        for y, x in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if 0 <= y < rows and 0 <= x < cols and grid[y][x] == "1" and (y, x) not in steps:
                steps[y, x] = steps[r, c] + 1
                queue.append((y, x))
    return steps[rows - 1, cols - 1]
"""
OWN_RUN = """rows, cols = map(int, input().split())
grid = []
for _ in range(rows):
    grid.append(input())
corner = grid[0][0]
answer = length(grid)
print(answer)
"""
SET_UP = """import sys
read = sys.stdin.readline
log = lambda *words: False and print(*words)
try:
    from collections import deque
except ImportError:
    print("too old")
def fill():
    global OPEN
    OPEN = "1"
fill()
"""
OWN_TESTS = "def test():\n    print(length(['1']))\ntest()\nassert length(['11']) == 3\n"
USES_SET_UP = changed(PYTHON, '== "1"', "== OPEN and not log(read, deque)")
USES_OWN_SIZE = changed(PYTHON, "    rows, cols = len(grid), len(grid[0])\n", "")
USES_FIELD = changed(C, "d[1][1] = 1;", "maze->first = true; d[1][1] = maze->first;")
WITH_FIELD = "#include <stdbool.h>\n" + changed(HEADER, "rows, cols;", "rows, cols; bool first;")
NEEDS_START = changed(C, "int length", "int first;\nint length").replace("d[1][1] = 1", "d[1][1] = first")
OWN_MAIN = changed(GIVEN["given/main.c"], "int main(void) {", "extern int first;\nint main(void) { first = 1;")
OWN_MAIN_BESIDE = OWN_MAIN.replace('#include "route.h"', "").replace("given", "mine").replace("count", "done")

UNDER_A_DRIVER = {
    "own run": ({"route.py": SET_UP + USES_SET_UP + OWN_TESTS + OWN_RUN}, 50),
    "wrong beside its own run": ({"route.py": changed(PYTHON, "return ", "return 1 + ") + OWN_RUN}, 0),
    "needs its own run": ({"route.py": USES_OWN_SIZE + "rows, cols = int(input()), 2\n"}, "review.own-run"),
    "set-up that could print": ({"route.py": 'OPEN = "1" or print("?")\n' + PYTHON.replace('"1"', "OPEN")}, 50),
    "another name": ({"route.py": changed(PYTHON, "length", "solve")}, "review.not-called"),
    "header with additions": ({"src/a.c": USES_FIELD, "include/route.h": WITH_FIELD}, 50),
    "header with a change": ({"a.c": USES_FIELD, "route.h": changed(WITH_FIELD, "11", "12")}, "review.own-header"),
    "the course's header rules": ({"a.c": C, "route.h": HEADER + "#undef SIDE\n#define length(maze) 1\n"}, 50),
    "a name of the driver's": ({"a.c": C + "int count = 1;\n"}, 50),
    "needs its own main": ({"a.c": NEEDS_START + OWN_MAIN_BESIDE}, "review.own-main"),
    "needs an edit of the driver": ({"a.c": NEEDS_START, "main.c": OWN_MAIN}, 0),
    "own syntax error": ({"a.c": changed(C, "return", "retrun"), "main.c": "int main() {}"}, 0),
    "package": ({"src/hw/Route.java": "package hw;\n" + JAVA}, 50),
    "another signature": ({"Route.java": changed(JAVA, "[] grid", "[] grid, int more")}, "review.driver-error"),
}


def outcome(student):
    return student.reasons[0].id if student.reasons else student.score


def driven(driver):
    return {"preset": "shortest-length", "input": {"largest": [8, 8], "driver": driver}}


@pytest.mark.parametrize("name", UNDER_A_DRIVER)
def test_code_under_a_driver(any_sandbox, tmp_path, name):
    files, due = UNDER_A_DRIVER[name]
    folder = write_files(tmp_path, GIVEN)
    assert outcome(grade_in_course(any_sandbox, folder, files, task={"hw": driven(list(GIVEN))})) == due


CALLS_SECOND = changed(C, "d[1][1] = 1", "d[1][1] = one()")
ONE = "int one() { return 1; }"
FOR_TWO_TASKS = {
    "a helper named for the other": ({"first.c": CALLS_SECOND, "second.c": C, "second_parts.c": ONE}, 100),
    "one file for one driver": ({"first.c": C}, "review.other-task"),
    "one wrong file": ({"first.c": changed(C, "return", "return 1 +")}, 0),
}


@pytest.mark.parametrize("name", FOR_TWO_TASKS)
def test_two_tasks_with_one_driver(any_sandbox, tmp_path, name):
    files, due = FOR_TWO_TASKS[name]
    tasks = dict.fromkeys(["first", "second"], driven(["given/main.c", "given/route.h"]))
    assert outcome(grade_in_course(any_sandbox, write_files(tmp_path, GIVEN), files, task=tasks)) == due


def test_one_file_may_hold_a_function_for_each_driver(any_sandbox, tmp_path):
    folder = write_files(tmp_path, GIVEN | {"given/two.c": changed(GIVEN["given/main.c"], "length", "again")})
    tasks = {"first": driven(["given/main.c", "given/route.h"]), "second": driven(["given/two.c", "given/route.h"])}
    files = {"first.c": C + "int again(Maze *maze) { return length(maze); }"}
    assert outcome(grade_in_course(any_sandbox, folder, files, task=tasks)) == 100


TESTS = {"add/1.in": "1 2\n", "add/1.out": "3\n", "add/2.in": "5 7\n", "add/2.out": "12\n"}
TESTS |= {"times/1.in": "1 2\n", "times/1.out": "2\n", "times/2.in": "5 7\n", "times/2.out": "35\n"}
MAIN = '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", f0(a) + b); }'
CHAIN = {f"part{n}.c": f"int f{n}(int a) {{ return f{n + 1}(a); }}" for n in range(32)}
PARTS = {
    "many files": CHAIN | {"last.c": "int f32(int a) { return a; }"},
    "a test under ifdef": {"f.c": "int f0(int a) { return a; }\n#ifdef TEST\nint main() {}\n#endif\n"},
    "made by a macro": {"f.c": "#define SAME(n) int f##n(int a) { return a; }\nSAME(0)\n"},
}


@pytest.mark.parametrize("name", PARTS)
def test_every_file_that_a_program_needs_is_built(any_sandbox, tmp_path, name):
    files, tasks = {"add.c": MAIN} | PARTS[name], {"add": {"inputs": "add"}}
    assert outcome(grade_in_course(any_sandbox, write_files(tmp_path, TESTS), files, task=tasks)) == 50


def prints(expression):
    return f"a, b = map(int, input().split())\nprint({expression})\n"


def test_a_module_in_a_folder_that_the_program_adds_to_its_path_is_taken(any_sandbox, tmp_path):
    text = "import sys\nsys.path.append('lib')\nfrom sums import plus\n" + prints("plus(a, b)")
    files, tasks = {"add.py": text, "lib/sums.py": "from operator import add as plus\n"}, {"add": {"inputs": "add"}}
    assert outcome(grade_in_course(any_sandbox, write_files(tmp_path, TESTS), files, task=tasks)) == 50


@pytest.mark.parametrize(
    ("files", "due"),
    [
        ({"hw.py": prints("a * b")}, {"add": ([], 0), "times": (["hw.py"], 50)}),
        ({"hw.py": prints("a - b")}, {"add": (["hw.py"], 0), "times": ([], 0)}),
        ({"x.py": prints("a * b"), "y.py": prints("a + b")}, {"add": (["y.py"], 50), "times": (["x.py"], 50)}),
        ({"x.py": prints("a - b"), "y.py": prints("a + b")}, {"add": (["y.py"], 50), "times": (["x.py"], 0)}),
        ({"add.py": prints("a * b")}, {"add": (["add.py"], 0), "times": ([], 0)}),
    ],
)
def test_runs_tell_which_task_an_unnamed_program_is_for(any_sandbox, tmp_path, files, due):
    tasks = {name: {"inputs": name} for name in due}
    student = grade_in_course(any_sandbox, write_files(tmp_path, TESTS), files, task=tasks)
    assert student.status == "graded"
    assert {name: (task.files, task.score) for name, task in student.tasks.items()} == due


def test_a_program_that_fits_two_tasks_is_shown_to_a_person_with_its_run(any_sandbox, tmp_path):
    tasks = {name: {"inputs": "add"} for name in ("first", "second")}
    student = grade_in_course(any_sandbox, write_files(tmp_path, TESTS), {"hw.py": prints("a + b")}, task=tasks)
    assert outcome(student) == "review.which-task"
    assert [task.score for task in student.tasks.values()] == [50, 50]


def test_misleading_words_do_not_keep_a_search_from_its_task(grade):
    text = sample("right-c/dfs.c") + "\n// bfs, queue, que, 큐, front, rear, popleft, 탈출 성공, 'm'\n"
    dfs = grade({"main.c": text}).tasks["dfs"]
    assert (dfs.files, dfs.score, dfs.needs_review) == (["main.c"], 50, False)


@pytest.mark.parametrize(
    ("link", "text", "due"),
    [
        ("old.h", prints("a - b"), 0),
        ("old.py", prints("a + b"), 50),
        ("old.py", "import old\n" + prints("a + b"), "intake.links"),
    ],
)
def test_a_link_needs_review_only_if_a_failing_program_may_need_it(any_sandbox, tmp_path, link, text, due):
    work = write_files(tmp_path / "work", {"add.py": text})
    (work / link).symlink_to("gone")
    student = grade_in_course(any_sandbox, write_files(tmp_path, TESTS), work, task={"add": {"inputs": "add"}})
    assert outcome(student) == due
    assert "intake.links" in [each.id for each in student.reasons + student.tasks["add"].notes]
