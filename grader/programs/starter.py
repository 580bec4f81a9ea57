"""The files that students start from. They read the maze and solve nothing."""

from functools import cache
from pathlib import Path

from grader.programs.languages import JAVA, LANGUAGES, Language
from grader.programs.source import Source
from grader.tasks import TASKS

_FOLDER = Path(__file__).parent / "starters"


def starter(task: str, language: Language) -> Source:
    stem = task.title() if language is JAVA else task
    text = (_FOLDER / f"{language.name}.txt").read_text("utf-8").replace("TASK", stem)
    return Source(stem + language.endings[0], text.encode())


def is_untouched(source: Source) -> bool:
    return source.data in _all_starters()


@cache
def _all_starters() -> set[bytes]:
    return {starter(task, language).data for task in TASKS for language in LANGUAGES.values()}
