"""Asks Ruff, whose parser knows every version of Python, about syntax that our interpreter refuses."""

import re
import subprocess
import sys

import msgspec

from grader.sources.source import Source
from grader.support.errors import GraderFault

_SECONDS = 60
# -P keeps a student's folder off the path. E902 is for unreadable files, so only syntax is reported.
_RUFF = (
    *(sys.executable, "-P", "-m", "ruff", "check", "--isolated", "--no-cache", "--select", "E902"),
    *("--target-version", "py311", "--output-format", "json", "-"),
)
_ADDED = re.compile(r"syntax was added in Python (\d+\.\d+)")


class _Location(msgspec.Struct, order=True):
    row: int
    column: int


class _Error(msgspec.Struct):
    message: str
    location: _Location


def is_newer(source: Source, our_release: str) -> bool:
    """Whether the first thing that our release cannot parse was added in a later one."""
    for error in sorted(_errors(source), key=lambda error: error.location):
        added = _ADDED.search(error.message)
        if not added:
            return False
        if _numbers(added[1]) > _numbers(our_release):
            return True
    return False


def _errors(source: Source) -> list[_Error]:
    try:
        done = subprocess.run(_RUFF, input=source.data, capture_output=True, timeout=_SECONDS)
        return msgspec.json.decode(done.stdout, type=list[_Error])
    except (subprocess.TimeoutExpired, msgspec.DecodeError):
        raise GraderFault(f"ruff could not check the syntax of {source.path}") from None


def _numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", release)]
