"""What a course's folder remembers from run to run, of things that cannot say it themselves.

A cell of the adjustments file does not say what it was typed for, so it belongs to the work that it was first used on.
"""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.course.ground import Ground, Terms
from grader.course.settings import PRIVATE_FOLDER
from grader.support.errors import InputError
from grader.support.output_folder import PRIVATE, make_ignored, write_atomically

_FILE = "ledger.json"


class Ledger(Struct):
    cells: dict[str, dict[str, Ground]] = {}  # by the name of the adjustments file, then by `Cell.id`
    bare_actions: dict[str, Ground] = {}  # for decisions that do not state their ground, by action and student
    actions: set[str] = set()  # every decision that has been seen, so that a lost file is missed
    classes: list[set[str]] = []  # who has been graded together, and so cannot be one student
    work: dict[str, dict[str, dict[str, str]]] = {}  # the files last graded: by settings file, sheet and owner

    def note_class(self, owners: set[str]) -> None:
        if not any(owners <= known for known in self.classes):
            self.classes = [known for known in self.classes if not known <= owners] + [owners]

    def work_under(self, terms: Terms) -> dict[str, str]:
        return self.work.setdefault(terms.settings, {}).setdefault(terms.sheet, {})

    def other_sheets(self, terms: Terms, files: dict[str, str]) -> set[str]:
        """Gives the sheets under which at least half of these students had other files, as for another assignment."""
        others = set()
        for sheet, work in self.work.get(terms.settings, {}).items():
            is_changed = [work[owner] != files[owner] for owner in work.keys() & files.keys()]
            if sheet != terms.sheet and any(is_changed) and 2 * sum(is_changed) >= len(is_changed):
                others.add(sheet)
        return others

    def classmates_of(self, owner: str) -> set[str]:
        return set[str]().union(*(known for known in self.classes if owner in known))


def read_ledger(course_folder: Path, reports: list[Path]) -> Ledger | None:
    """Reads the course's own ledger, or else the copy in one of its reports."""
    for path in course_folder / PRIVATE_FOLDER / _FILE, *(report / PRIVATE / _FILE for report in reports):
        try:
            return msgspec.json.decode(path.read_bytes(), type=Ledger)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except msgspec.MsgspecError as error:
            raise InputError(f"{path} is damaged ({error}). Restore it, or delete it.") from None
    return None


def write_ledger(ledger: Ledger, course_folder: Path, report: Path) -> None:
    content = msgspec.json.encode(ledger, order="deterministic")
    write_atomically(report / PRIVATE / _FILE, content)
    private = course_folder / PRIVATE_FOLDER
    if ledger.cells or ledger.actions or (private / _FILE).exists():
        with suppress(OSError):  # the course's folder may be read-only, and the report has a copy
            make_ignored(private)
            write_atomically(private / _FILE, content)
