"""Finds the files that a task's driver calls. A driver is a file from the course that holds `main`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from grader.languages.c_family import header_copies
from grader.languages.c_family import linking as c_family
from grader.languages.families import FAMILIES, kin_of
from grader.languages.python import linking as python
from grader.programs.finding.assembly import Assembly, laid_beside
from grader.programs.finding.discovery import discover
from grader.programs.finding.given import Given
from grader.programs.finding.hints import Hints, TaskGuesser
from grader.programs.finding.review import Found, review
from grader.sources import syntax
from grader.sources.languages import CPP, PYTHON, C
from grader.sources.program import Program
from grader.sources.source import Source
from grader.support.messages import message


def discover_with_drivers(
    written: list[Source],
    other_files: list[str],
    tasks: Iterable[str],
    pins: Mapping[str, str],
    hints: Mapping[str, Hints],
    drivers: Mapping[str, Given],
) -> dict[str, Found]:
    """Finds each task's program, as `discover` does. `drivers` has the files of the tasks that have one."""
    found = discover(written, other_files, tasks, pins, hints)
    guesser = TaskGuesser(hints)
    of_other_tasks = {
        source.path
        for task, program in found.items()
        if task not in drivers and isinstance(program, Program) and guesser.claim_of_path(program.path)
        for source in program.sources
    }
    for task in found.keys() & drivers.keys():
        if task in pins and not any(_is_pinned(source, pins[task]) for source in written):
            continue  # `discover` has said that the pin names no file
        search = _Search(task, drivers, written, pins.get(task), guesser)
        unclear = None if isinstance(found[task], Program) else found[task]  # such as a file that is no source
        found[task] = search.own_program() or search.not_called(of_other_tasks) or search.shared_program() or unclear
    return found


class _Search:
    """One task's driver, tried beside each of a student's files. That file is the *anchor*."""

    def __init__(
        self, task: str, drivers: Mapping[str, Given], written: list[Source], pin: str | None, guesser: TaskGuesser
    ) -> None:
        self._task, self._written, self._pin, self._guesser = task, written, pin, guesser
        self._files = {name: given.sources for name, given in drivers.items()}
        self._drivers = drivers
        self._claims = {source.path: self._claim(source) for source in written}
        self._own = [source for source in written if self._claims[source.path] in (None, task)]

    def own_program(self) -> Found:
        """The driver must find the same code from each of the best anchors."""
        anchors = [source for source in self._own if not self._pin or _is_pinned(source, self._pin)]
        programs = self._under_another_name(anchors)
        programs = programs or self._programs([anchor for anchor in anchors if not anchor.is_header])
        programs = programs or self._programs([anchor for anchor in anchors if anchor.is_header and _has_code(anchor)])
        named = [program for anchor, program in programs if self._claims[anchor.path]]
        best = named or [program for _, program in programs]
        distinct = list({frozenset(source.data for source in program.written): program for program in best}.values())
        if len(distinct) > 1:
            return review("two-programs", self._task, [each.path for program in distinct for each in program.written])
        if distinct and distinct[0].doubts:
            return review("two-parts", self._task, list(distinct[0].doubts))
        return next(iter(distinct), None)

    def not_called(self, of_other_tasks: set[str]) -> Found:
        """A review, if there is code that may have been meant for this driver."""
        course_files = self._files[self._task]
        unexplained = [
            source
            for source in self._own
            if source.path not in of_other_tasks
            and (not source.is_header or _has_code(source))
            and not any(source.is_header and header_copies.is_same(source, header) for header in course_files)
        ]
        if not unexplained:
            return None
        reason = "not-called" if any(map(self._course_files_for, unexplained)) else "no-driver"
        return review(reason, self._task, [source.path for source in unexplained])

    def shared_program(self) -> Program | None:
        """One that is named for another task. It may do both, or be the only one that the student wrote."""
        others = [source for source in self._written if source not in self._own]
        for anchor, program in self._programs(others):
            doubt = message("review.other-task", task=self._task, file=anchor.path, other=self._claims[anchor.path])
            return replace(program, other_ways=(), if_it_is_better=doubt)
        return None

    def _claim(self, source: Source) -> str | None:
        """The task that a file's path suggests. None if it may be for any."""
        if self._pin and _is_pinned(source, self._pin):
            return self._task
        if source.is_header:
            return None
        family = FAMILIES[source.language.name]
        supplied = family.defined(source) & self._needs(self._task, source)
        path = PurePosixPath(source.path)
        if path.stem in supplied and source.language not in (C, CPP):  # the driver dictates this name
            claim = self._guesser.claim_of_path(str(path.with_name("_")))
        else:
            claim = self._guesser.claim_of_path(source.path)
        if not claim:
            return None
        # One file may hold a function for each task's driver.
        has_ours_too = claim.task in self._files and supplied - self._needs(claim.task, source)
        return None if has_ours_too and self._is_sole_supplier(source, supplied) else claim.task

    def _is_sole_supplier(self, source: Source, supplied: set[str]) -> bool:
        family = FAMILIES[source.language.name]
        others = [other for other in self._written if other is not source and other.language is source.language]
        return not any(supplied <= family.defined(other) for other in others)

    def _needs(self, task: str, source: Source) -> set[str]:
        """What the task's driver in the language of `source` uses and does not define."""
        family = FAMILIES[source.language.name]
        files = self._course_files_for(source, task)
        return set().union(*map(family.needed, files)) - set().union(*map(family.defined, files))

    def _course_files_for(self, source: Source, task: str | None = None) -> list[Source]:
        """Gives the driver in this file's language, and then the course's other files. Empty if there is none."""
        task = task or self._task
        files = kin_of(source, self._files.get(task, []))
        starts = [file for file in files if file.path in self._drivers[task].drivers]
        languages = (CPP, C) if source.is_header else (source.language,)
        drivers = [file for language in languages for file in starts if file.language is language]
        return [drivers[0], *(file for file in files if file not in starts)] if drivers else []

    def _under_another_name(self, anchors: list[Source]) -> list[tuple[Source, Program]]:
        """Each anchor that has the code of a file which the driver names and nobody wrote, with its program."""
        programs = []
        for anchor in anchors:
            given = self._course_files_for(anchor)
            if not given or self._is_copy(anchor) or self._is_named_by_a_driver(anchor):
                continue
            if driver := FAMILIES[anchor.language.name].aimed_at(given, anchor, self._written):
                programs += self._programs([anchor], [driver, *given[1:]])
        return [(anchor, self._doubted(anchor, program)) for anchor, program in programs]

    def _is_named_by_a_driver(self, source: Source) -> bool:
        path = PurePosixPath(source.path)
        files = [file for files in self._files.values() for file in kin_of(source, files)]
        if source.language is PYTHON:
            return any(path.stem in python.needed(file) for file in files)
        return any(each.target for file in files for each in c_family.includes(file, [source]))

    def _doubted(self, anchor: Source, program: Program) -> Program:
        """A file that stands in for another and then fails may have been meant for something else."""
        if self._claims[anchor.path] == self._task:
            return program
        return replace(program, unless_it_is_right=message("review.other-name", task=self._task, file=anchor.path))

    def _programs(self, anchors: list[Source], given: list[Source] | None = None) -> list[tuple[Source, Program]]:
        """Each anchor that the driver needs, with its program. Most anchors in one folder share theirs."""
        built: dict[object, tuple[tuple[Source, ...], Program]] = {}
        programs = []
        for anchor in anchors:
            course_files = laid_beside(anchor, given or self._course_files_for(anchor))
            if not course_files:
                continue
            own, borrowed = self._files_beside(anchor)
            key = tuple(course_files), tuple(own)
            if key not in built:
                assembly = Assembly(course_files, own, borrowed)
                built[key] = assembly.own_files_reached(), assembly.program()
            reached, program = built[key]
            if anchor in reached and not any(python.lacks_an_import(course_files[0], each) for each in reached):
                programs.append((anchor, program))
        return programs

    def _files_beside(self, anchor: Source) -> tuple[list[Source], list[Source]]:
        """The files of the anchor's task, and those of other tasks. Another version of the anchor is in neither."""
        family = FAMILIES[anchor.language.name]
        supplied = set() if anchor.language is PYTHON else family.defined(anchor) & self._needs(self._task, anchor)
        own, borrowed = list[Source](), list[Source]()
        for source in self._written:
            if FAMILIES[source.language.name] is not family:
                continue
            is_other_version = source is not anchor and not source.is_header and family.defined(source) & supplied
            if is_other_version and not self._is_copy(source):
                continue
            is_own = self._claims[source.path] in (None, self._task, self._claims[anchor.path])
            (own if is_own else borrowed).append(source)
        return own, borrowed

    def _is_copy(self, source: Source) -> bool:
        names = {PurePosixPath(file.path).name.lower() for file in self._files[self._task]}
        return PurePosixPath(source.path).name.lower() in names


def _has_code(header: Source) -> bool:
    return any(node.type == "function_definition" for node in syntax.nodes(header))


def _is_pinned(source: Source, pin: str) -> bool:
    return f"/{source.path}".lower().endswith("/" + pin.replace("\\", "/").removeprefix("./").lower())
