"""A stack that is printed from its top, and rows that are printed as lists."""

import pytest

from grader.exercises.maze.description.loading import described, merged, preset_table
from grader.exercises.maze.description.refusals import refusals
from grader.exercises.maze.judging.verdicts import Judge, unchecked
from grader.exercises.maze.learning.attempts import learn
from grader.exercises.maze.learning.findings import Learnt
from grader.exercises.maze.suite.case import MazeCase
from grader.exercises.maze.suite.typed import parse_maze
from grader.programs.build import Builder
from grader.programs.limits import RunLimits
from grader.results import Verdict
from grader.sandbox.interface import Run
from grader.sandbox.session import Sandbox
from grader.sources.languages import C
from grader.sources.program import Program
from grader.sources.source import Source

AS_LISTS = {
    "step": "{cell} [{waiting}]\n",
    "found": "out\n{grid}",
    "not_found": "stuck\n{grid}",
    "cell": "({row}, {col})",
    "between": ", ",
    "newest_first": True,
    "square": "'{}'",
    "between_squares": ", ",
    "row": "[{}]",
    "symbols": {"marked": "."},
}
PRINTED = """\
(1, 1) []
(1, 2) [(1, 0), (0, 1)]
out
['1', '0', '1']
['0', '.', 'x']
"""
SOLUTION = rb"""
#include <stdio.h>
char maze[6][7] = {"111111", "e00001", "101101", "100001", "10100x", "111111"};
int rows[100] = {1}, cols[100], count = 1;
void add(int row, int col) {
    if (col < 0 || maze[row][col] == '1' || maze[row][col] == '.') return;
    rows[count] = row;
    cols[count++] = col;
}
int main(void) {
    int found = 0;
    while (count && !found) {
        int row = rows[--count], col = cols[count];
        printf("(%d, %d) [", row, col);
        for (int at = count; at--;) printf("(%d, %d)%s", rows[at], cols[at], at ? ", " : "");
        puts("]");
        if ((found = maze[row][col] == 'x')) break;
        maze[row][col] = '.';
        add(row - 1, col); add(row + 1, col); add(row, col - 1); add(row, col + 1);
    }
    puts(found ? "out" : "stuck");
    for (int at = 0; at < 36; at++)
        printf("%s'%c'%s", at % 6 ? "" : "[", maze[at / 6][at % 6], at % 6 < 5 ? ", " : "]\n");
}
"""


def task(**changes):
    return described(merged(preset_table("textbook-stack"), {"output": AS_LISTS | changes}))


def judged(text):
    description = task()
    case = MazeCase.grouped(description, "small", parse_maze(description, "101\n0ex"))
    return Judge.learn(description, []).judged(unchecked(case, Run(text.encode(), b"", 0), C, strict=True))


def test_the_lists_are_printed():
    assert judged(PRINTED).verdict is Verdict.PASSED


@pytest.mark.parametrize(
    ("right", "wrong"), [("(1, 0), (0, 1)", "(0, 1)"), ("['0', '.'", "['.', '.'")], ids=["stack", "row"]
)
def test_a_wrong_list_is_read_in_the_layout(right, wrong):
    observation = judged(PRINTED.replace(right, wrong))
    assert (observation.verdict, observation.is_in_layout) == (Verdict.WRONG_ANSWER, True)


def test_the_right_lists_in_other_words_are_a_matter_of_format():
    assert judged(PRINTED.replace("out", "Solved")).verdict is Verdict.WRONG_FORMAT


@pytest.mark.parametrize(("key", "value"), [("row", "[]"), ("row", "{}{}"), ("row", "{}\n"), ("between_squares", "\n")])
def test_a_row_is_one_line_that_shows_its_squares_once(key, value):
    assert [each for each, _ in refusals(task(**{key: value}))] == [f"output.{key}"]


def test_the_lists_are_learnt(any_sandbox):
    program = Program(C, (Source("solution.c", SOLUTION),), ("solution.c",))
    with Sandbox(any_sandbox.backend) as sandbox:
        found = learn("maze", program, None, Builder(sandbox, any_sandbox.toolchain, RunLimits()), lambda _: None)
    assert isinstance(found, Learnt) and found.is_byte_exact
    output = found.description.output
    assert (output.newest_first, output.row, output.between_squares) == (True, "[{}]", ", ")
