"""The record of what `init` wrote into a folder. It lies in that folder, so it goes wherever the folder goes."""

import hashlib
from pathlib import Path, PurePosixPath, PureWindowsPath

import msgspec
from msgspec import Struct

from grader.course.kit.contents import Bundle
from grader.sources.languages import LANGUAGES, C

RECORD_FILE = ".mazegrade/written.json"


class Written(Struct, frozen=True):
    """`digests` has every file, and is empty for one whose content is not known. `texts` has the editable ones."""

    source: str | None = None
    starter: str = C.name
    digests: dict[str, str] = {}
    texts: dict[str, str] = {}

    @classmethod
    def of(cls, bundle: Bundle) -> "Written":
        digests = {name: digest(content) for name, content in bundle.files.items()}
        texts = {name: content.decode() for name, content in (bundle.texts | bundle.starters).items()}
        return cls(bundle.source, bundle.starter, digests, texts)

    def encoded(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self, order="sorted")) + b"\n"


def digest(content: bytes) -> str:
    """Line ends make no difference, since git changes them on Windows."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def read_record(folder: Path) -> Written | None:
    """None if there is none, or it is damaged."""
    try:
        written = msgspec.json.decode((folder / RECORD_FILE).read_bytes(), type=Written)
    except (OSError, msgspec.MsgspecError):
        return None
    paths = [kind(name) for name in written.digests for kind in (PurePosixPath, PureWindowsPath)]
    leaves_folder = any(path.anchor or ".." in path.parts for path in paths)
    return None if leaves_folder or written.starter not in LANGUAGES else written
