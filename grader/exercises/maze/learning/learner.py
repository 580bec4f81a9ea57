"""Learns a description for one way in: first the output, then the search, then the promises, and confirms it."""

from collections.abc import Callable, Iterable
from itertools import islice

from grader.exercises.maze.description.keys import Description, Input
from grader.exercises.maze.description.refusals import refusals
from grader.exercises.maze.judging.verdicts import MazeObservation
from grader.exercises.maze.learning import promises
from grader.exercises.maze.learning.findings import Learnt, NoFit
from grader.exercises.maze.learning.fitting import Fit
from grader.exercises.maze.learning.probes import Probes, Size
from grader.exercises.maze.learning.searches import RIVAL_KEYS, rivals
from grader.exercises.maze.learning.solution import Shown, prints
from grader.exercises.maze.learning.ways_in import WayIn
from grader.exercises.maze.running.shrink import shrink_maze
from grader.exercises.maze.suite.case import MazeCase
from grader.exercises.maze.suite.files import broken_promise
from grader.support.dice import Dice

_FRESH = 220  # mazes that confirm the description, after all those that shaped it
_CORRIDORS, _DEAD_ENDS, _FORKS, _ORDINARY = 8, 3, 40, 64
_CORRIDORS_PER_PROMISE, _MAZES_PER_PROMISE = 2, 8
_TO_TELL_APART, _DETOURS, _TRIES_TO_CHOOSE = 120, 24, 3

SuiteCheck = Callable[[Description], MazeObservation | None]  # the first run that does not pass in the task's own suite


class Learner:
    """`blank` has the input and the directions to assume. `limits` are those that are known already."""

    def __init__(
        self, way: WayIn, blank: Description, limits: dict[str, MazeObservation], progress: Callable[[str], None]
    ) -> None:
        self._way, self._limits, self._progress = way, dict(limits), progress
        self._fit = Fit(way.solution, blank)
        self._dice = Dice("learn")
        self._narrower: list[Input] = []  # the promises that held on the way to the present largest size

    def learn(self, check: SuiteCheck) -> Learnt | NoFit:
        departure = self._explain() or (None if self._way.held else self._widen())
        unseen = [] if departure else self._tell_apart()
        departure = departure or self._confirm(check)
        fit = self._fit
        twin = None if departure else fit.onward_twin()
        # In a small maze the path is also a queue's, so only the source can decide.
        if twin and twin.route_view and self._way.is_recursive and not refusals(twin):
            fit.description, unseen = twin, []
            departure = self._confirm(check)
        if departure:
            return NoFit(departure, len(fit.agreed), fit.is_begun)
        observations = self._way.solution.observe(fit.description, list(fit.agreed))
        is_byte_exact = all(each.run.output == (each.expected or each.case.expected) for each in observations)
        return Learnt(
            fit.description, self._way.sample, len(observations), is_byte_exact, unseen, self._limits, bool(twin)
        )

    def _probes(self, fit: Fit, sizes: tuple[Size, ...] = ()) -> Probes:
        return Probes(fit.description, self._way.held, self._dice, sizes)

    def _explain(self) -> MazeObservation | None:
        """At the first size, from simple mazes to ordinary ones."""
        fit, probes = self._fit, self._probes(self._fit)
        dead_ends = [] if fit.description.input.always_solvable else probes.dead_ends(_DEAD_ENDS)
        if departure := fit.begin([*probes.varied_corridors(_CORRIDORS), *dead_ends]):
            return departure
        self._progress("Finding the search")
        return fit.departure(probes.forks(_FORKS)) or fit.departure(self._probes(fit).any(_ORDINARY))

    def _widen(self) -> MazeObservation | None:
        self._progress("Trying other sizes")
        if departure := self._while_it_holds("smallest", promises.smaller(self._fit.description.input)):
            return departure
        for given in promises.oblong(self._fit.description.input):
            if not (departure := self._try(given)):
                self._limits.pop("square", None)
                break
            self._limits.setdefault("square", departure)
        self._narrower = []
        return self._while_it_holds("largest", promises.larger(self._fit.description, self._way.sample))

    def _while_it_holds(self, key: str, ever_wider: Iterable[Input]) -> MazeObservation | None:
        for given in ever_wider:
            if departure := self._try(given):
                return self._as_limit(key, departure)
        return None

    def _try(self, given: Input) -> MazeObservation | None:
        """The wider promise is adopted unless the solution departs under it."""
        before, trial = self._fit.description.input, self._fit.promising(given)
        if refusals(trial.description):
            return None
        probes = self._probes(trial, promises.new_sizes(given, before))
        departure = trial.departure(probes.corridors(_CORRIDORS_PER_PROMISE))
        departure = departure or trial.departure([*probes.any(_MAZES_PER_PROMISE), *probes.hardest()])
        if not departure:
            self._fit = trial
            self._narrower.append(before)
        return departure

    def _as_limit(self, key: str, departure: MazeObservation) -> MazeObservation | None:
        """A departure that can be cut down to a size that is promised is no matter of size, and is given back."""
        description, solution = departure.case.description, self._way.solution
        small = shrink_maze(
            departure,
            lambda some: solution.observe(description, [some[0].maze]),
            solution.language.run_ms,
            keep_size=False,
        )
        if broken_promise(self._fit.description, small.case.maze):
            self._limits[key] = small
            return None
        return self._fit.departure([small.case.maze])

    def _tell_apart(self) -> list[str]:
        """Asks about a maze on which a rival search differs. Gives the keys in which no such maze was found."""
        fit, unseen = self._fit, []
        if fit.description.output.accept != "exact":
            return []
        probes = self._probes(fit)
        mazes = probes.any(_TO_TELL_APART) + probes.detours(_DETOURS)
        if self._way.held:  # open edges show more, but the solution may not expect them
            mazes += probes.open_edged(_TO_TELL_APART)
        for key in RIVAL_KEYS:
            for search in rivals(fit.description.search, key):
                now = fit.description
                rival = Description(now.input, search, now.output)
                ours = (Shown(maze, MazeCase.grouped(now, "", maze).expected.decode()) for maze in mazes)
                telling = islice((each.maze for each in ours if not prints(rival, each)), _TRIES_TO_CHOOSE)
                if not any(fit.choose(rival, maze) for maze in telling):
                    unseen.append(key)
        return list(dict.fromkeys(unseen))

    def _confirm(self, check: SuiteCheck) -> MazeObservation | None:
        """An array that is a little too small may not show at once, so the largest size can still come down."""
        self._progress("Confirming on fresh mazes")
        while departure := self._unconfirmed(check):
            if not self._narrower:
                return departure
            self._fit = self._fit.promising(self._narrower.pop())
            if departure := self._as_limit("largest", departure):
                return departure
        return None

    def _unconfirmed(self, check: SuiteCheck) -> MazeObservation | None:
        fit = self._fit
        while True:
            departure = fit.departure([self._way.sample, *self._probes(fit).any(_FRESH)])
            checked = fit.description
            failure = departure or check(checked)
            if departure or not failure or fit.departure([failure.case.maze]) or fit.description is checked:
                return failure
