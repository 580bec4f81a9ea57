"""Changes an input a little. Nothing says what a valid input is, so the changes are of several kinds."""

import re
from collections.abc import Iterator

_VALUE = re.compile(r"\w+")
_SYMBOL = re.compile(r"\S")


def changes_of(text: str) -> Iterator[str]:
    """Gives the input with one value changed, or with two exchanged. The likeliest to be valid come first."""
    values = _values(text)
    for value in (*values[-1:], *values[:1]):  # the first is often a count
        for other in _neighbours(value[0]):
            yield _with(value, other)
    distinct = list(dict.fromkeys(value[0] for value in values))
    if len(distinct) > 1:  # a permutation, a graph or a tree stays one
        exchanged = {distinct[-1]: distinct[-2], distinct[-2]: distinct[-1]}
        yield values[0].re.sub(lambda value: exchanged.get(value[0], value[0]), text)


def with_last_value(text: str, others: list[str]) -> list[str]:
    return [_with(value, other) for value in _values(text)[-1:] for other in others]


def _values(text: str) -> list[re.Match[str]]:
    return list(_VALUE.finditer(text)) or list(_SYMBOL.finditer(text))


def _neighbours(value: str) -> list[str]:
    """Its last digit or letter goes one up and one down. A symbol is doubled and dropped."""
    if not value[-1].isalnum():
        return [value + value, ""]
    characters = chr(ord(value[-1]) + 1), chr(ord(value[-1]) - 1)
    return [value[:-1] + character for character in characters if character.isalnum()]


def _with(value: re.Match[str], other: str) -> str:
    return value.string[: value.start()] + other + value.string[value.end() :]
