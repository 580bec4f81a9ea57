"""What the rest of the grader knows of a task."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Protocol, runtime_checkable

from grader.engine.case import Case
from grader.engine.new_tests import NewTest
from grader.engine.trial import AnyTrial
from grader.programs.build import Builder
from grader.programs.executable import BuildFailure
from grader.programs.finding.wanted import Wanted
from grader.programs.near_misses.oracle import Oracle, Test
from grader.results import TaskResult
from grader.sources.languages import LANGUAGES, Language
from grader.sources.program import Program
from grader.sources.source import Source


class Task(ABC):
    """With no `seed` there are only public cases. Once prepared, it needs no file and can go to another machine."""

    name: str
    wanted: Wanted  # how its program is found and built
    is_seeded = False  # then the seed chooses its hidden cases
    is_search = False  # then recursion that does something else may be beside the point
    may_mislead = False  # its solution may specify more than its sheet, which shows when most of a class fails alike
    default_weights: Mapping[str, float] = {}  # with none, its groups weigh the same
    packages: tuple[str, ...] = ()  # Debian's, which its runs need

    @property
    @abstractmethod
    def paths(self) -> list[Path]:
        """The course's files and folders that belong to it. Its folder of tests is the first."""

    @property
    @abstractmethod
    def fingerprint(self) -> object:
        """All that its verdicts depend on, the same before and after `prepare`.

        It reads the course's files, and raises InputError for a bad one.
        """

    @abstractmethod
    def cases(self, seed: str | None) -> Sequence[Case]:
        """Gives its cases. Some kinds know them only once they are prepared."""

    @abstractmethod
    def judge(self, program: Program, builder: Builder, seed: str | None, strict: bool) -> AnyTrial | BuildFailure:
        """Builds the program, and runs it on the public cases."""

    @abstractmethod
    def starter(self, language: Language) -> Source | None:
        """Gives the file that students start from, if it can write one."""

    @abstractmethod
    def sheet(self, with_hidden: bool) -> dict[str, object]:
        """Gives the facts for the kind's part of the assignment sheet."""

    @abstractmethod
    def handout(self, seed: str | None) -> dict[str, bytes]:
        """Gives the files from which another machine gets the same cases, by their paths. It must be prepared."""

    def prepare(self, seed: str | None, builder: Callable[[], Builder]) -> None:  # noqa: B027
        """Makes the runs that its right answers need, and raises InputError if its tests cannot judge."""

    def tests(self, program: Program, builder: Builder, seed: str | None) -> dict[str, Test]:
        """Gives its cases, by name, as tests for changed copies of a program. Empty if one run cannot judge a case."""
        return {}

    def oracle(self, program: Program, result: TaskResult, builder: Builder, strict: bool) -> Oracle | None:
        """Gives the tests on which to try small changes to a program that was judged so, if that can be done."""
        tests = self.tests(program, builder, None)
        return Oracle(tests) if tests else None

    def new_tests(self, builder: Builder) -> list[NewTest]:
        """Makes up tests with the solution's help, the smallest first. It must be prepared."""
        return []

    def solution_program(self) -> Program | None:
        """Gives the course's own solution, as a student's program would be found. It must be prepared."""
        return None

    def missing_answers(self) -> dict[Path, bytes]:
        """Gives the files that would hold the answers that come from a solution. It must be prepared."""
        return {}

    @property
    def languages(self) -> Sequence[Language]:
        """Those in which it can be done at all."""
        drivers = [source.language for source in self.wanted.given.sources if source.path in self.wanted.given.drivers]
        return [language for language in LANGUAGES.values() if language in drivers or not drivers]

    @property
    def default_rules(self) -> dict[str, float]:
        return {}

    @property
    def mistakes(self) -> list[str]:
        """The ids of the mistakes that it can name."""
        return []

    @property
    def published(self) -> list[Path]:
        """Those of `paths` from which students get copies."""
        return self.paths[:1]


@runtime_checkable
class TakesAnyInput(Protocol):
    """A task that can work out the right answer to an input that someone types."""

    def typed(self, text: str) -> object:
        """Raises InputError if `text`, which ends in a line end, is no input of this task."""
