"""Tries each way in which the solution may work, until a description holds."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from functools import partial

import msgspec

from grader.programs import console
from grader.programs.build import Builder, BuildFailure
from grader.programs.program import Program
from grader.results import Verdict
from grader.support.errors import InputError
from grader.tasks.maze.description.keys import Description
from grader.tasks.maze.description.loading import described, merged, preset_names, preset_table
from grader.tasks.maze.judging.verdicts import Observation
from grader.tasks.maze.learning.findings import Learnt, NoFit
from grader.tasks.maze.learning.learner import Learner, SuiteCheck
from grader.tasks.maze.learning.probes import Probes
from grader.tasks.maze.learning.searches import ALL_ROUND, ONWARD, STRAIGHT
from grader.tasks.maze.learning.tables import as_table
from grader.tasks.maze.learning.ways_in import WayIn, files_opened, ways_in
from grader.tasks.maze.running.shrink import shrink
from grader.tasks.maze.suite.catalogue import MazeSettings
from grader.tasks.maze.suite.dice import Dice
from grader.tasks.maze.suite.problem import NO_PATH
from grader.tasks.maze.task import MazeTask
from reference.search import Search, Searcher

Progress = Callable[[str], None]

_GROUPS = ("basics", "shapes", "search", "capacity", NO_PATH)
_MOST_WAYS = 24
_TO_COMPARE, _COMPARED_CHARACTERS = 8, 500
_CONVINCING = 100  # runs that agree; after these, the way in is not in doubt


def learn(
    name: str, program: Program, sample: str | None, builder: Builder, progress: Progress
) -> Learnt | NoFit | None:
    """None if there is no way to give the solution a maze."""
    failures: list[tuple[NoFit, WayIn]] = []
    program = replace(program, given_files=files_opened(program))
    check = partial(_first_failure, name, program, builder)
    for _, way in zip(range(_MOST_WAYS), _every_way(program, sample, builder), strict=False):
        for found in attempts(way, check, progress):
            if isinstance(found, Learnt):
                return found
            failures.append((found, way))
        if failures and failures[-1][0].agreed >= _CONVINCING:
            break
    return _nearest(failures) if failures else None


def _every_way(program: Program, sample: str | None, builder: Builder) -> Iterator[WayIn]:
    typed = replace(program, at_console=True)
    for each in (program, typed) if console.notes(typed) else (program,):
        built = builder.build_surely(each)
        if isinstance(built, BuildFailure):
            raise InputError(f"{program.path} does not build:\n{built.log.strip()}")
        yield from ways_in(each, built, builder, sample)


def attempts(way: WayIn, check: SuiteCheck, progress: Progress) -> Iterator[Learnt | NoFit]:
    """If only the mazes with no path stand in the way, the course is taken to promise that there are none."""
    for directions in _neighbourhoods(way):
        blank = way.description.with_search(directions=directions)
        if not Probes(blank, way.held, Dice("learn")).corridors(1):  # these moves cannot lead to its exit
            continue
        found = Learner(way, blank, {}, progress).learn(check)
        if isinstance(found, NoFit) and not found.departure.problem.has_path:
            yield found
            solvable = replace(blank, input=msgspec.structs.replace(blank.input, always_solvable=True))
            found = Learner(way, solvable, {"always_solvable": found.departure}, progress).learn(check)
        yield found
        if isinstance(found, NoFit) and found.agreed >= _CONVINCING:
            return


def _neighbourhoods(way: WayIn) -> list[tuple[str, ...]]:
    """Eight directions come first if a wall matters that only a diagonal step leads to. This just saves time."""
    blank = way.description.with_search(directions=ALL_ROUND)
    probes = Probes(blank, way.held, Dice("diagonal"))
    for maze in probes.corridors(_TO_COMPARE):
        if not Searcher(maze, Search(directions=STRAIGHT)).finish().way_out:
            whole, cut = way.solution.look(blank, [maze, probes.cut_short(maze)])
            if whole.finished and len(whole.run.output) != len(cut.run.output):
                return [ALL_ROUND, STRAIGHT, ONWARD]
            break
    return [STRAIGHT, ALL_ROUND, ONWARD]


def _first_failure(name: str, program: Program, builder: Builder, description: Description) -> Observation | None:
    """The solution is graded as a student's program would be, by the settings as they will be read back."""
    task = MazeTask(name, described(as_table(description)), MazeSettings(_GROUPS))
    trial = task.judge(program, builder, "learn", strict=False)
    if isinstance(trial, BuildFailure):
        raise InputError(f"{program.path} does not build:\n{trial.log.strip()}")
    trial.settle()
    trial.finish()
    return next((each for each in trial.observations if each.verdict is not Verdict.PASSED), None)


def _nearest(failures: list[tuple[NoFit, WayIn]]) -> NoFit:
    """The description that held longest, or else the preset whose outputs are most alike."""
    found, way = max(failures, key=lambda each: (each[0].agreed, each[0].has_templates, each[0].departure.finished))
    if not found.has_templates:
        found = _nearest_preset(way) or found
    description = found.departure.problem.description
    smallest = shrink(
        found.departure,
        lambda some: way.solution.look(description, [some[0].maze]),
        keep_size=not description.input.is_given,
    )
    return found._replace(departure=smallest)


def _nearest_preset(way: WayIn) -> NoFit | None:
    mazes = Probes(way.description, way.held, Dice("nearest")).forks(_TO_COMPARE)
    own = {"output": {"to": way.description.output.to}}
    tables = (
        merged(preset_table(name), own) | {"input": as_table(way.description)["input"]} for name in preset_names()
    )
    nearest = max((way.solution.look(described(table), mazes) for table in tables), key=_likeness)
    departures = [each for each in nearest if each.verdict is not Verdict.PASSED]
    return NoFit(departures[0], len(nearest) - len(departures), has_templates=False) if departures else None


def _likeness(looks: list[Observation]) -> float:
    pairs = ((each.run.output[:_COMPARED_CHARACTERS], each.problem.expected[:_COMPARED_CHARACTERS]) for each in looks)
    return sum(SequenceMatcher(None, *pair, autojunk=False).ratio() for pair in pairs)
