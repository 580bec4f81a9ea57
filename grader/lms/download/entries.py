"""A file of a download, whether it lies on disk or in an archive."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from enum import Enum
from typing import NamedTuple

from grader.sources.languages import SOURCE_ENDINGS
from grader.support.messages import Message
from grader.support.text import decode

_CLUTTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "cmakefiles", "mazegrade-report", "thumbs.db"}
ENVIRONMENTS = "venv", ".venv"  # their folders are clutter, but beginners save programs directly in them
# Formats that we cannot open are here too: their owner needs a review, not a zero.
_ARCHIVE = re.compile(r"(\.tar)?\.(zipx?|tar|t?gz|t?bz2?|t?xz|zst|7z|rar|egg|alz|lzh|(7z|zip)\.001)$", re.I)
_UNREAD_BYTE = re.compile("[\udc80-\udcff]")

Write = Callable[[bytes], object]
Kind = Enum("Kind", "FILE FOLDER LINK CLUTTER")


class Unreadable(Exception):
    """The fault lies in what was handed in, not in this machine."""

    def __init__(self, reason: Message) -> None:
        self.reason = reason


class Entry(NamedTuple):
    """`copy` passes the content on in pieces. A path that climbs out with `..` counts as a link."""

    path: str
    kind: Kind
    size: int = 0
    copy: Callable[[Write], None] = lambda write: None

    @property
    def is_source(self) -> bool:
        return self.kind is Kind.FILE and self.path.lower().endswith(SOURCE_ENDINGS)

    @property
    def is_archive(self) -> bool:
        return self.kind is Kind.FILE and bool(_ARCHIVE.search(self.path))

    def is_file_within(self, size: int) -> bool:
        return self.kind is Kind.FILE and self.size <= size

    def read(self) -> bytes:
        pieces: list[bytes] = []
        self.copy(pieces.append)
        return b"".join(pieces)

    def at(self, path: str) -> "Entry":
        """The entry under a tidied path. Whatever lies in a clutter folder becomes that folder."""
        path = re.sub(r"[\0-\x1f]", "_", unicodedata.normalize("NFC", path))
        parts = [part for part in re.split(r"^[A-Za-z]:[/\\]|[/\\]", path) if part not in ("", ".")]
        if not parts:
            return Entry(".", Kind.CLUTTER)
        if ".." in parts:
            return Entry("/".join(parts), Kind.LINK)
        for depth, name in enumerate(parts, 1):
            is_in_environment = depth > 1 and parts[depth - 2] in ENVIRONMENTS
            is_own_file = depth == len(parts) and self.kind is Kind.FILE
            if _is_clutter(name) or (is_in_environment and not is_own_file):
                return Entry("/".join(parts[:depth]), Kind.CLUTTER)
        return self._replace(path="/".join(parts))


def _is_clutter(name: str) -> bool:
    is_hidden = name.startswith(".") and name not in ENVIRONMENTS
    return is_hidden or name.lower() in _CLUTTER


def without_archive_ending(name: str) -> str:
    return _ARCHIVE.sub("", name)


def files_in(entries: Iterable[Entry]) -> list[str]:
    return sorted({entry.path for entry in entries if entry.kind is not Kind.FOLDER})


def decode_names(names: list[bytes], legacy_encoding: str) -> list[str]:
    """Reads names whose encoding is not stated. Some CP949 is valid UTF-8 too, so they are read together."""
    stored = b"\0".join(name.replace(b"\0", b"_") for name in names)
    joined = decode(stored, legacy_encoding, western="cp437", errors="surrogateescape").text  # as zip has it
    # A byte that has no letter is spelled out, so that different names stay different.
    return _UNREAD_BYTE.sub(lambda byte: f"%{ord(byte[0]) & 0xFF:X}", joined).split("\0")[: len(names)]
