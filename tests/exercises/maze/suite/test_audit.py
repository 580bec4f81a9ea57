from pathlib import Path

import pytest
from helpers import mazegrade, task_with, write_files

from grader.exercises.maze.suite.audit import audit
from grader.exercises.maze.suite.shapes import Shape, maze_from


def test_the_shipped_suite_catches_every_mistake():
    done = mazegrade("suite", "audit")
    assert done.returncode == 0
    assert "SURVIVES" not in done.stdout
    assert "unobservable" not in done.stdout


def test_a_thin_suite_fails_the_audit(tmp_path):
    write_files(tmp_path, {"mazegrade.toml": 'tasks = ["dfs"]\nmazes.shipped = false', "test_mazes/dfs/a.maze": "00"})
    done = mazegrade("suite", "audit")
    assert done.returncode == 1
    assert "dfs no-backtracking" in done.stdout.splitlines()[-1]
    assert "dfs reversed-path" not in done.stdout.splitlines()[-1]


@pytest.mark.parametrize(
    ("settings", "mistake"),
    [
        ('dfs.directions = ["N", "E", "S", "W"]', "no-diagonals"),
        ("bfs.queue_size = 1000", "queue-no-wrap"),
        ('bfs.directions = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]', "diagonals"),
    ],
)
def test_a_mistake_that_the_rules_hide_is_listed_as_such(tmp_path, settings, mistake):
    write_files(tmp_path, {"mazegrade.toml": settings})
    done = mazegrade("suite", "audit", "--task", settings[:3])
    assert [mistake, "unobservable"] in [line.split()[:2] for line in done.stdout.splitlines()]
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("dfs", Shape(6, 6, (0, 0), (5, 5))),
        ("dfs", Shape(8, 8, (0, 0), (7, 7))),
        ("dfs", Shape(11, 15, (0, 0), (10, 14))),
        ("bfs", Shape(6, 6, (1, 0), (4, 5), walled=True)),
        ("bfs", Shape(10, 10, (1, 0), (8, 9), walled=True)),
        ("bfs", Shape(13, 17, (0, 0), (12, 16))),
    ],
)
@pytest.mark.slow
def test_mazes_for_a_source_catch_whatever_their_shape_can_show(name, shape):
    task = task_with(name)
    grid = [["0"] * shape.cols for _ in range(shape.rows)]
    if shape.walled:
        grid = [["1"] * shape.cols, *(["1", *row[2:], "1"] for row in grid[2:]), ["1"] * shape.cols]
    held = maze_from(task.description, grid, shape.entrance, shape.exit)
    generator = task.catalogue.generator_for(held)
    assert generator.shape == shape
    findings = audit(generator, task.catalogue.for_source(held, None).cases)
    assert [each.mistake for each in findings if each.survives] == []


def test_generated_mazes_join_a_suite_and_can_be_shown():
    assert mazegrade("suite", "generate", "--out", "test_mazes", "--seed", "7").returncode == 0
    assert "sealed-exit-7" in mazegrade("suite", "list").stdout
    shown = mazegrade("suite", "list", "small-7", "--task", "bfs").stdout
    assert shown == "# bfs\n" + Path("test_mazes/bfs/basics/small-7.maze").read_text()
