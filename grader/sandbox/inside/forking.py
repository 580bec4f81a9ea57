"""Starts a command once, and has it fork for each run.

The command must stop before any of a student's code, and serve on descriptor 3. For each byte that comes with three
descriptors it forks, and the child goes on with those as its streams, in the folder `HOME`. When the child has ended,
the server answers with its wait status, its microseconds and kilobytes, and whether it left any process behind.
"""

from __future__ import annotations

import _socket as socket
import _struct as struct
import os
import select

from .linux import Feeder, end_all, sample, spawn
from .meter import Meter
from .shared_memory import SharedMemory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

NOT_FORKED = b"", b"", 0, "unforked"


class Forker:
    """Serves one request. After a run that is in any way unusual, it makes no more."""

    def __init__(self) -> None:
        self._command: object = None
        self._server, self._is_spent = 0, False

    def __call__(
        self,
        argv: list[str],
        environment: dict[str, str],
        stdin: bytes,
        limits: dict[str, Any],
        heartbeat: Callable[[], None],
    ) -> tuple[bytes, bytes, int, str]:
        if not self._command:
            self._start(argv, environment)
        if self._is_spent or self._command != (argv, environment):
            return NOT_FORKED
        meter = Meter(limits, heartbeat)
        (given, feed), (output, printed), (errors, complained) = os.pipe(), os.pipe(), os.pipe()
        streams: dict[int, Callable[[bytes], None]] = {output: meter.add_output, errors: meter.add_errors}
        feeder, status = Feeder(feed, stdin), None
        try:
            feeder.write()
            if self._send(given, printed, complained):
                status = self._watch(feeder, streams, meter)
            if status is None or status < 0:
                self.close()
                return NOT_FORKED
            for end, take in streams.items():
                while data := os.read(end, 65536):
                    take(data)
            return meter.outcome(status)
        finally:
            feeder.close()
            for end in streams:
                os.close(end)

    def close(self) -> None:
        self._is_spent = True
        if self._server:
            self._control.close()
            end_all(self._server)
            self._server = 0

    def _start(self, argv: list[str], environment: dict[str, str]) -> None:
        """Its streams are pipes, as a run's are, since a language may look at them when it starts."""
        self._command = argv, environment
        self._control, theirs = socket.socketpair()
        reading, writing = os.pipe()
        try:
            streams = reading, writing, writing, theirs.fileno()
            self._server = spawn(argv, environment | {"MAZEGRADE_FORKS": "1"}, streams)
        finally:
            theirs.close()
            os.close(reading)
            os.close(writing)

    def _send(self, *ends: int) -> bool:
        try:
            self._control.sendmsg([b"+"], [(socket.SOL_SOCKET, socket.SCM_RIGHTS, struct.pack("3i", *ends))])
        except OSError:
            return False
        finally:
            for end in ends:
                os.close(end)
        return True

    def _watch(self, feeder: Feeder, streams: dict[int, Callable[[bytes], None]], meter: Meter) -> int | None:
        """Gives the exit status of a run that ended by itself, within its limits, and left nothing behind."""
        poll, control, shared = select.poll(), self._control.fileno(), SharedMemory()
        for end in 0, control, *streams:
            poll.register(end, select.POLLIN)
        if feeder.is_open:
            poll.register(feeder.end, select.POLLOUT)
        while not meter.hit:
            for end, _ in poll.poll(meter.wait() * 1000):
                if end == 0:  # nothing is sent during a run, so the grader has gone
                    raise EOFError
                if end == control:
                    return self._ending(meter)
                if end == feeder.end:
                    feeder.write()
                    if not feeder.is_open:
                        poll.unregister(end)
                elif data := os.read(end, 65536):
                    streams[end](data)
                else:
                    poll.unregister(end)
            if not meter.wait():
                sample(meter, 0, shared, self._server)
        return None

    def _ending(self, meter: Meter) -> int | None:
        try:
            status, microseconds, kilobytes, is_left = map(int, self._control.recv(100).split())
        except (OSError, ValueError):
            return None
        meter.check(microseconds / 1e6, kilobytes * 1024)
        return None if is_left or meter.hit else os.waitstatus_to_exitcode(status)
