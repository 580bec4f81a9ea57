"""The shipped queue, with programs as students write them."""

import shutil
import subprocess

import pytest
from helpers import ROOT, changed, mazegrade, outcome, results_in, write_files

from grader.support.errors import InputError

EXAMPLE = ROOT / "examples/queue"
HEADER, SOLUTION = ((EXAMPLE / "c" / path).read_text() for path in ("given/queue.h", "solution/queue.c"))
RIGHT = (EXAMPLE / "c/class/right-with-count/queue.c").read_text()
PYTHON = (EXAMPLE / "python/solution/circular_queue.py").read_text()


@pytest.fixture
def in_c(course):
    def set_up(solution=SOLUTION, **keys):
        files = {"given/queue.h": HEADER, "solution/queue.c": solution}
        grade = course(files, implements="given/queue.h", solution="solution/queue.c", **keys)
        return lambda text, **options: grade({"queue.c": text}, **options)

    return set_up


@pytest.fixture
def in_python(course):
    def set_up(**keys):
        grade = course({"solution/q.py": PYTHON}, implements="CircularQueue", solution="solution/q.py", **keys)
        return lambda text: grade({"mine.py": text})

    return set_up


def failed_groups(student):
    return {group.name for group in student.tasks["t"].groups if group.score < group.max_score}


def test_a_main_and_prints_of_the_students_own_do_no_harm(in_c):
    chatty = changed(RIGHT, "int item = q->items", 'puts("dequeue");\n    int item = q->items')
    assert outcome(in_c()(f"#include <stdio.h>\n{chatty}\nint main(void) {{ return getchar(); }}\n")) == 50


def test_a_missing_or_misdeclared_operation_costs_its_own_groups_and_is_named(in_c):
    grade, size = in_c(), "int size(const queue *q) { return q->count; }"
    for instead, sentence in ("", "call.missing"), ("void size(queue *q, int *n) { *n = 0; }", "call.signature"):
        student = grade(changed(RIGHT, size, instead))
        assert sentence in [note.id for note in student.tasks["t"].notes]
        assert {"size", "together"} <= failed_groups(student)
        assert not {"dequeue", "is_empty"} & failed_groups(student)


def test_a_wrong_capacity_does_not_cost_everything(in_c):
    assert 10 < outcome(in_c()(changed(RIGHT, "q->count == q->capacity", "q->count == q->capacity - 1"))) < 40


def test_a_crash_has_its_line_and_a_program_that_repeats_it(in_c, tmp_path):
    wrong = changed(RIGHT, "q->count--;", "if (!--q->count) q->items = 0;")
    task = in_c()(wrong).tasks["t"]
    assert task.shortest_failure == ["q = queue_new(1)", "enqueue(q, 1)", "dequeue(q)", "enqueue(q, 2)"]
    line = wrong[: wrong.index("q->items[(q->first")].count("\n") + 1
    assert line in {case.site.line for case in task.cases if case.site}
    for text, is_right in (wrong, False), (RIGHT, True):
        write_files(tmp_path / "own", {"queue.c": text, "queue.h": HEADER, **task.failure_program})
        subprocess.run(["cc", "queue.c", "failure.c", "-o", "failure"], cwd=tmp_path / "own", check=True)
        assert (subprocess.run([tmp_path / "own/failure"], capture_output=True).returncode == 0) is is_right


def test_what_the_solution_does_by_accident_is_not_asked_of_anyone(in_c):
    overwrites = changed(SOLUTION, "    if (is_full(q))\n        return false;\n", "")
    assert outcome(in_c(overwrites)(RIGHT)) == 50


def test_a_course_can_leave_a_situation_unspecified(in_python):
    lenient = changed(PYTHON, 'raise IndexError("the queue is empty")', "return None")
    assert failed_groups(in_python()(lenient)) == {"dequeue", "together"}
    assert outcome(in_python(unspecified=["dequeue when empty"])(lenient)) == 50
    with pytest.raises(InputError, match="dequeue"):
        in_python(unspecified=["deque"])


def test_growth_counts_the_librarys_work_and_spares_a_ring(in_c):
    grade = in_c(growth={"dequeue": "constant"}, rules={"growth": 0.2})
    shifting = grade((EXAMPLE / "c/class/shifts-on-dequeue/queue.c").read_text())
    [curve] = shifting.tasks["t"].curves
    assert (outcome(shifting), outcome(grade(RIGHT))) == (40, 50)
    assert curve.steps[-1][1] > 10 * curve.steps[0][1]
    assert curve.solution[-1][1] == pytest.approx(curve.solution[0][1], rel=0.1)


def test_a_near_miss_is_found(in_c):
    wrong = changed(RIGHT, "q->count == 0", "q->count == 1")
    [suspect, *_] = in_c()(wrong, locates=True).tasks["t"].suspects
    assert "is_empty" in wrong.split("\n")[suspect.line - 1]


def test_a_hang_costs_only_the_groups_of_its_operation(in_python):
    hangs = changed(PYTHON, "def __len__(self):", "def __len__(self):\n        for _ in range(10**9): pass")
    assert "dequeue" not in failed_groups(in_python()(hangs))


def test_python_2_goes_to_a_person(in_python):
    old = changed(PYTHON, "[None] * (capacity + 1)", "[None for _ in xrange(capacity + 1)]")
    assert in_python()(old).status == "needs_review"


def test_learn_says_the_contract(any_sandbox):
    shutil.copytree(EXAMPLE / "python/solution", "solution")
    said = mazegrade("learn", "solution/circular_queue.py", "--sandbox", any_sandbox.backend.name).stdout
    assert "When it is empty, `dequeue` throws IndexError" in said
    assert 'implements = "CircularQueue"' in said


def test_a_call_on_which_most_of_a_class_fails_goes_to_a_person(any_sandbox, tmp_path):
    shutil.copytree(EXAMPLE / "python", tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("class"))
    lenient = changed(PYTHON, 'raise IndexError("the queue is empty")', "return None")
    write_files(tmp_path, {f"class/lenient-{n}/q.py": f"{lenient}# {n}\n" for n in range(5)})
    write_files(tmp_path, {"class/right/q.py": PYTHON})
    said = mazegrade("grade", "class", "--sandbox", any_sandbox.backend.name).stdout
    assert "the shortest failing calls\n  it = CircularQueue(1); it.dequeue()\n" in said
    statuses = {id: student["status"] for id, student in results_in().items()}
    assert statuses == {f"lenient-{n}": "needs_review" for n in range(5)} | {"right": "graded"}
    assert "failing maze" not in (tmp_path / "mazegrade-report/staff/lenient-0.html").read_text("utf-8")


def test_learn_finds_a_header_in_a_folder_beside_the_solution(any_sandbox, tmp_path):
    shutil.copytree(EXAMPLE / "c", tmp_path, dirs_exist_ok=True)
    said = mazegrade("learn", "solution/queue.c", "--sandbox", any_sandbox.backend.name).stdout
    assert "When it is full, `enqueue` gives false" in said


def test_taking_zero_for_nothing_costs_only_the_groups_that_put_it_in(in_python):
    drops_zero = changed(PYTHON, "self._rear] = item", "self._rear] = item or None")
    assert {"together"} <= failed_groups(in_python()(drops_zero)) <= {"enqueue", "together"}
