"""Tells from the expected outputs whether line breaks and spaces are part of the answer.

They are where the values alone do not show them: the same neighbours are apart in one place and together in another.
"""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import pairwise

from grader.exercises.io.values import NUMBER

_FIGURE_LINE = re.compile(r"^[^\w\n]*[^\w\s](?=[^\S\n]*+$)", re.M)
_NEIGHBOURS = re.compile(r"(\S)(?=(\s*+)(\S))")

Lines = list[list[str]]


def breaks_carry_answers(answers: Sequence[Lines], vocabulary: Set[str]) -> bool:
    """Whether a line may end or go on between the same kinds of value. A word of `vocabulary` is a kind of its own."""

    def kind(value: str) -> str:
        if NUMBER.fullmatch(value):
            return "a number"
        return "a word" if value.isalpha() and value not in vocabulary else value

    apart = {(kind(line[-1]), kind(below[0])) for lines in answers for line, below in pairwise(lines)}
    together = {pair for lines in answers for line in lines for pair in pairwise(map(kind, line))}
    return not apart.isdisjoint(together)


def have_one_form(answers: Sequence[Lines]) -> bool:
    """Whether the lines can be restored by counting: a heading and rows of one length, or fixed lines and one list."""
    forms = [[len(line) for line in lines] for lines in answers if len(lines) > 1]
    if len(forms) < 2:
        return False
    if len({form[0] for form in forms}) == 1 and len({length for form in forms for length in form[1:]}) == 1:
        return True
    if len(set(map(len, forms))) > 1:
        return False
    return sum(len(set(lengths)) > 1 for lengths in zip(*forms, strict=True)) <= 1


def spaces_carry_answers(outputs: Iterable[str]) -> bool:
    """Whether the figures have the same two symbols at different distances, as the bars of a chart do."""
    gaps = {gap for output in outputs for line in _FIGURE_LINE.findall(output) for gap in _NEIGHBOURS.findall(line)}
    return len(gaps) > len({(left, right) for left, _, right in gaps})


def figure_in(output: str) -> str:
    """Its lines that hold only symbols, moved to the left edge together."""
    return textwrap.dedent("\n".join(_FIGURE_LINE.findall(output)))


def with_single_breaks(values: Iterable[str]) -> Iterator[str]:
    """The values with one line break between lines, and none at either end."""
    is_first, is_broken = True, False
    for value in values:
        if value == "\n":
            is_broken = not is_first
            continue
        if is_broken:
            yield "\n"
        yield value
        is_first = is_broken = False
