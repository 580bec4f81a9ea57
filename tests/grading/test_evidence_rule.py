"""A low score is final only with evidence. Anything else needs review, for the true reason."""

import pytest
from helpers import PROGRAMS, changed, course_with, sample, verdicts

from grader.course.scoring import score_student
from grader.grading.cache import Cache
from grader.grading.student import Detail, Grader, grade_student
from grader.grading.suite import Suite
from grader.languages.attempt import BuildMode
from grader.lms.download.folders import read_folder
from grader.lms.submission import Handin
from grader.programs.build import Builder
from grader.support.errors import GraderFault

RIGHT = (PROGRAMS / "mistakes" / "dfs.py").read_text("utf-8")
READING = "rows, cols = map(int, input().split())\nmaze = [input().split() for _ in range(rows)]\n"


def files_of(name):
    return read_folder(PROGRAMS / "as-handed-in" / name).sources


def ids(messages):
    return [each.id for each in messages]


@pytest.fixture
def record_of(any_sandbox):
    def run(files, detail=None, **settings):
        grader = Grader(Suite(course_with(**settings), None), any_sandbox.backend, any_sandbox.toolchain, detail)
        return grade_student(grader, Handin(files), {})

    return run


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("array-of-walls", "review.other-input"),
        ("held-maze-and-prompts", "review.maze-invalid"),
        ("one-is-open", "review.inverted"),
        ("random-maze", "review.random-input"),
        ("stack-on-the-bfs-grid", "review.maze-symbols"),
        ("visit-order-only", "review.other-view"),
    ],
)
def test_a_program_that_was_not_understood_needs_review(grade, name, reason):
    student = grade(files_of(name))
    assert (student.status, student.score, ids(student.reasons)) == ("needs_review", None, [reason])
    [task] = [task for task in student.tasks.values() if task.needs_review]
    assert student.score_as_run == task.score < 50
    assert not task.mistakes
    assert not any(case.wrong_step for case in task.cases)
    assert student.reasons[0].text("ko")


UNDERSTOOD_BADLY = {
    "review.unreadable": changed(RIGHT, 'print(f"{r + 1:2}{c + 1:5}")', 'print("abcdefg"[r % 7], "hijklmn"[c % 7])'),
    "review.other-file": changed(RIGHT, READING, 'rows = cols = 3\nmaze = open("/home/me/m.txt").read()\n'),
    "review.other-input": changed(RIGHT, "found = walk(0, 0)", 'found = walk(int(input("From row? ")) - 1, 0)'),
    "review.own-input": changed(RIGHT, READING, 'rows = cols = 9\nmaze = [["0"] * cols for _ in range(rows)]\n'),
    "review.inverted": changed(RIGHT, '== "0"', '== "1"'),
    "review.only-outcome": RIGHT.partition("if found:")[0] + 'print("Solved" if found else "No path")',
    "lacks.library": "import scipy\n" + RIGHT,
}


@pytest.mark.parametrize("reason", UNDERSTOOD_BADLY)
def test_each_kind_has_its_own_reason(grade, reason):
    assert ids(grade({"dfs.py": UNDERSTOOD_BADLY[reason]}, tasks=["dfs"]).reasons) == [reason]


AT_FAULT = {
    "a syntax error": RIGHT + "if",
    "a crash after reading": changed(RIGHT, "found = walk(0, 0)", 'print("Searching")\nfound = 1 // 0'),
    "a wrong search": changed(RIGHT, "if free(r + dr, c + dc):", "if free(r + dr, c + dc) and r < 1:"),
    "a search that never moves": changed(RIGHT, "found = walk(0, 0)", "found = False"),
    "no output": READING,
    "an echo": READING + "for row in maze:\n    print(*row)\n",
    "no attempt": READING + 'print("TODO")\n',
    "a greeting": 'print("hello")\n',
}


@pytest.mark.parametrize("fault", AT_FAULT)
def test_review_is_no_dumping_ground(grade, fault):
    student = grade({"dfs.py": AT_FAULT[fault]}, tasks=["dfs"])
    assert student.status == "graded", student.reasons
    assert student.score < 15


def test_a_review_keeps_the_source_and_both_streams(record_of):
    program = UNDERSTOOD_BADLY["review.unreadable"] + '\nprint("done", file=sys.stderr)\n'
    evidence = record_of({"dfs.py": program.encode()}, tasks=["dfs"]).evidence["dfs"]
    assert evidence.sources == {"dfs.py": program}
    assert evidence.transcript.output.startswith("< Path >\nrow col\na h\n")
    assert evidence.transcript.errors == "done\n"


@pytest.mark.parametrize(
    ("name", "score", "note"),
    [
        ("banner", 40, None),
        ("java-two-scanners", 50, "habit.two-readers"),
        ("rewind-stdin", 50, "habit.clears-input"),
        ("uninitialised-flag", 50, None),
    ],
)
def test_a_right_program_keeps_its_points(grade, name, score, note):
    student = grade(files_of(name), tasks=["dfs"])
    assert student.score == score
    assert ids(student.tasks["dfs"].notes) == ([note] if note else [])


def test_check_names_an_unset_variable(record_of):
    [note] = record_of(files_of("uninitialised-flag"), Detail(), tasks=["dfs"], dfs={"rules": {}}).tasks["dfs"].notes
    assert note.id == "note.unset"
    assert note.values["variables"].startswith("found (dfs.c:22)")


def test_a_log_above_a_wrong_path_earns_nothing(grade):
    task = grade(files_of("log-above-a-wrong-path"), tasks=["dfs"]).tasks["dfs"]
    assert verdicts(task)["handout"] == "wrong_answer"
    assert task.score < 5


def test_a_slip_in_the_table_of_moves_is_not_called_another_order(grade):
    task = grade(files_of("direction-table-typo"), hidden=True, tasks=["dfs"]).tasks["dfs"]
    assert task.score < 50
    assert task.mistakes == []


def test_a_misread_maze_is_not_blamed_on_the_search(grade):
    task = grade(files_of("scanf-reads-spaces"), tasks=["bfs"]).tasks["bfs"]
    assert task.score == 0
    assert {case.wrong_step.message.id for case in task.cases if case.wrong_step} <= {
        "step.no-steps",
        "step.other-maze",
    }


def test_the_example_has_the_line_of_an_overrun(record_of):
    case = record_of(files_of("array-one-too-small"), Detail(), tasks=["dfs"]).evidence["dfs"].example.case
    assert case.site.meaning.id == "crash.overrun"


def test_the_excerpt_stands_at_the_wrong_step_and_not_at_a_prompt(record_of):
    example = record_of(files_of("prompt-and-late-error"), Detail(), tasks=["dfs"]).evidence["dfs"].example
    row, col = example.case.wrong_step.cell
    assert example.case.difference.actual.split() == [str(row + 1), str(col + 1)]


def test_a_sanitizer_that_fails_changes_no_number(record_of, monkeypatch, tmp_path):
    build_again = Builder.build_again

    def without_sanitizers(builder, program, mode):
        if mode is BuildMode.SANITIZE:
            raise GraderFault("the compiler was killed")
        return build_again(builder, program, mode)

    files = {"dfs.c": sample("small-arrays/dfs.c").encode()}
    sound = record_of(files, tasks=["dfs"])
    monkeypatch.setattr(Builder, "build_again", without_sanitizers)
    faulty = record_of(files, tasks=["dfs"])
    plain = course_with(tasks=["dfs"])
    assert score_student("", faulty, plain).score == score_student("", sound, plain).score
    generous = course_with(tasks=["dfs"], dfs={"minimum_share": {"stack-overflow": 0.99}})
    assert score_student("", sound, generous).score == 49.5
    assert score_student("", faulty, generous).status == "not_graded"
    cache = Cache(tmp_path)
    cache.put("key", faulty)
    assert cache.get("key") is None


def test_a_random_search_needs_review_even_when_it_was_right_by_luck(grade):
    students = [grade(files_of("random-order")) for _ in range(2)]  # a second apart, so one starts out right
    assert [(each.score, ids(each.reasons)) for each in students] == [(None, ["review.two-answers"])] * 2
