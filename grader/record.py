"""A student's stored record: the unscored findings, and what the pages need to show them."""

from msgspec import Struct

from grader.results import CaseResult, RuleFinding, SimilarPair, Status, Suspect, TaskResult, Verdict
from grader.support.messages import Message

Cell = tuple[int, int]


class Frame(Struct, frozen=True, array_like=True):
    """One step of a search: the cell that it is at, and the cells that wait. Counted from 0."""

    cell: Cell | None
    waiting: tuple[Cell, ...] = ()


class Replay(Struct, frozen=True):
    """A student's search beside the reference's, on the public maze called `name`."""

    name: str
    theirs: list[Frame]
    reference: list[Frame]
    cut: bool = False


class Drawing(Struct, frozen=True, array_like=True):
    grid: tuple[str, ...]
    entrance: Cell
    exit: Cell
    ends: tuple[str, str] = ("e", "x")  # the symbols of the entrance and the exit


class Example(Struct, frozen=True):
    """One case that is not hidden, with both outputs in full. `again` is what `check --test` takes to repeat it."""

    maze: Drawing | None
    case: CaseResult
    expected: str
    output: str
    again: str
    input: str = ""  # where it is no maze


class Transcript(Struct, frozen=True):
    """One public run as it happened, with nothing read into it."""

    case: str
    input: str
    output: str
    errors: str


class NearMiss(Struct, frozen=True):
    """One small change with which a program passes every public test. All but `suspect` is for the staff alone."""

    suspect: Suspect
    diff: str
    text: str  # the whole of the edited file
    result: TaskResult | None = None  # of the edited program, unscored, if it was graded
    rules: dict[str, RuleFinding] | None = None


class Evidence(Struct, frozen=True):
    """For one task. `mazes` goes by case name and includes hidden ones: pages for students must choose."""

    sources: dict[str, str] = {}
    mazes: dict[str, Drawing] = {}
    replays: list[Replay] = []
    example: Example | None = None
    fingerprints: bytes = b""
    transcript: Transcript | None = None
    origin: int = 0  # the number that is shown for the first row and column
    frames: str = "path"  # what a replay steps through: a path, visits, a queue or a stack
    is_complete: bool = True  # false if a fault of ours may have kept a mistake from being named
    rules: dict[str, RuleFinding] | None = None  # None if there was no program that builds
    near_misses: list[NearMiss] | None = None  # None if they were not looked for
    is_search_skipped: bool = False  # they were asked for, but the search cannot be made in this program
    start: str = ""  # the program's starting file, if runs showed which task it is for
    way: int = 0  # which of its other ways was graded, counted from 1


class Listing(Struct, frozen=True):
    """A source file, and the numbers of the lines that it shares with another student's."""

    file: str
    text: str
    shared_lines: frozenset[int]


class Comparison(Struct, frozen=True):
    pair: SimilarPair
    first: list[Listing]
    second: list[Listing]


class Record(Struct, frozen=True):
    status: Status
    tasks: dict[str, TaskResult] = {}
    evidence: dict[str, Evidence] = {}
    reasons: list[Message] = []
    traceback: str = ""  # of the bug that left the student not graded, so that a worker can send it home

    @property
    def unsearched(self) -> list[str]:
        """The tasks that fail a public test, and in which no near miss has been looked for."""
        return [
            name
            for name, task in self.tasks.items()
            if self.evidence[name].near_misses is None
            and any(not case.hidden and case.verdict is not Verdict.PASSED for case in task.cases)
        ]
