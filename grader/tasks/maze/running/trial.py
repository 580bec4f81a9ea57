"""One program on its mazes: first the public ones, later the hidden ones."""

from collections.abc import Callable

from msgspec.structs import replace

from grader.programs.rules.experiment import Workload
from grader.record import Example
from grader.results import Case, MazeSource, Mistake, TaskResult, Verdict
from grader.support.messages import Message, message
from grader.tasks.maze.judging.verdicts import CREDITED, RIGHT, Judge, Observation, prints_the_same
from grader.tasks.maze.running import exhibits
from grader.tasks.maze.running.analysis import FailureAnalysis
from grader.tasks.maze.running.conduct import conduct_of, fails_outright
from grader.tasks.maze.running.feeding import Feed
from grader.tasks.maze.running.shrink import shrink
from grader.tasks.maze.running.tables import table_of_answers
from grader.tasks.maze.suite.problem import Problem
from grader.tasks.maze.suite.shapes import shape_of
from grader.tasks.maze.workload import workload_among
from grader.tasks.protocol import Conduct, Findings
from grader.tasks.running import SKIPPED, look_unless_it_hangs
from grader.tasks.showing import as_shown


class MazeTrial:
    """`typed` gives the maze that a student means, if what they wrote is a maze and not a name."""

    def __init__(self, task: str, feed: Feed, strict: bool, typed: Callable[[str], Problem | None]) -> None:
        self._task, self.feed, self._typed = task, feed, typed
        self._description = feed.problems[0].description
        public = [problem for problem in feed.problems if not problem.hidden]
        solvable = [problem for problem in public if problem.has_path and not problem.is_huge]
        looks, self._gave_up = look_unless_it_hangs(public, solvable, lambda some: feed.runner.look(some, strict))
        self._judge = Judge.learn(self._description, looks, strict)
        self.observations = list(map(self._judged, looks))
        if not any(each.answer.shows_search or each.verdict in RIGHT for each in self.observations):
            feed.runner.builder.prove(feed.runner.executable.language)
        self._analysis = FailureAnalysis(self._description, feed.runner, self._judge)
        self._is_examined = False
        self._example: Example | None = None
        self._wants_detail = False

    @property
    def share_right(self) -> float:
        return sum(each.verdict in RIGHT for each in self.observations) / len(self.observations)

    @property
    def is_unexplained_failure(self) -> bool:
        return fails_outright(self.observations) and not self._is_explained()

    def explain(self, case: str | None) -> None:
        self._examine()
        self._wants_detail = True
        shown = self._smallest_failure() if case is None else self._chosen(case)
        if shown:
            self._example = exhibits.example_of(shown, self._case(shown))

    def settle(self) -> None:
        self._examine()
        runner, public = self.feed.runner, self.observations
        is_explained = fails_outright(public) and self._is_explained()
        conduct = conduct_of(self._task, runner, public, self._observe, is_explained)
        doubt = self.feed.doubt or conduct.doubt or (None if conduct.got_input else self.feed.suspicion)
        doubt = doubt or self._judge.doubt(self._task, public)
        doubt = doubt or table_of_answers(self._task, public, self._observe)
        # A course that wants its mazes read has said what a maze in the source is worth.
        must_read = message("note.must-read") in self.feed.notes
        self._conduct = Conduct() if must_read else replace(conduct, doubt=doubt)
        is_failing = any(each.verdict not in CREDITED for each in public)
        self._unset = self._analysis.unset_variables(public) if is_failing or self._wants_detail else []

    def workload(self) -> Workload | None:
        return workload_among(self.observations, self.feed.runner, self._judge)

    def finish(self) -> Findings:
        if not self._gave_up:
            self.observations += self._observe([problem for problem in self.feed.problems if problem.hidden])
        evidence = exhibits.evidence_of(self.feed.runner, self.observations, self._example)
        return Findings(self._result(), replace(evidence, is_complete=self._analysis.is_complete), self._conduct)

    def _examine(self) -> None:
        if not (self._is_examined or self._gave_up):
            self._analysis.examine(self.observations)
        self._is_examined = True

    def _is_explained(self) -> bool:
        return any(mistake.id != "ignores-input" for mistake in self._analysis.mistakes(self.observations))

    def _judged(self, look: Observation) -> Observation:
        judged = self._judge.judged(look)
        if self.feed.is_near_form and judged.verdict is Verdict.PASSED:
            return judged._replace(verdict=Verdict.WRONG_FORMAT, reason=self.feed.notes[-1])
        return judged

    def _observe(self, problems: list[Problem]) -> list[Observation]:
        return list(map(self._judged, self.feed.runner.look(problems, self._judge.strict)))

    def _chosen(self, case: str) -> Observation | None:
        named = [each for each in self.observations if each.problem.name == case]
        typed = None if named else self._typed(case)
        if not typed:
            return next(iter(named), None)
        held, given = self.feed.runner.embedded, self._description.input
        if held and shape_of(given, typed.maze)[:4] != shape_of(given, held.maze)[:4]:
            return None
        [shown] = self._observe([typed])
        self._analysis.sanitize_too(typed)
        return shown

    def _smallest_failure(self) -> Observation | None:
        """A failure with a known line comes first, and keeps that line."""
        failures = [each for each in self.observations if each.verdict is not Verdict.PASSED]
        if not failures:
            return None
        site = self._analysis.site
        first = min(
            failures,
            key=lambda each: (not site(each), exhibits.mildness(each), len(each.problem.expected), each.problem.cells),
        )
        if first.problem.is_huge or self.feed.is_near_form:
            return first
        smallest = shrink(first, self._observe, keep_size=bool(self.feed.runner.embedded))
        self._analysis.sanitize_too(smallest.problem)
        return smallest if site(smallest) or not site(first) else first

    def _case(self, observation: Observation) -> Case:
        runner, problem = self.feed.runner, observation.problem
        case = replace(self._judge.case(observation), site=self._analysis.site(observation))
        return as_shown(case, runner.form.text(problem), runner.job(problem).limits)

    def _maze_source(self) -> MazeSource:
        if self.feed.runner.embedded:
            return "source"
        return "nothing" if self._analysis.ignores_input(self.observations) else "input"

    def _result(self) -> TaskResult:
        mistakes: list[Mistake] = self._analysis.mistakes(self.observations)
        cases = {each.problem: self._case(each) for each in self.observations}
        same_output = prints_the_same(self.observations)
        executable = self.feed.runner.executable
        return TaskResult(
            diagnosis=mistakes[0].id if mistakes else None,
            cases=[cases.get(each) or each.case(Verdict.NOT_RUN, SKIPPED) for each in self.feed.problems],
            mistakes=mistakes,
            maze_source=self._maze_source(),
            same_output=same_output,
            build_command=executable.command,
            notes=[*self.feed.notes, *executable.notes, *self._unset, *self._notes(same_output)],
        )

    def _notes(self, same_output: bool) -> list[Message]:
        notes = [message("note.same-output")] if same_output else []
        if self._maze_source() == "nothing" and not self.feed.notes:
            notes.append(message("note.no-maze"))
        return notes
