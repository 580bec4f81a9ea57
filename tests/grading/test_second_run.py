"""What a later run in the same folder makes of the decisions of an earlier one."""

from pathlib import Path

import pytest
from click.testing import CliRunner
from helpers import results_in, write_files
from reviewer import seated

from grader.cli import main
from grader.course.adjustments import read_adjustments
from grader.course.settings import load_course

REPORT = Path("mazegrade-report")
RIGHT, HALF_RIGHT = "print(2 * int(input()))", "print(2 + int(input()))"
TESTS = {"tests/a.in": "2\n", "tests/a.out": "4\n", "tests/b.in": "5\n", "tests/b.out": "10\n"}


def run(*arguments):
    done = CliRunner().invoke(main, arguments)
    assert done.exit_code in (0, 3) and "Error" not in done.output, done.output
    return done.output


def hand_in(students, program):
    write_files(Path("class"), {f"{student}/double.py": f"{program}  # {student}\n" for student in students})


def scores():
    return [student["score"] for student in results_in().values()]


@pytest.fixture
def regrade(any_sandbox):
    """Three students earn 50 each. The first has 90 from the desk, and the second 10 more from a cell."""

    def with_settings(settings=""):
        Path("mazegrade.toml").write_text(f'{settings}\n[task.double]\ninputs = "tests"\npoints = 100\n')
        return run("grade", "class", "--sandbox", any_sandbox.backend.name, "--jobs", "1")

    write_files(Path(), TESTS | {"adjustments.csv": "id,adjust\n2,10\n"})
    hand_in("123", HALF_RIGHT)
    with_settings()
    with seated(REPORT, "kim") as kim:
        kim.save(student="1", what="override", key="", number="90")
    return with_settings


def test_last_weeks_file_handed_in_again_does_not_bring_last_weeks_marks(regrade):
    regrade('title = "Week 1"')
    assert scores() == [90, 60, 50]
    hand_in("23", RIGHT)
    regrade('title = "Week 2"')
    assert scores() == [None, None, 100]
    run("decisions", "drop")
    assert scores() == [50, 100, 100]


def test_one_resubmission_and_a_new_title_leave_the_others_their_marks(regrade):
    hand_in("3", RIGHT)
    regrade('title = "Week 1"')
    assert scores() == [90, 60, 100]


def test_a_cell_typed_just_before_a_resubmission_waits(regrade):
    Path("adjustments.csv").write_text("id,adjust\n2,10\n3,-20\n")
    hand_in("3", RIGHT)
    regrade()
    assert scores() == [90, 60, None]
    run("decisions", "keep")
    assert scores() == [90, 60, 80]


def test_a_dropped_cell_stays_dropped_when_its_file_is_renamed(regrade):
    hand_in("2", f"{HALF_RIGHT}  # again")
    regrade()
    run("decisions", "drop")
    Path("adjustments.csv").rename("week1.csv")
    regrade('adjustments = "week1.csv"')
    assert scores() == [90, 50, 50]


@pytest.mark.parametrize(("rows", "due"), [("2,10\n3,-5\n", [50, None, 45]), ("2,7\n", [50, 57, 50])])
def test_the_cells_of_a_copied_file_belong_to_the_first_assignment(regrade, any_sandbox, rows, due):
    settings = Path("mazegrade.toml").read_text()
    write_files(Path(), {"week2.toml": f'adjustments = "week2.csv"\n{settings}', "week2.csv": f"id,adjust\n{rows}"})
    hand_in("123", f"{HALF_RIGHT}  # week 2")
    run("grade", "class", "--config", "week2.toml", "--sandbox", any_sandbox.backend.name)
    assert scores() == due


def test_a_cell_is_the_same_when_its_accents_are_saved_another_way():
    ids = []
    for comment in "caf\u00e9", "cafe\u0301":
        Path("adjustments.csv").write_text(f"id,comment\n1,{comment}\n", "utf-8")
        ids.append(read_adjustments(load_course(None)).cell_ids)
    assert ids[0] == ids[1] != set()


def test_export_tells_of_a_row_or_a_column_that_it_did_not_use(regrade):
    Path("adjustments.csv").write_text("id,adjust,penalty\n22,10,\n3,,5\n")
    said = run("export", "--out", "grades.xlsx")
    assert "no submission has the id 22" in said
    assert "the column penalty was not read" in said


def test_a_regrade_lists_the_changes_that_are_not_the_new_decisions(regrade):
    Path("adjustments.csv").write_text("id,adjust\n2,10\n3,-5\n")
    assert "Changed since" not in regrade()
    assert scores() == [90, 60, 45]
    with seated(REPORT, "kim") as kim:
        kim.save(student="1", what="override", key="", number="80")
    Path("adjustments.csv").write_text("id,adjust\n2,10\n3,-6\n")
    assert "Changed since the last run (1):\n  3: 45 -> 44" in regrade()
