"""One maze of a suite, with its right answer."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from grader.engine.case import Case
from grader.exercises.maze.answers import Answer, result_of, right_answer
from grader.exercises.maze.delivery import input_text
from grader.exercises.maze.description.keys import Description
from reference.maze import Cell, Maze
from reference.output import printed, printed_with
from reference.search import Searcher

NO_PATH = "no-path"
_CELLS_PER_TIME_LIMIT = 250_000
HUGE_CELLS = 20_000  # above this a maze is judged, but not drawn, replayed or used to name a mistake


class Outcome(NamedTuple):
    path: tuple[Cell, ...]
    most_waiting: int


@lru_cache(maxsize=32)  # a search is needed again once its maze is chosen, and that of a huge one takes seconds
def outcome_of(description: Description, maze: Maze) -> Outcome:
    searcher = Searcher(maze, description.search).finish()
    return Outcome(tuple(searcher.path), searcher.most_waiting)


@dataclass(frozen=True, eq=False)
class MazeCase(Case):
    description: Description
    name: str
    group: str
    maze: Maze
    hidden: bool = False

    def __post_init__(self) -> None:
        if self.is_huge:
            _ = self.path  # now, while its search is still remembered

    @classmethod
    def grouped(
        cls, description: Description, name: str, maze: Maze, group: str | None = None, hidden: bool = False
    ) -> "MazeCase":
        """Under the course's rules, `no-path` holds exactly the mazes that have none."""
        if not outcome_of(description, maze).path:
            return cls(description, name, NO_PATH, maze, hidden)
        return cls(description, name, group if group and group != NO_PATH else "basics", maze, hidden)

    @cached_property
    def input(self) -> bytes:
        return input_text(self.description.input, self.maze).encode()

    @cached_property
    def path(self) -> tuple[Cell, ...]:
        return outcome_of(self.description, self.maze).path

    @cached_property
    def expected(self) -> bytes:
        search, output = self.description.search, self.description.output
        if self.description.shows_only_route:
            return printed_with(self.path, self.maze, search, output).encode()
        return "".join(printed(self.maze, search, output)).encode()

    @cached_property
    def answer(self) -> Answer:
        description = self.description
        if not description.shows_only_route:
            return right_answer(description, self.maze)
        result = result_of(description, Searcher(self.maze, description.search), self.path)
        return Answer(result=result, claims=frozenset([self.has_path]))

    @property
    def has_path(self) -> bool:
        return self.group != NO_PATH

    @property
    def cells(self) -> int:
        return self.maze.rows * self.maze.cols

    @property
    def is_huge(self) -> bool:
        return self.cells > HUGE_CELLS

    @property
    def time_factor(self) -> float:
        return max(1, self.cells / _CELLS_PER_TIME_LIMIT)
