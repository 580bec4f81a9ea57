"""One program on its mazes: first the public ones, later the hidden ones."""

import re
from contextlib import suppress

from msgspec.structs import replace

from grader.errors import GraderFault
from grader.judge.crashes import crash_site, is_out_of_room
from grader.judge.diagnosis import diagnose, named
from grader.judge.verdicts import Observation, case_of, first_look, judge, learn_habits, prints_the_same, unexplained
from grader.messages import Message, message
from grader.pipeline.feeding import Feed
from grader.programs import inputs
from grader.results import Case, MazeSource, Mistake, Site, TaskResult, Verdict
from grader.suite.problem import Problem
from grader.tasks.variant import Sighting

OPENING = 5  # a program that times out on this many mazes at the start is spared the rest
_SANITIZED_RUNS = 4
_SUSPECT = (Verdict.CRASHED, Verdict.WRONG_ANSWER, Verdict.OUTPUT_LIMIT, Verdict.TIME_LIMIT)
_SAYS_FULL = re.compile("full|overflow|가득|포화|삽입할 수".encode(), re.I)


class Trial:
    def __init__(self, feed: Feed, strict: bool) -> None:
        """Does everything that a student will see the output of."""
        self.feed, self.strict, self.task = feed, strict, feed.problems[0].task
        public = [problem for problem in feed.problems if not problem.hidden]
        solvable = [problem for problem in public if problem.has_path]
        opening = solvable[:: max(1, len(solvable) // OPENING)][:OPENING]  # of every kind, not just the small
        looks = self._look(opening)
        self.gave_up = len(looks) == OPENING and all(look.verdict is Verdict.TIME_LIMIT for look in looks)
        looks += [] if self.gave_up else self._look([problem for problem in public if problem not in opening])
        self.habits = learn_habits(looks)
        looks.sort(key=lambda look: public.index(look.problem))
        self.observations = [judge(look, self.habits) for look in looks]
        if not any(each.reading.steps for each in self.observations):
            feed.runner.workshop.prove(feed.runner.executable.language)
        self.sites: dict[Problem, Site | None] = {}
        with suppress(GraderFault):  # it only explains, so it may fail without changing a score
            self._sanitize()

    def _look(self, problems: list[Problem]) -> list[Observation]:
        runs, language = self.feed.runner.run(problems), self.feed.runner.executable.language
        return [first_look(problem, run, language, self.strict) for problem, run in zip(problems, runs, strict=True)]

    def observe(self, problems: list[Problem]) -> list[Observation]:
        return [judge(look, self.habits) for look in self._look(problems)]

    def run_hidden(self) -> None:
        if not self.gave_up:
            self.observations += self.observe([problem for problem in self.feed.problems if problem.hidden])

    def _sanitize(self) -> None:
        """Rerun crashes, and failures that no wrong variant of the search accounts for."""
        runner = self.feed.runner
        suspects = [each for each in self.observations if each.verdict in _SUSPECT and each.run.limit != "sandbox"]
        if not (runner.executable.language.sanitizes and suspects) or self.gave_up:
            return
        if not any(each.verdict is Verdict.CRASHED for each in suspects):
            names = {mistake.id for mistake in self._mistakes()}
            if prints_the_same(self.observations) or (names and self.task.capacity_mistake not in names):
                return
        firsts = list({each.problem.group: each for each in reversed(suspects)}.values())[::-1]
        chosen = sorted(suspects, key=lambda each: (each.verdict is not Verdict.CRASHED, each not in firsts))
        slow = [each for each in chosen if each.verdict is Verdict.TIME_LIMIT]
        problems = [each.problem for each in chosen if each not in slow[1:]][:_SANITIZED_RUNS]
        if sanitized := runner.sanitized():
            for problem, run in zip(problems, sanitized.run(problems), strict=True):
                self.sites[problem] = crash_site(run.errors, sanitized.executable.origins)

    def _site(self, observation: Observation) -> Site | None:
        if observation.problem in self.sites or observation.verdict is not Verdict.CRASHED:
            return self.sites.get(observation.problem)
        return crash_site(observation.run.errors, self.feed.runner.executable.origins)

    def _mistakes(self) -> list[Mistake]:
        if all(each.verdict is Verdict.PASSED for each in self.observations):
            return []
        if prints_the_same(self.observations):
            printed = any(each.run.output.strip() for each in self.observations)
            answered = any(each.reading.steps for each in self.observations)
            ignores = answered or (printed and self._maze_source() == "nothing")
            return [named(self.task, "ignores-input")] * ignores
        sightings = [
            Sighting(
                each.problem.maze,
                each.reading,
                each.finished,
                flooded=each.verdict is Verdict.OUTPUT_LIMIT,
                overran=each.verdict is not Verdict.PASSED
                and (
                    is_out_of_room(self._site(each))
                    or bool(_SAYS_FULL.search(each.run.output[-4000:] + each.run.errors))
                ),
            )
            for each in self.observations
        ]
        return diagnose(self.task, sightings, self.habits.notation)

    def _maze_source(self) -> MazeSource:
        if self.feed.runner.embedded:
            return "source"
        is_deaf = prints_the_same(self.observations) and not inputs.may_read(self.feed.runner.program)
        return "nothing" if is_deaf else "input"

    def result(self) -> TaskResult:
        mistakes, same_output = self._mistakes(), prints_the_same(self.observations)
        cases = {each.problem: self.case(each) for each in self.observations}
        skipped = message("case.skipped", count=OPENING)
        return TaskResult(
            diagnosis=mistakes[0].id if mistakes else None,
            cases=[cases.get(each) or unexplained(each, Verdict.NOT_RUN, skipped) for each in self.feed.problems],
            mistakes=mistakes,
            maze_source=self._maze_source(),
            same_output=same_output,
            build_command=self.feed.runner.executable.command,
            notes=[*self.feed.notes, *self._notes(same_output)],
        )

    def case(self, observation: Observation) -> Case:
        case = case_of(observation, self.strict)
        return replace(case, site=site) if (site := self._site(observation)) else case

    def _notes(self, same_output: bool) -> list[Message]:
        notes = [message("note.same-output")] * same_output
        if self._maze_source() == "nothing" and not self.feed.notes:
            notes.append(message("note.no-maze"))
        if not any(each.reading.steps for each in self.observations) or same_output:
            notes += [message("note.other-file", file=name) for name in inputs.other_files(self.feed.runner.program)]
        return notes
