"""A solution that draws nothing but its path, in a maze too small to need a move up or left."""

from grader.exercises.maze.learning.account import summary
from grader.exercises.maze.learning.attempts import learn
from grader.exercises.maze.learning.findings import Learnt
from grader.programs.build import Builder
from grader.programs.limits import RunLimits
from grader.sandbox.session import Sandbox
from grader.sources.languages import C
from grader.sources.program import Program
from grader.sources.source import Source
from reference.search import Search

SOLUTION = rb"""
#include <stdio.h>
int maze[4][4] = {{1, 1, 0, 1}, {0, 1, 1, 0}, {1, 0, 1, 1}, {1, 1, 0, 1}}, taken[4][4];
int go(int row, int col) {
    if (row > 3 || col > 3 || !maze[row][col] || taken[row][col]) return 0;
    taken[row][col] = 1;
    if (row + col == 6) return 1;
    for (int down = 0; down < 2; down++)
        if (go(row + down, col + !down)) return 1;
    return taken[row][col] = 0;
}
int main(void) {
    if (!go(0, 0)) return puts("stuck"), 0;
    for (int at = 0; at < 16; at++) printf("%d%s", taken[at / 4][at % 4], at % 4 < 3 ? "" : "\n");
}
"""


def test_it_is_not_taken_for_a_queue_and_the_doubt_is_told(any_sandbox):
    program = Program(C, (Source("solution.c", SOLUTION),), ("solution.c",))
    with Sandbox(any_sandbox.backend) as sandbox:
        found = learn("maze", program, None, Builder(sandbox, any_sandbox.toolchain, RunLimits()), lambda _: None)
    assert isinstance(found, Learnt) and found.is_byte_exact
    signs, told = found.description.output.symbols, " ".join(summary(found))
    assert (signs.open, signs.wall, signs.path) == ("0", "0", "1")
    assert found.description.search == Search("backtrack", ("E", "S"))
    assert "too small to show" in told and "The search is" not in told
