"""Whatever a program prints, reading it ends and raises nothing."""

import pytest
from exercises.maze.reading.printouts import corner_mazes, picture, signed_mazes
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.exercises.maze.reading.parsed import Wording
from grader.exercises.maze.reading.reader import KINDS, Reader

WORDINGS = [Wording(), Wording(("OK",), ("-1",), step_views=frozenset({"cell", "waiting"}))]
SCRAPS = [
    *"01emx.2-(),:[] \n\n\r\0²٣İ■",
    "1 1\n",
    "0 0\n",
    "(0, 1)",
    "m x\n",
    "큐 : ",
    "path",
    "입력",
    "9" * 30,
    "\x1b[",
]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.data())
@pytest.mark.slow
def test_every_step_that_is_read_has_its_line(data):
    maze = data.draw(st.sampled_from(corner_mazes()[:7] + signed_mazes()[:5]))
    texts = st.lists(st.sampled_from([*SCRAPS, picture(maze.grid)]) | st.text(max_size=3), max_size=40).map("".join)
    runs = [(maze, has_path, data.draw(texts), True) for has_path in (True, False)]
    for kind in KINDS:
        reader = Reader.learn(kind, data.draw(st.sampled_from(WORDINGS)), runs)
        text = runs[0][2]
        lines = reader.locate(text, maze).line_numbers
        assert len(lines) >= len(reader.read(text, maze).steps)
        assert all(1 <= line <= text.count("\n") + 1 for line in lines)


@pytest.mark.parametrize(
    "unit", ["7", "\0", " ", "(", "a", "1 ", "0\n", "\n", "a:", "입력(", "enter:", "큐 ", "(1,1)\n"]
)
@pytest.mark.slow
def test_a_flood_claims_no_failure(unit):
    flood = "큐 : " + unit * (3000 if "\n" in unit else 50_000 // len(unit)) + "!"
    for kind in KINDS:
        assert False not in Reader(kind, Wording()).read(flood, signed_mazes()[2]).claims
