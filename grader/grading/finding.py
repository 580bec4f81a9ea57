"""Finds a student's program for each of a course's tasks, without running anything."""

from collections.abc import Mapping
from typing import NamedTuple

from grader.course.settings import Course
from grader.lms.submission import Handin
from grader.programs.finding.discovery import Unnamed, unnamed_programs
from grader.programs.finding.review import Found
from grader.programs.finding.wanted import Work, find, not_handed_out, without_spent_doubts
from grader.programs.starter import is_untouched
from grader.sources.loading import read_sources
from grader.sources.program import Program
from grader.sources.source import Source
from grader.support.text import decode


class Discovered(NamedTuple):
    sources: list[Source]
    untouched: list[str]  # the paths of starter files
    programs: dict[str, Found]


def find_programs(course: Course, handin: Handin, pins: Mapping[str, str]) -> Discovered:
    sources = read_sources(handin.sources, course.encoding)
    # A starter file that was never opened must not compete with the real program.
    unpinned = [source for source in sources if source.path not in pins.values()]
    untouched = [source.path for source in unpinned if is_untouched(source, course.starters(source.language))]
    makefiles = {
        path: decode(data, course.encoding).text.replace("\r\n", "\n").encode()
        for path, data in handin.makefiles.items()
    }
    makefiles |= {f"{folder}/.folder": b"" for folder in handin.folders}
    work = Work([source for source in sources if source.path not in untouched], handin.ignored, makefiles)
    apart = [task for task, wanted in course.wanted.items() if wanted.stands_apart]
    found = find(work, course.wanted, dict.fromkeys([*course.tasks, *apart]), pins)
    return Discovered(sources, untouched, without_spent_doubts(found, course.wanted))


def find_unnamed(course: Course, discovered: Discovered, pins: Mapping[str, str]) -> list[Unnamed]:
    """Gives the programs that could be for another task than their words suggest."""
    hints = {task: wanted.hints for task, wanted in course.wanted.items() if not wanted.stands_apart}
    if len(hints) <= 1:
        return []
    tasks = [task for task in course.tasks if course.wanted[task].takes_any_program]
    others = [program for task, program in discovered.programs.items() if task not in tasks]
    spoken_for = {source.path for program in others if isinstance(program, Program) for source in program.written}
    written = [source for source in discovered.sources if source.path not in discovered.untouched]
    unnamed = unnamed_programs(not_handed_out(written, course.wanted.values()), tasks, pins, hints)
    return [candidate for candidate in unnamed if candidate.program.path not in spoken_for]
