"""`grades.csv` is easy to take for an input. If a TA has edited it, their work is kept."""

import csv
import hashlib
import io
from contextlib import suppress
from itertools import count
from pathlib import Path

from grader.grading.cache import grader_version
from grader.reports.data import GRADES_FILE, grades_csv, read_results
from grader.results import Results
from grader.support.errors import InputError
from grader.support.output_folder import PRIVATE, write_atomically

_DIGEST_FILE = f"{PRIVATE}/grades.sha256"
_EARLIER_FILE = f"{PRIVATE}/grades-of-an-earlier-release.csv"
_WORDED = ("adjustments", "notes")


def write_grades(folder: Path, results: Results) -> None:
    content = grades_csv(results)
    write_atomically(folder / GRADES_FILE, content)
    write_atomically(folder / _DIGEST_FILE, _digest(content))


def is_edited(folder: Path) -> bool:
    path = folder / GRADES_FILE
    content = path.read_bytes() if path.is_file() else b""
    if not content:
        return False
    with suppress(FileNotFoundError):
        if (folder / _DIGEST_FILE).read_bytes() == _digest(content):
            return False
    with suppress(InputError, UnicodeError, csv.Error):  # an earlier release, or a run that was killed, left no digest
        results = read_results(folder)
        if results.version == grader_version() or (folder / _DIGEST_FILE).exists():
            return content != grades_csv(results)
        return _without_wording(content) != _without_wording(grades_csv(results))
    return True


def _without_wording(content: bytes) -> list[dict[str, object]]:
    """The rows, with only whether there is a sentence in a cell, since each release may word it differently."""
    rows = csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""))
    return [{title: bool(cell) if title in _WORDED else cell for title, cell in row.items()} for row in rows]


def set_aside_if_edited(folder: Path) -> Path | None:
    """Where the edited file now is."""
    path = folder / GRADES_FILE
    if not is_edited(folder):
        if path.is_file() and not (folder / _DIGEST_FILE).exists():  # a reworded sentence would have gone unseen
            (folder / PRIVATE).mkdir(exist_ok=True)
            write_atomically(folder / _EARLIER_FILE, path.read_bytes())
        return None
    names = (folder / f"grades-edited-{number}.csv" for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()
