"""The ways to lay out a Python program, and the command that checks its syntax."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.languages.attempt import Attempt, BuildMode, Layout, plain_command
from grader.languages.toolchain import Toolchain
from grader.sources.languages import PYTHON
from grader.sources.program import Program
from grader.sources.recipe import Recipe
from grader.sources.source import Source

_CODING_LINE = re.compile(rb"\A((?:[^\n]*\n)??[ \t]*#[^\n]*?coding[:=][ \t]*)[-\w.]+")


def attempts(program: Program, edited: list[Source], toolchain: Toolchain) -> Iterator[Attempt]:
    """Yields the program with our edits, and then without them, in case one of them is what broke the build."""
    yield _attempt(program, edited)
    if edited != list(program.sources):
        yield _attempt(program, list(program.sources))


def _attempt(program: Program, sources: list[Source]) -> Attempt:
    layout = Layout(program)
    files = {name: _CODING_LINE.sub(rb"\1utf-8", data) for name, data in layout.files(sources).items()}
    if any("msvcrt" in source.names for source in sources):
        files.setdefault("msvcrt.py", (Path(__file__).with_name("support") / "msvcrt.py.txt").read_bytes())
    return Attempt(PYTHON, files, layout.units, layout.origins, entry=layout.names[program.path])


def command(attempt: Attempt, recipe: Recipe, version: str, mode: BuildMode, extra: Sequence[str]) -> list[str]:
    interpreter, *rest = plain_command(attempt, [])
    return [interpreter, *extra, *rest]


def warning_flags(own: Sequence[str]) -> list[str]:
    return ["-Walways"]
