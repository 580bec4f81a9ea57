"""What the pages about one student may show. A template never receives what its reader must not see."""

from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from grader.record import Cell, Evidence, Frame, Replay
from grader.reports.findings import first_failure
from grader.results import CaseResult, Student, TaskResult, Verdict
from grader.support.roles import Role


class Tally(NamedTuple):
    passed: int
    mazes: int


class Showing(NamedTuple):
    """A replay: the case that it shows, and the player's data as JSON."""

    case: CaseResult
    data: str


class TaskView(NamedTuple):
    """`public` and `hidden` go by group. `is_capped`: a maze with no path passed, but earned less than in full."""

    name: str
    result: TaskResult
    evidence: Evidence
    public: dict[str, Tally]
    hidden: dict[str, Tally]
    is_capped: bool
    is_unbuilt: bool
    is_faultless: bool
    failures: list[CaseResult]
    showings: list[Showing]


def feedback_view(student: Student, evidence: dict[str, Evidence]) -> dict[str, object]:
    """Of hidden tests, only counts. Notes are for the TA, and so are faults of the grader or the download."""
    tasks = [task_view(name, task, evidence.get(name, Evidence()), False) for name, task in student.tasks.items()]
    reasons = [reason for reason in student.reasons if reason.has_role(Role.REASON_FOR_STUDENTS)]
    shown = replace(student, tasks={}, reasons=reasons, notes=[], identifiers={}, ignored_files=[])
    return {"student": shown, "tasks": tasks, "is_staff": False}


def staff_view(student: Student, evidence: dict[str, Evidence]) -> dict[str, object]:
    tasks = [task_view(name, task, evidence.get(name, Evidence()), True) for name, task in student.tasks.items()]
    return {"student": student, "tasks": tasks, "is_staff": True}


def task_view(name: str, whole: TaskResult, evidence: Evidence, with_hidden: bool) -> TaskView:
    cases = {
        case.name: case if with_hidden else replace(case, for_staff="")
        for case in whole.cases
        if with_hidden or not case.hidden
    }
    result = replace(whole, cases=list(cases.values()))
    if not with_hidden:
        result, evidence = replace(result, edited_scores=[]), replace(evidence, near_misses=None)
    if not with_hidden and all(case.verdict is Verdict.PASSED for case in cases.values()):
        result = replace(result, shortest_failure=[], failure_program={})
    mazes = {maze: drawing for maze, drawing in evidence.mazes.items() if maze in cases}
    example = evidence.example if evidence.example and not evidence.example.case.hidden else None
    if example and not with_hidden:
        example = replace(example, case=replace(example.case, for_staff=""))
    verdicts = {case.verdict for case in whole.cases}
    first = first_failure(result, with_hidden=True)
    failures = [case for case in result.cases if case.verdict is not Verdict.PASSED]
    is_reduced = (
        case.verdict is Verdict.PASSED and (case.credit or 0) < 1 for case in whole.cases if not case.has_path
    )
    return TaskView(
        name,
        result,
        replace(evidence, mazes=mazes, replays=[], example=example, fingerprints=b""),
        public=_tallies(whole, hidden=False),
        hidden=_tallies(whole, hidden=True),
        is_capped=not whole.same_output and any(is_reduced),
        is_unbuilt=verdicts == {Verdict.COMPILE_ERROR},
        is_faultless=verdicts == {Verdict.PASSED} and not whole.same_output,
        failures=sorted(failures, key=lambda case: case is not first),
        showings=[_showing(each, cases[each.name], evidence) for each in evidence.replays if each.name in mazes],
    )


def _tallies(task: TaskResult, hidden: bool) -> dict[str, Tally]:
    groups: dict[str, list[bool]] = {}
    for case in task.cases:
        if case.hidden == hidden:
            groups.setdefault(case.group, []).append(case.verdict is Verdict.PASSED)
    return {group: Tally(sum(passes), len(passes)) for group, passes in groups.items()}


def _showing(replay: Replay, case: CaseResult, evidence: Evidence) -> Showing:
    """The steps that both searches begin with are sent once."""
    pairs = list(zip(replay.theirs, replay.reference, strict=False))
    shared = next((at for at, (theirs, ours) in enumerate(pairs) if theirs != ours), len(pairs))
    data = {
        "maze": evidence.mazes[replay.name],
        "reference": _packed(replay.reference),
        "shared": shared,
        "theirs": _packed(replay.theirs[shared:]),
        "wrong": case.wrong_step and (case.wrong_step.step, case.wrong_step.cell),
        "cut": replay.cut,
    }
    return Showing(case, msgspec.json.encode(data).decode())


def _packed(frames: list[Frame]) -> list[object]:
    """Each step as its cell, how many waiting cells carry over from the end of the step before, and the others."""
    packed: list[object] = []
    before: tuple[Cell, ...] = ()
    for frame in frames:
        kept = len(before) - 1 if before and frame.waiting[: len(before) - 1] == before[1:] else 0
        packed.append((frame.cell, kept, *frame.waiting[kept:]) if frame.waiting else (frame.cell,))
        before = frame.waiting
    return packed
