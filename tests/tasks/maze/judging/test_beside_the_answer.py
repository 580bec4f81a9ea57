"""What a program prints beside its answer neither hides a right one nor rescues a wrong one."""

import pytest
from helpers import problems_of, sample, task_with
from tasks.maze.outputs import judged, observe, small_problems


def right(problem):
    return problem.expected.decode()


def verdicts(problems, program, errors=lambda _: ""):
    return {seen.verdict for seen in judged(problems, program, errors)[1]}


def solvable(name):
    return [problem for problem in small_problems(name) if problem.has_path]


def length(problem):
    return len(problem.path)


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
        ("dfs", lambda problem: f" 0    0\ntop={problem.cells}\n"),
        ("bfs", right),
    ],
)
def test_more_of_the_answer_is_no_remark(name, more):
    problems = [problem for problem in small_problems(name) if length(problem) != 2]
    seen = observe(problems, lambda problem: right(problem) + more(problem) * problem.has_path)
    assert {look.verdict for look in seen if look.problem.has_path} == {"wrong_answer"}


def table(problem, ring=0):
    steps = {cell: number for number, cell in enumerate(problem.path, 1)}
    rows, cols = (range(-ring, side + ring) for side in (problem.maze.rows, problem.maze.cols))
    return "".join(" ".join(str(steps.get((row, col), 0)) for col in cols) + "\n" for row in rows)


def listed(cells):
    return "".join(f"{row + 1} {col + 1}\n" for row, col in cells)


@pytest.mark.parametrize(
    "around", [lambda p, path: path + table(p), lambda p, path: table(p) + path, lambda p, path: path + table(p, 1)]
)
def test_a_table_beside_a_path_on_narrow_mazes(around):
    narrow = [task_with("dfs").typed(maze) for maze in ("00/00", "00/10/00", "0/0/0", "000/110/000", "0000/0000")]
    problems = narrow + solvable("dfs")
    assert verdicts(problems, lambda p: around(p, listed(p.path))) == {"wrong_format"}
    assert verdicts(problems, lambda p: around(p, listed(p.path[:-1]))) == {"wrong_answer"}


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("output", [{}, {"found": "{path_backwards}", "cell": "{row} {col}\n"}])
def test_the_size_above_a_path_from_the_exit_back(first, output):
    problems = problems_of(
        "dfs", task={"dfs": {"input": {"always_solvable": True, "largest": [7, 7]}, "output": output}}
    )

    def printing(change):
        def program(problem):
            cells = [(row + first - 1, col + first - 1) for row, col in change(problem.path)[::-1]]
            return f"{problem.maze.rows} {problem.maze.cols}\n" + listed(cells)

        return program

    assert verdicts(problems, printing(list)) == {"wrong_format"}
    assert verdicts(problems, printing(lambda path: path[1:])) == {"wrong_answer"}


@pytest.mark.parametrize(
    ("line", "verdict"), [("Queue is full\n", "wrong_format"), ("Cola llena\n", "wrong_format"), ("", "wrong_answer")]
)
@pytest.mark.parametrize("prompt", ["", "Enter the maze: "])
def test_a_lost_cell_must_be_told(line, verdict, prompt):
    problems = [problem for problem in problems_of("bfs", bfs={"queue_size": 5}) if problem.cells < 70]
    full = problems[0].description.output.full
    judge, seen = judged(problems, lambda problem: prompt + right(problem).replace(full, line))
    losing = [look for look in seen if full in right(look.problem)]
    assert {look.verdict for look in losing} == {verdict}
    assert {look.verdict for look in seen if look not in losing} == {"wrong_format" if prompt else "passed"}
    if not line:
        assert {judge.case(look).wrong_step.message.id for look in losing} == {"step.no-full-line"}


@pytest.mark.parametrize("name", ["dfs", "shortest-moves", "minus-one", "textbook-stack", "yes-or-no"])
def test_no_path_on_the_error_stream(name):
    problems = small_problems(name)
    line = problems[0].description.output.not_found

    def program(problem):
        return right(problem) if problem.has_path else right(problem).removesuffix(line)

    _, seen = judged(problems, program, lambda problem: "" if problem.has_path else line)
    assert {(look.problem.has_path, look.verdict) for look in seen} == {(True, "passed"), (False, "wrong_format")}
    assert all(line.strip() in look.printed.decode() for look in seen if not look.problem.has_path)
    _, seen = judged(problems, program, lambda problem: f"blocked at {problem.cells}\n{line}")
    assert {(look.problem.has_path, look.verdict) for look in seen} == {(True, "passed"), (False, "wrong_answer")}


def test_no_drawing_is_no_path_between_ends_that_touch():
    assert verdicts([task_with("marked-grid").typed("SF./...")], lambda _: "") == {"wrong_answer"}


def test_marks_are_not_taken_for_the_path():
    problems = [*solvable("marked-grid"), task_with("marked-grid").typed("SF./...")]
    assert "wrong_answer" not in verdicts(problems, lambda problem: right(problem).replace(".", "v", 2))


@pytest.mark.parametrize(
    ("success", "failure", "status"), [("Alas", "Hurray", "needs_review"), ("Hurray", "No way out", "graded")]
)
def test_two_unknown_outcome_words_go_to_a_person(grade, success, failure, status):
    program = sample("right-python/bfs.py").replace("미로 탈출 성공!", success).replace("탈출 실패", failure)
    student = grade({"bfs.py": program}, tasks=["bfs"])
    assert (student.status, student.score) == (status, 40 if status == "graded" else None)
    assert all(f"'{success}'" in reason.text() for reason in student.reasons)
