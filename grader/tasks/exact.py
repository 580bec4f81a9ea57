"""Compares an output with the expected text."""

import os
from itertools import zip_longest

from grader.record import Transcript
from grader.results import Difference
from grader.sandbox.interface import Run

_CONTEXT, _SHOWN = 30, 100  # characters before the difference, and in all
_TRANSCRIPT_BYTES, _EXAMPLE_BYTES = 4000, 1 << 20


def output_limit(expected: bytes) -> int:
    return 4 * len(expected) + (64 << 10)


def transcript(case: str, given: bytes, run: Run) -> Transcript:
    """The beginning of what went in, and of both streams."""

    def beginning(data: bytes) -> str:
        return data[:_TRANSCRIPT_BYTES].decode(errors="replace") + ("…" if len(data) > _TRANSCRIPT_BYTES else "")

    return Transcript(case, beginning(given), beginning(run.output), beginning(run.errors))


def shown_text(text: bytes) -> str:
    """As much of an input or output as an example keeps."""
    return text[:_EXAMPLE_BYTES].decode(errors="backslashreplace") + ("…" if len(text) > _EXAMPLE_BYTES else "")


def tidy(output: bytes) -> bytes:
    """Without what never counts: the kind of line end, trailing spaces and final blank lines."""
    lines = output.removeprefix(b"\xef\xbb\xbf").splitlines()
    return b"\n".join([line.rstrip(b" \t") for line in lines]).rstrip(b"\n")


def is_exact(output: bytes, expected: bytes, strict: bool) -> bool:
    return output == expected or (not strict and tidy(output) == tidy(expected))


def first_difference(output: bytes, expected: bytes, strict: bool) -> Difference | None:
    return _first_difference(_lines(output, strict), _lines(expected, strict), 1, 1)


def difference_at(output: bytes, line: int, expected: bytes, expected_line: int) -> Difference | None:
    """The first difference from these two lines on."""
    return _first_difference(_lines(output, False), _lines(expected, False), line, expected_line)


def _lines(text: bytes, strict: bool) -> list[bytes]:
    return text.splitlines(keepends=True) if strict else tidy(text).splitlines()


def _first_difference(printed: list[bytes], due: list[bytes], line: int, due_line: int) -> Difference | None:
    for offset, pair in enumerate(zip_longest(due[due_line - 1 :], printed[line - 1 :])):
        if pair[0] != pair[1]:
            expected, actual = (None if each is None else each.decode(errors="backslashreplace") for each in pair)
            column = len(os.path.commonprefix([expected or "", actual or ""]))
            elsewhere = None if due_line == line else due_line + offset
            return Difference(line + offset, column + 1, _around(expected, column), _around(actual, column), elsewhere)
    return None


def _around(line: str | None, column: int) -> str | None:
    if not line:
        return line
    start = column - _CONTEXT if column > _SHOWN - _CONTEXT else 0
    before = "…" if start else ""
    after = "…" if start + _SHOWN < len(line) else ""
    return before + line[start : start + _SHOWN] + after
