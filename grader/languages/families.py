"""What each family of languages can do. What it does not declare is undecided, and never done as for C."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from grader.languages.attempt import Attempt, BuildMode, FailedBuild
from grader.languages.c_family import building as c_building
from grader.languages.c_family import lacks as c_lacks
from grader.languages.c_family import linking as c_linking
from grader.languages.java import building as java_building
from grader.languages.java import lacks as java_lacks
from grader.languages.java import linking as java_linking
from grader.languages.python import building as python_building
from grader.languages.python import lacks as python_lacks
from grader.languages.python import linking as python_linking
from grader.languages.toolchain import Toolchain
from grader.languages.unwritten import Unwritten
from grader.sources.languages import CPP, JAVA, PYTHON, C
from grader.sources.program import Program
from grader.sources.recipe import Recipe
from grader.sources.source import Source
from grader.support.messages import Message


class Family(NamedTuple):
    programs: Callable[[list[Source]], Iterator[Program]]  # each that these files hold
    program: Callable[[Source, list[Source]], Program]  # the one that starts in a file
    defined: Callable[[Source], set[str]]
    needed: Callable[[Source], set[str]]
    attempts: Callable[[Program, list[Source], Toolchain], Iterator[Attempt]]  # from its edited sources
    command: Callable[[Attempt, Recipe, str, BuildMode, Sequence[str]], list[str]]  # with a version and more flags
    lack_in_build: Callable[[FailedBuild], Message | None]
    warning_flags: Callable[[Sequence[str]], list[str]]  # from the task's own flags
    lack_in_run: Callable[[Program, str], Message | None] = lambda program, errors: None
    left_to_write: Callable[[list[Source]], Unwritten] = lambda given: Unwritten()
    aimed_at: Callable[[list[Source], Source, list[Source]], Source | None] = lambda given, own, written: None


_C_FAMILY = Family(
    c_linking.programs,
    c_linking.program,
    c_linking.defined,
    c_linking.needed,
    c_building.attempts,
    c_building.command,
    c_lacks.in_build,
    c_building.warning_flags,
    left_to_write=c_linking.left_to_write,
    aimed_at=c_linking.aimed_at,
)
_JAVA = Family(
    java_linking.programs,
    java_linking.program,
    java_linking.defined,
    java_linking.needed,
    java_building.attempts,
    java_building.command,
    java_lacks.in_build,
    java_building.warning_flags,
    java_lacks.in_run,
)
_PYTHON = Family(
    python_linking.programs,
    python_linking.program,
    python_linking.defined,
    python_linking.needed,
    python_building.attempts,
    python_building.command,
    python_lacks.in_build,
    python_building.warning_flags,
    python_lacks.in_run,
    python_linking.left_to_write,
    python_linking.aimed_at,
)
FAMILIES = {C.name: _C_FAMILY, CPP.name: _C_FAMILY, JAVA.name: _JAVA, PYTHON.name: _PYTHON}


def kin_of(source: Source, sources: Sequence[Source]) -> list[Source]:
    """Gives those of `sources` that are in the same family of languages as `source`."""
    return [other for other in sources if FAMILIES[other.language.name] is FAMILIES[source.language.name]]
