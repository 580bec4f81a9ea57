"""Finds the student's own line in a sanitizer's report or in a Java or Python trace."""

import posixpath
import re
from collections.abc import Mapping

from grader.messages import message
from grader.results import Site
from grader.text import one_line

# For each kind of report: its cause, its frames, and whether the innermost frame comes first.
_REPORTS = (
    (r"runtime error: (.+)", r"(?m)^(.+?):(\d+):\d+: runtime error", True),
    (
        r"ERROR: AddressSanitizer: (?:attempting )?([\w-]+)",
        r"(?m)^ +#\d+ \w+ in .*? (\.?/.+?|[^ ]+):(\d+)(?::\d+)?$",
        True,
    ),
    (r'Exception in thread "[^"\n]*" (.+)', r"(?m)^\s+at .+\((.+):(\d+)\)", True),
    (r"(?m)^(\w[\w.]*(?:Error|Exception|Full|Empty)\b.*)", r'(?m)^  File "(.+)", line (\d+)', False),
)
_KINDS = {
    "overrun": r"out of bounds|buffer-(over|under)flow|OutOfBounds|IndexError",
    "recursion": r"stack-overflow|StackOverflowError|RecursionError",
    "bad-pointer": r"null pointer|SEGV|NullPointer|NoneType|use-after|double-free",
    "end-of-input": r"EOFError|NoSuchElement",
}
_OUT_OF_ROOM = ("crash.overrun", "crash.recursion")


def crash_site(errors: bytes, origins: Mapping[str, str]) -> Site | None:
    """`origins` maps each file's name in the sandbox to its path in the submission."""
    text = "\n".join(line[:500] for line in errors.decode(errors="replace").splitlines())
    own = {posixpath.basename(name): origin for name, origin in origins.items()}
    for cause_pattern, frame_pattern, innermost_first in _REPORTS:
        frames = [
            (own[name], int(line[:9]))
            for path, line in re.findall(frame_pattern, text)
            if (name := posixpath.basename(path)) in own and "/lib/" not in path
        ]
        if frames and (causes := re.findall(cause_pattern, text)):
            at = 0 if innermost_first else -1
            kind = next((kind for kind, pattern in _KINDS.items() if re.search(pattern, causes[at])), None)
            return Site(*frames[at], one_line(causes[at][:200]), message(f"crash.{kind}") if kind else None)
    return None


def is_out_of_room(site: Site | None) -> bool:
    return bool(site and site.meaning and site.meaning.id in _OUT_OF_ROOM)
