"""The files that students start from: their names, and whether one was ever opened."""

import hashlib
import re
from collections.abc import Iterable

from grader.languages.families import FAMILIES
from grader.sources.languages import JAVA, Language
from grader.sources.source import Source

# Starters in templates that students may still hold, with `TASK` for the name of a Java class.
_HANDED_OUT = {
    *("41929a87c294685d", "34cd3c7c603bec7a", "771d0147a5f57947", "4f6d0d7cb3367580"),  # for the handouts' mazes
    *("1d4c4a421160b113", "2231f85ec1c6f930"),  # under a driver
}
_CLASS = re.compile(rb"(?<=public class )\w+")
_FOR_A_DRIVER = "The course's driver holds main and reads the input. Write here what it calls."


def starter(task: str, language: Language, text: str) -> Source:
    """Names a starter for its task. In `text`, `class TASK` is the class that Java needs."""
    stem = _class_name(task) if language is JAVA else task
    return Source(stem + language.endings[0], text.replace("class TASK", f"class {stem}").encode())


def driven_starter(task: str, language: Language, given: list[Source]) -> Source:
    """Gives the starter of a task whose driver is among `given`, which are in this family of languages."""
    left = FAMILIES[language.name].left_to_write(given)
    comments = [f"{language.comment} {line}" for line in (_FOR_A_DRIVER, *left.declarations)]
    return starter(left.module or task, language, "\n".join([*left.opening, *comments, ""]))


def is_untouched(source: Source, starters: Iterable[Source]) -> bool:
    """Whether it is one of `starters`, or one that an earlier template held."""
    digest = hashlib.sha256(_CLASS.sub(b"TASK", source.data)).hexdigest()[:16]
    return digest in _HANDED_OUT or any(source.data == each.data for each in starters)


def _class_name(task: str) -> str:
    name = re.sub(r"\W", "", task.title())
    return name if name.isidentifier() else f"Task{name}"
