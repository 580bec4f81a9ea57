"""Every example with a `.example.toml` goes through every command, in the order in which a course uses them.

A new kind of task joins by adding an example. That file says how to use it, and what it must get.
"""

import csv
import html
import json
import re
import shutil
import subprocess
import tomllib
from contextlib import contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener
from xml.etree import ElementTree

import openpyxl
import pytest
from helpers import ROOT, changed, command, mazegrade, results_in

from grader.cli.formats import FORMATS

EXAMPLES = sorted(path.parent for path in (ROOT / "examples").rglob(".example.toml"))
PAGES = {"/", "/student", "/feedback", "/file", "/groups", "/rubric", "/history", "/summary"}
PENALTY = 5


@pytest.mark.parametrize("folder", EXAMPLES, ids=lambda folder: folder.relative_to(ROOT / "examples").as_posix())
def test_an_example_goes_from_init_to_the_gradebook(folder, any_sandbox, cluster, tmp_path, monkeypatch):
    monkeypatch.setenv("MAZEGRADE_SEED", "example")
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    example = tomllib.loads((folder / ".example.toml").read_text("utf-8"))
    scores, wrong = example["scores"], example["wrong"]
    sandbox = "--sandbox", any_sandbox.backend.name
    grade = "grade", example["download"], *sandbox

    succeed("init", "--source", "git+https://example.com/mazegrade", *example["init"], *sandbox)
    assert Path("template", "README.md").is_file()

    succeed(*grade)
    assert scores_in_the_report() == scores
    as_graded = results_in()
    assert not [rule for each in as_graded.values() for t in each["tasks"].values() for rule in t["undecided_rules"]]
    student = as_graded[wrong["student"]]
    check_in_each_format(wrong["file"], student, sandbox)

    with open_desk() as desk:
        assert desk.visit_every_page() >= PAGES
        fix_at_the_desk(desk, student, wrong)
        desk.visit_every_page()
    scores[student["id"]] = student["max_score"] - PENALTY
    assert scores_in_an_upload(as_graded) == scores
    assert scores_in_a_workbook() == scores

    assert f"{len(scores)} from the cache" in succeed(*grade).stdout
    assert scores_in_the_report() == scores
    on_this_machine = results_in()

    address, start_workers = cluster
    start_workers("")
    assert "; 0 from the cache" in succeed(*grade, "--no-cache", "--scheduler", address).stdout
    assert scores_in_the_report() == scores
    assert verdicts_of(results_in()) == verdicts_of(on_this_machine)


def succeed(*arguments, status=0):
    done = mazegrade(*arguments)
    assert done.returncode == status, done.stdout + done.stderr
    return done


def scores_in_the_report():
    return {id: student["score"] for id, student in results_in().items()}


def verdicts_of(students):
    return {
        (id, name, case["name"]): case["verdict"]
        for id, student in students.items()
        for name, task in student["tasks"].items()
        for case in task["cases"]
    }


def public_cases(student):
    return [case for task in student["tasks"].values() for case in task["cases"] if not case["hidden"]]


def check_in_each_format(path, student, sandbox):
    """Each format agrees with what `grade` found for `student`, whose work is at `path`."""
    printed = {
        name: succeed("check", path, "--format", name, *sandbox, status=int(format.fails_when_short)).stdout
        for name, format in FORMATS.items()
    }
    verdicts = [(case["name"], case["verdict"]) for case in public_cases(student)]
    [checked] = json.loads(printed["json"])["students"]
    assert [(case["name"], case["verdict"]) for case in public_cases(checked)] == verdicts
    failures = ElementTree.fromstring(printed["junit"]).findall(".//testcase[failure]")
    assert [case.get("name") for case in failures] == [name for name, verdict in verdicts if verdict != "passed"]
    for name in "text", "github":
        assert f"{checked['score']:g} of {checked['max_score']:g} points" in printed[name]
    assert json.loads(printed["gradescope"])["score"] == student["score"]
    assert json.loads(printed["classroom50"])["score"] == pytest.approx(checked["score"], abs=len(checked["tasks"]))


class Desk:
    """A reviewer's browser, without JavaScript."""

    def __init__(self, address):
        self.origin = f"http://{urlsplit(address).netloc}"
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor)
        self.open(address)

    def open(self, request):
        try:
            with self.opener.open(request, timeout=300) as answer:
                return answer.read().decode(errors="replace")
        except HTTPError as error:
            pytest.fail(f"{error.url} answered {error.code}: {error.read().decode()}")

    def get(self, link):
        return self.open(self.origin + link)

    def post(self, path, **fields):
        sight = re.search(r'data-sight="(.*?)"', self.get("/rubric"))[1]
        form = urlencode({"sight": sight, **fields}).encode()
        return json.loads(self.open(Request(self.origin + path, form, {"Origin": self.origin})))

    def visit_every_page(self):
        """Follows every link, and gives the paths that it reached."""
        waiting, seen = ["/"], {"/"}
        while waiting:
            links = re.findall(r'(?:href|src)="(/[^"#]*)', self.get(waiting.pop()))
            fresh = {html.unescape(link) for link in links} - seen
            seen |= fresh
            waiting += fresh
        return {urlsplit(link).path for link in seen}


@contextmanager
def open_desk():
    arguments = command("review", "--no-browser", "--reviewer", "ta")
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())
            assert address, "the desk did not open"
            yield Desk(address[0])
        finally:
            server.kill()


def fix_at_the_desk(desk, student, wrong):
    """Runs a failing test, looks for a near miss, tries the edit, and saves it with a penalty."""
    id = student["id"]
    name, task = next((name, task) for name, task in student["tasks"].items() if task["score"] < task["max_score"])
    failing = next(case for case in task["cases"] if not case["hidden"] and case["verdict"] != "passed")
    assert f"verdict {failing['verdict']}" in desk.post("/run", student=id, task=name, test=failing["name"])["html"]
    assert desk.post("/locate", student=id, task=name) == {}
    source = changed(Path(wrong["file"]).read_text("utf-8"), wrong["old"], wrong["new"])
    edit = {"student": id, "what": "edit", "key": task["files"][0], "source": source}
    assert desk.post("/try", **edit).keys() == {"html"}
    assert desk.post("/decide", **edit, number=PENALTY, text="Fixed by the staff").keys() == {"said"}


def scores_in_an_upload(students):
    """Fills a Canvas gradebook in which each student's id in the report is their login."""
    [most] = {student["max_score"] for student in students.values()}
    rows = [["Student", "ID", "SIS Login ID", "Section", "Homework (7)"], ["Points Possible", "", "", "", most]]
    for number, (id, student) in enumerate(students.items(), 5000):
        rows.append([id, student["identifiers"].get("canvas_id", number), id, "A", ""])
    with open("sheet.csv", "w", newline="") as sheet:
        csv.writer(sheet).writerows(rows)
    succeed("export", "sheet.csv", "--out", "upload.csv")
    with open("upload.csv", encoding="utf-8-sig", newline="") as upload:
        return {row["SIS Login ID"]: float(row["Homework (7)"]) for row in csv.DictReader(upload) if row["ID"]}


def scores_in_a_workbook():
    succeed("export", "--out", "grades.xlsx")
    titles, *rows = openpyxl.load_workbook("grades.xlsx")["Grades"].values
    return {row[titles.index("id")]: row[titles.index("score")] for row in rows}
