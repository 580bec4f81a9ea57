"""One test of a folder of tests."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath

from grader.engine.case import Case
from grader.engine.hiding import is_hidden

MOST_FILE_BYTES = 32 << 20
_HIDDEN, _MAIN_GROUP = "hidden", "main"
_BYTES_PER_TIME_LIMIT = 2 << 20
_SHOWN_BYTES = 1 << 20


@dataclass(frozen=True, eq=False)
class IoCase(Case):
    """`name` is the test's path in the folder, without an ending. What is None is not given, and not judged."""

    name: str
    input: bytes
    answer: bytes | None
    arguments: tuple[str, ...] = ()
    files: Mapping[str, bytes] = field(default_factory=dict)
    errors: bytes | None = None
    status: int | None = None

    @cached_property
    def expected(self) -> bytes:
        return self.answer or b""

    @cached_property
    def hidden(self) -> bool:
        return is_hidden(self.name)

    @cached_property
    def group(self) -> str:
        """Its first folder, except one called just `hidden`. So `secret/` is a group, and a hidden one."""
        return next(
            (folder for folder in PurePosixPath(self.name).parts[:-1] if folder.lower() != _HIDDEN), _MAIN_GROUP
        )

    @cached_property
    def given(self) -> bytes:
        """All that the program is given, as a person would read it."""
        if not (self.arguments or self.files):
            return self.input
        command = f"$ program {shlex.join(self.arguments)}\n".encode() if self.arguments else b""
        files = (
            b"==> %b <==\n%b" % (name.encode(), with_last_line_ended(data[:_SHOWN_BYTES]))
            for name, data in self.files.items()
        )
        return b"".join([command, with_last_line_ended(self.input), *files])

    @property
    def size(self) -> int:
        return super().size + sum(map(len, self.files.values()))

    @property
    def time_factor(self) -> float:
        return max(1, (self.size - len(self.expected)) / _BYTES_PER_TIME_LIMIT)

    @property
    def output_limit(self) -> int:
        """Prompts grow with the input, even where the answer is one number."""
        return MOST_FILE_BYTES if self.answer is None else super().output_limit + 4 * (self.size - len(self.expected))

    @property
    def asks_for_anything(self) -> bool:
        """Whether a program that does nothing would fail it."""
        return bool(self.expected.strip() or (self.errors or b"").strip() or self.status)


def with_last_line_ended(text: bytes) -> bytes:
    return text + b"\n" if text and not text.endswith(b"\n") else text
