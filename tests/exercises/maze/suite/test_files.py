import hashlib
import io

import pytest
from helpers import cases_of, mazegrade, task_with, write_files

from grader.course.settings import load_course
from grader.exercises.maze.suite.files import read_maze
from grader.support.errors import InputError

HANDOUTS = ("dfs", "bfs")


def read(task, data):
    file = io.BytesIO(data.encode() if isinstance(data, str) else data)
    return read_maze(task_with(task).description, file, "m.maze", "cp949")


@pytest.mark.parametrize(
    "typed",
    [
        "2 3\n0 1 0\n1 0 0\n",
        "010\n100",
        "2x3\r\n0,1,0\r\n\r\n1,0,0\r\n",
        "2;3;\r0;1;0\r;;\r1;0;0",
        "My first maze\n# rows\n0\t1\t0  # top\n1\t0\t0",
        "11111\n10101\n11001\n11111",
        "4 5\n11111\n10101\n11001\n11111",
        "2 3\n11111\n10101\n11001\n11111",
        "{{0, 1, 0},\n {1, 0, 0}};",
        "# 미로\n010\n100".encode("cp949"),
        "# 미로\n010\n100".encode("utf-16"),
        "010\n100".encode("utf-8-sig"),
    ],
)
def test_a_maze_reads_the_same_however_it_is_typed(typed):
    assert read("dfs", typed).as_input() == "2 3\n0 1 0\n1 0 0\n"


@pytest.mark.parametrize(
    ("typed", "grid"),
    [("1 1\nE X", ("11", "ex")), ("1 x 1\n0 e 0", ("1x1", "0e0")), ("1 2\ne x", ("ex",)), ("2 x 1\ne\nx", ("e", "x"))],
)
def test_a_first_row_is_not_taken_for_a_size(typed, grid):
    assert read("bfs", typed).grid == grid


@pytest.mark.parametrize(
    ("task", "typed", "complaint"),
    [
        ("dfs", "", "m.maze:1: there are no maze rows"),
        ("dfs", "00\n\n0", "m.maze:3: this row has 1 cells"),
        ("dfs", "0 o 0\n0 0 0", "m.maze:1: 'o' is not a cell"),
        ("dfs", "3 2\n00\n00", "m.maze:1: the size line says 3 x 2, but the maze is 2 x 2"),
        ("dfs", "00\n01", "m.maze:2: the exit (2, 2) is a wall"),
        ("dfs", "10\n00", "m.maze:1: the entrance (1, 1) is a wall"),
        ("dfs", "1 1\n0", "m.maze:2: in a 1 x 1 maze"),
        ("dfs", "0\n" * 3000, "at most 2000 rows"),
        ("bfs", "e0\n00", "no exit"),
        ("bfs", "ex\n0e", "m.maze:2: a second entrance"),
    ],
)
def test_a_bad_maze_is_refused_with_its_line_and_cause(task, typed, complaint):
    with pytest.raises(InputError) as refusal:
        read(task, typed)
    assert complaint in str(refusal.value)


def test_a_ta_adds_a_maze_by_adding_a_file(tmp_path):
    write_files(tmp_path / "test_mazes", {"dfs/search/mine.txt": "00\n00", "DFS/shut.maze": "010\n110\n000"})
    course = load_course(None)
    groups = {each.name: each.group for each in course.tasks["dfs"].task.cases(None)}
    assert (groups["mine"], groups["shut"], groups["handout"]) == ("search", "no-path", "basics")


def test_every_bad_maze_of_a_course_is_reported_at_once(tmp_path):
    files = {"dfs/big.maze": "0" * 51, "bfs/odd/a.maze": "ex", "bfs/b.maze": "e?x"}
    write_files(tmp_path / "test_mazes", files)
    done = mazegrade("grade", tmp_path)
    assert done.returncode == 2
    assert all(part in done.stderr for part in ("at most 50 x 50", "group 'odd'", "b.maze:1: '?'"))


def test_the_suite_fills_every_group_twice_and_stays_small():
    cases = [each for name in HANDOUTS for each in cases_of(name, hidden=True)]
    assert len({(each.description, each.group, each.hidden) for each in cases}) == 20
    assert all(each.has_path == (True in each.answer.claims) for each in cases)
    assert len({each.maze for each in cases}) == len(cases)
    assert sum(len(each.expected) for each in cases) < 2_000_000


def test_hidden_mazes_depend_on_the_seed_alone():
    def fingerprint(seed):
        inputs = [each.input for name in HANDOUTS for each in task_with(name).catalogue.cases(seed) if each.hidden]
        return hashlib.sha256(b"".join(inputs)).hexdigest()[:16]

    assert fingerprint("one") == "51cad95be3dc04f7"
    assert fingerprint("two") != fingerprint("one")
