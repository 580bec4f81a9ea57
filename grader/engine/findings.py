"""What a trial ends with."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from grader.record import Evidence
from grader.results import TaskResult
from grader.support.messages import Message


class Conduct(Struct, frozen=True):
    """What the runs showed of whether the grader and the program understood each other."""

    doubt: Message | None = None  # the task's own reason why its verdicts may mean nothing
    fails_outright: bool = False
    got_input: bool = True  # its output shows that it worked on what it was given
    was_read: bool = True  # an answer could be read in its output
    says_something: bool = True  # beyond repeating its input, or a fixed text
    wants_other_input: bool = False  # it behaves differently when more is typed
    channels: Sequence[str] = ()  # where its input was: stdin, argument or a file's name
    is_input_in_source: bool = False


class Findings(NamedTuple):
    result: TaskResult
    evidence: Evidence
    conduct: Conduct
