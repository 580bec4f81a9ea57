"""The first wrong step's sentence is true."""

import pytest

from grader.exercises.maze.answers import Answer, Result
from grader.exercises.maze.description.loading import preset
from grader.exercises.maze.judging.wrong_step import first_wrong
from grader.exercises.maze.suite.case import MazeCase
from grader.exercises.maze.suite.typed import parse_maze


def typed(name, text):
    return MazeCase.grouped(preset(name), "typed", parse_maze(preset(name), text))


FORKED = typed("dfs", "0 0 1 0\n0 1 1 1\n0 0 0 0\n0 0 1 0")  # (1, 2) leads back to (2, 1)
POCKET = typed("dfs", "0 1 0 1\n0 0 1 1\n1 1 0 0")  # (1, 3) leads nowhere
SEALED = typed("dfs", "0 0 1 0\n1 1 1 0")
ROOM = typed("bfs", "0 0 1\ne 0 0\n0 0 x")


@pytest.mark.parametrize(
    ("maze", "path", "claims", "cell", "sentence"),
    [
        (FORKED, "12", [], "12", "The search starts at (1, 2), but the entrance is (1, 1)."),
        (FORKED, "11 22", [], "22", "At step 2 you are at (2, 2), which is a wall."),
        (FORKED, "11 01", [], "01", "At step 2 you are at (0, 1), which is outside the maze."),
        (FORKED, "11 12 11", [], "11", "At step 3 the path returns to (1, 1), where"),
        (FORKED, "11 31", [], "31", "At step 2 the path goes from (1, 1) to (3, 1), which is not one"),
        (FORKED, "11 21", [], "21", "At step 2 you went from (1, 1) to (2, 1); (1, 2) was open"),
        (POCKET, "11 22 13", [], "13", "(1, 3), which leads nowhere; the way out goes on through (3, 3)."),
        (POCKET, "11 22 33", [], "34", "The path stops at (3, 3); (3, 4) should come next."),
        (POCKET, "34 33 11", [], "33", "At step 2 the path goes from (1, 1) to (3, 3)"),
        (POCKET, "11 22 33 34 33", [], "33", "reaches the exit at (3, 4), but goes on to (3, 3)."),
        (POCKET, "11 22 33 34", [False], "34", "also says that there is no path"),
        (POCKET, "", [False], "11", "says that there is no path, but"),
        (POCKET, "", [], "11", "No path was found in the output."),
        (SEALED, "11 12", [], "12", "no way out, but a path is printed as far as (1, 2)."),
        (SEALED, "", [], "24", "The exit cannot be reached"),
    ],
)
def test_a_paths_first_wrong_step(maze, path, claims, cell, sentence):
    *cells, marked = ((int(row) - 1, int(col) - 1) for row, col in [*path.split(), cell])
    step = first_wrong(Answer(result=Result(route=tuple(cells)), claims=frozenset(claims)), maze)
    assert step.cell == marked
    assert sentence in step.message.text()


# The right steps begin: (1, 0) alone; (0, 0) with (2, 0) (1, 1); (2, 0) with (1, 1) (0, 1).
@pytest.mark.parametrize(
    ("at", "change", "cell", "sentence"),
    [
        (0, {"cell": (0, 0)}, (0, 0), "starts at (0, 0), but the entrance is (1, 0)."),
        (1, {"cell": None}, (0, 0), "At step 2 no cell is drawn as m"),
        (1, {"cell": (0, 2)}, (0, 2), "At step 2 you are at (0, 2), which is a wall."),
        (1, {"cell": (1, 1)}, (1, 1), "took (1, 1) from the queue; (0, 0) should have been ahead of it."),
        (2, {"cell": (1, 1)}, (1, 1), "At step 3 you took (1, 1) from the queue; (2, 0) had waited longer."),
        (2, {"cell": (2, 2)}, (2, 2), "should not have been in the queue; (2, 0) was next."),
        (1, {"waiting": ((2, 0), (1, -1))}, (1, -1), "(1, -1), which is outside the maze."),
        (1, {"waiting": ((2, 0), (0, 2))}, (0, 2), "holds (0, 2), which is a wall."),
        (1, {"waiting": ((0, 0), (2, 0), (1, 1))}, (0, 0), "it is still in your queue."),
        (1, {"waiting": ((2, 0), (1, 1), (1, 1))}, (1, 1), "(1, 1) once too often."),
        (1, {"waiting": ((2, 0), (1, 1), (0, 1))}, (0, 1), "(0, 1), which should not be waiting now."),
        (1, {"waiting": ((2, 0),)}, (1, 1), "(1, 1) is missing from your queue."),
        (1, {"waiting": ((1, 1), (2, 0))}, (1, 1), "has (1, 1) before (2, 0)"),
        (1, {"grid": ("m01", "e00", ".0x")}, (1, 1), "you draw (1, 1) as '0'; it should be '.'."),
        (2, {"cell": (0, 0), "grid": ("m.1", "e.0", "m0x")}, (0, 0), "you draw (0, 0) as 'm'; it should be '.'."),
    ],
)
def test_a_searchs_first_wrong_step(at, change, cell, sentence):
    answer = ROOM.answer
    steps = (*answer.steps[:at], answer.steps[at]._replace(**change), *answer.steps[at + 1 :])
    step = first_wrong(answer._replace(steps=steps), ROOM)
    assert (step.step, step.cell) == (at, cell)
    assert sentence in step.message.text()


def test_a_search_that_ends_wrongly():
    steps, claims = ROOM.answer.steps, ROOM.answer.claims
    endings = {
        "no-steps": ((), claims),
        "search-stops": (steps[:-1], claims),
        "after-exit": (steps + steps[:1], claims),
        "no-success-line": (steps, frozenset([True, False])),
    }
    for kind, (printed, said) in endings.items():
        assert first_wrong(Answer(printed, claims=said), ROOM).message.id == f"step.{kind}"
    assert first_wrong(ROOM.answer, ROOM) is None
