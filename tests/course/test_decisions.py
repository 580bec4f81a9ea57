"""From the decision files to the final grade. The findings are made up, so that no program has to run."""

import shutil
from itertools import count
from pathlib import Path

import pytest
from helpers import DATA
from hypothesis import given
from hypothesis import strategies as st

from grader.course.decision_files import FOLDER
from grader.course.journal import Action, Change, Journal, seed_mark
from grader.course.settings import course_from
from grader.grading.classroom import Finished
from grader.grading.plan import Plan
from grader.grading.reruns import Rerun
from grader.grading.setup import load_setup
from grader.lms.submission import Handin, Intake, Submission
from grader.record import Record
from grader.reports.changes import score_changes
from grader.results import CaseResult, Results, TaskResult, Verdict
from grader.support.errors import InputError
from grader.support.messages import message

SETTINGS = {"tasks": ["dfs"], "dfs": {"points": 100}, "manual": {"report": 20}, "late": {"penalty_per_day": 0.1}}
FILES = "f1"
_ids = count(1)


def decide(what=None, key="", by="kim", undoes=(), seed="", student="007", files=FILES, **values):
    changes = (Change(what, student, key, files=files, **values),) if what else ()
    id = f"{next(_ids):06}"
    journal().append(Action(1, id, by, id, seed, changes, undoes=undoes), by)
    return id


def journal(folder=None):
    return Journal(folder or Path.cwd(), "mazegrade.toml")


def plan(files=FILES, **settings):
    setup = load_setup(course_from(SETTINGS | settings, Path.cwd()))
    return Plan(setup, Intake([Submission("007", Handin)]), files={"007": files})


def graded(verdict=Verdict.WRONG_FORMAT, files=FILES, in_doubt=False, **settings):
    """The task earns 80 points, or 100 if it has `PASSED`."""
    task = TaskResult(cases=[CaseResult("maze", "basics", False, True, verdict)], needs_review=in_doubt)
    reasons = [message("review.unreadable", task="dfs")] if in_doubt else []
    record = Record("needs_review" if in_doubt else "graded", {"dfs": task}, reasons=reasons)
    made = plan(files, **settings)
    [student] = made.final_grades(Finished(made.to_run[0], record), [])
    for sentence in [*student.notes, *student.reasons]:
        assert sentence.text("en") != sentence.text("ko")
    if student.score is not None:
        assert student.score == pytest.approx((student.raw_score or 0) + sum(a.points for a in student.adjustments))
    return student


def ids(messages):
    return [each.id for each in messages]


@pytest.fixture
def marked():
    return decide("part", "report", number=15)


def test_the_files_of_format_1_still_give_the_same_grade():
    shutil.copytree(DATA / "decisions-format-1", FOLDER)
    student = graded(in_doubt=True)
    assert (student.score, student.max_score) == (80 + 18 - 2 - 3 - 12, 120)
    assert (student.comment, student.line_comments[0].text) == ("Well done", "여기를 보세요")
    assert not student.notes
    made = plan()
    assert made.rerun(made.to_run[0]) == Rerun({"dfs": "new.c"}, {"new.c": "int main(void) {}\n"})
    assert list(made.setup.journal.standing("008")) == [("adjust", "g1")]


def test_an_unmarked_part_is_no_score_and_a_zero_is_one():
    student = graded()
    assert (student.status, student.score, student.is_unmarked) == ("needs_review", None, True)
    decide("part", "report", number=0)
    assert graded().score == 80


def test_a_mark_above_what_the_part_is_now_worth_is_no_score(marked):
    assert graded(manual={"report": 10}).score is None


def test_relative_marks_survive_a_regrade_and_follow_their_item(marked):
    item = decide("item", "i", student="", number=-2, text="No comments")
    decide("rubric", "i")
    decide("adjust", number=5)
    decide("days-late", number=1)
    assert (graded().score, graded(Verdict.PASSED).score) == (86, 106)
    changed = decide("item", "i", student="", number=-4, text="No comments", replaces=(item,))
    assert graded().score == 84
    decide("item", "i", student="", withdrawn=True, replaces=(changed,))
    assert graded().score == 88


def test_a_score_is_never_negative(marked):
    decide("adjust", number=-120)
    assert graded().score == 0


@pytest.mark.parametrize(
    ("key", "under", "score", "flag"), [("", 95, 60, "flag.total-moved"), ("dfs", 80, 75, "flag.task-moved")]
)
def test_an_override_stands_and_is_flagged_when_the_score_under_it_moves(marked, key, under, score, flag):
    decide("override", key, number=60, under=under)
    before, after = graded(), graded(Verdict.PASSED)
    assert (before.score, ids(before.flags), after.score, ids(after.flags)) == (score, [], score, [flag])
    [change] = score_changes(Results(1, "none", [before]), [after], set(), False) or [None]
    assert (change and change.causes[0].text()) == (None if key else "dfs: 80 -> 100")


def test_the_adjustments_file_has_the_same_marks_and_never_disagrees_in_silence():
    Path("adjustments.csv").write_text("id,report,adjust\n007,12,-1.5\n")
    assert graded().score == 90.5
    decide("part", "report", number=15)
    assert (graded().score, ids(graded().reasons)) == (None, ["flag.two-places"])


def test_two_reviewers_who_disagree_withhold_the_score_until_one_has_seen_both(marked):
    same = decide("part", "report", by="lee", number=15)
    assert graded().score == 95
    other = decide("part", "report", by="lee", number=18, replaces=(same,))
    assert graded().score is None
    assert "kim, lee conflict on the mark for report" in graded().reasons[-1].text()
    decide("part", "report", number=17, replaces=(marked, other))
    assert graded().score == 97


def test_an_undo_brings_back_the_earlier_value_and_can_be_undone(marked):
    undo = decide(undoes=(decide("part", "report", number=3, replaces=(marked,)),))
    assert graded().score == 95
    decide(undoes=(undo,))
    assert graded().score == 83


def test_after_a_resubmission_a_mark_waits_and_an_acceptance_lapses(marked):
    decide("accept", "dfs", under=80)
    assert graded(in_doubt=True).score == 95
    assert graded(in_doubt=True, files="f2").score is None
    student = graded(files="f2")
    assert (student.score, len(student.moved), ids(student.flags)) == (None, 1, ["flag.lapsed"])


def test_another_seed_and_an_unknown_student_are_told(monkeypatch):
    decide("note", by="lee", text="?", seed=seed_mark("theirs"))
    monkeypatch.setenv("MAZEGRADE_SEED", "theirs")
    assert not plan().journal_notes()
    monkeypatch.setenv("MAZEGRADE_SEED", "mine")
    decide("note", student="008", files="other", text="?")
    assert ids(plan().journal_notes()) == ["journal.other-seed", "journal.nobody"]


def test_a_line_that_a_kill_cut_anywhere_costs_only_itself(marked):
    path = Path(FOLDER, "kim.jsonl")
    before = path.read_bytes()
    decide("comment", text="한글")
    whole = path.read_bytes()
    for end in range(len(before) + 1, len(whole), 2):
        path.write_bytes(whole[:end])
        is_whole = end == len(whole) - 1
        assert journal().cut_short == (set() if is_whole else {"kim.jsonl"})
        decide("adjust", number=1)
        assert path.read_bytes().startswith(whole[:end])
        assert len(journal().actions) == 2 + is_whole


@pytest.mark.parametrize(
    ("line", "problem"), [(b'{"format":3}', "a later mazegrade"), (b"{", "damaged"), (b'{"format":1}', "damaged")]
)
def test_a_line_that_cannot_be_read_stops_the_run(marked, line, problem):
    Path(FOLDER, "lee.jsonl").write_bytes(line + b"\n")
    with pytest.raises(InputError, match=f"lee.jsonl, line 1: .*{problem}"):
        graded()


LINES = [line for path in sorted(DATA.glob("decisions-format-1/*")) for line in path.read_bytes().splitlines()]


@given(st.permutations([*LINES, *LINES[:3], b"<<<<<<< HEAD", b"======="]), st.sampled_from([b"\n", b"\r\n"]))
def test_no_way_of_merging_the_files_changes_what_stands(tmp_path_factory, lines, ending):
    def standing(*files):
        folder = tmp_path_factory.mktemp("course")
        (folder / FOLDER).mkdir()
        for at, each in enumerate(files):
            (folder / FOLDER / f"{at}.jsonl").write_bytes(ending.join([*each, b""]))
        return [journal(folder).standing(student) for student in ("", "007", "008")]

    assert standing(lines[:9], lines[9:]) == standing(LINES)
