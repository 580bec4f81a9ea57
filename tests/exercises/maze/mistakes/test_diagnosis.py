"""Real programs, each made wrong by a small change to its text, get the name of that mistake and no other."""

import random
import tomllib

import pytest
from helpers import PROGRAMS, cases_of, changed, task_with

from grader.exercises.maze.answers import right_answer
from grader.exercises.maze.mistakes.diagnosis import diagnose
from grader.exercises.maze.mistakes.prediction import Sighting
from grader.exercises.maze.reading.parsed import Notation

FOLDER = PROGRAMS / "mistakes"
CHANGES = tomllib.loads((FOLDER / "changes.toml").read_text("utf-8"))
EXIT_FIRST, FOUR_WAYS = {"print_order": "exit-first"}, {"directions": ["N", "E", "S", "W"]}


@pytest.fixture
def names(grade):
    def of(file, keys, **rules):
        text, task = (FOLDER / file).read_text("utf-8"), file[:3].lower()
        for edits in map(CHANGES[file].__getitem__, keys.split()):
            for old, new in zip(edits[::2], edits[1::2], strict=True):
                text = changed(text, old, new)
        result = grade({file: text}, hidden="held" in keys, tasks=[task], **{task: rules}).tasks[task]
        assert result.cases
        assert not result.build_log
        return {mistake.id for mistake in result.mistakes}

    return of


def ids(keys):
    return {key.partition("/")[0] for key in keys.split()} - {"right", "unknown"}


@pytest.mark.parametrize("task", ["dfs", "bfs"])
def test_every_mistake_has_a_program(task):
    keys = " ".join(key for file, changes in CHANGES.items() if file.lower().startswith(task) for key in changes)
    assert ids(keys) == set(task_with(task).mistakes)


@pytest.mark.parametrize(("file", "key"), [(file, key) for file, changes in CHANGES.items() for key in changes])
def test_one_change(names, file, key):
    assert names(file, key) == ids(key)


@pytest.mark.parametrize(
    ("file", "keys"),
    [
        ("dfs.c", "missing-cell/before-exit right/wording"),
        ("dfs.c", "no-backtracking/if right/held"),
        ("dfs.c", "unknown/keeps-direction right/held"),
        ("dfs.c", "direction-order/from-east reversed-path/popped"),
        ("dfs.c", "direction-order/straight-first missing-cell/last-two"),
        ("dfs.c", "swapped-coordinates/printed direction-order/tables-swapped"),
        ("dfs.c", "never-gives-up/underflow stack-overflow/exits"),
        ("bfs.c", "stack-not-queue/rear right/wording"),
        ("bfs.c", "mark-on-dequeue/again right/held"),
        ("bfs.c", "unknown/never-queues-exit right/held"),
        ("bfs.c", "direction-order/clockwise mark-on-dequeue/skips"),
        ("bfs.c", "fixed-start/textbook never-gives-up/forever"),
        ("bfs.c", "never-gives-up/forever queue-no-wrap/overruns"),
    ],
)
def test_two_changes(names, file, keys):
    assert names(file, keys) == ids(keys)


@pytest.mark.parametrize(
    ("file", "keys", "rules", "expected"),
    [
        ("dfs.c", "right/as-is", EXIT_FIRST, {"reversed-path"}),
        ("dfs.c", "reversed-path/popped no-backtracking/if", EXIT_FIRST, {"no-backtracking"}),
        ("dfs.c", "right/as-is", FOUR_WAYS, {"diagonals"}),
        ("dfs.c", "no-diagonals/own-table", FOUR_WAYS, {"direction-order"}),
        ("bfs.c", "right/as-is", FOUR_WAYS, {"direction-order"}),
        ("bfs.c", "unknown/small-queue queue-no-wrap/says-full", {"queue_size": 10}, {"queue-no-wrap"}),
    ],
)
def test_a_courses_own_rules(names, file, keys, rules, expected):
    assert names(file, keys, **rules) == expected


@pytest.mark.parametrize("name", ["dfs", "bfs"])
@pytest.mark.parametrize("seed", range(5))
def test_what_is_said_of_a_direction_order_is_true(name, seed):
    description = task_with(name).description
    right = description.search.directions
    order = tuple(random.Random(seed).sample(right, len(right)))
    theirs = description.with_search(directions=order)
    sightings = [Sighting(each, right_answer(theirs, each.maze)) for each in cases_of(name)]
    mistakes = diagnose(description, sightings, Notation())
    assert [mistake.id for mistake in mistakes] == ["direction-order"] * (order != right)
    for said in (mistake.detail.values for mistake in mistakes):
        if "theirs" in said:
            assert said["theirs"] == ", ".join(order)
        else:
            assert order.index(said["taken"]) < order.index(said["due"])
            assert right.index(said["taken"]) > right.index(said["due"])
