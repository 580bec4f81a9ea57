"""Under every kind of task, the output of a known mistake loses credit, and gets its own name or none."""

from dataclasses import replace
from itertools import islice

import pytest
from exercises.maze.outputs import TABLES, judged, marks_of, small_problems, task_of

from grader.engine.case import RIGHT
from grader.engine.exact import is_exact
from grader.exercises.maze import paths
from grader.exercises.maze.mistakes.behaviour import Behaviour, Walker
from grader.exercises.maze.mistakes.catalogue import forms_of
from grader.exercises.maze.mistakes.diagnosis import diagnose
from grader.exercises.maze.mistakes.prediction import Sighting
from grader.support.messages import LANGUAGES
from reference.output import is_step
from reference.views import Views

MOST_EVENTS = 1500
# What these keys change is printed by real programs in test_diagnosis.py, or tried in test_verdicts.py.
NOT_PRINTED_HERE = {"before_taking", "backwards", "miscount", "tells_outcome", "prints_visits", "start"}


def run_of(form, case):
    """The output and the route of a program with this mistake. No output means that it runs too long."""
    description = case.description
    moving, printing = Behaviour.of(description).changed(form)
    output = replace(description.output, step_after=printing.step_after, exit_step=printing.exit_step)
    walker = Walker(moving, description, case.maze)
    searcher, events = walker.searcher, walker.events()
    views = Views(searcher, output)
    steps = [output.step.format_map(views) for event in islice(events, MOST_EVENTS) if is_step(event, searcher, output)]
    if next(events, None):
        return None, []
    route = (searcher.path or searcher.here.cells()) if walker.escaped else []
    if printing.missing and len(route) > 2:
        del route[slice(*printing.missing)]
    views.route = route
    return "".join(steps) + (output.found if route else output.not_found).format_map(views), route


def is_right(observation, route):
    case = observation.case
    search, accept = case.description.search, case.description.output.accept
    if is_exact(observation.run.output, case.expected, strict=False):
        return True
    is_legal = paths.is_legal(case.maze, route, search.directions)
    return is_legal and (accept == "legal" or (accept == "shortest" and len(route) == len(case.path)))


def mistakes_of(name):
    description = task_of(name).description
    for mistake, forms in forms_of(description).items():
        has_no_letter = description.output.moves and mistake in ("diagonals", "missing-cell")
        if forms and not NOT_PRINTED_HERE & forms[0].keys() and not has_no_letter:
            yield pytest.param(name, mistake, forms[0], marks=marks_of(name), id=f"{name}-{mistake}")


@pytest.mark.parametrize(("name", "mistake", "form"), [each for name in TABLES for each in mistakes_of(name)])
def test_a_mistake_loses_credit_and_gets_no_other_name(name, mistake, form):
    runs = {case: run_of(form, case) for case in small_problems(name)}
    cases = [case for case, (text, _) in runs.items() if text is not None]
    description = cases[0].description
    judge, seen = judged(cases, lambda case: runs[case][0])
    for each in seen:
        if is_right(each, runs[each.case][1]):
            assert each.verdict == "passed", each.case.name
        elif each.verdict in RIGHT:  # a drawing does not show the order of its cells
            assert (description.route_view, description.output.accept) == ("grid", "legal"), each.case.name
        else:
            step = judge.result(each).wrong_step
            assert step, each.case.name
            assert all(step.message.text(language) for language in LANGUAGES)
            assert_true(step, each.case, runs[each.case][1])
    sightings = [Sighting(each.case, each.answer, passed=each.verdict == "passed") for each in seen]
    named = diagnose(description, sightings, judge.reader.notation)
    assert [each.id for each in named] in ([], [mistake])


def assert_true(step, case, route):
    """What the sentence says of the maze and of the program's route is so."""
    maze, kind, said = case.maze, step.message.id.removeprefix("step."), step.message.values
    if kind.endswith("wall"):
        assert maze.grid[step.cell[0]][step.cell[1]] == "1"
    if kind.endswith("outside"):
        assert step.cell not in maze
    if kind in ("missed-path", "no-success-line", "denies-path"):
        assert case.has_path
    if kind in ("path-to-nowhere", "no-failure-line", "length-to-nowhere"):
        assert not case.has_path
    if kind == "too-long":
        assert (int(said["moves"]), int(said["fewest"])) == (len(route) - 1, len(case.path) - 1)
    if kind in ("other-path", "other-choice", "dead-end", "jump") and case.description.route_view != "grid":
        assert route[step.step] == step.cell
    if kind in ("other-cell", "waited-longer", "out-of-turn", "not-waiting"):
        assert said["right"] == case.description.place(case.answer.steps[step.step].cell) != said["cell"]
    if kind in ("no-cells", "no-answer", "no-length"):
        assert not route or (case.description.route_view == "grid" and len(route) == 2)
    assert kind not in ("no-steps", "no-visits", "no-grid", "no-cell", "other-maze") or not route or len(route) <= 2
