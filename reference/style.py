"""How a task writes its output."""

import re
from dataclasses import dataclass, field
from typing import Literal

End = Literal["entrance", "exit"]

ENDS: tuple[End, ...] = ("entrance", "exit")


@dataclass(frozen=True)
class Signs:
    """What has no sign is not drawn. `unreached` is for grids of numbers."""

    open: str | None = None
    wall: str | None = None
    entrance: str | None = None
    exit: str | None = None
    marked: str | None = None
    path: str | None = None
    current: str | None = None
    unreached: str | None = None


@dataclass(frozen=True)
class Output:
    """`start`, `step`, `full`, `found` and `not_found` are format strings over the views."""

    to: str | None = None
    start: str = ""
    step: str = ""
    full: str = ""
    found: str = ""
    not_found: str = ""
    step_after: Literal["take", "mark", "expand"] = "take"
    exit_step: bool = True
    cell: str = "({row}, {col})"
    between: str = ""
    newest_first: bool = False  # of the waiting cells
    count_from: int = 0
    square: str = "{}"
    between_squares: str = ""
    row: str = "{}"
    symbols: Signs = Signs()
    marks_cover: tuple[End, ...] | None = None
    free_marks: bool = False
    number: str = "{} "
    numbers_from: int = 0
    numbers_cover: tuple[End, ...] | None = None  # None: both ends
    moves: dict[str, str] = field(default_factory=dict, hash=False)
    accept: Literal["exact", "shortest", "legal"] = "exact"


def draws_grid(output: Output) -> bool:
    """Whether a template holds `{grid}`. If none does, the keys that style its rows are for the grids of numbers."""
    templates = output.start, output.step, output.found, output.not_found
    return any(re.search(r"\{grid\b", template.replace("{{", "")) for template in templates)
