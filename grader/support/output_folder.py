"""The folder that a run writes to. Files are replaced whole, and only if mazegrade wrote them."""

import os
import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.support.errors import InputError

PRIVATE = ".mazegrade"
# How each kind of file that we write begins.
_OURS = re.compile(
    rb'\s*\{\s*"format":\s*\d+,\s*"sandbox"|(\xef\xbb\xbf)?"?id"?[,;]"?name"?[,;]"?status'
    rb'|.*?<meta name="generator" content="mazegrade',
    re.S,
)


def write_atomically(path: Path, content: bytes | Iterable[bytes]) -> None:
    draft = path.with_name(f".mazegrade-{os.getpid()}-{threading.get_ident()}.draft")
    try:
        with draft.open("wb") as file:
            file.writelines([content] if isinstance(content, bytes) else content)
        os.replace(draft, path)
    except OSError as error:  # it would name the draft, or for a full disk nothing at all
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def make_ignored(folder: Path) -> None:
    """Makes a folder that git ignores, whatever the repository's own rules are."""
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / ".gitignore").exists():
        (folder / ".gitignore").write_bytes(b"*\n")


def ignore_in_git(folder: Path, patterns: Iterable[str]) -> None:
    """Makes git ignore our files in a folder that may hold the user's too."""
    path = folder / ".gitignore"
    content = path.read_bytes() if path.exists() else b"/.gitignore\n"
    missing = [line for pattern in patterns if (line := f"/{pattern}".encode()) not in content.splitlines()]
    if missing:
        path.write_bytes(b"\n".join([content.rstrip(), *missing, b""]))


def is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(_OURS.match(file.read(400)))


def refuse_foreign(paths: Iterable[Path]) -> None:
    for path in paths:
        if path.is_dir() or (path.is_file() and path.stat().st_size and not is_ours(path)):
            raise InputError(f"{path} was not written by mazegrade. Move it, or choose another --out.")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system releases the lock when its holder dies, however it dies."""
    from filelock import FileLock, Timeout

    make_ignored(folder / PRIVATE)
    lock = FileLock(folder / PRIVATE / "lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(f"Another run is writing to {folder}. Wait for it to finish, or stop it.") from None
    try:
        for place in "", "*/", f"{PRIVATE}/*/":
            for draft in folder.glob(f"{place}.mazegrade-*.draft"):  # left by a run that was killed
                draft.unlink()
        yield
    finally:
        lock.release()
