"""Why no description was learnt. Each obstacle belongs to one step, and the steps before it were seen to work."""

from dataclasses import dataclass

from grader.exercises.maze.judging.verdicts import MazeObservation
from grader.exercises.maze.learning.ways_in import WayIn
from grader.results import Site
from grader.sandbox.interface import Run
from grader.support.messages import Message
from reference.maze import Cell


@dataclass(frozen=True)
class DoesNotBuild:
    path: str
    log: str


@dataclass(frozen=True)
class DoesNotRun:
    """It fails as it is, before any maze of ours."""

    has_sample: bool
    run: Run
    reason: Message
    site: Site | None


@dataclass(frozen=True)
class NoMaze:
    """Neither the sample nor the source shows a maze that another could replace. `flaw` is that of a held grid."""

    has_sample: bool
    reads_input: bool
    flaw: str = ""


@dataclass(frozen=True)
class UnmarkedOpenings:
    """The edge of the maze is all `wall` but for these cells, and nothing says that they are its ends."""

    wall: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class MazeNotTaken:
    """Given other mazes this way, it fails as in `look`, or else prints the same whether there is a path or not."""

    way: WayIn
    observation: MazeObservation
    lacks_sample: bool


@dataclass(frozen=True)
class UnreadOutput:
    """Mazes get in this way, but no template gives the output of `look`.

    With `is_wrapped`, a template does once the line breaks are left aside.
    """

    way: WayIn
    observation: MazeObservation
    is_wrapped: bool


@dataclass(frozen=True)
class UnknownSearch:
    """Its output fits most corridors, but `look` departs from the nearest description, that of its case.

    That description was put to `tried` fresh mazes, and `agreed` on so many.
    """

    way: WayIn
    observation: MazeObservation
    agreed: int
    tried: int

    @property
    def is_near(self) -> bool:
        return 2 * self.agreed >= self.tried > 0


InputObstacle = NoMaze | UnmarkedOpenings | MazeNotTaken
Obstacle = DoesNotBuild | DoesNotRun | InputObstacle | UnreadOutput | UnknownSearch
