"""One way to build a program, and how a build can fail."""

import posixpath
from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple

from msgspec import Struct

from grader.results import Site
from grader.sources.languages import Language
from grader.sources.program import Program
from grader.sources.source import Source

RunTool = Callable[[dict[str, bytes], list[str]], str]  # runs a program of ours among these files, for its output


class BuildMode(Enum):
    """Only `PLAIN` decides a verdict. The others differ from it in C and C++ alone."""

    PLAIN = auto()  # a local variable that is never set is zero
    SANITIZE = auto()  # as `PLAIN`, and a memory error stops the program with a report
    GUARD = auto()  # the same with no report and no look inside printf, which is quicker
    CHECK = auto()  # as `GUARD` and `EXPOSE` at once, which clears a program of memory errors in one build
    EXPOSE = auto()  # a local variable that is never set holds a pattern, as in Visual Studio's debug build
    SWITCHED = auto()  # as `PLAIN`, for code that we have rewritten: errors are terse, and no other language is tried


class Attempt(Struct, frozen=True):
    """Files and flags that a standard compiler may accept."""

    language: Language
    files: dict[str, bytes]
    units: list[str]
    origins: dict[str, str]  # each source's name in the sandbox, and its path in the submission
    entry: str = ""
    flags: list[str] = []
    is_faithful: bool = True  # its errors are worth showing: it has the program's own language and all its files


class Layout:
    """Where a program's files lie in the sandbox. `renamed` gives a file another name than its own."""

    def __init__(self, program: Program, renamed: Callable[[Source, str], str] = lambda source, name: name) -> None:
        self.names = {
            source.path: renamed(source, posixpath.relpath(f"/{source.path}", f"/{program.folder}"))
            for source in program.sources
        }
        self.origins = {name: path for path, name in self.names.items()}
        self.units = [self.names[path] for path in program.units]

    def files(self, sources: Iterable[Source]) -> dict[str, bytes]:
        return {self.names[source.path]: source.data for source in sources}


class FailedBuild(NamedTuple):
    """What a language needs in order to tell a student's error from something that the grader lacks."""

    program: Program
    errors: list[Site]
    log: str
    release: str  # of our tools
    run_tool: RunTool

    @property
    def source(self) -> Source:
        """The file of the first error. Only that error counts, since the later ones may follow from it."""
        return next(source for source in self.program.sources if source.path == self.errors[0].file)

    @property
    def place(self) -> str:
        return f"{self.errors[0].file}:{self.errors[0].line}"


def plain_command(attempt: Attempt, flags: Iterable[str]) -> list[str]:
    """Gives the language's own command, with the flags before the files."""
    words = [*flags, *(f"./{unit}" for unit in attempt.units)]
    return [each for word in attempt.language.build for each in (words if word == "{units}" else [word])]
