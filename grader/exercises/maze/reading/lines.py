"""Cuts an output into lines, and finds the words, numbers and cells in one."""

import re
from functools import cache
from typing import NamedTuple

from grader.exercises.maze.reading.vocabulary import ASKS, NO_PATH, PAUSE
from reference.maze import Cell
from reference.views import direction

NUMBER = re.compile(r"(?<![0-9])-?[0-9]{1,12}")
_AXIS = r"(?:(?:row|col|column|[rcxyij행열]) ?[=:]? ?)?"
BRACKETED = re.compile(
    rf"[(\[<{{] ?{_AXIS}({NUMBER.pattern})[행열]?(?:\]\[| ?[,;:/ ]) ?{_AXIS}({NUMBER.pattern})[행열]? ?[)\]>}}]", re.I
)
_UNSEEN = re.compile(r"\x1b\[[0-9;?]{0,20}[A-Za-z]|[\ufe0e\ufe0f]")  # escape codes, and the style of a glyph
# A short sentence up to its colon or the line's end. A colon in brackets, as in "(0: open)", does not end it.
_QUESTION = re.compile(r"(?>(?:\([^()]{0,60}\)|[^:>?(!]){1,100})(?:[:>?]+ ?|(?<!\d)$)")


class Line(NamedTuple):
    number: int  # from 1
    text: str  # with single spaces
    spaced: str  # with its spaces as they were printed
    is_banner: bool = False


def numbered_lines(output: str) -> list[Line]:
    """Every line, without colours, screen clearing or prompts."""

    @cache
    def cleaned(printed: str) -> list[tuple[str, str]]:
        parts = map(_without_prompts, _UNSEEN.sub("", printed).splitlines() or [""])
        return [(" ".join(part.split()), part) for part in parts]

    lines = enumerate(output.split("\n"), 1)
    return [Line(number, text, spaced) for number, printed in lines for text, spaced in cleaned(printed)]


def _without_prompts(line: str) -> str:
    """Input is not echoed, so a prompt shares its line with the output that follows it."""
    at = 0
    while (question := _QUESTION.match(line, at)) and _is_prompt(question[0]):
        at = question.end()
    return line[at:]


def _is_prompt(question: str) -> bool:
    return bool(ASKS.search(question)) and not NO_PATH.search(question) and not PAUSE.search(question)


def after_question(line: str) -> str:
    """What would be left of the line if it opened with a prompt in words that we do not know."""
    return line[max(map(line.rfind, ":?")) + 1 :].removeprefix(" ")


def wording(line: str) -> str:
    """The letters alone, by which two lines are seen to say the same."""
    return re.sub(r"[\W\d_]+", "", line.lower())


def phrase_pattern(phrase: str) -> re.Pattern[str]:
    """Matches a course's phrase however it is spaced, but not inside a longer word or among other numbers."""
    text = r"\s?".join(map(re.escape, "".join(phrase.split())))
    return re.compile(rf"(?<![a-z]){text}(?!(?<=[a-z])[a-z])" if wording(phrase) else f"^{text}$", re.I)


def numbers(line: str) -> list[int]:
    return list(map(int, NUMBER.findall(line)))


def bracketed(line: str) -> list[Cell]:
    return [(int(row), int(col)) for row, col in BRACKETED.findall(line)]


def paired(values: list[int]) -> list[Cell]:
    return list(zip(values[::2], values[1::2], strict=False))


def touching(cells: list[Cell]) -> int:
    """How many of the cells touch the one before."""
    return sum(map(bool, map(direction, cells, cells[1:])))
