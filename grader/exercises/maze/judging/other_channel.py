"""Finds an outcome that a program printed beside its answer: on the screen for a file, or on the error stream."""

import re
from collections import Counter
from collections.abc import Sequence

_LAST_BYTES = 20_000  # an outcome comes at the end
_DIGITS = re.compile(rb"\d+")


def log_lines(with_path: Sequence[bytes], without_path: Sequence[bytes]) -> frozenset[bytes]:
    """Gives the lines, without their digits, that most runs of both kinds have there. They tell no outcome."""

    def usual(texts: Sequence[bytes]) -> set[bytes]:
        counts = Counter(line for text in texts for line in set(_DIGITS.sub(b"", text[-_LAST_BYTES:]).splitlines()))
        return {line for line, count in counts.items() if 2 * count > len(texts)}

    return frozenset(usual(with_path) & usual(without_path))


def without_log(text: bytes, log: frozenset[bytes]) -> bytes:
    lines = text[-_LAST_BYTES:].splitlines()
    return b"".join(line + b"\n" for line in lines if _DIGITS.sub(b"", line) not in log)
