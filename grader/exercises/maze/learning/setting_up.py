"""Sets a maze task up from a solution, or else gives mazes on which its own answers can serve."""

import secrets
from dataclasses import replace
from functools import cache

from grader.engine.case import CREDITED
from grader.engine.setting_up import Lesson, NoTaskFits, Offer
from grader.exercises.maze.judging.verdicts import Judge, MazeObservation
from grader.exercises.maze.learning import account, attempts
from grader.exercises.maze.learning.findings import Learnt
from grader.exercises.maze.learning.obstacles import DoesNotBuild, DoesNotRun, UnknownSearch, UnreadOutput
from grader.exercises.maze.learning.probes import Probes
from grader.exercises.maze.learning.refusal import refusal_text
from grader.exercises.maze.learning.ways_in import WayIn
from grader.support.dice import Dice
from grader.support.errors import InputError

DEFAULT_NAME = "maze"
_LEAST_TESTS = 6
_LOST = (
    "Only the solution's own answer is right. Another legal path is a wrong answer.",
    "No mistake is named, no search is replayed, and no failing maze is made smaller.",
    "Every maze has one size, and each program must read it. One that holds its maze in the source needs review.",
    "Nothing has checked that the solution's answers are right. `mazegrade suite answers` writes them out to read.",
)


def from_solution(lesson: Lesson) -> Offer | Lesson:
    if not lesson.program:
        return lesson
    name = lesson.name or DEFAULT_NAME
    found = attempts.learn(name, lesson.program, lesson.sample, lesson.builder, cache(lesson.progress))
    if isinstance(found, Learnt):
        return Offer(name, "maze", account.tables_text(name, found.description), account.summary(found))
    said = refusal_text(name, found)
    if isinstance(found, DoesNotBuild):
        raise InputError(said)
    if isinstance(found, DoesNotRun) or (isinstance(found, UnknownSearch) and _is_at_fault(found)):
        raise NoTaskFits(said)
    if not isinstance(found, UnreadOutput | UnknownSearch):
        return replace(lesson, said=(said,))
    tests = _tests(found.way)
    if not tests:
        raise NoTaskFits(said)
    return replace(lesson, name=name, tests=tests, keys=_keys(found.way), said=(said,), lost=_LOST)


def _is_at_fault(found: UnknownSearch) -> bool:
    """Whether it follows a description on most mazes and is wrong on another, so that its answers must not judge."""
    departure = found.observation
    judged = Judge.learn(departure.case.description, [departure]).judged(departure)
    return found.is_near and judged.verdict not in CREDITED


def _tests(way: WayIn) -> dict[str, bytes]:
    """Gives the files of those mazes on which the solution ends. One that holds its maze cannot be asked again."""
    tests = {}
    for folder, seed in ("", "public"), ("hidden/", secrets.token_hex()):
        for number, observation in enumerate(_ending_well(way, Dice(seed)), 1):
            tests[f"{folder}maze-{number:02}.in"] = observation.case.input
            if way.held:
                tests[f"{folder}maze-{number:02}.out"] = observation.run.output
    return tests if len(tests) >= _LEAST_TESTS else {}


def _ending_well(way: WayIn, dice: Dice) -> list[MazeObservation]:
    probes = Probes(way.description, way.held, dice)
    mazes = dict.fromkeys([*probes.corridors(2), *probes.forks(4), *probes.any(6), *probes.dead_ends(1)])
    observations = way.solution.observe(way.description, list(mazes))
    return [each for each in observations if each.finished and (each.run.output.strip() or not each.run.status)]


def _keys(way: WayIn) -> dict[str, object]:
    given, answer_file = way.description.input, way.description.output.to
    keys: dict[str, object] = {"solution": None} if way.held else {}
    if given.channels[0] in ("file", "argument"):
        keys["input_file"] = given.file
    if given.channels[0] == "argument":
        keys["arguments"] = [given.file]
    return keys | ({"output_file": answer_file} if answer_file else {})
