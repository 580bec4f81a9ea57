"""A real scheduler and worker processes on loopback."""

import json
import os
import socket
import subprocess
import threading
import time
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest
from dask_cluster import wait_until
from helpers import command, mazegrade, results_in, sample, suite_with, write_files
from misbehaving import acting_on_one_maze

from grader.grading import cluster as cluster_module
from grader.grading.cluster import Cluster, Setup
from grader.lms.submission import Handin
from grader.record import Record
from grader.support.errors import GraderFault

OTHER_VERSION = "import grader; grader.__version__ = '0.1'"
OTHER_TOOLCHAIN = (
    "from grader.grading import sandboxes as grader; real = grader.probe; "
    "grader.probe = lambda backend: real(backend) | {'c': 'gcc (other) 9.1'}"
)


@pytest.fixture
def workers(monkeypatch):
    """A cluster without Dask: gives it, and a dict from each living worker to the status that it answers."""
    alive = {}
    client = SimpleNamespace(status="running", nthreads=lambda: dict.fromkeys(alive, 1))
    monkeypatch.setattr(cluster_module, "_connect", lambda _: client)
    monkeypatch.setattr(cluster_module, "_POLL_SECONDS", 0.01)
    monkeypatch.setattr(cluster_module, "PATIENCE_SECONDS", 0.5)
    fake = Cluster("", suite_with(), ["docker"], print)
    fake._examine = lambda _: Setup("docker", ())
    fake._call = lambda among, *_: (among[0], Record(alive[among[0]]))
    return fake, alive


def test_a_student_whom_one_worker_fails_goes_to_the_next(workers):
    fake, alive = workers
    alive.update(broken="not_graded", well="graded")
    assert fake.grade(Handin({}), {}).status == "graded"
    alive["well"] = "not_graded"
    assert fake.grade(Handin({}), {}).status == "not_graded"


@pytest.mark.slow
def test_the_wait_for_a_worker_starts_when_the_last_one_goes(workers):
    fake, alive = workers
    time.sleep(0.6)
    threading.Timer(0.05, alive.update, [{"restarted": "graded"}]).start()
    assert fake.grade(Handin({}), {}).status == "graded"
    alive.clear()
    time.sleep(0.02)
    with pytest.raises(GraderFault, match="no usable worker"):
        fake.grade(Handin({}), {})


def test_a_worker_that_comes_back_changed_grades_nobody(monkeypatch):
    monkeypatch.setattr("distributed.get_worker", lambda: SimpleNamespace(address="same"))
    monkeypatch.setattr(cluster_module, "_describe_worker", lambda *_: Setup("namespaces", ()))
    _, record = cluster_module._grade_on_worker(b"", "", Setup("docker", ()), Handin({}), {})
    assert record.status == "not_graded"
    assert "another sandbox" in record.reasons[0].text()


def test_tls_without_a_certificate_is_refused_at_once():
    write_files(Path("class/a"), {"dfs.c": ""})
    with socket.create_server(("127.0.0.1", 0)) as ours:
        done = mazegrade("grade", "class", "--scheduler", f"tls://127.0.0.1:{ours.getsockname()[1]}", timeout=30)
    assert done.returncode == 2
    assert "TLS configuration" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_cluster_gives_the_local_scores_though_a_worker_is_killed(cluster, any_sandbox):
    address, start_workers = cluster
    for number in range(5):
        write_files(
            Path(f"class/slow-{number}"),
            acting_on_one_maze(f"nanosleep(&(struct timespec){{0, 40000000{number}}}, 0);"),
        )
    for name in "right-c", "never-gives-up", "syntax-error":
        write_files(Path("class", name), {file: sample(f"{name}/{file}") for file in ("dfs.c", "bfs.c")})
    arguments = "grade", "class", "--sandbox", any_sandbox.backend.name
    mazegrade(*arguments, "--out", "local")
    doomed, *_ = start_workers("", "", OTHER_VERSION, OTHER_TOOLCHAIN)
    with subprocess.Popen(command(*arguments, "--scheduler", address), stderr=subprocess.PIPE, text=True) as run:
        wait_until(lambda: list(Path("mazegrade-report").glob(".mazegrade/cache/*.record")))
        doomed.kill()
        assert len(os.listdir("mazegrade-report/.mazegrade/cache")) < 8
        told = run.communicate(timeout=200)[1]
    assert run.returncode == 0, told
    assert "it has mazegrade 0.1+" in told
    assert "it has another toolchain (c)" in told
    assert len(json.loads(Path("mazegrade-report/results.json").read_bytes())["students"]) == 8
    assert results_in() == results_in("local")
    assert "8 from the cache" in mazegrade(*arguments, "--scheduler", address, "--out", "local").stdout


def test_the_course_is_sent_again_only_to_a_worker_that_lacks_it(workers, monkeypatch):
    fake, alive = workers
    alive["restarted"] = "graded"
    monkeypatch.setattr("distributed.get_worker", lambda: SimpleNamespace(address="restarted"))
    opened = SimpleNamespace(backend=SimpleNamespace(name="docker"), toolchain={})
    monkeypatch.setattr(cluster_module, "first_working", lambda *_: nullcontext(opened))
    monkeypatch.setattr(cluster_module, "_graders", {})
    fake._setup = Setup("docker", ())
    monkeypatch.setattr(cluster_module, "grade_and_locate", lambda *_: Record("graded"))
    sent = []

    def call(_, function, *arguments):
        sent.append(fake._contents in arguments)
        return function(fake._order, *arguments)

    fake._call = call
    assert [fake.grade(Handin({}), {}).status for _ in range(2)] == ["graded", "graded"]
    assert sent == [False, True, False]
