"""Tells by its runs which task a program is for, where no name or pin says so."""

from collections.abc import Mapping
from typing import NamedTuple

from grader.grading.ways import CLEAR_LEAD, Run, Runner
from grader.programs.finding.discovery import Unnamed
from grader.programs.finding.review import Found, NeedsReview, review
from grader.sources.program import Program

_MOST_RUNS = 12  # of all of one student's unnamed programs


class Placing(NamedTuple):
    """By task."""

    starts: dict[str, str]  # the starting file of the program that is shown to be for it
    doubts: dict[str, NeedsReview]  # why it is not simply missing, if it is left with no program
    likeliest: dict[str, Program]  # whose run a reviewer should see


class _Tried(NamedTuple):
    unnamed: Unnamed
    runs: dict[str, Run]

    @property
    def clear_task(self) -> str | None:
        """The task on which it does clearly better than on any other."""
        best, *others = sorted(self.runs, key=lambda task: -self.runs[task].merit)
        second = max((self.runs[task].merit for task in others), default=0)
        return best if self.runs[best].merit >= second + CLEAR_LEAD else None

    @property
    def fails_everywhere(self) -> bool:
        return all(run.is_final and run.merit < CLEAR_LEAD for run in self.runs.values())


def is_unsure(found: Found) -> bool:
    return isinstance(found, NeedsReview) and found.reason.id == "review.which-task"


def place(unnamed: list[Unnamed], found: Mapping[str, Found], run: Runner) -> Placing:
    """Tries the unnamed programs on each task that has no program, or only a guessed one that does badly."""
    paths = {candidate.program.path for candidate in unnamed}
    guessed = {task: each for task, each in found.items() if isinstance(each, Program) and each.path in paths}
    proven = {task: program.path for task, program in guessed.items() if run(task, program).merit + CLEAR_LEAD > 1}
    open_tasks = [
        task
        for task, program in found.items()
        if program is None or is_unsure(program) or (task in guessed and task not in proven)
    ]
    tried = _try([each for each in unnamed if each.program.path not in proven.values()], open_tasks, found, run)
    clear = {task: [each.unnamed for each in tried if each.clear_task == task] for task in open_tasks}
    leaving = {each.unnamed.program.path for each in tried if each.clear_task not in (None, each.unnamed.guess)}
    settled = {}
    for task, candidates in clear.items():
        held = guessed.get(task)
        is_free = not held or held.path in leaving or run(task, held).merit < CLEAR_LEAD
        if is_free and len(candidates) == 1:
            settled[task] = candidates[0]
    unsure = [task for task in open_tasks if is_unsure(found[task]) and not clear[task]]
    settled |= _only_failure([each for each in tried if not each.clear_task], unsure)
    doubts, likeliest = {}, {}
    for task in open_tasks:
        doubtful = clear[task] + [candidate for candidate in settled.values() if task in candidate.speaks_of]
        if doubtful:
            doubts[task] = review("which-task", task, [candidate.program.path for candidate in doubtful])
        if runs := [each for each in tried if task in each.runs]:
            best = max(runs, key=lambda each: (each.clear_task in (None, task), each.runs[task].merit))
            likeliest[task] = best.unnamed.program
    return Placing({task: candidate.program.path for task, candidate in settled.items()}, doubts, likeliest)


def _try(unnamed: list[Unnamed], open_tasks: list[str], found: Mapping[str, Found], run: Runner) -> list[_Tried]:
    """Each program on the open tasks that it may be for, and for comparison on the one that was guessed."""
    plan = []
    for candidate in unnamed:
        tasks = [task for task in open_tasks if task in candidate.may_be_for]
        if any(task != candidate.guess or is_unsure(found[task]) for task in tasks):
            plan.append((candidate, [task for task in found if task in tasks or task == candidate.guess]))
    if sum(len(tasks) for _, tasks in plan) > _MOST_RUNS:
        return []
    return [_Tried(candidate, {task: run(task, candidate.program) for task in tasks}) for candidate, tasks in plan]


def _only_failure(unplaced: list[_Tried], unsure: list[str]) -> dict[str, Unnamed]:
    """The one program that is left goes where it does best, if its fault is shown whichever task it is for."""
    if len(unplaced) != 1 or unplaced[0].unnamed.guess or not unplaced[0].fails_everywhere:
        return {}
    unnamed, runs = unplaced[0]
    tasks = [task for task in unsure if task in runs]
    return {max(tasks, key=lambda task: runs[task].merit): unnamed} if tasks else {}
