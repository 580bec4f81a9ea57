"""Runs a program on mazes, however they have to get into it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import msgspec

from grader.programs.build import Builder, BuildFailure, BuildMode, Executable
from grader.programs.crashes import GUARD_OPTIONS, SANITIZER_OPTIONS
from grader.programs.endings import NOT_BUILT
from grader.programs.one_jvm.shortcut import IsRight, run_all
from grader.programs.program import Program
from grader.sandbox.interface import Job, Run
from grader.tasks.exact import is_exact, output_limit
from grader.tasks.maze.delivery import input_text, numbers_of
from grader.tasks.maze.description.keys import Description, Input
from grader.tasks.maze.held import filling
from grader.tasks.maze.held.embedded import Embedded
from grader.tasks.maze.judging.verdicts import Observation, first_look
from grader.tasks.maze.suite.problem import Problem
from reference.maze import WALL, Maze

_KEY_PRESSES = b"\n" * 4000  # for a program that holds its maze, input can only be a pause
_CELLS_PER_TIME_LIMIT = 250_000  # a larger maze gets more time, in proportion
_OPTIONS = {BuildMode.SANITIZE: SANITIZER_OPTIONS, BuildMode.GUARD: GUARD_OPTIONS}


class Form(NamedTuple):
    """How a maze gets in and the answer gets out: as the task says, or in a way near to that."""

    given: Input
    answer_file: str | None = None
    may_print: bool = False  # a run that leaves that file empty has printed its answer
    ring: Literal["counted", "uncounted", None] = None  # a ring of wall that is added, and whether the size counts it
    typed_first: str = ""
    typed_after: str = ""

    @classmethod
    def of(cls, description: Description) -> "Form":
        return cls(description.input, description.output.to)

    def text(self, problem: Problem) -> bytes:
        if self.given is problem.description.input and not self.ring:
            return problem.input
        drawn = _ringed(problem.maze) if self.ring else problem.maze
        return input_text(self.given, drawn, drawn if self.ring == "counted" else problem.maze).encode()


def _ringed(maze: Maze) -> Maze:
    edge = WALL * (maze.cols + 2)
    entrance, exit = ((row + 1, col + 1) for row, col in (maze.entrance, maze.exit))
    return Maze((edge, *(WALL + row + WALL for row in maze.grid), edge), entrance, exit)


@dataclass(frozen=True)
class Runner:
    """With no `embedded` maze the program is given its mazes as input.

    With one, `program` is filled at run time, or else, with `rebuilds`, swapped and built for each maze.
    """

    builder: Builder
    program: Program
    executable: Executable
    form: Form
    embedded: Embedded | None = None
    rebuilds: bool = False
    mode: BuildMode = BuildMode.PLAIN

    @property
    def as_written(self) -> Program:
        """Without what was changed so that its maze can be filled at run time."""
        return self.program.with_source(self.embedded.grid.source) if self.embedded else self.program

    def look(self, problems: Sequence[Problem], strict: bool = False) -> list[Observation]:
        def is_right(at: int, output: bytes) -> bool:
            return is_exact(output, problems[at].expected, strict)

        runs = zip(problems, self.run(problems, is_right), strict=True)
        return [first_look(problem, run, self.executable.language, strict) for problem, run in runs]

    def run(self, problems: Sequence[Problem], is_right: IsRight | None = None) -> list[Run]:
        if self.embedded and self.rebuilds:
            runs = [self._rebuild_and_run(self.embedded, problem) for problem in problems]
        else:
            runs = run_all(self.builder, self.executable, [self.job(problem) for problem in problems], is_right)
        return list(map(self.with_answer, runs))

    def built_as(self, mode: BuildMode) -> "Runner | None":
        """None if this machine cannot build in that mode."""
        built = self.builder.build(self.program, mode=mode)
        return replace(self, executable=built, mode=mode) if isinstance(built, Executable) else None

    @cached_property
    def _maze_files(self) -> set[str]:
        """On Windows, any letter case opens the file."""
        name = self.form.given.file
        spelling = re.compile(rf"(?<=[\"'/]){re.escape(name)}(?=[\"'])", re.I)
        return {name, *(each for source in self.program.sources for each in spelling.findall(source.text))}

    def _rebuild_and_run(self, embedded: Embedded, problem: Problem) -> Run:
        program = embedded.swapped(self.program, problem.maze)
        built = self.builder.rebuild(program, mode=self.mode)
        if isinstance(built, BuildFailure):
            self.builder.prove(program.language)
            return Run(b"", b"", 1, NOT_BUILT)
        return self.builder.sandbox.run(built.files, [self.job(problem)])[0]

    def job(self, problem: Problem) -> Job:
        form, given = self.form, self.form.given
        env = dict(_OPTIONS.get(self.mode, {}))
        if self.embedded and not self.rebuilds:
            env |= filling.environment(self.embedded, problem.maze)
        channels = set() if self.embedded else set(given.channels)
        text = form.text(problem) if channels else b""
        typed = text if "stdin" in channels else b""
        if self.embedded:
            typed = given.keys.format(**numbers_of(given, problem.maze)).encode() + _KEY_PRESSES
        job = self.builder.job(
            self.executable,
            stdin=form.typed_first.encode() + typed + form.typed_after.encode(),
            output=output_limit(problem.expected),
            files=dict.fromkeys(self._maze_files, text) if channels & {"file", "argument"} else {},
            env=env,
            arguments=[given.file] if "argument" in channels else [],
            collect=[form.answer_file] if form.answer_file else [],
        )
        if problem.cells <= _CELLS_PER_TIME_LIMIT:
            return job
        seconds = job.limits.cpu * problem.cells / _CELLS_PER_TIME_LIMIT
        return msgspec.structs.replace(job, limits=msgspec.structs.replace(job.limits, cpu=seconds))

    def with_answer(self, run: Run) -> Run:
        """Where the answer is a file, whatever else was printed counts as the error stream does."""
        if not self.form.answer_file:
            return run
        written = run.files.get(self.form.answer_file, b"")
        if self.form.may_print and not written.strip():
            return run
        return Run(written, run.output + run.errors, run.status, run.limit)
