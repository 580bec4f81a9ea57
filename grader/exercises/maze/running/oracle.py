"""The mazes on which a changed program is tried, in the search for a near miss."""

from collections.abc import Callable
from functools import lru_cache, partial

from grader.engine.oracle import as_test, unbuilt
from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.held.embedded import Embedded
from grader.exercises.maze.held.filling import filled_at_run_time
from grader.exercises.maze.held.guessing import guess_maze
from grader.exercises.maze.judging.verdicts import Judge, unchecked
from grader.exercises.maze.running.runner import Form, MazeRunner
from grader.exercises.maze.suite.case import MazeCase
from grader.exercises.maze.suite.catalogue import Catalogue
from grader.programs.analysis.inputs import inputs_of
from grader.programs.build import Builder
from grader.programs.near_misses.oracle import Oracle, Test
from grader.results import TaskResult, Verdict
from grader.sandbox.interface import Run
from grader.sources.program import Program


def held_maze(task: str, description: Description, program: Program, result: TaskResult) -> Embedded | None:
    """As grading found it. A program that did not build is taken at its word."""
    holds = result.maze_source == "source" if result.maze_source else not inputs_of(program).reads
    held = guess_maze(program, task, description) if holds else None
    return held if isinstance(held, Embedded) else None


def maze_oracle(
    task: str, catalogue: Catalogue, program: Program, held: Embedded | None, builder: Builder, strict: bool
) -> Oracle | None:
    """None if every maze would take a build of its own."""
    public = catalogue.for_source(held.maze, None).cases if held else catalogue.cases(None)
    rebuilds = bool(held and not filled_at_run_time(program, held))
    if not public or (rebuilds and program.language.built):
        return None
    description = public[0].description
    runner = MazeRunner(builder, program, unbuilt(program), Form.of(description), held, rebuilds)
    judge = Judge.learn(description, [], strict)
    may_be_another_text = description.output.accept != "exact" or description.output.free_marks

    def passes(case: MazeCase, run: Run) -> bool:
        observation = unchecked(case, run, program.language, strict)
        return (judge.judged(observation) if may_be_another_text else observation).verdict is Verdict.PASSED

    def test(case: MazeCase) -> Test:
        found = as_test(runner, case, passes)
        return found._replace(holding=partial(holding, case)) if held else found

    holding = _holder(task, description)
    return Oracle(
        {case.name: test(case) for case in public},
        lambda: list(map(test, catalogue.fresh(held.maze if held else None))),
        {held.grid.source.path: held.grid.node.byte_range} if held else {},
    )


def _holder(task: str, description: Description) -> Callable[[MazeCase, Program], Program]:
    """A change moves the maze in the source, so it is found again. If it is lost, the program fails."""

    @lru_cache(maxsize=2)
    def found_in(program: Program) -> tuple[Embedded | None, Program | None]:
        held = guess_maze(program, task, description)
        return (held, filled_at_run_time(program, held)) if isinstance(held, Embedded) else (None, None)

    def holding(case: MazeCase, program: Program) -> Program:
        held, filled = found_in(program)
        return filled or (held.swapped(program, case.maze) if held and not program.language.built else program)

    return holding
