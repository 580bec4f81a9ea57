"""The mazes on which a changed program is tried, in the search for a near miss."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

from grader.programs.build import Builder, Executable
from grader.programs.near_misses.oracle import Oracle, Test
from grader.programs.program import Program
from grader.results import TaskResult, Verdict
from grader.sandbox.interface import Job, Run
from grader.tasks.maze.description.keys import Description
from grader.tasks.maze.held.embedded import Embedded
from grader.tasks.maze.held.filling import filled_at_run_time
from grader.tasks.maze.held.guessing import guess_maze
from grader.tasks.maze.judging.verdicts import Judge, first_look
from grader.tasks.maze.running.feeding import reads_a_maze
from grader.tasks.maze.running.runner import Form, Runner
from grader.tasks.maze.suite.catalogue import Catalogue
from grader.tasks.maze.suite.problem import Problem


def held_maze(task: str, description: Description, program: Program, result: TaskResult) -> Embedded | None:
    """As grading found it. A program that did not build is taken at its word."""
    holds = result.maze_source == "source" if result.maze_source else not reads_a_maze(program)
    held = guess_maze(program, task, description) if holds else None
    return held if isinstance(held, Embedded) else None


def maze_oracle(
    task: str, catalogue: Catalogue, program: Program, held: Embedded | None, builder: Builder, strict: bool
) -> Oracle | None:
    """None if every maze would take a build of its own."""
    public = catalogue.for_source(held.maze, None).problems if held else catalogue.problems(None)
    rebuilds = bool(held and not filled_at_run_time(program, held))
    if not public or (rebuilds and program.language.built):
        return None
    description = public[0].description
    runner = Runner(
        builder, program, Executable(program.language, {}, "", [], {}), Form.of(description), held, rebuilds
    )
    judge = Judge.learn(description, [], strict)

    def job(problem: Problem, executable: Executable) -> Job:
        return replace(runner, executable=executable).job(problem)

    def accepts(problem: Problem, run: Run) -> bool:
        look = first_look(problem, runner.with_answer(run), program.language, strict)
        may_be_another_text = look.finished and (description.output.accept != "exact" or description.output.free_marks)
        return (judge.judged(look) if may_be_another_text else look).verdict is Verdict.PASSED

    def test(problem: Problem) -> Test:
        found = Test(len(problem.input) + len(problem.expected), partial(job, problem), partial(accepts, problem))
        return found._replace(holding=partial(holding, problem)) if held else found

    holding = _holder(task, description)
    return Oracle(
        {problem.name: test(problem) for problem in public},
        lambda: list(map(test, catalogue.fresh(held.maze if held else None))),
        {held.grid.source.path: held.grid.node.byte_range} if held else {},
    )


def _holder(task: str, description: Description) -> Callable[[Problem, Program], Program]:
    """A change moves the maze in the source, so it is found again. If it is lost, the program fails."""

    @lru_cache(maxsize=2)
    def found_in(program: Program) -> tuple[Embedded | None, Program | None]:
        held = guess_maze(program, task, description)
        return (held, filled_at_run_time(program, held)) if isinstance(held, Embedded) else (None, None)

    def holding(problem: Problem, program: Program) -> Program:
        held, filled = found_in(program)
        return filled or (held.swapped(program, problem.maze) if held and not program.language.built else program)

    return holding
