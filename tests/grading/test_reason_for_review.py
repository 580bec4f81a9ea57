"""The evidence rule as a table, with no sandbox: what the runs showed and what the source does, against the reason."""

import pytest

from grader.engine.evidence_rule import reason_for_review
from grader.engine.findings import Conduct
from grader.results import TaskResult
from grader.sources.languages import PYTHON
from grader.sources.program import Program
from grader.sources.source import Source
from grader.support.messages import message

LOOP = "for _ in range(3):\n    print(1)\n"
STDIN = "print(input().split())\n" + LOOP
OWN_FILE = "open('./Maze.txt').read()\n" + LOOP
OTHER_FILE = "open('other.txt').read()\n" + LOOP
ARGUMENT = "import sys\nopen(sys.argv[1]).read()\n" + LOOP
TYPED_NAME = "open(input()).read()\n" + LOOP
RANDOM = "import random\nrandom.randint(0, 1)\n" + LOOP
WRITES = "open('answer.txt', 'w').write(input())\n" + LOOP


def reason(text=STDIN, result=None, **conduct):
    program = Program(PYTHON, (Source("maze.py", text.encode()),), ("maze.py",))
    found = reason_for_review("maze", program, result or TaskResult(), Conduct(**conduct))
    return found and found.id.removeprefix("review.")


def test_the_tasks_own_doubt_comes_first():
    assert reason(doubt=message("review.inverted")) == "inverted"


def test_a_program_that_is_right_somewhere_keeps_its_score():
    assert reason(OTHER_FILE, fails_outright=False, got_input=False, was_read=False) is None


@pytest.mark.parametrize(
    ("text", "conduct", "expected"),
    [
        (OTHER_FILE, {}, "other-file"),
        (OTHER_FILE + STDIN, {}, "other-file"),
        (OTHER_FILE, {"channels": ["argument"]}, "other-file"),
        (OTHER_FILE + ARGUMENT, {"channels": ["argument"]}, None),
        (ARGUMENT, {}, "argument"),
        (ARGUMENT, {"channels": ["argument"]}, None),
        (TYPED_NAME, {}, "asks-for-file"),
        (STDIN, {"wants_other_input": True}, "other-input"),
        (STDIN, {}, None),
        (STDIN, {"channels": ["maze.txt"]}, "stdin"),
        (OWN_FILE, {"channels": ["MAZE.txt"]}, None),
        (RANDOM, {}, "random-input"),
        (LOOP, {}, "own-input"),
        (LOOP, {"is_input_in_source": True}, None),
        (LOOP, {"says_something": False}, None),
        ("print(1)", {}, None),
        (OTHER_FILE, {"got_input": True}, None),
    ],
)
def test_a_program_that_may_never_have_had_its_input_goes_to_a_person(text, conduct, expected):
    assert reason(text, **{"fails_outright": True, "got_input": False, "channels": ["stdin"]} | conduct) == expected


@pytest.mark.parametrize(
    ("text", "same_output", "conduct", "expected"),
    [
        (STDIN, False, {}, "unreadable"),
        (STDIN, False, {"was_read": True}, None),
        (WRITES, False, {}, "writes-file"),
        (WRITES, False, {"was_read": True}, None),
        (STDIN, False, {"says_something": False}, None),
        ("print(input())", False, {}, None),
        (STDIN, True, {}, None),
        (LOOP, True, {}, "unreadable"),
    ],
)
def test_an_attempt_whose_answer_was_not_read_goes_to_a_person(text, same_output, conduct, expected):
    conduct = {"fails_outright": True, "was_read": False, "channels": ["stdin"]} | conduct
    assert reason(text, TaskResult(same_output=same_output), **conduct) == expected
