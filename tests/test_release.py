"""What an earlier release stored still opens, and the same input still gives the same grades."""

import csv
import hashlib
import json
import shutil
import tomllib
from pathlib import Path

import pytest
from helpers import DATA, course_with, expected_of_samples, mazegrade, results_in

from grader.reports.data import read_results, results_json

RELEASE = DATA / "release-c69eca9"
COURSES = DATA / "release-fd03540"
SEED = "release-1"
REPORT = "mazegrade-report"
RULES = {
    "default": {},
    "other-rules": {
        "dfs": {
            "directions": ["E", "S", "W", "N"],
            "print_order": "exit-first",
            "phrases": {"heading": "", "columns": "{cells}", "no_path": "none"},
        },
        "bfs": {
            "directions": ["E", "S", "W", "N"],
            "queue_size": 6,
            "phrases": {"queue_label": "Q {", "success": "out", "failure": "stuck", "queue_full": "full"},
        },
    },
}

# This program needed review, and was accepted with 0. It is now run with its file, and earns the format's credit.
READS_A_FILE, FORMATS_CREDIT = ("private-seed", "108"), 24


def holds(now, then):
    """Whether `now` has all that `then` had. It may have gained keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def grades_of(student):
    """Everything that is a grade or an id, and no wording."""
    tasks = {
        name: {
            "score": task["score"],
            "groups": task["groups"],
            "mistakes": [mistake["id"] for mistake in task["mistakes"]],
            "cases": [(case["name"], case["group"], case["verdict"], case["credit"]) for case in task["cases"]],
        }
        for name, task in student["tasks"].items()
    }
    kept = "status", "score", "raw_score", "max_score", "adjustments", "comment", "identifiers"
    return {key: student[key] for key in kept} | {"tasks": tasks}


def rows_of(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_course_gets_the_grades_that_it_got(any_sandbox):
    shutil.copytree(RELEASE, "copy")
    options = "--config", "copy/course/mazegrade.toml", "--sandbox", any_sandbox.backend.name
    done = mazegrade("grade", "copy/class", *options, env={"MAZEGRADE_SEED": SEED})
    assert done.returncode == 0, done.stderr
    then, now = results_in(RELEASE), results_in()
    assert {id: grades_of(each) for id, each in now.items()} == {id: grades_of(each) for id, each in then.items()}
    assert holds(rows_of("mazegrade-report/grades.csv"), rows_of(RELEASE / "grades.csv"))


def assert_same_grades(course):
    """The report in the current folder, against the one that the release wrote for `course`."""
    then, now = results_in(COURSES / course / REPORT), results_in()
    assert now.keys() == then.keys()
    for id, student in then.items():
        if (course, id) == READS_A_FILE:
            assert (now[id]["score"], now[id]["tasks"]["total"]["score"]) == (
                student["score"] + FORMATS_CREDIT,
                FORMATS_CREDIT,
            )
            continue
        assert grades_of(now[id]) == grades_of(student), id
        assert holds(now[id], {key: student[key] for key in ("parts", "line_comments", "section")}), id
    sheets = [rows_of(folder / REPORT / "grades.csv") for folder in (Path(), COURSES / course)]
    assert holds(*([row for row in rows if (course, row["id"]) != READS_A_FILE] for rows in sheets))


def uploaded_scores():
    done = mazegrade("export", "gradebook.csv", "--out", "upload.csv")
    assert "Grades filled in: 9" in done.stdout, done.stdout + done.stderr
    rows = rows_of("upload.csv")
    return {row["ID"]: float(row["Routes (777)"]) for row in rows if row["ID"] and row["Routes (777)"]}


def scores_on_the_roster():
    students = results_in(COURSES / "private-seed" / REPORT)
    return {id: student["score"] for id, student in students.items() if id != "111"}


@pytest.mark.parametrize("has_report", [True, False], ids=["with-its-report", "without-its-report"])
def test_decisions_of_every_kind_keep_their_meaning(any_sandbox, has_report):
    shutil.copytree(COURSES / "private-seed", ".", dirs_exist_ok=True)
    if not has_report:
        shutil.rmtree(REPORT)
    for _ in range(2):
        done = mazegrade("grade", "download", "--sandbox", any_sandbox.backend.name)
        assert done.returncode == 0, done.stdout + done.stderr
        assert_same_grades("private-seed")
    then = scores_on_the_roster()
    assert uploaded_scores() == then | {"108": then["108"] + FORMATS_CREDIT}


def test_the_stored_course_has_decisions_of_every_kind():
    files = (COURSES / "private-seed" / "mazegrade-decisions").glob("*.jsonl")
    actions = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
    kinds = "part rubric adjust override days-late accept choose edit comment line note seen apart item ring"
    assert {change["what"] for action in actions for change in action.get("changes", [])} == set(kinds.split())
    assert {"group", "undoes", "only"} <= {key for action in actions for key in action}


def test_a_class_on_the_built_in_seed_keeps_its_scores(any_sandbox):
    shutil.copytree(COURSES / "built-in-seed", ".", dirs_exist_ok=True)
    for options in [], ["--no-cache"]:
        done = mazegrade("grade", "class", "--sandbox", any_sandbox.backend.name, *options)
        assert done.returncode == 0, done.stdout + done.stderr
        assert_same_grades("built-in-seed")


def test_a_stored_course_is_exported_without_grading_again():
    shutil.copytree(COURSES / "private-seed", ".", dirs_exist_ok=True)
    assert uploaded_scores() == scores_on_the_roster()
    done = mazegrade("export", "--out", "grades.xlsx")
    assert done.returncode == 0, done.stderr


def test_a_learnt_task_and_its_seed_give_the_mazes_that_they_gave():
    shutil.copytree(COURSES / "private-seed", ".", dirs_exist_ok=True)
    done = mazegrade("suite", "generate", "--task", "maze", "--out", "hidden")
    assert done.returncode == 0, done.stderr
    mazes = sorted(Path("hidden").rglob("*.maze"))
    now = [f"{path.relative_to('hidden').as_posix()} {'/'.join(path.read_text().splitlines())}" for path in mazes]
    assert now == (COURSES / "mazes.txt").read_text().splitlines()


@pytest.mark.parametrize("report", [RELEASE, COURSES / "private-seed" / REPORT, COURSES / "built-in-seed" / REPORT])
def test_its_results_open_whole(report):
    written_again = b"".join(results_json(read_results(report)))
    assert holds(json.loads(written_again), json.loads((report / "results.json").read_bytes()))


def test_its_results_can_be_exported(tmp_path):
    sheet = "Student,ID,SIS User ID,SIS Login ID,Section,Maze (7)\nPoints Possible,,,,,100\nA,1,00101,,S,{}\n"
    (tmp_path / "sheet.csv").write_text(sheet.format(""))
    mazegrade("export", "sheet.csv", "--results", RELEASE, "--out", "upload.csv")
    assert (tmp_path / "upload.csv").read_text() == sheet.format("62")
    assert mazegrade("export", "--results", RELEASE, "--out", "grades.xlsx").returncode == 0


@pytest.mark.parametrize("rules", RULES)
def test_a_seed_gives_the_mazes_and_answers_that_it_gave(rules):
    course = course_with(**RULES[rules])
    now = [
        [rules, task, each.name, each.group, hashlib.sha256(each.expected).hexdigest()[:16], rows]
        for task in course.tasks
        for each in course.tasks[task].task.catalogue.cases(SEED)
        for rows in ["/".join(each.maze.grid) if each.hidden else "-"]
    ]
    then = [line.split() for line in (RELEASE / "mazes.txt").read_text().splitlines()]
    assert now == [line for line in then if line[0] == rules]


def test_the_sample_students_are_still_held_to_their_scores():
    then = tomllib.loads((RELEASE / "sample-scores.toml").read_text())
    now = {folder.name: expected for folder, expected in expected_of_samples().items()}
    assert {name: now[name] for name in then} == then
