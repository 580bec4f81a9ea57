"""Compares an output with the expected text."""

import os
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice, zip_longest
from operator import eq

from grader.record import Transcript
from grader.results import Difference
from grader.sandbox.interface import Run

_CONTEXT, _SHOWN = 30, 100  # characters before the difference, and in all
_TRANSCRIPT_BYTES, _EXAMPLE_BYTES = 4000, 1 << 20
_WHOLE_LINES = re.compile(rb".{0,65536}[^\n]*+\n?", re.S)

IsClose = Callable[[bytes, bytes], bool]  # whether a printed line passes for the expected one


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
    text = output.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if b" \n" in text or b"\t\n" in text:
        text = b"".join(_trimmed(lines[0]) for lines in _WHOLE_LINES.finditer(text))
    return text.rstrip(b" \t\n")


def _trimmed(lines: bytes) -> bytes:
    return b"\n".join([line.rstrip(b" \t") for line in lines.split(b"\n")])


def is_exact(output: bytes, expected: bytes, strict: bool) -> bool:
    if strict or output == expected:
        return output == expected
    return _ink(output) == _ink(expected) and tidy(output) == tidy(expected)  # the first is far quicker


def _ink(text: bytes) -> bytes:
    return text.removeprefix(b"\xef\xbb\xbf").translate(None, b" \t\r\n")


def first_difference(output: bytes, expected: bytes, strict: bool, is_close: IsClose = eq) -> Difference | None:
    """The first line that differs, unless it `is_close` to the expected one."""
    return _first_difference(_lines(output, strict), _lines(expected, strict), 1, 1, is_close)


def difference_at(output: bytes, line: int, expected: bytes, expected_line: int) -> Difference | None:
    """The first difference from these two lines on."""
    return _first_difference(_lines(output, False), _lines(expected, False), line, expected_line, eq)


def _lines(text: bytes, strict: bool) -> Iterator[bytes]:
    """Its lines, a block at a time, since an output may hold millions."""
    blocks = _WHOLE_LINES.finditer(text if strict else tidy(text))
    return chain.from_iterable(lines[0].splitlines(keepends=strict) for lines in blocks)


def _first_difference(
    printed: Iterator[bytes], due: Iterator[bytes], line: int, due_line: int, is_close: IsClose
) -> Difference | None:
    for offset, pair in enumerate(zip_longest(islice(due, due_line - 1, None), islice(printed, line - 1, None))):
        if pair[0] != pair[1] and (None in pair or not is_close(pair[1], pair[0])):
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
