"""Runs one command on Linux, watches everything that it starts, and leaves none of it behind."""

from __future__ import annotations

import _signal as signal  # type: ignore[import-not-found]  # `signal` would import enum: 4 ms a student
import os
import select
import time

from .meter import Meter, looks_killed
from .shared_memory import SharedMemory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_TICKS, _PAGE = os.sysconf("SC_CLK_TCK"), os.sysconf("SC_PAGE_SIZE")
_STATE, _PARENT, _TIMES, _THREADS, _RESIDENT = 0, 1, slice(11, 15), 17, 21  # fields of /proc/PID/stat
_IGNORED_BY_PYTHON = (signal.SIGPIPE, signal.SIGXFSZ)


class Feeder:
    """Writes the input into a pipe as room comes free, and closes the pipe after it."""

    def __init__(self, end: int, data: bytes) -> None:
        self.end, self.is_open = end, True
        self._left = memoryview(data)
        os.set_blocking(end, False)

    def write(self) -> None:
        try:
            self._left = self._left[os.write(self.end, self._left) :]
        except BlockingIOError:
            return
        except BrokenPipeError:  # the command wants no more
            self.close()
        if not self._left:
            self.close()

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            os.close(self.end)


class Launcher:
    def __init__(self) -> None:
        # PID 1 receives only the signals that it handles, and this one does no harm.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        self._child_ended, wake = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
        self._oom_kills = _oom_kills()

    def __call__(
        self,
        argv: list[str],
        environment: dict[str, str],
        stdin: bytes,
        limits: dict[str, Any],
        heartbeat: Callable[[], None],
    ) -> tuple[bytes, bytes, int, str]:
        meter = Meter(limits, heartbeat)
        (given, feed), (output, printed), (errors, complained) = os.pipe(), os.pipe(), os.pipe()
        streams: dict[int, Callable[[bytes], None]] = {output: meter.add_output, errors: meter.add_errors}
        feeder = Feeder(feed, stdin)
        try:
            try:
                feeder.write()
                pid = spawn(argv, environment, (given, printed, complained))
            finally:
                for end in given, printed, complained:
                    os.close(end)
            try:
                status = self._watch(pid, feeder, streams, meter)
            finally:
                end_all(pid)
            for end, take in streams.items():
                while data := os.read(end, 65536):
                    take(data)
            if not meter.hit and looks_killed(status, bytes(meter.errors)):
                before, self._oom_kills = self._oom_kills, _oom_kills()
                if before != self._oom_kills:
                    raise OSError("the machine ran out of memory; try fewer --jobs")
            return meter.outcome(status)
        finally:
            feeder.close()
            for end in streams:
                os.close(end)

    def _watch(self, pid: int, feeder: Feeder, streams: dict[int, Callable[[bytes], None]], meter: Meter) -> int:
        poll = select.poll()
        for end in 0, self._child_ended, *streams:
            poll.register(end, select.POLLIN)
        if feeder.is_open:
            poll.register(feeder.end, select.POLLOUT)
        reaped_cpu, shared = 0.0, SharedMemory()
        while not meter.hit:
            for end, _ in poll.poll(meter.wait() * 1000):
                if end == 0:  # nothing is sent during a run, so the grader has gone
                    raise EOFError
                if end == feeder.end:
                    feeder.write()
                    if not feeder.is_open:
                        poll.unregister(end)
                    continue
                data = os.read(end, 65536)
                if end == self._child_ended:
                    while (ended := os.wait4(-1, os.WNOHANG))[0]:
                        child, status, usage = ended
                        reaped_cpu += usage.ru_utime + usage.ru_stime
                        meter.check(reaped_cpu, usage.ru_maxrss * 1024)
                        if child == pid:
                            return os.waitstatus_to_exitcode(status)
                elif data:
                    streams[end](data)
                else:
                    poll.unregister(end)
            if not meter.wait():
                sample(meter, reaped_cpu, shared)
        return -int(signal.SIGKILL)


def spawn(argv: list[str], environment: dict[str, str], streams: tuple[int, ...]) -> int:
    """Start a command in a session of its own, with these as its first descriptors."""
    actions = [(os.POSIX_SPAWN_DUP2, end, number) for number, end in enumerate(streams)]
    try:
        return os.posix_spawn(
            argv[0], argv, environment, file_actions=actions, setsid=True, setsigdef=_IGNORED_BY_PYTHON
        )
    except NotImplementedError:  # a Python that was built for old systems, as conda's is, lacks `setsid`
        return _fork_and_execute(argv, environment, streams)


def _fork_and_execute(argv: list[str], environment: dict[str, str], streams: tuple[int, ...]) -> int:
    failure, report = os.pipe()  # a command that starts closes it with nothing written
    pid = os.fork()
    if pid == 0:
        try:
            os.setsid()
            for number, end in enumerate(streams):
                os.dup2(end, number)
            for ignored in _IGNORED_BY_PYTHON:
                signal.signal(ignored, signal.SIG_DFL)
            os.execve(argv[0], argv, environment)
        except OSError as error:
            os.write(report, str(error.errno).encode())
        finally:
            os._exit(1)
    os.close(report)
    error_number = os.read(failure, 16)
    os.close(failure)
    if error_number:
        os.waitpid(pid, 0)
        raise OSError(int(error_number), os.strerror(int(error_number)), argv[0])
    return pid


def _oom_kills() -> bytes:
    """How many processes the kernel has killed for want of memory, where it tells."""
    try:
        with open("/proc/vmstat", "rb") as file:
            return file.read().partition(b"\noom_kill ")[2].partition(b"\n")[0]
    except OSError:
        return b""


def sample(meter: Meter, reaped_cpu: float, shared: SharedMemory, server: int = 0) -> None:
    """Gives the meter a look at every process but the `server` that forked them."""
    family = _descendants()
    family.pop(server, None)
    ticks = sum(int(field) for stat in family.values() for field in stat[_TIMES])
    memory = _PAGE * sum(_resident(pid, stat) for pid, stat in family.items()) + shared.beyond_resident(list(family))
    runnable = any(stat[_STATE] in b"RD" for pid in family for stat in _threads(pid, family[pid]))
    meter.sample(reaped_cpu + ticks / _TICKS, memory, len(family), runnable)


def _resident(pid: int, stat: list[bytes]) -> int:
    # A process whose first thread has ended reports no memory; its other threads still do.
    return int(stat[_RESIDENT]) or max((int(each[_RESIDENT]) for each in _threads(pid, stat)), default=0)


def _threads(pid: int, stat: list[bytes]) -> list[list[bytes]]:
    return [stat] if stat[_THREADS] == b"1" else list(_stats(f"/proc/{pid}/task").values())


def _stats(folder: str) -> dict[int, list[bytes]]:
    stats = {}
    try:
        names = os.listdir(folder)
    except (FileNotFoundError, ProcessLookupError):
        return {}
    for name in filter(str.isdigit, names):
        try:
            with open(f"{folder}/{name}/stat", "rb", buffering=0) as file:
                fields = file.read(4096).rpartition(b") ")[2].split()
        except OSError:  # it ended meanwhile, or is another user's
            continue
        if len(fields) > _RESIDENT:
            stats[int(name)] = fields
    return stats


def _descendants() -> dict[int, list[bytes]]:
    stats = _stats("/proc")
    children: dict[int, list[int]] = {}
    for pid, stat in stats.items():
        children.setdefault(int(stat[_PARENT]), []).append(pid)
    family = children.pop(os.getpid(), [])
    for pid in family:
        family += children.pop(pid, [])
    return {pid: stats[pid] for pid in family}


def end_all(leader: int) -> None:
    """Orphans come to the supervisor, so when it has no children nothing is left."""
    while True:
        try:
            if os.waitpid(-1, os.WNOHANG)[0]:
                continue
        except ChildProcessError:
            return
        for victim in [-1] if os.getpid() == 1 else [-leader, *_descendants()]:
            try:  # noqa: SIM105
                os.kill(victim, signal.SIGKILL)
            except ProcessLookupError:
                pass
        time.sleep(0.0005)
