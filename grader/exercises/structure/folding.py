"""Folds repeated calls into loops."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.exercises.structure.interface import Call, Calls

_LEAST_ROUNDS, _LONGEST_BODY = 4, 4


class Loop(NamedTuple):
    """`i` goes from 0 to below `count`. A value in `body` is a number, or an expression of `i`."""

    count: int  # type: ignore[assignment]
    body: list[tuple[int | str, ...]]


def folded(calls: Calls) -> Iterator[Call | Loop]:
    """Yields the calls and loops. The last call stands alone, since its result is the point."""
    place, end = 0, len(calls) - 1
    while place < end:
        length, rounds = max(
            ((length, _rounds(calls[place:end], length)) for length in range(1, _LONGEST_BODY + 1)),
            key=lambda pair: pair[0] * pair[1] * (pair[1] >= _LEAST_ROUNDS),
        )
        if rounds < _LEAST_ROUNDS:
            yield calls[place]
            place += 1
            continue
        body = calls[place : place + length]
        yield Loop(rounds, list(map(_with_counter, body, calls[place + length :])))
        place += length * rounds
    yield from calls[end:]


def _rounds(calls: Calls, length: int) -> int:
    """Counts how often the first calls come again, with each value changed by the same step every time."""
    if len(calls) < 2 * length:
        return 1
    steps = [_step(calls[place], calls[place + length]) for place in range(length)]
    place = length
    while place < len(calls) and _step(calls[place - length], calls[place]) == steps[place % length] is not None:
        place += 1
    return place // length


def _step(call: Call, later: Call) -> tuple[int, ...] | None:
    return tuple(after - before for before, after in zip(call, later, strict=True)) if call[0] == later[0] else None


def _with_counter(call: Call, later: Call) -> tuple[int | str, ...]:
    def value(first: int, step: int) -> int | str:
        if not step:
            return first
        counted = "i" if abs(step) == 1 else f"{abs(step)} * i"
        return f"{first} {'+' if step > 0 else '-'} {counted}".removeprefix("0 + ")

    return tuple(value(first, second - first) for first, second in zip(call, later, strict=True))
