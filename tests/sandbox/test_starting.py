"""Sandboxes start under unusual Pythons, and one that does not start says why."""

import os
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner
from helpers import SAMPLES
from msgspec.structs import replace

from grader.cli import main
from grader.languages.toolchain import probe
from grader.sandbox import containers, local
from grader.sandbox.containers import Docker
from grader.sandbox.local import Namespaces, Unconfined
from grader.sandbox.session import KNOWN_GOOD, Sandbox
from grader.support.errors import GraderFault

AS_CONDAS = """
import os
def spawn(*_, **__): raise NotImplementedError("setsid unavailable on this platform")
os.posix_spawn = spawn
del os.O_PATH
"""


@pytest.fixture(params=[Namespaces, Unconfined])
def backend_class(request, open_sandbox):
    open_sandbox("namespaces")
    return request.param


@pytest.fixture
def before_starting(monkeypatch):
    """Has the named supervisors run some code first."""
    command = local._command

    def arrange(code, modules=("jail", "host")):
        def changed(module, *arguments):
            *python, start = command(module, *arguments)
            return [*python, f"{code}\n{start}" if module in modules else start]

        monkeypatch.setattr(local, "_command", changed)

    return arrange


def run(backend, *argv, **job):
    with Sandbox(backend) as sandbox:
        return sandbox.run({}, [replace(KNOWN_GOOD, argv=argv, **job)])[0]


def test_a_python_like_condas_starts_a_command_as_any_other(backend_class, before_starting):
    script = "cat; ls /proc/$$/fd; grep SigIgn /proc/$$/status; test $(cut -d' ' -f6 /proc/$$/stat) = $$"
    with closing(backend_class()) as backend:
        usual = run(backend, "sh", "-c", script, stdin=b"maze\n")
    before_starting(AS_CONDAS)
    with closing(backend_class()) as backend:
        forked = run(backend, "sh", "-c", script, stdin=b"maze\n")
        with pytest.raises(GraderFault, match="Exec format error"):
            run(backend, "./text", files={"text": b"no program"})
    assert (forked.status, forked.output.split()[:-1]) == (0, usual.output.split()[:-1])
    assert int(forked.output.split()[-1], 16) & ~int(usual.output.split()[-1], 16) == 0


def test_python_alone_gets_the_library_path_and_no_relative_folder(backend_class, monkeypatch):
    monkeypatch.setenv("LD_LIBRARY_PATH", f"/opt/python/lib::.:{os.environ.get('LD_LIBRARY_PATH', '')}")
    with closing(backend_class()) as backend:
        python = run(backend, "{python}", "-c", "import os; print(end=os.environ['LD_LIBRARY_PATH'])")
        other = run(backend, "env")
    folders = python.output.decode().split(":")
    assert (folders[0], all(map(os.path.isabs, folders))) == ("/opt/python/lib", True)
    assert b"LD_LIBRARY_PATH" not in other.output


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("import sys; sys.modules['ctypes'] = None", "ModuleNotFoundError: import of ctypes halted"),
        ("import os; del os.wait4", "has no attribute 'wait4'"),
    ],
)
def test_a_supervisor_that_fails_gives_its_own_error(backend_class, before_starting, damage, cause):
    before_starting(damage)
    with closing(backend_class()) as backend, pytest.raises(GraderFault, match=cause):
        probe(backend)


def test_a_container_that_fails_gives_its_own_error(open_sandbox, monkeypatch):
    open_sandbox("docker")
    monkeypatch.setattr(containers, "_LOADER", "import absent_module")
    backend = Docker("debian:trixie-slim", 1 << 30, print)
    with closing(backend), pytest.raises(GraderFault, match="No module named 'absent_module'"):
        probe(backend)


def test_doctor_does_not_blame_the_system_for_a_broken_python(before_starting):
    before_starting("raise SystemExit('libpython is missing')")
    done = CliRunner().invoke(main, ["doctor", "--sandbox", "namespaces"])
    assert ("libpython is missing" in done.stdout, "apparmor" in done.stdout) == (True, False)


@pytest.mark.parametrize("system", ["linux", "darwin"])
def test_check_shows_why_a_sandbox_is_broken_but_not_that_there_is_none(before_starting, monkeypatch, system):
    before_starting("raise SystemExit('libpython is missing')", modules=["jail"])
    monkeypatch.setenv("DOCKER_HOST", f"unix://{os.getcwd()}/none")
    monkeypatch.setattr(local, "sys", type("sys", (), vars(sys) | {"platform": system}))
    done = CliRunner().invoke(main, ["check", str(SAMPLES / "right-c" / "dfs.c")])
    assert done.exit_code == 0
    assert ("libpython is missing" in done.stderr, "Sandbox:" in done.stderr) == (system == "linux",) * 2
