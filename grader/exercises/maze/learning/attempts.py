"""Tries each way in which the solution may work, until a description holds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

import msgspec

from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.description.loading import described
from grader.exercises.maze.judging.verdicts import MazeObservation
from grader.exercises.maze.learning.diagnosis import Failure, diagnose
from grader.exercises.maze.learning.findings import Learnt, NoFit
from grader.exercises.maze.learning.learner import Learner, SuiteCheck
from grader.exercises.maze.learning.obstacles import DoesNotBuild, Obstacle
from grader.exercises.maze.learning.probes import Probes
from grader.exercises.maze.learning.searches import ALL_ROUND, ONWARD, STRAIGHT
from grader.exercises.maze.learning.tables import as_table
from grader.exercises.maze.learning.ways_in import WayIn, files_opened, ways_in
from grader.exercises.maze.suite.case import NO_PATH
from grader.exercises.maze.suite.catalogue import MazeSettings
from grader.exercises.maze.task import MazeTask
from grader.programs.build import Builder
from grader.programs.executable import BuildFailure, Executable
from grader.programs.habits import console
from grader.programs.rules.checking import NO_MEMORY_ERRORS
from grader.results import Verdict
from grader.sources.program import Program
from grader.sources.recipe import Recipe
from grader.support.dice import Dice
from grader.support.errors import InputError
from reference.search import Search, Searcher

Progress = Callable[[str], None]

_GROUPS = ("basics", "shapes", "search", "capacity", NO_PATH)
_MOST_WAYS = 24
_TO_COMPARE = 8
_CONVINCING = 100  # runs that agree; after these, the way in is not in doubt


def learn(name: str, program: Program, sample: str | None, builder: Builder, progress: Progress) -> Learnt | Obstacle:
    """Finds the description of a solution, or else the step at which that fails."""
    failures: list[Failure] = []
    program = program.with_recipe(Recipe(files_opened(program)))
    built = builder.build_surely(program)
    if isinstance(built, BuildFailure):
        return DoesNotBuild(program.path, built.log.strip())
    typed = replace(program, at_console=True)
    variants = (program, typed) if console.notes(typed) else (program,)
    check = partial(_first_failure, name, program, builder)
    for way in _every_way(variants, built, sample, builder):
        for found in attempts(way, check, progress):
            if isinstance(found, Learnt):
                return found
            failures.append(Failure(way, found))
        if failures and failures[-1].found.agreed >= _CONVINCING:
            break
    return diagnose(name, variants, sample, builder, failures)


def _every_way(variants: Sequence[Program], plain: Executable, sample: str | None, builder: Builder) -> Iterator[WayIn]:
    """Editors drop a last line end, so a sample that lacks one is first tried with it."""
    line_ends = (True, False) if sample and not sample.endswith("\n") else (True,)
    for program in variants:
        built = builder.build_surely(program) if program.at_console else plain
        if isinstance(built, BuildFailure):
            continue
        for final_newline in line_ends:
            yield from islice(ways_in(program, built, builder, sample, final_newline), _MOST_WAYS)


def attempts(way: WayIn, check: SuiteCheck, progress: Progress) -> Iterator[Learnt | NoFit]:
    """If only the mazes with no path stand in the way, the course is taken to promise that there are none."""
    for directions in _neighbourhoods(way):
        blank = way.description.with_search(directions=directions)
        if not Probes(blank, way.held, Dice("learn")).corridors(1):  # these moves cannot lead to its exit
            continue
        found = Learner(way, blank, {}, progress).learn(check)
        if isinstance(found, NoFit) and not found.departure.case.has_path:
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
            whole, cut = way.solution.observe(blank, [maze, probes.cut_short(maze)])
            if whole.finished and len(whole.run.output) != len(cut.run.output):
                return [ALL_ROUND, STRAIGHT, ONWARD]
            break
    return [STRAIGHT, ALL_ROUND, ONWARD]


def _first_failure(name: str, program: Program, builder: Builder, description: Description) -> MazeObservation | None:
    """The solution is graded as a student's program would be, by the settings as they will be read back."""
    task = MazeTask(name, described(as_table(description)), MazeSettings(_GROUPS))
    trial = task.judge(program, builder, "learn", strict=False)
    if isinstance(trial, BuildFailure):
        raise InputError(f"{program.path} does not build:\n{trial.log.strip()}")
    trial.settle([NO_MEMORY_ERRORS])
    trial.finish()
    return next((each for each in trial.observations if each.verdict is not Verdict.PASSED), None)
