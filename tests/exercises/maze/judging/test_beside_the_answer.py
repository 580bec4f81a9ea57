"""What a program prints beside its answer neither hides a right one nor rescues a wrong one."""

import pytest
from exercises.maze.outputs import judged, observe, small_problems
from helpers import cases_of, sample, task_with


def right(case):
    return case.expected.decode()


def verdicts(cases, program, errors=lambda _: ""):
    return {seen.verdict for seen in judged(cases, program, errors)[1]}


def solvable(name):
    return [case for case in small_problems(name) if case.has_path]


def length(case):
    return len(case.path)


@pytest.mark.parametrize(
    ("program", "verdict"),
    [
        (lambda p: f"{length(p)}\n{p.cells + 7}\n", "wrong_format"),
        (lambda p: f"{p.cells + 7}\n{length(p)}\n", "wrong_format"),
        (lambda p: f"Visited: {p.cells + 7}\nLength: {length(p)}\nTime: {p.maze.rows + 90}\n", "wrong_format"),
        (lambda p: f"Length {length(p)}, visited {p.cells + 7}\n", "wrong_format"),
        (lambda p: f"{length(p) - 1}\ncells={length(p)}\n", "wrong_answer"),
        (lambda p: f"{length(p) + 5}\n{p.cells + 7}\n", "wrong_answer"),
        (lambda p: f"{length(p)}\nNo path\n", "wrong_answer"),
    ],
)
def test_a_length_among_other_numbers(program, verdict):
    assert verdicts(solvable("shortest-length"), program) == {verdict}


@pytest.mark.parametrize(
    ("name", "more"),
    [
        ("shortest-moves", lambda _: "NO\n"),
        ("dfs", lambda _: "no path found!!\n"),
        ("dfs", lambda case: f" 0    0\ntop={case.cells}\n"),
        ("bfs", right),
    ],
)
def test_more_of_the_answer_is_no_remark(name, more):
    cases = [case for case in small_problems(name) if length(case) != 2]
    seen = observe(cases, lambda case: right(case) + more(case) * case.has_path)
    assert {observation.verdict for observation in seen if observation.case.has_path} == {"wrong_answer"}


def table(case, ring=0):
    steps = {cell: number for number, cell in enumerate(case.path, 1)}
    rows, cols = (range(-ring, side + ring) for side in (case.maze.rows, case.maze.cols))
    return "".join(" ".join(str(steps.get((row, col), 0)) for col in cols) + "\n" for row in rows)


def listed(cells):
    return "".join(f"{row + 1} {col + 1}\n" for row, col in cells)


@pytest.mark.parametrize(
    "around", [lambda p, path: path + table(p), lambda p, path: table(p) + path, lambda p, path: path + table(p, 1)]
)
def test_a_table_beside_a_path_on_narrow_mazes(around):
    narrow = [task_with("dfs").typed(maze) for maze in ("00/00", "00/10/00", "0/0/0", "000/110/000", "0000/0000")]
    cases = narrow + solvable("dfs")
    assert verdicts(cases, lambda p: around(p, listed(p.path))) == {"wrong_format"}
    assert verdicts(cases, lambda p: around(p, listed(p.path[:-1]))) == {"wrong_answer"}


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("output", [{}, {"found": "{path_backwards}", "cell": "{row} {col}\n"}])
def test_the_size_above_a_path_from_the_exit_back(first, output):
    cases = cases_of("dfs", task={"dfs": {"input": {"always_solvable": True, "largest": [7, 7]}, "output": output}})

    def printing(change):
        def program(case):
            cells = [(row + first - 1, col + first - 1) for row, col in change(case.path)[::-1]]
            return f"{case.maze.rows} {case.maze.cols}\n" + listed(cells)

        return program

    assert verdicts(cases, printing(list)) == {"wrong_format"}
    assert verdicts(cases, printing(lambda path: path[1:])) == {"wrong_answer"}


@pytest.mark.parametrize(
    ("line", "verdict"), [("Queue is full\n", "wrong_format"), ("Cola llena\n", "wrong_format"), ("", "wrong_answer")]
)
@pytest.mark.parametrize("prompt", ["", "Enter the maze: "])
def test_a_lost_cell_must_be_told(line, verdict, prompt):
    cases = [case for case in cases_of("bfs", bfs={"queue_size": 5}) if case.cells < 70]
    full = cases[0].description.output.full
    judge, seen = judged(cases, lambda case: prompt + right(case).replace(full, line))
    losing = [observation for observation in seen if full in right(observation.case)]
    assert {observation.verdict for observation in losing} == {verdict}
    assert {observation.verdict for observation in seen if observation not in losing} == {
        "wrong_format" if prompt else "passed"
    }
    if not line:
        assert {judge.result(observation).wrong_step.message.id for observation in losing} == {"step.no-full-line"}


@pytest.mark.parametrize("name", ["dfs", "shortest-moves", "minus-one", "textbook-stack", "yes-or-no"])
def test_no_path_on_the_error_stream(name):
    cases = small_problems(name)
    line = cases[0].description.output.not_found

    def program(case):
        return right(case) if case.has_path else right(case).removesuffix(line)

    _, seen = judged(cases, program, lambda case: "" if case.has_path else line)
    assert {(observation.case.has_path, observation.verdict) for observation in seen} == {
        (True, "passed"),
        (False, "wrong_format"),
    }
    assert all(line.strip() in observation.printed.decode() for observation in seen if not observation.case.has_path)
    _, seen = judged(cases, program, lambda case: f"blocked at {case.cells}\n{line}")
    assert {(observation.case.has_path, observation.verdict) for observation in seen} == {
        (True, "passed"),
        (False, "wrong_answer"),
    }


def test_no_drawing_is_no_path_between_ends_that_touch():
    assert verdicts([task_with("marked-grid").typed("SF./...")], lambda _: "") == {"wrong_answer"}


def test_marks_are_not_taken_for_the_path():
    cases = [*solvable("marked-grid"), task_with("marked-grid").typed("SF./...")]
    assert "wrong_answer" not in verdicts(cases, lambda case: right(case).replace(".", "v", 2))


@pytest.mark.parametrize(
    ("success", "failure", "status"), [("Alas", "Hurray", "needs_review"), ("Hurray", "No way out", "graded")]
)
def test_two_unknown_outcome_words_go_to_a_person(grade, success, failure, status):
    program = sample("right-python/bfs.py").replace("미로 탈출 성공!", success).replace("탈출 실패", failure)
    student = grade({"bfs.py": program}, tasks=["bfs"])
    assert (student.status, student.score) == (status, 40 if status == "graded" else None)
    assert all(f"'{success}'" in reason.text() for reason in student.reasons)
