"""Ways to drive the grader from a test."""

import json
import os
import subprocess
import sys
import tomllib
from functools import cache
from pathlib import Path

from grader.course.scoring import score_student
from grader.course.settings import course_from
from grader.grading.student import Grader, grade_student
from grader.grading.suite import BUILT_IN_SEED, Suite
from grader.lms.download.folders import read_folder
from grader.lms.submission import Handin

ROOT = Path(__file__).parents[1]
DATA = ROOT / "tests" / "data"
SAMPLES, PROGRAMS, GOLDEN = ROOT / "submissions", DATA / "programs", DATA / "golden"
HABITS = DATA / "students"


def course_with(**settings):
    return course_from(settings, GOLDEN)


def suite_with(hidden=False, **settings):
    return _suite(hidden, json.dumps(settings))


@cache
def _suite(hidden, settings):
    course = course_with(**json.loads(settings))
    return Suite(course, BUILT_IN_SEED if hidden else None)


def grade_files(opened, files, hidden=False, pins=None, **settings):
    """`settings` are those of mazegrade.toml, such as `tasks=["dfs"]`."""
    suite = suite_with(hidden, **settings)
    sources = {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}
    record = grade_student(Grader(suite, opened.backend, opened.toolchain), Handin(sources), pins or {})
    return score_student("student", record, suite.course)


def grade_in_course(opened, folder, work, **settings):
    """As `grade_files`, for a course whose files lie in `folder`. `work` is a student's folder, or texts by path."""
    course = course_from(settings, folder)
    handin = read_folder(work) if isinstance(work, Path) else Handin({name: work[name].encode() for name in work})
    record = grade_student(Grader(Suite(course, None), opened.backend, opened.toolchain), handin, {})
    return score_student("student", record, course)


def sample(path):
    return (SAMPLES / path).read_text("utf-8")


def expected_of_samples():
    """The folder of each sample student, and what it must get."""
    tables = {parent: tomllib.loads((parent / ".expected.toml").read_text("utf-8")) for parent in (SAMPLES, HABITS)}
    return {parent / name: expected for parent, table in tables.items() for name, expected in table.items()}


def changed(text, old, new):
    assert old in text
    return text.replace(old, new)


def verdicts(task):
    return {case.name: case.verdict for case in task.cases}


def write_files(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def command(*arguments):
    return [sys.executable, "-m", "grader", *map(str, arguments)]


def mazegrade(*arguments, env=None, **options):
    """Runs the command as a user would."""
    environment = os.environ | {"PYTHONUTF8": "1"} | (env or {})
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 500} | options
    return subprocess.run(command(*arguments), env=environment, **options)


def results_in(folder="mazegrade-report"):
    results = json.loads(Path(folder, "results.json").read_bytes())
    return {student["id"]: student for student in results["students"]}


def task_with(name, **settings):
    return suite_with(tasks=[name], **settings).course.tasks[name].task


def handout_hints():
    return {name: task_with(name).wanted.hints for name in ("dfs", "bfs")}


def cases_of(name, hidden=False, **settings):
    return task_with(name, **settings).catalogue.cases(BUILT_IN_SEED if hidden else None)
