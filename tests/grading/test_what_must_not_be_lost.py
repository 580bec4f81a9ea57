"""The seed and the decisions: a run never goes on without them unless it is told to."""

import shutil
from pathlib import Path

import pytest
from helpers import mazegrade, results_in, sample, write_files
from reviewer import seated

SEED, DECISIONS = Path(".mazegrade-private/seed"), Path("mazegrade-decisions")


@pytest.fixture
def regrade(any_sandbox):
    write_files(Path(), {"mazegrade.toml": 'tasks = ["dfs"]', "class/1/dfs.py": sample("right-python/dfs.py")})

    def run(*options):
        return mazegrade("grade", "class", "--sandbox", any_sandbox.backend.name, *options)

    assert run().returncode == 0
    return run


def test_the_first_run_makes_a_seed_and_losing_it_stops_the_next(regrade):
    first = SEED.read_text()
    assert regrade().returncode == 0
    assert SEED.read_text() == first
    SEED.unlink()
    stopped = regrade()
    assert (stopped.returncode, "graded with a private seed" in stopped.stderr) == (2, True)
    assert regrade("--forget-missing").returncode == 0
    assert SEED.read_text() != first


def test_decisions_count_under_any_name_and_stop_the_run_when_gone(regrade):
    with seated(Path("mazegrade-report"), "kim") as kim:
        kim.save(student="1", what="override", key="", number="12")
    regrade()
    [file] = DECISIONS.glob("*.jsonl")
    beside = file.rename(file.name)
    assert "is not read where it is" in regrade().stderr
    beside.rename(DECISIONS / "Kim (1).JSONL.txt")
    assert (regrade().returncode, results_in()["1"]["score"]) == (0, 12)
    shutil.rmtree(DECISIONS)
    for stopped in regrade(), mazegrade("export", "--out", "grades.xlsx"):
        assert (stopped.returncode, "1 of the decisions" in stopped.stderr) == (2, True)
    assert (regrade("--forget-missing").returncode, results_in()["1"]["score"]) == (0, 50)
    assert regrade().returncode == 0
