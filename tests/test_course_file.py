"""A course of three weeks, of three kinds, that share their settings, their rubric and their slip days."""

import csv
import itertools
import random
import shutil
from contextlib import chdir
from datetime import timedelta
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner
from helpers import ROOT, results_in, write_files
from reviewer import seated

from grader.cli import main
from grader.course.decisions import Decisions, Timing
from grader.course.lateness import Policy
from grader.course.settings import LatePolicy, load_course
from grader.support.errors import InputError

STUDENTS = "1", "2", "3"
WEEKS = "hw1", "hw2", "hw3"
COURSE = """assignments = ["hw1", "hw2", "hw3"]  # in order
[intake]
roster = "roster.csv"
[late]
penalty_per_day = 0.1
slip_days = 3
[rubric]
"Leaks memory" = -2
"""
STACK = "class Stack:\n    def __init__(self): self.a = []\n    def push(self, x): self.a.append(x)\n"
STACK += "    def pop(self): return self.a.pop()\n"
TASKS = {  # the keys, the course's files, and a right program
    "hw1": ('inputs = "tests"', {"tests/a.in": "2", "tests/a.out": "4"}, "print(2 * int(input()))"),
    "hw2": ('implements = "Stack"\nsolution = "solution"', {"solution/work.py": STACK}, STACK),
    "hw3": (
        'unit_tests = "tests"\nsolution = "solution"',
        {"tests/test_it.py": "from work import two\nassert two() == 2", "solution/work.py": "def two(): return 2"},
        "def two(): return 1 + 1",
    ),
}


@pytest.fixture
def run(any_sandbox, tmp_path):
    write_files(tmp_path, {"course.toml": COURSE, "roster.csv": "id\n1\n2\n3\n4\n"})
    for week, (keys, files, program) in TASKS.items():
        settings = f'extends = "../course.toml"\n[task.work]\npoints = 100\n{keys}\n'
        write_files(tmp_path / week, files | {"mazegrade.toml": settings})
        write_files(tmp_path / week, {f"class/{id}/work.py": f"{program}\n# {id}\n" for id in STUDENTS})

    def run(folder, *arguments, statuses=(0,)):
        more = ["class", "--sandbox", any_sandbox.backend.name] if arguments[0] == "grade" else []
        with chdir(folder):
            done = CliRunner().invoke(main, [*arguments, *more])
        assert done.exit_code in statuses, done.output
        return done.output

    return run


def set_late(week, days):
    Path(week, "adjustments.csv").write_text(
        "id,days late\n" + "".join(f"{id},{count}\n" for id, count in days.items())
    )


def sheet(run):
    run(".", "term", "course.toml", "--out", "term.csv", statuses=(0, 3))
    return {row.pop("id"): row for row in csv.DictReader(Path("term.csv").read_text("utf-8-sig").splitlines())}


def scores_in(week):
    with chdir(week):
        return {id: student["score"] for id, student in results_in().items()}


def test_slip_days_are_spent_in_the_order_of_the_term_and_the_ta_hears_of_a_change(run):
    set_late("hw1", {"1": 2})
    set_late("hw2", {"1": 2, "2": 1})
    assert "no slip days are counted for them yet: hw1" in run("hw2", "grade")
    assert scores_in("hw2") == {"1": 100, "2": 100, "3": 100}
    assert "Slip days have changed scores in hw2: 1 100 -> 90" in run("hw1", "grade")
    assert scores_in("hw2") == {"1": 90, "2": 100, "3": 100}
    assert "Slip days have changed" not in run("hw1", "grade")
    assert "Slip days left after this assignment: 2" in Path("hw2/mazegrade-report/feedback/2.html").read_text("utf-8")

    rows = sheet(run)
    assert rows["1"] == {"hw1": "100", "hw2": "90", "hw3": "", "slip days left": "0", "name": "", "total": ""}
    assert rows["4"] == {"hw1": "", "hw2": "", "hw3": "", "slip days left": "3", "name": "", "total": ""}
    run("hw3", "grade")
    run(".", "term", "--out", "term.xlsx")
    assert list(openpyxl.load_workbook("term.xlsx")["Term"].values)[1] == ("1", 100, 90, 100, 0, None, 290)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_term_in_any_order_gives_the_scores_of_a_model(run, seed):
    dice, late, graded = random.Random(seed), {week: dict.fromkeys(STUDENTS, 0) for week in WEEKS}, set()
    for _ in range(14):
        week, student = dice.choice(WEEKS), dice.choice(STUDENTS)
        if week in graded and dice.random() < 0.7:
            late[week][student] = dice.randrange(5)
            with chdir(week), seated(Path("mazegrade-report"), "ta") as ta:
                ta.save(student=student, what="days-late", number=late[week][student])
        else:
            run(week, "grade")
            graded.add(week)
        for id, row in itertools.islice(sheet(run).items(), len(STUDENTS)):
            left = 3
            for each in WEEKS:
                used = min(left, late[each][id])
                left -= used
                assert row[each] == (str(100 - 10 * (late[each][id] - used)) if each in graded else "")
            assert row["slip days left"] == str(left)


def test_each_member_of_a_team_spends_their_own(run):
    set_late("hw1", {"1": 3})
    write_files(Path(), {"hw2/teams.csv": "id,team\n1,pair\n2,pair\n"})
    settings = Path("hw2/mazegrade.toml")
    settings.write_text(settings.read_text() + '[intake]\nroster = "teams.csv"\n')
    Path("hw2/class/1").rename("hw2/class/pair")
    shutil.rmtree("hw2/class/2")
    set_late("hw2", {"pair": 2})
    run("hw1", "grade")
    run("hw2", "grade")
    assert scores_in("hw2") == {"1": 80, "2": 100, "3": 100}


def test_the_rubric_is_written_once_and_an_item_of_the_desk_can_join_it(run):
    for week in "hw1", "hw3":
        run(week, "grade")
        with chdir(week), seated(Path("mazegrade-report"), "ta") as ta:
            if week == "hw1":
                ta.save("/item", text="No comments", number="-1.5", student="2")
                assert b"Keep for the course" in ta.get("/rubric").data
                ta.save("/keep-item", key=list(ta.desk.rubric)[1])
            assert b"No comments" in ta.get("/student", student="1").data
            assert "Leaks memory" in ta.save(student="1", what="rubric", key=next(iter(ta.desk.rubric)))
            assert ta.score("1") == 98
    assert Path("course.toml").read_text() == COURSE + '"No comments" = -1.5\n'

    Path("course.toml").write_text(COURSE.replace("-2", "-20"))
    assert [sheet(run)["1"][week] for week in WEEKS] == ["98", "", "98"]
    assert "Leaks memory × 2" in Path("term.html").read_text("utf-8")
    assert "counts -2 in this assignment" in run("hw1", "grade")


def test_a_week_that_must_be_graded_again_has_no_scores(run):
    run("hw1", "grade")
    run("hw3", "grade")
    write_files(Path("hw1"), {"tests/b.in": "3", "tests/b.out": "6"})
    assert "hw1 has no scores" in run(".", "term", statuses=(3,))
    assert sheet(run)["1"]["hw1"] == ""


def test_init_starts_a_course_and_adds_each_next_week(any_sandbox):
    solution = ROOT / "examples/queue/python/solution/circular_queue.py"
    for arguments in ["--course"], ["--solution", str(solution)], ["final"], ["hw1"]:
        options = ["--source", "git+https://example.com/m", "--sandbox", any_sandbox.backend.name]
        done = CliRunner().invoke(main, ["init", *arguments, *options])
        assert done.exit_code == 0, done.output
    course = load_course(Path("hw2/mazegrade.toml"))
    assert (list(course.term), list(course.tasks)) == (["hw1", "hw2", "final"], ["circular-queue"])
    assert "extends" not in Path("hw2/template/mazegrade.toml").read_text("utf-8")


@pytest.mark.parametrize(
    ("settings", "minutes", "share"),
    [
        ({"penalty_per_hour": 0.02}, 61, 0.04),
        ({"penalty_per_hour": 0.02, "cap": 0.3}, 9000, 0.3),
        ({"steps": {"1": 0.1, "3": 0.5}}, 0, 0),
        ({"steps": {"1": 0.1, "3": 0.5}}, 1440, 0.1),
        ({"steps": {"1": 0.1, "3": 0.5}}, 1441, 0.5),
        ({"steps": {"1": 0.1, "3": 0.5}}, 3 * 1440 + 1, 1),
    ],
)
def test_lateness_goes_by_the_hour_or_by_steps(settings, minutes, share):
    policy = Policy.of(LatePolicy(**settings))
    assert policy.share(policy.lateness(Decisions("", Timing(late_by=timedelta(minutes=minutes))))) == share


def test_a_slip_day_makes_24_hours_free():
    policy = Policy.of(LatePolicy(penalty_per_hour=0.01))
    assert policy.share(policy.lateness(Decisions("", Timing(late_by=timedelta(hours=26)))).less(1)) == 0.02


@pytest.mark.parametrize(
    ("course", "own", "cause"),
    [
        ("[task.x]\npoints = 1", "", "belongs in one assignment"),
        ('assignments = ["hw", "hw/"]', "", "is there twice"),
        ("late = { penalty_per_day = 0.1, steps = { 1 = 0.1 } }", "", "two kinds of penalty"),
        ("late.steps = { one = 0.1 }", "", "whole number of days"),
        ("late.slip_days = 2", "", "is not among them"),
        ('assignments = ["hw"]', "late.slip_days = 1", "for the whole term"),
    ],
)
def test_a_mistake_in_a_course_is_named(tmp_path, course, own, cause):
    write_files(tmp_path, {"course.toml": course, "hw/mazegrade.toml": f'extends = "../course.toml"\n{own}'})
    with pytest.raises(InputError, match=cause):
        load_course(Path("hw/mazegrade.toml"))
