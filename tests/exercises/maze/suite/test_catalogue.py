"""Every task gets mazes that keep its promises and catch its mistakes."""

import pytest
from exercises.maze.outputs import task_of, tasks_where
from helpers import cases_of, task_with

from grader.exercises.maze.delivery import typed_rows
from grader.exercises.maze.suite.audit import audit
from grader.exercises.maze.suite.files import broken_promise
from grader.exercises.maze.suite.typed import parse_maze
from grader.support.errors import InputError
from reference.parsing import has_border

each_task = tasks_where()


@each_task
def test_every_maze_keeps_the_promises(name):
    task = task_of(name)
    given, cases = task.description.input, task.catalogue.cases("seed")
    for case in cases:
        maze = case.maze
        assert broken_promise(task.description, maze) is None
        assert given.smallest[0] <= maze.rows <= given.largest[0]
        assert given.smallest[1] <= maze.cols <= given.largest[1]
        assert maze.rows == maze.cols or not given.square
        assert has_border(maze.grid) or not given.border
        assert case.has_path == bool(case.path)
    assert len({each.name for each in cases}) == len({each.maze for each in cases}) == len(cases)
    outcomes = {True} if given.always_solvable else {True, False}
    for hidden in False, True:
        assert {each.has_path for each in cases if each.hidden == hidden} == outcomes


@pytest.mark.slow
@each_task
def test_no_mistake_survives_the_public_mazes(name):
    task = task_of(name)
    assert [each.mistake for each in audit(task.generator, task.catalogue.cases(None)) if each.survives] == []


@each_task
def test_a_maze_reads_back_from_its_input_and_from_its_rows(name):
    description = task_of(name).description
    for case in task_of(name).catalogue.cases("seed"):
        assert parse_maze(description, case.input.decode()) == case.maze, case.name
        assert parse_maze(description, "\n".join(typed_rows(description.input, case.maze))) == case.maze


def test_a_dropped_maze_takes_its_hidden_twin_and_leaves_the_others_as_they_were():
    before = {each.name: each.maze for each in cases_of("bfs", hidden=True)}
    after = {each.name: each.maze for each in cases_of("bfs", hidden=True, bfs={"drop": ["single-row"]})}
    assert before.keys() - after.keys() == {"single-row", "hidden-single-row"}
    assert after.items() < before.items()


def test_a_dropped_maze_is_not_put_into_a_source():
    held = next(each.maze for each in cases_of("dfs") if each.name == "handout")
    names = [
        {each.name for each in task_with("dfs", dfs={"drop": drop}).catalogue.for_source(held, "seed").cases}
        for drop in ([], ["sealed-exit"])
    ]
    assert names[0] - names[1] == {"sealed-exit", "hidden-sealed-exit"}


def test_dropping_an_unknown_maze_or_every_maze_is_refused():
    with pytest.raises(InputError, match=r"no shipped maze is called 'tinny'; they are .*tiny"):
        cases_of("dfs", dfs={"drop": ["tinny"]})
    with pytest.raises(InputError, match="it leaves no maze"):
        cases_of("dfs", dfs={"drop": [each.name for each in cases_of("dfs")]})
