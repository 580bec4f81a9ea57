"""Runs `grade_and_locate` on Dask workers. Each opens its own sandbox, and is sent the course once."""

import logging
import pickle
import threading
import time
import uuid
import warnings
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, suppress
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from msgspec.structs import replace

from grader.grading.cache import grader_version
from grader.grading.cluster_addresses import is_protected
from grader.grading.locating import grade_and_locate
from grader.grading.sandboxes import first_working
from grader.grading.student import Grader, not_graded
from grader.grading.suite import Suite
from grader.lms.submission import Handin
from grader.record import Record
from grader.support.errors import GraderFault, InputError

PATIENCE_SECONDS = 20  # for the scheduler, and for a usable worker
_POLL_SECONDS = 2
_FORGOTTEN_SECONDS = 3600
_EXPOSED = "without TLS, the submissions and the seed would be open to the network"
_log = logging.getLogger(__name__)

# On a worker: the grader for each order that is being served. Dask gives a task no other place to keep it.
_graders: dict[bytes, tuple[Grader, ExitStack]] = {}
_used_at: dict[bytes, float] = {}
_opening = threading.Lock()


class Setup(NamedTuple):
    """What must be the same on every worker."""

    sandbox: str
    toolchain: tuple[tuple[str, str], ...]


class _WorkersGone(Exception):
    pass


class _OrderUnknown(Exception):
    """The worker was restarted, or has forgotten the order."""


class Cluster:
    def __init__(
        self, address: str, suite: Suite, sandboxes: Sequence[str], tell: Callable[[str], None], locates: bool = False
    ) -> None:
        self._client = _connect(address)
        course = replace(suite.course, folder=PurePosixPath(), maze_folder=None)  # our paths mean nothing there
        self._order, self._contents = uuid.uuid4().bytes, pickle.dumps((course, suite.seed, sandboxes, locates))
        self._tell, self._lock = tell, threading.Lock()
        self._setups: dict[str, Setup | None] = {}
        self._threads: dict[str, int] = {}
        self._listed_at = 0.0
        self._deserted_at: float | None = None
        self._setup: Setup | None = None

    def agree(self, preferred: Callable[[], Setup | None]) -> tuple[Setup, int]:
        """The setup that most workers have, and their threads. `preferred` breaks a tie."""
        votes = Counter(self._setups[worker] for worker in self._usable())
        leaders = [setup for setup, count in votes.items() if setup and count == max(votes.values())]
        favourite = preferred() if len(leaders) > 1 else None
        self._setup = max(leaders, key=lambda setup: (setup == favourite, len(setup.toolchain), setup))
        for worker, setup in self._setups.items():
            self._refuse_if_different(worker, setup)
        return self._setup, sum(self._threads[worker] for worker in self._usable())

    def grade(self, handin: Handin, pins: Mapping[str, str]) -> Record:
        """A worker with a broken sandbox fails fast and would draw most of the class, so a fault moves on."""
        failed: set[str] = set()
        while True:
            workers = [worker for worker in self._usable() if worker not in failed]
            with suppress(_WorkersGone):
                worker, record = self._graded(workers or self._usable(), handin, dict(pins))
                failed.add(worker)
                if record.traceback:
                    _log.error("the worker at %s could not grade a student\n%s", worker, record.traceback)
                if record.status != "not_graded" or failed.issuperset(workers):
                    return record

    def _graded(self, workers: list[str], handin: Handin, pins: dict[str, str]) -> tuple[str, Record]:
        """The course may hold many megabytes of tests, so it goes along only when a worker lacks it."""
        task = _grade_on_worker, grader_version(), self._setup, handin, pins
        try:
            worker, record = self._call(workers, *task)
        except _OrderUnknown:
            worker, record = self._call(workers, *task, self._contents)
        return worker, record

    def close(self) -> None:
        with suppress(Exception):  # the scheduler may be gone
            self._client.run(_release, self._order, on_error="ignore", callback_timeout=PATIENCE_SECONDS)
        self._client.close()

    def _usable(self) -> list[str]:
        """Workers come and go, so each new one is examined before it gets a student."""
        with self._lock:
            while True:
                for worker in [worker for worker in self._workers() if worker not in self._setups]:
                    self._setups[worker] = self._examine(worker)
                setups = {worker: self._setups.get(worker) for worker in self._threads}
                if usable := [worker for worker, setup in setups.items() if setup and self._setup in (None, setup)]:
                    self._deserted_at = None
                    return usable
                self._deserted_at = self._deserted_at or time.monotonic()
                if time.monotonic() - self._deserted_at > PATIENCE_SECONDS:
                    raise GraderFault("the cluster has no usable worker")
                time.sleep(_POLL_SECONDS / 4)

    def _workers(self) -> dict[str, int]:
        if time.monotonic() - self._listed_at > _POLL_SECONDS / 2:
            if self._client.status != "running":
                raise GraderFault("the scheduler has gone away")
            self._threads, self._listed_at = self._client.nthreads(), time.monotonic()
        return self._threads

    def _examine(self, worker: str) -> Setup | None:
        if not is_protected(worker):
            self._tell(f"Refused the worker at {worker}: {_EXPOSED}")
            return None
        try:
            setup: Setup = self._call([worker], _describe_worker, grader_version(), self._contents)
        except Exception as error:  # with another version, even loading the task can fail in any way
            self._tell(f"Refused the worker at {worker}: {str(error) or 'it has gone'}")
            return None
        self._refuse_if_different(worker, setup)
        return setup

    def _refuse_if_different(self, worker: str, setup: Setup | None) -> None:
        if setup and self._setup and setup != self._setup:
            differing = sorted({name for name, _ in set(setup.toolchain) ^ set(self._setup.toolchain)})
            self._tell(
                f"Refused the worker at {worker}: it has another toolchain ({', '.join(differing) or setup.sandbox})"
            )

    def _call(self, workers: list[str], function: Callable[..., object], *arguments: object) -> Any:
        """If the worker dies, Dask moves the task to another of `workers`; if none is left, it would wait for ever."""
        from distributed import KilledWorker

        warnings.filterwarnings("ignore", "Sending large graph")  # its advice needs workers that stay
        future = self._client.submit(function, self._order, *arguments, workers=workers, pure=False)
        while True:
            try:
                return future.result(_POLL_SECONDS)
            except CancelledError:
                raise GraderFault("the scheduler has gone away") from None
            except KilledWorker:
                raise GraderFault("one worker after another died") from None
            except TimeoutError:
                if self._workers().keys().isdisjoint(workers):
                    future.cancel()
                    raise _WorkersGone from None


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise InputError("--scheduler needs the cluster extra: install mazegrade with [cluster]") from None

    class Client(distributed.Client):
        def __del__(self) -> None:
            """One that failed to connect would hold up the exit, waiting for a thread that has ended."""

    if not is_protected(address):
        raise InputError(f"--scheduler {address}: {_EXPOSED}. Set up TLS as docs/sandbox.md shows, and use tls://")
    try:
        client: Any = Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except FileNotFoundError:
        raise InputError(f"--scheduler {address}: a TLS file that Dask's settings name is missing") from None
    except (ValueError, TypeError) as error:
        raise InputError(f"--scheduler {address}: {error}") from None
    except (OSError, RuntimeError) as error:
        raise GraderFault(f"the scheduler at {address} cannot be reached: {error}") from None
    if not is_protected(listening := client.scheduler_info()["address"]):
        client.close()
        raise InputError(
            f"--scheduler {address}: it listens at {listening}, and {_EXPOSED}. "
            "Start it with --host 127.0.0.1, or set up TLS as docs/sandbox.md shows"
        )
    return client


def _grader(order: bytes, version: str, contents: bytes | None) -> Grader:
    if grader_version() != version:
        raise GraderFault(f"it has mazegrade {grader_version()}, not {version}")
    with _opening:
        _used_at[order] = now = time.monotonic()
        for forgotten in [each for each, then in list(_used_at.items()) if now - then > _FORGOTTEN_SECONDS]:
            _release(forgotten)  # its grader was killed
        if order not in _graders:
            if contents is None:
                raise _OrderUnknown
            course, seed, sandboxes, locates = pickle.loads(contents)
            course, stack = replace(course, folder=Path.cwd()), ExitStack()
            opened = stack.enter_context(first_working(sandboxes, course, [], lambda _: None))
            _graders[order] = Grader(Suite(course, seed), opened.backend, opened.toolchain, locates=locates), stack
        return _graders[order][0]


def _describe_worker(order: bytes, version: str, contents: bytes | None) -> Setup:
    grader = _grader(order, version, contents)
    return Setup(grader.backend.name, tuple(grader.toolchain.items()))


def _grade_on_worker(
    order: bytes, version: str, setup: Setup, handin: Handin, pins: dict[str, str], contents: bytes | None = None
) -> tuple[str, Record]:
    from distributed import get_worker

    try:
        if _describe_worker(order, version, contents) != setup:  # one that is restarted may keep its address
            raise GraderFault("a worker came back with another sandbox or toolchain")
        record = grade_and_locate(_grader(order, version, contents), handin, pins)
    except GraderFault as fault:
        record = not_graded(fault)
    return get_worker().address, record


def _release(order: bytes) -> None:
    _used_at.pop(order, None)
    if served := _graders.pop(order, None):
        served[1].close()
