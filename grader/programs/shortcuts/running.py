"""Runs a program on many jobs. A shortcut may only confirm a pass, and every other run has a fresh process."""

from collections.abc import Callable, Sequence

from grader.programs.build import Builder
from grader.programs.executable import Executable
from grader.programs.shortcuts.forks import forked_runs
from grader.programs.shortcuts.one_jvm import shared_runs
from grader.sandbox.interface import Job, Run

IsRight = Callable[[int, Run], bool]  # whether a run passes the job at that place


def run_all(builder: Builder, executable: Executable, jobs: Sequence[Job], is_right: IsRight) -> list[Run]:
    runs = _passes(forked_runs(builder, executable, jobs), jobs, is_right)
    if shared := _passes(list(shared_runs(builder, executable, jobs)), jobs, is_right):
        # The lists of what is harmless may have a gap. A late run on a large input is the likeliest to show it.
        sample = max(shared, key=lambda place: (len(jobs[place].stdin), place))
        [alone] = builder.sandbox.run(executable.files, [jobs[sample]])
        is_same = alone.output == shared[sample].output and alone.status >= 0 and not (alone.errors or alone.limit)
        runs = (shared if is_same else {}) | {sample: alone}
    left = [place for place in range(len(jobs)) if place not in runs]
    runs.update(zip(left, builder.sandbox.run(executable.files, [jobs[place] for place in left]), strict=True))
    return [runs[place] for place in range(len(jobs))]


def _passes(runs: list[Run], jobs: Sequence[Job], is_right: IsRight) -> dict[int, Run]:
    clean = ((place, run) for place, run in enumerate(runs) if not (run.limit or run.errors))
    return {place: run for place, run in clean if len(run.output) <= jobs[place].limits.output and is_right(place, run)}
