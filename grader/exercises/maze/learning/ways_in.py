"""The ways in which a maze may get into the solution, each with the solution ready to be run that way."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import PureWindowsPath
from typing import NamedTuple

import msgspec

from grader.exercises.maze.description.keys import Description, Input
from grader.exercises.maze.description.refusals import refusals
from grader.exercises.maze.held.embedded import Embedded, find_maze
from grader.exercises.maze.held.filling import filled_at_run_time
from grader.exercises.maze.held.literals import grids
from grader.exercises.maze.learning.sample import literal, readings_of_rows, readings_of_text
from grader.exercises.maze.learning.solution import Solution
from grader.exercises.maze.running.runner import Form, MazeRunner
from grader.exercises.maze.suite.case import MazeCase
from grader.programs.analysis.inputs import Inputs, inputs_of
from grader.programs.build import Builder
from grader.programs.executable import Executable
from grader.programs.rules.checking import Rules, check_rules
from grader.sandbox.interface import Run
from grader.sources.program import Program
from reference.maze import Maze
from reference.search import Search
from reference.style import Output, Signs

# It stands in until the output is known. Runs may print about as much as it does, so it is wordy.
_WORDY = Output(step="{grid}", found="found", square="{}   ", symbols=Signs("0", "1", marked="."))
_QUICK_SIDES, _LEAST_SIDE, _ROOMY_SIDE = 15, 4, 6
_MOST_FIXED_SIDE = 60


class WayIn(NamedTuple):
    """Only the input of `description`, and where the answer goes, mean anything yet."""

    description: Description
    sample: Maze
    solution: Solution
    is_recursive: bool = False  # known only for a solution that holds its maze

    @property
    def held(self) -> Maze | None:
        return None if self.description.input.is_given else self.sample


def ways_in(
    program: Program, built: Executable, builder: Builder, sample: str | None, final_newline: bool
) -> Iterator[WayIn]:
    facts = inputs_of(program)
    outputs = [replace(_WORDY, to=name) for name in (None, *map(_plain_name, facts.files_written))]
    readings = readings_of_text(sample) if sample else []
    for (given, maze), channel, output in product(readings, _channels(facts), outputs):
        for size in _first_sizes(maze):
            promise = {"smallest": size, "largest": size, "square": size[0] == size[1]}
            promised = msgspec.structs.replace(given, **channel, **promise, final_newline=final_newline)
            description = Description(promised, Search(), output)
            if not refusals(description):
                yield WayIn(description, maze, _solution(MazeRunner(builder, program, built, Form.of(description))))
    if not final_newline:  # a held maze has no line ends
        return
    keys = literal(sample) if sample and not readings else ""
    build = cache(builder.build)
    for given, output in product(held_inputs(program, keys), outputs):
        description = Description(given, Search(), output)
        held = find_maze(program, "", description)
        if isinstance(held, Embedded) and not refusals(description):
            runner = MazeRunner(builder, program, built, Form.of(description), held, rebuilds=True)
            filled = filled_at_run_time(program, held)
            if filled and isinstance(filling := build(filled), Executable):
                runner = replace(runner, program=filled, executable=filling, rebuilds=False)
            yield WayIn(description, held.maze, _solution(runner), _is_recursive(program))


def files_opened(program: Program) -> tuple[str, ...]:
    """The names of the files that the solution reads, without the folders of its author's machine."""
    return tuple(dict.fromkeys(map(_plain_name, inputs_of(program).files_read)))


def _solution(runner: MazeRunner) -> Solution:
    def run(cases: Sequence[MazeCase]) -> list[Run]:
        return replace(runner, form=Form.of(cases[0].description)).run(cases) if cases else []

    return Solution(run, runner.executable.language)


def _is_recursive(program: Program) -> bool:
    [finding] = check_rules(program, Rules({"recursion": 0}), lambda: None, thorough=False).values()
    return finding.state == "kept"


def _plain_name(path: str) -> str:
    return PureWindowsPath(path).name


def _channels(facts: Inputs) -> list[dict[str, object]]:
    """Standard input is always tried, since the source may read it in a way that we do not know."""
    stdin: list[dict[str, object]] = [{"channels": ("stdin",)}]
    others: list[dict[str, object]] = [{"channels": ("argument",)}] if facts.uses_arguments else []
    others += [{"channels": ("file",), "file": _plain_name(name)} for name in facts.files_read]
    return stdin + others if facts.reads_stdin else others + stdin


def _first_sizes(sample: Maze) -> list[tuple[int, int]]:
    """One at which learning is quick and searches differ, and then the sample's own, which may be the only one."""
    own = sample.rows, sample.cols
    rows, cols = (min(side, _QUICK_SIDES) if side >= _LEAST_SIDE else _ROOMY_SIDE for side in own)
    return [(rows, cols), own] if own != (rows, cols) and max(own) <= _MOST_FIXED_SIDE else [(rows, cols)]


def held_inputs(program: Program, keys: str) -> Iterator[Input]:
    """A program's own maze sets the size of those that replace it, so the largest size only has to allow it."""
    seen = set()
    for grid in (grid for source in program.sources for grid in grids(source)):
        rows = [[cell.symbol for cell in row.cells] for row in grid.rows]
        for given, maze in readings_of_rows(rows, Input(channels=("source",), separator=" ", keys=keys), {}):
            largest = max(maze.rows, given.largest[0]), max(maze.cols, given.largest[1])
            separator = "" if " " in given.symbols.by_sign().values() else " "
            held = msgspec.structs.replace(given, largest=largest, separator=separator)
            if held not in seen:
                seen.add(held)
                yield held
