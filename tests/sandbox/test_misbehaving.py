import os
import select
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

import psutil
import pytest
from helpers import ROOT, grade_files, sample, verdicts, write_files
from misbehaving import CORPUS, NEVER_BUILDS, acting_on_one_maze

from grader.grading.sandboxes import Opened
from grader.languages.toolchain import probe
from grader.sandbox import local
from grader.sandbox.interface import Job
from grader.sandbox.local import Namespaces, Unconfined
from grader.sandbox.session import KNOWN_GOOD, Sandbox

QUICK = {"tasks": ["dfs"], "limits": {"cpu_seconds": 0.3, "wall_seconds": 0.3}}
ORDINARY_USER = 54321


@pytest.fixture(scope="module", params=["docker", "namespaces", "namespaces-as-ordinary-user"])
def sandbox(request, open_sandbox):
    if request.param != "namespaces-as-ordinary-user":
        yield open_sandbox(request.param)
        return
    open_sandbox("namespaces")
    if os.geteuid():
        pytest.skip("these tests already run as an ordinary user")
    as_user = partial(subprocess.Popen, user=ORDINARY_USER, group=ORDINARY_USER, extra_groups=[])
    # Root's own Python and checkout may be closed to others.
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        os.chmod(folder, 0o755)
        copy = shutil.copytree(ROOT / "grader" / "sandbox", Path(folder, "grader", "sandbox"))
        patch.setattr(local, "_HERE", copy)
        patch.setattr(sys, "_base_executable", "/usr/bin/python3")
        patch.setattr(sys, "base_prefix", "/usr")
        patch.setattr(subprocess, "Popen", as_user)
        with closing(Namespaces()) as backend:
            patch.undo()
            yield Opened(backend, probe(backend), {})


def failures(student):
    assert student.status == "graded", student.reasons
    return {name: verdict for name, verdict in verdicts(student.tasks["dfs"]).items() if verdict != "passed"}


def limits_for(verdict):
    return QUICK if verdict == "time_limit" else {"tasks": ["dfs"], "limits": {"cpu_seconds": 10}}


@pytest.mark.parametrize("name", CORPUS)
def test_a_program_gets_its_verdict_and_changes_no_other_maze(sandbox, name):
    code, verdict = CORPUS[name]
    student = grade_files(sandbox, acting_on_one_maze(code), **limits_for(verdict))
    assert failures(student) == ({} if verdict == "passed" else {"tiny": verdict})


@pytest.mark.parametrize("portable", [False, True])
@pytest.mark.parametrize("name", ["endless-loop", "sleep", "output-flood", "memory-hog-in-children", "deep-recursion"])
@pytest.mark.slow
def test_the_limits_hold_without_a_sandbox(name, portable):
    code, verdict = CORPUS[name]
    with closing(Unconfined(portable=portable or sys.platform != "linux")) as backend:
        student = grade_files(Opened(backend, probe(backend), {}), acting_on_one_maze(code), **limits_for(verdict))
    assert failures(student) == {"tiny": verdict}


@pytest.mark.parametrize("name", NEVER_BUILDS)
def test_a_build_that_never_ends_is_stopped_and_left_to_a_person(sandbox, name):
    student = grade_files(sandbox, dict([NEVER_BUILDS[name]]), tasks=["dfs"], limits={"compile_seconds": 1})
    assert (student.status, [reason.id for reason in student.reasons]) == ("needs_review", ["case.build-limit"])


def test_nothing_is_left_running(sandbox):
    name = f"left{os.getpid()}"
    code = (
        f'for (int i = 0; i < 5; i++) if (!fork()) {{ setsid(); prctl(PR_SET_NAME, "{name}"); sleep(20); _exit(0); }}'
    )
    assert failures(grade_files(sandbox, acting_on_one_maze(code + "usleep(50000);"), tasks=["dfs"])) == {}
    assert name not in [process.info["name"] for process in psutil.process_iter(["name"])]


def test_the_hosts_files_and_ports_are_out_of_reach(sandbox, tmp_path):
    canary = tmp_path / "other-student" / "canary"
    canary.parent.mkdir()
    canary.write_text("secret")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        paths = [canary, f"/proc/1/root{canary}", f"../../..{canary}", ROOT / "reference" / "dfs.py"]
        code = "".join(f'if (open("{path}", 0) >= 0) abort();' for path in paths)
        code += f"struct sockaddr_in a = {{AF_INET, htons({listener.getsockname()[1]}), {{htonl(INADDR_LOOPBACK)}}}};"
        code += "if (!connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&a, sizeof a)) abort();"
        assert failures(grade_files(sandbox, acting_on_one_maze(code), tasks=["dfs"])) == {}
        assert select.select([listener], [], [], 0)[0] == []


def test_a_toolchain_may_lie_under_tmp_and_a_download_within_it_is_hidden(open_sandbox):
    open_sandbox("namespaces")
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        home = write_files(Path(folder, "jdk"), {"release": "shown", "class.zip": "secret"})
        script = f"cat {home}/release {home}/class.zip; touch {folder}/kept && echo written"
        job = Job(("sh", "-c", script), KNOWN_GOOD.limits)
        with closing(Namespaces([home / "class.zip"], [home])) as backend, Sandbox(backend) as sandbox:
            assert [run.output for run in sandbox.run({}, [job, job])] == [b"shown"] * 2


def test_no_run_can_leave_anything_for_the_next(sandbox):
    places = "kept", "/tmp/kept", "/dev/shm/kept", "/dev/mqueue/kept", "/var/tmp/kept", "/dev/kept"
    code = "".join(f'if (!access("{place}", F_OK)) abort(); creat("{place}", 0666);' for place in places)
    assert failures(grade_files(sandbox, acting_on_one_maze(code, "1"), tasks=["dfs"], hidden=True)) == {}


def test_the_reference_cannot_be_imported(sandbox):
    script = f"import sys\nsys.path += {[str(ROOT), *sys.path]!r}\nimport reference\n" + sample("right-python/dfs.py")
    student = grade_files(sandbox, {"dfs.py": script}, tasks=["dfs"])
    assert set(verdicts(student.tasks["dfs"]).values()) == {"crashed"}
    assert [(reason.id, reason.values["name"]) for reason in student.reasons] == [("lacks.library", "reference")]


def test_a_program_that_always_hangs_is_spared_after_five_mazes(any_sandbox):
    student = grade_files(any_sandbox, acting_on_one_maze(CORPUS["sleep"][0], "1"), hidden=True, **QUICK)
    timed_out = [case for case in student.tasks["dfs"].cases if case.verdict != "not_run"]
    assert [(case.verdict, case.has_path) for case in timed_out] == [("time_limit", True)] * 5


def test_a_program_that_hangs_on_small_mazes_earns_the_others(any_sandbox):
    student = grade_files(any_sandbox, acting_on_one_maze(CORPUS["sleep"][0], "rows * cols < 60"), **QUICK)
    assert set(verdicts(student.tasks["dfs"]).values()) == {"time_limit", "passed"}
