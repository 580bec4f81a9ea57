"""What is said of a program that awaits review rests on its runs."""

from helpers import mazegrade, results_in, write_files

STARS_ON_TINY_MAZES = """\
rows, cols = map(int, input().split())
assert rows * cols <= 9
for r in range(rows):
    print("".join("*" if r == 0 or c == cols - 1 else cell for c, cell in enumerate(input())))
"""


def test_tiny_mazes_show_no_search(grade):
    length = {"preset": "shortest-length", "input": {"largest": [8, 8]}}
    student = grade({"main.py": STARS_ON_TINY_MAZES}, tasks=["length"], task={"length": length})
    assert (student.status, student.score) == ("graded", 0)


ONE_CORRIDOR = """\
maze = [[0, 0, 1, 1, 1], [1, 0, 1, 1, 1], [1, 0, 0, 0, 0], [1, 1, 1, 1, 0], [1, 1, 1, 1, 0]]
for r, row in enumerate(maze):
    for c, cell in enumerate(row):
        if not cell:
            print((r, c))
"""


def test_one_maze_shows_no_search(grade):
    [reason] = grade({"bfs.py": ONE_CORRIDOR}, tasks=["bfs"]).reasons
    assert "has no entrance 'e'" in reason.text()


OWN_MARKS = """\
rows, cols = map(int, input().split())
grid = [list(input()) for _ in range(rows)]
paths = [[(r, c)] for r in range(rows) for c in range(cols) if grid[r][c] == "S"]
for path in paths:
    row, col = path[-1]
    for r, c in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
        if grid[r][c] == "D":
            for a, b in path[1:]:
                grid[a][b] = "x"
            print(f"length: {len(path)}", *map("".join, grid), sep="\\n")
            raise SystemExit
        if grid[r][c] == "_":
            grid[r][c] = "2"
            paths.append([*path, (r, c)])
print("no path")
"""
DRAWS_MARKS = {
    "input": {
        "symbols": {"open": "_", "wall": "#", "entrance": "S", "exit": "D"},
        "ends": "anywhere",
        "border": True,
        "smallest": [4, 4],
        "largest": [7, 7],
    },
    "search": {"kind": "queue"},
    "output": {
        "found": "length: {path_moves}\n{grid}",
        "not_found": "no path\n",
        "symbols": {"path": "x", "marked": "."},
    },
}


def test_marks_in_a_sign_of_the_programs_own_are_read_and_not_called_missing(grade):
    student = grade({"t.py": OWN_MARKS}, task={"t": DRAWS_MARKS})
    assert student.reasons == []
    assert {case.verdict for case in student.tasks["t"].cases} >= {"wrong_format", "wrong_answer"}


def test_a_program_that_never_had_its_input_is_shown_neither_that_input_nor_a_crash_line(any_sandbox, tmp_path):
    write_files(tmp_path, {"class/other-file/dfs.py": 'for line in open("level.dat"):\n    print(line)\n'})
    (tmp_path / "mazegrade.toml").write_text('tasks = ["dfs"]\nmazes.hidden = false\n')
    mazegrade("grade", "class", "--sandbox", any_sandbox.backend.name)
    student = results_in()["other-file"]
    assert [reason["id"] for reason in student["reasons"]] == ["review.other-file"]
    assert not any(case.get("site") for case in student["tasks"]["dfs"]["cases"])
    pages = [page.read_text("utf-8") for page in (tmp_path / "mazegrade-report").rglob("other-file*.html")]
    assert pages
    assert all("that input is not shown" in page and "The input (" not in page for page in pages)
