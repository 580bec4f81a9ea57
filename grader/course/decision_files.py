"""The files in `mazegrade-decisions/`: finding them all, reading their lines, and adding one."""

import os
import re
from pathlib import Path

import msgspec

from grader.support.errors import InputError
from grader.support.output_folder import make_ignored

FOLDER = "mazegrade-decisions"
MAX_BYTES = 256 << 20
_CUT_SHORT = b" #cut-short"
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
# Both sides of a conflict in git are wanted, so its markers can be passed over.
_GIT_MARKERS = (b"<<<<<<<", b"=======", b"|||||||", b">>>>>>>")
_NO_DECISIONS = re.compile(r"\..*|__macosx|thumbs\.db|desktop\.ini|readme(\.\w+)?", re.I)


def read_files(folder: Path) -> dict[Path, bytes]:
    """Reads every file in the folder, however deep and whatever a mail program has called it."""
    for stray in sorted(folder.parent.glob("[!.]*@*.jsonl*")):
        raise InputError(f"{stray} is not read where it is. Move it into {FOLDER}/, or out of this folder.")
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    wanted = [path for path in paths if not any(map(_NO_DECISIONS.fullmatch, path.relative_to(folder).parts))]
    if sum(path.stat().st_size for path in wanted) > MAX_BYTES:
        raise InputError(f"{folder} holds more than {MAX_BYTES >> 20} MiB. Move out what is not decisions.")
    return {path: path.read_bytes() for path in wanted}


def lines_of(path: Path, content: bytes) -> tuple[dict[int, bytes], bool]:
    """Gives the lines that hold an action, by number, and whether the last was left out as unfinished."""
    lines = [line.strip() for line in content.removeprefix(_BYTE_ORDER_MARK).split(b"\n")]
    kept = {
        number: line
        for number, line in enumerate(lines, 1)
        if line and not line.endswith(_CUT_SHORT) and not line.startswith(_GIT_MARKERS)
    }
    last = kept.get(len(lines), b"")
    is_cut_short = last.startswith((b"{", b"\0")) and ".jsonl" in path.name.lower() and not _is_json(last)
    if is_cut_short:
        del kept[len(lines)]
    return kept, is_cut_short


def append_line(folder: Path, writer: str, line: bytes) -> None:
    """Adds a line to the writer's file. It is on the disk when this returns."""
    make_ignored(folder)
    path = folder / (re.sub(r"[^\w@-]", "_", writer)[:60] + ".jsonl")
    is_new = not path.exists()
    with path.open("a+b") as file:
        file.seek(0)
        unfinished = file.read().rpartition(b"\n")[2]
        ending = b"\n" if _is_json(unfinished) else _CUT_SHORT + b"\n"
        file.write((ending if unfinished else b"") + line + b"\n")
        file.flush()
        os.fsync(file.fileno())
    if is_new:
        _sync_folders(folder, folder.parent)


def _is_json(line: bytes) -> bool:
    try:
        msgspec.json.decode(line.removeprefix(_BYTE_ORDER_MARK))
    except (msgspec.MsgspecError, UnicodeError):
        return False
    return True


def _sync_folders(*folders: Path) -> None:
    """A new file survives a power cut only once its folder is written too. Windows cannot open a folder."""
    for folder in folders if os.name == "posix" else ():
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
