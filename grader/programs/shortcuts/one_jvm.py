"""Makes many runs of a Java program in one JVM."""

import io
import threading
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from grader.languages.java.harmless import is_harmless
from grader.programs.build import Builder
from grader.programs.executable import Executable
from grader.programs.limits import RunLimits
from grader.sandbox.interface import Backend, Job, Run
from grader.sandbox.session import Sandbox
from grader.sources.languages import JAVA
from grader.sources.program import Program
from grader.sources.source import Source

_LEAST_JOBS = 4  # fewer are as quick in a JVM each
_CLASSES, _ENDING = "classes/", ".class"
_LAUNCHER = "mazegrade.OneJvm"
_SYSTEM, _OUR_SYSTEM = b"\x00\x10java/lang/System", b"\x00\x10mazegrade/System"  # as a class file spells them
_HALVED = ("-Xss", "-Xmx")
# A program could catch the end of the halved heap or stack, and then act as it never would with all of them.
_ENDS_WITHOUT_ROOM = (
    *("-XX:+UnlockDiagnosticVMOptions", "-XX:+SuppressFatalErrorMessage", "-XX:+ExitOnOutOfMemoryError"),
    "-XX:AbortVMOnException=java.lang.StackOverflowError",
)
_building = threading.Lock()


def shared_runs(builder: Builder, executable: Executable, jobs: Sequence[Job]) -> Iterator[Run]:
    """Yields the runs of the first few jobs, or of all, or of none."""
    if executable.language is not JAVA or len(jobs) < _LEAST_JOBS or any(job.collect for job in jobs):
        return
    if executable.recipe.files or executable.recipe.class_path or executable.starts_with:
        return
    classes = _classes(executable)
    if not is_harmless(classes):
        return
    with _building:
        launcher = _launcher(builder.sandbox.backend, builder.toolchain[JAVA.name])
    if not launcher:
        return
    renamed = {name: code.replace(_SYSTEM, _OUR_SYSTEM) for name, code in classes.items()}
    loaded = renamed | {"mazegrade/System": _classes(launcher)["mazegrade/System"]}
    [run] = builder.sandbox.run(launcher.files, [_shared_job(executable.entry, loaded, jobs)])
    if run.limit:  # the runs up to here may have passed it too
        return
    printed = list(_fields(run.output))
    for output, errors in zip(printed[::2], printed[1::2], strict=False):
        yield Run(output, errors, 0)


def _shared_job(entry: str, classes: Mapping[str, bytes], jobs: Sequence[Job]) -> Job:
    """All the runs together get half of what one of them may use, so each would pass in a process of its own."""
    first = jobs[0]
    entry_at = len(JAVA.run) - 1
    request = [_named({name.replace("/", "."): code for name, code in classes.items()}), _count(len(jobs))]
    for job in jobs:
        words = job.argv[entry_at + 1 :]
        arguments = _count(len(words)) + b"".join(_field(word.encode()) for word in words)
        environment = {name: value.encode() for name, value in job.env.items()}
        request += _field(job.stdin), arguments, _named(environment), _named(job.files)
    limits = replace(
        first.limits,
        cpu=min(job.limits.cpu for job in jobs) / 2,
        wall=first.limits.wall / 2,
        output=sum(job.limits.output for job in jobs),
    )
    argv = (*map(_halved, first.argv[:entry_at]), *_ENDS_WITHOUT_ROOM, _LAUNCHER, entry)
    return Job(argv, limits, b"".join(request))


def _halved(option: str) -> str:
    """`-Xmx256m` becomes `-Xmx128m`."""
    kind, megabytes = option[:4], option[4:-1]
    return f"{kind}{int(megabytes) // 2}m" if kind in _HALVED else option


@lru_cache(maxsize=1)
def _launcher(backend: Backend, version: str) -> Executable | None:
    """It serves every student, so it is built where none of their programs has run."""
    names = "OneJvm.java", "System.java"
    sources = tuple(Source(name, Path(__file__).with_name(f"{name}.txt").read_bytes()) for name in names)
    with Sandbox(backend) as sandbox:
        built = Builder(sandbox, {JAVA.name: version}, RunLimits()).build(Program(JAVA, sources, names))
    return built if isinstance(built, Executable) else None


def _classes(executable: Executable) -> dict[str, bytes]:
    return {name.removeprefix(_CLASSES).removesuffix(_ENDING): code for name, code in executable.files.items()}


def _count(number: int) -> bytes:
    return number.to_bytes(4)


def _field(content: bytes) -> bytes:
    return _count(len(content)) + content


def _named(contents: Mapping[str, bytes]) -> bytes:
    return _count(len(contents)) + b"".join(_field(name.encode()) + _field(each) for name, each in contents.items())


def _fields(reply: bytes) -> Iterator[bytes]:
    stream = io.BytesIO(reply)
    while size := stream.read(4):
        yield stream.read(int.from_bytes(size))
