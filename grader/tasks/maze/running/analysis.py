"""Why a program failed: the lines where it crashed, the variables that it left unset, the names of its mistakes."""

import re
from collections.abc import Sequence

from grader.programs.crashes import kind_of
from grader.programs.inputs import inputs_of
from grader.results import Mistake, Verdict
from grader.tasks.maze.description.keys import Description
from grader.tasks.maze.judging.verdicts import RIGHT, Judge, Observation, prints_the_same
from grader.tasks.maze.mistakes.catalogue import capacity_mistake
from grader.tasks.maze.mistakes.diagnosis import diagnose, named
from grader.tasks.maze.mistakes.prediction import Sighting
from grader.tasks.maze.reading.parsed import Notation
from grader.tasks.maze.running.runner import Runner
from grader.tasks.maze.suite.problem import Problem
from grader.tasks.reruns import Reruns, is_suspect

_LAST_BYTES = 4000
_SAYS_FULL = re.compile(r"(?<![a-z])full\b|overflow|가득|포화|삽입할 수".encode(), re.I)


class FailureAnalysis(Reruns[Problem]):
    def __init__(self, description: Description, runner: Runner, judge: Judge) -> None:
        super().__init__(runner)
        self._description, self._judge = description, judge
        self._holds_its_maze = bool(runner.embedded)
        self._diagnosed: tuple[list[Sighting], list[Mistake]] | None = None

    def examine(self, observations: Sequence[Observation]) -> None:
        """Sanitize crashes, and failures that no known mistake accounts for."""
        suspects = list(filter(is_suspect, observations))
        if not (self._runner.executable.language.sanitizes and suspects):
            return
        if not any(each.verdict is Verdict.CRASHED for each in suspects):
            names = {mistake.id for mistake in self.mistakes(observations)}
            if prints_the_same(observations) or (names and capacity_mistake(self._description) not in names):
                return
        self.sanitize(suspects)

    def ignores_input(self, observations: Sequence[Observation]) -> bool:
        """Whether the program neither holds a maze nor reads one."""
        if self._holds_its_maze or not prints_the_same(observations):
            return False
        found = inputs_of(self._runner.program)
        return not (found.reads_stdin or found.files_read or found.computes_file_name)

    def mistakes(self, observations: Sequence[Observation]) -> list[Mistake]:
        if all(each.verdict is Verdict.PASSED for each in observations):
            return []
        if prints_the_same(observations):  # "no path" every time may come from any bug, if it does read
            prints = any(each.run.output.strip() for each in observations)
            answers = any(each.answer.shows_search or True in each.answer.claims for each in observations)
            is_ignoring = (answers and not self._holds_its_maze) or (prints and self.ignores_input(observations))
            return [named(self._description, "ignores-input")] if is_ignoring else []
        # A misspelt name says nothing about the search.
        telling = [each for each in observations if kind_of(self.site(each)) != "unknown-name"]
        notation = self._judge.reader.notation
        if notation != Notation():  # then an exact output is right by chance, on a symmetric maze
            telling = [each for each in telling if each.verdict is not Verdict.PASSED]
        sightings = list(map(self._sighting, telling))
        if not self._diagnosed or self._diagnosed[0] != sightings:
            self._diagnosed = sightings, diagnose(self._description, sightings, notation)
        return self._diagnosed[1]

    def _sighting(self, observation: Observation) -> Sighting:
        run, problem = observation.run, observation.problem
        # Where cells are listed, a right answer in another format may still be counted from the wrong number.
        passed = observation.verdict in ([Verdict.PASSED] if problem.description.lists_cells else RIGHT)
        last_words = run.output[-_LAST_BYTES:] + run.errors
        says_full = bool(_SAYS_FULL.search(last_words)) and not _SAYS_FULL.search(problem.expected)
        overran = not passed and (says_full or kind_of(self.site(observation)) in ("overrun", "recursion"))
        flooded = observation.verdict is Verdict.OUTPUT_LIMIT
        return Sighting(problem, observation.answer, observation.finished, flooded, overran, passed)
