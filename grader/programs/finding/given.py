"""The course's files that lie beside a student's, in place of any copy."""

import posixpath
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from grader.languages.c_family import header_copies
from grader.languages.families import FAMILIES, kin_of
from grader.languages.python.linking import left_to_write
from grader.programs.finding.review import Found, review
from grader.sources.languages import PYTHON, SOURCE_ENDINGS
from grader.sources.program import Program
from grader.sources.source import Source


@dataclass(frozen=True)
class Given:
    """Both go by the path from the settings. `places` has where each file lies beside the student's."""

    files: Mapping[str, bytes] = field(default_factory=dict)
    places: Mapping[str, str] = field(default_factory=dict)

    @property
    def sources(self) -> list[Source]:
        """Gives the source files, each under its place."""
        return [Source(place, self.files[path]) for path, place in self.places.items() if is_source(path)]

    @property
    def data(self) -> dict[str, bytes]:
        """Gives the other files, by place."""
        return {place: self.files[path] for path, place in self.places.items() if not is_source(path)}

    @cached_property
    def drivers(self) -> list[str]:
        """Gives the places of the files in which a program starts."""
        sources = self.sources
        families = dict.fromkeys(FAMILIES[source.language.name] for source in sources)
        programs = [
            program
            for family in families
            for program in family.programs([source for source in sources if FAMILIES[source.language.name] is family])
        ]
        parts = {source.path for program in programs for source in program.sources[1:]}
        starts = [program.path for program in programs if program.path not in parts]
        # A script may do nothing but import the student's module.
        scripts = [source for source in sources if source.language is PYTHON]
        is_driven = scripts and not any(script.path in starts for script in scripts) and left_to_write(scripts).module
        return [*starts, scripts[0].path] if is_driven else starts

    def has_copy(self, source: Source) -> bool:
        return name_of(source.path) in map(name_of, self.places.values())

    def is_unchanged(self, source: Source) -> bool:
        return any(source.data.strip() == data.strip() for data in self.files.values())


def is_source(path: str) -> bool:
    return path.lower().endswith(SOURCE_ENDINGS)


def name_of(path: str) -> str:
    """Gives a file's name as Windows compares it."""
    return posixpath.basename(path).lower()


def with_given(task: str, program: Program, given: Given, sources: list[Source]) -> Found:
    """Links a student's own program with the course's files. `sources` are all of the student's."""
    start = program.sources[0]
    if given.has_copy(start):
        return review("given-edited", task, [start.path])
    own = [source for source in kin_of(start, sources) if not given.has_copy(source)]
    folder = posixpath.dirname(start.path)
    laid = [replace(source, path=posixpath.join(folder, source.path)) for source in kin_of(start, given.sources)]
    files = [usable_copy(source, sources, laid, own) or source for source in laid]

    def credited(linked: Program) -> Program:
        written = tuple(source for source in linked.sources if source not in laid)
        return replace(linked, driven=written, other_ways=tuple(map(credited, linked.other_ways)))

    return credited(FAMILIES[start.language.name].program(start, [*own, *files]))


def usable_copy(given: Source, handed_in: list[Source], course_files: list[Source], own: list[Source]) -> Source | None:
    """Gives the student's copy of a header, if it is the course's header with something added."""
    copies = [source for source in handed_in if name_of(source.path) == name_of(given.path)]
    for copy in copies[:1] if given.is_header else ():
        if not header_copies.is_same(copy, given) and header_copies.only_adds(copy, given, course_files, own):
            return copy
    return None
