"""A right path is read in any layout, and a wrong one is never read as right."""

from itertools import pairwise

import pytest
from exercises.maze.reading.printouts import EIGHT, backtrack, corner_mazes, filled, held_mazes, picture, readings

from grader.exercises.maze.reading.lines import direction
from grader.exercises.maze.reading.parsed import Wording
from grader.exercises.maze.reading.reader import Reader

WORDING = Wording(not_found=("no path found!!",), headings=("< Path >", "row col"), count_from=1)
MAZES = corner_mazes()
SOLVABLE = [maze for maze in MAZES if backtrack(maze)]


def printing(
    top="", head="", cell="{r} {c}\n", gap="", tail="", none="No path\n", base=1, backwards=False, path=backtrack
):
    def program(maze):
        cells = path(maze)[:: -1 if backwards else 1]
        ways = [*(direction(*step) for step in pairwise(cells)), ""]
        body = gap.join(
            cell.format(r=r + base, c=c + base, n=n + 1, way=ways[n], d=len(ways[n] or ""))
            for n, (r, c) in enumerate(cells)
        )
        before, after = (filled(text, maze, len(cells)) for text in (top + head, tail))
        return before + body + after if cells else filled(top + none, maze, 0)

    return program


def read(program, mazes=MAZES, wording=WORDING):
    return readings("path", wording, mazes, program, EIGHT)


def cells_of(parsed):
    return [step.cell for step in parsed.steps]


def is_right(maze, parsed):
    path = backtrack(maze)
    return cells_of(parsed) in (path, path[::-1]) and parsed.claims == {bool(path)}


def read_as_right(program, mazes=MAZES, wording=WORDING):
    return [maze for maze, parsed in read(program, mazes, wording).items() if is_right(maze, parsed)]


LAYOUTS = {
    "bare": {},
    "from 0": {"base": 0},
    "exit first": {"backwards": True},
    "all three": {"base": 0, "backwards": True, "cell": "({c}, {r})\n"},
    "col row": {"cell": "{c} {r}\n"},
    "square brackets": {"cell": "[{r}, {c}]\n", "base": 0},
    "indexes": {"cell": "maze[{r}][{c}]\n", "none": "The maze does not have a path\n"},
    "labels": {"cell": "row = {r}, col = {c}\n", "head": "The path is:\n"},
    "x and y": {"cell": "x{c} y{r}\n"},
    "korean": {"cell": "{n}번째: {r}행 {c}열\n", "tail": "도착!\n", "none": "경로를 찾을 수 없습니다.\n"},
    "counter": {"cell": "{n}. {r} {c}\n", "head": "No. row col\n"},
    "counter last": {"cell": "{r} {c} (step {n})\n"},
    "direction number": {"cell": "{r} {c} {d}\n"},
    "direction name": {"cell": "({r}, {c}) {way}\n"},
    "arrows": {"cell": "({r},{c})", "gap": "->", "head": "Path: ", "tail": " Solved\n"},
    "one line": {"cell": "{r},{c}", "gap": " - ", "head": "Path of {count} cells: "},
    "fused": {"cell": "{r}{c}\n"},
    "fused from 0": {"cell": "{r}{c}\n", "base": 0},
    "narrow": {"cell": "{r:2}{c:2}\n", "backwards": True},
    "length first": {"head": "{count}\n", "none": "-1\n"},
    "statistics": {"tail": "Length {count}, 0.001 s\nCells not visited: 3\nPress any key\n"},
    "prompt": {"top": "Enter the size (1-50): Enter the maze (0: open, 1: cannot pass): "},
    "unknown prompt": {"top": "Size? Maze (0/1): "},
    "prompt per row": {"top": "{prompts}"},
    "korean prompt": {"top": "미로를 입력하세요 (0: 길, 1: 갈 수 없음)\n도착점: ({rows}, {cols})\n", "none": "실패\n"},
    "title": {"top": "Homework 3, 2024-05-01\n0 = open, 1 = wall\nSize: {rows} x {cols}\n"},
    "ends named": {"head": "From (1, 1) to ({rows}, {cols}):\n", "none": "No way from (1, 1) to ({rows}, {cols})\n"},
    "echo": {"top": "{echo}"},
    "echo from 0": {"top": "{echo}", "base": 0},
    "echo exit first": {"top": "{echo}", "backwards": True},
    "size echoed": {"top": "{rows} {cols}\n"},
    "pictures": {"top": "{bordered}", "tail": "{maze}"},
    "colours": {"cell": "\x1b[32m{r}\t{c}\x1b[0m\r\n"},
    "unknown words": {"head": "Voila\n", "none": "Dommage\n"},
    "banner": {"top": "From\n(1,1)\nTo\n({rows},{cols})\n", "head": "The way:\n", "cell": "({r},{c}) "},
    "bare banner": {"top": "(1,1)\n({rows},{cols})\n", "cell": "({r},{c})\n"},
    "example in the banner": {"top": "A path looks like (1,1) (2,2) (3,3)\n", "cell": "({r},{c}) "},
    "footer": {"tail": "2024 12\n", "none": "No path\n2024 12\n"},
    "r x c": {"cell": "{r} x {c}\n"},
    "bare flag": {"tail": "1\n", "none": "0\n"},
    "negative remark": {"tail": "Do not forget to tip the mouse\nNo memory leaks\n"},
    "other glyphs": {"top": "{glyphs}", "tail": "{blanks}"},
    "file news": {"top": "maze.txt not found, using the keyboard\nMaze loaded successfully\n"},
    "between lines": {"cell": "({r}, {c})\n", "gap": "  |\n  v\n"},
}


WRONG_PATHS = {
    "no entrance": lambda path: path[1:] or path,
    "no exit": lambda path: path[:-1],
    "exit twice": lambda path: path + path[-1:],
    "past the exit": lambda path: path + [(row, col + 1) for row, col in path[-1:]],
    "steps back": lambda path: path[:2] + path,
    "outside": lambda path: path[:1] + [(70, 70)] * bool(path) + path[1:],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_path_in_another_layout(layout):
    for mazes in MAZES, held_mazes():
        assert read_as_right(printing(**LAYOUTS[layout]), mazes) == mazes


@pytest.mark.parametrize("layout", ["bare", "from 0", "exit first", "counter", "echo", "size echoed", "banner"])
def test_a_course_whose_mazes_all_have_a_path(layout):
    for mazes in SOLVABLE, held_mazes()[:6]:
        assert read_as_right(printing(**LAYOUTS[layout]), mazes) == mazes


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.slow
def test_a_wrong_path_in_any_layout(layout):
    mazes = [MAZES[4], *MAZES[7:10]]  # the first has no path
    for name, spoil in WRONG_PATHS.items():
        program = printing(**LAYOUTS[layout], path=lambda maze, spoil=spoil: spoil(backtrack(maze)))
        assert not set(read_as_right(program, mazes)) & set(SOLVABLE), name


@pytest.mark.parametrize("layout", ["bare", "exit first", "counter", "fused"])
@pytest.mark.parametrize("fault", WRONG_PATHS)
def test_a_fault_that_every_run_shares_is_no_banner(layout, fault):
    program = printing(**LAYOUTS[layout], path=lambda maze: WRONG_PATHS[fault](backtrack(maze)))
    assert not read_as_right(program, held_mazes()[:6])


def test_a_banner_does_not_complete_a_path():
    program = printing(top="Start: (1, 1)\n", cell="({r}, {c})\n", path=lambda maze: backtrack(maze)[1:])
    assert not set(read_as_right(program)) & set(SOLVABLE)


def test_the_ends_may_have_labels_of_their_own():
    def program(maze):
        cells = [f"({row + 1}, {col + 1})" for row, col in backtrack(maze)]
        return "\n".join([f"start {cells[0]}", *cells[1:-1], f"{cells[-1]} goal"]) if cells else "No path"

    mazes = [maze for maze in MAZES if len(backtrack(maze)) not in (2, 3)]
    assert read_as_right(program, mazes) == mazes


@pytest.mark.parametrize("wall", ["0", "-1", "#"])
@pytest.mark.parametrize("numbered", [False, True])
def test_a_table_of_marks_after_the_path(numbered, wall):
    def program(maze):
        marks = {cell: step if numbered else 2 for step, cell in enumerate(backtrack(maze), 1)}
        table = [
            [str(marks.get((r, c), 0)) if sign == "0" else wall for c, sign in enumerate(row)]
            for r, row in enumerate(maze.grid)
        ]
        return printing()(maze) + picture(table)

    mazes = [maze for maze in MAZES if maze.cols > 2]
    assert read_as_right(program, mazes) == mazes


@pytest.mark.parametrize("log", ["visit {r} {c}\n", "{r} {c}\n", "step to ({r}, {c})\n"])
@pytest.mark.parametrize("heading", ["< Path >\nrow col\n", "The route:\n"])
def test_the_path_is_what_stands_under_its_heading(log, heading):
    def after_log(path):
        return lambda maze: printing(cell=log)(maze) + printing(head=heading, path=path)(maze)

    assert read_as_right(after_log(backtrack)) == MAZES
    for maze, parsed in read(after_log(lambda maze: [maze.entrance, maze.exit]), SOLVABLE[1:]).items():
        assert cells_of(parsed) == [maze.entrance, maze.exit]


def test_a_log_is_a_remark_and_a_second_path_is_a_second_answer():
    def after(**first):
        return lambda maze: printing(**first)(maze) + printing()(maze)

    mazes = [maze for maze in SOLVABLE if maze.rows != maze.cols and len(backtrack(maze)) > 2]
    assert read_as_right(after(cell="push ({r}, {c})\n"), mazes) == mazes
    assert read_as_right(after(cell="reversed ({r}, {c})\n", backwards=True), mazes) == mazes
    assert not read_as_right(after(cell="maybe ({c}, {r})\n"), mazes)


def test_a_log_of_a_failed_search_is_no_path():
    assert read_as_right(printing(none="push (1, 1)\npop (1, 1)\nNo path\n")) == MAZES


@pytest.mark.parametrize(
    "denial", ["no path found!!", "No path", "경로 없음", "실패", "You cannot get out", "found: 0"]
)
def test_a_path_followed_by_a_denial(denial):
    for layout in "bare", "arrows", "echo":
        program = printing(**LAYOUTS[layout] | {"tail": f"\n{denial}\n", "none": denial})
        assert read_as_right(program) == [maze for maze in MAZES if maze not in SOLVABLE]


@pytest.mark.parametrize(
    "none",
    [
        "",
        "< Path >\nrow col\n",
        "Stack is empty\n",
        "스택이 비어 있습니다\n",
        "Path found\n",
        "Success or failure\n",
        "성공 실패\n",
        "Solved!\nno path found!!\n",
        "1 1\nno path found!!\n",
        "1 1\n{rows} {cols}\nno path found!!\n",
        "Enter the maze (1: cannot pass): ",
    ],
)
def test_no_path_must_be_said_plainly(none):
    assert read_as_right(printing(head="< Path >\nrow col\n", none=none)) == SOLVABLE


@pytest.mark.parametrize(
    "text",
    [
        "cannot open the data file\n",
        "Error: maze2.txt not found\n",
        "Failed to open input\n",
        "미로 파일을 찾을 수 없습니다.\n",
        "Usage: maze FILE\n",
        "1. solve 2. quit\nMenu? ",
        "Homework 3, 2024\n{glyphs}",
        "{blanks}",
        "1 1 1 1 1 1 1 1 1\n1 0 1 0 1 1 1 0 1\n1 1 0 0 1 1 0 1 1\n1 1 1 1 1 1 1 1 1\n",
        " 1  ◼\ufe0e  ◼\ufe0e  1  1  1  1  1\n" * 3,
    ],
)
def test_an_output_with_no_answer_is_read_as_nothing(text):
    for parsed in read(lambda maze: filled(text, maze), MAZES[4:]).values():
        assert (parsed.steps, parsed.claims) == ((), frozenset())


def test_one_answer_for_every_maze_is_still_read():
    path = backtrack(MAZES[9])
    assert all(cells_of(each) == path for each in read(printing(top="{echo}", path=lambda _: path)).values())
    assert all(each.claims == {False} for each in read(lambda _: "I cannot find a way\n").values())


def test_unknown_words_are_learnt_from_a_program_that_misses_some_paths():
    program = printing(none="Dommage\n", path=lambda maze: backtrack(maze) if maze.rows != 4 else [])
    assert all(each.claims == {bool(each.steps)} for each in read(program).values())


def test_a_courses_own_phrases():
    wording = Wording(not_found=("NO",), headings=("Path found:",), count_from=1)
    assert read_as_right(printing(top="Now look\n", head="Path found:\n", none="NO\n"), wording=wording) == MAZES


def test_the_line_of_each_step():
    maze = MAZES[9]
    text = printing(top="Enter the size:\n\n{echo}", head="< Path >\r\nrow col\r\n")(maze)
    reader = Reader.learn("path", WORDING, [])
    printed = [text.split("\n")[line - 1] for line in reader.locate(text, maze).line_numbers]
    assert printed == [f"{row + 1} {col + 1}" for row, col in backtrack(maze)]
