"""Which task a program's path and words suggest."""

import re
from collections.abc import Iterable, Mapping
from enum import IntEnum
from pathlib import PurePosixPath
from typing import NamedTuple

from msgspec import Struct

from grader.sources.program import Program
from grader.sources.source import Source

CLEAR_WORDS = 3  # this many different words of a task are no accident
_SHORT_NAME = 2  # letters; such a name is part of too many other words


class Hints(Struct, frozen=True):
    """Patterns that suggest a task, in a file's path and in its text. Letter case is ignored; empty means none."""

    path: str = ""
    text: str = ""
    topic: str = ""  # any attempt at the task holds this, and a loop. With none, any program may be an attempt


class Strength(IntEnum):
    """The strongest first."""

    NAME_IN_PATH = 0
    HINT_IN_PATH = 1
    WORDS_IN_TEXT = 2
    ONLY_TASK = 3


class Claim(NamedTuple):
    task: str
    strength: Strength


class TaskGuesser:
    def __init__(self, hints: Mapping[str, Hints]) -> None:
        self._hints = hints
        self._words: dict[tuple[str, str], set[str]] = {}

    def claim(self, program: Program) -> Claim | None:
        if by_path := self.claim_of_path(program.path):
            return by_path
        # A shared header may speak of every task, so the starting file is asked first.
        for sources in program.sources[:1], program.sources:
            counts = {task: len(self.words(task, sources)) for task in self._hints}
            most, second, *_ = sorted([*counts.values(), 0], reverse=True)
            if most > 2 * second or most >= second + CLEAR_WORDS:
                return Claim(max(counts, key=counts.__getitem__), Strength.WORDS_IN_TEXT)
        if len(self._hints) == 1:
            return Claim(next(iter(self._hints)), Strength.ONLY_TASK)
        return None

    def claim_of_path(self, path: str) -> Claim | None:
        innermost_first = PurePosixPath(path).with_suffix("").parts[::-1]
        for part in innermost_first:
            named = [task for task in self._hints if _holds_name(part, task)]
            whole = [task for task in named if not any(task != other and task in other for other in named)]
            if len(whole) == 1:
                return Claim(whole[0], Strength.NAME_IN_PATH)
        for part in innermost_first:
            hinted = [task for task, hints in self._hints.items() if hints.path and re.search(hints.path, part, re.I)]
            if len(hinted) == 1:
                return Claim(hinted[0], Strength.HINT_IN_PATH)
        return None

    def topic(self, task: str) -> str:
        return self._hints[task].topic

    def words(self, task: str, sources: Iterable[Source]) -> set[str]:
        """The task's words that the sources hold."""
        return {word for source in sources for word in self._words_in(task, source)}

    def _words_in(self, task: str, source: Source) -> set[str]:
        key, pattern = (task, source.path), self._hints[task].text
        if key not in self._words:
            matches = re.finditer(pattern, source.text, re.I) if pattern else ()
            self._words[key] = {match[0].lower() for match in matches}
        return self._words[key]


def is_named_for(path: str, task: str) -> bool:
    return _holds_name(PurePosixPath(path).stem, task)


def _holds_name(text: str, task: str) -> bool:
    return bool(re.search(name_pattern(task), text, re.I))


def name_pattern(task: str) -> str:
    """It finds the task's name, but not as a chance part of another word or number."""
    pattern = "[-_ ]?".join(map(re.escape, re.split("[-_]", task)))  # a Java class has no hyphen
    if len(task) <= _SHORT_NAME:
        pattern = rf"(?<![a-z]){pattern}(?![a-z])"
    if task[:1].isdigit():
        pattern = rf"(?<!\d){pattern}"
    if task[-1:].isdigit():
        pattern += r"(?!\d)"
    return pattern
