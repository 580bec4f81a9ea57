"""The mazes that are put into a source catch the known mistakes, at any size and for any ends."""

import pytest
from helpers import PROGRAMS, mazegrade, task_with, write_files

from grader.exercises.maze.suite.audit import audit
from grader.exercises.maze.suite.shapes import maze_from
from grader.lms.download.folders import read_folder
from reference.search import Searcher


def room(task, rows, cols, entrance=None, exit=None, walled=False):
    """A maze of this shape with one corridor, so that it needs no more than the usual stack or queue."""
    entrance, exit = entrance or (0, 0), exit or (rows - 1, cols - 1)
    grid = [["1"] * cols for _ in range(rows)]
    for row, col in entrance, exit, *([] if walled else [(0, cols - 1)]):
        grid[row][col] = "0"
    return maze_from(task.description, grid, entrance, exit)


SHAPES = [
    *(("dfs", rows, cols) for rows, cols in [(4, 4), (6, 6), (11, 15), (16, 16), (5, 50), (30, 30), (50, 50)]),
    ("bfs", 4, 4),
    ("bfs", 6, 6, (1, 0), (4, 5), True),
    ("bfs", 10, 10, (8, 8), (1, 2), True),
    ("bfs", 13, 17),
    ("bfs", 30, 30),
    ("bfs", 30, 30, (15, 15), (13, 17)),
    ("bfs", 30, 30, (28, 29), (0, 3), True),
    ("visit-order", 6, 6, (1, 0), (4, 5), True),
    ("textbook-stack", 10, 10, (1, 0), (8, 9), True),
]


@pytest.mark.parametrize("shape", SHAPES, ids=str)
@pytest.mark.slow
def test_no_mistake_survives(shape):
    task = task_with(shape[0])
    own = room(task, *shape[1:])
    cases, untested = task.catalogue.for_source(own, None)
    assert untested == []
    findings = audit(task.catalogue.generator_for(own), cases)
    assert [each.mistake for each in findings if each.survives] == []
    assert {each.group for each in cases} >= {"basics", "search", "no-path"}
    for each in cases:
        assert (each.maze.rows, each.maze.cols, each.maze.entrance, each.maze.exit) == (
            own.rows,
            own.cols,
            own.entrance,
            own.exit,
        )
        assert Searcher(each.maze, task.description.search).finish().most_waiting <= 100


def test_a_search_that_never_backtracks_loses_most_of_its_points(grade):
    files = read_folder(PROGRAMS / "as-handed-in" / "holds-50x50-never-backtracks").sources
    task = grade(files, hidden=True, tasks=["dfs"]).tasks["dfs"]
    assert task.diagnosis == "no-backtracking"
    assert 15 < task.score < 28


VISITS = """
maze = [list(row) for row in {rows}]
waiting = [(r, c) for r in range(len(maze)) for c in range(len(maze[0])) if maze[r][c] == "S"]
while waiting:
    r, c = waiting.pop(0)
    print(f"({{r}},{{c}}) ", end="")
    if maze[r][c] == "F":
        print("\\n성공")
        break
    maze[r][c] = "*"
    for a, b in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
        if 0 <= a < len(maze) and 0 <= b < len(maze[0]) and maze[a][b] in ".F":
            waiting.append((a, b))
else:
    print("\\n실패")
"""
SYMBOLS = {"visit-order": {"input": {"symbols": {"open": ".", "wall": "#", "entrance": "S", "exit": "F"}}}}


def test_a_small_maze_in_the_tasks_own_symbols_is_swapped(grade):
    student = grade({"a.py": VISITS.format(rows=["S..#", ".#..", "..#.", "#..F"])}, task=SYMBOLS)
    assert (student.score, student.tasks["visit-order"].maze_source) == (50, "source")


def test_an_exit_beside_the_entrance_needs_review(grade):
    student = grade({"a.py": VISITS.format(rows=["SF.#.", ".#...", "..#..", "#....", "....."])}, task=SYMBOLS)
    assert [reason.id for reason in student.reasons] == ["review.maze-shape"]
    assert student.score_as_run is not None


def test_keys_are_typed_for_a_program_that_holds_its_maze(grade):
    program = 'if input("1) solve: ") != "1": exit()\nprint()' + VISITS.format(rows=["S..#", ".#..", "..#.", "#..F"])
    assert grade({"a.py": program}, task=SYMBOLS).status == "needs_review"
    with_keys = {"visit-order": {"input": SYMBOLS["visit-order"]["input"] | {"keys": "1\n"}}}
    assert grade({"a.py": program}, task=with_keys).score == 40


def test_the_audit_takes_a_held_maze(tmp_path):
    write_files(tmp_path, {"own.maze": ("0" * 20 + "\n") * 20})
    done = mazegrade("suite", "audit", "--task", "dfs", "--held", "own.maze")
    assert done.returncode == 0, done.stdout
    assert ["no-backtracking", "caught"] in [line.split()[:2] for line in done.stdout.splitlines()]
