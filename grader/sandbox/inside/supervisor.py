"""Answers the grader's requests: run these commands on these files, and report the facts."""

from __future__ import annotations

import marshal
import os
import sys
import time

from . import folders, wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .forking import Forker

    Outcome = tuple[bytes, bytes, int, str]  # output, errors, status, and the limit that was hit
    Launch = Callable[[list[str], dict[str, str], bytes, dict[str, Any], Callable[[], None]], Outcome]

PYTHON = "{python}"
LIBRARY_PATHS = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")  # some Pythons do not start without
_REPLY_BUFFER = 1 << 18


def serve(launch: Launch, roots: list[str], path: str, python: str, forker: type[Forker] | None = None) -> None:
    """Serve until the input ends. Commands may write under `roots`. With no `forker`, no job can be forked."""
    scratch, work = folders.Scratch(roots), os.path.join(roots[0], folders.WORK)
    environment = {"PATH": path, "LC_CTYPE": "C.UTF-8", "HOME": work, "TMPDIR": work, "TEMP": work}
    environment.update({name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ})
    for_python = {name: os.environ[name] for name in LIBRARY_PATHS if name in os.environ}
    replies = open(1, "wb", _REPLY_BUFFER, closefd=False)  # noqa: SIM115

    def heartbeat() -> None:
        replies.write(wire.pack(wire.ALIVE))
        replies.flush()

    def run(files: dict[str, bytes], job: dict[str, Any], launch: Launch | None) -> list[bytes]:
        if not launch:
            return [wire.RESULT, b"", b"", b"0", b"unforked"]
        argv = [python if word == PYTHON else word for word in job["argv"]]
        try:
            scratch.lay(files | job["files"])
            argv[0] = _find(argv[0], path)
            variables = environment | (for_python if argv[0] == python else {}) | job["env"]
            output, errors, status, limit = launch(argv, variables, job["stdin"], job["limits"], heartbeat)
            if job["is_build"]:
                collected = scratch.built(job["collect"]) if job["collect"] and not status else {}
            else:
                collected, is_cut = scratch.written(job["collect"], job["limits"]["output"])
                if is_cut and not limit:
                    limit = "output"
                if os.name == "nt":  # its libraries write each "\n" as two characters
                    output = output.replace(b"\r\n", b"\n")
                    collected = {name: text.replace(b"\r\n", b"\n") for name, text in collected.items()}
            named = [field for name, content in collected.items() for field in (name.encode(), content)]
            return [wire.RESULT, output, errors, b"%d" % status, limit.encode(), *named]
        finally:
            scratch.clear()

    try:
        while True:
            files, jobs = marshal.loads(wire.unpack(sys.stdin.buffer.read)[0])
            flushed = time.monotonic()
            forks = forker() if forker and jobs[0]["is_forked"] else None
            try:
                for job in jobs:
                    try:
                        fields = run(files, job, forks if job["is_forked"] else launch)
                    except OSError as error:
                        fields = [wire.FAULT, str(error).encode(errors="replace")]
                    replies.write(wire.pack(*fields))
                    if job is jobs[-1] or time.monotonic() - flushed > 1:  # each flush wakes the engine and the grader
                        flushed = time.monotonic()
                        replies.flush()
            finally:
                if forks:
                    forks.close()
    except (EOFError, ConnectionError):
        return


def _find(command: str, path: str) -> str:
    if os.path.dirname(command):
        return command
    for folder in path.split(os.pathsep):
        for ending in "", ".exe":
            if os.path.isfile(candidate := os.path.join(folder, command + ending)):
                return candidate
    raise FileNotFoundError(f"{command} is not installed")
