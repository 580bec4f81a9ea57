"""Answers the grader's requests: run these commands on these files, and report the facts."""

from __future__ import annotations

import marshal
import os
import sys

from . import folders, wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Outcome = tuple[bytes, bytes, int, str]  # output, errors, status, and the limit that was hit
    Launch = Callable[[list[str], dict[str, str], bytes, dict[str, Any], Callable[[], None]], Outcome]

PYTHON = "{python}"


def serve(launch: Launch, scratch: list[str], path: str, python: str) -> None:
    """Serve until the input ends. Commands may write under `scratch`; they run in the first of these."""
    work = os.path.join(scratch[0], "work")
    environment = {"PATH": path, "LC_ALL": "C.UTF-8", "HOME": work, "TMPDIR": work, "TEMP": work}
    environment.update({name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ})

    def run(files: dict[str, bytes], job: dict[str, Any]) -> list[bytes]:
        argv = [python if word == PYTHON else word for word in job["argv"]]
        try:
            folders.lay(work, files | job["files"])
            os.chdir(work)
            argv[0] = find(argv[0], path)
            output, errors, status, limit = launch(
                argv, environment | job["env"], job["stdin"], job["limits"], lambda: reply(wire.ALIVE)
            )
            built = folders.collect(work, job["collect"]) if job["collect"] and not status else []
            return [wire.RESULT, output, errors, b"%d" % status, limit.encode(), *built]
        finally:
            os.chdir(os.sep)
            for root in scratch:
                folders.empty(root)

    try:
        while True:
            files, jobs = marshal.loads(wire.unpack(sys.stdin.buffer.read)[0])
            for job in jobs:
                try:
                    fields = run(files, job)
                except OSError as error:
                    fields = [wire.FAULT, str(error).encode(errors="replace")]
                reply(*fields)
    except (EOFError, ConnectionError):
        return


def reply(*fields: bytes) -> None:
    sys.stdout.buffer.write(wire.pack(*fields))
    sys.stdout.buffer.flush()


def find(command: str, path: str) -> str:
    for folder in [os.getcwd()] if os.path.dirname(command) else path.split(os.pathsep):
        for ending in "", ".exe":
            candidate = os.path.normpath(os.path.join(folder, command + ending))
            if os.path.isfile(candidate):
                return candidate
    raise FileNotFoundError(f"{command} is not installed")
