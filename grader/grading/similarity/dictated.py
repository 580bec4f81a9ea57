"""What an exercise dictates, and so is no evidence: starters, given files, the solution's texts, the textbook."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from grader.course.settings import Course
from grader.grading.similarity.features import Kind, fingerprints, kind_of, unpacked
from grader.grading.similarity.outsiders import Outsider
from grader.sources.languages import SOURCE_ENDINGS, Language
from grader.sources.loading import read_source
from grader.sources.source import Source
from grader.support.errors import InputError


def handed_out(course: Course) -> list[Source]:
    """Gives the files that `similarity.starter` names, and the given ones."""
    for name in course.similarity.starter:
        if not (course.folder / name).exists():
            raise InputError(f"similarity.starter: {course.folder / name} does not exist")
    own = _read((course.folder / name for name in course.similarity.starter), course)
    return [*own, *(source for wanted in course.wanted.values() for source in wanted.given.sources)]


def of_the_task(course: Course, task: str, languages: Iterable[Language]) -> set[int]:
    """Gives the features of its starters, and the texts and numbers of its solution and its unit tests."""
    starters = [course.starter(task, language) for language in languages if language in course.languages_for(task)]
    keys = {key for starter in starters if starter for key in unpacked(fingerprints([starter]))}
    own = unpacked(fingerprints(_read(course.tasks[task].task.paths, course)))
    return keys | {key for key in own if kind_of(key) in (Kind.TEXT, Kind.FORMAT, Kind.NUMBER)}


def textbook(published: Mapping[str, Outsider]) -> set[int]:
    """Gives what our own programs for several different exercises have in common."""
    exercises: dict[int, set[str]] = defaultdict(set)
    for program in published.values():
        for key in unpacked(program.fingerprints):
            exercises[key].add(program.exercise)
    return {key for key, those in exercises.items() if len(those) > 1 and kind_of(key) is not Kind.WHOLE}


def _read(paths: Iterable[Path], course: Course) -> list[Source]:
    files = (file for path in paths for file in _source_files(path))
    return [read_source(file.name, file.read_bytes(), course.encoding) for file in files]


def _source_files(path: Path) -> Iterator[Path]:
    found = sorted(path.rglob("*")) if path.is_dir() else [path]
    yield from (each for each in found if each.name.lower().endswith(SOURCE_ENDINGS) and each.is_file())
