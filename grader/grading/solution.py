"""Reads the solution that a course is set up from, and its sample input."""

from pathlib import Path

from grader.grading.own_work import OwnWork
from grader.languages.families import FAMILIES
from grader.programs.finding.discovery import discover
from grader.programs.finding.review import NeedsReview
from grader.sources.loading import read_sources
from grader.sources.program import Program
from grader.sources.source import Source
from grader.support.errors import InputError
from grader.support.text import decode

_MOST_SAMPLE_BYTES = 1 << 18
_TASK = "the solution"


def read_solution(work: OwnWork, encoding: str) -> Program | None:
    """Gives the solution's program. None if no file starts one, as in a data structure."""
    handin = work.load()
    if handin.problem:
        raise InputError(f"{work.path}: {handin.problem.text()}")
    sources = read_sources(handin.sources, encoding)
    found = discover(sources, [], [_TASK], {_TASK: work.file} if work.file else {}, {})[_TASK]
    if isinstance(found, Program):
        return found if _starts_a_program(found.sources[0]) else None
    if sources and not any(map(_starts_a_program, sources)):
        return None
    files = f" ({', '.join(found.files)})" if isinstance(found, NeedsReview) and found.files else ""
    raise InputError(f"{work.path}: there is no single program here{files}; name the file in which the solution starts")


def _starts_a_program(source: Source) -> bool:
    return any(FAMILIES[source.language.name].programs([source]))


def read_sample(path: Path, encoding: str) -> str:
    with path.open("rb") as file:
        data = file.read(_MOST_SAMPLE_BYTES + 1)
    if len(data) > _MOST_SAMPLE_BYTES:
        raise InputError(f"{path}: a sample holds at most {_MOST_SAMPLE_BYTES >> 10} KiB; a small one will do")
    return decode(data, encoding).text
