"""Finds the step at which learning failed, by runs that test one step at a time."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import msgspec

from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.judging.verdicts import MazeObservation
from grader.exercises.maze.learning.findings import NoFit
from grader.exercises.maze.learning.fitting import Fit
from grader.exercises.maze.learning.grid_flaws import grid_flaw, unmarked_openings
from grader.exercises.maze.learning.obstacles import MazeNotTaken, NoMaze, Obstacle, UnknownSearch, UnreadOutput
from grader.exercises.maze.learning.own_run import failure_as_it_is
from grader.exercises.maze.learning.probes import Probes
from grader.exercises.maze.learning.searches import ALL_ROUND, STRAIGHT
from grader.exercises.maze.learning.solution import Solution
from grader.exercises.maze.learning.ways_in import WayIn
from grader.exercises.maze.running.shrink import shrink_maze
from grader.exercises.maze.suite.case import MazeCase
from grader.programs.analysis.inputs import inputs_of
from grader.programs.build import Builder
from grader.results import Verdict
from grader.sandbox.interface import Run
from grader.sources.program import Program
from grader.support.dice import Dice
from reference.maze import Maze

_FRESH, _PAIRS, _CORRIDORS = 24, 4, 8
_MOST_WAYS = 8  # the likeliest are tested again


class Failure(NamedTuple):
    way: WayIn
    found: NoFit


class _Response(NamedTuple):
    """How the solution takes corridors that are given one way. `noticed` counts those where a new wall showed."""

    way: WayIn
    observation: MazeObservation
    noticed: int


def diagnose(
    name: str, variants: Sequence[Program], sample: str | None, builder: Builder, failures: Sequence[Failure]
) -> Obstacle:
    """`variants` are the forms in which the solution was run, the plain one first."""
    begun = [failure for failure in failures if failure.found.has_templates and not _has_a_fixed_number(failure)]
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
    way, observation, noticed = max(responses, key=lambda response: response.noticed)
    return output_obstacle(way, observation) if noticed else MazeNotTaken(way, observation, lacks_sample)


def _has_a_fixed_number(failure: Failure) -> bool:
    """Whether a number was taken for fixed text, because the few paths that were tried all had one length."""
    description = failure.found.departure.case.description
    return not description.views and any(map(str.isdigit, description.output.found))


def _nearest(way: WayIn, departure: MazeObservation) -> UnknownSearch:
    """Measures a description on mazes that did not shape it, and cuts down the one on which it fails."""
    description = departure.case.description
    observations = way.solution.observe(description, Probes(description, way.held, Dice("nearest")).forks(_FRESH))
    smallest = shrink_maze(
        departure,
        lambda cases: way.solution.observe(description, [cases[0].maze]),
        way.solution.language.run_ms,
        keep_size=not description.input.is_given,
    )
    return UnknownSearch(
        way, smallest, sum(observation.verdict is Verdict.PASSED for observation in observations), len(observations)
    )


def _response(way: WayIn) -> _Response | None:
    """A solution that gets its maze tells a corridor from one that stops short. None if there is no corridor."""
    description = way.description
    probes = Probes(description, way.held, Dice("response"))
    responses = []
    for maze in probes.corridors(_PAIRS):
        whole, cut = way.solution.observe(description, [maze, probes.cut_short(maze)])
        if not whole.finished:
            return _Response(way, whole, 0)
        responses.append((whole, whole.run.output != cut.run.output))
    if not responses:
        return None
    example, _ = max(responses, key=lambda response: response[1])
    return _Response(way, example, sum(is_noticed for _, is_noticed in responses))


def _unless_wrapped(nearest: UnknownSearch) -> UnknownSearch | UnreadOutput:
    """The search is not the obstacle if only line breaks depart from it."""
    observation = nearest.observation
    printed, due = observation.run.output, observation.expected or observation.case.expected
    is_same_text = b"".join(printed.split()) == b"".join(due.split())
    if observation.finished and is_same_text and len(printed.strip().splitlines()) > len(due.strip().splitlines()):
        return UnreadOutput(nearest.way, observation, is_wrapped=True)
    return nearest


def output_obstacle(way: WayIn, observation: MazeObservation) -> UnreadOutput | UnknownSearch:
    """Why no template fits all corridors: line breaks, a search that fails on a few, or else the output itself."""
    for directions in STRAIGHT, ALL_ROUND:
        blank = way.description.with_search(directions=directions)
        probes = Probes(blank, way.held, Dice("learn"))
        corridors = probes.varied_corridors(_CORRIDORS)
        if not corridors or not Fit(way.solution, blank).begin(corridors):
            continue
        if any(not Fit(_on_one_line(way.solution, joint), blank).begin(corridors) for joint in (b" ", b"")):
            return UnreadOutput(way, observation, is_wrapped=True)
        if departure := _departure_from_most(way, blank, corridors, probes.dead_ends(1)):
            return _unless_wrapped(_nearest(way, departure))
    return UnreadOutput(way, observation, is_wrapped=False)


def _departure_from_most(
    way: WayIn, blank: Description, corridors: list[Maze], dead_ends: list[Maze]
) -> MazeObservation | None:
    """A run that departs from a template which is found on two corridors, and then fits at least half of them."""
    for pair in pairwise(corridors):
        fit = Fit(way.solution, blank)
        if fit.begin(pair):
            continue
        fit.begin([*pair, *dead_ends])
        departures = [
            run for run in way.solution.observe(fit.description, corridors) if run.verdict is not Verdict.PASSED
        ]
        if 0 < 2 * len(departures) <= len(corridors):
            return departures[0]
    return None


def _on_one_line(solution: Solution, joint: bytes) -> Solution:
    """The solution, as if it printed `joint` for each line break."""

    def run(cases: Sequence[MazeCase]) -> list[Run]:
        runs = [solution.observe(case.description, [case.maze])[0].run for case in cases]
        return [msgspec.structs.replace(run, output=joint.join(run.output.splitlines()) + joint) for run in runs]

    return Solution(run, solution.language)
