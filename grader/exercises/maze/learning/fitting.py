"""Keeps a description that predicts every run so far, and mends it whenever the solution departs from it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from os.path import commonprefix

from grader.exercises.maze.description.keys import Description, Input
from grader.exercises.maze.description.refusals import refusals
from grader.exercises.maze.judging.verdicts import MazeObservation
from grader.exercises.maze.learning.probes import is_fair
from grader.exercises.maze.learning.searches import ONWARD, distinct, methods, reordered, searches
from grader.exercises.maze.learning.solution import Shown, Solution, ends_soon
from grader.exercises.maze.learning.templates import Alignment, plain_output, views_in
from grader.results import Verdict
from reference.maze import WALL, Maze
from reference.output import printed
from reference.search import Search, Searcher

_BATCH = 8  # runs; a solution that never ends costs its time limit on each
_MOST_MENDINGS, _MOST_STYLES = 40, 20
_SETTLED = 100  # once this many runs agree, a departure is not put down to the search and the templates at once


class Fit:
    """`evidence` holds the runs that shaped the description. `agreed` holds those that it has predicted since."""

    def __init__(self, solution: Solution, description: Description) -> None:
        self.solution, self.description = solution, description
        self.evidence: list[Shown] = []
        self.agreed: dict[Maze, MazeObservation] = {}
        self.is_begun = False

    def begin(self, mazes: Sequence[Maze]) -> MazeObservation | None:
        """Finds a first description, from mazes on which searches hardly differ. Gives a run if there is none."""
        observations = []
        for maze in mazes:
            observations += self.solution.observe(self.description, [maze])
            if not observations[-1].finished:
                return observations[-1]
        self.evidence = list(map(Shown.of, observations))
        candidates = methods(self.description.search.directions)
        self.is_begun = self._adopt(self._with_new_templates(self.evidence, candidates))
        return None if self.is_begun else observations[-1]

    def departure(self, mazes: Sequence[Maze]) -> MazeObservation | None:
        """A run on one of these mazes that no description predicts together with the evidence."""
        for _ in range(_MOST_MENDINGS):
            observation = self._first_departure(mazes)
            if not (observation and observation.finished and self._mend(Shown.of(observation))):
                return observation
        return self._first_departure(mazes)

    def promising(self, given: Input) -> "Fit":
        """A copy, with which another promise about the input can be tried."""
        other = Fit(self.solution, replace(self.description, input=given))
        other.evidence, other.agreed, other.is_begun = list(self.evidence), dict(self.agreed), self.is_begun
        return other

    def choose(self, rival: Description, maze: Maze) -> bool:
        """Lets a run on a maze where the two differ decide, and says whether it did."""
        [observation] = self.solution.observe(self.description, [maze])
        if observation.verdict is Verdict.PASSED:
            return True
        known = [Shown.of(observation), *self.evidence, *map(Shown.of, self.agreed.values())]
        return observation.finished and self._adopt([rival], known)

    def onward_twin(self) -> Description | None:
        """Backtracking that only goes down and right, if the runs cannot tell it from a search with more moves."""
        now = self.description
        if len(now.search.directions) == len(ONWARD):
            return None
        known = [*self.evidence, *map(Shown.of, self.agreed.values())]
        twins = (replace(now, search=Search("backtrack", order)) for order in (ONWARD, ONWARD[::-1]))
        return next((twin for twin in twins if all(self.solution.predicts(twin, each) for each in known)), None)

    def _first_departure(self, mazes: Sequence[Maze]) -> MazeObservation | None:
        """Of the first batch that has any, the one that is easiest to explain."""
        waiting = (maze for maze in mazes if maze not in self.agreed and is_fair(self.description, maze))
        while batch := list(islice(waiting, _BATCH)):
            observations = self.solution.observe(self.description, batch)
            self.agreed |= {each.case.maze: each for each in observations if each.verdict is Verdict.PASSED}
            if departures := [each for each in observations if each.verdict is not Verdict.PASSED]:
                return min(departures, key=lambda each: (not each.finished, _open_cells(each.case.maze)))
        return None

    def _mend(self, shown: Shown) -> bool:
        evidence = [shown, *self.evidence]
        known = [*evidence, *map(Shown.of, self.agreed.values())]
        if not self._adopt(self._mended(evidence), known):
            return False
        self.evidence = evidence
        return True

    def _adopt(self, candidates: Iterable[Description], known: Sequence[Shown] = ()) -> bool:
        """The first that predicts all that is `known`. A run that refutes one is tried first on the next."""
        runs = list(known or self.evidence)
        for candidate in candidates:
            refuting = next((each for each in runs if not self.solution.predicts(candidate, each)), None)
            if refuting:
                runs.remove(refuting)
                runs.insert(0, refuting)
            elif not refusals(candidate):
                self.description = candidate
                return True
        return False

    def _mended(self, evidence: list[Shown]) -> Iterator[Description]:
        """The smallest changes first."""
        now = self.description
        if now.output.accept == "exact":
            yield from self._with_new_templates(evidence, iter([now.search]))
            yield from (replace(now, search=each) for each in searches(now.search))
            yield from (replace(now, search=each) for each in reordered(now.search))
            yield from _with_small_container(now, evidence[0])
            if len(self.agreed) < _SETTLED:
                yield from self._with_new_templates(evidence, searches(now.search))
        queue = Search(directions=now.search.directions)
        one_way = [each for each in evidence if _has_no_choice(each.maze, queue)]
        for each in self._with_new_templates(one_way, iter([queue])):
            candidate = replace(each, output=replace(each.output, accept="shortest"))
            yield from [] if refusals(candidate) else [candidate]

    def _with_new_templates(self, outputs: list[Shown], candidates: Iterator[Search]) -> Iterator[Description]:
        now = self.description
        views, plain = views_in(outputs, now), plain_output(now)
        for search in distinct(candidates, [each.maze for each in outputs]):
            for style in islice(Alignment(outputs, search, views).styles(), _MOST_STYLES):
                yield Description(now.input, search, replace(plain, **style))


def _with_small_container(description: Description, shown: Shown) -> Iterator[Description]:
    """One that drops a cell when it is full, silently or with the line that stands where the output departs."""
    search, output = description.search, description.output
    if search.kind == "backtrack" or not output.step or not ends_soon(search, shown.maze):
        return
    agreeing = commonprefix([shown.text, "".join(printed(shown.maze, search, output))])
    line_start = agreeing.rfind("\n") + 1
    messages = [shown.text[start:].partition("\n")[0] + "\n" for start in (line_start, len(agreeing))]
    for slots in range(Searcher(shown.maze, search).finish().most_waiting + 1, 1, -1):
        for full in "", *(each for each in messages if "{" not in each and "}" not in each):
            dropping = replace(search, slots=slots, when_full="drop")
            yield Description(description.input, dropping, replace(output, full=full))


def _open_cells(maze: Maze) -> int:
    return sum(len(row) - row.count(WALL) for row in maze.grid)


def _has_no_choice(maze: Maze, queue: Search) -> bool:
    return len(Searcher(maze, queue).finish().path) in (0, _open_cells(maze))
