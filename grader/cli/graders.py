"""Who does the work of `grade`: this machine, or a cluster."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from grader.cli.progress import announce, note
from grader.grading.classroom import Grade
from grader.grading.locating import grade_and_locate
from grader.grading.sandboxes import NoSandbox, first_working
from grader.grading.student import Grader
from grader.grading.suite import Suite
from grader.languages.toolchain import Toolchain
from grader.support.errors import GraderFault

_INSTALL = (
    "Install and start Docker or Podman; on Linux, allowing unprivileged user namespaces is enough. "
    "`mazegrade doctor` says more. Only for code that you trust, `--sandbox none` runs it without isolation."
)


class Graders(NamedTuple):
    grade: Grade
    sandbox: str
    toolchain: Toolchain
    jobs: int


@contextmanager
def on_this_machine(
    suite: Suite, sandboxes: Sequence[str], private: list[Path], locates: bool = False
) -> Iterator[Graders]:
    with ExitStack() as stack:
        try:
            opened = stack.enter_context(first_working(sandboxes, suite.course, private, note))
        except NoSandbox as causes:
            raise GraderFault(f"nobody was graded, because no safe sandbox works ({causes}).\n{_INSTALL}") from None
        announce(opened)
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        grader = Grader(suite, opened.backend, opened.toolchain, locates=locates)
        yield Graders(partial(grade_and_locate, grader), opened.backend.name, opened.toolchain, cores)


@contextmanager
def on_a_cluster(suite: Suite, sandboxes: Sequence[str], address: str, locates: bool) -> Iterator[Graders]:
    from grader.grading.cluster import Cluster, Setup

    def our_own() -> Setup | None:
        with suppress(NoSandbox), first_working(sandboxes, suite.course, [], note) as opened:
            return Setup(opened.backend.name, tuple(opened.toolchain.items()))
        return None

    with closing(Cluster(address, suite, sandboxes, note, locates)) as cluster:
        setup, threads = cluster.agree(our_own)
        note(f"Sandbox: {setup.sandbox}, on a cluster with {threads} threads")
        # Twice the threads, so that each has its next student at hand.
        yield Graders(cluster.grade, setup.sandbox, dict(setup.toolchain), 2 * threads)
