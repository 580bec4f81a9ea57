"""Keeps what the course's own programs have printed, by content, so that they seldom have to run."""

import hashlib
from contextlib import suppress
from pathlib import Path

from grader import __version__
from grader.sources.program import Program
from grader.support.output_folder import write_atomically


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def program_digest(program: Program) -> str:
    """Gives a hash of its files, and of how it is built."""
    return digest(repr(([(source.path, source.data) for source in program.sources], program.recipe)).encode())


class Store:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, key: object) -> bytes | None:
        """Gives what was kept. An entry that is missing or damaged is simply not there."""
        with suppress(OSError):
            checksum, _, content = self._file(key).read_bytes().partition(b"\n")
            if checksum == digest(content).encode():
                return content
        return None

    def put(self, key: object, content: bytes) -> None:
        with suppress(OSError):  # in a folder that cannot be written to, it is worked out each time
            self._folder.mkdir(parents=True, exist_ok=True)
            (self._folder / ".gitignore").write_bytes(b"*\n")
            write_atomically(self._file(key), [digest(content).encode(), b"\n", content])

    def _file(self, key: object) -> Path:
        return self._folder / digest(repr((__version__, key)).encode())
