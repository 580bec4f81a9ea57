"""Compiles a framework's own files once for all students. Catch2's `main` alone takes ten seconds."""

import threading
from collections.abc import Mapping, Sequence

from grader.engine.store import Store, digest
from grader.programs.build import BUILD_MEMORY_MB, Builder
from grader.sandbox.interface import Job, Limits
from grader.sources.languages import Language
from grader.support.errors import GraderFault
from grader.support.text import printable

_LIMITS = Limits(cpu=180, wall=180, memory=BUILD_MEMORY_MB << 20, output=1 << 20)
_compiling = threading.Lock()


def compiled(
    builder: Builder, store: Store, language: Language, files: Mapping[str, bytes], unit: str, flags: Sequence[str]
) -> bytes:
    """Gives the object file of `unit`, which is made where no student's program has run."""
    argv = (*language.build[:2], "-w", "-iquote", ".", *flags, "-c", f"./{unit}", "-o", "unit.o")
    key = argv, builder.toolchain[language.name], sorted((name, digest(data)) for name, data in files.items())
    with _compiling:
        if code := store.get(key):
            return code
        [run] = builder.apart().sandbox.run(dict(files), [Job(argv, _LIMITS, collect=(".o",), is_build=True)])
        if run.status or run.limit:
            raise GraderFault(f"{unit} does not compile: {printable(run.errors[:1000].decode(errors='replace'))}")
        store.put(key, run.files["unit.o"])
        return run.files["unit.o"]
