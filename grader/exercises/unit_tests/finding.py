"""Finds the files of a student's that stand for the solution's."""

import posixpath
import re
import sys
from collections.abc import Sequence

from grader.exercises.unit_tests.listing import Shape
from grader.languages.families import FAMILIES
from grader.programs.finding.given import name_of
from grader.programs.finding.review import NeedsReview, review
from grader.sources.languages import JAVA, PYTHON
from grader.sources.nearest import nearest
from grader.sources.source import Source

_FRAMEWORK_MODULES = {"pytest", "_pytest", "pluggy", "conftest", "sitecustomize", *sys.stdlib_module_names}
_FRAMEWORK_PACKAGE = re.compile(rb"\bpackage\s+(?:org\.(?:junit|hamcrest|assertj|opentest4j)|junit)\b")


def shape_of(solution: Sequence[Source]) -> Shape:
    """The files that hold code come first, the largest of them at the head."""
    ranked = sorted(solution, key=lambda source: (source.is_header, -len(source.data)))
    return Shape([source.path for source in ranked], sorted({name for source in ranked for name in _defined(source)}))


def usable(shape: Shape, sources: Sequence[Source]) -> list[Source]:
    """Leaves out the files that would take a framework's place."""
    asked = set(map(name_of, shape.files))

    def is_an_impostor(source: Source) -> bool:
        if source.language is JAVA:
            return bool(_FRAMEWORK_PACKAGE.search(source.code))
        return source.language is PYTHON and name_of(source.path).removesuffix(".py") in _FRAMEWORK_MODULES

    return [source for source in sources if name_of(source.path) in asked or not is_an_impostor(source)]


def counterparts(task: str, shape: Shape, sources: list[Source], named: list[Source]) -> list[Source] | NeedsReview:
    """Gives the student's file for each of the solution's: by its name, or in C and Java by what it defines."""
    found: list[Source] = []
    for path in shape.files:
        alike = [source for source in (sources if found else named) if name_of(source.path) == name_of(path)]
        alike = [source for source in alike if f"/{source.path}".endswith(f"/{path}")] or alike
        alike = list({source.data: source for source in alike}.values())
        if len(alike) > 1 and not found and name_of(path) != "__init__.py":
            return review("two-programs", task, [source.path for source in alike])
        found += nearest(alike, found[0].path)[:1] if found else alike[:1]
    if any(not source.is_header for source in found) or (found and len(found) == len(shape.files)):
        return list(dict.fromkeys(found))
    compiled = [source for source in named if source.language is not PYTHON and source not in found]
    counts = {source: len(_defined(source) & set(shape.names)) for source in compiled}
    best = [source for source, count in counts.items() if count == max(counts.values()) > 0]
    paths = [source.path for source in best or named]
    if len(best) == 1:
        return [*best, *found]
    return review("two-programs", task, paths) if best else review("misnamed", task, paths, shown=paths)


def root_of(shape: Shape, own: Source) -> str:
    """Gives the student's folder that stands for the solution's."""
    for path in shape.files:
        if f"/{own.path}".lower().endswith(f"/{path}".lower()):
            return own.path[: -len(path)].rstrip("/")
    return posixpath.dirname(own.path)


def _defined(source: Source) -> set[str]:
    return set() if source.language is PYTHON else FAMILIES[source.language.name].defined(source) - {"main"}
