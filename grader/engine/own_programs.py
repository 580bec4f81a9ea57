"""The course's own programs, such as a solution or a checker."""

import posixpath
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from grader.languages.attempt import BuildMode
from grader.programs.build import Builder
from grader.programs.executable import BuildFailure, Executable
from grader.programs.finding.given import is_source
from grader.programs.finding.wanted import Wanted, Work, find
from grader.sources.loading import read_sources
from grader.sources.program import Program
from grader.sources.recipe import is_makefile
from grader.support.errors import InputError

_MOST_FILES = 300
_building = threading.Lock()


@contextmanager
def blaming(task: str, key: str) -> Iterator[None]:
    """Puts a mistake down to a key of a task's settings."""
    try:
        yield
    except InputError as mistake:
        raise InputError(f"task.{task}.{key}: {mistake}") from None


def read_work(path: Path, encoding: str) -> Work:
    """Reads a folder, or a file with its neighbours."""
    if not path.exists():
        raise InputError(f"{path} does not exist")
    folder, paths = (path, path.rglob("*")) if path.is_dir() else (path.parent, path.parent.iterdir())
    names = sorted(each.relative_to(folder).as_posix() for each in paths if each.is_file())
    sources = [name for name in names if is_source(name)]
    if len(sources) > _MOST_FILES and path.is_dir():
        raise InputError(f"{path} holds over {_MOST_FILES} source files")
    markers = [f"{posixpath.dirname(name)}/.folder" for name in names if "/" in name and not name.startswith(".")]
    makefiles = {name: (folder / name).read_bytes() for name in names if is_makefile(name)} | dict.fromkeys(
        markers, b""
    )
    return Work(read_sources({name: (folder / name).read_bytes() for name in sources}, encoding), makefiles=makefiles)


def read_program(task: str, path: Path, wanted: Wanted, encoding: str) -> Program:
    """Finds the program in a folder, or that starts in a file, just as a student's is found."""
    work = read_work(path, encoding)
    is_named = any(wanted.matches(source.path) for source in work.sources)
    pins = {} if path.is_dir() else {task: path.name}
    found = find(work, {task: wanted if is_named else replace(wanted, patterns=())}, [task], pins)[task]
    if isinstance(found, Program) and not found.doubt:
        return found
    doubt = found.doubt if isinstance(found, Program) else found and found.reason
    cause = f" ({doubt.text()})" if doubt else ""
    raise InputError(f"{path} is not one C, C++, Java or Python program{cause}. Name the file that it starts in")


def built(builder: Builder, program: Program, mode: BuildMode = BuildMode.PLAIN) -> Executable:
    """Builds one of the course's programs, once for all students. Raises InputError if it does not build."""
    with _building:
        made = _builds(program, mode, tuple(builder.toolchain.items()), builder.sandbox.backend.name)
        if not made:
            outcome = builder.build_surely(program) if mode is BuildMode.PLAIN else builder.build(program, mode=mode)
            if isinstance(outcome, BuildFailure):
                raise InputError(
                    f"it does not build:\n{outcome.log.strip() or (outcome.lacks and outcome.lacks.text())}"
                )
            made.append(outcome)
        return made[0]


@lru_cache(maxsize=32)
def _builds(*key: object) -> list[Executable]:
    return []
