"""Chooses a sandbox that works, and sets it up for a course."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from grader.course.settings import Course
from grader.languages.toolchain import Toolchain, java_homes, probe
from grader.programs.build import BUILD_MEMORY_MB
from grader.sandbox.interface import Backend, NotInstalled
from grader.sandbox.local import Namespaces, Unconfined
from grader.support.errors import GraderFault

SAFE = ("docker", "namespaces")
_NOBODY = (65534, 65534)
_SPARE_MEMORY_MB = 512  # the supervisor, the scratch folders and a language's allowance


class Opened(NamedTuple):
    backend: Backend
    toolchain: Toolchain
    passed_over: dict[str, GraderFault]  # sandboxes that were tried first, and why each would not do


class NoSandbox(GraderFault):
    """None of the sandboxes works. The message has each one's cause."""


@contextmanager
def first_working(
    names: Sequence[str],
    course: Course,
    private: list[Path],
    progress: Callable[[str], None],
    *,
    needs: Set[str] = frozenset(),
    drop_root: bool = False,
) -> Iterator[Opened]:
    """Programs must not see the `private` folders. A sandbox that lacks a language in `needs` is passed over.

    So is one that ignores limits, while a safe one is left to try.
    With `drop_root`, even `none` runs programs as another user, if we are root.
    """
    causes: dict[str, GraderFault] = {}
    for place, name in enumerate(names):
        later = names[place + 1 :]
        with ExitStack() as stack:
            try:
                backend = stack.enter_context(closing(_backend(name, course, private, progress, drop_root)))
                toolchain = probe(backend)
            except GraderFault as fault:
                causes[name] = fault
                continue
            if (lacking := needs - toolchain.keys()) and later:
                causes[name] = NotInstalled(f"it has no compiler for {', '.join(sorted(lacking))}")
                continue
            if backend.ignored_limits and any(each in SAFE for each in later):
                causes[name] = GraderFault(f"{backend.ignored_limits}. `--sandbox {name}` uses it anyway")
                continue
            if backend.ignored_limits:
                progress(f"Warning: {backend.ignored_limits}. A program could exhaust this machine.")
            yield Opened(backend, toolchain, causes)
            return
    raise NoSandbox("; ".join(f"{name}: {cause}" for name, cause in causes.items()))


def _backend(
    name: str, course: Course, private: list[Path], progress: Callable[[str], None], drop_root: bool
) -> Backend:
    if name == "docker":
        from grader.sandbox.containers import Docker

        megabytes = max(BUILD_MEMORY_MB, course.limits.memory_mb) + _SPARE_MEMORY_MB
        return Docker(course.base_image, megabytes << 20, progress, course.packages)
    if name == "namespaces":
        return Namespaces([course.folder, *private], java_homes(), packages=bool(course.packages))
    return Unconfined(_NOBODY if drop_root and sys.platform == "linux" and os.geteuid() == 0 else None)
