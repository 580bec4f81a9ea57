"""Tells what the grader lacks from the student's own errors: a Microsoft name, a library, a language version.

Only the first error counts, since the later ones may follow from it.
"""

import re
import sys
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import PurePosixPath

from grader.programs import c_family, syntax
from grader.programs.languages import CPP, JAVA, PYTHON
from grader.programs.newer import c_family as newer_c
from grader.programs.newer import java as newer_java
from grader.programs.newer import python_names, python_syntax
from grader.programs.program import Program
from grader.programs.source import Source
from grader.results import Site
from grader.support.messages import Message, message

_TYPO_LIKENESS = 0.8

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

_NO_PACKAGE = re.compile(r"package ([\w.]+) does not exist")

_NO_MODULE = re.compile(r"^ModuleNotFoundError: No module named '(\w+)'", re.M)
_NO_DISPLAY = re.compile(r"^_tkinter\.TclError|^ImportError: lib(?:tk|tcl|X11)|HeadlessException|libawt_xawt", re.M)
_POPULAR_MODULES = {"numpy", "pandas", "scipy", "matplotlib", "networkx", "colorama", "termcolor", "tqdm", "pygame"}


def in_build(
    program: Program, errors: list[Site], log: str, our_release: str, run_tool: newer_java.RunTool
) -> Message | None:
    """Why the student's own compiler may have accepted a program that ours did not."""
    if not errors:
        return _in_linking(program, log)
    first = errors[0]
    source = next(each for each in program.sources if each.path == first.file)
    if program.language is PYTHON:
        return _in_python(source, first, our_release)
    if program.language is JAVA:
        return _in_java(program, source, first, log, run_tool)
    on_its_line = [each.cause for each in errors if (each.file, each.line) == (first.file, first.line)]
    return _in_c_family(program, source, first, "\n".join(on_its_line), log)


def in_run(program: Program, errors: bytes) -> Message | None:
    """The same for what a crashed run wrote to its error stream."""
    text = errors.decode(errors="replace")
    if _NO_DISPLAY.search(text):
        return message("lacks.display", place=program.path)
    if program.language is not PYTHON:
        return None
    if newer := python_names.newer_name(program, text):
        return message("lacks.newer-name", place=program.path, name=newer)
    missing = _NO_MODULE.search(text)
    if not missing:
        return None
    known = [*sys.stdlib_module_names, *(PurePosixPath(source.path).stem for source in program.sources)]
    if missing[1] not in _POPULAR_MODULES and _is_typo(missing[1], known):
        return None
    return message("lacks.library", place=program.path, name=missing[1])


def _in_c_family(program: Program, source: Source, first: Site, causes: str, log: str) -> Message | None:
    place = _place(first)
    if header := _NO_HEADER.search(first.cause):
        name = header[1] or header[2]
        # `stack.h` is a file of the student's or the course's, not a slip for <stack>.
        alike = [each for each in _COMMON_HEADERS if each.endswith(".h") == name.endswith(".h")]
        is_slip = name not in _RARE_HEADERS and _is_typo(name, alike)
        return None if is_slip else message("lacks.header", place=place, name=name)
    if _MICROSOFT_EXTENSION.search(causes):
        return message("lacks.extension", place=place, error=first.cause)
    if newer_c.has_newer_syntax(source, causes, _unknown_names(causes)):
        return message("lacks.newer-syntax", place=place, language="C++" if program.language is CPP else "C")
    if name := newer_c.newer_name(first, log):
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
    own = {each.lower() for source in program.sources for each in c_family.introduced(source)}
    return name.lower() in own or _is_typo(name.lower(), own)


def _includes(program: Program, *headers: str) -> bool:
    sources = list(program.sources)
    return any(each.name.lower() in headers for source in sources for each in c_family.includes(source, sources))


def _in_java(program: Program, source: Source, first: Site, log: str, run_tool: newer_java.RunTool) -> Message | None:
    place = _place(first)
    if newer_java.has_newer_syntax(source, first):
        return message("lacks.newer-syntax", place=place, language="Java")
    package = _NO_PACKAGE.match(first.cause)
    is_import = source.text.split("\n")[first.line - 1].lstrip().startswith("import")
    if package and is_import and package[1].split(".")[0].lower() != "java":  # we have all of `java`
        return message("lacks.library", place=place, name=package[1])
    if first.cause != "cannot find symbol":
        return None
    if name := newer_java.newer_member(program, log, run_tool):
        return message("lacks.newer-name", place=place, name=name)
    if name := newer_java.missing_class(program, source, log, run_tool):
        return message("lacks.library", place=place, name=name)
    return None


def _in_python(source: Source, first: Site, our_release: str) -> Message | None:
    if python_syntax.is_newer(source, our_release):
        return message("lacks.newer-syntax", place=_place(first), language="Python")
    prints_as_statement = any(node.type == "print_statement" for node in syntax.descendants(source.root))
    if prints_as_statement and not source.root.has_error and not any(syntax.calls_of(source, "print")):
        return message("lacks.python-2", place=_place(first))
    return None


def _is_typo(name: str, known: Iterable[str]) -> bool:
    known = list(known)
    return name not in known and bool(get_close_matches(name, known, 1, _TYPO_LIKENESS))


def _place(site: Site) -> str:
    return f"{site.file}:{site.line}"
