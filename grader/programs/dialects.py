"""The ways to build a program: files and flags that a standard compiler accepts."""

import posixpath
import re
from collections.abc import Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from grader.programs import console, java, visual_studio
from grader.programs.languages import CPP, JAVA, PYTHON, SUPPORT, C, Language
from grader.programs.program import Program
from grader.programs.rewriting import Rule, rewritten
from grader.programs.source import Edit, Source

_PATH_ON_OWN_MACHINE = rb"""(["'])(?:[A-Za-z]:|\.\.?)[\\/][^"'\n]{0,260}(?<=[\\/])(?i:%b)\1"""
_CODING_LINE = re.compile(rb"\A((?:[^\n]*\n)??[ \t]*#[^\n]*?coding[:=][ \t]*)[-\w.]+")
_JAVA_LAUNCHER = "MazegradeLauncher"
# In the newest C, `bool` needs no header. Not every compiler that takes the flag knows that.
_NEWEST_STANDARD = {C.name: ["-std=gnu2x", "-include", "stdbool.h"], CPP.name: ["-std=gnu++2b"]}


class Attempt(Struct, frozen=True):
    language: Language
    files: dict[str, bytes]
    units: list[str]
    origins: dict[str, str]  # each source's name in the sandbox, and its path in the submission
    entry: str = ""
    flags: list[str] = []
    is_faithful: bool = True  # its errors are worth showing: it has the program's own language and all its files


def attempts(program: Program) -> Iterator[Attempt]:
    """The plainest first. The last has none of our edits, in case one of them is what broke the build."""
    rules: list[Rule] = [partial(_given_files_here, program.given_files), *console.rules(program)]
    edited = [rewritten(source, rules) for source in program.sources]
    layout = _Layout(program)
    if program.language in (C, CPP):
        yield from _c_family(layout, edited)
        return
    attempt = _java if program.language is JAVA else _python
    yield attempt(layout, edited)
    if edited != list(program.sources):
        yield attempt(layout, list(program.sources))


class _Layout:
    """Where the program's files lie in the sandbox."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.names = {each.path: posixpath.relpath(f"/{each.path}", f"/{program.folder}") for each in program.sources}
        if program.language is JAVA:
            self.names = {each.path: java.fitting_name(each, self.names[each.path]) for each in program.sources}
        self.origins = {name: path for path, name in self.names.items()}
        self.units = [self.names[path] for path in program.units]

    def files(self, sources: list[Source]) -> dict[str, bytes]:
        return {self.names[source.path]: source.data for source in sources}


def _java(layout: _Layout, sources: list[Source]) -> Attempt:
    files, start = layout.files(sources), layout.program.sources[0]
    if not java.has_short_main(start):
        return Attempt(JAVA, files, layout.units, layout.origins, entry=java.main_class(start))
    launcher = (SUPPORT / "launch.java.txt").read_text("utf-8").replace("MAIN_CLASS", java.main_class(start))
    name = f"{_JAVA_LAUNCHER}.java"
    return Attempt(JAVA, files | {name: launcher.encode()}, [*layout.units, name], layout.origins, entry=_JAVA_LAUNCHER)


def _python(layout: _Layout, sources: list[Source]) -> Attempt:
    files = {name: _CODING_LINE.sub(rb"\1utf-8", data) for name, data in layout.files(sources).items()}
    if any("msvcrt" in source.names for source in sources):
        files.setdefault("msvcrt.py", (SUPPORT / "msvcrt.py.txt").read_bytes())
    return Attempt(PYTHON, files, layout.units, layout.origins, entry=layout.names[layout.program.path])


def _c_family(layout: _Layout, sources: list[Source]) -> Iterator[Attempt]:
    own, units = layout.program.language, layout.units

    def adapted(language: Language, compiled: list[str], *, lenient: bool) -> Attempt:
        edited, headers, flags = visual_studio.adapt(sources, language, lenient=lenient)
        is_faithful = language is own and compiled == units
        return Attempt(language, layout.files(edited) | headers, compiled, layout.origins, "", flags, is_faithful)

    plain = adapted(own, units, lenient=False)
    yield plain
    lenient = adapted(own, units, lenient=True)
    yield lenient
    yield replace(lenient, flags=[*lenient.flags, *_NEWEST_STANDARD[own.name]])
    as_written = layout.files(list(layout.program.sources))
    if plain.files != as_written:
        yield Attempt(own, as_written, units, layout.origins, is_faithful=False)
    other = CPP if own is C else C
    if visual_studio.could_be(other, sources):
        yield adapted(other, units, lenient=True)
    if len(units) > 1:  # a file that seemed needed may be a stray one
        yield adapted(sources[0].language, units[:1], lenient=True)


def _given_files_here(names: tuple[str, ...], source: Source) -> Iterator[Edit]:
    """Takes the student's own folders off each path to one of these files."""
    for name in map(str.encode, names):
        for path in source.live(_PATH_ON_OWN_MACHINE % re.escape(name)):
            quote = path[1]
            yield *path.span(), quote + name + quote
