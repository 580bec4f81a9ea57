"""A maze exercise, as the rest of the grader sees it."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from grader.programs.build import Builder, BuildFailure
from grader.programs.hints import Hints
from grader.programs.languages import Language
from grader.programs.near_misses.oracle import Oracle
from grader.programs.program import Program
from grader.results import Case, TaskResult, Verdict
from grader.support.errors import InputError
from grader.tasks.maze.description.keys import Description
from grader.tasks.maze.hints import hints_for
from grader.tasks.maze.mistakes.catalogue import mistake_ids
from grader.tasks.maze.running.feeding import Feed, Feeder
from grader.tasks.maze.running.near_forms import near_form
from grader.tasks.maze.running.oracle import held_maze, maze_oracle
from grader.tasks.maze.running.trial import MazeTrial
from grader.tasks.maze.starters.writing import starter_text
from grader.tasks.maze.suite.catalogue import Catalogue, MazeSettings, own_mazes
from grader.tasks.maze.suite.files import check_promise, maze_in, read_maze
from grader.tasks.maze.suite.generate import Generator
from grader.tasks.maze.suite.problem import Problem
from grader.tasks.running import at_its_best
from reference.maze import ENTRANCE, EXIT


class MazeTask:
    is_seeded = True

    def __init__(self, name: str, description: Description, settings: MazeSettings, allows_source: bool = True) -> None:
        self.name, self.description, self.settings = name, description, settings
        self.allows_source = allows_source and "source" in description.input.channels

    @cached_property
    def catalogue(self) -> Catalogue:
        own = own_mazes(self.name, self.description, self.settings)
        catalogue = Catalogue(self.name, self.description, self.settings, own)
        known = [each.name for each in catalogue.shipped()] if self.settings.drop else []
        if unknown := [name for name in self.settings.drop if name not in known]:
            raise InputError(f"{self.name}.drop: no shipped maze is called '{unknown[0]}'; they are {', '.join(known)}")
        if self.settings.drop and not catalogue.problems(None):
            raise InputError(f"{self.name}.drop: it leaves no maze")
        return catalogue

    @property
    def generator(self) -> Generator:
        return self.catalogue.generator_for()

    @property
    def hints(self) -> Hints:
        return hints_for(self.description)

    @property
    def given_files(self) -> tuple[str, ...]:
        return (self.description.input.file,)

    @property
    def mistakes(self) -> list[str]:
        return mistake_ids(self.description)

    @property
    def paths(self) -> list[Path]:
        return [self.settings.folder] if self.settings.folder else []

    @property
    def fingerprint(self) -> object:
        description, settings = self.description, self.settings
        own = [(each.name, each.group, each.maze.grid, each.hidden) for each in self.catalogue.own]
        parts = description.input, description.search, description.output
        return parts, own, settings.shipped, settings.drop, self.allows_source

    def cases(self, seed: str | None) -> list[Case]:
        return [problem.case(Verdict.NOT_RUN) for problem in self.catalogue.problems(seed)]

    def starter(self, language: Language) -> str:
        return starter_text(self.description, language.name)

    def handout(self, seed: str | None) -> dict[str, bytes]:
        """The course's own mazes. The rest are shipped or generated."""
        folder = self.settings.folder
        if not folder:
            return {}
        files = [own.file for own in self.catalogue.own if seed or not own.hidden]
        return {f"test_mazes/{file.relative_to(folder).as_posix()}": file.read_bytes() for file in files}

    def prepare(self, seed: str | None, builder: Callable[[], Builder]) -> None:
        """The reference needs no sandbox."""

    def work_ahead(self, seed: str | None) -> None:
        for problem in self.catalogue.problems(seed):
            _ = problem.expected, problem.answer

    def judge(self, program: Program, builder: Builder, seed: str | None, strict: bool) -> MazeTrial | BuildFailure:
        feeder = Feeder(self.name, self.description, self.catalogue, seed, builder, self.allows_source)

        def attempt(way: Program) -> MazeTrial | BuildFailure:
            feed = feeder.feed(way)
            return self._trial(feed, strict) if isinstance(feed, Feed) else feed

        return at_its_best(program, attempt)

    def oracle(self, program: Program, result: TaskResult, builder: Builder, strict: bool) -> Oracle | None:
        held = held_maze(self.name, self.description, program, result) if self.allows_source else None
        return maze_oracle(self.name, self.catalogue, program, held, builder, strict)

    def _trial(self, feed: Feed, strict: bool) -> MazeTrial:
        """In the task's own form, or else in the nearest one in which the program is right."""
        trial = MazeTrial(self.name, feed, strict, self.typed)
        near = near_form(feed.runner, trial.observations) if trial.is_unexplained_failure else None
        if not near:
            return trial
        notes = (*feed.notes, *near.notes) if feed.runner.embedded else near.notes
        doubt = feed.doubt if feed.runner.embedded else None
        moved = Feed(replace(feed.runner, form=near.form), feed.problems, notes, doubt, is_near_form=True)
        return MazeTrial(self.name, moved, strict, self.typed)

    def is_typed(self, text: str) -> bool:
        """Whether `text` is a maze's file, or its rows parted by slashes, and not its name."""
        return self._is_rows(text) or os.path.isfile(text)

    def typed(self, text: str) -> Problem | None:
        name = "maze" if "\n" in text else text
        if "\n" in text:
            maze = maze_in(self.description, text.replace("/", "\n") if self._is_rows(text.strip()) else text, name)
        elif self._is_rows(text):
            maze = maze_in(self.description, text.replace("/", "\n"), "--maze")
        elif os.path.isfile(text):
            with open(text, "rb") as file:
                maze = read_maze(self.description, file, text, self.settings.encoding)
        else:
            return None
        check_promise(self.description, maze, name)
        return Problem.grouped(self.description, "typed", maze)

    def _is_rows(self, text: str) -> bool:
        symbols = "".join(self.description.input.symbols.by_sign().values()) + ENTRANCE + EXIT + "/ "
        return set(text.lower()) <= set(symbols.lower())
