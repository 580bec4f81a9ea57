"""What a course says of an exercise with inputs and expected outputs."""

from pathlib import Path
from typing import NamedTuple


class PlainSettings(NamedTuple):
    """`store` keeps the solution's outputs. `weighed` names the groups that have a weight, if any has.

    `strict` and `limits` are the course's, under which the solution is proved.
    """

    inputs: Path
    solution: Path | None
    store: Path
    encoding: str
    tolerance: float | None = None
    weighed: tuple[str, ...] = ()
    strict: bool = False
    limits: tuple[tuple[str, float], ...] = ()


def handout_folder(task: str) -> str:
    return f"tests/{task}"
