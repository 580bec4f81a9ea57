"""Whose score has changed since the last report, from what, and why."""

from collections.abc import Iterator

from msgspec.structs import replace

from grader.results import Results, ScoreChange, Student, TaskResult
from grader.support.messages import Message, message, say
from grader.support.sheets import number


def score_changes(
    before: Results, students: list[Student], resubmitted: set[str], has_new_conditions: bool
) -> list[ScoreChange]:
    """A task's score that has moved is listed even if an override or an unmarked part hides that."""
    now = {student.id: student for student in students}
    changes = []
    for old in before.students:
        new = now.get(old.id)
        if new is None:
            if old.score is not None:
                changes.append(ScoreChange(old.id, old.score, None, [message("change.gone")]))
        elif old.score != new.score or _task_scores(old) != _task_scores(new):
            causes = []
            if old.id in resubmitted:
                causes.append(message("change.resubmitted"))
            elif has_new_conditions and _task_scores(old) != _task_scores(new):
                causes.append(message("change.conditions"))
            changes.append(ScoreChange(old.id, old.score, new.score, [*causes, *_causes(old, new)]))
    return changes


def without_details(student: Student) -> Student:
    """Keeps only what `score_changes` compares, so that a large class fits in memory twice."""
    return replace(student, tasks={name: TaskResult(task.score) for name, task in student.tasks.items()})


def shown(score: float | None) -> str:
    return "–" if score is None else number(score)


def _task_scores(student: Student) -> dict[str, float | None]:
    return {name: task.score for name, task in student.tasks.items()}


def _is_overridden(student: Student) -> bool:
    return any(each.reason.id == "adjustment.override" for each in student.adjustments)


def _causes(old: Student, new: Student) -> Iterator[Message]:
    before, after = _pieces(old), _pieces(new)
    for name in before | after:
        if None in (old.score, new.score) and not (name in before and name in after):
            continue  # a student with no score has no adjustments to compare
        if before.get(name) != after.get(name):
            yield message("change.piece", name=name, then=shown(before.get(name)), now=shown(after.get(name)))
    if new.score is None:
        yield from new.reasons
    elif old.score == new.score and _is_overridden(new):
        yield message("change.under-override")
    elif old.score is None:
        yield message("change.settled")


def _pieces(student: Student) -> dict[str, float | None]:
    pieces = _task_scores(student)
    pieces |= {name: part.score for name, part in student.parts.items()}
    if _is_overridden(student):
        return pieces | {say("en", "change.override"): student.score}
    for each in student.adjustments:
        name = each.reason.text()
        pieces[name] = (pieces.get(name) or 0) + each.points
    return pieces
