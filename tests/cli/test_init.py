import io
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import yaml
from helpers import ROOT, course_with, grade_files, mazegrade, sample, verdicts, write_files

from grader.course.kit.contents import requirement
from grader.course.settings import SEED_FILE, course_from, load_course
from grader.sources.languages import LANGUAGES
from grader.support.errors import InputError

OWN_RULES = """\
adjustments = "private.csv"
pins.00123.dfs = "private.c"
[bfs]
points = 30
directions = ["right", "down", "left", "up"]
phrases.success = '끝 "done"'
"""


def init(*options, answer=""):
    done = mazegrade("init", "course", *options, input=answer)
    assert done.returncode == 0, done.stderr
    return done.stdout


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def essence(course):
    tasks = {name: (each.task.fingerprint, each.points, each.weights) for name, each in course.tasks.items()}
    return tasks, course.credit, course.limits, course.source_mazes, course.encoding, course.strict


def test_the_seed_is_private_even_under_someone_elses_gitignore(tmp_path):
    write_files(tmp_path / "course", {".gitignore": "mine\n"})
    init("--classroom50")
    seed = Path("course", SEED_FILE).read_bytes().strip()
    assert [path for path, content in contents("course").items() if seed in content] == [Path("course", SEED_FILE)]
    subprocess.run(["git", "init", "--quiet", "course"], check=True)
    assert subprocess.run(["git", "-C", "course", "check-ignore", "--quiet", SEED_FILE]).returncode == 0


@pytest.mark.slow
def test_a_second_init_with_the_same_settings_changes_nothing():
    init()
    Path("course/template/dfs.c").write_text("mine")
    before = contents("course")
    assert "template is up to date" in init()
    assert contents("course") == before


def test_the_template_follows_the_courses_rules_and_keeps_its_secrets(tmp_path):
    write_files(tmp_path / "course", {"mazegrade.toml": OWN_RULES, "test_mazes/bfs/own.maze": "ex"})
    init(answer="https://example.com/course/mazegrade\n")
    published = Path("course/template")
    assert essence(load_course(published / "mazegrade.toml")) == essence(load_course(Path("course/mazegrade.toml")))
    assert not [path for path, content in contents(published).items() if b"private" in content]
    assert (published / "test_mazes/bfs/own.maze").exists()
    maze = re.findall(r"```text\n(.*?)```", (published / "README.md").read_text("utf-8"), re.S)[-4]
    example = mazegrade("solve", "bfs", "-", "--config", "course/mazegrade.toml", input=maze).stdout
    for sheet, order in ("README.md", "right (E), down (S), left (W)"), ("README.ko.md", "오른쪽(E), 아래(S), 왼쪽(W)"):
        text = (published / sheet).read_text("utf-8")
        assert all(part in text for part in (example, order, '"git+https://example.com/course/mazegrade"'))


@pytest.mark.parametrize("source", ["course/mazegrade.toml", ROOT / "docs" / "course.md"])
@pytest.mark.slow
def test_the_defaults_that_are_shown_are_the_real_ones(tmp_path, source):
    init()
    text = Path(source).read_text("utf-8")
    shown = text.split("```toml")[1].split("```")[0] if "```" in text else re.sub(r"(?m)^# (\w+ = )", r"\1", text)
    course = load_course(write_files(tmp_path, {"shown.toml": shown}) / "shown.toml")
    assert "queue_size" in shown.replace("# queue_size", "")
    assert essence(course) == essence(course_from({}, tmp_path))


@pytest.mark.parametrize("source", ["mazegrade", "mazegrade==1.0", "https://me:token@example.com/a", 'a/"; b', "-e ."])
def test_a_source_that_needs_an_index_or_holds_a_secret_is_refused(source):
    with pytest.raises(InputError):
        requirement(source)


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_a_starter_builds_reads_the_maze_and_earns_nothing(any_sandbox, language):
    source = course_with().starter("bfs", language)
    task = grade_files(any_sandbox, {source.path: source.data + b"\n"}, tasks=["bfs"]).tasks["bfs"]
    assert (task.score, set(verdicts(task).values())) == (0, {"wrong_answer"})


@pytest.fixture
def run_step(tmp_path):
    """Runs a workflow's commands. Its pip installs into a folder, and takes dependencies from this environment."""
    tools = tmp_path / "tools"
    pip = f'#!/bin/sh\nshift 3\nexec "{sys.executable}" -m pip install --no-deps --no-index --target "{tools}" "$@"\n'
    write_files(tmp_path, {"shims/python": pip}).joinpath("shims/python").chmod(0o755)
    environment = os.environ | {"PATH": f"{tmp_path}/shims:{tools}/bin:{os.environ['PATH']}", "PYTHONPATH": str(tools)}
    return lambda script: subprocess.run(["bash", "-ec", script], cwd="course/template", env=environment).returncode


@pytest.mark.parametrize("service", ["github", "gitlab"])
@pytest.mark.slow
def test_a_right_solution_in_a_fresh_template_passes_its_workflow(run_step, service):
    init()
    template = Path("course/template")
    if service == "github":
        job = yaml.safe_load((template / ".github/workflows/mazegrade.yml").read_text())["jobs"]["check"]
        steps = [step["run"] for step in job["steps"] if "run" in step]
    else:
        job = yaml.safe_load((template / ".gitlab-ci.yml").read_text())["mazegrade"]
        steps = job["before_script"] + job["script"]
    assert [run_step(step) for step in steps] == [0] * (len(steps) - 1) + [1]
    write_files(template, {"dfs.py": sample("right-python/dfs.py"), "bfs.c": sample("right-c/bfs.c")})
    assert run_step(steps[-1]) == 0


def test_the_workflow_and_the_action_pass_actionlint(unavailable):
    if not shutil.which("actionlint"):
        unavailable("actionlint is not installed")
    init()
    template = Path("course/template")
    steps = [{"uses": "./", "with": {"path": ".", "task": "dfs", "lang": "ko", "config": "a", "sandbox": "auto"}}]
    workflow = {"on": "push", "jobs": {"a": {"runs-on": "ubuntu-latest", "steps": steps}}}
    write_files(
        template, {"action.yml": (ROOT / "action.yml").read_bytes(), ".github/workflows/a.yml": json.dumps(workflow)}
    )
    subprocess.run(["git", "init", "--quiet"], cwd=template, check=True)
    assert subprocess.run(["actionlint"], cwd=template).returncode == 0


@pytest.mark.slow
def test_the_gradescope_zip_has_its_scripts_the_seed_and_the_grader():
    init("--gradescope")
    with zipfile.ZipFile("course/gradescope.zip") as bundle:
        assert all(bundle.getinfo(name).external_attr >> 16 & 0o111 for name in ("setup.sh", "run_autograder"))
        assert bundle.read(SEED_FILE) == Path("course", SEED_FILE).read_bytes().strip()
        wheel = next(name for name in bundle.namelist() if name.endswith(".whl"))
        assert wheel.encode() in bundle.read("setup.sh")
        assert "grader/shipped/Dockerfile" in zipfile.ZipFile(io.BytesIO(bundle.read(wheel))).namelist()


def test_git_ignores_the_files_that_name_students(tmp_path):
    assert mazegrade("init", "course").returncode == 0
    private = ["gradebook.csv", "adjustments.csv", "week 3/Grades.CSV", "gc.xls", "grades.xlsx", "feedback.zip"]
    write_files(tmp_path / "course", dict.fromkeys(private, "00123"))
    subprocess.run(["git", "init", "-q"], cwd="course", check=True)
    listed = subprocess.check_output(["git", "add", "--all", "--dry-run"], cwd="course", text=True)
    assert "mazegrade.toml" in listed
    assert [name for name in private if name in listed] == []
