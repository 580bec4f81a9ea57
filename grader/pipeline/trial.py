"""One program on its mazes: first the public ones, later the hidden ones."""

from grader.evidence import Drawing, Evidence, Frame, Replay
from grader.judge.verdicts import Observation, case_of, first_look, judge, learn_habits, prints_the_same, unexplained
from grader.messages import message
from grader.pipeline.feeding import Feed
from grader.results import Case, MazeSource, TaskResult, Verdict
from grader.suite.problem import Problem
from grader.tasks.base import Reading

OPENING = 5  # a program that times out on this many mazes at the start is spared the rest
_REPLAYS = 3
_REPLAY_CELLS = 4000


class Trial:
    def __init__(self, feed: Feed, strict: bool) -> None:
        """Runs the public mazes."""
        self.feed, self.strict = feed, strict
        public = [problem for problem in feed.problems if not problem.hidden]
        solvable = [problem for problem in public if problem.has_path]
        opening = solvable[:: max(1, len(solvable) // OPENING)][:OPENING]  # of every kind, not just the small
        looks = self._look(opening)
        self.gave_up = len(looks) == OPENING and all(look.verdict is Verdict.TIME_LIMIT for look in looks)
        looks += [] if self.gave_up else self._look([problem for problem in public if problem not in opening])
        self.habits = learn_habits(looks)
        looks.sort(key=lambda look: public.index(look.problem))
        self.observations = [judge(look, self.habits) for look in looks]
        if not any(each.verdict is Verdict.PASSED or each.reading.steps for each in self.observations):
            feed.runner.workshop.prove(feed.runner.executable.language)

    def _look(self, problems: list[Problem]) -> list[Observation]:
        runs, language = self.feed.runner.run(problems), self.feed.runner.executable.language
        return [first_look(problem, run, language, self.strict) for problem, run in zip(problems, runs, strict=True)]

    def observe(self, problems: list[Problem]) -> list[Observation]:
        return [judge(look, self.habits) for look in self._look(problems)]

    def run_hidden(self) -> None:
        if not self.gave_up:
            self.observations += self.observe([problem for problem in self.feed.problems if problem.hidden])

    def result(self) -> TaskResult:
        runner = self.feed.runner
        same_output = prints_the_same(self.observations)
        source: MazeSource = "source" if runner.embedded else "input"
        notes = list(self.feed.notes)
        if same_output:
            notes.append(message("note.same-output"))
        return TaskResult(
            cases=self._cases(),
            maze_source=source,
            same_output=same_output,
            build_command=runner.executable.command,
            notes=notes,
        )

    def _cases(self) -> list[Case]:
        cases = {each.problem: case_of(each, self.strict) for each in self.observations}
        skipped = message("case.skipped", count=OPENING)
        return [cases.get(problem) or unexplained(problem, Verdict.NOT_RUN, skipped) for problem in self.feed.problems]

    def evidence(self) -> Evidence:
        public = [each for each in self.observations if not each.problem.hidden]
        failed = [each for each in self.observations if each.verdict is not Verdict.PASSED]
        telling = [each for each in failed if not each.problem.hidden]
        telling.sort(key=lambda each: (each.verdict is Verdict.WRONG_FORMAT, len(each.problem.answer.steps) < 4))
        shown = telling[:_REPLAYS] or [each for each in public if len(each.reading.steps) > 8][:1]
        mazes = {each.problem.name: each.problem.maze for each in (*failed, *shown)}
        return Evidence(
            mazes={name: Drawing(maze.grid, maze.entrance, maze.exit) for name, maze in mazes.items()},
            replays=[_replay(each) for each in shown],
        )


def _replay(observation: Observation) -> Replay:
    problem = observation.problem
    theirs = problem.task.in_order(observation.reading, problem.maze)
    ours = _frames(problem.answer)
    frames = _frames(theirs)[: len(ours) + 20]
    return Replay(
        problem.name, frames, ours, cut=len(frames) < len(theirs.steps) or len(ours) < len(problem.answer.steps)
    )


def _frames(reading: Reading) -> list[Frame]:
    frames, room = [], _REPLAY_CELLS
    for step in reading.steps:
        if (room := room - 1 - len(step.waiting)) < 0:
            break
        frames.append(Frame(step.cell, step.waiting))
    return frames
