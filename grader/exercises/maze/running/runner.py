"""Runs a program on mazes, however they have to get into it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from grader.engine.exact import is_exact
from grader.engine.runner import Command, Runner
from grader.exercises.maze.delivery import input_text, numbers_of
from grader.exercises.maze.description.keys import Description, Input
from grader.exercises.maze.held import filling
from grader.exercises.maze.held.embedded import Embedded
from grader.exercises.maze.judging.verdicts import MazeObservation, unchecked
from grader.exercises.maze.suite.case import MazeCase
from grader.sources.program import Program
from reference.maze import WALL, Maze

_KEY_PRESSES = b"\n" * 4000  # for a program that holds its maze, input can only be a pause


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

    def text(self, case: MazeCase) -> bytes:
        if self.given is case.description.input and not self.ring:
            return case.input
        drawn = _ringed(case.maze) if self.ring else case.maze
        return input_text(self.given, drawn, drawn if self.ring == "counted" else case.maze).encode()


def _ringed(maze: Maze) -> Maze:
    edge = WALL * (maze.cols + 2)
    entrance, exit = ((row + 1, col + 1) for row, col in (maze.entrance, maze.exit))
    return Maze((edge, *(WALL + row + WALL for row in maze.grid), edge), entrance, exit)


@dataclass(frozen=True)
class MazeRunner(Runner[MazeCase]):
    """With no `embedded` maze the program is given its mazes as input.

    With one, `program` is filled at run time, or else, with `rebuilds`, swapped and built for each maze.
    """

    form: Form
    embedded: Embedded | None = None
    rebuilds: bool = False

    @property
    def as_written(self) -> Program:
        """Without what was changed so that its maze can be filled at run time."""
        return self.program.with_source(self.embedded.grid.source) if self.embedded else self.program

    @property
    def run_ms(self) -> int:
        language = self.executable.language
        return language.run_ms + (language.build_ms if self.rebuilds else 0)

    def observe(self, cases: Sequence[MazeCase], strict: bool = False) -> list[MazeObservation]:
        runs = zip(cases, self.run(cases), strict=True)
        return [unchecked(case, run, self.executable.language, strict) for case, run in runs]

    def is_surely_right(self, case: MazeCase, output: bytes) -> bool:
        return is_exact(output, case.expected, strict=False)

    def program_for(self, case: MazeCase) -> Program | None:
        return self.embedded.swapped(self.program, case.maze) if self.embedded and self.rebuilds else None

    def command(self, case: MazeCase) -> Command:
        form, given = self.form, self.form.given
        command = Command(answer_file=form.answer_file, may_print=form.may_print)
        if self.embedded:
            typed = given.keys.format(**numbers_of(given, case.maze)).encode() + _KEY_PRESSES
            command = command._replace(env={} if self.rebuilds else filling.environment(self.embedded, case.maze))
        else:
            text = form.text(case)
            typed = text if "stdin" in given.channels else b""
            command = command._replace(
                files=dict.fromkeys(self.spellings_of(given.file), text)
                if {"file", "argument"} & set(given.channels)
                else {},
                arguments=[given.file] if "argument" in given.channels else [],
            )
        return command._replace(stdin=form.typed_first.encode() + typed + form.typed_after.encode())
