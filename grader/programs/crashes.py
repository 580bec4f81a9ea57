"""Finds the student's own line in a sanitizer's report or in a Java or Python trace."""

import re
from collections.abc import Mapping

from grader.languages.attempt import BuildMode
from grader.results import Site
from grader.support.messages import message
from grader.support.text import one_line

_SANITIZER_OPTIONS = {"ASAN_OPTIONS": "detect_leaks=0:handle_abort=1", "UBSAN_OPTIONS": "print_stacktrace=1"}
# A string that printf reads too far says nothing about a queue, and looking for one would double a run.
_GUARD_OPTIONS = {"ASAN_OPTIONS": _SANITIZER_OPTIONS["ASAN_OPTIONS"] + ":check_printf=0"}
OPTIONS = {BuildMode.SANITIZE: _SANITIZER_OPTIONS, BuildMode.GUARD: _GUARD_OPTIONS}  # for the environment of a run

# A report's pattern finds its cause, with the frames that belong to it. The last report counts.
_JAVA = r'(?:Exception in thread "[^"\n]*"|^Caused by:) (?P<cause>.+)(?P<frames>(?:\n(?!Caused by:).*)*)'
_PYTHON = r"^(?P<frames>(?:  .*\n)+)(?P<cause>\w.*)"
_ADDRESS = r"ERROR: AddressSanitizer: (?:attempting )?(?P<cause>[\w-]+).*(?P<frames>(?:\n.+)*)"
_NATIVE_FRAME = r"^ +#\d+ \w+ in (.+?):(\d+)(?::\d+)?$"
_REPORTS = (  # with the pattern of a frame, and the place of the innermost one
    (r"^(?P<frames>.+): runtime error: (?P<cause>.+)", r"^(.+?):(\d+):\d+$", 0),
    (_ADDRESS, _NATIVE_FRAME, 0),
    (_JAVA, r"^\s+at [^/\n]+\((.+):(\d+)\)", 0),  # the library's frames have a module and a slash
    (_PYTHON, r'^  File "(?!.*(?:/lib/python\d|\\Lib\\))(.+)", line (\d+)', -1),
)
# The sanitizer calls all of these ABRT.
_ABORT = re.compile(r"Assertion .+ failed|(?<=terminate called after throwing an instance of )'.+'(?:\n  what\(\).+)?")
_KINDS = {
    "end-of-input": r"EOFError|NoSuchElement|(?i:empty)",
    "overrun": r"out of bounds|buffer-(over|under)flow|OutOfBounds|IndexError|out_of_range",
    "recursion": r"stack-overflow|StackOverflowError|RecursionError",
    "bad-pointer": r"null pointer|SEGV|NullPointer|NoneType|use-after|double-free",
    "unknown-name": r"NameError|UnboundLocalError|AttributeError",
}


def crash_site(errors: bytes, origins: Mapping[str, str]) -> Site | None:
    """`origins` maps each file's name in the sandbox to its path in the submission."""
    text = "\n".join(line[:500] for line in errors.decode(errors="replace").splitlines())
    for report_pattern, frame_pattern, innermost in _REPORTS:
        for report in reversed(list(re.finditer(report_pattern, text, re.M))):
            frames = re.findall(frame_pattern, report["frames"], re.M)
            if own := [(file, int(line[:9])) for place, line in frames if (file := _origin(place, origins))]:
                abort = _ABORT.search(text) if report["cause"] == "ABRT" else None
                cause = one_line(" ".join((abort[0] if abort else report["cause"]).split())[:200])
                kind = next((kind for kind, pattern in _KINDS.items() if re.search(pattern, cause)), None)
                return Site(*own[innermost], cause, message(f"crash.{kind}") if kind else None)
    return None


def kind_of(site: Site | None) -> str | None:
    return site.meaning.id.removeprefix("crash.") if site and site.meaning else None


def _origin(place: str, origins: Mapping[str, str]) -> str | None:
    """A sanitizer puts a function and the sandbox's folder before a file's name. Java leaves out every folder."""
    place = place.replace("\\", "/")
    if re.search("(^| )/usr/", place):
        return None
    names = [name for name in origins if f" {place}".endswith((f" {name}", f"/{name}"))]
    names = names or [name for name in origins if name.endswith(f"/{place}")]
    return origins[max(names, key=len)] if names else None
