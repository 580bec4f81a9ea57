"""Ways to drive the grader from a test."""

import json
import os
import subprocess
import sys
import tomllib
from contextlib import nullcontext
from functools import cache
from pathlib import Path

import tomli_w

from grader.course.scoring import score_student
from grader.course.settings import course_from, load_course
from grader.grading.locating import grade_and_locate
from grader.grading.sandboxes import first_working
from grader.grading.student import Grader, grade_student
from grader.grading.suite import BUILT_IN_SEED, Suite, course_suite
from grader.lms.download.folders import read_folder
from grader.lms.submission import Handin
from grader.sources.recipe import is_makefile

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


def set_up_course(opened, folder, files, settings=None, **task):
    """Writes and proves a course with the task `t`. Gives a function from a student's files to their scored result."""
    write_files(folder, files)
    settings = {"task": {"t": task}} | (settings or {})
    (folder / "mazegrade.toml").write_text(tomli_w.dumps(settings), "utf-8")
    suite = course_suite(load_course(folder / "mazegrade.toml"), hidden=True)
    suite.prepare([opened.backend.name], print)

    def grade(work, locates=False):
        data = {name: text.encode() for name, text in work.items()}
        makefiles = {name: data.pop(name) for name in work if is_makefile(name)}
        needs_its_own = suite.course.packages
        with (
            first_working([opened.backend.name], suite.course, [], print)
            if needs_its_own
            else nullcontext(opened) as own
        ):
            grader = Grader(suite, own.backend, own.toolchain, locates=locates)
            record = grade_and_locate(grader, Handin(data, makefiles=makefiles), {})
        return score_student("student", record, suite.course)

    return grade


def outcome(student):
    """The score, or else the ids of the reasons why there is none."""
    return [reason.id for reason in student.reasons] if student.score is None else student.score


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
