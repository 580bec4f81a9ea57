"""Confirms passes in forks of one process, which has started and has run none of the student's code."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from grader.programs.build import Builder
from grader.programs.executable import Executable
from grader.sandbox.interface import Backend, Job, Limits, Run
from grader.sandbox.session import Sandbox
from grader.sources.languages import PYTHON, C

_HERE = Path(__file__).parent
_LEAST_JOBS = 4  # fewer are as quick in a process each
_LIBRARY = ".mazegrade-forks.so"
# A run that comes near a limit is made afresh. The share of the time also keeps a hang from costing double.
_TIME_SHARE, _MEMORY_SHARE = 0.1, 0.75
_BUILD_LIMITS = Limits(cpu=30, wall=30, memory=1 << 30, output=1 << 20)
_building = threading.Lock()


def forked_runs(builder: Builder, executable: Executable, jobs: Sequence[Job]) -> list[Run]:
    """Gives a run for each job, or none at all. One with a `limit` shows nothing."""
    backend, language = builder.sandbox.backend, executable.language
    is_one_command = len({(job.argv, *job.env.items()) for job in jobs}) == 1
    if len(jobs) < _LEAST_JOBS or not is_one_command or executable.starts_with or backend.system != "Linux":
        return []
    files, argv, env = executable.files, jobs[0].argv, jobs[0].env
    if language is PYTHON:
        script = len(PYTHON.run) - 2
        argv = *argv[:script], _python_server() + argv[script], *argv[script + 1 :]
    elif language.sanitizes and (builder.has_many_programs or executable.is_sanitized):
        with _building:
            library = _native_server(backend, builder.toolchain.get(C.name))
        if not library:
            return []
        options = f"{env.get('ASAN_OPTIONS', '')}:verify_asan_link_order=0"
        files, env = files | {_LIBRARY: library}, env | {"LD_PRELOAD": f"./{_LIBRARY}", "ASAN_OPTIONS": options}
    else:
        return []
    forked = [replace(job, argv=argv, env=env, limits=_stricter(job.limits), is_forked=True) for job in jobs]
    return builder.sandbox.run(files, forked)


def _stricter(limits: Limits) -> Limits:
    memory = int(limits.memory * _MEMORY_SHARE)
    return replace(limits, cpu=limits.cpu * _TIME_SHARE, wall=limits.wall * _TIME_SHARE, memory=memory)


@lru_cache(maxsize=1)
def _python_server() -> str:
    return (_HERE / "fork_server.py.txt").read_text("utf-8")


@lru_cache(maxsize=1)
def _native_server(backend: Backend, version: str | None) -> bytes | None:
    """It serves every student, so it is built where none of their programs has run."""
    if not version:
        return None
    argv = C.build[0], "-shared", "-fPIC", "-w", "-pipe", "-Wl,-z,now", "server.c", "-o", "server.so", "-ldl"
    job = Job(argv, _BUILD_LIMITS, collect=(".so",), is_build=True)
    with Sandbox(backend) as sandbox:
        [run] = sandbox.run({"server.c": (_HERE / "fork_server.c.txt").read_bytes()}, [job])
    return run.files.get("server.so")
