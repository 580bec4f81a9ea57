import csv
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import jsonschema
import msgspec
import pytest
from helpers import ROOT, mazegrade, results_in, sample, write_files

from grader.results import Results
from grader.support.bundled import SCHEMAS

RIGHT = {name: sample(f"right-c/{name}") for name in ("dfs.c", "bfs.c")}
NO_ENGINE = {"DOCKER_HOST": "unix:///nonexistent/docker.sock"}


@pytest.fixture
def submissions(tmp_path):
    write_files(tmp_path / "class" / "00123", RIGHT | {"mazegrade.toml": "[dfs]\npoints = 900"})
    write_files(tmp_path / "class" / "=절반", {"dfs.c": RIGHT["dfs.c"]})
    return tmp_path / "class"


def test_a_class_is_graded_into_a_table_json_and_csv(submissions, each_sandbox):
    done = mazegrade("grade", submissions, "--sandbox", each_sandbox.backend.name, env={"PYTHONDEVMODE": "1"})
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr
    assert ["00123", "100.00", "50.00", "50.00"] in [line.split() for line in done.stdout.splitlines()]
    assert "Made a private seed" in done.stderr
    results = json.loads(Path("mazegrade-report/results.json").read_bytes())
    jsonschema.validate(results, json.loads((SCHEMAS / "results.schema.json").read_bytes()))
    assert (results["sandbox"], results["seed"]) == (each_sandbox.backend.name, "private")
    grades = Path("mazegrade-report/grades.csv").read_bytes()
    assert grades.startswith(b"\xef\xbb\xbf")
    rows = csv.DictReader(grades.decode("utf-8-sig").splitlines())
    assert {row["id"]: row["score"] for row in rows} == {"00123": "100", "'=절반": "50"}


def test_the_published_schema_is_that_of_the_results():
    published = json.loads((SCHEMAS / "results.schema.json").read_bytes())
    assert published == {"$schema": published["$schema"]} | msgspec.json.schema(Results)


def test_auto_says_why_it_passed_over_docker(submissions, open_sandbox):
    open_sandbox("namespaces")
    done = mazegrade("grade", submissions, env=NO_ENGINE)
    assert "Sandbox: namespaces (not docker: no Docker engine answers" in done.stderr
    assert results_in()["00123"]["score"] == 100


def test_without_a_safe_sandbox_nobody_is_graded(submissions):
    done = mazegrade("grade", submissions, "--sandbox", "docker", env=NO_ENGINE)
    assert done.returncode == 3
    assert "Install and start Docker" in done.stderr
    assert not Path("mazegrade-report/results.json").exists()


def test_every_command_imports_without_unix_modules():
    script = (
        "import pkgutil, sys, click, docker, filelock, rich.progress, grader.cli\n"
        "sys.modules.update(dict.fromkeys(['fcntl', 'resource', 'pwd', 'grp', 'termios']))\n"
        "for module in pkgutil.iter_modules(grader.cli.__path__, 'grader.cli.'): __import__(module.name)\n"
        "import grader.sandbox.containers\n"
        "print([name for name in sys.modules if name.endswith(('.linux', '.guards', '.jail'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_the_wheel_grades_outside_the_checkout_and_holds_only_the_sample_programs(submissions, any_sandbox, tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", "dist", ROOT], check=True)
    with zipfile.ZipFile(next(Path("dist").glob("*.whl"))) as wheel:
        programs = [name for name in wheel.namelist() if name.endswith((".c", ".cpp", ".java"))]
        assert {name.split("/")[2] for name in programs} == {"submissions", "examples"}  # for the search for copies
        assert "grader/shipped/Dockerfile" in wheel.namelist()
        wheel.extractall("installed")
    installed = {"PYTHONPATH": str(tmp_path / "installed")}
    done = mazegrade("grade", submissions, "--sandbox", any_sandbox.backend.name, env=installed)
    assert done.returncode == 0, done.stderr
    assert results_in()["00123"]["score"] == 100
