"""Lists a folder on disk. It never follows a link."""

import os
import unicodedata
from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path

from grader.lms.download.entries import Entry, Kind, Write, decode_names
from grader.lms.download.handin import gather
from grader.lms.submission import Handin
from grader.support.text import AUTO

_JUNCTION = 0xA0000003  # Windows's other kind of link to a folder


def read_folder(folder: Path) -> Handin:
    """One's own work. An archive in it is a copy or a handout, so it stays closed."""
    return gather(walk(folder, AUTO), encoding=None)


def walk(root: Path, encoding: str, skip: Collection[Path] = ()) -> Iterator[Entry]:
    pending = [(root, "")]
    while pending:
        folder, prefix = pending.pop()
        try:
            found = _children(folder, prefix, encoding)
        except OSError as error:
            if not prefix:
                raise
            # It stands for the sources that may be in there, and fails only the student who owns it.
            yield Entry(f"{prefix}*.c", Kind.FILE, 0, partial(_fail, error))
            continue
        for path, entry in found:
            if path not in skip:
                yield entry
                if entry.kind is Kind.FOLDER:
                    pending.append((path, entry.path + "/"))


def disk_name(name: str, encoding: str) -> str:
    """Unpacking a Korean zip on Linux leaves names that are not UTF-8."""
    return unicodedata.normalize("NFC", decode_names([os.fsencode(name)], encoding)[0])


def _children(folder: Path, prefix: str, encoding: str) -> list[tuple[Path, Entry]]:
    children = sorted(os.scandir(folder), key=lambda child: child.name)
    found = []
    for child in children:
        path, status = Path(child), child.stat(follow_symlinks=False)
        if child.is_symlink() or getattr(status, "st_reparse_tag", 0) == _JUNCTION:
            kind = Kind.LINK
        else:
            kind = Kind.FOLDER if child.is_dir() else Kind.FILE if child.is_file() else Kind.LINK
        name = disk_name(child.name, encoding)
        found.append((path, Entry("", kind, status.st_size, partial(_copy, path)).at(prefix + name)))
    return found


def _copy(path: Path, write: Write) -> None:
    with path.open("rb") as file:
        while piece := file.read(1 << 20):
            write(piece)


def _fail(error: OSError, write: Write) -> None:
    raise error
