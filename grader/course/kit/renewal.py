"""Brings a folder that `init` wrote up to date, and loses nothing that a person wrote in it."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from grader.course.kit.contents import Bundle
from grader.course.kit.merging import merge
from grader.course.kit.written import RECORD_FILE, Written, digest
from grader.support.errors import InputError
from grader.support.output_folder import write_atomically
from grader.support.text import decode


class Change(NamedTuple):
    """With no `content` the file goes. If it `may_lose` something that a person wrote, it is saved first."""

    action: Literal["wrote", "renewed", "merged", "kept", "removed"]
    name: str
    content: bytes | None
    may_lose: bool = False


def changes_for(folder: Path, bundle: Bundle, written: Written) -> list[Change]:
    """What makes `folder` hold `bundle`, removals first. Files that `init` never wrote are left alone."""
    files = bundle.files
    for name in [*written.digests, *files]:
        if (folder / name).parent.resolve() != folder.resolve() / Path(name).parent:
            raise InputError(f"{folder / name} lies behind a link to another folder. Remove the link")
    changes = [_change(folder / name, name, bundle, files[name], written) for name in files]
    return [*_removals(folder, set(files), written), *filter(None, changes)]


def _removals(folder: Path, wanted: set[str], written: Written) -> Iterator[Change]:
    for name, known in written.digests.items():
        if name not in wanted and (folder / name).is_file():
            yield Change("removed", name, None, may_lose=digest((folder / name).read_bytes()) != known)


def _change(path: Path, name: str, bundle: Bundle, content: bytes, written: Written) -> Change | None:
    if not path.exists():
        return Change("wrote", name, content)
    found = path.read_bytes()
    if digest(found) == digest(content):
        return None
    if digest(found) == written.digests.get(name):
        return Change("renewed", name, content)
    if name in bundle.copies:
        return Change("renewed", name, content, may_lose=True)
    if digest(content) == written.digests.get(name):
        return None
    if name in written.texts:
        merged = merge(written.texts[name], decode(found, bundle.encoding).text, content.decode())
        if digest(merged.text.encode()) == digest(found):
            return None
        if merged.is_clean or name.endswith(".md"):  # half of an edit can break a program, but not a sheet
            return Change("merged", name, merged.text.encode(), may_lose=not merged.is_clean)
    if name in bundle.starters or name not in written.digests:
        return Change("kept", name, found)
    return Change("renewed", name, content, may_lose=True)


def renew(folder: Path, bundle: Bundle, changes: list[Change], saved: Path) -> None:
    """Make the changes, and record `bundle`. A file that may lose something is first copied to the folder `saved`."""
    for change in changes:
        path = folder / change.name
        if change.may_lose:
            _write(saved / change.name, path.read_bytes())
        if change.content is None:
            path.unlink()
            with suppress(OSError):  # it stops at the first folder that is not empty
                for parent in Path(change.name).parents[:-1]:
                    (folder / parent).rmdir()
        elif change.action != "kept":
            _write(path, change.content)
    _write(folder / RECORD_FILE, Written.of(bundle).encoded())


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, content)
