"""Decides, from samples of a running command, whether it has passed a limit."""

from __future__ import annotations

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

INTERVAL = 0.02
STARVED_AFTER = 600  # seconds
KEPT_ERRORS = 8192  # bytes, from each end
SPARE_ERRORS = 4 << 20  # room on the error stream for debugging prints


def looks_killed(status: int, errors: bytes) -> bool:
    """By SIGKILL or SIGTERM. A compiler whose helper is killed only says so, and exits as for any error."""
    return status in (-9, -15) or (status > 0 and (b"Killed" in errors or b"Terminated" in errors))


class Meter:
    """Only time spent asleep counts against the wall-clock limit, so a busy machine fails nobody."""

    def __init__(self, limits: dict[str, Any], heartbeat: Callable[[], None]) -> None:
        self.limits, self.heartbeat = limits, heartbeat
        self.output, self.errors = bytearray(), bytearray()
        self.hit = ""
        self._error_bytes = 0
        self._samples = self._idle_samples = 0
        self._beat = time.monotonic()
        self._due = self._beat + INTERVAL

    def wait(self) -> float:
        """Seconds until the next sample is due."""
        return max(0.0, self._due - time.monotonic())

    def add_output(self, data: bytes) -> None:
        room = self.limits["output"] - len(self.output)
        self.output += data[:room]
        if len(data) > room:
            self.hit = "output"

    def add_errors(self, data: bytes) -> None:
        self._error_bytes += len(data)
        self.errors += data
        del self.errors[KEPT_ERRORS:-KEPT_ERRORS]
        if self._error_bytes > self.limits["output"] + SPARE_ERRORS:
            self.hit = "output"

    def sample(self, cpu: float, memory: int, processes: int, runnable: bool) -> None:
        now = time.monotonic()
        self._due = now + INTERVAL
        self._samples += 1
        self._idle_samples += not runnable
        self.check(cpu, memory)
        if processes > self.limits["processes"]:
            self.hit = self.hit or "processes"
        if self._idle_samples * INTERVAL > self.limits["wall"]:
            self.hit = self.hit or "wall"
        if self._samples * INTERVAL > STARVED_AFTER + self.limits["wall"] + self.limits["cpu"]:
            raise TimeoutError("the machine is too busy to run the program")
        if now - self._beat > 1:
            self._beat = now
            self.heartbeat()

    def check(self, cpu: float, memory: int) -> None:
        if memory > self.limits["memory"]:
            self.hit = self.hit or "memory"
        if cpu > self.limits["cpu"]:
            self.hit = self.hit or "cpu"

    def outcome(self, status: int) -> tuple[bytes, bytes, int, str]:
        return bytes(self.output), bytes(self.errors), status, self.hit
