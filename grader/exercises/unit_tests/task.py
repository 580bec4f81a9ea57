"""What a suite and a script share: a solution, whose run fixes the list of tests."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from grader.engine.kind import TaskSettings
from grader.engine.own_programs import blaming, read_work
from grader.engine.store import Store, digest
from grader.engine.task import Task
from grader.exercises.unit_tests.finding import counterparts, shape_of, usable
from grader.exercises.unit_tests.kind import listing_file
from grader.exercises.unit_tests.listing import MOST_TESTS, Listed, Listing, Shape, UnitCase, group_of
from grader.languages.families import FAMILIES, kin_of
from grader.programs.build import Builder
from grader.programs.finding.given import name_of
from grader.programs.finding.review import Found, NeedsReview
from grader.sources.languages import Language
from grader.sources.program import Program
from grader.sources.source import Source
from grader.support.errors import InputError

_NAMES_SHOWN = 8


class ListedTask(Task):
    def __init__(self, settings: TaskSettings) -> None:
        self.name, self._settings = settings.name, settings
        self._listing: Listing | None = None
        self.wanted = replace(settings.wanted, finder=self._find)

    @property
    @abstractmethod
    def _tests(self) -> object:
        """All that the course's tests are."""

    @abstractmethod
    def _listed(self, solution: Program, builder: Builder) -> Listing:
        """Runs the solution. Raises InputError unless it passes every test."""

    @abstractmethod
    def _program(self, own: list[Source], sources: list[Source]) -> Program:
        """Gives the program of the files that stand for the solution's. `sources` are all that it may use."""

    def _is_the_courses(self, source: Source) -> bool:
        return self.wanted.given.has_copy(source)

    def _source_of(self, test: Listed) -> bytes:
        return b""

    @property
    def paths(self) -> list[Path]:
        return [path for key in ("unit_tests", "solution", "listing") if (path := self._settings.path(key))]

    @property
    def published(self) -> list[Path]:
        return self.paths[:1] if "unit_tests" in self._settings.table else []

    @cached_property
    def fingerprint(self) -> object:
        return self._key, list(self._settings.table.get("weights", ()))

    def cases(self, seed: str | None) -> list[UnitCase]:
        return [case for case in self._cases if seed or not case.hidden] if self._listing else []

    def starter(self, language: Language) -> None:
        return None

    def sheet(self, with_hidden: bool) -> dict[str, object]:
        return {"files": self.shape.files, "command": self._settings.table.get("command"), "frameworks": []}

    def handout(self, seed: str | None) -> dict[str, bytes]:
        assert self._listing
        return {listing_file(self.name): self._listing.written(with_hidden=bool(seed))}

    def prepare(self, seed: str | None, builder: Callable[[], Builder]) -> None:
        """Fixes the list, hidden tests included."""
        solution = self.solution_program()
        if solution and not self._listing:
            store, key = (
                Store(self._settings.store),
                (self._key, self._settings.limits, self._settings.settings.get("docker")),
            )
            if stored := store.get(key):
                self._listing = Listing.read(stored)
            else:
                with blaming(self.name, "solution"):
                    self._listing = self._listed(solution, builder().apart())
                store.put(key, self._listing.written(with_hidden=True))
        self._listing = self._listing or self._given_listing
        if len(self._listing.tests) > MOST_TESTS:
            raise InputError(f"the task {self.name} has {len(self._listing.tests)} tests; at most {MOST_TESTS} are run")
        if not self.cases(seed):
            raise InputError(f"every test of the task {self.name} is hidden, so there is none to run here")
        if solution:
            self._refuse_odd_weights()

    def solution_program(self) -> Program | None:
        return self._program(self._solution, self._solution) if "solution" in self._settings.table else None

    @cached_property
    def shape(self) -> Shape:
        return shape_of(self._solution) if "solution" in self._settings.table else self._given_listing.shape

    def _find(self, sources: list[Source], named: list[Source]) -> Found:
        sources = usable(self.shape, [source for source in sources if not self._is_the_courses(source)])
        named = [source for source in named if source in sources]
        own = counterparts(self.name, self.shape, sources, named) if named else None
        return own if own is None or isinstance(own, NeedsReview) else self._program(own, sources)

    def _refuse_odd_weights(self) -> None:
        weights = self._settings.table.get("weights", {})
        unweighted = [case.name for case in self._cases if weights and case.group not in weights]
        unused = weights.keys() - {case.group for case in self._cases}
        with blaming(self.name, "weights"):
            if unused:
                names = ", ".join(case.name for case in self._cases[:_NAMES_SHOWN])
                raise InputError(f"'{min(unused)}' is no group or test. Tests have names such as {names}")
            if unweighted:
                names = ", ".join(unweighted[:_NAMES_SHOWN])
                raise InputError(f'these have none: {names}. `"*" = 1` gives all the rest one weight together')

    @cached_property
    def _cases(self) -> list[UnitCase]:
        assert self._listing
        weighted = self._settings.table.get("weights", ())
        return [
            UnitCase(
                test.name, group_of(test, weighted), test.hidden, test, b"" if test.hidden else self._source_of(test)
            )
            for test in self._listing.tests
        ]

    @cached_property
    def _key(self) -> object:
        if "solution" not in self._settings.table:
            return self._tests, digest(self._given_listing.written(with_hidden=True))
        given = [(path, digest(data)) for path, data in self.wanted.given.files.items()]
        return self._tests, [(each.path, digest(each.data)) for each in self._solution], given, self.wanted.recipe.flags

    @cached_property
    def _given_listing(self) -> Listing:
        path = self._settings.path("listing")
        assert path
        with blaming(self.name, "listing"):
            return Listing.read(path.read_bytes())

    @cached_property
    def _solution(self) -> list[Source]:
        """Its files, the one with most code first. Of a file's neighbours, those count that it needs."""
        path = self._settings.path("solution")
        assert path
        with blaming(self.name, "solution"):
            sources = read_work(path, self._settings.encoding).sources
            sources = [source for source in sources if not self._is_the_courses(source)]
            named = [source for source in sources if path.is_dir() or name_of(source.path) == name_of(path.name)]
            if not named:
                raise InputError(f"{path} holds no source file but the tests and the given ones")
        own = named if path.is_dir() else needed_by(named, sources)
        return sorted(own, key=lambda source: (source.is_header, -len(source.data)))


def needed_by(starts: list[Source], sources: list[Source]) -> list[Source]:
    """Gives these files, and each of `sources` that they need."""
    programs = (FAMILIES[start.language.name].program(start, kin_of(start, sources)) for start in starts)
    paths = dict.fromkeys([*(start.path for start in starts), *(each.path for one in programs for each in one.sources)])
    by_path = {source.path: source for source in [*sources, *starts]}
    return [by_path[path] for path in paths if path in by_path]
