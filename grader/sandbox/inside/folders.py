"""The working folder: laid anew for every run, so that no run inherits anything.

Paths here are relative. On some storage drivers every absolute one costs a round trip to the engine.
"""

import os

WORK = "work"


class Scratch:
    """The folders that a command can write to. It runs in `WORK`, inside the first of them."""

    def __init__(self, roots: list[str]) -> None:
        self._roots = [os.open(root, os.O_RDONLY) if os.name == "posix" else root for root in reversed(roots)]
        self.clear()

    def lay(self, files: dict[str, bytes]) -> None:
        os.mkdir(WORK)
        os.chdir(WORK)
        for name, content in files.items():
            if "/" in name:
                os.makedirs(os.path.dirname(name), exist_ok=True)
            flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)
            with open(os.open(name, flags, 0o755), "wb") as file:
                file.write(content)

    def built(self, endings: tuple[str, ...]) -> dict[str, bytes]:
        """The files whose names end so."""
        found = {}
        for parent, _, names in os.walk(os.curdir):
            for name in names:
                path = os.path.normpath(os.path.join(parent, name))
                if name.endswith(endings) and _is_plain_file_here(path) and os.access(path, os.R_OK):
                    with open(path, "rb") as file:
                        found[path.replace(os.sep, "/")] = file.read()
        return found

    def written(self, names: tuple[str, ...], room: int) -> tuple[dict[str, bytes], bool]:
        """Those of the named files that exist, in `room` bytes altogether, and whether any had to be cut."""
        found, is_cut = {}, False
        for name in names:
            try:
                if not _is_plain_file_here(name):
                    continue
                with open(name, "rb") as file:
                    content = file.read(room + 1)
            except (OSError, ValueError):  # the program may have locked it or removed its folder
                continue
            is_cut = is_cut or len(content) > room
            found[name] = content[:room]
            room -= len(found[name])
        return found, is_cut

    def clear(self) -> None:
        for root in self._roots:
            if os.stat(root).st_mode & 0o700 != 0o700:
                os.chmod(root, 0o700)
            os.chdir(root)
            _empty_this_folder()


def _is_plain_file_here(name: str) -> bool:
    """A link could lead to what only the supervisor may read, and a pipe would never end."""
    here = os.path.join(os.path.realpath(os.curdir), "")
    return os.path.realpath(name).startswith(here) and os.path.isfile(name)


def _empty_this_folder() -> None:
    """Delete everything, whatever its permissions and however deeply it is nested."""
    pending = [os.curdir]
    while pending:
        folder = pending.pop()
        for entry in list(os.scandir(folder)):
            if not entry.is_dir(follow_symlinks=False):
                os.unlink(entry.path)
                continue
            if entry.name != WORK and os.lstat(entry.path).st_dev != os.stat(folder).st_dev:  # a mounted toolchain
                continue
            os.chmod(entry.path, 0o700)
            path = entry.path
            if folder != os.curdir:  # lifting it keeps every path short
                os.rename(entry.path, path := os.urandom(8).hex())
            pending.append(path)
        if folder != os.curdir:
            os.rmdir(folder)
