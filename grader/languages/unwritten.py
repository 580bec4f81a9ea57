"""What the course's files leave for a student to write."""

from typing import NamedTuple


class Unwritten(NamedTuple):
    declarations: tuple[str, ...] = ()
    module: str | None = None  # the name that the student's file must have
    opening: tuple[str, ...] = ()  # lines with which that file begins
