"""What lies at the top of a download. Each item belongs to one student at most."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from grader.course.decisions import Timing
from grader.lms.download.entries import ENVIRONMENTS, Entry, Kind, without_archive_ending
from grader.lms.submission import Handin, Member
from grader.support.messages import Message
from grader.support.output_folder import PRIVATE


class Item(NamedTuple):
    """A file, or a folder with all that is in it. The entries' paths begin with `name`."""

    name: str
    entries: list[Entry]

    @property
    def is_folder(self) -> bool:
        return any(entry.kind is Kind.FOLDER or entry.path != self.name for entry in self.entries)

    @property
    def stem(self) -> str:
        return without_archive_ending(self.name)

    @property
    def holds_files(self) -> bool:
        """A link with no file ending may stand for a folder."""
        is_linked = self.entries[0].kind is Kind.LINK and not re.search(r"\.\w{1,4}$", self.name)
        return self.name != ".." and (self.is_folder or self.stem != self.name or is_linked)

    @property
    def is_source(self) -> bool:
        return not self.is_folder and self.entries[0].is_source

    @property
    def is_clutter(self) -> bool:
        is_report = {f"{self.name}/{PRIVATE}", f"{self.name}/grades.csv"} <= {entry.path for entry in self.entries}
        is_known = all(each.kind is Kind.CLUTTER and each.path == self.name for each in self.entries)
        return is_report or is_known or self.name in ENVIRONMENTS

    def inside(self) -> list[Entry]:
        start = len(self.name) + 1
        return [entry._replace(path=entry.path[start:]) for entry in self.entries if entry.path != self.name]


class Claim(NamedTuple):
    """What a layout reads from an item's name. Claims with one `key` are one student's."""

    item: Item
    key: str
    name: str = ""
    file: str = ""  # the name that the student gave it, if the LMS put more in front
    identifiers: Mapping[str, str] = {}
    members: tuple[Member, ...] = ()  # if the download lists who handed it in
    timing: Timing = Timing()
    is_typed: bool = False  # into the LMS's text box
    is_receipt: bool = False
    doubt: Message | None = None  # why the work may not count
    other_reading: "Claim | None" = None  # if the name can be split in a second way, which a roster may show is right
    feedback_file: str = ""  # the name under which the LMS takes a reply to this file
    restore: Callable[[Handin], Handin] = lambda handin: handin  # undoes what the LMS did to the names of files


def items_of(entries: Iterable[Entry]) -> list[Item]:
    by_name = defaultdict(list)
    for entry in entries:
        by_name[entry.path.partition("/")[0]].append(entry)
    return [Item(name, by_name[name]) for name in sorted(by_name)]
