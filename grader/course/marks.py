"""What the reviewers' decisions come to for one student."""

from msgspec import Struct

from grader.course.journal import Change, What
from grader.support.messages import Message


class Marks(Struct, frozen=True):
    """`changes` are in force. What is `unsettled` withholds the score; a flag only asks for another look."""

    changes: list[Change] = []
    items: list[Change] = []  # of the rubric, those that the student has
    unsettled: list[Message] = []
    flags: list[Message] = []

    def of(self, what: What) -> dict[str, Change]:
        return {change.key: change for change in self.changes if change.what == what}

    def numbers(self, what: What) -> dict[str, float]:
        return {key: change.number or 0.0 for key, change in self.of(what).items()}
