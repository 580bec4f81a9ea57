"""Finds the student's own line in a sanitizer's report or in a Java or Python trace."""

import re
from collections.abc import Mapping

from grader.languages.attempt import BuildMode
from grader.results import Site
from grader.support.messages import message
from grader.support.text import one_line

# A new block holds a pattern, as far as this many bytes.
_USUAL = "allocator_may_return_null=1:max_malloc_fill_size=1048576:"
# To look for a string that printf reads too far would double a run, and naming a line takes ten times as long.
_QUICK = {"ASAN_OPTIONS": _USUAL + "detect_leaks=0:check_printf=0:symbolize=0"}
_REPORTING = {"ASAN_OPTIONS": _USUAL + "detect_leaks=0:handle_abort=1", "UBSAN_OPTIONS": "print_stacktrace=1"}
OPTIONS = {BuildMode.SANITIZE: _REPORTING, BuildMode.GUARD: _QUICK, BuildMode.CHECK: _QUICK}  # for a run's environment
LEAK_OPTIONS = {"ASAN_OPTIONS": _USUAL + "detect_leaks=1:symbolize=0:fast_unwind_on_malloc=1"}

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


def leak_site(errors: bytes, origins: Mapping[str, str]) -> Site | None:
    """Gives the line that allocated the first block which nothing points to any more."""
    text = errors.decode(errors="replace")
    for block in re.findall(r"(?m)^(?:Direct|Indirect) leak of .*((?:\n.+)*)", text):
        for place, line in re.findall(_NATIVE_FRAME, block, re.M):
            if file := _origin(place, origins):
                return Site(file, int(line[:9]), "leak")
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
