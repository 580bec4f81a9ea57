"""The decision files: one to a reviewer, one action to a line, only ever added to. docs/review.md gives the format."""

import hashlib
import os
import re
from collections import defaultdict
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader.course.rubric import Rubric
from grader.support.errors import InputError

FOLDER, FORMAT = "mazegrade-decisions", 1
CLASS = ""  # the `student` of a decision that is about no one student
_CUT_SHORT = b" #cut-short"
# Both sides of a conflict in git are wanted, so its markers can be passed over.
_GIT_MARKERS = (b"<<<<<<<", b"=======", b"|||||||", b">>>>>>>")

What = Literal[
    "part", "rubric", "adjust", "override", "days-late", "accept", "choose", "edit",
    "comment", "line", "note", "seen", "apart", "item", "ring",
]  # fmt: skip
Subject = tuple[What, str]


class Change(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A value for the subject that `student`, `what` and `key` name."""

    what: What
    student: str = CLASS
    key: str = ""
    number: float | None = None
    text: str = ""
    file: str = ""
    line: int = 0
    source: str = ""
    withdrawn: bool = False
    files: str = ""  # the fingerprint of what the student had handed in
    under: float | None = None  # the score that was overridden or accepted
    replaces: tuple[str, ...] = ()  # the actions on this subject that the reviewer had seen

    def __post_init__(self) -> None:
        needs_number = self.what in ("part", "adjust", "override", "days-late", "edit", "item")
        if needs_number and self.number is None and not self.withdrawn:
            raise ValueError(f"`{self.what}` needs a number")

    @property
    def value(self) -> object:
        return None if self.withdrawn else (self.number, self.text, self.file, self.line, self.source)


class Action(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One thing that a reviewer did. It counts whole or not at all."""

    format: int
    id: str
    by: str
    at: str
    seed: str = ""
    changes: tuple[Change, ...] = ()
    group: str = ""
    undoes: tuple[str, ...] = ()
    only: str = ""  # the one student for whom they are undone

    @property
    def is_undo(self) -> bool:
        """Whether it is only an undo. Taking a member out of a group undoes too, but is a decision."""
        return bool(self.undoes) and not self.only


class Made(Struct, frozen=True):
    action: Action
    change: Change


class _Versioned(Struct):
    format: int


def seed_mark(seed: str | None) -> str:
    """Tells two seeds apart without giving either away."""
    return hashlib.sha256(f"mazegrade seed {seed}".encode()).hexdigest()[:8] if seed else "none"


class Journal:
    """What all the files hold. No clock and no order of files has a say in what stands."""

    def __init__(self, course_folder: Path) -> None:
        self.folder = course_folder / FOLDER
        self.actions: dict[str, Action] = {}  # in the order of reading
        self.cut_short: set[str] = set()  # the names of files whose last line is unfinished
        self._made: dict[str, dict[Subject, list[Made]]] = defaultdict(lambda: defaultdict(list))
        self._undoers: dict[str, list[Action]] = defaultdict(list)
        self._versions: dict[Path, tuple[int, int]] = {}
        self._lines: set[bytes] = set()
        self._rubric: tuple[int, Rubric] = 0, Rubric({})  # with the number of actions that it was made from
        self.refresh()

    def refresh(self) -> None:
        """Reads what has been added since."""
        for path in sorted(self.folder.glob("[!.]*.jsonl")):
            status = path.stat()
            version = status.st_size, status.st_mtime_ns
            if self._versions.get(path) != version:
                self._read(path)
                self._versions[path] = version

    def append(self, action: Action, writer: str) -> None:
        """It is on the disk when this returns."""
        self.folder.mkdir(exist_ok=True)
        path = self.folder / (re.sub(r"[^\w@-]", "_", writer)[:60] + ".jsonl")
        with path.open("a+b") as file:
            file.seek(0)
            unfinished = file.read().rpartition(b"\n")[2]
            ending = b"\n" if _is_json(unfinished) else _CUT_SHORT + b"\n"
            file.write((ending if unfinished else b"") + msgspec.json.encode(action) + b"\n")
            file.flush()
            os.fsync(file.fileno())
        if path not in self._versions:
            _sync_folders(self.folder, self.folder.parent)
        self.refresh()

    def strangers(self, known: set[str]) -> set[str]:
        """The ids that have decisions, besides the `known` ones."""
        return set(filter(self.standing, self._made.keys() - known - {CLASS}))

    def history(self, student: str, subject: Subject) -> list[Made]:
        return self._made.get(student, {}).get(subject, [])

    @property
    def rubric(self) -> Rubric:
        if self._rubric[0] != len(self.actions):
            self._rubric = len(self.actions), Rubric(self._standing_by_key(CLASS))
        return self._rubric[1]

    def with_twins(self, change: Change) -> list[Change]:
        """Gives the changes to write for `change`, so that it reaches every rubric item with the same words."""
        others = [replace(change, key=key) for key in self.rubric.twins(change.key) if key != change.key]
        if change.what == "item":
            return [change, *others]
        if change.what == "rubric":
            given = [other for other in others if self.history(change.student, ("rubric", other.key))]
            return [change, *(replace(other, withdrawn=True) for other in given)]
        return [change]

    def standing(self, student: str) -> dict[Subject, list[Made]]:
        """For each subject, its value. Several values are a conflict: none was made in sight of the others."""
        return self.rubric.merged(self._standing_by_key(student))

    def _standing_by_key(self, student: str) -> dict[Subject, list[Made]]:
        standing = {}
        for subject, history in self._made.get(student, {}).items():
            live = [made for made in history if not self.is_undone(made.action, student)]
            replaced = {id for made in live for id in made.change.replaces}
            last = sorted((made for made in live if made.action.id not in replaced), key=_age)
            values = list({made.change.value: made for made in last}.values())
            values.sort(key=lambda made: not made.change.withdrawn)  # so the last one has a value to show
            if values and not values[-1].change.withdrawn and not all(map(self._is_unused, values)):
                standing[subject] = values
        return dict(sorted(standing.items(), key=lambda pair: min(map(_age, self.history(student, pair[0])))))

    def _is_unused(self, made: Made) -> bool:
        """Whether this is an item that an undo kept for others, and that no student was given."""
        if not made.action.is_undo:
            return False
        given = (mark for student in self._made for mark in self.history(student, ("rubric", made.change.key)))
        return all(mark.change.withdrawn or self.is_undone(mark.action, mark.change.student) for mark in given)

    def is_undone(self, action: Action, student: str = CLASS) -> bool:
        undoers = self._undoers.get(action.id, ())
        return any(each.only in ("", student) and not self.is_undone(each) for each in undoers)

    def concerns(self, action: Action) -> set[str]:
        """The students whose decisions it changes."""
        undone = [self.concerns(self.actions[id]) for id in action.undoes if id in self.actions]
        return {change.student for change in action.changes}.union(*undone)

    def with_other_seeds(self, seed: str | None) -> list[str]:
        """The reviewers whose last action was made with other hidden cases."""
        marks = {action.by: action.seed for action in sorted(self.actions.values(), key=lambda action: action.at)}
        return sorted(by for by, mark in marks.items() if mark and mark != seed_mark(seed))

    def _read(self, path: Path) -> None:
        lines = path.read_bytes().removeprefix(b"\xef\xbb\xbf").split(b"\n")
        self.cut_short.discard(path.name)
        for number, line in enumerate(map(bytes.strip, lines), 1):
            if not line or line in self._lines or line.endswith(_CUT_SHORT) or line.startswith(_GIT_MARKERS):
                continue
            if number == len(lines) and not _is_json(line):
                self.cut_short.add(path.name)
                continue
            self._add(_decoded(line, f"{path}, line {number}"), f"{path}, line {number}")
            self._lines.add(line)

    def _add(self, action: Action, place: str) -> None:
        if action.id in self.actions:
            if self.actions[action.id] != action:
                raise InputError(f"{place}: another action has the id {action.id}, so one of the two was edited")
            return
        self.actions[action.id] = action
        for change in action.changes:
            self._made[change.student][change.what, change.key].append(Made(action, change))
        for id in action.undoes:
            self._undoers[id].append(action)


def _age(made: Made) -> tuple[str, str]:
    return made.action.at, made.action.id


def _is_json(line: bytes) -> bool:
    try:
        msgspec.json.decode(line.removeprefix(b"\xef\xbb\xbf"))
    except (msgspec.MsgspecError, UnicodeError):
        return False
    return True


def _decoded(line: bytes, place: str) -> Action:
    """A line that cannot be read stops everything, since it may hold someone's points."""
    try:
        if msgspec.json.decode(line, type=_Versioned).format != FORMAT:
            raise InputError(f"{place}: this decision was made with a later mazegrade. Install that one.")
        return msgspec.json.decode(line, type=Action)
    except (msgspec.MsgspecError, UnicodeError) as error:
        raise InputError(f"{place}: this decision is damaged ({error}). Restore the file, or mend the line.") from None


def _sync_folders(*folders: Path) -> None:
    """A new file survives a power cut only once its folder is written too. Windows cannot open a folder."""
    for folder in folders if os.name == "posix" else ():
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
