import json
import os
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import SAMPLES, cases_of, mazegrade, sample, write_files
from misbehaving import acting_on_one_maze

pytestmark = pytest.mark.usefixtures("any_sandbox")

HOSTILE = r'fwrite("::error::forged\n ##[add-mask]x ``` \x1b\0\xff\xef\xbf\xbe</failure>]]>", 1, 54, stdout); exit(0);'
TWO_PROGRAMS = {"dfs.c": sample("right-c/dfs.c"), "dfs.py": sample("right-python/dfs.py")}


def test_github_gets_annotations_and_a_summary_and_no_forged_command(tmp_path):
    files = acting_on_one_maze(HOSTILE) | {"a,b/bfs.c": "int main() {\n#error ##[add-mask]100%\n}"}
    write_files(tmp_path, {"mazegrade.toml": "near_misses.tell_students = false"})  # they are annotated too
    write_files(tmp_path / "work", files)
    done = mazegrade("check", "work", "--format", "github", "-v", env={"GITHUB_STEP_SUMMARY": "summary.md"})
    stop, resume, annotation = [line for line in done.stdout.splitlines() if line.lstrip().startswith("::")]
    assert resume == f"::{stop.removeprefix('::stop-commands::')}::"
    assert annotation == "::error file=work/a%2Cb/bfs.c,line=2,title=did not build::#error ## [add-mask]100%25"
    assert "forged" in done.stdout
    assert "##[" not in done.stdout + done.stderr
    assert done.returncode == 1
    assert "````text" in Path("summary.md").read_text("utf-8")


def test_a_crash_line_is_annotated_and_the_summary_stays_within_its_limit(tmp_path):
    write_files(tmp_path, {"dfs.py": "x = input()\nprint([][0])", "summary.md": "x" * ((1 << 20) - 200)})
    done = mazegrade("check", "--format", "github", env={"GITHUB_STEP_SUMMARY": "summary.md"})
    assert done.stdout.count("::error file=dfs.py,line=2,title=crashed::IndexError") == 1
    assert (1 << 20) - 200 < Path("summary.md").stat().st_size <= 1 << 20


def test_junit_is_valid_whatever_was_printed(tmp_path):
    write_files(tmp_path, acting_on_one_maze(HOSTILE.replace("forged\\n", "forged")))
    root = ElementTree.fromstring(mazegrade("check", "--format", "junit", encoding=None).stdout)
    tests = [(test.get("classname"), test.get("name")) for test in root.iter("testcase")]
    assert len(set(tests)) == len(tests) == len(cases_of("dfs")) + 1
    printed, missing = (failure.text for failure in root.iter("failure"))
    assert r"\x1b\x00\xff\ufffe</failure>]]>" in printed
    assert missing == "No bfs program was found."


def test_gradescope_counts_hidden_mazes_and_shows_nothing_of_them(tmp_path):
    inputs = [each.maze for each in cases_of("dfs")]
    is_public = " || ".join(f"rows == {maze.rows} && cols == {maze.cols}" for maze in inputs)
    write_files(tmp_path, acting_on_one_maze('puts("SEEN"); exit(0);', f"!({is_public}) && rows % 3 == 0"))
    done = mazegrade("check", "--format", "gradescope", "--task", "dfs")
    report = json.loads(done.stdout)
    assert done.returncode == 0
    assert 0 < report["score"] < 50
    assert sum(test["score"] for test in report["tests"]) == pytest.approx(report["score"], abs=0.03)
    assert report["output_format"] == "text"
    assert not re.search("SEEN|hidden-", done.stdout + done.stderr)


def test_gradescope_runs_programs_as_another_user_when_root(tmp_path):
    if os.geteuid():
        pytest.skip("only root can change user")
    seed = write_files(tmp_path, {"seed": "secret"}) / "seed"
    seed.chmod(0o600)
    write_files(tmp_path, acting_on_one_maze(f'if (!getuid() || open("{seed}", 0) >= 0) abort();', "1"))
    assert json.loads(mazegrade("check", "--format", "gradescope", "--sandbox", "none").stdout)["score"] == 50


def test_classroom50_gets_whole_numbers_and_exit_0():
    environment = {"CLASSROOM": "c", "ASSIGNMENT": "a", "SUBMISSION_TAG": "submit/1", "COMMIT_URL": "u", "OWNER": "o"}
    done = mazegrade("check", SAMPLES / "never-gives-up", "--format", "classroom50", env=environment)
    result = json.loads(Path("result.json").read_bytes())
    assert done.returncode == 0
    assert (result["score"], result["max-score"], result["review"], result["submission"]) == (90, 100, "u", "submit/1")
    assert result["tests"][1] == {"test-name": "bfs", "passed": False, "score": 40, "max-score": 50}


@pytest.mark.parametrize(
    ("format_", "sign"), [("gradescope", '"output": "No score'), ("classroom50", ""), ("junit", "<error>No score")]
)
def test_no_score_is_not_a_zero(tmp_path, format_, sign):
    write_files(tmp_path, TWO_PROGRAMS)
    done = mazegrade("check", "--format", format_)
    assert done.returncode == 3
    assert sign in done.stdout
    assert '"score"' not in done.stdout
    assert not Path("result.json").exists()
