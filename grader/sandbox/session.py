"""One student's sandbox. It tells a program's failures from the sandbox's own."""

import marshal
import threading
import time
from collections.abc import Iterator, Sequence
from queue import Empty, SimpleQueue
from typing import Self

from msgspec.structs import asdict, replace

from grader.sandbox.inside import wire
from grader.sandbox.inside.meter import looks_killed
from grader.sandbox.inside.supervisor import PYTHON
from grader.sandbox.interface import Backend, Channel, Job, Limits, Run
from grader.support.errors import GraderFault

SILENCE_SECONDS = 20  # a living supervisor speaks every second
KILLED = -9
_CAUSE_CHARACTERS = 300
KNOWN_GOOD = Job((PYTHON, "-I", "-S", "-V"), Limits(cpu=10, wall=10, memory=256 << 20, output=1024))


class _Died(Exception):
    """The supervisor stopped answering."""


class Sandbox:
    """Every job is self-contained, so a dead sandbox is simply replaced."""

    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self._channel: Channel | None = None
        self._apart: Sandbox | None = None

    @property
    def apart(self) -> "Sandbox":
        """Another sandbox, which starts when it is first used and ends with this one."""
        self._apart = self._apart or Sandbox(self.backend)
        return self._apart

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
        if self._apart:
            self._apart.close()

    def close(self) -> None:
        channel, self._channel = self._channel, None
        if channel:
            self.backend.release(channel)

    def run(self, files: dict[str, bytes], jobs: Sequence[Job]) -> list[Run]:
        """Run each job among its own copy of `files`. Whatever goes wrong gets one more try."""
        try:
            runs = list(self._exchange(files, jobs)) if jobs else []
        except (_Died, GraderFault):
            self.close()
            # Replies come in bulk, so only one at a time shows which job it was.
            return [self._retry(files, jobs[0])] if len(jobs) == 1 else [self.run(files, [job])[0] for job in jobs]
        return [self._retry(files, job) if _was_killed(run) else run for job, run in zip(jobs, runs, strict=True)]

    def _retry(self, files: dict[str, bytes], job: Job) -> Run:
        """One outage can span two tries, so the job is blamed only if it dies again after the sandbox was well."""
        for _ in range(2):
            started = time.monotonic()
            try:
                return next(self._exchange(files, [job]))
            except _Died:
                self.close()
            self._prove_well(2 * (time.monotonic() - started))
        if job.is_build:
            raise GraderFault(f"the {self.backend.name} sandbox died three times during a build")
        return Run(b"", b"", KILLED, "sandbox")

    def _prove_well(self, seconds: float) -> None:
        """It must outlast the job: whatever kills sandboxes now and then would spare a quick command."""
        waiting = replace(KNOWN_GOOD, argv=(PYTHON, "-I", "-S", "-c", f"import time; time.sleep({seconds})"))
        try:
            next(self._exchange({}, [waiting]))
        except _Died as death:
            raise GraderFault(f"the {self.backend.name} sandbox failed: {death}") from None

    def _exchange(self, files: dict[str, bytes], jobs: Sequence[Job]) -> Iterator[Run]:
        self._channel = self._channel or self.backend.connect()
        plain = [asdict(job) | {"limits": asdict(job.limits)} for job in jobs]
        request = wire.pack(marshal.dumps((files, plain), 4))
        replies: SimpleQueue[list[bytes] | Exception] = SimpleQueue()
        # In a thread, because not every kind of connection can time out.
        threading.Thread(target=_talk, args=(self._channel, request, len(jobs), replies), daemon=True).start()
        for _ in jobs:
            kind, *fields = _next_answer(replies, self._channel)
            if kind != wire.RESULT:
                raise GraderFault(b" ".join(fields).decode(errors="replace"))
            output, errors, status, limit, *built = fields
            names = (name.decode() for name in built[::2])
            yield Run(output, errors, int(status), limit.decode(), dict(zip(names, built[1::2], strict=True)))


def last_line(errors: bytes) -> str:
    """Where a traceback, or the system's loader, gives the cause."""
    return errors.decode(errors="replace").strip().rpartition("\n")[2][:_CAUSE_CHARACTERS]


def _was_killed(run: Run) -> bool:
    """A kill that is none of our limits may have come from outside."""
    return not run.limit and looks_killed(run.status, run.errors)


def _talk(channel: Channel, request: bytes, count: int, replies: SimpleQueue[list[bytes] | Exception]) -> None:
    try:
        try:
            channel.write(request)
        except ConnectionError:  # a supervisor that could not start has left its reason to be read
            count = 1
        while count:
            reply = wire.unpack(channel.read)
            count -= reply[0] != wire.ALIVE
            replies.put(reply)
    except Exception as error:  # each transport has exceptions of its own
        replies.put(error)
    else:
        replies.put(EOFError("the connection closed"))


def _next_answer(replies: SimpleQueue[list[bytes] | Exception], channel: Channel) -> list[bytes]:
    # Counted in short waits, so that a grader that was suspended does not wake to a timeout.
    silent = 0
    while silent < SILENCE_SECONDS:
        try:
            reply = replies.get(timeout=1)
        except Empty:
            silent += 1
            continue
        if isinstance(reply, Exception):
            raise _Died(last_line(channel.errors()) or reply)
        if reply[0] != wire.ALIVE:
            return reply
        silent = 0
    raise _Died(f"no answer for {SILENCE_SECONDS} seconds")
