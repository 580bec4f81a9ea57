"""Names the mistakes that explain a program's failures."""

import re
from collections.abc import Sequence

from grader.engine.case import RIGHT
from grader.engine.reruns import Reruns
from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.judging.verdicts import Judge, MazeObservation, prints_the_same
from grader.exercises.maze.mistakes.catalogue import capacity_mistake
from grader.exercises.maze.mistakes.diagnosis import diagnose, named
from grader.exercises.maze.mistakes.prediction import Sighting
from grader.exercises.maze.reading.parsed import Notation
from grader.exercises.maze.running.runner import MazeRunner
from grader.exercises.maze.suite.case import MazeCase
from grader.programs.analysis.inputs import inputs_of
from grader.programs.crashes import kind_of
from grader.results import Mistake, Verdict

_LAST_BYTES = 4000
_SAYS_FULL = re.compile(r"(?<![a-z])full\b|overflow|가득|포화|삽입할 수".encode(), re.I)


class FailureAnalysis:
    def __init__(self, description: Description, runner: MazeRunner, judge: Judge, reruns: Reruns[MazeCase]) -> None:
        self._description, self._runner, self._judge, self._reruns = description, runner, judge, reruns
        self._holds_its_maze = bool(runner.embedded)
        self._diagnosed: tuple[list[Sighting], list[Mistake]] | None = None

    def may_be_memory(self, suspects: Sequence[MazeObservation], observations: Sequence[MazeObservation]) -> bool:
        """Whether one of `suspects` is a crash, or no known mistake accounts for them."""
        if not (self._runner.executable.language.sanitizes and suspects):
            return False
        if any(suspect.verdict is Verdict.CRASHED for suspect in suspects):
            return True
        names = {mistake.id for mistake in self.mistakes(observations)}
        return not prints_the_same(observations) and (not names or capacity_mistake(self._description) in names)

    def ignores_input(self, observations: Sequence[MazeObservation]) -> bool:
        """Whether the program neither holds a maze nor reads one."""
        if self._holds_its_maze or not prints_the_same(observations):
            return False
        return not inputs_of(self._runner.program).reads

    def mistakes(self, observations: Sequence[MazeObservation]) -> list[Mistake]:
        if all(each.verdict is Verdict.PASSED for each in observations):
            return []
        if prints_the_same(observations):  # "no path" every time may come from any bug, if it does read
            prints = any(each.run.output.strip() for each in observations)
            answers = any(each.answer.shows_search or True in each.answer.claims for each in observations)
            is_ignoring = (answers and not self._holds_its_maze) or (prints and self.ignores_input(observations))
            return [named(self._description, "ignores-input")] if is_ignoring else []
        # A misspelt name says nothing about the search.
        telling = [each for each in observations if kind_of(self._reruns.site(each)) != "unknown-name"]
        notation = self._judge.reader.notation
        if notation != Notation():  # then an exact output is right by chance, on a symmetric maze
            telling = [each for each in telling if each.verdict is not Verdict.PASSED]
        sightings = list(map(self._sighting, telling))
        if not self._diagnosed or self._diagnosed[0] != sightings:
            self._diagnosed = sightings, diagnose(self._description, sightings, notation)
        return self._diagnosed[1]

    def _sighting(self, observation: MazeObservation) -> Sighting:
        run, case = observation.run, observation.case
        # Where cells are listed, a right answer in another format may still be counted from the wrong number.
        passed = observation.verdict in ([Verdict.PASSED] if case.description.lists_cells else RIGHT)
        last_words = run.output[-_LAST_BYTES:] + run.errors
        says_full = bool(_SAYS_FULL.search(last_words)) and not _SAYS_FULL.search(case.expected)
        overran = not passed and (says_full or kind_of(self._reruns.site(observation)) in ("overrun", "recursion"))
        flooded = observation.verdict is Verdict.OUTPUT_LIMIT
        return Sighting(case, observation.answer, observation.finished, flooded, overran, passed)
