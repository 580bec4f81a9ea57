"""The ways to build a C or C++ program, and the compiler's command for each."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from grader.languages.attempt import Attempt, BuildMode, Layout, plain_command
from grader.languages.c_family import portability, visual_studio
from grader.languages.c_family.compilers import Compiler
from grader.languages.toolchain import Toolchain
from grader.sources.languages import CPP, C, Language
from grader.sources.program import Program
from grader.sources.recipe import Recipe
from grader.sources.source import Source

# In the newest C, `bool` needs no header. Not every compiler that takes the flag knows that.
_NEWEST_STANDARD = {C.name: ["-std=gnu2x", "-include", "stdbool.h"], CPP.name: ["-std=gnu++2b"]}


def attempts(program: Program, edited: list[Source], toolchain: Toolchain) -> Iterator[Attempt]:
    """Yields the plainest first. One has none of our edits, in case one of them is what broke the build."""
    for attempt in _dialects(program, edited):
        if attempt.language.name in toolchain:
            yield portability.fitted(attempt, Compiler.of(toolchain[attempt.language.name]))


def _dialects(program: Program, edited: list[Source]) -> Iterator[Attempt]:
    layout = Layout(program)
    own, units = program.language, layout.units

    def adapted(language: Language, compiled: list[str], *, lenient: bool) -> Attempt:
        sources, headers, flags = visual_studio.adapt(edited, language, lenient=lenient)
        is_faithful = language is own and compiled == units
        return Attempt(language, layout.files(sources) | headers, compiled, layout.origins, "", flags, is_faithful)

    plain = adapted(own, units, lenient=False)
    yield plain
    lenient = adapted(own, units, lenient=True)
    yield lenient
    yield replace(lenient, flags=[*lenient.flags, *_NEWEST_STANDARD[own.name]])
    as_written = layout.files(program.sources)
    if plain.files != as_written:
        yield Attempt(own, as_written, units, layout.origins, is_faithful=False)
    if program.recipe.make:  # it chooses the compiler and the files
        return
    other = CPP if own is C else C
    if visual_studio.could_be(other, edited):
        yield adapted(other, units, lenient=True)
    if len(units) > 1:  # a file that seemed needed may be a stray one
        yield adapted(edited[0].language, units[:1], lenient=True)


def command(attempt: Attempt, recipe: Recipe, version: str, mode: BuildMode, extra: Sequence[str]) -> list[str]:
    """Gives the compiler's command. The task's flags come last, where they overrule ours and can name libraries."""
    compiler = Compiler.of(version)
    flags = [*compiler.usual_flags(attempt.language), *attempt.flags, *mode_flags(compiler, mode), *extra]
    words = list(map(compiler.spelling, plain_command(attempt, flags)))
    own = recipe.flags_for(attempt.language.name)
    if mode is not BuildMode.PLAIN:  # a check must not fail on a warning, nor lose what it looks for to the optimiser
        own = tuple(flag for flag in own if not (_asks_for_warnings(flag) or flag.startswith("-O")))
    if any(map(_asks_for_warnings, [*extra, *own])):
        words = [word for word in words if word != "-w"]
    return [*words, "-x", "none", *own] if own else words


def mode_flags(compiler: Compiler, mode: BuildMode) -> list[str]:
    flags = []
    if mode in (BuildMode.SANITIZE, BuildMode.GUARD, BuildMode.CHECK):
        flags += compiler.sanitizing_flags(reports=mode is BuildMode.SANITIZE)
    if mode is BuildMode.SWITCHED:
        flags.append(compiler.terse_flag)
    return flags + compiler.filling_flags("pattern" if mode in (BuildMode.EXPOSE, BuildMode.CHECK) else "zero")


def warning_flags(own: Sequence[str]) -> list[str]:
    """Gives the flags that show warnings. A `#pragma warning` is right in Visual Studio."""
    usual = [] if any(map(_asks_for_warnings, own)) else ["-Wall", "-Wreturn-type"]
    return ["-fsyntax-only", *usual, "-Wimplicit-function-declaration", "-Wno-unknown-pragmas"]


def _asks_for_warnings(flag: str) -> bool:
    return flag.startswith(("-W", "-pedantic")) and not flag.startswith(("-Wl,", "-Wa,", "-Wp,", "-Wno-"))
