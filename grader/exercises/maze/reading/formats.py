"""Reads numbers as a task's format strings write them, padding included."""

import re
from functools import cache

from reference.style import Output
from reference.views import as_number, row_of_numbers, signs_among_numbers

_MOST_DIGITS = 12
_DIGITS = re.compile(r"\d+")


@cache
def written_number(form: str) -> str:
    """Gives a pattern for any whole number in a form such as `|{:<2}`. The fewest digits come first."""
    samples = (sign * int("7" * digits) for digits in range(1, _MOST_DIGITS + 1) for sign in (1, -1))
    return "|".join(re.escape(form.format(sample)).replace("7", r"\d") for sample in samples)


def number_squares(line: str, output: Output, cols: int) -> list[str]:
    """Gives the numbers and signs in a row of a grid of numbers, or none if the task does not write it so."""
    row, between = row_of_numbers(output)
    opening, _, closing = row.format("\0").rstrip().partition("\0")
    if not (line.startswith(opening) and line.rstrip().endswith(closing)):
        return []
    trimmed_blanks = " " * cols * len(output.number.format(0) + between)
    line = line.rstrip().removeprefix(opening).removesuffix(closing) + trimmed_blanks
    square, signs = _square(output)
    squares, at = [], 0
    for _ in range(cols):
        if not (found := square.match(line, at)):
            return []
        squares.append(signs.get(found[0]) or _number_in(found[0], output.number))
        at = found.end() + len(between)
    return [] if line[at:].strip() else squares


@cache
def _square(output: Output) -> tuple[re.Pattern[str], dict[str, str]]:
    """Gives the pattern for a square that another can follow, and each sign by how it is written."""
    symbols = output.symbols
    shown = filter(None, (symbols.wall, symbols.unreached or symbols.open, *signs_among_numbers(output).values()))
    signs = {output.number.format(as_number(sign)): sign for sign in shown}
    square = "|".join([*map(re.escape, signs), written_number(output.number)])
    between = re.escape(row_of_numbers(output)[1])
    return re.compile(rf"(?:{square})(?={between}(?:{square})| *\Z)"), signs


def _number_in(square: str, form: str) -> str:
    size = int("".join(_DIGITS.findall(square)))
    return str(-size if square == form.format(-size) else size)
