"""Shows what a task's tests miss: wrong variants of the solution that pass them, and lines that they never reach."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.engine.new_tests import NewTest
from grader.engine.task import Task
from grader.programs.build import Builder
from grader.programs.executable import BuildFailure
from grader.programs.near_misses.candidates import changes_in
from grader.programs.near_misses.change import Change
from grader.programs.near_misses.oracle import Test
from grader.programs.near_misses.screening import Screen, passes
from grader.programs.near_misses.switching import Switchboard
from grader.results import Verdict
from grader.sources.program import Program

_SWITCHED, _ONE_BY_ONE = 600, 40  # variants, in one build that holds them all or else in a build each
_STEPS = 200_000


class Survivor(NamedTuple):
    """A variant that passes every test. `witness` shows it wrong, if the task can make inputs."""

    change: Change
    witness: NewTest | None


class Audit(NamedTuple):
    """`unreached` is None if the solution's lines cannot be traced."""

    tried: int
    caught: int
    survivors: list[Survivor]  # one for each line
    shown_wrong: int  # all the survivors that count, on whatever lines
    unreached: list[tuple[str, int]] | None
    makes_inputs: bool


def audit(task: Task, solution: Program, builder: Builder, seed: str) -> Audit:
    """The task must be prepared."""
    own = {source.path for source in solution.written}
    changes = [change for source in solution.sources if source.path in own for change in changes_in(source)]
    changes = sorted((change for change in changes if change.kind != "text"), key=lambda change: change.odds)
    new, tests = task.new_tests(builder), list(task.tests(solution, builder, seed).values())
    board = Switchboard(solution, {})
    switched = [change for change in changes if board.slots_of(change)][:_SWITCHED]
    screen = Screen.built(builder, board, switched, tests[0], _STEPS) if tests and not solution.recipe.make else None
    reached = screen.reached_by(tests) if screen else set()
    if not (screen and reached and screen.passes_all(0, tests)):
        return _one_by_one(task, solution, builder, seed, changes, new)
    alive = list(screen.changes)
    for test in sorted(tests, key=lambda test: test.size):
        alive = screen.passing(alive, test)
    found = list(_witnessed(screen, alive, new, solution, builder))
    survivors: dict[tuple[str, int], Survivor] = {}
    for survivor in found:
        if survivor.change.place not in survivors and _is_confirmed(survivor, solution, builder, tests):
            survivors[survivor.change.place] = survivor
    lines = [(place, slot in reached) for slot, place in board.traced_places().items() if place[0] in own]
    unreached = sorted({place for place, _ in lines} - {place for place, was_run in lines if was_run})
    listed = [survivors[place] for place in sorted(survivors)]
    count = sum(survivor.change.place in survivors for survivor in found)
    return Audit(len(screen.changes), len(screen.changes) - len(alive), listed, count, unreached, bool(new))


def _witnessed(
    screen: Screen, alive: list[int], new: Sequence[NewTest], solution: Program, builder: Builder
) -> Iterator[Survivor]:
    if not new:
        yield from (Survivor(screen.changes[number], None) for number in alive)
    for made in new:
        still = screen.passing(alive, made.test(solution, builder))
        yield from (Survivor(screen.changes[number], made) for number in alive if number not in still)
        alive = still


def _is_confirmed(survivor: Survivor, solution: Program, builder: Builder, tests: list[Test]) -> bool:
    """Tries it in a build of its own, as a student's program is."""
    variant, witness = solution.with_source(survivor.change.edited), survivor.witness
    is_wrong = not witness or not passes(builder, variant, [witness.test(variant, builder)])
    return is_wrong and passes(builder, variant, tests)


def _one_by_one(
    task: Task, solution: Program, builder: Builder, seed: str, changes: list[Change], new: Sequence[NewTest]
) -> Audit:
    tried = caught = 0
    survivors = []
    for change in list({change.place: change for change in reversed(changes)}.values())[-_ONE_BY_ONE:]:
        variant = solution.with_source(change.edited)
        trial = task.judge(variant, builder, seed, strict=False)
        if isinstance(trial, BuildFailure):
            continue
        tried += 1
        if any(case.verdict is not Verdict.PASSED for case in trial.finish().result.cases):
            caught += 1
            continue
        witness = _first_failed(new, variant, builder)
        survivors += [Survivor(change, witness)] if witness or not new else []
    survivors.sort(key=lambda survivor: survivor.change.place)
    return Audit(tried, caught, survivors, len(survivors), None, bool(new))


def _first_failed(new: Sequence[NewTest], program: Program, builder: Builder) -> NewTest | None:
    built = builder.build(program) if new else None
    if not built or isinstance(built, BuildFailure):
        return None
    tests = [made.test(program, builder) for made in new]
    runs = builder.sandbox.run(built.files, [test.job(built) for test in tests])
    return next((made for made, test, run in zip(new, tests, runs, strict=True) if not test.accepts(run)), None)
