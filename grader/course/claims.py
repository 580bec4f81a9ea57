"""Which of the decisions that bear on a student count, and which wait for a person because their ground has moved."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from grader.course.adjustments import Cell, with_cells
from grader.course.decisions import Decisions
from grader.course.finalize import passes_maximum, score_under_override
from grader.course.ground import Ground, change_of_assignment, misfit, movement, present_name
from grader.course.journal import Change
from grader.course.settings import Course
from grader.results import MOVED, Student
from grader.support.messages import Message, message
from grader.support.sheets import number

_WITHOUT_GROUND = ("note", "seen", "apart", "line", "counts")


class Claim(Struct, frozen=True):
    """A decision that bears on a student, and what it was made on.

    `change` is where it is kept or dropped in the journal. For a `cell` of the adjustments file, that is a `row`.
    """

    change: Change
    ground: Ground
    item: Change | None = None  # of the rubric
    cell: Cell | None = None
    is_dropped: bool = False
    doubt: Message | None = None  # why it may be another student's
    is_keepable: bool = True

    @property
    def subject(self) -> tuple[str, str]:
        return (self.cell.what, self.cell.key) if self.cell else (self.change.what, self.change.key)

    @property
    def number(self) -> float | None:
        if self.cell:
            return self.cell.value if isinstance(self.cell.value, int | float) else None
        return (self.item or self.change).number


class Moved(NamedTuple):
    """A decision that waits for a person, with the changes that keep it or drop it. `keep` is empty if it cannot be."""

    id: str
    reason: Message
    keep: list[Change]
    drop: list[Change]


class Scales(NamedTuple):
    """Weighs the claims on one student against the ground as it is now. `given` holds all that is no claim.

    `other_sheets` are those of other assignments, for which the student may have handed in these very files.
    """

    scored: Student
    course: Course
    now: Ground
    given: Decisions
    other_sheets: set[str]

    def weigh(self, claims: Sequence[Claim]) -> tuple[Decisions, list[Moved]]:
        """Gives the decisions that count, and those that wait."""
        causes = [self._cause(claim) for claim in claims]
        standing = [claim for claim, cause in zip(claims, causes, strict=True) if not cause]
        if passes_maximum(self.scored, self.course, self._decisions(standing)):
            causes = [cause or self._risen(claim) for claim, cause in zip(claims, causes, strict=True)]
            standing = [claim for claim, cause in zip(claims, causes, strict=True) if not cause]
        moved = [self._moved(claim, cause, claims) for claim, cause in zip(claims, causes, strict=True) if cause]
        decisions = self._decisions(standing)
        unsettled = [*decisions.marks.unsettled, *(waiting.reason for waiting in moved)]
        return replace(decisions, marks=replace(decisions.marks, unsettled=unsettled)), moved

    def _decisions(self, claims: Sequence[Claim]) -> Decisions:
        counted = [claim for claim in claims if not claim.is_dropped]
        changes = [claim.change for claim in counted if not claim.cell]
        items = [claim.item for claim in counted if claim.item]
        decisions = with_cells(self.given, [claim.cell for claim in counted if claim.cell])
        return replace(decisions, marks=replace(decisions.marks, changes=changes, items=items))

    def _cause(self, claim: Claim) -> Message | None:
        what, key = claim.subject
        if what in _WITHOUT_GROUND and not claim.doubt:
            return None
        if claim.is_dropped:  # if it waited again at every change, keeping all would bring it back
            return change_of_assignment(claim.ground, self.now)
        if cause := claim.doubt or movement(what, key, claim.ground, self.now):
            return cause
        if claim.ground.terms.sheet in self.other_sheets:
            return message("moved.class")
        task = self.scored.tasks.get(key)
        if what == "accept" and task and task.needs_review and task.score not in (None, claim.change.under):
            return message("moved.as-run", now=number(task.score or 0))
        return misfit(what, key, claim.number, self.now.terms)

    def _risen(self, claim: Claim) -> Message | None:
        """A bonus that passed the maximum when it was given was meant to."""
        is_bonus = claim.subject[0] in ("adjust", "rubric") and (claim.number or 0) > 0 and not claim.is_dropped
        then, now = claim.ground.earned or 0, self.now.earned or 0
        return message("moved.bonus", then=number(then), now=number(now)) if is_bonus and now > then else None

    def _moved(self, claim: Claim, cause: Message, claims: Sequence[Claim]) -> Moved:
        what, key = claim.subject
        value = "" if claim.number is None else f" ({number(claim.number)})"
        names = {**name_of(what, claim.item.text if claim.item else key), "value": value}
        place = {"file": claim.cell.file, "line": claim.cell.line} if claim.cell else {}
        where = "moved.in-file" if claim.cell else "moved.at-desk"
        reason = message(MOVED, where_word=where, cause_word=cause.id, **names, **place, **cause.values)
        change = replace(claim.change, student=self.now.owner, files=self.now.files, replaces=())
        id = f"{change.what}:{change.key}"
        if claim.cell:
            keep = [replace(change, text="keep", under=self.now.earned)] if claim.is_keepable else []
            return Moved(id, reason, keep, [replace(change, text="drop")])
        drop = [Change(change.what, change.student, change.key, withdrawn=True)]
        name = present_name(what, key, claim.ground.terms, self.now.terms)
        if misfit(what, name, claim.number, self.now.terms) or not claim.is_keepable:
            return Moved(id, reason, [], drop)
        keep = [replace(change, key=name, under=self._under(what, name, claims))]
        if name != key:
            keep += drop
        if claim.item and claim.ground.terms.settings != self.now.terms.settings:
            keep.append(replace(claim.item, replaces=()))
        return Moved(id, reason, keep, drop)

    def _under(self, what: str, key: str, claims: Sequence[Claim]) -> float | None:
        if what in ("accept", "override") and key:
            return self.scored.tasks[key].score
        if what == "override":
            return score_under_override(self.scored, self.course, self._decisions(claims))
        return self.now.earned if what in ("adjust", "rubric") else None


def name_of(what: str, key: str) -> dict[str, str]:
    """Gives the values with which a sentence names a decision."""
    return {"what_word": "decision.total" if (what, key) == ("override", "") else f"decision.{what}", "key": key}


def earned(scored: Student) -> float:
    """Gives what the tasks earned as they ran."""
    return round(sum(task.score or 0.0 for task in scored.tasks.values()), 2)
