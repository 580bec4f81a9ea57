"""Reads submissions from folders. It never follows a link."""

import os
import unicodedata
from functools import partial
from pathlib import Path

from grader.errors import InputError
from grader.intake.submission import Handin, Intake, Submission
from grader.messages import message
from grader.programs.languages import SOURCE_ENDINGS

MAX_FILES, MAX_SOURCES, MAX_SOURCE_BYTES = 20_000, 300, 4 << 20
_CLUTTER = {"__macosx", "__pycache__", "node_modules", "venv", "site-packages", "cmakefiles", "mazegrade-report"}


def read_class(path: Path, skip: Path) -> Intake:
    submissions, unmatched = [], []
    for entry in sorted(path.iterdir()):
        if entry.name.startswith(".") or entry.resolve() == skip.resolve():
            continue
        if entry.is_dir() and not entry.is_symlink():
            submissions.append(Submission(unicodedata.normalize("NFC", entry.name), partial(read_folder, entry)))
        else:
            unmatched.append(entry.name)
    if not submissions:
        raise InputError(f"{path} holds no submissions: it needs a folder for each student")
    return Intake(submissions, unmatched)


def read_folder(folder: Path) -> Handin:
    sources, ignored, size = {}, [], 0
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if name.lower() not in _CLUTTER and name[0] != ".")
        for file in sorted(files):
            path = Path(parent, file)
            name = unicodedata.normalize("NFC", path.relative_to(folder).as_posix())
            if not name.lower().endswith(SOURCE_ENDINGS) or file[0] == "." or path.is_symlink() or not path.is_file():
                ignored.append(name)
            elif (size := size + path.stat().st_size) <= MAX_SOURCE_BYTES:
                sources[name] = path.read_bytes()
            if size > MAX_SOURCE_BYTES or len(sources) > MAX_SOURCES or len(ignored) > MAX_FILES:
                return Handin(problem=message("review.too-large"))
    return Handin(sources, ignored)
