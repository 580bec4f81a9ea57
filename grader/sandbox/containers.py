"""The `docker` backend: one container per sandbox, spoken to through its standard input."""

import io
import os
import re
import socket
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import docker
from docker.errors import APIError
from docker.types import LogConfig

from grader.sandbox.deadlines import give_deadlines, within
from grader.sandbox.image import ensure_image
from grader.sandbox.inside.meter import KEPT_ERRORS
from grader.sandbox.interface import MAX_PROCESSES, SCRATCH, SYSTEM_PATH, Backend, Channel, NotInstalled
from grader.sandbox.volume import toolchain_binds
from grader.support.errors import GraderFault

LABEL = "mazegrade.sandbox"
GREETING_SECONDS, REQUEST_SECONDS = 5, 30
ABANDONED_SECONDS = 120
_MOST_FAILURES = 10
_HEADER_BYTES, _ERROR_STREAM = 8, 2
_LIMIT_FIELDS = {"MemoryLimit": "memory", "PidsLimit": "processes"}
_MODULES = ("wire", "folders", "meter", "guards", "shared_memory", "linux", "forking", "supervisor", "container")
_ENGINE_ERRORS = Exception  # the SDK lets those of requests, urllib3, paramiko and pywin32 through
_LOADER = """\
import sys
package = sys.modules["inside"] = type(sys)("inside")
package.__path__ = []
for name, source in {sources!a}:
    module = sys.modules["inside." + name] = type(sys)("inside." + name)
    module.__package__ = "inside"
    exec(source, vars(module))
    setattr(package, name, module)
module.main({scratch!a}, {path!a})
"""


class Docker(Backend):
    name = "docker"

    def __init__(
        self, base_image: str, memory: int, progress: Callable[[str], None], packages: Sequence[str] = ()
    ) -> None:
        """`memory` caps a whole container, as a backstop to each job's own limit."""
        super().__init__()
        self._failures = 0
        self._removals = ThreadPoolExecutor()
        try:
            self._api = within(
                GREETING_SECONDS, lambda: docker.from_env(timeout=GREETING_SECONDS, max_pool_size=64)
            ).api
        except _ENGINE_ERRORS as error:
            raise NotInstalled(f"no Docker engine answers ({_cause(error)})") from error
        self._api.timeout = REQUEST_SECONDS
        give_deadlines(self._api)
        self._api.trust_env = self._api.base_url.startswith(("http:", "https:"))  # a socket has no proxy
        try:
            self._image = ensure_image(self._api, base_image, progress, packages)
            self._sweep()
            self.ignored_limits = _ignored_limits(self._api.info(), self._is_podman())
            self._configuration = self._configure(memory)
        except GraderFault:
            raise
        except _ENGINE_ERRORS as error:
            raise GraderFault(f"the Docker engine failed ({_cause(error)})") from error

    def _is_podman(self) -> bool:
        return "Podman" in str(self._api.version().get("Components"))

    def _configure(self, memory: int) -> dict[str, Any]:
        labels = {LABEL: f"{socket.gethostname()} {os.getpid()}"}
        inside = Path(__file__).parent / "inside"
        sources = [(name, (inside / f"{name}.py").read_text("utf-8")) for name in _MODULES]
        loader = _LOADER.format(sources=sources, scratch=list(SCRATCH), path=SYSTEM_PATH)
        host = self._api.create_host_config(
            network_mode="none",
            read_only=True,
            binds=toolchain_binds(self._api, self._image, labels),
            cap_drop=["ALL"],
            security_opt=["no-new-privileges"],
            ipc_mode="none",
            tmpfs=_scratch_mounts(self._is_podman()),
            mem_limit=memory,
            memswap_limit=memory,
            pids_limit=MAX_PROCESSES,
            log_config=LogConfig(type="none"),
            # With its input closed the supervisor ends, so a grader that is killed leaves nothing.
            auto_remove=True,
        )
        return dict(
            self._api.create_container_config(
                self._image,
                ["python3", "-I", "-S", "-c", loader],
                user="65534:65534",
                environment=["LC_CTYPE=C.UTF-8"],
                stdin_open=True,
                network_disabled=True,
                labels=labels,
                host_config=host,
            )
        )

    def _start(self) -> Channel:
        if self._failures:
            self._await_engine()
        container = None
        try:
            container = self._api.create_container_from_config(self._configuration)["Id"]
            # Even with no terminal, Podman would take two bytes of a program for Ctrl-P Ctrl-Q and hang up.
            streams = {"stdin": 1, "stdout": 1, "stderr": 1, "stream": 1, "detachKeys": ""}
            attached: Any = self._api.attach_socket(container, params=streams)
            self._api.start(container)
        except _ENGINE_ERRORS as error:
            if not isinstance(error, APIError):  # a refusal shows that the engine is alive
                self._failures += 1
            if container and not self._failures:
                self._remove(container)
            raise GraderFault(f"a container did not start ({_cause(error)})") from error
        connection = getattr(attached, "_sock", attached)  # on Windows it is the pipe itself
        connection.settimeout(None)  # from here on, the session watches for silence

        def close() -> None:
            with suppress(_ENGINE_ERRORS):
                connection.shutdown(socket.SHUT_RDWR)
            self._remove_soon(container)
            # The response first: if it finds its socket closed, Python 3.13 prints a traceback.
            for layer in getattr(attached, "_response", attached), attached, connection:
                with suppress(_ENGINE_ERRORS):
                    layer.close()

        frames = _Frames(connection.recv)
        return Channel(connection.sendall, io.BufferedReader(frames).read, close, lambda: frames.errors)

    def _await_engine(self) -> None:
        """Give an engine that has failed a moment to return, without a long wait for every student left."""
        if self._failures <= _MOST_FAILURES:
            time.sleep(1)
            with suppress(_ENGINE_ERRORS):
                self._api.get(f"{self._api.base_url}/_ping", timeout=GREETING_SECONDS).raise_for_status()
                self._failures = 0
                return
        self._failures += 1
        raise GraderFault("the Docker engine has stopped answering")

    def _remove_soon(self, container: str) -> None:
        """It is mostly waiting for the engine, which the next student need not do."""
        try:
            self._removals.submit(self._remove, container)
        except RuntimeError:  # the backend has been closed meanwhile
            self._remove(container)

    def _remove(self, container: str) -> None:
        try:
            self._api.remove_container(container, force=True)
        except APIError as error:
            if error.status_code == 409:  # the engine is removing it already
                with suppress(_ENGINE_ERRORS):
                    self._api.wait(container, timeout=REQUEST_SECONDS, condition="removed")
        except _ENGINE_ERRORS:
            self._failures += 1

    def _sweep(self) -> None:
        """Remove what a killed grader left: a container that was created but not started never removes itself."""
        for container in self._api.containers(all=True, filters={"label": LABEL, "status": "created"}):
            if time.time() - container["Created"] > ABANDONED_SECONDS or _has_died(container["Labels"][LABEL]):
                self._remove(container["Id"])

    def close(self) -> None:
        super().close()
        self._removals.shutdown()
        self._api.close()


class _Frames(io.RawIOBase):
    """A container's output, without the eight-byte header that the engine puts before each piece.

    The pieces of its error stream are put aside.
    """

    def __init__(self, receive: Callable[[int], bytes]) -> None:
        self._receive, self._left = receive, 0
        self.errors = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not self._left:
            header = self._take(_HEADER_BYTES)
            if len(header) < _HEADER_BYTES:
                return 0
            size = int.from_bytes(header[4:], "big")
            if header[0] == _ERROR_STREAM:
                self.errors = (self.errors + self._take(size))[-KEPT_ERRORS:]
            else:
                self._left = size
        data = self._receive(min(self._left, len(buffer)))
        buffer[: len(data)] = data
        self._left -= len(data)
        return len(data)

    def _take(self, count: int) -> bytes:
        """Fewer only if the connection has closed."""
        data = b""
        while len(data) < count and (piece := self._receive(count - len(data))):
            data += piece
        return data


def _ignored_limits(info: dict[str, Any], is_podman: bool) -> str:
    """An engine that cannot apply a limit still starts the container. Only its `info` tells."""
    if info.get("CgroupDriver") == "none":
        return "the engine ignores limits on memory and processes: without root it needs cgroup v2 and systemd"
    if is_podman:  # under cgroup v2 it denies having a memory limit that it does apply
        return ""
    ignored = [what for field, what in _LIMIT_FIELDS.items() if info.get(field) is False]
    return f"the engine ignores limits on {' and '.join(ignored)}: a cgroup controller is off" if ignored else ""


def _scratch_mounts(is_podman: bool) -> dict[str, str]:
    mounts = {folder: f"exec,{options}" for folder, options in SCRATCH.items()}
    if not is_podman:
        return mounts
    # Podman refuses nr_inodes, copies in root's files from the image, and makes /var/tmp writable.
    mounts = {folder: re.sub(r"nr_inodes=\d+", "notmpcopyup", options) for folder, options in mounts.items()}
    return mounts | {"/var/tmp": "ro,notmpcopyup"}


def _has_died(owner: str) -> bool:
    machine, _, pid = owner.rpartition(" ")
    if os.name != "posix" or machine != socket.gethostname() or not pid.isdigit():
        return False
    try:
        os.kill(int(pid), 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False


def _cause(error: BaseException) -> str:
    """The SDK wraps a plain cause, such as a missing socket, in several layers of its own."""
    if isinstance(error, APIError):
        return str(error.explanation)
    while inner := error.__cause__ or error.__context__:
        error = inner
    return getattr(error, "strerror", None) or str(error)
