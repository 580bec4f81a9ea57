"""Finds the step at which learning failed, by runs that test one step at a time."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import msgspec

from grader.programs.build import Builder
from grader.programs.inputs import inputs_of
from grader.programs.program import Program
from grader.results import Verdict
from grader.sandbox.interface import Run
from grader.tasks.maze.description.keys import Description
from grader.tasks.maze.judging.verdicts import Observation
from grader.tasks.maze.learning.findings import NoFit
from grader.tasks.maze.learning.fitting import Fit
from grader.tasks.maze.learning.grid_flaws import grid_flaw, unmarked_openings
from grader.tasks.maze.learning.obstacles import MazeNotTaken, NoMaze, Obstacle, UnknownSearch, UnreadOutput
from grader.tasks.maze.learning.own_run import failure_as_it_is
from grader.tasks.maze.learning.probes import Probes
from grader.tasks.maze.learning.searches import ALL_ROUND, STRAIGHT
from grader.tasks.maze.learning.solution import Solution
from grader.tasks.maze.learning.ways_in import WayIn
from grader.tasks.maze.running.shrink import shrink
from grader.tasks.maze.suite.dice import Dice
from grader.tasks.maze.suite.problem import Problem
from reference.maze import Maze

_FRESH, _PAIRS, _CORRIDORS = 24, 4, 8
_MOST_WAYS = 8  # the likeliest are tested again


class Failure(NamedTuple):
    way: WayIn
    found: NoFit


class _Response(NamedTuple):
    """How the solution takes corridors that are given one way. `noticed` counts those where a new wall showed."""

    way: WayIn
    look: Observation
    noticed: int


def diagnose(
    name: str, variants: Sequence[Program], sample: str | None, builder: Builder, failures: Sequence[Failure]
) -> Obstacle:
    """`variants` are the forms in which the solution was run, the plain one first."""
    begun = [failure for failure in failures if failure.found.has_templates]
    longest = max(begun, key=lambda failure: failure.found.agreed, default=None)
    nearest = _nearest(longest.way, longest.found.departure) if longest else None
    if nearest and nearest.is_near:
        return _unless_wrapped(nearest)
    facts = inputs_of(variants[0])
    reads_input = bool(facts.reads_stdin or facts.files_read or facts.computes_file_name or facts.uses_arguments)
    lacks_sample = reads_input and sample is None  # then a crash may be for want of input
    if not lacks_sample and (crash := failure_as_it_is(variants, sample, builder)):
        return crash
    if nearest:
        return _unless_wrapped(nearest)
    ways = list({id(way): way for way, _ in failures}.values())
    if openings := unmarked_openings(ways):
        return openings
    responses = list(filter(None, map(_response, ways[:_MOST_WAYS])))
    if not responses:
        return NoMaze(sample is not None, reads_input, grid_flaw(name, variants[0]))
    way, look, noticed = max(responses, key=lambda response: response.noticed)
    return output_obstacle(way, look) if noticed else MazeNotTaken(way, look, lacks_sample)


def _nearest(way: WayIn, departure: Observation) -> UnknownSearch:
    """Measures a description on mazes that did not shape it, and cuts down the one on which it fails."""
    description = departure.problem.description
    looks = way.solution.look(description, Probes(description, way.held, Dice("nearest")).forks(_FRESH))
    smallest = shrink(
        departure,
        lambda problems: way.solution.look(description, [problems[0].maze]),
        keep_size=not description.input.is_given,
    )
    return UnknownSearch(way, smallest, sum(look.verdict is Verdict.PASSED for look in looks), len(looks))


def _response(way: WayIn) -> _Response | None:
    """A solution that gets its maze tells a corridor from one that stops short. None if there is no corridor."""
    description = way.description
    probes = Probes(description, way.held, Dice("response"))
    responses = []
    for maze in probes.corridors(_PAIRS):
        whole, cut = way.solution.look(description, [maze, probes.cut_short(maze)])
        if not whole.finished:
            return _Response(way, whole, 0)
        responses.append((whole, whole.run.output != cut.run.output))
    if not responses:
        return None
    example, _ = max(responses, key=lambda response: response[1])
    return _Response(way, example, sum(is_noticed for _, is_noticed in responses))


def _unless_wrapped(nearest: UnknownSearch) -> UnknownSearch | UnreadOutput:
    """The search is not the obstacle if only line breaks depart from it."""
    look = nearest.look
    printed, due = look.run.output, look.expected or look.problem.expected
    is_same_text = b"".join(printed.split()) == b"".join(due.split())
    if look.finished and is_same_text and len(printed.strip().splitlines()) > len(due.strip().splitlines()):
        return UnreadOutput(nearest.way, look, is_wrapped=True)
    return nearest


def output_obstacle(way: WayIn, look: Observation) -> UnreadOutput | UnknownSearch:
    """Why no template fits all corridors: line breaks, a search that fails on a few, or else the output itself."""
    for directions in STRAIGHT, ALL_ROUND:
        blank = way.description.with_search(directions=directions)
        probes = Probes(blank, way.held, Dice("learn"))
        corridors = probes.varied_corridors(_CORRIDORS)
        if not corridors or not Fit(way.solution, blank).begin(corridors):
            continue
        if any(not Fit(_on_one_line(way.solution, joint), blank).begin(corridors) for joint in (b" ", b"")):
            return UnreadOutput(way, look, is_wrapped=True)
        if departure := _departure_from_most(way, blank, corridors, probes.dead_ends(1)):
            return _unless_wrapped(_nearest(way, departure))
    return UnreadOutput(way, look, is_wrapped=False)


def _departure_from_most(
    way: WayIn, blank: Description, corridors: list[Maze], dead_ends: list[Maze]
) -> Observation | None:
    """A run that departs from a template which is found on two corridors, and then fits at least half of them."""
    for pair in pairwise(corridors):
        fit = Fit(way.solution, blank)
        if fit.begin(pair):
            continue
        fit.begin([*pair, *dead_ends])
        departures = [run for run in way.solution.look(fit.description, corridors) if run.verdict is not Verdict.PASSED]
        if 0 < 2 * len(departures) <= len(corridors):
            return departures[0]
    return None


def _on_one_line(solution: Solution, joint: bytes) -> Solution:
    """The solution, as if it printed `joint` for each line break."""

    def run(problems: Sequence[Problem]) -> list[Run]:
        runs = [solution.look(problem.description, [problem.maze])[0].run for problem in problems]
        return [msgspec.structs.replace(run, output=joint.join(run.output.splitlines()) + joint) for run in runs]

    return Solution(run, solution.language)
