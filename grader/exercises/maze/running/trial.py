"""One program on its mazes."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from grader.engine.alternatives import Alternatives
from grader.engine.case import RIGHT
from grader.engine.findings import Conduct, Findings
from grader.engine.trial import Trial
from grader.exercises.maze.judging.verdicts import Judge, MazeObservation, prints_the_same
from grader.exercises.maze.running import exhibits
from grader.exercises.maze.running.analysis import FailureAnalysis
from grader.exercises.maze.running.conduct import conduct_of, fails_outright
from grader.exercises.maze.running.feeding import Feed
from grader.exercises.maze.running.shrink import shrink_maze
from grader.exercises.maze.running.tables import table_of_answers
from grader.exercises.maze.suite.case import MazeCase
from grader.exercises.maze.suite.shapes import shape_of
from grader.exercises.maze.workload import workload_among
from grader.programs.rules.experiment import Workload
from grader.record import Example
from grader.results import CaseResult, MazeSource, Verdict
from grader.support.messages import message

Typed = Callable[[str], MazeCase | None]  # the maze that a student means, if what they wrote is a maze and not a name


class MazeTrial(Trial[MazeCase, MazeObservation]):
    has_light_cases = True

    def __init__(self, task: str, feed: Feed, strict: bool, typed: Typed, alternatives: Alternatives) -> None:
        self.feed, self._strict, self._typed, self._alternatives = feed, strict, typed, alternatives
        self._description = feed.cases[0].description
        super().__init__(task, feed.runner, feed.cases, feed.notes)
        self._analysis = FailureAnalysis(self._description, feed.runner, self._judge, self.reruns)

    @property
    def is_unexplained_failure(self) -> bool:
        return fails_outright(self.public) and not self._is_explained()

    def run(self, cases: Sequence[MazeCase]) -> list[MazeObservation]:
        return self.feed.runner.observe(cases, self._strict)

    def learn(self, public: Sequence[MazeObservation]) -> None:
        self._judge = Judge.learn(self._description, public, self._strict)

    def checked(self, observations: Sequence[MazeObservation]) -> list[MazeObservation]:
        judged = map(self._judge.judged, observations)
        return [self._in_a_near_form(each) if self.feed.is_near_form else each for each in judged]

    def described(self, observation: MazeObservation) -> CaseResult:
        return self._judge.result(observation)

    def shown_input(self, case: MazeCase) -> bytes:
        return self.feed.runner.form.text(case)

    def shows_work(self, observation: MazeObservation) -> bool:
        return observation.answer.shows_search or observation.verdict in RIGHT

    def suspects(self) -> list[MazeObservation]:
        suspects = super().suspects()
        return suspects if self._analysis.may_be_memory(suspects, self.public) else []

    def conduct(self) -> Conduct:
        feed, public = self.feed, self.public
        is_explained = fails_outright(public) and self._is_explained()
        lack = self.missing_library()
        conduct = conduct_of(self.task, feed.runner, public, self.observe, self._alternatives, is_explained, lack)
        doubt = feed.doubt or conduct.doubt or (None if conduct.got_input else feed.suspicion)
        doubt = doubt or self._judge.doubt(self.task, public) or table_of_answers(self.task, public, self.observe)
        # A course that wants its mazes read has said what a maze in the source is worth.
        return Conduct() if feed.ignores_the_rule_to_read else replace(conduct, doubt=doubt)

    def smallest(self, failure: MazeObservation) -> MazeObservation:
        runner = self.feed.runner
        if self.feed.is_near_form:
            return failure
        return shrink_maze(failure, self.observe, runner.run_ms, keep_size=bool(runner.embedded))

    def chosen(self, wanted: str) -> MazeObservation | None:
        named = super().chosen(wanted)
        typed = None if named else self._typed(wanted)
        if not typed:
            return named
        held, given = self.feed.runner.embedded, self._description.input
        if held and shape_of(given, typed.maze)[:4] != shape_of(given, held.maze)[:4]:
            return None
        return self.observe([typed])[0]

    def example(self, observation: MazeObservation) -> Example:
        return exhibits.example_of(observation, self.result_of(observation))

    def workload(self) -> Workload | None:
        return workload_among(self.public, self.feed.runner, self._judge)

    def concluded(self, findings: Findings, observations: list[MazeObservation]) -> Findings:
        self.observations = observations
        mistakes = self._analysis.mistakes(observations)
        same_output, source = prints_the_same(observations), self._maze_source(observations)
        notes = [message("note.same-output")] if same_output else []
        if source == "nothing" and not self.feed.notes:
            notes.append(message("note.no-maze"))
        result = replace(
            findings.result,
            diagnosis=mistakes[0].id if mistakes else None,
            mistakes=mistakes,
            maze_source=source,
            same_output=same_output,
            notes=[*findings.result.notes, *notes],
        )
        return Findings(
            result, exhibits.with_mazes(findings.evidence, self.feed.runner, observations), findings.conduct
        )

    def _is_explained(self) -> bool:
        return any(mistake.id != "ignores-input" for mistake in self._analysis.mistakes(self.public))

    def _in_a_near_form(self, observation: MazeObservation) -> MazeObservation:
        is_passed = observation.verdict is Verdict.PASSED
        return observation.but(verdict=Verdict.WRONG_FORMAT, reason=self.feed.notes[-1]) if is_passed else observation

    def _maze_source(self, observations: list[MazeObservation]) -> MazeSource:
        if self.feed.runner.embedded:
            return "source"
        return "nothing" if self._analysis.ignores_input(observations) else "input"
