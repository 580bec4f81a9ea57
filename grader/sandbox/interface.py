"""What goes into a sandbox, what comes out, and what a backend provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from grader.support.errors import GraderFault

MAX_PROCESSES = 96  # threads count, and a JVM has some twenty
SCRATCH = {"/tmp": "size=128m,nr_inodes=4096,mode=1777", "/dev/shm": "size=4m,nr_inodes=256,mode=1777"}
DEBIAN_PACKAGES = "/usr/lib/python3/dist-packages"
SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin"


class Limits(Struct, frozen=True):
    """Seconds and bytes. `wall` counts only the time in which the command has nothing to compute."""

    cpu: float
    wall: float
    memory: int
    output: int
    processes: int = MAX_PROCESSES


class Job(Struct, frozen=True):
    """One command in a fresh folder.

    The files named in `collect` come back however it ends; together they have an output limit of their own.
    The `collect` of a build holds endings, and counts only if it exits with 0.
    """

    argv: tuple[str, ...]
    limits: Limits
    stdin: bytes = b""
    files: dict[str, bytes] = {}
    env: dict[str, str] = {}
    collect: tuple[str, ...] = ()
    is_build: bool = False
    is_forked: bool = False  # the command is a server, as inside/forking.py describes. It holds for all of a request


class Run(Struct, frozen=True):
    """A signal makes `status` negative. A `limit` is cpu, wall, memory, output, processes, sandbox or unforked."""

    output: bytes
    errors: bytes
    status: int
    limit: str = ""
    files: dict[str, bytes] = {}
    printed: int = 0  # where the answer is a file: how many bytes at the start of `errors` were standard output


class NotInstalled(GraderFault):
    """This machine has no such sandbox. That is no news to its user, as one that is broken would be."""


class Channel(NamedTuple):
    """The two ends of a running supervisor. `close` ends it. `errors` is what it has written to its error stream."""

    write: Callable[[bytes], object]
    read: Callable[[int], bytes]
    close: Callable[[], None]
    errors: Callable[[], bytes] = bytes


class Backend(ABC):
    """Closing it ends all its sandboxes, which is how Ctrl-C stops the threads that use them."""

    name: str
    system = "Linux"  # which programs run on
    python_packages = DEBIAN_PACKAGES  # a search path, for a course that lets programs import them
    ignored_limits = ""  # if there are any: a sentence that names them, and the cause

    def __init__(self) -> None:
        self._open: set[Channel] = set()
        self._is_closed = False

    @abstractmethod
    def _start(self) -> Channel:
        """Start a new sandbox, or raise GraderFault."""

    def connect(self) -> Channel:
        if not self._is_closed:
            self._open.add(channel := self._start())
            if not self._is_closed:
                return channel
            self.release(channel)
        raise GraderFault("the run was stopped")

    def release(self, channel: Channel) -> None:
        try:
            self._open.remove(channel)
        except KeyError:  # another thread got there first
            return
        channel.close()

    def close(self) -> None:
        self._is_closed = True
        for channel in list(self._open):
            self.release(channel)
