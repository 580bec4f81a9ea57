"""What intake hands on."""

from collections.abc import Callable, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from grader.course.decisions import Timing
from grader.lms.download.entries import Entry
from grader.support.messages import Message, message


class Handin(Struct, frozen=True):
    """One student's files, by relative path with forward slashes. With a `problem`, a person must look."""

    sources: dict[str, bytes] = {}
    ignored: list[str] = []
    problem: Message | None = None
    links: list[str] = []  # those named as source files; they were not followed
    makefiles: dict[str, bytes] = {}
    folders: list[str] = []  # only with a Makefile, which may write into one that holds no source


class Member(Struct, frozen=True):
    """One of the students who handed in a submission."""

    id: str
    name: str
    identifiers: dict[str, str]


class Submission(Struct, frozen=True):
    """Files are read only when `load` is called, from any thread, so a class is never in memory at once."""

    id: str
    load: Callable[[], Handin]
    name: str = ""
    identifiers: dict[str, str] = {}
    timing: Timing = field(default_factory=Timing)
    notes: list[Message] = []
    doubts: list[Message] = []  # why this work may not count for this student; a person must settle each
    team: str = ""  # the same for students who share their files: the id of the folder that they are in
    section: str = ""
    feedback_file: str = ""
    entries: Callable[[], list[Entry]] = list  # every file, source or not

    @property
    def owner(self) -> str:
        """The id under which decisions on this work are kept."""
        return self.team or self.id

    def for_each(self, members: Sequence[Member]) -> list["Submission"]:
        """The same files under each member's id."""
        copies = []
        for member in members:
            copy = replace(self, id=member.id, name=member.name, identifiers=member.identifiers, team=self.id)
            partners = ", ".join(each.name or each.id for each in members if each is not member)
            if partners and not self.doubts:  # in Moodle's default group, the others are no partners
                copy = replace(copy, notes=[*self.notes, message("intake.partners", partners=partners)])
            copies.append(copy)
        return copies


class Intake(Struct, frozen=True):
    """`unmatched` files belong to no student that we can tell; `ignored` ones are known clutter."""

    submissions: list[Submission]
    unmatched: list[str] = []
    ignored: list[str] = []
    absent: list[str] = []  # on the roster, with nothing handed in
    notes: list[Message] = []
