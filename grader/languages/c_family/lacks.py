"""Tells what the grader lacks from a student's own errors: a Microsoft name, a header, a newer standard."""

import re

from grader.languages.attempt import FailedBuild
from grader.languages.c_family import linking, newer
from grader.languages.typos import is_typo
from grader.sources import syntax
from grader.sources.languages import CPP
from grader.sources.program import Program
from grader.support.messages import Message, message

_NO_HEADER = re.compile(r"(.+): No such file or directory|'(.+)' file not found")
_COMMON_HEADERS = (
    *("stdio.h", "stdlib.h", "string.h", "stdbool.h", "math.h", "time.h", "windows.h", "conio.h", "bits/stdc++.h"),
    *("iostream", "fstream", "vector", "string", "stack", "queue", "algorithm", "iomanip", "cstdio", "cstdlib"),
)
_RARE_HEADERS = ("stdfloat", "stdbit.h", "strsafe.h", "mbstring.h", "windowsx.h", "spanstream", "atltime.h")
_UNKNOWN_NAME = re.compile(
    r"[‘'](?:std::)?(\w+)[’'] (?:undeclared|was not declared|has not been declared|does not name|is not a member)"
    r"|[‘'](\w+)[’'] in namespace|(?:unknown type name|undeclared identifier|no member named) [‘'](\w+)"
    r"|undefined reference to [`‘'](\w+)"
)
_SECURE_FUNCTION = re.compile(
    r"_?\w{0,4}(?:printf|scanf)_s|(?:str|wcs|mbs|w?mem)[a-z]+_s|(?:qsort|bsearch|rand|getenv|tmpfile|tmpnam)_s"
)
_RESERVED_NAME = re.compile(r"_[A-Z]\w+|__\w+|stdext")
_WINDOWS_NAME = re.compile(r"[A-Z]\w\w+|\w+_event|time(?:GetTime|BeginPeriod|EndPeriod)|mci\w+|wsprintf\w?|lstr\w+")
_MICROSOFT_EXTENSION = re.compile(
    r"cannot bind non-const lvalue reference .* to an rvalue|need [‘']typename[’'] before|before [‘']each[’']"
)


def in_build(failed: FailedBuild) -> Message | None:
    program, log = failed.program, failed.log
    if not failed.errors:
        return _in_linking(program, log)
    first, source, place = failed.errors[0], failed.source, failed.place
    causes = "\n".join(error.cause for error in failed.errors if (error.file, error.line) == (first.file, first.line))
    if header := _NO_HEADER.search(first.cause):
        name = header[1] or header[2]
        # `stack.h` is a file of the student's or the course's, not a slip for <stack>.
        alike = [each for each in _COMMON_HEADERS if each.endswith(".h") == name.endswith(".h")]
        is_slip = name not in _RARE_HEADERS and is_typo(name, alike)
        return None if is_slip else message("lacks.header", place=place, name=name)
    if _MICROSOFT_EXTENSION.search(causes):
        return message("lacks.extension", place=place, error=first.cause)
    if newer.has_newer_syntax(source, causes, _unknown_names(causes)):
        return message("lacks.newer-syntax", place=place, language="C++" if program.language is CPP else "C")
    if name := newer.newer_name(first, log):
        return message("lacks.newer-name", place=place, name=name)
    for name in _unknown_names(causes):
        if _is_microsofts(name, program):
            return message("lacks.microsoft", place=place, name=name)
    return None


def _in_linking(program: Program, log: str) -> Message | None:
    names = _unknown_names(log)
    if names and all(_is_microsofts(name, program) for name in names):
        return message("lacks.microsoft", place=program.path, name=names[0])
    return None


def _unknown_names(text: str) -> list[str]:
    return ["".join(groups) for groups in _UNKNOWN_NAME.findall(text)]


def _is_microsofts(name: str, program: Program) -> bool:
    is_called = any(any(syntax.calls_of(source, name)) for source in program.sources)
    fits = (
        _SECURE_FUNCTION.fullmatch(name)
        or _RESERVED_NAME.fullmatch(name)
        or (name.startswith("_") and is_called)
        or (_WINDOWS_NAME.fullmatch(name) and _includes(program, "windows.h"))
    )
    return bool(fits) and not _is_typo_of_own(name, program)


def _is_typo_of_own(name: str, program: Program) -> bool:
    """A name that the program declares itself is no library's either."""
    own = {each.lower() for source in program.sources for each in linking.introduced(source)}
    return name.lower() in own or is_typo(name.lower(), own)


def _includes(program: Program, *headers: str) -> bool:
    sources = list(program.sources)
    return any(each.name.lower() in headers for source in sources for each in linking.includes(source, sources))
