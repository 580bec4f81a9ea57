from collections import deque
from itertools import pairwise

import pytest
from helpers import GOLDEN, mazegrade, task_with
from hypothesis import given
from hypothesis import strategies as st

from grader.exercises.maze.description.loading import described, merged, preset, preset_table
from grader.exercises.maze.description.short_form import as_task_table
from reference import bfs, dfs
from reference.circular_queue import CircularQueue
from reference.maze import COMPASS, Maze
from reference.output import printed
from reference.parsing import bfs_maze, dfs_maze
from reference.search import Search, Searcher
from reference.style import Output, Signs


@st.composite
def mazes(draw, marked):
    rows, cols = draw(st.integers(1, 9)), draw(st.integers(2, 9))
    cells = draw(st.lists(st.sampled_from("001"), min_size=rows * cols, max_size=rows * cols))
    anywhere = st.lists(st.integers(0, rows * cols - 1), min_size=2, max_size=2, unique=True)
    start, end = draw(anywhere) if marked else (0, rows * cols - 1)
    cells[start], cells[end] = "ex" if marked else "00"
    grid = tuple("".join(cells[row * cols : (row + 1) * cols]) for row in range(rows))
    return Maze(grid, divmod(start, cols), divmod(end, cols))


def distances(maze, diagonals):
    found, queue = {maze.entrance: 0}, deque([maze.entrance])
    while queue:
        row, col = here = queue.popleft()
        for r in range(max(row - 1, 0), min(row + 2, maze.rows)):
            for c in range(max(col - 1, 0), min(col + 2, maze.cols)):
                if (diagonals or r == row or c == col) and maze.grid[r][c] != "1" and (r, c) not in found:
                    found[r, c] = found[here] + 1
                    queue.append((r, c))
    return found


@pytest.mark.parametrize("maze", sorted(GOLDEN.glob("*.maze")), ids=lambda path: path.stem)
def test_solve_prints_the_golden_bytes(maze):
    assert mazegrade("solve", maze.stem[:3], maze, encoding=None).stdout == maze.with_suffix(".out").read_bytes()


@given(mazes(marked=False))
def test_a_dfs_path_is_legal_and_exists_when_a_flood_reaches_the_exit(maze):
    path = dfs.find_path(maze, dfs.Rules())
    assert bool(path) == (maze.exit in distances(maze, diagonals=True))
    if path:
        assert (path[0], path[-1], len(set(path))) == (maze.entrance, maze.exit, len(path))
        assert all(maze.grid[row][col] == "0" for row, col in path)
        assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1 for a, b in pairwise(path))


@given(mazes(marked=True))
def test_bfs_dequeues_in_order_of_distance(maze):
    distance = distances(maze, diagonals=False)
    cells = [step.cell for step in bfs.steps(maze, bfs.Rules())]
    assert [distance[cell] for cell in cells] == sorted(distance[cell] for cell in cells)
    assert cells[-1] == maze.exit if maze.exit in distance else set(cells) == set(distance)


def orders(directions):
    return st.lists(st.sampled_from(list(directions)), min_size=2, unique=True)


def general_output(maze, name, **rules):
    description = described(merged(preset_table(name), as_task_table(name, rules)))
    return "".join(printed(maze, description.search, description.output))


@given(mazes(marked=False), orders(COMPASS), st.sampled_from(["entrance-first", "exit-first"]))
def test_the_general_search_prints_what_the_textbook_dfs_does(maze, directions, print_order):
    rules = {"directions": tuple(directions), "print_order": print_order}
    assert general_output(maze, "dfs", **rules) == "".join(dfs.output(maze, dfs.Rules(**rules)))


@given(mazes(marked=True), orders(COMPASS) | st.permutations("NSWE"), st.sampled_from([2, 3, 5, 100]))
def test_the_general_search_prints_what_the_textbook_bfs_does(maze, directions, queue_size):
    rules = {"directions": tuple(directions), "queue_size": queue_size}
    assert general_output(maze, "bfs", **rules) == "".join(bfs.output(maze, bfs.Rules(**rules)))


@given(mazes(marked=True), st.sampled_from(["on-add", "on-take"]))
def test_a_queue_that_runs_empty_marks_each_cell_with_its_distance(maze, marks):
    search = Search(marks=marks, repeats="skip", stops="when-empty")
    assert Searcher(maze, search).finish().marked == distances(maze, diagonals=False)


@given(mazes(marked=True))
def test_the_textbooks_stack_takes_cells_in_the_textbooks_order(maze):
    grid, stack, taken = [list(row) for row in maze.grid], [maze.entrance], []
    while stack:
        taken.append(stack.pop())
        row, col = taken[-1]
        if grid[row][col] == "x":
            break
        grid[row][col] = "."
        around = (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)
        stack += [(r, c) for r, c in around if (r, c) in maze and grid[r][c] in "0x"]
    assert Searcher(maze, preset("textbook-stack").search).finish().taken == taken


@pytest.mark.parametrize(
    ("view", "shown"),
    [
        ("path", "(0, 0)(0, 1)(1, 1)(1, 2)"),
        ("path_backwards", "(1, 2)(1, 1)(0, 1)(0, 0)"),
        ("path_cells", "4"),
        ("path_moves", "3"),
        ("moves", "RDR"),
        ("cell", "(1, 2)"),
        ("grid", "e*#\n#*x\n#.#\n"),
        ("distances", "0 1 # \n# 2 3 \n# 3 # \n"),
        ("step_numbers", "0 1 # \n# 2 4 \n# 3 # \n"),
    ],
)
def test_each_view(view, shown):
    signs = Signs(open="0", wall="#", entrance="e", exit="x", marked=".", path="*")
    output = Output(found=f"{{{view}}}", symbols=signs, moves={"S": "D", "E": "R"})
    assert "".join(printed(bfs_maze("e01\n10x\n101"), Search(), output)) == shown


def test_the_queue_wraps_and_keeps_one_slot_empty():
    queue = CircularQueue(3)
    for item in range(10):
        queue.enqueue(item)
        if item:
            assert queue.is_full()
            assert list(queue) == [item - 1, item]
            assert queue.dequeue() == item - 1


def test_a_full_queue_loses_the_cell_but_marks_it():
    text = "".join(bfs.output(bfs_maze("101\n0e1\n1x1"), bfs.Rules(queue_size=2, queue_full="FULL")))
    assert text.endswith("큐 : \nFULL\nFULL\n\n1 m 1 \n. e 1 \n1 x 1 \n\n큐 : \n탈출 실패\n")


def test_a_course_sets_its_own_rules():
    rules = {"directions": ["S", "E"], "print_order": "exit-first", "phrases": {"heading": "Route", "columns": ""}}
    description = task_with("dfs", dfs=rules).description
    assert (
        "".join(printed(dfs_maze("00\n00"), description.search, description.output))
        == "Route\n 2    2\n 2    1\n 1    1\n"
    )


def test_solve_takes_a_million_cells_from_standard_input():
    rows = ["0" * 1000 if row % 2 == 0 else ("1" * 999 + "0")[:: 1 if row % 4 == 1 else -1] for row in range(999)]
    lines = mazegrade("solve", "dfs", "-", input="\n".join([*rows, "0" * 1000])).stdout.splitlines()
    assert len(lines) > 490_000
    assert lines[-1] == "1000 1000"
