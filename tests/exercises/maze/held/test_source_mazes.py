"""Programs that hold their maze in the source."""

import pytest
from helpers import HABITS, PROGRAMS, cases_of, changed, sample, task_with, verdicts

from grader.exercises.maze.held.embedded import Embedded
from grader.exercises.maze.held.guessing import guess_maze
from grader.exercises.maze.running.feeding import Feeder
from grader.languages.attempt import BuildMode
from grader.programs.build import Builder
from grader.programs.finding.discovery import discover
from grader.programs.limits import RunLimits
from grader.sandbox.session import Sandbox
from grader.sources.source import Source
from grader.support.errors import GraderFault

ROWS = ["0100010", "0011010", "1010001", "0101101", "0110100", "1000110"]
OTHER = [row[::-1] for row in ROWS[:-1]] + ["1111110"]
BORDERED = ["1" * 9, *(f"1{row}1" for row in ROWS), "1" * 9]
TEMPLATES = {"c": "held.c", "cpp": "held.c", "java": "Held.java", "py": "held.py"}
VECTORS = "#include <array>\n#include <string>\n#include <vector>\nusing namespace std;\n"


def table(rows=ROWS, cell="{}", row="{%s}", whole="{%s}", between=",\n"):
    return whole % between.join(row % ", ".join(map(cell.format, each)) for each in rows)


def strings(rows=ROWS, row='"%s"', whole="{%s}", between=",\n"):
    return whole % between.join(row % each for each in rows)


INTS, CHARS, STRINGS = table(), table(cell="'{}'"), strings()
LISTS, LINES = table(row="[%s]", whole="[%s]"), "\n".join(ROWS)
MAZE = f"int maze[6][7] = {INTS};"


def held(ending, top="", local="", cell="maze[r][c]", end="", **others):
    text = (PROGRAMS / "habits" / TEMPLATES[ending]).read_text("utf-8")
    for slot, part in {"GLOBAL": top, "LOCAL": local, "CELL": cell, "END": end}.items():
        text = changed(text, f"/*{slot}*/", part)
    return {f"dfs.{ending}": text} | {name.replace("_", "."): text for name, text in others.items()}


def program_of(files):
    return discover([Source(path, text.encode()) for path, text in files.items()], [], ["dfs"], {}, {})["dfs"]


def maze_of(files):
    return guess_maze(program_of(files), "dfs", task_with("dfs").description)


@pytest.fixture
def builds(monkeypatch):
    made, build = [], Builder._build

    def counted(builder, attempt, recipe, mode, *flags):
        if "OneJvm.java" not in attempt.files and mode is BuildMode.PLAIN:  # the others are ours, or check memory
            made.append(attempt)
        return build(builder, attempt, recipe, mode, *flags)

    monkeypatch.setattr(Builder, "_build", counted)
    return made


@pytest.fixture
def feed(any_sandbox):
    task = task_with("dfs")
    with Sandbox(any_sandbox.backend) as sandbox:
        builder = Builder(sandbox, any_sandbox.toolchain, RunLimits())
        feeder = Feeder("dfs", task.description, task.catalogue, None, builder, allows_source=True)
        yield lambda files: feeder.feed(program_of(files))


def assert_solves(fed):
    assert fed.doubt is None
    cases = [fed.cases[1], fed.cases[-1]]
    assert [run.output for run in fed.runner.run(cases)] == [case.expected for case in cases]


FILLED = {
    "c global": held("c", MAZE),
    "c local": held("c", local=f"char maze[6][7] = {CHARS};"),
    "c static const": held("c", f"static const short maze[][7] = {INTS};"),
    "c static local": held("c", local=f"static {MAZE}"),
    "c border": held("c", f"int maze[8][9] = {table(BORDERED)};", cell="maze[r + 1][c + 1]"),
    "c spare room": held("c", f"int before = 1, maze[20][20] = {INTS}, after[3];"),
    "c strings": held("c", f"char maze[6][8] = {STRINGS};"),
    "c braced strings": held("c", local="char maze[6][7] = " + strings(row='{"%s"}') + ";"),
    "c pointers": held("c", f"const char *maze[] = {STRINGS};"),
    "c flat": held("c", f"int maze[6][7] = {table(row='%s')};"),
    "c comments": held("c", "int maze[6][7] = " + table(between=", // 행 }\n /* next */") + ";"),
    "c struct": held("c", f"struct {{ int rows; int cells[6][7]; }} m = {{6, {INTS}}};", cell="m.cells[r][c]"),
    "c designated": held("c", local=f"struct {{ char map[6][8]; }} m = {{.map = {STRINGS}}};", cell="m.map[r][c]"),
    "c header": held("c", '#include "Maze.h"', maze_h=MAZE),
    "c other file": held("c", "extern int maze[6][7];", maze_c=MAZE),
    "cpp global": held("cpp", f"const char maze[6][7] = {CHARS};"),
    "cpp constexpr": held("cpp", f"struct M {{ static constexpr int maze[6][7] = {INTS}; }};", cell="M::maze[r][c]"),
    "cpp member": held("cpp", f"class M {{ public: {MAZE} }} m;", cell="m.maze[r][c]"),
    "cpp vector": held("cpp", VECTORS, f"vector<vector<int>> maze{INTS};"),
    "cpp strings": held("cpp", f"{VECTORS}vector<string> maze = {STRINGS};"),
    "java field": held("java", f"private static final int[][] maze = {INTS};"),
    "java new": held("java", local="char[][] maze = new char[][] " + table(cell="'{}'", row="new char[] {%s}") + ";"),
    "java rows": held("java", "static char[][] maze = " + strings(row='"%s".toCharArray()') + ";"),
    "java string cells": held(
        "java", "static String[][] maze = " + table(cell='"{}"') + ";", cell='maze[r][c] == "0" ? 0 : 1'
    ),
}


@pytest.mark.parametrize("form", FILLED)
def test_a_common_form_is_built_once_for_all_mazes(feed, builds, form):
    fed = feed(FILLED[form])
    assert_solves(fed)
    assert len(builds) == 2


SWAPPED = {
    "c one string": held("c", "char maze[] = " + strings(whole="%s;", between="\n"), cell="maze[r * 7 + c]"),
    "c constant of the build": held("cpp", f"constexpr {MAZE} static_assert(maze[0][0] == 0);"),
    "py lists": held("py", f"maze = {LISTS}"),
    "py tuples": held("py", local="maze = " + table(cell="'{}'", row="(%s)", whole="(%s)")),
    "py wrapped": held("py", "maze = " + strings(row='list("%s")', whole="[%s]")),
    "py spaced": held("py", "maze = " + table(row="'%s'.split(', ')", whole="[%s]")),
    "py text": held("py", f'maze = """\\\n{LINES}\n""".split()'),
    "py module": held("py", "from data import maze", data_py=f"maze = {LISTS}"),
    "py argument": held("py", f"def keep(m):\n    global maze\n    maze = m\nunused = keep({LISTS})"),
}


@pytest.mark.parametrize("form", SWAPPED)
def test_any_other_form_is_swapped_for_each_maze(feed, form):
    fed = feed(SWAPPED[form])
    assert fed.runner.rebuilds
    assert_solves(fed)


SPARE = f"int old[6][7] = {table(OTHER)};"
BANNER = '"*******\\n*     *\\n*  *  *\\n*     *\\n*******\\n"'
FOUND = {
    "raw string": held("cpp", f'const char *maze = R"(\n{LINES}\n)";'),
    "std::array": held("cpp", f"std::array<std::array<int, 7>, 6> maze = {{{table(row='{{%s}}')}}};"),
    "constructor": held("cpp", f"struct M {{ M() : maze{INTS} {{}} int maze[6][7]; }};"),
    "text block": held("java", f'static String maze = """\n{LINES}\n""";'),
    "list of rows": held("java", f"static List<String> maze = List.of{strings(whole='(%s)')};"),
    "attribute": held("py", f"class M:\n    def __init__(self):\n        self.maze = {LISTS}"),
    "size line": held("py", f'maze = """6 7\n{LINES}"""'),
    "marks": held("c", f"{MAZE} int mark[8][9] = {table(BORDERED)};", end="mark[0][0] = 1;"),
    "zeros": held("c", f"{MAZE} int map2[6][7] = {table(['0' * 7] * 6)};", end="map2[0][0] = 1;"),
    "directions": held("c", f"{MAZE} int d[3][3] = {{{{1, 1, 1}}, {{1, 0, 1}}, {{1, 1, 1}}}};", end="d;"),
    "words": held("c", MAZE + 'char *w[] = {"N", "NNE", "E", "SE", "S", "SSW", "NW"};', end="w;"),
    "banner": held("c", MAZE, end=f"puts({BANNER});"),
    "comment": held("c", f"/* {SPARE} */ {MAZE}"),
    "if 0": held("c", f"#if 0\nint maze[6][7] = {table(OTHER)};\n#else\n{MAZE}\n#endif"),
    "unused": held("c", SPARE + MAZE),
    "other walls": held("c", f"char *maze[] = {STRINGS.replace('1', '#')};"),
    "docstring": held("py", f"'''\nmaze = {table(OTHER, row='[%s]')}\n'''\nmaze = {LISTS}"),
}


@pytest.mark.parametrize("form", FOUND)
def test_the_maze_is_found(form):
    found = maze_of(FOUND[form])
    assert isinstance(found, Embedded), found
    assert list(found.maze.grid) == ROWS


UNCLEAR = {
    "two in use": ("two-mazes", held("c", SPARE + MAZE, end="old;")),
    "array of mazes": ("two-mazes", held("c", f"int maze[3][6][7] = {{{INTS}, {INTS}, {INTS}}};")),
    "symbols": ("maze-symbols", held("c", f"char *maze[] = {STRINGS.replace('11', '#+')};")),
    "names": ("maze-symbols", held("c", f"int maze[6][7] = {INTS.replace('1', 'WALL')};")),
    "small": ("maze-size", held("c", f"int maze[3][7] = {table(ROWS[3:])};")),
    "walled exit": ("maze-invalid", held("c", f"int maze[6][7] = {table([*ROWS[:5], '1' * 7])};")),
    "door": ("maze-doors", held("c", f"int maze[8][9] = {table(['101111111', *BORDERED[1:]])};")),
    "short row": ("maze-ragged", held("c", f"int maze[6][7] = {table([*ROWS[:5], '100'])};")),
    "one line": ("maze-form", held("c", f"int maze[6][7] = {table(row='%s', between=', ')};")),
    "macro": ("maze-form", held("c", f"#define CELLS {table(between=', ')}\nint maze[6][7] = CELLS;")),
    "row by row": ("maze-form", held("py", "maze = []\n" + strings(row='maze.append("%s")', whole="%s", between="\n"))),
    "sum": ("maze-form", held("java", "String maze = " + strings(whole="%s;", between=" +\n"))),
}


@pytest.mark.parametrize("form", UNCLEAR)
def test_an_unclear_maze_is_left_to_a_person(form):
    reason, files = UNCLEAR[form]
    assert maze_of(files).reason.id == f"review.{reason}"


def test_a_few_words_are_no_maze():
    assert maze_of(held("java", local='run("cmd", "/c", "cls");')) is None


def test_a_wrong_search_that_ends_by_waiting_for_a_number_is_graded(feed):
    assert feed(held("c", MAZE, end='puts("no path"); int n; scanf("%d", &n);')).doubt is None


def test_a_review_has_no_score(grade):
    student = grade(UNCLEAR["two in use"][1], tasks=["dfs"])
    assert (student.status, student.score) == ("needs_review", None)


ASKING = {
    "menu": 'int n = 0; puts("1. solve 2. quit"); scanf("%d", &n); if (n != 1) return 0;',
    "menu that echoes": 'int n = 0; scanf("%d", &n); if (n != 1) return printf("no item %d", n);',
    "menu below the ends": 'int n = 0; puts("in 1 1\\nout 6 7"); scanf("%d", &n); if (n != 1) return 0;',
    "start": 'int a = 0, b = 0; scanf("%d %d", &a, &b);\n#define walk(r, c) walk(a % 6 + 1, b % 7 + 1)\n',
    "reading that crashes": 'int n; if (scanf("%d", &n) == 1) *(volatile int *)0 = n;',
}


@pytest.mark.parametrize("kind", ASKING)
def test_a_held_maze_with_other_input_is_left_to_a_person(grade, kind):
    student = grade(held("c", MAZE, ASKING[kind]), tasks=["dfs"])
    assert student.status == "needs_review"
    assert [reason.id for reason in student.reasons] == ["review.maze-and-input"]


@pytest.mark.parametrize(
    "files",
    [
        held("c", MAZE, end="getchar(); getchar();"),
        held("c", MAZE, end='int key; scanf("%d", &key);'),
        held("py", f"maze = {LISTS}", end="key = input()"),
    ],
)
def test_a_pause_is_not_reading(feed, files):
    assert_solves(feed(files))


def test_a_timing_line_changes_nothing_but_the_format(grade, builds):
    timing = 'struct timespec t; timespec_get(&t, TIME_UTC); printf("time: %f s\\n", t.tv_nsec / 1e9);'
    task = grade(held("c", f"#include <time.h>\n{MAZE}", end=timing), tasks=["dfs"]).tasks["dfs"]
    assert (task.maze_source, len(builds)) == ("source", 2)
    assert set(verdicts(task).values()) == {"wrong_format"}


@pytest.mark.parametrize("end", ["", 'int key; scanf("%d", &key);', 'printf("%ld ticks\\n", (long)clock());'])
def test_a_held_bfs_maze_is_swapped(grade, builds, end):
    text = changed((HABITS / "maze-in-source" / "bfs.c").read_text("utf-8"), "getchar();", end)
    task = grade({"bfs.c": "#include <time.h>\n" + text}, tasks=["bfs"]).tasks["bfs"]
    assert (task.maze_source, len(builds)) == ("source", 2)
    assert set(verdicts(task).values()) == {"wrong_format" if "clock" in end else "passed"}


READER = sample("right-c/dfs.c")
DEFAULT = changed(READER, "maze[MAX + 2][MAX + 2],", f"maze[MAX + 2][MAX + 2] = {table(BORDERED)},")


@pytest.mark.parametrize(
    "text",
    [SPARE + "\n" + READER, DEFAULT, changed(DEFAULT, "i = 0; i <= top", "i = 1; i <= top")],
    ids=["leftover", "default", "default and wrong"],
)
def test_a_program_that_reads_is_graded_on_its_input(feed, text):
    fed = feed({"dfs.c": text})
    assert fed.doubt is None
    assert not fed.runner.embedded


@pytest.mark.parametrize("task", ["dfs", "bfs"])
@pytest.mark.parametrize("form", ["print({!r})", "answer = {!r}\nprint(answer)", "lines"])
def test_a_ready_made_answer_earns_nothing(grade, task, form):
    answer = next(each for each in cases_of(task) if each.name == "handout").expected.decode()
    text = f"for line in {answer.splitlines()!r}: print(line)" if form == "lines" else form.format(answer)
    assert grade({f"{task}.py": text}, tasks=[task]).score == 0


def test_a_course_can_require_reading(grade):
    student = grade(held("c", MAZE), tasks=["dfs"], source_mazes={"allowed": False})
    assert student.score == 0
    assert "note.must-read" in [note.id for note in student.tasks["dfs"].notes]


def test_the_shared_build_is_given_one_maze_at_a_time(feed):
    fed = feed(held("c", f"char maze[6][8] = {STRINGS};"))
    built = b"".join(fed.runner.executable.files.values())
    rows = {row for case in fed.cases for row in case.maze.grid} - {*ROWS}
    assert not [row for row in rows if row.encode() + b"\0" in built and len(set(row)) > 1]


SIZE = 100_000
ODD = {
    "braces": ("c", "int a[] = " + "{" * (SIZE // 2) + "}" * (SIZE // 2) + ";"),
    "deep grids": ("c", "void f() {" + "{ int a[3][3] = {{0,1,0},{1,1,0},{0,0,1}};" * 2000 + "}" * 2001),
    "many grids": ("java", "int[][] maze = {{0,1,0},{1,1,0},{0,0,1}};\n" * 2500),
    "word": ("java", "import java." + "a" * SIZE),
    "digits": ("py", "a = '" + "0 " * (SIZE // 2) + "'"),
    "spaces": ("py", "import" + " " * SIZE + "a"),
    "quotes": ("cpp", "'\"\n" * (SIZE // 30)),
}


@pytest.mark.parametrize("kind", ODD)
@pytest.mark.slow
def test_no_maze_is_taken_from_an_odd_source(kind):
    assert not isinstance(maze_of(held(*ODD[kind])), Embedded)


def test_the_parser_is_stopped_where_it_would_take_minutes(monkeypatch):
    monkeypatch.setattr("grader.sources.source.PARSE_SECONDS", 0.2)
    with pytest.raises(GraderFault, match="too long to parse"):
        maze_of(held("c", "#include <" * 100_000))
