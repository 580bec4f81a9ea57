"""What the search needs from a task: tests that a changed program can be put to."""

from collections.abc import Callable
from typing import NamedTuple

from grader.programs.executable import Executable
from grader.sandbox.interface import Job, Run
from grader.sources.program import Program


class Test(NamedTuple):
    """`size` is the bytes of its input and its right output. `holding` puts the input into a source that needs it."""

    size: int
    job: Callable[[Executable], Job]
    accepts: Callable[[Run], bool]
    holding: Callable[[Program], Program] = lambda program: program


class Oracle(NamedTuple):
    """It never has a hidden test. `public` goes by name, and `fresh` makes tests that the program has not met.

    `fixed` has the spans of the sources that hold an input, by path.
    """

    public: dict[str, Test]
    fresh: Callable[[], list[Test]] = list
    fixed: dict[str, tuple[int, int]] = {}  # noqa: RUF012
