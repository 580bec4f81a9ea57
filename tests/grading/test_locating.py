import json

import pytest
from helpers import changed, mazegrade, results_in, sample, suite_with, write_files

from grader.course.scoring import score_student
from grader.course.settings import course_from
from grader.grading.locating import grade_and_locate, locate
from grader.grading.student import Grader, grade_student
from grader.grading.suite import course_suite
from grader.lms.submission import Handin
from grader.programs.near_misses import screening, search
from grader.reports.pages import student_page
from grader.sandbox.session import Sandbox

# The exercise: how many of the numbers are between 1 and 9.
INPUTS = {"some": ("4\n0 3 12 9\n", "2\n"), "none": ("2\n10 -1\n", "0\n"), "all": ("3\n1 5 7\n", "3\n")}
HIDDEN = {"hidden/secret": ("3\n4242 8 2\n", "2\n")}
RIGHT = {
    "count.c": """#include <stdio.h>
int main(void) {
    int n, value, count = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &value);
        if (value > 0 && value < 10)
            count++;
    }
    printf("%d\\n", count);
}
""",
    "count.cpp": """#include <cstdio>
int main() {
    int n, count = 0;
    std::scanf("%d", &n);
    int values[9] = {};
    for (int i = 0; i < n; i++) std::scanf("%d", &values[i]);
    for (auto value : values)
        if (value > 0 && value < 10) count++;
    std::printf("%d\\n", count);
}
""",
    "Count.java": """public class Count {
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        int count = 0;
        for (int left = in.nextInt(); left > 0; left--) {
            int value = in.nextInt();
            if (value > 0 && value < 10) count++;
        }
        System.out.println(count);
    }
}
""",
    "count.py": """input()
count = 0
for value in map(int, input().split()):
    if value > 0 and value < 10:
        count += 1
print(count)
""",
}
SLIP = changed(RIGHT["count.c"], "&&", "||")


def line_with(text, words):
    return text[: text.index(words)].count("\n") + 1


def write_inputs(folder, inputs):
    for name, (given, expected) in inputs.items():
        write_files(folder, {f"t/{name}.in": given, f"t/{name}.out": expected})


@pytest.fixture
def counting(tmp_path):
    def suite(hidden=HIDDEN, **near_misses):
        write_inputs(tmp_path, INPUTS | hidden)
        settings = {"task": {"count": {"inputs": "t"}}, "near_misses": near_misses, "limits": {"cpu_seconds": 0.3}}
        return course_suite(course_from(settings, tmp_path), hidden=True)

    return suite


@pytest.fixture
def located(any_sandbox):
    """The scored student and the record."""

    def run(suite, name, text, locates=True):
        grader = Grader(suite, any_sandbox.backend, any_sandbox.toolchain, locates=locates)
        record = grade_and_locate(grader, Handin({name: text.encode()}), {})
        return score_student("student", record, suite.course), record

    return run


@pytest.mark.parametrize(
    ("name", "right", "wrong", "kind"),
    [
        ("count.c", "&&", "||", "operator"),
        ("count.c", "count = 0", "count = 1", "initial"),
        ("count.c", '\\n", count', '\\n", value', "variable"),
        ("count.c", "i < n", "i < 1", "variable"),
        ("count.c", "i++)", "i--)", "operator"),  # it does not end
        ("count.c", "count++;", "count++", "syntax"),
        ("count.c", 'printf("%d\\n", count', 'printf("%d\\n", cuont', "name"),
        ("count.cpp", "&&", "||", "operator"),
        ("Count.java", "&&", "||", "operator"),
        ("count.py", "count += 1", "count -= 1", "operator"),
        ("count.py", "< 10:", "< 10", "syntax"),
    ],
)
def test_a_slip_gets_its_line(counting, located, name, right, wrong, kind):
    student, record = located(counting(), name, changed(RIGHT[name], right, wrong))
    task = student.tasks["count"]
    first = task.suspects[0]
    assert (first.file, first.line, first.kind) == (name, line_with(RIGHT[name], right), kind)
    assert task.score < task.edited_scores[0] == 50
    assert record.evidence["count"].near_misses[0].text == RIGHT[name]


def test_an_element_passed_for_its_array_gets_its_line(counting, located):
    text = """#include <stdio.h>
int digits(int *all, int n) { return n ? digits(all, n - 1) + (all[n - 1] > 0 && all[n - 1] < 10) : 0; }
int main(void) {
    int n, all[9] = {0};
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", all + i);
    printf("%d\\n", digits(all[n], n));
}
"""
    _, record = located(counting(), "count.c", text)
    assert [each.text for each in record.evidence["count"].near_misses] == [changed(text, "all[n],", "all,")]


@pytest.mark.parametrize(
    ("path", "right", "wrong", "kind"),
    [
        ("right-c/dfs.c", "{0, 1, 1, 1, 0, -1, -1, -1}", "{0, 1, 1, 1, 0, -1, 1, -1}", "table"),
        ("right-cpp/bfs.cpp", "n.y >= height", "n.x >= height", "variable"),
        ("right-python/bfs.py", '] = "."', '] == "."', "operator"),
    ],
)
def test_a_slip_in_a_maze_program_gets_its_line(any_sandbox, path, right, wrong, kind):
    name, text = path.partition("/")[2], sample(path)
    grader = Grader(suite_with(tasks=[name[:3]]), any_sandbox.backend, any_sandbox.toolchain)
    handin = Handin({name: changed(text, right, wrong).encode()})
    record = locate(grader, handin, {}, grade_student(grader, handin, {}), name[:3], graded=False)
    first = record.evidence[name[:3]].near_misses[0]
    assert (first.suspect.line, first.suspect.kind, first.text) == (line_with(text, right), kind, text)


def test_nothing_is_said_of_two_slips(counting, located):
    student, record = located(counting(), "count.c", changed(SLIP, "count++", "count -= 7"))
    assert (student.tasks["count"].suspects, record.unsearched) == ([], [])


def test_at_most_three_lines_are_named(counting, located):
    text = changed(RIGHT["count.py"], "print(", "count += 1\n" + "count += 0\n" * 4 + "print(")
    student, _ = located(counting(), "count.py", text)
    assert len({each.line for each in student.tasks["count"].suspects}) == 3


@pytest.fixture
def tried(monkeypatch):
    """The numbers of the changes that were run."""
    tried, run_tries = set(), screening.run_tries

    def counted(builder, executable, tries):
        tried.update(each.change for each in tries if each.change)
        return run_tries(builder, executable, tries)

    monkeypatch.setattr(screening, "run_tries", counted)
    return tried


def test_a_program_that_stalls_between_steps_gets_no_tries(counting, located, tried):
    student, record = located(counting({}), "count.c", changed(SLIP, "    printf", "    for (;;);\n    printf"))
    assert (tried, student.tasks["count"].suspects, record.unsearched) == (set(), [], [])


def test_the_budget_is_in_tries(counting, located, tried, monkeypatch):
    monkeypatch.setitem(search.BUDGETS, "c", search.BUDGETS["c"]._replace(changes=5, own_builds=0))
    student, _ = located(counting(), "count.c", changed(RIGHT["count.c"], '\\n", count', '\\n", value'))
    assert (len(tried), student.tasks["count"].suspects) == (5, [])


def test_no_hidden_input_enters_the_search(counting, any_sandbox, monkeypatch):
    grader = Grader(counting(), any_sandbox.backend, any_sandbox.toolchain)
    handin, given, run = Handin({"count.c": SLIP.encode()}), set(), Sandbox.run
    record = grade_student(grader, handin, {})

    def watched(sandbox, files, jobs):
        given.update(job.stdin.decode() for job in jobs if job.stdin)
        return run(sandbox, files, jobs)

    monkeypatch.setattr(Sandbox, "run", watched)
    assert locate(grader, handin, {}, record, "count", graded=False).evidence["count"].near_misses
    assert given == {text for text, _ in INPUTS.values()}


def test_a_students_page_has_the_line_and_not_the_edit(counting, located):
    student, record = located(counting(), "count.c", SLIP)
    page = student_page(student, record.evidence, "en").decode()
    assert "count.c:7" in page
    assert not any(words in page for words in ("0 &amp;&amp; value", "0 && value", "would earn", "4242"))


def test_a_course_can_keep_the_line_from_students(counting, located):
    student, record = located(counting(tell_students=False), "count.c", SLIP)
    assert student.tasks["count"].suspects == []
    assert "+        if (value > 0 && value < 10)\n" in record.evidence["count"].near_misses[0].diff


def test_only_a_minimum_share_changes_a_score(counting, located):
    def score(locates, **settings):
        return located(counting(**settings), "count.c", SLIP, locates)[0].score

    assert score(True) == score(False) < 30
    assert score(False, minimum_share=0.6) == 30


def test_the_minimum_share_needs_the_hidden_tests_too(counting, located):
    student, _ = located(counting({"hidden/other": ("1\n5\n", "7\n")}, minimum_share=0.6), "count.c", SLIP)
    assert student.tasks["count"].suspects[0].line == 7
    assert student.score < 30


def test_a_long_comment_does_not_stop_the_search(counting, located):
    assert located(counting(minimum_share=0.6), "count.c", SLIP + "// banner\n" * 5000)[0].score == 30


def test_a_python_function_that_reads_a_global_is_searched(counting, located):
    text = """LIMIT = 10
def main():
    size, top = int(input()), LIMIT
    print(sum(0 < int(value) or int(value) < top for value in input().split()[:size]))
main()
"""
    assert located(counting(minimum_share=0.6), "count.py", text)[0].score == 30


def test_a_skipped_search_leaves_the_minimum_share_to_a_person(counting, located):
    large = SLIP + "".join(f"int unused_{number};\n" for number in range(3000))
    student, record = located(counting(minimum_share=0.6), "count.c", large)
    assert (student.score, [reason.id for reason in student.reasons]) == (None, ["near-miss.skipped"])
    assert student.tasks["count"].needs_review
    assert score_student("student", record, counting().course).status == "graded"


def test_a_failed_search_never_costs_the_minimum_share(counting, located, monkeypatch):
    monkeypatch.setattr(search, "near_misses", lambda *_: 1 / 0)
    assert located(counting(minimum_share=0.6), "count.c", SLIP)[0].score is None
    assert located(counting(), "count.c", SLIP)[0].status == "graded"


@pytest.fixture
def course(tmp_path, any_sandbox):
    write_inputs(tmp_path, INPUTS | HIDDEN)
    write_files(tmp_path, {"mazegrade.toml": '[task.count]\ninputs = "t"\n', "class/kim/count.c": SLIP})
    return "--sandbox", any_sandbox.backend.name


def test_check_names_the_line_after_its_result(course):
    lines = mazegrade("check", "class/kim", *course).stdout.splitlines()
    assert "points" in lines[0]
    assert lines[-1] == "  class/kim/count.c:7: Look at the operators."
    assert "&&" not in "".join(lines)
    [student] = json.loads(mazegrade("check", "class/kim", "--format", "json", *course).stdout)["students"]
    assert student["tasks"]["count"]["suspects"] == [{"file": "count.c", "line": 7, "kind": "operator"}]


def test_grade_locates_when_asked_and_keeps_what_it_found(course):
    def lines_and_reuse(*options):
        said = mazegrade("grade", "class", *course, *options)
        lines = [each["line"] for each in results_in()["kim"]["tasks"]["count"]["suspects"]]
        return lines, "1 from the cache" in said.stdout

    assert lines_and_reuse() == ([], False)
    assert lines_and_reuse("--locate") == ([7], False)
    assert lines_and_reuse("--locate") == ([7], True)
