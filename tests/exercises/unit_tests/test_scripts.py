"""`command`: any script that reports in TAP, JUnit XML or Gradescope's results."""

from pathlib import Path

import pytest
from helpers import mazegrade, outcome, write_files

from grader.support.errors import InputError

CODE = "def double(n):\n    return 2 * n\n"
RESULTS = "from twice import double\nresults = {f'of {n}': double(n) == 2 * n for n in (2, 3)}\n"
REPORTS = {
    "TAP": "for name, ok in results.items(): print('ok' if ok else 'not ok', '-', name)",
    "JUnit XML": """cases = "".join(f'<testcase name="{name}">{"" if ok else "<failure/>"}</testcase>'
                for name, ok in results.items())
open("report.xml", "w").write(f"<testsuite>{cases}</testsuite>")
raise SystemExit(not all(results.values()))""",
    "Gradescope": """import json
tests = [{"name": name, "score": ok, "max_score": 1} for name, ok in results.items()]
json.dump({"tests": [test | {"score": int(test["score"])} for test in tests]}, open("results.json", "w"))""",
}


@pytest.fixture
def script(course):
    def set_up(report, files=None, command="python3 run.py"):
        files = {"run.py": RESULTS + report, **(files or {})}
        grade = course(files | {"solution/twice.py": CODE}, command=command, given=list(files), solution="solution")
        return lambda text, **more: grade({"hw/twice.py": text, **more})

    return set_up


@pytest.mark.parametrize("report", REPORTS.values(), ids=REPORTS)
def test_each_report_gives_the_same_scores(script, report):
    grade = script(report)
    assert outcome(grade(CODE, **{"hw/run.py": "print('ok - of 2')"})) == 50
    assert outcome(grade(CODE.replace("*", "+"))) == 25
    assert outcome(grade("def double(")) == ["review.no-report"]


def test_a_forged_line_earns_nothing(script):
    assert outcome(script(REPORTS["TAP"])("print('ok - of 2\\nok - of 3')\n" + CODE.replace("*", "+"))) == 25


def test_a_script_that_reports_nothing_for_the_solution_stops_the_run(script):
    with pytest.raises(InputError, match="reports nothing"):
        script("print('all is well')")


def test_gradescopes_weights_parts_and_visibility_count(script):
    report = """import json
print(json.dumps({"tests": [
    {"name": "a", "score": 3 if results["of 3"] else 1.5, "max_score": 3},
    {"name": "b", "score": 1, "max_score": 1, "visibility": "after_due_date"}]}))"""
    student = script(report)(CODE.replace("*", "+"))
    assert outcome(student) == 31.25
    assert [case.hidden for case in student.tasks["t"].cases] == [False, True]


def test_a_test_that_needs_a_hidden_file_is_hidden(script):
    more = {"hidden/more.py": "from twice import double\nprint('ok' if double(50) == 100 else 'not ok', '- large')"}
    student = script(REPORTS["TAP"], more, "python3 run.py; python3 more.py")(CODE)
    assert [(case.name, case.hidden) for case in student.tasks["t"].cases][1:] == [("of 3", False), ("large", True)]
    assert outcome(student) == 50


def test_a_test_that_is_hidden_only_by_its_visibility_reaches_no_student(script, any_sandbox):
    script("""import json
print(json.dumps({"tests": [{"name": "a", "score": int(results["of 3"]), "max_score": 1},
    {"name": "b", "score": 1, "max_score": 1, "visibility": "hidden", "output": f"tried {777000 + 123}"}]}))""")
    write_files(Path(), {"class/chatty/twice.py": "print('here')\n" + CODE})
    sandbox = "--sandbox", any_sandbox.backend.name
    mazegrade("grade", "class", *sandbox)
    assert "777123" in Path("mazegrade-report/staff/chatty.html").read_text("utf-8")
    assert "777123" not in Path("mazegrade-report/feedback/chatty.html").read_text("utf-8")
    assert "Move those tests" in mazegrade("init", "--source", "", *sandbox).stderr
    assert not Path("template").exists()
