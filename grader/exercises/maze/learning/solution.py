"""Runs the solution, and says whether a description predicts what it printed."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from grader.engine.exact import is_exact
from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.judging.verdicts import Judge, MazeObservation, unchecked
from grader.exercises.maze.suite.case import MazeCase
from grader.results import Verdict
from grader.sandbox.interface import Run
from grader.sources.languages import Language
from reference.maze import Maze
from reference.output import printed
from reference.search import Search, Searcher

_EVENTS_PER_CELL = 60


class Shown(NamedTuple):
    """What the solution printed for a maze, in a run that ended by itself."""

    maze: Maze
    text: str

    @classmethod
    def of(cls, observation: MazeObservation) -> "Shown":
        return cls(observation.case.maze, observation.text.replace("\r\n", "\n"))


class Solution:
    """It is run once on each input, however many descriptions are tried."""

    def __init__(self, run: Callable[[Sequence[MazeCase]], list[Run]], language: Language) -> None:
        self._run, self.language = run, language
        self._runs: dict[tuple[str, Maze], Run] = {}

    def observe(self, description: Description, mazes: Sequence[Maze]) -> list[MazeObservation]:
        cases = [MazeCase.grouped(description, "probe", maze) for maze in mazes]
        text = description.input.text
        new = [each for each in cases if (text, each.maze) not in self._runs]
        runs = self._runs | {(text, each.maze): run for each, run in zip(new, self._run(new), strict=True)}
        # The limit on output comes from the description, so under another one the run may end.
        self._runs = {key: run for key, run in runs.items() if run.limit != "output"}
        return [self._judged(each, runs[text, each.maze]) for each in cases]

    def predicts(self, description: Description, shown: Shown) -> bool:
        """Without running anything."""
        if description.output.accept == "exact":
            return prints(description, shown)
        case = MazeCase.grouped(description, "probe", shown.maze)
        return self._judged(case, Run(shown.text.encode(), b"", 0)).verdict is Verdict.PASSED

    def _judged(self, case: MazeCase, run: Run) -> MazeObservation:
        observation = unchecked(case, run, self.language, strict=False)
        if observation.finished and case.description.output.accept != "exact":
            return Judge.learn(case.description, []).judged(observation)
        return observation


def prints(description: Description, shown: Shown) -> bool:
    """It stops at the first piece that differs, since most descriptions that are tried are wrong."""
    if not ends_soon(description.search, shown.maze):
        return False
    bare, at, pieces = "".join(shown.text.split()), 0, []
    for piece in printed(shown.maze, description.search, description.output):
        bare_piece = "".join(piece.split())
        if not bare.startswith(bare_piece, at):
            return False
        at += len(bare_piece)
        pieces.append(piece)
    return is_exact(shown.text.encode(), "".join(pieces).encode(), strict=False)


def ends_soon(search: Search, maze: Maze) -> bool:
    """A search that takes cells again needs exponential time in an open room."""
    if search.marks == "on-add" or search.repeats == "skip":
        return True
    beyond = islice(Searcher(maze, search).events(), _EVENTS_PER_CELL * maze.rows * maze.cols, None)
    return next(beyond, None) is None
