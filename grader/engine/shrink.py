"""Makes a failing case as small as the program will let it be."""

from collections.abc import Callable, Iterable

from grader.engine.case import AnyObservation
from grader.results import Verdict

SMALLEST = "smallest"  # the name of the case that is found
BUDGET_MS = 1500
_CHECKING_MS, _HANG_MS, _BYTES_PER_MS = 3, 1000, 10_000


def shrink(
    failure: AnyObservation,
    simpler: Callable[[AnyObservation], Iterable[AnyObservation]],
    run_ms: int,
    budget_ms: int = BUDGET_MS,
) -> AnyObservation:
    """Gives the smallest failure with the same verdict. `simpler` runs simpler cases, the boldest first, on demand.

    The budget is counted from `run_ms`, the usual cost of a run, so a busy machine finds the same case.
    """
    attempts = iter(simpler(failure))
    while budget_ms > 0 and (attempt := next(attempts, None)):
        budget_ms -= _HANG_MS if attempt.verdict is Verdict.TIME_LIMIT else run_ms + _CHECKING_MS
        budget_ms -= len(attempt.case.expected) // _BYTES_PER_MS
        if attempt.verdict is failure.verdict:
            failure, attempts = attempt, iter(simpler(attempt))
    return failure
