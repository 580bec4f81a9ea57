"""The working folder: laid anew for every run, so that no run inherits anything."""

import os


def lay(folder: str, files: dict[str, bytes]) -> None:
    os.mkdir(folder)
    for name, content in files.items():
        path = os.path.join(folder, name)
        if "/" in name:
            os.makedirs(os.path.dirname(path), exist_ok=True)
        flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)
        with open(os.open(path, flags, 0o755), "wb") as file:
            file.write(content)


def collect(folder: str, endings: tuple[str, ...]) -> list[bytes]:
    """The names and contents, alternating, of the files whose names end so."""
    found = []
    for parent, _, names in os.walk(folder):
        for name in names:
            path = os.path.join(parent, name)
            if name.endswith(endings) and not os.path.islink(path):
                with open(path, "rb") as file:
                    found += [os.path.relpath(path, folder).replace(os.sep, "/").encode(), file.read()]
    return found


def empty(root: str) -> None:
    """Delete everything in `root`, whatever its permissions and however deeply it is nested."""
    if not os.access(root, os.R_OK | os.W_OK | os.X_OK):
        os.chmod(root, 0o700)
    pending = [root]
    while pending:
        folder = pending.pop()
        for entry in list(os.scandir(folder)):
            if not entry.is_dir(follow_symlinks=False):
                os.unlink(entry.path)
                continue
            os.chmod(entry.path, 0o700)
            path = entry.path
            if folder != root:  # lifting it keeps every path short
                path = os.path.join(root, os.urandom(8).hex())
                os.rename(entry.path, path)
            pending.append(path)
        if folder != root:
            os.rmdir(folder)
