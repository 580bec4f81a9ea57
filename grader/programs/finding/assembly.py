"""Puts the course's driver and a student's files together, in each way that is worth a try."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from zlib import crc32

from grader.languages.c_family import header_copies
from grader.languages.families import FAMILIES
from grader.languages.java import linking as java
from grader.languages.python import own_run
from grader.programs.finding.given import usable_copy
from grader.sources.languages import JAVA, PYTHON
from grader.sources.nearest import nearest
from grader.sources.program import Program
from grader.sources.source import Edit, Source
from grader.support.messages import message

_C_MAIN = re.compile(rb"(?<![\w.>:])main(?=\s*\()")


class Assembly:
    """The course's files, the driver first, laid among the student's files of the same family of languages.

    `borrowed` files are named for another task. One is taken only for something that the rest do not define.
    """

    def __init__(self, course_files: list[Source], own: list[Source], borrowed: list[Source]) -> None:
        self._course_files = course_files
        self._driver = course_files[0]
        self._family = FAMILIES[self._driver.language.name]
        self._handed_in = own + borrowed
        course_names = set(map(_name, course_files))
        self._copies = [source for source in self._handed_in if _name(source) in course_names]
        self._own = [source for source in own if _name(source) not in course_names]
        self._borrowed = [source for source in borrowed if _name(source) not in course_names]
        self._headers = [self._usable_copy(header) or header for header in course_files[1:]]

    def own_files_reached(self) -> tuple[Source, ...]:
        """The student's files that the driver needs, without the help of a borrowed one."""
        return self._linked(self._headers, self._own, self._without_own_main).driven

    def program(self) -> Program:
        """The likeliest way, with the others."""
        files = self._with_borrowed()
        first = self._linked(self._headers, files, self._without_own_main)
        if self._driver.language is PYTHON:
            first, *others = self._python_ways(first)
        else:
            others = [*first.other_ways, *self._compiled_ways(first, files)]
        ways = dict.fromkeys([first, *others, *self._as_handed_in(first, files)])
        return replace(first, other_ways=tuple(ways)[1:])

    def _copy_of(self, course_file: Source) -> Source | None:
        copies = [copy for copy in self._copies if _name(copy) == _name(course_file)]
        return next(iter(nearest(copies, course_file.path)), None)

    def _usable_copy(self, header: Source) -> Source | None:
        copy = self._copy_of(header)
        return copy and usable_copy(header, [copy], self._course_files, self._own)

    def _linked(self, headers: list[Source], files: list[Source], edit: Callable[[Source], Source]) -> Program:
        """The driver with those of the headers and the edited files that it needs."""
        copies = [header for header in headers if header not in self._course_files]
        originals = {source.path: source for source in files + copies}

        def credited(program: Program) -> Program:
            written = [originals[source.path] for source in program.sources if source.path in originals]
            written.sort(key=lambda source: source.is_header)
            return replace(program, driven=tuple(written), other_ways=tuple(map(credited, program.other_ways)))

        return credited(self._family.program(self._driver, [self._driver, *headers, *map(edit, files)]))

    def _with_borrowed(self) -> list[Source]:
        files, spare = list(self._own), self._borrowed
        while spare:
            sources = self._linked(self._headers, files, self._without_own_main).sources
            lacking = _union(map(self._family.needed, sources)) - _union(map(self._family.defined, sources))
            suppliers = [source for source in spare if self._family.defined(source) & lacking]
            if not suppliers:
                break
            files += suppliers
            spare = [source for source in spare if source not in suppliers]
        return files

    def _without_own_main(self, source: Source) -> Source:
        return without_own_main(source, self._driver)

    def _python_ways(self, as_imported: Program) -> list[Program]:
        """Without the student's own run, and with it."""
        modules, missed = own_run.without_own_run(list(as_imported.sources[1:]), self._driver)
        doubt = message("review.own-run", names=", ".join(missed)) if missed else None
        return [replace(as_imported, sources=(self._driver, *modules), if_it_fails=doubt), as_imported]

    def _compiled_ways(self, first: Program, files: list[Source]) -> Iterator[Program]:
        """With the course's own headers; and with new names for whatever the driver defines too."""
        if self._headers != self._course_files[1:]:
            plain = self._linked(self._course_files[1:], files, self._without_own_main)
            if plain.driven:
                yield plain
        taken = self._family.defined(self._driver) - {"main"}
        if clashes := taken & _union(map(self._family.defined, first.sources[1:])):

            def apart(source: Source) -> Source:
                source = self._without_own_main(source)
                return source.edited(renamed(source, _any_of(clashes), ""))

            doubt = message("lacks.driver", place=first.written[0].path)
            yield replace(self._linked(self._headers, files, apart), if_it_fails=doubt)

    def _as_handed_in(self, first: Program, files: list[Source]) -> Iterator[Program]:
        """With the student's changed headers, and from their own `main`. These show a doubt, and earn no score."""
        copies = {
            header: copy for header in self._course_files[1:] if header.is_header and (copy := self._copy_of(header))
        }
        copies = {header: copy for header, copy in copies.items() if not header_copies.is_same(copy, header)}
        headers = [copies.get(header, header) for header in self._course_files[1:]]
        if changed := [header.path for header in headers if header not in self._headers]:
            doubt = message("review.own-header", files=", ".join(changed))
            yield replace(self._linked(headers, files, self._without_own_main), if_it_is_better=doubt)
        own_driver = self._copy_of(self._driver)
        starts = [own_driver] if own_driver else [each.sources[0] for each in self._family.programs(list(first.driven))]
        for start in starts[:1]:
            program: Program = self._family.program(start, list(dict.fromkeys([start, *headers, *files])))
            written = tuple(source for source in program.sources if source in self._handed_in)
            if first.written[0] in written:
                doubt = message("review.own-main", file=start.path)
                # Code that builds with our driver is not excused by an edited copy of it.
                yield replace(program, driven=written, if_it_is_better=doubt, is_for_linking=bool(own_driver))


def without_own_main(source: Source, driver: Source) -> Source:
    """Keeps the student's own test from running, and from taking the driver's name."""
    if source.language is PYTHON:
        return own_run.without_main_guard(source)
    start = _any_of([java.main_class(driver).rpartition(".")[2]]) if source.language is JAVA else _C_MAIN
    return source.edited(renamed(source, start, f"_{crc32(source.path.encode()):x}"))  # several files may have one


def laid_beside(anchor: Source, course_files: list[Source]) -> list[Source]:
    """The course's files in the folder of a student's file, and in its Java package if they could not see it."""
    folder = posixpath.dirname(anchor.path)
    laid = [replace(source, path=posixpath.join(folder, PurePosixPath(source.path).name)) for source in course_files]
    return [java.within_sight_of(anchor, source) if _must_see(source, laid) else source for source in laid]


def _must_see(source: Source, course_files: list[Source]) -> bool:
    """Whether a Java file belongs with the driver. A library in a package of its own stays there."""
    return source.language is JAVA and java.package_of(source) == java.package_of(course_files[0])


def _name(source: Source) -> str:
    return PurePosixPath(source.path).name.lower()


def _union(sets: Iterable[set[str]]) -> set[str]:
    return set[str]().union(*sets)


def _any_of(names: Iterable[str]) -> re.Pattern[bytes]:
    return re.compile(rb"(?<![\w$])(?:%b)(?![\w$])" % b"|".join(re.escape(name).encode() for name in names))


def renamed(source: Source, names: re.Pattern[bytes], suffix: str) -> Iterator[Edit]:
    for name in names.finditer(source.code):
        yield *name.span(), b"own_" + name[0] + suffix.encode()
