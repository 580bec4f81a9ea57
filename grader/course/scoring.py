"""From verdicts to points. Pure, so that a change of weights needs no run."""

from statistics import fmean

from msgspec.structs import replace

from grader.course.settings import Course
from grader.course.task_tables import Assignment
from grader.record import Evidence, NearMiss, Record
from grader.results import CaseResult, Group, RuleFinding, Student, TaskResult, Verdict
from grader.support.messages import Message, message


def score_student(id: str, record: Record, course: Course) -> Student:
    tasks = {
        name: _scored(record.tasks[name], record.evidence.get(name, Evidence()), assignment, course)
        if name in record.tasks
        else TaskResult(max_score=assignment.points, title=assignment.title, needs_review=name in record.evidence)
        for name, assignment in course.tasks.items()
    }
    total = round(sum(task.score or 0.0 for task in tasks.values()), 2)
    student = Student(id, record.status, None, course.max_score, tasks, reasons=record.reasons)
    doubts = {name: doubt for name in tasks if name in record.tasks and (doubt := _doubt(record, name, course))}
    if record.status == "needs_review" or (record.status == "graded" and doubts):
        return replace(
            student,
            status="needs_review",
            score_as_run=total if record.tasks else None,
            tasks=tasks | {name: replace(tasks[name], needs_review=True) for name in doubts},
            reasons=[*record.reasons, *doubts.values()],
        )
    if record.status == "graded" and _may_have_missed_a_minimum(record, tasks, course):
        return replace(student, status="not_graded", reasons=[message("fault.analysis")])
    return replace(student, score=total, raw_score=total) if record.status == "graded" else student


def _doubt(record: Record, task: str, course: Course) -> Message | None:
    """Gives a reason for review that follows from the settings or from the class, and not from the runs."""
    call = record.tasks[task].failing_call
    if call and call == course.shared_failures.get(task):
        return message("review.shared-failure", task=task, call=call)
    return message("near-miss.skipped", task=task) if _awaits_a_search(record, task, course) else None


def _awaits_a_search(record: Record, task: str, course: Course) -> bool:
    """Whether a person must look for the near miss that we could not, since it would earn the minimum share."""
    found, assignment = record.tasks[task], course.tasks[task]
    if found.needs_review or not record.evidence.get(task, Evidence()).is_search_skipped:
        return False
    least = round(course.near_misses.minimum_share * assignment.points, 2)
    return least > (score_task(found, assignment, course).score or 0)


def _may_have_missed_a_minimum(record: Record, tasks: dict[str, TaskResult], course: Course) -> bool:
    """A mistake or a near miss that a fault of ours kept from being found could have earned its minimum share."""
    for name, assignment in course.tasks.items():
        most = max(assignment.minimum_share.values(), default=0) * assignment.points
        if name in record.evidence and not record.evidence[name].is_complete and most > (tasks[name].score or 0):
            return True
    share = course.near_misses.minimum_share
    unsearched = [tasks[name] for name in record.unsearched if name in tasks] if share else []
    return any(share * task.max_score > (task.score or 0) for task in unsearched)


def _scored(found: TaskResult, evidence: Evidence, assignment: Assignment, course: Course) -> TaskResult:
    task, near_misses = score_task(found, assignment, course), evidence.near_misses or []
    share = course.near_misses.minimum_share
    least = round(share * assignment.points, 2)
    if least > (task.score or 0) and any(map(_is_right_when_edited, near_misses)):
        task = replace(
            task, score=least, notes=[*task.notes, message("near-miss.minimum-share", percent=f"{share:.0%}")]
        )
    return replace(
        _with_rules(task, evidence.rules, assignment),
        suspects=[each.suspect for each in near_misses] if course.near_misses.tell_students else [],
        edited_scores=[_edited_score(each, assignment, course) for each in near_misses],
    )


def _is_right_when_edited(near_miss: NearMiss) -> bool:
    """On the hidden tests too."""
    result = near_miss.result
    if not result or result.needs_review:
        return False
    return {case.verdict for case in result.cases} == {Verdict.PASSED}


def _edited_score(near_miss: NearMiss, assignment: Assignment, course: Course) -> float | None:
    result = near_miss.result
    if not result or result.needs_review:
        return None
    return _with_rules(score_task(result, assignment, course), near_miss.rules, assignment).score


def score_task(found: TaskResult, assignment: Assignment, course: Course) -> TaskResult:
    cases = _credited(found, course)
    weighed = assignment.weights if found.maze_source else assignment.weights_among(cases)
    members = {group: [case for case in cases if case.group == group] for group in weighed}
    missing = [group for group, weight in weighed.items() if weight and cases and not members[group]]
    counts_missing = found.maze_source == "source" and course.source_mazes.missing_groups == "zero"
    weights = {group: weight for group, weight in weighed.items() if members[group] or counts_missing}
    scale = assignment.points / (sum(weights.values()) or 1)
    earned = {group: _mean_credit(members[group]) * weights[group] * scale for group in weights}
    groups = [
        Group(
            group,
            round(earned[group], 2),
            round(weight * scale, 2),
            passed=sum(case.credit == 1 for case in members[group]),
            mazes=len(members[group]),
        )
        for group, weight in weights.items()
    ]
    score, notes = sum(earned.values(), 0.0), found.notes
    if missing and found.maze_source == "source":
        notes = [*notes, message(f"note.groups-{'zero' if counts_missing else 'scaled'}", groups=", ".join(missing))]
    # With several mistakes, the promise for the gravest one holds.
    share = min((assignment.minimum_share.get(mistake.id, 0) for mistake in found.mistakes), default=0)
    if share * assignment.points > score:
        score, notes = (share * assignment.points, [*notes, message("note.minimum-share", percent=f"{share:.0%}")])
    return replace(
        found,
        score=round(score, 2),
        max_score=assignment.points,
        title=assignment.title,
        cases=cases,
        groups=groups,
        missing_groups=missing,
        notes=notes,
    )


def _mean_credit(cases: list[CaseResult]) -> float:
    weights = [case.weight for case in cases]
    return fmean([case.credit or 0 for case in cases], weights) if any(weights) else 0


def _with_rules(task: TaskResult, found: dict[str, RuleFinding] | None, assignment: Assignment) -> TaskResult:
    """A broken rule costs its share of the task's points, as far as there are any left."""
    found, shares = found or {}, assignment.rules.shares
    findings = [replace(found[rule], share=share) for rule, share in shares.items() if rule in found]
    score, broken = task.score or 0.0, []
    for finding in findings:
        if finding.state == "broken":
            lost = min(score, round(finding.share * assignment.points, 2))
            score = round(score - lost, 2)
            broken.append(replace(finding, points_lost=lost))
    return replace(
        task,
        score=score,
        broken_rules=broken,
        undecided_rules=[each for each in findings if each.state == "undecided"],
        kept_rules=[each.rule for each in findings if each.state == "kept"],
    )


def _credited(found: TaskResult, course: Course) -> list[CaseResult]:
    """Giving up must not pay: a maze with no path earns at most the mean of those that have one."""
    credits = [
        0.0 if found.same_output else max(case.share or 0, course.credit.get(case.verdict, 0.0)) for case in found.cases
    ]
    ceiling = fmean([credit for credit, case in zip(credits, found.cases, strict=True) if case.has_path] or [1])
    return [
        replace(case, credit=credit if case.has_path else min(credit, round(ceiling, 6)))
        for credit, case in zip(credits, found.cases, strict=True)
    ]
