"""Reads one student's entries, within limits, and says when a person must look at them."""

import hashlib
import posixpath
import re
from collections.abc import Iterable

from grader.lms.download.entries import Entry, Kind, Unreadable, without_archive_ending
from grader.lms.download.task_words import task_pattern
from grader.lms.submission import Handin
from grader.sources import unlabelled
from grader.sources.languages import SOURCE_ENDINGS, language_of
from grader.sources.recipe import is_makefile
from grader.support.messages import Message, message

MAX_FILES, MAX_SOURCES, MAX_SOURCE_BYTES = 20_000, 300, 4 << 20
MAX_DEPTH, MAX_ARCHIVES, MAX_PACKED_BYTES = 3, 50, 512 << 20
MAX_NAME_BYTES, MAX_PATH_BYTES = 240, 2000  # below what Linux takes, with room for a compiler's own files
_KEPT_LETTERS = 25


def gather(entries: Iterable[Entry], encoding: str | None, tasks: Iterable[str] = ()) -> Handin:
    """Archives are opened if there is an `encoding` for their names. Their files lie under the archive's name."""
    reader = _Reader(encoding)
    reader.add(entries, depth=0)
    if reader.is_over_limits:
        return Handin({}, sorted([*reader.sources, *reader.ignored]), message("review.too-large"))
    names = {posixpath.basename(path).lower() for path in reader.sources}
    links = sorted(link for link in reader.links if posixpath.basename(link).lower() not in names)
    if grave := [link for link in links if not reader.sources or _may_be_a_program(link, tasks)]:
        reader.problems.append(message("intake.links", files=", ".join(grave[:10])))
    if too_long := [path for path in reader.sources if not _can_be_shortened(path, reader.sources)]:
        reader.problems.append(message("intake.long-name", file=too_long[0]))
    sources = {_shortened(path): data for path, data in sorted(reader.sources.items())}
    linked_sources = [link for link in links if link.lower().endswith(SOURCE_ENDINGS)]
    folders = sorted(filter(_is_short, reader.folders))[:MAX_SOURCES] if reader.makefiles else []
    problem = next(iter(reader.problems), None)
    return Handin(sources, sorted(reader.ignored), problem, linked_sources, reader.makefiles, folders)


def may_be_needed(handin: Handin) -> bool:
    """Whether one of its links could be a part of a program. A header that no file names is not."""
    for link in handin.links:
        name = posixpath.basename(link).lower().encode()
        # Without its zero bytes, UTF-16 is near enough to ASCII.
        is_named = any(name in data.replace(b"\0", b"").lower() for data in handin.sources.values())
        if is_named or language_of(link) or not name.isascii():
            return True
    return False


class _Reader:
    def __init__(self, encoding: str | None) -> None:
        self.sources: dict[str, bytes] = {}
        self.makefiles: dict[str, bytes] = {}
        self.folders: set[str] = set()
        self.ignored: set[str] = set()
        self.links: list[str] = []
        self.problems: list[Message] = []
        self._encoding = encoding
        self._files = self._source_bytes = self._archives = self._packed_bytes = 0
        self._room_for_guesses = MAX_SOURCE_BYTES

    @property
    def is_over_limits(self) -> bool:
        return (
            self._files > MAX_FILES
            or len(self.sources) > MAX_SOURCES
            or self._source_bytes > MAX_SOURCE_BYTES
            or self._archives > MAX_ARCHIVES
            or self._packed_bytes > MAX_PACKED_BYTES
        )

    def add(self, entries: Iterable[Entry], depth: int) -> None:
        for entry in entries:
            self._files += entry.kind is not Kind.CLUTTER or entry.path not in self.ignored
            if entry.kind is not Kind.LINK:
                self.folders.add(entry.path if entry.kind is Kind.FOLDER else posixpath.dirname(entry.path))
            try:
                if entry.kind is not Kind.FOLDER and not self._take(entry, depth):
                    self.ignored.add(entry.path)
            except Unreadable as error:
                self.ignored.add(entry.path)
                self.problems.append(error.reason)
            if self.is_over_limits:
                return

    def _take(self, entry: Entry, depth: int) -> bool:
        if entry.kind is Kind.LINK:
            self.links.append(entry.path)
        elif entry.is_source:
            self._source_bytes += entry.size
            if not self.is_over_limits:
                if self.sources.setdefault(entry.path, data := entry.read()) != data:
                    raise Unreadable(message("intake.same-path", file=entry.path))
                return True
        elif is_makefile(entry.path) and entry.is_file_within(self._room_for_guesses):
            self._room_for_guesses -= entry.size
            self.makefiles.setdefault(entry.path, entry.read())
            return True
        elif entry.is_archive and self._encoding:
            from grader.lms.download.archives import open_entry  # slow to import, and `check` never comes here

            if depth == MAX_DEPTH:
                raise Unreadable(message("intake.too-deep", file=entry.path, depth=MAX_DEPTH))
            self._archives += 1
            self._packed_bytes += entry.size
            if not self.is_over_limits:
                inside = open_entry(entry, self._encoding)
                self.add((each._replace(path=f"{entry.path}/{each.path}") for each in inside), depth + 1)
                return bool(inside)
        elif entry.is_file_within(self._room_for_guesses) and unlabelled.may_hold_code(entry.path):
            return self._take_if_code(entry)
        return False

    def _take_if_code(self, entry: Entry) -> bool:
        self._room_for_guesses -= entry.size
        try:
            data = entry.read()
        except Unreadable:  # it may be no part of the work
            return False
        is_code = unlabelled.holds_code(entry.path, data)
        if is_code:
            self.sources.setdefault(entry.path, data)
        return is_code


def _may_be_a_program(link: str, tasks: Iterable[str]) -> bool:
    """Whether it is an archive, or a folder or source file that is named for a task."""
    name = posixpath.basename(link).lower()
    is_for_a_task = ("." not in name or language_of(name)) and re.search(
        task_pattern(tasks), posixpath.splitext(name)[0]
    )
    return bool(is_for_a_task) or without_archive_ending(name) != name


def _shortened(path: str) -> str:
    """Windows counts a name in letters and Linux in bytes, so a Korean name can be too long for Linux alone."""
    return "/".join(_short_name(name) if _is_too_long(name) else name for name in path.split("/"))


def _is_short(path: str) -> bool:
    return 0 < len(path.encode()) <= MAX_NAME_BYTES


def _is_too_long(name: str) -> bool:
    return len(name.encode()) > MAX_NAME_BYTES


def _short_name(name: str) -> str:
    """Both ends stay, since either may name the task."""
    return f"{name[:_KEPT_LETTERS]}_{hashlib.sha256(name.encode()).hexdigest()[:8]}_{name[-_KEPT_LETTERS:]}"


def _can_be_shortened(path: str, sources: dict[str, bytes]) -> bool:
    """A program that may include or import the file by its name would break."""
    stems = [posixpath.splitext(name)[0] for name in path.split("/") if _is_too_long(name)]
    if path.lower().endswith((".h", ".hpp")) and _is_too_long(posixpath.basename(path)):
        return False
    is_mentioned = any(stem.encode() in data for stem in stems for data in sources.values())
    return not is_mentioned and len(_shortened(path).encode()) <= MAX_PATH_BYTES
