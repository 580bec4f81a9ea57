"""A program that was written for another preset's input is not given a zero."""

import pytest
from helpers import changed

LENGTH = """\
rows, cols = map(int, input().split())
grid = [input() for _ in range(rows)]
far = {(0, 0): 1}
for row, col in (waiting := [(0, 0)]):
    for r, c in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
        if 0 <= r < rows and 0 <= c < cols and grid[r][c] == "1" and (r, c) not in far:
            far[r, c] = far[row, col] + 1
            waiting.append((r, c))
print(far[rows - 1, cols - 1])
"""
CRASHES = changed(LENGTH, "[input() for", "[str(int('1' + input()))[1:] for")
# It is stuck on the presets that give it no standard input, and those are tried before its own.
WAITS_FOR_A_SIZE = changed(
    LENGTH,
    "rows, cols = map(int, input().split())",
    """\
import sys, time
size = sys.stdin.readline().split()
while not size and time.process_time() < 20:
    size = sys.stdin.readline().split()
rows, cols = map(int, size)""",
)


@pytest.mark.parametrize("task", ["dfs", "bfs"])
@pytest.mark.parametrize("program", [LENGTH, CRASHES, WAITS_FOR_A_SIZE], ids=["misreads", "crashes", "waits"])
def test_a_right_program_for_another_preset_needs_review(grade, task, program):
    student = grade({f"{task}.py": program}, tasks=[task])
    [reason] = student.reasons
    assert (student.score, reason.id, reason.values["printed_word"]) == (None, "review.other-exercise", "view.length")


def test_a_program_that_is_wrong_there_too_stays_graded(grade):
    guesses = changed(CRASHES, "far[rows - 1, cols - 1]", "rows + cols - 1")
    assert grade({"bfs.py": guesses}, tasks=["bfs"]).score == 0


def test_a_wrong_length_is_not_excused_by_the_preset_that_counts_so(grade):
    moves = {"preset": "shortest-length", "output": {"found": "{path_moves}\n"}}
    student = grade({"main.py": LENGTH}, tasks=["moves"], task={"moves": moves})
    assert (student.status, student.score) == ("graded", 0)
