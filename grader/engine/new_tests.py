"""A test that a task has made up, and that the course does not have."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from grader.programs.build import Builder
from grader.programs.near_misses.oracle import Test
from grader.sources.program import Program


class NewTest(NamedTuple):
    """Its answer is the solution's. `files` would add it to the course's tests, if that can be done."""

    shown: str
    test: Callable[[Program, Builder], Test]
    answer: str = ""
    files: Mapping[Path, bytes] = {}
