"""Tries the changes, the likeliest first, until the budget is spent. Nothing here depends on the time."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from grader.programs.build import Builder
from grader.programs.near_misses import build_errors
from grader.programs.near_misses.candidates import changes_in, distinct
from grader.programs.near_misses.change import Change
from grader.programs.near_misses.clues import Clues
from grader.programs.near_misses.oracle import Oracle, Test
from grader.programs.near_misses.screening import Screen, passes
from grader.programs.near_misses.switching import Switchboard
from grader.results import TaskResult, Verdict
from grader.sources.program import Program
from grader.support.roles import Role

MOST_LINES = 3
_MOST_CODE, _MOST_TEXT = 40_000, 250_000  # bytes, without and with comments and white space
_HUGE_TEST = 200_000  # bytes; only a real build is put to it
_TRACED_TESTS, _EARLY_FAILURES = 2, 3
_CUT_SHORT = Verdict.CRASHED, Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT
_FEW = 2  # so many changes go straight to all the tests


class Budget(NamedTuple):
    """It is set so that a search takes a few seconds."""

    changes: int  # that are tried in one switched build
    finalists: int  # of those, that are put to every test
    own_builds: int  # for changes that cannot be switched
    real_builds: int  # to confirm a change
    steps: int  # that any run may take


BUDGETS = {
    "c": Budget(changes=900, finalists=30, own_builds=8, real_builds=5, steps=100_000),
    "cpp": Budget(changes=500, finalists=20, own_builds=1, real_builds=3, steps=50_000),
    "java": Budget(changes=300, finalists=4, own_builds=1, real_builds=2, steps=20_000),
    "python": Budget(changes=600, finalists=10, own_builds=8, real_builds=3, steps=5_000),
}


def near_misses(program: Program, result: TaskResult, oracle: Oracle, builder: Builder) -> list[Change] | None:
    """Changes with which the program passes every test of the oracle, on different lines, the likeliest first.

    None if the changes could not be tried.
    """
    code = sum(len(word) for source in program.sources for word in source.uncommented.split())
    if code > _MOST_CODE or sum(len(source.data) for source in program.sources) > _MOST_TEXT:
        return None
    # Grading runs it as if at a console where that does better. If no test passes, it has seen no difference yet.
    was_typed = any(note.has_role(Role.CONSOLE_HABIT) for note in result.notes)
    at_console = was_typed or not any(case.verdict is Verdict.PASSED for case in result.cases)
    return _Search(replace(program, at_console=at_console), result, oracle, builder).found()


class _Search:
    def __init__(self, program: Program, result: TaskResult, oracle: Oracle, builder: Builder) -> None:
        self._program, self._result, self._oracle, self._builder = program, result, oracle, builder
        self._budget = BUDGETS[program.language.name]
        self._clues = Clues.of(result)
        failed = {case.name for case in result.cases if case.verdict is not Verdict.PASSED}
        names = sorted(oracle.public, key=lambda name: (name not in failed, oracle.public[name].size))
        self._public = [oracle.public[name] for name in names]  # the smallest failure first
        self._failing = [test for test in self._public[: len(failed & set(names))] if test.size < _HUGE_TEST]
        ended = {case.name for case in result.cases if case.verdict not in _CUT_SHORT}
        self._ending = [oracle.public[name] for name in names if name in ended]
        self._steps = self._budget.steps
        self._is_blind = False  # the switched program does not build, or does not run as the program does
        self._stalls = False  # then every try would take a whole time limit
        self._found: dict[tuple[str, int], Change] = {}

    def found(self) -> list[Change] | None:
        if not self._failing:
            return None
        for change in islice(self._survivors(), self._budget.real_builds):
            if self._is_confirmed(change):
                self._found[change.place] = change
            if len(self._found) == MOST_LINES:
                break
        if not self._found and (self._stalls or self._is_blind):
            return None
        return list(self._found.values())

    @cached_property
    def _tests(self) -> list[Test]:
        return self._public + self._oracle.fresh()

    def _survivors(self) -> Iterator[Change]:
        """The changes that pass in a switched build, on lines that have none yet."""
        if self._result.build_log:
            fixes = distinct(build_errors.changes(self._program, self._result, self._builder))
            yield from self._one_by_one(list(filter(self._is_allowed, fixes))[: self._budget.own_builds + 2])
            return
        changes = [each for source in self._program.sources for each in changes_in(source, self._clues.differences)]
        changes = sorted(filter(self._is_allowed, changes), key=self._clues.rank)
        board = Switchboard(self._program, self._oracle.fixed)
        yield from self._together(board, [each for each in changes if board.slots_of(each)][: self._budget.changes])
        yield from self._one_by_one([each for each in changes if not board.slots_of(each)][: self._budget.own_builds])

    def _is_allowed(self, change: Change) -> bool:
        """Only the student's own code changes, and never the input that it holds."""
        start, end = self._oracle.fixed.get(change.source.path, (0, 0))
        is_own = any(change.source.path == each.path for each in self._program.written)
        return is_own and not any(begin < end and start < stop for begin, stop, _ in change.edits)

    def _together(self, board: Switchboard, changes: list[Change]) -> Iterator[Change]:
        screen = Screen.built(self._builder, board, changes, self._failing[0], self._steps)
        if not screen:
            self._is_blind = True
            return
        passing = self._small([test for test in self._public if test not in self._failing])
        traced = 1 if self._clues.hangs else _TRACED_TESTS
        alive = screen.reached_in(self._failing[:traced], passing[:_TRACED_TESTS])
        self._stalls = screen.first_trace.stalls
        self._is_blind = self._failing[0] in self._ending and not screen.first_trace.steps
        if self._stalls:
            return
        alive.sort(key=lambda each: (self._clues.rank(screen.changes[each]), screen.innocence(each)))
        self._steps = screen.steps
        if screen.first_trace.steps > self._budget.steps:  # a program that works long gets fewer tries
            alive = alive[: self._budget.changes * self._budget.steps // screen.first_trace.steps]
        # A change may mend a failure by breaking all else, so tests that passed come early too.
        early = [self._failing[0], *passing[len(passing) // 2 :][:1], *self._failing[1:_EARLY_FAILURES], *passing[:1]]
        for test in early:
            alive = screen.passing(alive, test) if len(alive) > _FEW else alive
        finalists = (number for number in alive if screen.changes[number].place not in self._found)
        for number in islice(finalists, self._budget.finalists):
            if screen.passes_all(number, self._small(self._tests)):
                yield screen.changes[number]

    def _one_by_one(self, changes: list[Change]) -> Iterator[Change]:
        """Each is built with slots too, so that an endless loop costs only its steps."""
        for change in changes:
            if self._found or self._stalls:
                return
            board = Switchboard(self._program.with_source(change.edited), self._fixed_after(change))
            screen = Screen.built(self._builder, board, [], self._failing[0], self._steps)
            if screen and screen.passes_all(0, self._failing[:1]) and screen.passes_all(0, self._small(self._tests)):
                yield change

    def _fixed_after(self, change: Change) -> dict[str, tuple[int, int]]:
        fixed = dict(self._oracle.fixed)
        if change.source.path in fixed:
            start, end = fixed[change.source.path]
            shift = sum(len(text) - (stop - begin) for begin, stop, text in change.edits if stop <= start)
            fixed[change.source.path] = start + shift, end + shift
        return fixed

    @staticmethod
    def _small(tests: list[Test]) -> list[Test]:
        return [test for test in tests if test.size < _HUGE_TEST]

    def _is_confirmed(self, change: Change) -> bool:
        return passes(self._builder, self._program.with_source(change.edited), self._tests)
