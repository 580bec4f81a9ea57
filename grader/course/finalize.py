"""From findings and decisions to the final grade. Pure, so that a new decision needs no run."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from grader.course.decisions import Decisions, Slip
from grader.course.lateness import Policy
from grader.course.marks import Marks
from grader.course.settings import Course
from grader.results import UNMARKED, Adjustment, LineComment, Part, Student, TaskResult
from grader.support.messages import Message, message
from grader.support.sheets import number


def decided(scored: Student, course: Course, decisions: Decisions) -> Student:
    """The tasks, plus the parts marked by hand, plus the signed marks, less lateness; or else an override."""
    marks = decisions.marks
    decisions, conflicts = _joined(decisions)
    student = _with_tasks_settled(_with_words(scored, decisions), marks)
    student = _with_parts(student, course, decisions.parts)
    student = _with_signed_marks(student, decisions)
    if doubts := decisions.open_doubts:
        student = _withheld(student, doubts)
    if course.late.matters:
        student = _with_late_penalty(student, Policy.of(course.late), decisions)
    if decisions.override is not None:
        student = _overridden(student, decisions.override, marks)
    return _withheld(student, conflicts) if conflicts else student


def score_under_override(scored: Student, course: Course, decisions: Decisions) -> float | None:
    """What an override of the total would hide."""
    marks = decisions.marks
    changes = [change for change in marks.changes if (change.what, change.key) != ("override", "")]
    without = replace(decisions, override=None, marks=replace(marks, changes=changes, unsettled=[]))
    return decided(scored, course, without).score


def passes_maximum(scored: Student, course: Course, decisions: Decisions) -> bool:
    """Says whether the signed marks take the score past the full score, before lateness."""
    decisions = _joined(decisions)[0]
    signed = sum(mark.points for mark in _signed_marks(decisions))
    if signed <= 0 or decisions.override is not None:
        return False
    student = _with_parts(_with_tasks_settled(scored, decisions.marks), course, decisions.parts)
    return round((student.score or 0) + signed, 2) > course.full_score


def lateness_notes(course: Course, whole_class: Iterable[Decisions]) -> list[Message]:
    """Tells the TA of lateness that changed no score."""
    policy = Policy.of(course.late)
    latenesses = [policy.lateness(each) for each in whole_class if each.override is None]
    if course.late.matters:
        untimed = sum(not lateness.is_known for lateness in latenesses)
        return [message("late.untimed", count=untimed)] if untimed else []
    late = sum(lateness.days > 0 or lateness.may_be_more for lateness in latenesses)
    return [message("late.no-penalty", count=late)] if late else []


def _joined(decisions: Decisions) -> tuple[Decisions, list[Message]]:
    """The adjustments file with the reviewers' decisions. Where the two disagree, neither wins."""
    marks = decisions.marks
    conflicts = list(marks.unsettled)

    def agreed(what: str, key: str, in_file: float | None, reviewed: float | None) -> float | None:
        if in_file is not None and reviewed is not None and in_file != reviewed:
            values = {"in_file": number(in_file), "reviewed": number(reviewed)}
            conflicts.append(message("flag.two-places", what_word=f"decision.{what}", key=key, **values))
        return in_file if reviewed is None else reviewed

    parts = marks.numbers("part")
    for name, points in decisions.parts.items():
        parts[name] = agreed("part", name, points, parts.get(name)) or 0.0
    override = agreed("total", "", decisions.override, marks.numbers("override").get(""))
    days_late = agreed("days-late", "", decisions.days_late, marks.numbers("days-late").get(""))
    return replace(decisions, parts=parts, override=override, days_late=days_late), conflicts


def _with_words(student: Student, decisions: Decisions) -> Student:
    marks = decisions.marks
    comments = [decisions.comment, *(change.text for change in marks.of("comment").values())]
    lines = sorted((each.file, each.line, each.text, each.source) for each in marks.of("line").values())
    notes = [message("note.staff", text=change.text) for change in marks.of("note").values()]
    return replace(
        student,
        comment="\n".join(filter(None, comments)),
        line_comments=[LineComment(*each) for each in lines],
        notes=student.notes + marks.flags + notes,
    )


def _with_tasks_settled(student: Student, marks: Marks) -> Student:
    """A student who had no score gets one when a person has settled every task that was in doubt."""
    overrides, accepted = marks.of("override"), marks.of("accept")
    tasks, notes = dict(student.tasks), list(student.notes)
    for name, task in student.tasks.items():
        if name in overrides:
            tasks[name] = _set_to(task, overrides[name].number or 0.0)
            notes += _if_moved("flag.task-moved", overrides[name].under, task.score, task=name)
        elif name in accepted and task.needs_review and task.score is not None:
            tasks[name] = replace(task, needs_review=False, notes=[*task.notes, message("note.accepted")])
    if tasks == student.tasks:
        return replace(student, notes=notes)
    student = replace(student, tasks=tasks, notes=notes)
    total = round(sum(task.score or 0.0 for task in tasks.values()), 2)
    if student.status == "not_graded" and not tasks.keys() <= overrides.keys():
        return student
    if any(task.score is None or task.needs_review for task in tasks.values()):
        settled = {name for name, task in tasks.items() if task.score is not None and not task.needs_review}
        reasons = [reason for reason in student.reasons if reason.values.get("task") not in settled]
        return replace(student, score_as_run=total, reasons=reasons or student.reasons)
    return replace(student, status="graded", score=total, raw_score=total, score_as_run=None, reasons=[])


def _set_to(task: TaskResult, score: float) -> TaskResult:
    if task.needs_review:  # nobody has accepted its verdicts
        task = replace(task, cases=[], groups=[], notes=[], needs_review=False)
    notes = [*task.notes, message("adjustment.override", score=number(score))]
    return replace(task, score=score, is_overridden=True, notes=notes)


def _if_moved(id: str, then: float | None, now: float | None, **values: object) -> list[Message]:
    if then == now:
        return []
    return [message(id, then="–" if then is None else number(then), now="–" if now is None else number(now), **values)]


def _with_parts(student: Student, course: Course, marked: dict[str, float]) -> Student:
    parts = {name: Part(marked.get(name), most) for name, most in course.manual.items()}
    student = replace(student, parts=parts, max_score=course.full_score)
    unmarked = [name for name, part in parts.items() if part.score is None or not 0 <= part.score <= part.max_score]
    if unmarked:
        return _withheld(student, [message(UNMARKED, parts=", ".join(unmarked))])
    if student.score is None:
        return student
    total = round(student.score + sum(marked[name] for name in parts), 2)
    return replace(student, score=total, raw_score=total)


def _signed_marks(decisions: Decisions) -> Iterator[Adjustment]:
    marks = decisions.marks
    for path, edit in marks.of("edit").items():
        yield Adjustment(edit.number or 0.0, message("adjustment.edit", file=path, text=edit.text))
    for each in [*marks.items, *marks.of("adjust").values()]:
        reason = message("adjustment.stated", text=each.text) if each.text else message("adjustment.adjust")
        yield Adjustment(each.number or 0.0, reason)
    if decisions.adjust:
        yield Adjustment(decisions.adjust, message("adjustment.adjust"))


def _with_signed_marks(student: Student, decisions: Decisions) -> Student:
    if student.score is None:
        return student
    adjustments = list(_signed_marks(decisions))
    score = round(student.score + sum(each.points for each in adjustments), 2)
    if score < 0:
        adjustments.append(Adjustment(-score, message("adjustment.floor")))
    return replace(student, score=max(0.0, score), adjustments=adjustments)


def _with_late_penalty(student: Student, policy: Policy, decisions: Decisions) -> Student:
    lateness = policy.lateness(decisions)
    is_set = decisions.days_late is not None
    student = replace(student, has_days_late_set=is_set, lms_days_late=policy.days_by(decisions.timing))
    slip, is_counted = decisions.slip or Slip(0), decisions.override is None
    used = min(slip.left, lateness.days) if is_counted else 0
    if decisions.slip:
        days = 0 if not is_counted else None if lateness.may_be_more else lateness.days
        left = None if slip.unsettled or (days is None and slip.left) else slip.left - used
        student = replace(student, days_late=days, slip_days_left=left)
    share = policy.share(lateness.less(used))
    penalty = share * student.max_score
    has_more_to_lose = student.score is None or student.score > penalty
    could_cost_more = is_counted and policy.settings.has_penalty and has_more_to_lose and share < policy.settings.cap
    if lateness.may_be_more and could_cost_more:
        return _withheld(student, [message("late.unknown")])
    if used and slip.unsettled and could_cost_more:
        return _withheld(student, [message("late.earlier-unknown", name=slip.unsettled)])
    if student.score is None or lateness.reason is None:
        return student
    score = round(max(0.0, student.score - penalty), 2)
    late = [Adjustment(round(score - student.score, 2), lateness.reason)]
    late += [Adjustment(0, message("adjustment.slip", days=used))] if used else []
    return replace(student, score=score, adjustments=[*student.adjustments, *late])


def _overridden(student: Student, score: float, marks: Marks) -> Student:
    points = round(score - (student.raw_score or 0), 2)
    reviewed = marks.of("override").get("")
    moved = _if_moved("flag.total-moved", reviewed.under, student.score) if reviewed else []
    return replace(
        student,
        status="graded",
        score=score,
        score_overridden=student.score,
        adjustments=[Adjustment(points, message("adjustment.override", score=f"{score:g}"))],
        reasons=[],
        notes=student.notes + student.reasons + moved,  # why there was no score is now only for the TA to know
    )


def _withheld(student: Student, reasons: list[Message]) -> Student:
    status = student.status if student.score is None else "needs_review"
    return replace(
        student, status=status, score=None, raw_score=None, adjustments=[], reasons=student.reasons + reasons
    )
