"""What a search for a task's program can end with."""

from msgspec import Struct

from grader.sources.program import Program
from grader.support.messages import Message, message

_LISTED_FILES = 10


class NeedsReview(Struct, frozen=True):
    """Only a person can give a score. `files` are the paths of the sources that they should see."""

    reason: Message
    files: tuple[str, ...] = ()


Found = Program | NeedsReview | None  # None: nothing was handed in for the task


def review(reason: str, task: str, paths: list[str], shown: list[str] | None = None) -> NeedsReview:
    listed = sorted(set(paths))[:_LISTED_FILES]
    files = listed if shown is None else dict.fromkeys(shown)
    return NeedsReview(message(f"review.{reason}", task=task, files=", ".join(listed)), tuple(files))
