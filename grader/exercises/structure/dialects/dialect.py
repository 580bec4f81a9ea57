"""What the structure kind needs of a language."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence

from grader.exercises.structure.folding import Loop, folded
from grader.exercises.structure.interface import Calls, Interface, Operation
from grader.sources.program import Program
from grader.sources.source import Source

SCRIPT, RESULTS = "mazegrade.calls", "mazegrade.results"
BEGIN, STEPS = -1, -2  # in a script: a new sequence begins; the steps so far are asked for
OTHER = "other"  # the variable that holds a second structure
MARK = "operation "  # in a comment on the line of the harness that calls an operation, before its number


class Dialect(ABC):
    """A harness reads a script of numbers, and writes a line for each call.

    A line has the call's results, parted by tabs, or `raises`, the exception's names and its place, or `missing`.
    It holds two structures, and a number from `SECOND` up calls the other one.
    """

    @abstractmethod
    def anchors(self, interface: Interface, sources: Sequence[Source]) -> list[Source]:
        """Gives the files that best hold the structure."""

    @abstractmethod
    def harness(self, interface: Interface, anchor: Source, dropped: Collection[int]) -> Source:
        """Gives the program that calls the operations, but for the `dropped` ones. It lies beside `anchor`."""

    @abstractmethod
    def counted(self, program: Program) -> Program:
        """Gives the program with a count of its steps, the library's work included."""

    @abstractmethod
    def call(self, interface: Interface, operation: Operation, values: Sequence[int | str]) -> str:
        """Writes a call for a person to read. A value is a number, or an expression of a loop's `i`."""

    @abstractmethod
    def loop(self, count: int, body: list[str]) -> str:
        """Writes a loop over calls on one line."""

    @abstractmethod
    def program(self, interface: Interface, anchor: Source, calls: Calls, due: str) -> Source:
        """Writes a program that makes the calls, and fails unless the last one gives what is `due`."""

    @abstractmethod
    def starter(self, interface: Interface) -> Source:
        """Writes the file that students start from."""

    def wrong_signatures(self, interface: Interface, sources: Sequence[Source]) -> dict[int, str]:
        """Gives the student's declaration of each operation that would build and must not be called."""
        return {}

    def lines(self, interface: Interface, calls: Calls) -> list[str]:
        """Writes a sequence for a person to read, with repeated calls folded into loops."""

        def text(call: Sequence[int | str]) -> str:
            return self.call(interface, interface.called(call[0]), call[1:])

        return [
            self.loop(step.count, list(map(text, step.body))) if isinstance(step, Loop) else text(step)
            for step in folded(calls)
        ]


def variable_of(operation: Operation, first: str = "it") -> str:
    """Gives the name of the structure that an operation is called on."""
    return OTHER if operation.is_on_second else first
