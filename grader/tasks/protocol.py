"""What the rest of the grader knows of an exercise."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol, runtime_checkable

from msgspec import Struct

from grader.programs.build import Builder, BuildFailure
from grader.programs.hints import Hints
from grader.programs.languages import Language
from grader.programs.near_misses.oracle import Oracle
from grader.programs.program import Program
from grader.programs.rules.experiment import Workload
from grader.record import Evidence
from grader.results import Case, TaskResult
from grader.support.messages import Message


class Task(Protocol):
    """With no `seed` there are only public cases. If the task `is_seeded`, the seed also chooses the hidden ones."""

    name: str
    is_seeded: bool

    @property
    def hints(self) -> Hints:
        """How to know a program that is meant for it."""

    @property
    def given_files(self) -> tuple[str, ...]:
        """The names of the files that a program may find in its working folder."""

    @property
    def mistakes(self) -> list[str]:
        """The ids of the mistakes that it can name."""

    @property
    def paths(self) -> list[Path]:
        """The course's files and folders that belong to it. Its folder of tests is the first."""

    @property
    def fingerprint(self) -> object:
        """All that its verdicts depend on, the same before and after `prepare`.

        It reads the course's files, and raises InputError for a bad one.
        """

    def cases(self, seed: str | None) -> list[Case]:
        """Each case, as not yet run."""

    def starter(self, language: Language) -> str:
        """The text of the file that students start from."""

    def handout(self, seed: str | None) -> dict[str, bytes]:
        """The files from which another machine gets the same cases, by their paths. It must be prepared."""

    def prepare(self, seed: str | None, builder: Callable[[], Builder]) -> None:
        """Make the runs that its right answers need, and raise InputError if its tests cannot judge.

        This comes before `judge`, on the course's machine.
        """

    def work_ahead(self, seed: str | None) -> None:
        """Work out the right answers now, so that `judge` need not."""

    def judge(self, program: Program, builder: Builder, seed: str | None, strict: bool) -> "Trial | BuildFailure":
        """Build the program, and run it on the public cases."""

    def oracle(self, program: Program, result: TaskResult, builder: Builder, strict: bool) -> Oracle | None:
        """The tests on which to try small changes to a program that was judged so, if that can be done."""


@runtime_checkable
class TakesAnyInput(Protocol):
    """A task that can work out the right answer to an input that someone types."""

    def typed(self, text: str) -> object:
        """Raises InputError if `text`, which ends in a line end, is no input of this task."""


class Trial(Protocol):
    """A program can carry data from run to run, so whatever a student will see is run before `finish`."""

    def explain(self, case: str | None) -> None:
        """Keep one case in full: the one that is named or typed, or else the smallest that fails."""

    def settle(self) -> None:
        """Make whatever further public runs are needed to tell what the verdicts are worth."""

    def workload(self) -> Workload | None:
        """A public case on which to try the program with a smaller queue, if the task knows one."""

    def finish(self) -> "Findings":
        """Run the hidden cases."""


class Conduct(Struct, frozen=True):
    """What the runs showed of whether the grader and the program understood each other."""

    doubt: Message | None = None  # the task's own reason why its verdicts may mean nothing
    fails_outright: bool = False
    got_input: bool = True  # its output shows that it worked on what it was given
    was_read: bool = True  # an answer could be read in its output
    says_something: bool = True  # beyond repeating its input, or a fixed text
    wants_other_input: bool = False  # it behaves differently when more is typed
    channels: Sequence[str] = ()  # where its input was: stdin, argument or a file's name
    is_input_in_source: bool = False


class Findings(NamedTuple):
    result: TaskResult
    evidence: Evidence
    conduct: Conduct
