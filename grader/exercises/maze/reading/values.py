"""Finds a length, a list of moves or one cell among a program's own words."""

import re
from collections.abc import Sequence

from reference.maze import Cell
from reference.style import Output
from reference.views import NO_MOVE

_WHOLE_NUMBER = re.compile(r"(?<![\d.])-?\d{1,12}(?!\d|\.\d)")
_BETWEEN_MOVES = r"[\s,>→'\[\]-]*"


def move_letters(output: Output) -> dict[str, str]:
    """Each direction by its letters, the longest first."""
    letters = {text.strip(): way for way, text in output.moves.items() if way != NO_MOVE and text.strip()}
    return dict(sorted(letters.items(), key=lambda each: -len(each[0])))


def counts_in(lines: Sequence[str], wanted: int) -> tuple[int, ...]:
    """Nothing, unless the lines hold just as many numbers as are wanted. A line with more is about something else."""
    found = [numbers for line in lines if len(numbers := whole_numbers(line)) <= wanted]
    counts = [number for numbers in found for number in numbers]
    if wanted == 1:
        counts = list(set(counts))
    return tuple(counts) if len(counts) == wanted else ()


def moves_in(lines: Sequence[str], output: Output) -> tuple[str, ...]:
    """The moves on the lines that hold nothing else, after a label if they have one."""
    letters = {text.lower(): way for text, way in move_letters(output).items()}
    letter = "|".join(map(re.escape, letters))
    moves = []
    for line in lines:
        listed = line.rpartition(":")[2].lower()
        if re.fullmatch(_BETWEEN_MOVES, re.sub(letter, "", listed)):
            moves += [letters[each] for each in re.findall(letter, listed)]
    return tuple(moves)


def last_cell_in(lines: Sequence[str]) -> Cell | None:
    """As it is printed: the last line with two numbers."""
    pairs = [numbers for line in lines if len(numbers := whole_numbers(line)) == 2]
    return (pairs[-1][0], pairs[-1][1]) if pairs else None


def whole_numbers(line: str) -> list[int]:
    return [int(each) for each in _WHOLE_NUMBER.findall(line)]
