"""The ways to build a Java program, and javac's command."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.languages.attempt import Attempt, BuildMode, Layout, plain_command
from grader.languages.java import linking
from grader.languages.toolchain import Toolchain, system_of
from grader.sources.languages import JAVA
from grader.sources.program import Program
from grader.sources.recipe import Recipe
from grader.sources.source import Source

SUPPORT = Path(__file__).with_name("support")
_LAUNCHER = "MazegradeLauncher"


def attempts(program: Program, edited: list[Source], toolchain: Toolchain) -> Iterator[Attempt]:
    """Yields the program with our edits, and then without them, in case one of them is what broke the build."""
    yield _attempt(program, edited)
    if edited != list(program.sources):
        yield _attempt(program, list(program.sources))


def _attempt(program: Program, sources: list[Source]) -> Attempt:
    layout, start = Layout(program, linking.fitting_name), program.sources[0]
    files = layout.files(sources)
    if not linking.has_short_main(start):
        return Attempt(JAVA, files, layout.units, layout.origins, entry=linking.main_class(start))
    launcher = (SUPPORT / "launch.java.txt").read_text("utf-8").replace("MAIN_CLASS", linking.main_class(start))
    name = f"{_LAUNCHER}.java"
    return Attempt(JAVA, files | {name: launcher.encode()}, [*layout.units, name], layout.origins, entry=_LAUNCHER)


def command(attempt: Attempt, recipe: Recipe, version: str, mode: BuildMode, extra: Sequence[str]) -> list[str]:
    libraries = ["-cp", class_path(recipe.class_path, version)] if recipe.class_path else []
    flags = [*libraries, *extra, *recipe.flags_for(JAVA.name)]
    words = plain_command(attempt, flags)
    return [word for word in words if word != "-nowarn"] if any(flag.startswith("-Xlint") for flag in flags) else words


def class_path(places: Sequence[str], version: str) -> str:
    return (";" if system_of(version) == "Windows" else ":").join(places)


def warning_flags(own: Sequence[str]) -> list[str]:
    has_own = any(flag.startswith("-Xlint") for flag in own)
    return [] if has_own else ["-Xlint:cast,deprecation,divzero,empty,fallthrough,rawtypes,static,unchecked"]
