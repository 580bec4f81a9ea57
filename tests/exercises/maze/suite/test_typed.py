"""A maze that is typed in a task's own symbols."""

import io

import pytest

from grader.exercises.maze.description.loading import preset
from grader.exercises.maze.suite.files import read_maze
from grader.support.errors import InputError


def read(name, data):
    return read_maze(preset(name), io.BytesIO(data.encode() if isinstance(data, str) else data), "m.maze", "cp949")


@pytest.mark.parametrize(
    "typed",
    [
        "2 3\nS#.\n..F\n",
        "S#.\n..F",
        "2x3\r\nS # .\r\n\r\n. . F  \r\n",
        "2;3;\nS;#;.\n;;\n.;.;F",
        "My first maze\ns#.\n..f",
        '["S#.",\n "..F"]',
        "미로 하나\nS#.\n..F".encode("cp949"),
        "2 3\nS#.\n..F".encode("utf-16"),
        "2 3\nS#.\n..F\n\x1a".encode("utf-8-sig"),
    ],
)
def test_a_drawn_maze_reads_the_same_however_it_is_typed(typed):
    assert read("marked-grid", typed).grid == ("e10", "00x")


@pytest.mark.parametrize("typed", ["2 3\n101\n111\n", "101\n111", "1 0 1\r\n1 1 1", "Case 1\n2,3\n1,0,1\n1,1,1"])
def test_one_may_be_the_open_symbol(typed):
    assert read("shortest-length", typed).grid == ("010", "000")


@pytest.mark.parametrize(
    ("name", "typed", "complaint"),
    [
        ("marked-grid", "", "m.maze:1: there are no maze rows"),
        ("marked-grid", "S#.\n.F", "m.maze:2: this row has 2 cells"),
        ("marked-grid", "S#.\n.oF", "m.maze:2: 'o' is not a cell"),
        ("marked-grid", "S#.\n...", "no exit 'F'"),
        ("marked-grid", "S#F\n..S", "m.maze:2: a second entrance 'S'"),
        ("marked-grid", "3 3\nS#.\n..F", "the size line says 3 x 3, but the maze is 2 x 3"),
        ("shortest-length", "111\n110", "m.maze:2: the exit is a wall"),
    ],
)
def test_a_bad_maze_is_refused_with_its_line_and_cause(name, typed, complaint):
    with pytest.raises(InputError) as refusal:
        read(name, typed)
    assert complaint in str(refusal.value)
