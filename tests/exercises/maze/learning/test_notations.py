"""The reference stands in for a solution, so nothing is built or run."""

import pytest

from grader.exercises.maze.description.loading import described
from grader.exercises.maze.learning.account import summary
from grader.exercises.maze.learning.diagnosis import output_obstacle
from grader.exercises.maze.learning.findings import Learnt
from grader.exercises.maze.learning.learner import Learner
from grader.exercises.maze.learning.solution import Solution
from grader.exercises.maze.learning.ways_in import WayIn
from grader.exercises.maze.running.shrink import shrink_maze
from grader.sandbox.interface import Run
from grader.sources.languages import C
from reference.maze import Maze
from reference.output import printed

SAMPLE = Maze(("000000",) * 6, (0, 0), (5, 5))
BACKTRACK = {"kind": "backtrack", "directions": ["E", "S", "W", "N"]}
DIGITS = {"E": "1", "S": "2", "W": "3", "N": "4", "none": "0"}
TASKS = {
    "the next move as a digit": (
        BACKTRACK,
        {"found": "{path}\n", "cell": "({row},{col},{next_move})", "moves": DIGITS},
    ),
    "the last move as a word, backwards": (
        BACKTRACK,
        {
            "found": "{path_backwards}",
            "cell": "{row:2d}{col:3d} {move}\n",
            "moves": {"E": "right", "S": "down", "W": "left", "N": "up", "none": "start"},
        },
    ),
    "signs of two code points": (
        BACKTRACK,
        {"found": "{grid}", "symbols": {"open": "\u25fb\ufe0e", "wall": "\u25fc\ufe0e", "path": "*"}},
    ),
    "the last parent": (
        {"marks": "on-take", "repeats": "skip", "parent": "last"},
        {"step": "{cell}\n", "found": "path {path}\n"},
    ),
}


def task(search, output):
    return described({"input": {"largest": [6, 6]}, "search": search, "output": {"not_found": "none\n", **output}})


def way_of(truth, edit=str):
    def run(cases):
        texts = ("".join(printed(case.maze, truth.search, truth.output)) for case in cases)
        return [Run(edit(text).encode(), b"", 0) for text in texts]

    held = described({"input": {"from": ["source"], "separator": " "}, "output": {"found": "{grid}"}})
    return WayIn(held, SAMPLE, Solution(run, C))


def learnt_by(way):
    return Learner(way, way.description, {}, lambda _: None).learn(lambda _: None)


@pytest.mark.parametrize("name", TASKS)
def test_it_is_learnt_back(name):
    truth = task(*TASKS[name])
    found = learnt_by(way_of(truth))
    assert isinstance(found, Learnt)
    assert found.is_byte_exact
    assert (found.description.output.accept, found.description.search.parent) == ("exact", truth.search.parent)
    assert " ".join(summary(found)).count(" ".join(found.description.search.directions)) == 1


def test_an_order_that_was_not_seen_is_not_established():
    found = Learnt(task(*TASKS["the next move as a digit"]), SAMPLE, 9, True, ["directions"], {}, False)
    established, rest = " ".join(summary(found)).split("Not seen:")
    assert ("E S W N" in established, "E S W N" in rest) == (False, True)


@pytest.mark.parametrize(
    ("edit", "is_wrapped"),
    [(lambda text: f"{text[:24].rstrip()}\n{text[24:]}", True), (lambda text: f"{sum(text.encode())}\n", False)],
)
def test_line_breaks_are_named_only_if_they_are_in_the_way(edit, is_wrapped):
    way = way_of(task(BACKTRACK, {"found": "{path}", "cell": "({row},{col}) "}), edit)
    assert output_obstacle(way, learnt_by(way).departure).is_wrapped == is_wrapped


def test_a_maze_that_is_cut_down_keeps_its_ends_inside_its_ring():
    given = {"border": True, "ends": "anywhere", "symbols": {"entrance": "e", "exit": "x"}}
    description = described({"input": given, "output": {"found": "{path}", "not_found": "none"}})
    solution = Solution(lambda cases: [Run(b"", b"", -6) for _ in cases], C)
    [crash] = solution.observe(description, [Maze(("11111", "1e001", "100x1", "11111"), (1, 1), (2, 3))])
    grid = shrink_maze(
        crash, lambda some: solution.observe(description, [some[0].maze]), 1, keep_size=False
    ).case.maze.grid
    assert set(grid[0] + grid[-1] + "".join(row[0] + row[-1] for row in grid)) == {"1"}
