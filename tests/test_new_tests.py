"""`suite audit` and `suite propose` show a TA what their tests miss."""

from pathlib import Path

from helpers import mazegrade, results_in, write_files
from test_examples import open_desk

LARGEST = """count = int(input())
numbers = list(map(int, input().split()))
best = numbers[0]
for number in numbers:
    if number > best:
        best = number
if count > 1000:
    print("that took long")
print(best)
"""
COURSE = {
    "mazegrade.toml": '[task.largest]\ninputs = "tests"\nsolution = "solution.py"\n',
    "solution.py": LARGEST,
    "tests/a.in": "3\n1 5 2\n",
    "tests/b.in": "4\n-7 3 9 4\n",
    "class/starts-at-zero/largest.py": LARGEST.replace("numbers[0]", "0"),
    **{
        f"class/right-{number}/largest.py": f"input()\nprint(max(map(int, input().split())))  # {number}"
        for number in range(5)
    },
}


def run(any_sandbox, *arguments):
    return mazegrade(*arguments, "--sandbox", any_sandbox.backend.name)


def test_an_audit_shows_a_wrong_variant_with_its_input_and_an_unreached_line(any_sandbox, tmp_path):
    write_files(tmp_path, COURSE)
    done = run(any_sandbox, "suite", "audit")
    assert done.returncode == 1
    assert "this passes every test" in done.stdout
    assert "It is wrong on:" in done.stdout
    assert 'No test reaches:\nsolution.py:8: print("that took long")' in done.stdout


def test_an_audit_of_a_script_and_of_a_suite_finds_what_they_leave_out(any_sandbox, tmp_path):
    code = "def sign(n):\n    if n < 0:\n        return -1\n    return 1\n"
    files = {
        "solution/signs.py": code,
        "tests/test_it.py": "from signs import sign\nassert sign(5) == 1\nprint('ok')\n",
    }
    for keys in 'unit_tests = "tests"', 'command = "python3 test_it.py"\ngiven = ["tests"]':
        write_files(tmp_path, files | {"mazegrade.toml": f'[task.t]\nsolution = "solution"\n{keys}\n'})
        done = run(any_sandbox, "suite", "audit")
        assert (done.returncode, "signs.py:3: this passes every test" in done.stdout) == (1, True), done.stderr


def test_a_proposal_changes_no_score_until_it_is_accepted(any_sandbox, tmp_path):
    write_files(tmp_path, COURSE)
    run(any_sandbox, "grade", "class")
    said = mazegrade("suite", "propose").stdout
    assert "catches 1 of 6 with full marks: starts-at-zero" in said
    assert {student["score"] for student in results_in().values()} == {50}
    assert not Path("tests/hidden").exists()

    assert mazegrade("suite", "propose", "--accept", "no-such").returncode == 2
    assert "starts-at-zero: 50 -> 33.33" in mazegrade("suite", "propose", "--accept", said.split()[-1]).stdout
    assert "Nothing to propose" in mazegrade("suite", "propose").stdout


def test_the_desk_proposes_accepts_and_regrades(any_sandbox, tmp_path):
    write_files(tmp_path, COURSE)
    run(any_sandbox, "grade", "class")
    with open_desk() as desk:
        assert desk.post("/propose") == {"said": "Tests proposed: 1"}
        page = desk.get("/tests")
        assert "starts-at-zero" in page
        name = page.partition('name="name" value="')[2].partition('"')[0]
        assert desk.post("/accept-test", name=name) == {"said": "The test is added. Scores that changed: 1"}
        assert name not in desk.get("/tests")
    assert results_in()["starts-at-zero"]["score"] == 33.33
