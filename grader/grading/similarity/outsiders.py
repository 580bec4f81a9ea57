"""Programs to compare a class with that are not graded: earlier work, and what anyone can read in mazegrade."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import reference
from grader.course.settings import Course
from grader.grading.finding import find_programs
from grader.grading.similarity.features import fingerprints
from grader.lms.download.reading import read_download
from grader.lms.submission import Submission
from grader.sources.languages import Language, language_of
from grader.sources.loading import read_source, read_sources
from grader.sources.program import Program
from grader.sources.source import Source
from grader.support import bundled

_OWN_WORK = ("solution", "class", "download")  # the folders of an example that hold programs, and no tests


class Outsider(NamedTuple):
    """`owner` is the folder that it lies in, and `exercise` what it solves."""

    fingerprints: bytes
    texts: Callable[[], dict[str, str]]
    owner: str = ""
    exercise: str = ""


def earlier_work(course: Course) -> dict[str, dict[str, Outsider]]:
    """Reads the downloads that `similarity.earlier` names. Gives their programs by task, and then by a label."""
    found: dict[str, dict[str, Outsider]] = {task: {} for task in course.tasks}
    for name in course.similarity.earlier:
        path = course.folder / name
        for submission in read_download(path, course, path / "mazegrade-report", None).submissions:
            for task, sources in _programs(course, submission).items():
                texts = partial(_texts_of, course, submission, task)
                found[task][f"{name}: {submission.name or submission.id}"] = Outsider(fingerprints(sources), texts)
    return found


def _programs(course: Course, submission: Submission) -> dict[str, list[Source]]:
    """Last year's task may have had another name, so all the files stand for a program that is not found."""
    handin = submission.load()
    programs, every = find_programs(course, handin, {}).programs, read_sources(handin.sources, course.encoding)
    found = {task: programs.get(task) for task in course.tasks}
    return {task: list(each.written) if isinstance(each, Program) else every for task, each in found.items()}


def _texts_of(course: Course, submission: Submission, task: str) -> dict[str, str]:
    return {source.path: source.text for source in _programs(course, submission)[task]}


@cache
def published(language: Language) -> dict[str, Outsider]:
    """Gives the reference solver and the sample programs in a language."""
    found = {}
    for label, path, exercise in _published_files():
        if language_of(path.name) is language:
            source = read_source(path.name, path.read_bytes(), "auto")
            texts = {source.path: source.text}.copy
            found[f"mazegrade: {label}"] = Outsider(fingerprints([source]), texts, path.parent.name, exercise)
    return found


def _published_files() -> Iterator[tuple[str, Path, str]]:
    for path in sorted(Path(reference.__file__).parent.glob("*.py")):
        yield f"reference/{path.name}", path, "maze"
    for path in sorted(bundled.SAMPLES.glob("*/*.*")):
        yield f"submissions/{path.relative_to(bundled.SAMPLES).as_posix()}", path, "maze"
    for path in sorted(bundled.EXAMPLES.rglob("*.*")):
        parts = path.relative_to(bundled.EXAMPLES).parts
        if any(part.partition(".")[0] in _OWN_WORK for part in parts) and not any(part[0] == "." for part in parts):
            exercise = "maze" if "maze" in parts[0] or parts[0] == "route" else parts[0]
            yield f"examples/{'/'.join(parts)}", path, "queue" if "queue" in path.name.lower() else exercise
