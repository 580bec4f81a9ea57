"""The two backends that use the machine's own compilers: `namespaces` and `none`."""

import os
import shutil
import site
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO

from grader.sandbox.inside.supervisor import LIBRARY_PATHS
from grader.sandbox.interface import (
    DEBIAN_PACKAGES,
    MAX_PROCESSES,
    SCRATCH,
    SYSTEM_PATH,
    Backend,
    Channel,
    NotInstalled,
)
from grader.sandbox.session import last_line
from grader.support.errors import GraderFault

_HERE = Path(__file__).parent
_OUR_CODE = (_HERE.parents[1], _HERE.parent, _HERE.parents[1] / "reference")
_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64")
_CONFIGURATION = ("alternatives", "ld.so.cache", "java*", ".java", "crypto-policies")
_DEVICES = ("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom")
_STREAMS = {"/dev/fd": "/proc/self/fd"} | {
    f"/dev/{name}": f"/proc/self/fd/{number}" for number, name in enumerate(("stdin", "stdout", "stderr"))
}
_SYSTEMS = {"linux": "Linux", "win32": "Windows", "darwin": "macOS"}


def _interpreter() -> str:
    """The Python behind any virtual environment, which has none of the grader's packages."""
    return os.path.realpath(getattr(sys, "_base_executable", sys.executable))


def _package_folders() -> list[Path]:
    """Gives the folders of the packages that this Python can import, and then Debian's."""
    folders = [*site.getsitepackages(), site.getusersitepackages(), DEBIAN_PACKAGES]
    return list(dict.fromkeys(Path(folder).resolve() for folder in folders if os.path.isdir(folder)))


def _command(module: str, settings: dict[str, object], *python: str) -> list[str]:
    start = f"import sys; sys.path.append({str(_HERE)!a}); from inside.{module} import main; main({settings!a})"
    return [*python, "-c", start]


def _library_paths() -> dict[str, str]:
    """Without the relative folders, which would mean a student's own."""
    folders = {name: os.environ.get(name, "").split(os.pathsep) for name in LIBRARY_PATHS}
    absolute = {name: os.pathsep.join(filter(os.path.isabs, each)) for name, each in folders.items()}
    return {name: path for name, path in absolute.items() if path}


def _written_to(log: IO[bytes]) -> bytes:
    try:
        log.seek(0)
        return log.read()
    except ValueError:  # another thread has closed the sandbox
        return b""


class Namespaces(Backend):
    name = "namespaces"

    def __init__(self, private: Iterable[Path] = (), toolchains: Iterable[Path] = (), packages: bool = False) -> None:
        """`private` folders are hidden even if they lie under /usr; `toolchains` are shown wherever they lie.

        With `packages`, so are the installed Python packages.
        """
        if sys.platform != "linux":
            raise NotInstalled("namespaces exist only on Linux")
        super().__init__()
        self.python_packages = os.pathsep.join(map(str, _package_folders()))
        jail = _jail(private, list(toolchains), _package_folders() if packages else [])
        self._command = _command("jail", jail, _interpreter(), "-I", "-S")
        self._restarting = threading.Lock()
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._launch()

    def _launch(self) -> None:
        self._control, theirs = socket.socketpair()
        with theirs:
            self._launcher = subprocess.Popen(
                self._command,
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=self._log,
                env={"LC_ALL": "C.UTF-8"} | _library_paths(),
                cwd="/",
                start_new_session=True,
            )

    def _start(self) -> Channel:
        try:
            with self._restarting:
                if self._launcher.poll() is not None and not self._is_closed:
                    self._control.close()
                    self._launch()
            ours, theirs = socket.socketpair()
            with theirs:
                socket.send_fds(self._control, [b"+"], [theirs.fileno()])
        except OSError as error:
            raise GraderFault(f"cannot start a sandbox: {last_line(_written_to(self._log)) or error}") from error
        reader = ours.makefile("rb")

        def close() -> None:
            with suppress(OSError), ours, reader:
                ours.shutdown(socket.SHUT_RDWR)

        return Channel(ours.sendall, reader.read, close, partial(_written_to, self._log))

    def close(self) -> None:
        super().close()
        self._control.close()
        self._launcher.kill()  # its sandboxes die with it
        self._launcher.wait()
        self._log.close()


def _jail(private: Iterable[Path], toolchains: list[Path], packages: list[Path]) -> dict[str, object]:
    system = [Path(folder) for folder in _SYSTEM if os.path.exists(folder)]
    shown = [folder for folder in system if not folder.is_symlink()]
    python = Path(sys.base_prefix).resolve()
    for folder in python, *toolchains, *packages:
        if not any(map(folder.is_relative_to, shown)):
            shown.append(folder)
    libraries = [
        folder
        for prefix in (python, Path("/usr"), Path("/usr/local"))
        for folder in prefix.glob("lib*/python3*/*-packages")
    ]
    libraries += [python / "envs", python / "pkgs"]  # where Anaconda keeps more of them
    needed = [*system, python, *toolchains, *packages, *map(Path, SYSTEM_PATH.split(":"))]
    hidden = {folder.resolve() for folder in (*libraries, *_OUR_CODE, Path(sys.prefix), *private)}
    configuration = [path for name in _CONFIGURATION for path in Path("/etc").glob(name) if path.exists()]
    # A toolchain under /tmp stands on a read-only mount of its own, which the clearing of /tmp passes over.
    islands = {str(above) for folder in shown for above in (folder, *folder.parents) if str(above.parent) in SCRATCH}
    return {
        "islands": sorted(islands),
        "binds": [*map(str, shown + configuration), *_DEVICES],
        "links": {str(folder): os.readlink(folder) for folder in system if folder.is_symlink()} | _STREAMS,
        "masks": sorted(
            str(folder)
            for folder in hidden
            if any(map(folder.is_relative_to, shown)) and not any(n.is_relative_to(folder) for n in needed)
        ),
        "scratch": SCRATCH,
        "path": ":".join([*(str(folder / "bin") for folder in toolchains), SYSTEM_PATH]),
        "processes": MAX_PROCESSES,
    }


class Unconfined(Backend):
    name = "none"
    system = _SYSTEMS.get(sys.platform, sys.platform)

    def __init__(self, user: tuple[int, int] | None = None, portable: bool = sys.platform != "linux") -> None:
        """With `user`, a user id and a group id, root hands the programs to that account."""
        super().__init__()
        self._user, self._portable = user, portable
        self.python_packages = os.pathsep.join(map(str, _package_folders()))

    def _start(self) -> Channel:
        python = (sys.executable, "-I") if self._portable else (_interpreter(), "-I", "-S")
        try:
            folder = tempfile.mkdtemp(prefix="mazegrade-")
            log = tempfile.TemporaryFile()  # noqa: SIM115
            settings: dict[str, object] = {
                "folder": folder,
                "path": os.environ.get("PATH", os.defpath),
                "python": _interpreter(),
                "user": self._user,
                "portable": self._portable,
            }
            process = subprocess.Popen(
                _command("host", settings, *python),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env={name: os.environ[name] for name in ("SYSTEMROOT", "TEMP") if name in os.environ}
                | _library_paths(),
                start_new_session=True,
            )
        except OSError as error:
            raise GraderFault(f"cannot start a supervisor: {error}") from error
        requests, replies = process.stdin, process.stdout
        assert requests and replies

        def write(data: bytes) -> None:
            requests.write(data)
            requests.flush()

        def close() -> None:
            with suppress(OSError, subprocess.TimeoutExpired):
                requests.close()
                process.wait(2)
            process.kill()
            process.wait()
            replies.close()
            log.close()
            shutil.rmtree(folder, ignore_errors=True)

        return Channel(write, replies.read, close, partial(_written_to, log))
