"""Finds a student's program for each of a course's tasks, without running anything."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from grader.course.settings import Course
from grader.lms.submission import Handin
from grader.programs.discovery import Found, Unnamed, unnamed_programs
from grader.programs.drivers import discover_with_drivers, not_handed_out
from grader.programs.loading import read_sources
from grader.programs.program import Program
from grader.programs.source import Source
from grader.programs.starter import is_untouched


class Discovered(NamedTuple):
    sources: list[Source]
    untouched: list[str]  # the paths of starter files
    programs: dict[str, Found]


def find_programs(course: Course, handin: Handin, pins: Mapping[str, str]) -> Discovered:
    sources = read_sources(handin.sources, course.encoding)
    # A starter file that was never opened must not compete with the real program.
    unpinned = [source for source in sources if source.path not in pins.values()]
    untouched = [each.path for each in unpinned if is_untouched(each, course.hints, course.starters)]
    written = [source for source in sources if source.path not in untouched]
    found = discover_with_drivers(written, handin.ignored, course.tasks, pins, course.hints, course.drivers)
    for name, program in found.items():
        if isinstance(program, Program):
            found[name] = with_given_files(program, course.tasks[name].task.given_files)
    return Discovered(sources, untouched, found)


def with_given_files(program: Program, names: tuple[str, ...]) -> Program:
    other_ways = tuple(with_given_files(way, names) for way in program.other_ways)
    return replace(program, given_files=names, other_ways=other_ways)


def find_unnamed(course: Course, discovered: Discovered, pins: Mapping[str, str]) -> list[Unnamed]:
    """The programs that could be for another task than their words suggest. Tasks with a driver take none."""
    if len(course.hints) == 1:
        return []
    driven = [discovered.programs[name] for name in course.tasks if name in course.drivers]
    spoken_for = {source.path for program in driven if isinstance(program, Program) for source in program.written}
    written = [source for source in discovered.sources if source.path not in discovered.untouched]
    tasks = [name for name in course.tasks if name not in course.drivers]
    unnamed = unnamed_programs(not_handed_out(written, course.drivers), tasks, pins, course.hints)
    return [candidate for candidate in unnamed if candidate.program.path not in spoken_for]
