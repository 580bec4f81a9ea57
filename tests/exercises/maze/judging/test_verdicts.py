"""Under every kind of task, a right answer earns credit in any layout, and a wrong one in none."""

import re
from dataclasses import replace

import pytest
from exercises.maze.outputs import judged, observe, small_problems, task_of, tasks_where

from grader.exercises.maze.answers import right_answer
from grader.support.messages import LANGUAGES
from reference.output import printed, printed_with
from reference.search import Searcher
from reference.views import direction

each_task = tasks_where()


def right(case):
    return case.expected.decode()


def searching(**changes):
    def program(case):
        description = case.description.with_search(**changes)
        return "".join(printed(case.maze, description.search, description.output))

    return program


def ends_touch(maze):
    return bool(direction(maze.entrance, maze.exit))


def misjudged(cases, program, due):
    """`due` is a verdict, or gives one for each case. Every sentence must render too."""
    judge, seen = judged(cases, program)
    for each in seen:
        if step := judge.result(each).wrong_step:
            assert all(step.message.text(language) for language in LANGUAGES)
    expected = due if callable(due) else lambda _: due
    return {each.case.name: each.verdict.value for each in seen if each.verdict != expected(each.case)}


@each_task
def test_the_right_output_passes(name):
    assert not misjudged(small_problems(name), searching(), "passed")
    assert not misjudged(small_problems(name), lambda each: right(each).replace("\n", " \r\n") + "\n", "passed")


LAYOUTS = {
    "prompt": lambda case: "Enter the maze: " + right(case),
    "title": lambda case: "Homework 3\nEnter the size (1-50):\n" + right(case),
    "farewell": lambda case: right(case) + "Press any key to continue\n",
    "echo": lambda case: case.input.decode() + "\n" + right(case),
    "debug lines": lambda case: right(case) + f"steps={case.cells}\n{len(case.input)} 7\n40 UD\n",
    "indented": lambda case: "".join(f"\t{line}\n" for line in right(case).splitlines()),
    "blank lines": lambda case: "\n\n" + right(case).replace("\n", "\n\n"),
}


@each_task
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_right_answer_in_another_layout(name, layout):
    assert not misjudged(small_problems(name), LAYOUTS[layout], "wrong_format")


@each_task
@pytest.mark.parametrize("prompt", ["", "Enter the maze: "])
def test_another_order_of_directions(name, prompt):
    description = task_of(name).description
    order = description.search.directions[::-1]

    def due(case):
        is_alike = right_answer(description.with_search(directions=order), case.maze) == case.answer
        if is_alike or description.output.accept != "exact":
            return "wrong_format" if prompt else "passed"
        return "other_order"

    assert not misjudged(small_problems(name), lambda each: prompt + searching(directions=order)(each), due)


@tasks_where(lambda each: each.count_views)
@pytest.mark.parametrize("prompt", ["", "Enter the maze: "])
@pytest.mark.parametrize("error", [1, -1, 10])
def test_a_wrong_length_is_a_wrong_answer(name, prompt, error):
    def program(case):
        return prompt + re.sub(r"\d+", lambda length: str(int(length[0]) + error), right(case))

    cases = [each for each in small_problems(name) if each.has_path]
    assert not misjudged(cases, program, "wrong_answer")
    judge, seen = judged(cases, program)
    for each in seen:
        said, [length] = judge.result(each).wrong_step.message.values, each.case.answer.result.counts
        assert (said["printed"], said["right"]) == (str(length + error), str(length))


@tasks_where(lambda each: not each.input.always_solvable)
@pytest.mark.parametrize("prompt", ["", "Enter the maze: "])
def test_giving_up_is_wrong_where_there_is_a_path(name, prompt):
    cases = small_problems(name)

    def program(case):
        return prompt + (case.description.output.not_found if case.has_path else right(case))

    credited = {each.case for each in observe(cases, program) if each.verdict != "wrong_answer"}
    assert credited == {each for each in cases if not each.has_path}


@each_task
@pytest.mark.parametrize(
    "program", [lambda _: "", lambda _: "Enter the maze: ", lambda case: case.input.decode()], ids="abc"
)
def test_silence_or_an_echo_earns_nothing(name, program):
    is_only_a_drawing = task_of(name).description.route_view == "grid"  # of neighbouring ends, it is the maze itself
    cases = [each for each in small_problems(name) if not (is_only_a_drawing and ends_touch(each.maze))]
    assert not misjudged(cases, program, "wrong_answer")


@tasks_where(lambda each: each.route_view and each.shows_only_route and each.search.kind == "queue")
def test_a_longer_route_is_told_its_length(name):
    def route(case):
        return Searcher(case.maze, replace(case.description.search, kind="backtrack")).finish().path

    def program(case):
        return printed_with(route(case), case.maze, case.description.search, case.description.output)

    judge, seen = judged(small_problems(name), program)
    longer = [each for each in seen if len(route(each.case)) > len(each.case.path)]
    assert longer
    for each in longer:
        assert each.verdict == "wrong_answer"
        moves, fewest = len(route(each.case)) - 1, len(each.case.path) - 1
        assert judge.result(each).wrong_step.message.text() == f"Your route has {moves} moves; one has {fewest}."


@pytest.mark.parametrize("prompt", ["", "Enter the maze: "])
def test_a_wrong_move_beside_a_cell_is_a_wrong_answer(prompt):
    cases = [each for each in small_problems("move-beside-cell") if ", R)" in right(each)]
    assert not misjudged(cases, lambda each: prompt + right(each).replace(", R)", ", L)"), "wrong_answer")


@pytest.mark.parametrize("name", ["distances", "step-numbers"])
@pytest.mark.parametrize("prompt", ["", "Enter the maze: "])
def test_a_wrong_number_in_a_grid_is_named(name, prompt):
    cases = [each for each in small_problems(name) if "  2" in right(each)]
    judge, seen = judged(cases, lambda each: prompt + re.sub(r"  2(?!\d)", " 99", right(each)))
    for each in seen:
        step = judge.result(each).wrong_step
        assert each.verdict == "wrong_answer"
        assert (step.cell, 2) in each.case.answer.result.table
        assert step.message.text().endswith("has the number 99; it should have 2.")


def test_digits_that_run_together_are_another_answer():
    cases = [each for each in small_problems("minus-one") if len(each.path) > 11]
    assert not misjudged(cases, lambda each: " ".join(right(each)), "wrong_answer")
