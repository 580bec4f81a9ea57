"""Puts a program to tests: a switched one under each of its changes, and a changed one as it would be graded."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from grader.languages.attempt import BuildMode
from grader.programs.build import Builder
from grader.programs.executable import BuildFailure, Executable
from grader.programs.near_misses.change import Change
from grader.programs.near_misses.oracle import Test
from grader.programs.near_misses.switching import Switchboard, blamed
from grader.programs.near_misses.tries import Trace, Try, run_tries, starting_in_the_switch, trace_in
from grader.programs.shortcuts.running import run_all
from grader.sandbox.interface import Run
from grader.sources.languages import JAVA
from grader.sources.program import Program

_BUILDS = 3  # each leaves out the changes that broke the one before
_TRACED_STEPS, _SLACK, _STEPS_PER_BYTE = 20, 10, 20  # the first two are factors
_TRIES_AT_ONCE = 300
_ENDS_THE_JVM = re.compile(rb"\bSystem\.(?=(?:exit|getenv)\b)")


class Screen:
    """A switched program that has built. `changes` go by their numbers."""

    def __init__(
        self, builder: Builder, board: Switchboard, program: Program, changes: dict[int, Change], steps: int
    ) -> None:
        self._builder, self._board, self._program = builder, board, program
        self.changes, self.steps = changes, steps
        self._built: dict[Program, Executable | BuildFailure] = {}
        self.first_trace = Trace(set(), 0, False)  # of the first failing test
        self._reached_when_right: list[set[int]] = []

    @classmethod
    def built(
        cls, builder: Builder, board: Switchboard, changes: list[Change], test: Test, steps: int
    ) -> "Screen | None":
        numbered = dict(enumerate(changes, 1))
        for earlier_builds in range(_BUILDS if changes else 1):
            screen = cls(builder, board, board.switched(numbered), numbered, steps)
            built = screen._build(test.holding(screen._program))
            if isinstance(built, Executable):
                return screen
            blame = blamed(screen._program, built.whole_log)
            board.remove(blame.slots)
            if earlier_builds:  # a compiler may name only one of several errors in a slot
                board.remove(
                    [slot for each in blame.changes & set(numbered) for slot in board.slots_of(numbered[each])]
                )
            kept = {n: each for n, each in numbered.items() if n not in blame.changes and board.slots_of(each)}
            if not blame.changes:  # Java may say far from a jump that it leaves a variable without a value
                kept = {n: each for n, each in kept.items() if each.kind not in ("jump", "statement")}
            numbered = kept
        return None

    def reached_in(self, failing: Sequence[Test], passing: Sequence[Test]) -> list[int]:
        """A change can mend a test only if its code runs there. These runs also show how many steps are usual."""
        tests = [*failing, *passing]
        traces = list(map(trace_in, self._run([(0, test) for test in tests], _TRACED_STEPS * self.steps)))
        self.steps = max(self.steps, *(_SLACK * each.steps for each in traces))
        self.first_trace = traces[0]
        self._reached_when_right = [each.slots for each in traces[len(failing) :]]
        reached = [each.slots for each in traces[: len(failing)] if each.slots]
        slots = {number: self._board.slots_of(change) for number, change in self.changes.items()}
        return [number for number in self.changes if not any(each.isdisjoint(slots[number]) for each in reached)]

    def reached_by(self, tests: Sequence[Test]) -> set[int]:
        """Gives the slots that any of these tests reaches."""
        self.reached_in(tests[:1], tests[1:])
        return self.first_trace.slots.union(*self._reached_when_right)

    def innocence(self, number: int) -> int:
        """In how many of the traced tests that passed its code ran."""
        slots = self._board.slots_of(self.changes[number])
        return sum(not each.isdisjoint(slots) for each in self._reached_when_right)

    def passing(self, numbers: list[int], test: Test) -> list[int]:
        runs = self._run([(number, test) for number in numbers], self.steps)
        return [number for number, run in zip(numbers, runs, strict=True) if test.accepts(run)]

    def passes_all(self, number: int, tests: Sequence[Test]) -> bool:
        runs = self._run([(number, test) for test in tests], self.steps)
        return all(test.accepts(run) for test, run in zip(tests, runs, strict=True))

    def _run(self, pairs: list[tuple[int, Test]], steps: int) -> Iterator[Run]:
        for program, group in groupby(pairs, key=lambda pair: pair[1].holding(self._program)):
            built, alike = self._build(program), list(group)
            if isinstance(built, BuildFailure):
                yield from [Run(b"", b"", -1)] * len(alike)
                continue
            switch = starting_in_the_switch(built)
            for start in range(0, len(alike), _TRIES_AT_ONCE):
                tries = [
                    Try(test.job(switch), steps + _STEPS_PER_BYTE * test.size, number, self._slots(number))
                    for number, test in alike[start : start + _TRIES_AT_ONCE]
                ]
                yield from run_tries(self._builder, built, tries)

    def _slots(self, number: int) -> tuple[int, ...]:
        return self._board.slots_of(self.changes[number]) if number else (0,)

    def _build(self, program: Program) -> Executable | BuildFailure:
        if program not in self._built:
            build = self._builder.rebuild if self._built else partial(self._builder.build, is_final=self._is_our_doing)
            self._built[program] = build(_sharing_a_jvm(program), mode=BuildMode.SWITCHED)
        return self._built[program]

    def _is_our_doing(self, failure: BuildFailure) -> bool:
        """If only changes are to blame, a more lenient build would fail too."""
        blame = blamed(self._program, failure.whole_log)
        return bool(blame.changes) and not blame.slots


def _sharing_a_jvm(program: Program) -> Program:
    if program.language is not JAVA:
        return program
    sources = (replace(each, data=_ENDS_THE_JVM.sub(b"mazegrade.Tries.", each.data)) for each in program.sources)
    return replace(program, sources=tuple(sources))


def passes(builder: Builder, program: Program, tests: Sequence[Test]) -> bool:
    """In a build of its own, and run as in grading."""
    for holding, group in groupby(tests, key=lambda test: test.holding(program)):
        built = builder.rebuild(holding)
        if isinstance(built, BuildFailure) or not _passes(builder, built, list(group)):
            return False
    return True


def _passes(builder: Builder, executable: Executable, tests: list[Test]) -> bool:
    jobs = [test.job(executable) for test in tests]
    runs = run_all(builder, executable, jobs, lambda place, run: tests[place].accepts(run))
    return all(test.accepts(run) for test, run in zip(tests, runs, strict=True))
