"""What a reader is told about a course's output, and what it finds in a program's."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from reference.maze import Cell, Maze

MARKED, CURRENT = ".", "m"


class Step(NamedTuple):
    """A cell of a path, or one printed state of a search.

    Cells count from 0. A grid is in the canonical signs: `0 1 e x`, `.` for marked and `m` for the current cell.
    """

    cell: Cell | None
    waiting: tuple[Cell, ...] = ()
    grid: tuple[str, ...] = ()


class ParsedOutput(NamedTuple):
    """What an output says, however it is laid out.

    `claims` holds True if it says that there is a way out and False if it says there is none.
    `closing` holds its closing lines in words that we do not know.
    """

    steps: tuple[Step, ...]
    claims: frozenset[bool]
    closing: frozenset[str] = frozenset()


class Located(NamedTuple):
    """What an output says, with the line on which each step stands."""

    parsed: ParsedOutput
    line_numbers: tuple[int, ...] = ()


@dataclass(frozen=True)
class Wording:
    """What the course's template prints."""

    found: tuple[str, ...] = ()
    not_found: tuple[str, ...] = ()
    headings: tuple[str, ...] = ()  # the lines above a list of cells
    waiting_label: str = ""
    full: str = ""  # the line for a cell that does not fit the stack or the queue
    count_from: int = 0
    signs: Mapping[str, str] = field(default_factory=dict, hash=False)  # canonical sign: the course's sign
    step_views: frozenset[str] = frozenset({"grid", "waiting"})  # what a step of a trace shows; also "cell"
    plain_steps: int = 0  # how many steps open a trace with a grid that shows only the maze

    @property
    def phrases(self) -> dict[str, bool]:
        """Each outcome phrase, with its claim."""
        return dict.fromkeys(self.found, True) | dict.fromkeys(self.not_found, False)


class Sample(NamedTuple):
    """What a program printed for one public maze."""

    maze: Maze
    has_path: bool
    text: str
    finished: bool  # it ended by itself, without a crash


class Notation(NamedTuple):
    """How a program's numbers differ from the task's own."""

    offset: int = 0
    swapped: bool = False

    def undo(self, cell: Cell) -> Cell:
        row, col = reversed(cell) if self.swapped else cell
        return row - self.offset, col - self.offset
