"""Turns a program as it was written into files and flags that a standard compiler accepts."""

import posixpath
import re
from collections.abc import Iterator

from msgspec import Struct

from grader.programs import java, visual_studio
from grader.programs.languages import CPP, JAVA, PYTHON, SUPPORT, C, Language
from grader.programs.pauses import without_pauses
from grader.programs.program import Program
from grader.programs.source import Source

_CONSOLE_COMMAND = (
    rb"""(?<![\w.>:])(?:std::|::|os\.)?system\s*\(\s*["']\s*"""
    rb"""(?i:cls|clear|pause|mode|title|color|chcp|timeout)\b[^()\n]*\)"""
)
_JAVA_CONSOLE_COMMAND = (
    rb"""new ProcessBuilder\((?:"cmd(?:\.exe)?", *"/[cC]", *"(?:cls|pause)"|"clear")\)"""
    rb"\.inheritIO\(\)\.start\(\)\.waitFor\(\)"
)
_JAVA_NOTHING = b"Thread.sleep(0 * System.in.available())"  # it declares the same two exceptions
_OWN_MACHINE = rb"""(["'])(?:[A-Za-z]:|\.\.?)[\\/][^"'\n]{0,260}(?<=[\\/])(?i:maze\.txt)\1"""
_CODING_LINE = re.compile(rb"\A((?:[^\n]*\n)??[ \t]*#[^\n]*?coding[:=][ \t]*)[-\w.]+")


class Attempt(Struct, frozen=True):
    language: Language
    files: dict[str, bytes]
    units: list[str]
    origins: dict[str, str]
    entry: str = ""
    flags: list[str] = []


def attempts(program: Program) -> Iterator[Attempt]:
    """The plain reading first. No edit moves a line, so messages point at the student's own."""
    sources = [without_pauses(_portable(source)) for source in program.sources]
    names = {source.path: posixpath.relpath(f"/{source.path}", f"/{program.folder}") for source in sources}
    if program.language is JAVA:
        names = {source.path: java.fitting_name(source, names[source.path]) for source in sources}
    origins = {name: path for path, name in names.items()}
    units = [names[path] for path in program.units]

    def laid(edited: list[Source]) -> dict[str, bytes]:
        return {names[source.path]: source.data for source in edited}

    if program.language is JAVA:
        yield Attempt(JAVA, laid(sources), units, origins, entry=java.main_class(sources[0]))
    elif program.language is PYTHON:
        files = {name: _CODING_LINE.sub(rb"\1utf-8", data) for name, data in laid(sources).items()}
        if any("msvcrt" in source.names for source in sources):
            files.setdefault("msvcrt.py", (SUPPORT / "msvcrt.py.txt").read_bytes())
        yield Attempt(PYTHON, files, units, origins, entry=names[program.path])
    else:
        own, other = program.language, CPP if program.language is C else C
        ways = [(own, False, units), (own, True, units), (other, True, units)]
        if len(units) > 1:  # a file that seemed needed may be a stray one
            ways.append((sources[0].language, True, units[:1]))
        for language, forgetful, compiled in ways:
            edited, extras, flags = visual_studio.adapt(sources, language, forgetful=forgetful)
            if edited:
                yield Attempt(language, laid(edited) | extras, compiled, origins, flags=flags)


def _portable(source: Source) -> Source:
    """Without console commands, and with `maze.txt` in the working folder, not in one of the student's machine."""
    source = source.edited((*path.span(), path[1] + b"maze.txt" + path[1]) for path in source.live(_OWN_MACHINE))
    source = source.edited((*call.span(), _JAVA_NOTHING) for call in source.live(_JAVA_CONSOLE_COMMAND))
    calls = source.live(_CONSOLE_COMMAND) if "system" in source.names else ()
    return source.edited((*call.span(), b"(0)" + b"\n" * call[0].count(b"\n")) for call in calls)
