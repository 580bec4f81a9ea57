"""A maze exercise, as the rest of the grader sees it."""

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from grader.engine.alternatives import Alternatives, as_written_or_typed
from grader.engine.task import Task
from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.hints import hints_for
from grader.exercises.maze.mistakes.catalogue import mistake_ids
from grader.exercises.maze.running.feeding import Feed, Feeder
from grader.exercises.maze.running.near_forms import near_forms
from grader.exercises.maze.running.oracle import held_maze, maze_oracle
from grader.exercises.maze.running.trial import MazeTrial
from grader.exercises.maze.sheet import sheet_facts
from grader.exercises.maze.starters.writing import starter_text
from grader.exercises.maze.suite.case import MazeCase
from grader.exercises.maze.suite.catalogue import Catalogue, MazeSettings, own_mazes
from grader.exercises.maze.suite.files import check_promise, maze_in, read_maze
from grader.exercises.maze.suite.generate import Generator
from grader.programs.build import Builder
from grader.programs.executable import BuildFailure
from grader.programs.finding.wanted import Wanted
from grader.programs.near_misses.oracle import Oracle
from grader.programs.rules.checking import NO_MEMORY_ERRORS
from grader.programs.starter import starter
from grader.results import TaskResult
from grader.sources.languages import Language
from grader.sources.program import Program
from grader.sources.source import Source
from grader.support.errors import InputError
from reference.maze import ENTRANCE, EXIT


class MazeTask(Task):
    is_seeded = is_search = True
    default_weights: Mapping[str, float] = {
        "basics": 30.0,
        "shapes": 20.0,
        "search": 20.0,
        "capacity": 10.0,
        "no-path": 20.0,
    }

    def __init__(
        self,
        name: str,
        description: Description,
        settings: MazeSettings,
        allows_source: bool = True,
        wanted: Wanted | None = None,
        rules: dict[str, float] | None = None,
    ) -> None:
        self.name, self.description, self.settings, self._rules = name, description, settings, rules or {}
        wanted = wanted or Wanted()
        recipe = replace(wanted.recipe, input_files=(description.input.file,))
        self.wanted = replace(wanted, hints=hints_for(description), recipe=recipe)
        self.allows_source = allows_source and "source" in description.input.channels

    @cached_property
    def catalogue(self) -> Catalogue:
        own = own_mazes(self.name, self.description, self.settings)
        catalogue = Catalogue(self.name, self.description, self.settings, own)
        known = [each.name for each in catalogue.shipped()] if self.settings.drop else []
        if unknown := [name for name in self.settings.drop if name not in known]:
            raise InputError(f"{self.name}.drop: no shipped maze is called '{unknown[0]}'; they are {', '.join(known)}")
        if self.settings.drop and not catalogue.cases(None):
            raise InputError(f"{self.name}.drop: it leaves no maze")
        return catalogue

    @property
    def generator(self) -> Generator:
        return self.catalogue.generator_for()

    @property
    def default_rules(self) -> dict[str, float]:
        return self._rules | {NO_MEMORY_ERRORS: 0.0}  # the handout itself leaks

    @property
    def published(self) -> list[Path]:
        return self.paths if self.handout(None) else []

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

    def cases(self, seed: str | None) -> list[MazeCase]:
        return self.catalogue.cases(seed)

    def starter(self, language: Language) -> Source:
        return starter(self.name, language, starter_text(self.description, language.name))

    def sheet(self, with_hidden: bool) -> dict[str, object]:
        groups = {case.group for case in (*self.cases(None), *(self.catalogue.fixed() if with_hidden else ()))}
        return sheet_facts(self.description, self.allows_source) | {"groups": groups}

    def handout(self, seed: str | None) -> dict[str, bytes]:
        """The course's own mazes. The rest are shipped or generated."""
        folder = self.settings.folder
        if not folder:
            return {}
        files = [own.file for own in self.catalogue.own if seed or not own.hidden]
        return {f"test_mazes/{file.relative_to(folder).as_posix()}": file.read_bytes() for file in files}

    def judge(self, program: Program, builder: Builder, seed: str | None, strict: bool) -> MazeTrial | BuildFailure:
        feeder = Feeder(self.name, self.description, self.catalogue, seed, builder, self.allows_source)

        def attempt(way: Program) -> MazeTrial | BuildFailure:
            feed = feeder.feed(way)
            return self._trial(feed, strict) if isinstance(feed, Feed) else feed

        return as_written_or_typed(program, attempt)

    def oracle(self, program: Program, result: TaskResult, builder: Builder, strict: bool) -> Oracle | None:
        held = held_maze(self.name, self.description, program, result) if self.allows_source else None
        return maze_oracle(self.name, self.catalogue, program, held, builder, strict)

    def _trial(self, feed: Feed, strict: bool) -> MazeTrial:
        """Gives the trial in the task's own form, or else in the nearest one in which the program is right."""
        alternatives = Alternatives()
        trial = MazeTrial(self.name, feed, strict, self.typed, alternatives)
        near = trial.is_unexplained_failure and alternatives.first_that_works(near_forms(feed.runner, trial.public))
        if not near:
            return trial
        notes = (*feed.notes, *near.notes) if feed.runner.embedded else near.notes
        doubt = feed.doubt if feed.runner.embedded else None
        moved = Feed(near.runner, feed.cases, notes, doubt, is_near_form=True)
        return MazeTrial(self.name, moved, strict, self.typed, alternatives)

    def is_typed(self, text: str) -> bool:
        """Whether `text` is a maze's file, or its rows parted by slashes, and not its name."""
        return self._is_rows(text) or os.path.isfile(text)

    def typed(self, text: str) -> MazeCase | None:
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
        return MazeCase.grouped(self.description, "typed", maze)

    def _is_rows(self, text: str) -> bool:
        symbols = "".join(self.description.input.symbols.by_sign().values()) + ENTRANCE + EXIT + "/ "
        return set(text.lower()) <= set(symbols.lower())
