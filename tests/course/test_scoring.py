import pytest
from helpers import course_with, sample, verdicts

from grader.course.scoring import score_student
from grader.engine.exact import first_difference, is_exact
from grader.record import Evidence, NearMiss, Record
from grader.reports.findings import difference_lines
from grader.results import CaseResult, Difference, Mistake, RuleFinding, Suspect, TaskResult, Verdict
from grader.support.messages import message

ALL_PASSED = dict.fromkeys(["basics", "shapes", "search", "capacity", "no-path"], "passed")
ALL_WRONG = dict.fromkeys(ALL_PASSED, "wrong_answer")


def result(by_group, **found):
    cases = [
        CaseResult(group, group, False, group != "no-path", Verdict(verdict)) for group, verdict in by_group.items()
    ]
    return TaskResult(cases=cases, **found)


def scored(task, settings=None, status="graded", **evidence):
    record = Record(status, {"dfs": task}, {"dfs": Evidence(**evidence)})
    return score_student("a", record, course_with(tasks=["dfs"], **settings or {}))


def score(by_group, settings=None, **found):
    return scored(result(by_group, **found), settings).score


def near_miss(edited):
    return NearMiss(Suspect("dfs.c", 1, "bound"), "", "", edited)


@pytest.mark.parametrize(
    ("changes", "points"),
    [
        ({}, 50),
        ({"no-path": "time_limit"}, 40),
        ({"basics": "wrong_format"}, 50 - 3 - 0.5),
        ({"capacity": "other_order"}, 50 - 2.5 - 1.25),
        (dict.fromkeys(["basics", "shapes", "search", "capacity"], "wrong_answer"), 0),
    ],
)
def test_groups_are_weighed_and_giving_up_does_not_pay(changes, points):
    assert score(ALL_PASSED | changes) == points


def test_a_course_sets_points_weights_and_credit():
    settings = {"dfs": {"points": 10, "weights": {"no-path": 0, "basics": 50}}, "credit": {"wrong_format": 0.5}}
    assert score(ALL_PASSED | {"basics": "wrong_format"}, settings) == 7.5


def test_one_output_for_every_maze_earns_nothing():
    assert score(ALL_PASSED, same_output=True) == 0


def test_a_group_that_a_source_maze_cannot_express_is_scaled_or_lost():
    without_capacity = {group: verdict for group, verdict in ALL_PASSED.items() if group != "capacity"}
    assert score(without_capacity, maze_source="source") == 50
    assert score(without_capacity, {"source_mazes": {"missing_groups": "zero"}}, maze_source="source") == 45
    assert score(without_capacity, {"source_mazes": {"missing_groups": "zero"}}, maze_source="input") == 50


@pytest.mark.parametrize(("missing_groups", "note"), [("scale", "note.groups-scaled"), ("zero", "note.groups-zero")])
def test_the_student_is_told_of_a_group_that_was_not_tested(missing_groups, note):
    settings = {"source_mazes": {"missing_groups": missing_groups}}
    task = scored(result({"basics": "passed"}, maze_source="source"), settings).tasks["dfs"]
    assert [each.id for each in task.notes] == [note]
    assert task.missing_groups == ["shapes", "search", "capacity", "no-path"]
    assert scored(result(ALL_PASSED, maze_source="source"), settings).tasks["dfs"].notes == []


def test_a_named_mistake_changes_the_score_only_if_the_course_says_so():
    wrong, mistakes = dict.fromkeys(ALL_PASSED, "wrong_answer"), [Mistake("missing-cell", message("any"))]
    assert score(wrong, mistakes=mistakes) == 0
    assert score(wrong, {"dfs": {"minimum_share": {"missing-cell": 0.6}}}, mistakes=mistakes) == 30


@pytest.mark.parametrize(("status", "as_run"), [("needs_review", 50), ("not_graded", None)])
def test_only_a_graded_student_has_a_score(status, as_run):
    student = scored(result(ALL_PASSED), status=status)
    assert (student.status, student.score, student.raw_score, student.score_as_run) == (status, None, None, as_run)


def test_a_task_that_did_not_run_has_no_score_as_run():
    student = score_student("a", Record("needs_review", evidence={"dfs": Evidence()}), course_with())
    assert student.score_as_run is None
    assert [(task.score, task.needs_review) for task in student.tasks.values()] == [(None, True), (None, False)]


MISTAKE_SHARE = {"dfs": {"minimum_share": {"missing-cell": 0.6}}}
NEAR_MISS_SHARE = {"near_misses": {"minimum_share": 0.6}}
MOSTLY_PASSED = ALL_PASSED | {"no-path": "crashed"}


@pytest.mark.parametrize(
    ("verdicts", "settings", "evidence", "expected"),
    [
        (ALL_WRONG, MISTAKE_SHARE, {"is_complete": False}, ("not_graded", None)),
        (ALL_WRONG, MISTAKE_SHARE, {}, ("graded", 0)),
        (ALL_WRONG, {}, {"is_complete": False}, ("graded", 0)),
        (MOSTLY_PASSED, MISTAKE_SHARE, {"is_complete": False}, ("graded", 40)),
        (ALL_WRONG, NEAR_MISS_SHARE, {}, ("not_graded", None)),
        (ALL_WRONG, NEAR_MISS_SHARE, {"near_misses": []}, ("graded", 0)),
        (MOSTLY_PASSED, NEAR_MISS_SHARE, {}, ("graded", 40)),
    ],
)
def test_a_fault_of_ours_that_could_cost_a_minimum_share_gives_no_score(verdicts, settings, evidence, expected):
    student = scored(result(verdicts), settings, **evidence)
    assert (student.status, student.score) == expected


@pytest.mark.parametrize(
    ("verdicts", "edited", "points", "edited_score"),
    [
        (ALL_WRONG, result(ALL_PASSED), 30, 50),
        (MOSTLY_PASSED, result(ALL_PASSED), 40, 50),
        (ALL_WRONG, result(MOSTLY_PASSED), 0, 40),
        (ALL_WRONG, result(ALL_PASSED, needs_review=True), 0, None),
        (ALL_WRONG, None, 0, None),
    ],
)
def test_a_near_miss_earns_its_share_only_if_the_edit_makes_all_right(verdicts, edited, points, edited_score):
    student = scored(result(verdicts), NEAR_MISS_SHARE, near_misses=[near_miss(edited)])
    assert (student.score, student.tasks["dfs"].edited_scores) == (points, [edited_score])


@pytest.mark.parametrize(("tell_students", "count"), [(True, 1), (False, 0)])
def test_a_course_can_keep_near_misses_from_students(tell_students, count):
    settings = {"near_misses": {"tell_students": tell_students}}
    assert len(scored(result(ALL_WRONG), settings, near_misses=[near_miss(None)]).tasks["dfs"].suspects) == count


@pytest.mark.parametrize(
    ("verdicts", "state", "points"),
    [(ALL_PASSED, "broken", 25), (ALL_PASSED, "undecided", 50), (ALL_PASSED, "kept", 50), (ALL_WRONG, "broken", 0)],
)
def test_only_a_broken_rule_costs_points_and_only_those_that_are_left(verdicts, state, points):
    settings = {"dfs": {"rules": {"no-recursion": 0.5}}}
    rules = {"no-recursion": RuleFinding("no-recursion", state)}
    assert scored(result(verdicts), settings, rules=rules).score == points


def test_a_minimum_share_never_lowers_a_score():
    assert score(MOSTLY_PASSED, MISTAKE_SHARE, mistakes=[Mistake("missing-cell", message("any"))]) == 40


def test_line_ends_and_trailing_space_count_only_when_strict():
    assert is_exact(b"a  \r\nb\r\n\r\n", b"a\nb \n", strict=False)
    assert not is_exact(b"a\r\n", b"a\n", strict=True)
    assert not is_exact(b"\na\n", b"a\n", strict=False)


def test_the_first_difference_is_shown_with_nothing_invisible():
    difference = first_difference("ok\na\u00a0b\t\x1b\n".encode(), b"ok\na b\n", strict=False)
    assert (difference.line, difference.column) == (2, 2)
    assert [line.split()[-1] for line in difference_lines(difference, "en")[1:]] == ["a·b", r"a\xa0b\t\x1b"]
    assert first_difference(b"ok\n", b"ok\nmore\n", strict=False) == Difference(2, 1, "more", None)


def test_a_letter_in_pieces_does_not_look_like_the_whole_one():
    difference = first_difference("nai\u0308ve".encode(), "na\u00efve".encode(), strict=False)
    assert [line.split()[-1] for line in difference_lines(difference, "en")[1:]] == ["na\u00efve", r"nai\u0308ve"]


def test_of_several_named_mistakes_the_lowest_share_holds():
    wrong = dict.fromkeys(ALL_PASSED, "wrong_answer")
    mistakes = [Mistake(name, message("any")) for name in ("missing-cell", "zero-based")]
    assert score(wrong, {"dfs": {"minimum_share": {"missing-cell": 0.6, "zero-based": 0.2}}}, mistakes=mistakes) == 10
    assert score(wrong, {"dfs": {"minimum_share": {"missing-cell": 0.6}}}, mistakes=mistakes) == 0


@pytest.mark.parametrize(("strict", "verdict"), [(False, "passed"), (True, "wrong_format")])
def test_a_strict_course_counts_a_final_blank_line(grade, strict, verdict):
    student = grade({"dfs.py": sample("right-python/dfs.py") + "\nprint()\n"}, tasks=["dfs"], strict=strict)
    assert set(verdicts(student.tasks["dfs"]).values()) == {verdict}
