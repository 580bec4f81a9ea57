"""The Gradescope bundle gives the grades that `grade` gives."""

import json
import tomllib
import zipfile
from pathlib import Path

import pytest
from helpers import course_with, mazegrade, write_files

from grader.grading.other_tools import doubted
from grader.languages.releases import IMAGE_RELEASES, release
from grader.lms.gradescope_autograder import METADATA, with_lateness
from grader.record import Record
from grader.results import CaseResult, Student, TaskResult, Verdict

LATE = {"deadline": "2027-03-02 23:59", "time_zone": "Asia/Seoul", "penalty_per_day": 0.1}
DUE, EXTENDED = "2027-03-02T06:59:00.000000-08:00", "2027-03-03T06:59:00.000000-08:00"
TWO_DAYS_LATE = "2027-03-03T07:30:00.365935-08:00"


def metadata(created, *own_dues):
    users = [{"id": 1, "assignment": {"due_date": due, "late_due_date": None}} if due else {} for due in own_dues]
    return json.dumps({"created_at": created, "assignment": {"due_date": DUE, "total_points": "120.0"}, "users": users})


def graded(text, score=100, **settings):
    if text is not None:
        Path(METADATA).write_text(text)
    course = course_with(**{"late": LATE, "manual": {"report": 20}} | settings)
    return with_lateness(Student("a", "graded", score, 100, {}, raw_score=score), course, Path("submission"))


@pytest.mark.parametrize(
    ("created", "own_dues", "score"),
    [
        ("2027-03-02T06:59:59.900000-08:00", [DUE], 100),
        ("2027-03-02T07:00:00.000000-08:00", [DUE], 88),
        (TWO_DAYS_LATE, [None], 76),
        (TWO_DAYS_LATE, [], 76),
        (TWO_DAYS_LATE, [EXTENDED], 88),
        (TWO_DAYS_LATE, [EXTENDED, EXTENDED], 88),
        (TWO_DAYS_LATE, [EXTENDED, DUE], None),
        ("2027-03-01T00:00:00-08:00", [EXTENDED, DUE], 100),
    ],
)
@pytest.mark.parametrize("late", [LATE, {"penalty_per_day": 0.1}])
def test_a_late_day_costs_a_share_of_the_whole_assignment(created, own_dues, score, late):
    student = graded(metadata(created, *own_dues), late=late)
    assert (student.score, student.max_score) == (score, 100)


def test_the_deadline_in_the_settings_comes_before_gradescopes():
    assert graded(metadata(DUE, DUE), late=LATE | {"deadline": "2027-03-01 23:59"}).score == 88


def test_a_penalty_that_reaches_a_manual_part_goes_to_a_person():
    student = graded(metadata(TWO_DAYS_LATE), score=10)
    assert student.score is None
    assert "earned 10 points, and lateness takes off 24" in student.reasons[0].text()
    assert graded(metadata(TWO_DAYS_LATE), score=10, manual={}).score == 0


@pytest.mark.parametrize("text", ["", "{}", metadata("2027-03-09T00:00:00")])
def test_a_time_that_cannot_be_read_is_not_taken_as_on_time(text):
    assert graded(text).score is None


def test_without_metadata_it_says_that_lateness_was_not_counted():
    student = graded(None)
    assert (student.score, [note.id for note in student.notes]) == (100, ["gradescope.untimed"])


@pytest.mark.parametrize(
    ("language", "line", "build_log", "verdict", "status", "is_said"),
    [
        ("java", 'javac full version "11.0.24+8"', "error", Verdict.COMPILE_ERROR, "needs_review", True),
        ("java", 'javac full version "21.0.4+7"', "error", Verdict.COMPILE_ERROR, "graded", False),
        ("c", "gcc (Ubuntu 11.4.0-1ubuntu1~22.04) 11.4.0", "", Verdict.WRONG_ANSWER, "needs_review", True),
        ("c", "gcc (Ubuntu 11.4.0-1ubuntu1~22.04) 11.4.0", "", Verdict.PASSED, "graded", True),
        ("c", "gcc (conda-forge gcc 14.3.0-4) 14.3.0", "", Verdict.WRONG_ANSWER, "graded", False),
    ],
)
def test_other_tools_never_change_a_grade_silently(language, line, build_log, verdict, status, is_said):
    task = TaskResult(language=language, build_log=build_log, cases=[CaseResult("a", "basics", False, True, verdict)])
    record, remarks = doubted(Record("graded", {"sum": task}), {language: line})
    assert (record.status, bool(remarks)) == (status, is_said)


def test_the_bundle_asks_for_the_releases_that_the_image_has(open_sandbox):
    toolchain = open_sandbox("docker").toolchain
    assert {language: release(language, line) for language, line in toolchain.items()} == IMAGE_RELEASES


def test_the_bundle_applies_the_courses_late_policy():
    settings = "tasks = ['sum']\ntask.sum.inputs = 'tests'\ntask.sum.points = 100\nmanual.report = 20\n[late]\n"
    settings += "".join(f"{key} = {value!r}\n" for key, value in LATE.items())
    tests = {"tests/a.in": "1 2\n", "tests/a.out": "3\n", "tests/b.in": "5 6\n", "tests/b.out": "11\n"}
    write_files(Path("course"), {"mazegrade.toml": settings, **tests})
    told = mazegrade("init", "course", "--gradescope", "--source", "").stderr
    assert "autograder's points to 100" in told
    assert "report, worth 20" in told
    with zipfile.ZipFile("course/gradescope.zip") as bundle:
        bundle.extractall("source")
    assert "'openjdk 21.*'" in Path("source/setup.sh").read_text()
    assert tomllib.loads(Path("source/mazegrade.toml").read_text())["late"] == LATE
    program = "print(sum(map(int, input().split())))\n"
    write_files(Path(), {"submission/sum.py": program, METADATA: metadata(TWO_DAYS_LATE, DUE)})
    done = mazegrade("check", "submission", "--format", "gradescope", "--config", "source/mazegrade.toml")
    report = json.loads(done.stdout)
    assert report["score"] == 76
    assert report["output"].startswith("-24: Days late: 2")
