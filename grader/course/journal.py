"""The reviewers' decisions: actions that are only ever added to. docs/review.md gives the format."""

import hashlib
from collections import defaultdict
from copy import copy
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader.course.decision_files import FOLDER, append_line, lines_of, read_files
from grader.course.ground import Terms
from grader.course.rubric import Rubric
from grader.support.errors import InputError

FORMAT = 2
CLASS = ""  # the `student` of a decision that is about no one student
# These are about the very files that were looked at, so they lapse when others are handed in.
LAPSING = ("accept", "choose", "edit", "line", "seen", "counts")

What = Literal[
    "part", "rubric", "adjust", "override", "days-late", "accept", "choose", "edit",
    "comment", "line", "note", "seen", "apart", "item", "ring", "counts", "row",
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
    under: float | None = None  # the score that was overridden, accepted or added to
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
    terms: Terms | None = None

    @property
    def is_undo(self) -> bool:
        """Whether it is only an undo. Taking a member out of a group undoes too, but is a decision."""
        return bool(self.undoes) and not self.only


class Made(Struct, frozen=True):
    action: Action
    change: Change


class _Versioned(Struct):
    format: int


def is_stale(change: Change, files: str) -> bool:
    return bool(change.files) and change.files != files


def seed_mark(seed: str | None) -> str:
    """Tells two seeds apart without giving either away."""
    return hashlib.sha256(f"mazegrade seed {seed}".encode()).hexdigest()[:8] if seed else "none"


class Journal:
    """The decisions of the assignment whose settings file is called `settings`, and those that name no assignment.

    No clock and no order of files has a say in what stands.
    """

    def __init__(self, course_folder: Path, settings: str) -> None:
        self.folder = course_folder / FOLDER
        self.everything: dict[str, Action] = {}  # other assignments' too
        self.cut_short: set[str] = set()  # the names of files whose last line is unfinished
        self.has_shrunk = False  # an action that was read is no longer in any file
        self._contents: dict[Path, bytes] = {}
        self._decoded: dict[bytes, Action] = {}
        self._ids: dict[Path, set[str]] = {}
        self._start(settings)
        self.refresh()

    def _start(self, settings: str) -> None:
        self.settings = settings
        self.actions: dict[str, Action] = {}  # in the order of reading
        self._made: dict[str, dict[Subject, list[Made]]] = defaultdict(lambda: defaultdict(list))
        self._undoers: dict[str, list[Action]] = defaultdict(list)
        self._rubric: tuple[int, Rubric] = 0, Rubric({})  # with the number of actions that it was made from

    def refresh(self) -> None:
        """Reads what has been added since."""
        contents = read_files(self.folder)
        if contents != self._contents:
            self._ids = {
                path: self._ids[path] if self._contents.get(path) == content else self._read(path, content)
                for path, content in contents.items()
            }
            self._contents = contents
            self.has_shrunk = len(set[str]().union(*self._ids.values())) < len(self.everything)

    def append(self, action: Action, writer: str) -> None:
        """Saves an action. It is on the disk when this returns."""
        append_line(self.folder, writer, msgspec.json.encode(action))
        self.refresh()

    def with_only(self, ids: set[str], settings: str) -> "Journal":
        """Gives a view of what some of the actions come to. It does not follow the files."""
        view = copy(self)
        view._start(settings)
        for action in self.everything.values():
            if action.id in ids:
                view._index(action)
        return view

    def of_other_settings(self) -> list["Journal"]:
        """Gives a view for each other settings file under which something was decided."""
        names = {action.terms.settings for action in self.everything.values() if action.terms}
        return [self.with_only(set(self.everything), name) for name in sorted(names - {self.settings})]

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

    def _read(self, path: Path, content: bytes) -> set[str]:
        lines, is_cut_short = lines_of(path, content)
        (self.cut_short.add if is_cut_short else self.cut_short.discard)(path.name)
        for number, line in lines.items():
            if line not in self._decoded:
                place = f"{path}, line {number}"
                self._decoded[line] = self._add(_decoded(line, place), place)
        return {self._decoded[line].id for line in lines.values()}

    def _add(self, action: Action, place: str) -> Action:
        if action.id not in self.everything:
            self.everything[action.id] = action
            self._index(action)
        elif self.everything[action.id] != action:
            raise InputError(f"{place}: another action has the id {action.id}, so one of the two was edited")
        return action

    def _index(self, action: Action) -> None:
        if action.terms and action.terms.settings != self.settings:
            return
        self.actions[action.id] = action
        for change in action.changes:
            self._made[change.student][change.what, change.key].append(Made(action, change))
        for id in action.undoes:
            self._undoers[id].append(action)


def _age(made: Made) -> tuple[str, str]:
    return made.action.at, made.action.id


def _decoded(line: bytes, place: str) -> Action:
    """A line that cannot be read stops everything, since it may hold someone's points."""
    try:
        if msgspec.json.decode(line, type=_Versioned).format not in range(1, FORMAT + 1):
            raise InputError(f"{place}: this decision was made with a later mazegrade. Install that one.")
        return msgspec.json.decode(line, type=Action)
    except (msgspec.MsgspecError, UnicodeError) as error:
        advice = f"Restore the file or fix the line. If it holds no decisions, move it out of {FOLDER}/."
        raise InputError(f"{place}: this decision is damaged ({error}). {advice}") from None
