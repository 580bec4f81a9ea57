from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from grader.course.dates import read_deadline
from grader.course.decisions import Timing
from grader.course.settings import course_from
from grader.grading.classroom import Finished
from grader.grading.plan import Plan
from grader.grading.setup import load_setup
from grader.lms.submission import Handin, Intake, Submission
from grader.record import Record
from grader.results import CaseResult, TaskResult, Verdict
from grader.support.errors import InputError
from grader.support.messages import message

LATE = {"deadline": "2027-03-02 23:59", "time_zone": "Asia/Seoul", "penalty_per_day": 0.1}
HEADER = "id,extension,days late,override,comment\n"


def handed_in(id="007", at=None, identifiers=None, **timing):
    return Submission(
        id, Handin, identifiers=identifiers or {}, timing=Timing(at and datetime.fromisoformat(at), **timing)
    )


def load(sheet=None, submissions=None, late=LATE, **settings):
    if sheet is not None:
        Path("adjustments.csv").write_bytes(sheet if isinstance(sheet, bytes) else (HEADER + sheet).encode())
    course = course_from({"late": late, "tasks": ["dfs"], "dfs": {"points": 100}, **settings}, Path.cwd())
    return Plan(load_setup(course), Intake(submissions or [handed_in()]))


def graded(plan, raw=80.0):
    """Every student earns 80 points, or with no `raw` score needs review."""
    cases = [CaseResult("maze", "basics", False, True, Verdict.WRONG_FORMAT)]
    record = Record("graded", {"dfs": TaskResult(cases=cases)})
    if raw is None:
        record = Record("needs_review", reasons=[message("intake.typed")])
    return [student for each in plan.to_run for student in plan.final_grades(Finished(each, record), [])]


def adjusted(sheet=None, submission=None, raw=80.0, **late):
    [student] = graded(load(sheet, [submission or handed_in()], LATE | late), raw)
    assert student.raw_score == (None if student.score is None else raw)
    if student.score is not None:
        assert student.score == pytest.approx((raw or 0) + sum(each.points for each in student.adjustments))
    for sentence in [*student.notes, *(each.reason for each in student.adjustments)]:
        assert sentence.text("en") != sentence.text("ko")
    return student


def test_without_a_policy_or_a_file_nothing_changes():
    plan = load(None, [handed_in(at="2099-01-01")], late={})
    [student] = graded(plan)
    assert (student.score, student.adjustments, student.notes, plan.notes) == (80, [], [], [])


@pytest.mark.parametrize(
    ("at", "late", "score"),
    [
        ("2027-03-02 23:59:59.900", {}, 80),
        ("2027-03-03 00:00:00", {}, 70),
        ("2027-03-03 23:59:59", {}, 70),
        ("2027-03-04 00:00:00", {}, 60),
        ("2027-03-02 14:59:59Z", {}, 80),
        ("2027-03-02 15:00:00Z", {}, 70),
        ("2027-03-03 00:09:59", {"grace_minutes": 10}, 80),
        ("2027-03-03 00:10:00", {"grace_minutes": 10}, 70),
        ("2027-03-20 12:00:00", {"cap": 0.3}, 50),
        ("2027-03-20 12:00:00", {}, 0),
        ("2027-03-02 23:00:00", {"deadline": "2027-03-02"}, 80),
        ("2027-03-02 18:00:01", {"deadline": "2027-03-02T09:00:00+00:00"}, 70),
        ("2027-03-02 18:00:00", {"deadline": "2027-03-02T18:00:00+09:00", "time_zone": None}, 80),
        ("2027-11-07 23:30:00", {"deadline": "2027-11-06", "time_zone": "America/New_York"}, 70),  # a 25-hour day
    ],
)
def test_each_started_day_costs_a_share_of_the_full_score(at, late, score):
    assert adjusted(submission=handed_in(at=at), **late).score == score


@pytest.mark.parametrize(
    ("row", "score"),
    [
        ("007,2", 70),
        ("007,3 days", 80),
        ("007,2027-03-05", 80),
        ("007,2027. 3. 5. 오전 9:00", 70),
        ("007,2027-03-02 23:59:00", 50),
        ("007,,0", 80),
        ("007,,1.5", 60),
        ("007,1,2", 70),
        ("007,2027-03-04,5", 50),
        ("007,,5,95", 95),
        ("007,,,0", 0),
        ('007,,,"87,5"', 87.5),
        ("007,,,50%", 50),
        ("007,-,-,-,Well done", 50),
    ],
)
def test_a_row_changes_a_submission_that_is_three_days_late(row, score):
    assert adjusted(row, handed_in(at="2027-03-05 12:00")).score == score


@pytest.mark.parametrize(
    ("row", "score", "reasons"), [("", None, ["late.unknown"]), ("007,1", None, ["late.unknown"]), ("007,,3", 50, [])]
)
def test_a_late_mark_without_a_time_waits_for_a_person(row, score, reasons):
    student = adjusted(row, handed_in(marked_late=True))
    assert (student.score, [reason.id for reason in student.reasons]) == (score, reasons)


def test_only_an_override_gives_a_score_where_there_was_none():
    waiting = adjusted("007,,2,,=1+1", raw=None)
    assert (waiting.status, waiting.score, waiting.adjustments, waiting.comment) == ("needs_review", None, [], "=1+1")
    settled = adjusted("007,,2,60", raw=None)
    assert (settled.status, settled.score, settled.reasons, settled.notes) == ("graded", 60, [], waiting.reasons)


@pytest.mark.parametrize("encoding", ["cp949", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("separator", [";", "\t"])
def test_a_sheet_as_excel_saves_it(encoding, separator):
    text = '미로 과제;;;\r\n\r\n이름;학번;점수 지정;코멘트\r\n시험용;7;87,5;"잘했어요\r\n둘째 줄"\r\n;;;\r\n'
    student = adjusted(text.replace(";", separator).encode(encoding))
    assert (student.score, student.comment) == (87.5, "잘했어요\n둘째 줄")


@pytest.mark.parametrize(
    ("id", "ids", "scores", "notes"),
    [
        ("7", ["007", "8"], [5, 80], []),
        ('="007"', ["007", "07"], [5, 80], []),
        ("7", ["007", "07"], [80, 80], ["adjustments.ambiguous"]),
        ("7", ["007", "7"], [80, 5], ["adjustments.lookalike"]),
        ("007", ["7", "07"], [80, 80], ["adjustments.nobody"]),
        ("Login", ["login", "other"], [5, 80], []),
    ],
)
def test_a_row_is_used_only_if_it_names_one_student(id, ids, scores, notes):
    submissions = [handed_in(each) for each in ids]
    adjustments = load(f"{id},,,5", submissions, late={})
    assert [each.score for each in graded(adjustments)] == scores
    assert [note.id for note in adjustments.notes if note.text("ko")] == notes


def test_a_student_number_names_a_student_but_never_beside_an_equal_id():
    first, second = handed_in("101", identifiers={"student_number": "102"}), handed_in("102")
    assert adjusted("102,,,5", first).score == 5
    assert [each.score for each in graded(load("102,,,5", [first, second]))] == [80, 80]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("007,03/04/2027", "line 2: extension '03/04/2027': .* 2027-03-04 or 2027-04-03"),
        ("007,2027-02-30", "no such date"),
        ("007,2026-03-05", "year after"),
        ("007,3/5", "four-digit year"),
        ("007,46451", "saved as a number"),
        ("007,400", "more than 366"),
        ("007,,,87,5", "decimals of the override"),
        ("007,-1", "without a sign"),
        ("007,,,+5", "without a sign"),
        ("007,,,nan", "write a number"),
        ("007,,,850", "more than 100"),
        ("007,,,87,5,Good", "more cells than the header"),
        (",,,50", "no id"),
        ("2.02612E+09,,,50", "rounded"),
        ("007,,,50\n7,,1", "line 3: 7 already has a row, on line 2"),
        ('007,,,,"Good\n008,,,50,"Fine"\n', "line 2: a quotation mark"),
        ("007,x\n008,,y", "(?s)line 2: extension.*line 3: days late"),
        (b"id,override,score override\n007,1,2", "two columns"),
        (b"id,score\n007,1", "no header row"),
    ],
)
def test_a_bad_sheet_is_refused_with_the_place_and_the_cause(rows, cause):
    with pytest.raises(InputError, match=r"adjustments\.csv") as caught:
        load(rows, [handed_in()])
    caught.match(cause)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"late": {"time_zone": "seoul", "deadline": "soon"}}, '(?s)"Asia/Seoul".*late.deadline'),
        ({"late": {"time_zone": "../x"}}, "no such zone"),
        ({"late": {"deadline": "2027-03-02"}}, "late.time_zone"),
        ({"adjustments": "missing.csv"}, "missing.csv is not a file"),
    ],
)
def test_bad_settings_are_refused(settings, cause):
    with pytest.raises(InputError, match=cause):
        load(**settings)


def test_the_ta_hears_of_whatever_had_no_effect():
    def notes(submission, sheet=None, **options):
        return [note.id for note in load(sheet, [submission], **options).notes if note.text("ko")]

    assert notes(handed_in()) == ["late.untimed"]
    assert notes(handed_in(late_by=timedelta())) == []
    assert notes(handed_in(marked_late=True), late={}) == ["late.no-penalty"]
    assert notes(handed_in(), b"id,overide,comment\n007,5,", late={}) == ["adjustments.unread-column"]


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("2027/3/14 6:30 PM", "18:30"),
        ("3/14/2027 12:05 am", "00:05"),
        ("14.03.2027 18:00:07", "18:00:07"),
        ("Sunday, March 14th, 2027 at 5pm", "17:00"),
        ("14-Mar-2027", "23:59:59"),
        ("2027년 3월 14일 (일) 오후 12시 30분", "12:30"),
        ("2027-03-13 24:00", "00:00"),
        ("2027-03-14T09:00:00.000+05:30", "03:30"),
    ],
)
def test_ways_to_write_a_deadline(text, moment):
    assert read_deadline(text, UTC) == datetime.fromisoformat(f"2027-03-14 {moment}Z")


@pytest.mark.parametrize(
    "text", ["27-03-14", "2027-03-14 25:00", "2027-03-14 13:00 am", "2027-03-14 9:00 EST", "2027-14-03"]
)
def test_what_is_not_surely_a_deadline(text):
    with pytest.raises(ValueError, match="Write it like"):
        read_deadline(text, UTC)
