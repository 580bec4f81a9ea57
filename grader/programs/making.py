"""Builds with a Makefile. Small scripts stand in for the compilers, so that it gets our flags and stand-ins too."""

import re
import shlex
from collections.abc import Sequence

from grader.languages.attempt import Attempt
from grader.languages.c_family.visual_studio import FOLDER
from grader.programs.executable import BuildFailure
from grader.sources.recipe import Make
from grader.support.messages import Message, message

_SCRIPTS = f"{FOLDER}/make"
_COMPILERS = {"gcc": "gcc", "cc": "gcc", "clang": "gcc", "g++": "g++", "c++": "g++", "clang++": "g++"}
_START = f'#!/bin/sh\nexport MAZEGRADE_ROOT="$PWD" PATH="$PWD/{_SCRIPTS}:$PATH"\nexec make "$@"\n'
# gcc 14 made errors of these. They were warnings in the compilers that most Makefiles were written for.
_AS_WARNINGS = (
    *("-fcommon", "-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int"),
    *("-Wno-error=int-conversion", "-Wno-error=incompatible-pointer-types"),
)
_TROUBLE = re.compile(r"error:|\*\*\*|not found|No such file")
_LINKING_ERROR = re.compile(r"undefined reference|multiple definition")


def make_command(make: Make) -> list[str]:
    return ["make", *([make.target] if make.target else [])]


def make_job(attempt: Attempt, make: Make, flags: Sequence[str]) -> tuple[dict[str, bytes], list[str]]:
    """Gives the files and the command of the build. The Makefile's own standard holds."""
    added = [flag for flag in attempt.flags if not flag.startswith("-std=")]
    words = " ".join(map(_quoted, ["-fsigned-char", "-fdiagnostics-color=never", *added, *flags]))
    files = {f"{_SCRIPTS}/start": _START.encode()}
    for name, compiler in _COMPILERS.items():
        before = " ".join(_AS_WARNINGS) if compiler == "gcc" else ""
        real = f'"$(command -v {name} || echo {compiler})"'
        script = f'#!/bin/sh\nPATH="${{PATH#*{_SCRIPTS}:}}"\nexec {real} {before} "$@" {words}\n'
        files[f"{_SCRIPTS}/{name}"] = script.encode()
    return attempt.files | files, ["sh", f"{_SCRIPTS}/start", *make_command(make)[1:]]


def _quoted(flag: str) -> str:
    """Quotes a flag. A Makefile may change folders, so a path of ours begins at the root."""
    return f'"$MAZEGRADE_ROOT"/{flag}' if flag.startswith(FOLDER) else shlex.quote(flag)


def made(files: dict[str, bytes]) -> dict[str, bytes]:
    """Gives those of the files left by the build that a run may need."""
    return {name: data for name, data in files.items() if not (name.startswith(FOLDER) or name.endswith(".o"))}


def run_command(make: Make, files: dict[str, bytes]) -> tuple[str, ...] | None:
    """Gives the command that starts the program. None if the build did not make that file."""
    first, *rest = make.runs
    if first.removeprefix("./") in files:
        return f"./{first.removeprefix('./')}", *rest
    return None if "/" in first or not rest else make.runs


def lack_in(failure: BuildFailure) -> Message | None:
    """Asks for a review if no error is in the student's code. The Makefile may need a tool or a file that we lack."""
    if failure.errors or _LINKING_ERROR.search(failure.whole_log):
        return None
    lines = failure.log.strip().splitlines() or [""]
    return message("review.make-failed", error=next((line for line in lines if _TROUBLE.search(line)), lines[0])[:200])
