"""Cuts an output into phrases: its lines, and their parts up to where a prompt could end."""

import re
from collections import Counter
from collections.abc import Iterable, Set

_PROMPT_ENDS = (":", "?", ">", "=")
_PHRASE = re.compile(r"[^:?>=\n]*+[:?>=]++ ?|[^:?>=\n]++")
_WHOLE_LINES = re.compile(r".{1,65536}[^\n]*+", re.S)
_DIGITS = re.compile(r"[0-9]+")
_STARTS_WITH_VALUE = re.compile(r"-?[0-9]+[,;\s]")  # as the middle of `min: 0, max: 5` does
_FIRST_NUMBER = re.compile(r"\s*+([0-9]++)(?!\S)")
# No phrase holds a line end, so these can stand for a number in one.
_ANY_NUMBER, _SIZE = "\n", "\r"


def phrases_in(text: str) -> list[str]:
    """Its phrases. `Number 1:`, `Number 2:` and so on are one phrase, as long as they count."""
    times = Counter[str]()
    return [_key(phrase, times) for phrase in _PHRASE.findall(text) if phrase.strip()]


def sized_prompts_in(text: str, given: str) -> set[str]:
    """Its prompts that repeat the first number of the input, as `Enter 5 values:` does. They match for any input."""
    size = _size_in(given)
    return {sized for phrase in _PHRASE.findall(text) if (sized := _sized(phrase, size))}


def without(phrases: Set[str], text: str, given: str) -> str:
    """The text with these phrases taken out. `given` is the input, or its start."""
    times, size = Counter[str](), _size_in(given)
    marks = {max(phrase.splitlines(), key=len) for phrase in phrases}

    def kept(match: re.Match[str]) -> str:
        return "" if _key(match[0], times) in phrases or _sized(match[0], size) in phrases else match[0]

    def shortened(lines: str) -> str:
        return _PHRASE.sub(kept, lines) if any(mark in lines for mark in marks) else lines

    return "".join(shortened(lines[0]) for lines in _WHOLE_LINES.finditer(text))


def ends_like_a_prompt(phrase: str) -> bool:
    return phrase.endswith(_PROMPT_ENDS)


def is_counted(phrase: str) -> bool:
    return _ANY_NUMBER in phrase


def has_number(phrase: str) -> bool:
    return _SIZE in phrase or bool(_DIGITS.search(phrase))


def with_changing_numbers(phrases: Iterable[str]) -> set[str]:
    """Those that also come with other numbers, as `Visit 1` does beside `Visit 2`."""
    shapes = {phrase: _DIGITS.sub(_ANY_NUMBER, phrase) for phrase in phrases}
    times = Counter(shapes.values())
    return {phrase for phrase, shape in shapes.items() if times[shape] > 1}


def _key(phrase: str, times: Counter[str]) -> str:
    phrase = phrase.strip()
    if not ends_like_a_prompt(phrase) or _STARTS_WITH_VALUE.match(phrase):
        return phrase
    numbers = _DIGITS.findall(phrase)
    if len(numbers) != 1:
        return phrase
    shape = _DIGITS.sub(_ANY_NUMBER, phrase)
    times[shape] += 1
    return shape if numbers[0] in (str(times[shape]), str(times[shape] - 1)) else phrase


def _size_in(given: str) -> str | None:
    match = _FIRST_NUMBER.match(given)
    return match[1] if match else None


def _sized(phrase: str, size: str | None) -> str | None:
    phrase = phrase.strip()
    if not ends_like_a_prompt(phrase) or _STARTS_WITH_VALUE.match(phrase) or _DIGITS.findall(phrase) != [size]:
        return None
    return _DIGITS.sub(_SIZE, phrase)
