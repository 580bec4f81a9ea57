"""The final grade as a table, with no sandbox: what was found and what was decided, against the score."""

import pytest
from helpers import course_with

from grader.course.decisions import Decisions
from grader.course.finalize import decided
from grader.course.journal import Change
from grader.course.marks import Marks
from grader.results import Student, TaskResult
from grader.support.messages import message

LATE = {"late": {"deadline": "2027-03-02 23:59", "time_zone": "UTC", "penalty_per_day": 0.1, "cap": 0.5}}
REPORT = {"manual": {"report": 20}}


def found(status, dfs, bfs, in_doubt=()):
    """A student before any decision, with these scores for the two tasks."""
    scores = {"dfs": dfs, "bfs": bfs}
    tasks = {name: TaskResult(score, 50, needs_review=name in in_doubt) for name, score in scores.items()}
    reasons = [message("review.unreadable", task=name) for name in in_doubt]
    if status != "graded" and not in_doubt:
        reasons = [message("fault.analysis" if status == "not_graded" else "intake.corrupt")]
    total = dfs + bfs if status == "graded" else None
    return Student("a", status, total, 100, tasks, reasons=reasons, raw_score=total)


GRADED = found("graded", 50, 30)
ONE_IN_DOUBT = found("needs_review", 10, 30, in_doubt=["dfs"])
BOTH_IN_DOUBT = found("needs_review", 10, 30, in_doubt=["dfs", "bfs"])
NEVER_RAN = found("needs_review", None, 30, in_doubt=["dfs"])
NOT_GRADED = found("not_graded", None, None)
UNSURE_SCORES = found("not_graded", 10, 30)  # a fault of ours may have cost a minimum share


def final(student, changes=(), settings=None, items=(), **in_file):
    marks = Marks(changes=list(changes), items=list(items))
    return decided(student, course_with(**settings or {}), Decisions("a", marks=marks, **in_file))


def override(task, number, under):
    return Change("override", "a", task, number, under=under)


def accept(task, under):
    return Change("accept", "a", task, under=under)


def mark(what, number, key=""):
    return Change(what, "a", key, number)


@pytest.mark.parametrize(
    ("student", "changes", "status", "score"),
    [
        (GRADED, [], "graded", 80),
        (GRADED, [override("dfs", 20, under=50)], "graded", 50),
        (GRADED, [override("dfs", 0, under=50)], "graded", 30),
        (ONE_IN_DOUBT, [], "needs_review", None),
        (ONE_IN_DOUBT, [accept("dfs", under=10)], "graded", 40),
        (ONE_IN_DOUBT, [override("dfs", 45, under=10)], "graded", 75),
        (ONE_IN_DOUBT, [override("bfs", 45, under=30)], "needs_review", None),
        (BOTH_IN_DOUBT, [accept("dfs", under=10)], "needs_review", None),
        (BOTH_IN_DOUBT, [accept("dfs", under=10), accept("bfs", under=30)], "graded", 40),
        (NEVER_RAN, [accept("dfs", under=None)], "needs_review", None),
        (NEVER_RAN, [override("dfs", 25, under=None)], "graded", 55),
        (found("needs_review", None, None), [override("dfs", 25, under=None)], "needs_review", None),
        (found("needs_review", 10, 30), [], "needs_review", None),
        (NOT_GRADED, [], "not_graded", None),
        (NOT_GRADED, [override("dfs", 25, under=None)], "not_graded", None),
        (NOT_GRADED, [override("dfs", 25, under=None), override("bfs", 5, under=None)], "graded", 30),
        (UNSURE_SCORES, [], "not_graded", None),
        (UNSURE_SCORES, [accept("dfs", under=10), accept("bfs", under=30)], "not_graded", None),
        (UNSURE_SCORES, [override("dfs", 25, under=10)], "not_graded", None),
        (UNSURE_SCORES, [override("dfs", 25, under=10), override("bfs", 5, under=30)], "graded", 30),
    ],
)
def test_there_is_a_score_only_once_every_task_is_settled(student, changes, status, score):
    student = final(student, changes)
    assert (student.status, student.score, student.raw_score) == (status, score, score)
    assert bool(student.reasons) == (score is None)


def test_only_the_task_that_is_still_in_doubt_keeps_its_reason():
    assert [reason.values["task"] for reason in final(BOTH_IN_DOUBT, [accept("dfs", under=10)]).reasons] == ["bfs"]


def test_a_task_that_never_ran_cannot_be_accepted():
    assert final(NEVER_RAN, [accept("dfs", under=None)]).tasks["dfs"].needs_review


@pytest.mark.parametrize("student", [ONE_IN_DOUBT, NOT_GRADED, UNSURE_SCORES])
def test_marks_and_lateness_give_no_score_where_there_was_none(student):
    now = final(student, [mark("adjust", 5), mark("part", 20, "report")], LATE | REPORT, days_late=1, adjust=2)
    assert (now.status, now.score, now.adjustments) == (student.status, None, [])


@pytest.mark.parametrize("student", [GRADED, ONE_IN_DOUBT, NOT_GRADED])
@pytest.mark.parametrize("number", [0, 62.5])
def test_an_override_of_the_total_is_the_score(student, number):
    now = final(student, settings=LATE | REPORT, override=number, days_late=2, adjust=-3)
    assert (now.status, now.score, now.reasons) == ("graded", number, [])


@pytest.mark.parametrize(
    ("changes", "others", "score"),
    [
        ([mark("part", 15, "report")], {}, 95),
        ([mark("part", 0, "report")], {}, 80),
        ([], {"parts": {"report": 15}}, 95),
        ([], {}, None),
        ([mark("part", 21, "report")], {}, None),
        ([mark("part", 15, "report")], {"parts": {"report": 15}}, 95),
        ([mark("part", 15, "report")], {"parts": {"report": 14}}, None),
    ],
)
def test_a_part_counts_once_it_has_one_mark_within_its_points(changes, others, score):
    now = final(GRADED, changes, REPORT, **others)
    assert (now.status, now.score, now.max_score) == ("needs_review" if score is None else "graded", score, 120)


def test_an_unmarked_part_does_not_hide_a_fault_of_ours():
    assert final(NOT_GRADED, settings=REPORT).status == "not_graded"


@pytest.mark.parametrize(
    ("changes", "others", "score"),
    [
        ([mark("adjust", -2.5)], {}, 77.5),
        ([mark("adjust", -2), mark("adjust", 5, "a group")], {"adjust": 1}, 84),
        ([mark("edit", -4, "dfs.c")], {}, 76),
        ([], {"items": [Change("item", key="style", number=-3, text="No comments")]}, 77),
        ([mark("adjust", -90)], {}, 0),
        ([mark("days-late", 2)], {}, 60),
        ([], {"days_late": 9}, 30),
        ([mark("adjust", -70)], {"days_late": 2}, 0),
    ],
)
def test_the_score_is_the_raw_score_and_its_adjustments_and_never_negative(changes, others, score):
    now = final(GRADED, changes, LATE, **others)
    assert now.score == score == now.raw_score + sum(adjustment.points for adjustment in now.adjustments)


def test_a_score_is_never_negative_without_a_late_policy_either():
    assert final(GRADED, adjust=-90).score == 0


@pytest.mark.parametrize(
    ("changes", "others"),
    [
        ([override("", 70, under=80)], {"override": 60}),
        ([mark("days-late", 1)], {"days_late": 2}),
        ([mark("days-late", 1)], {"days_late": 2, "override": 60}),
    ],
)
def test_decisions_that_disagree_leave_no_score(changes, others):
    now = final(GRADED, changes, LATE, **others)
    assert (now.status, now.score, now.raw_score, now.adjustments) == ("needs_review", None, None, [])


def test_work_on_time_has_no_adjustment():
    now = final(GRADED, settings=LATE, days_late=0)
    assert (now.score, now.adjustments) == (80, [])


@pytest.mark.parametrize(("student", "points", "hidden_score"), [(GRADED, -20, 80), (NOT_GRADED, 60, None)])
def test_an_override_says_how_far_it_moved_the_score(student, points, hidden_score):
    now = final(student, override=60)
    assert ([adjustment.points for adjustment in now.adjustments], now.score_overridden) == ([points], hidden_score)
