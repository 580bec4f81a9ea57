"""What goes into a sandbox, what comes out, and what a backend provides."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from msgspec import Struct

MAX_PROCESSES = 96  # threads count, and a JVM has some twenty
SCRATCH = {"/tmp": "size=128m,nr_inodes=4096,mode=1777", "/dev/shm": "size=4m,nr_inodes=256,mode=1777"}
SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin"


class Limits(Struct, frozen=True):
    """Seconds and bytes. `wall` counts only the time in which the command has nothing to compute."""

    cpu: float
    wall: float
    memory: int
    output: int
    processes: int = MAX_PROCESSES


class Job(Struct, frozen=True):
    """One command in a fresh folder. If it exits with 0, files with an ending in `collect` come back."""

    argv: tuple[str, ...]
    limits: Limits
    stdin: bytes = b""
    files: dict[str, bytes] = {}
    env: dict[str, str] = {}
    collect: tuple[str, ...] = ()


class Run(Struct, frozen=True):
    """`status` is negative for a signal. `limit` is cpu, wall, memory, output, processes, sandbox or empty."""

    output: bytes
    errors: bytes
    status: int
    limit: str = ""
    files: dict[str, bytes] = {}


class Channel(NamedTuple):
    """The two ends of a running supervisor. `close` ends it, and may be called from any thread."""

    write: Callable[[bytes], object]
    read: Callable[[int], bytes]
    close: Callable[[], None]


class Backend(Protocol):
    name: str
    identity: str  # changes when the toolchain does, where the backend can tell

    def connect(self) -> Channel:
        """Start a new sandbox, or raise GraderFault."""

    def close(self) -> None: ...
