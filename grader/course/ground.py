"""What a decision was made on, and whether that has moved since. docs/review.md has the same rules as a table."""

from typing import Annotated

from msgspec import Meta, Struct

from grader.support.messages import Message, message
from grader.support.sheets import number

# These are a number of points out of the whole assignment's, unless they name a task or a part.
_IN_POINTS = ("part", "override", "adjust", "rubric", "edit")


class Terms(Struct, frozen=True, forbid_unknown_fields=True):
    """What the settings said of the assignment.

    `sheet` is a hash of its title and deadline, or of its tests if it has no deadline.
    """

    settings: Annotated[str, Meta(pattern=r"^[^/]+$")]
    tasks: dict[str, float]
    parts: dict[str, float] = {}
    sheet: str = ""

    def named_by(self, what: str, key: str) -> dict[str, float] | None:
        """Gives the tasks or the parts, if the key of such a decision is the name of one."""
        if what == "part":
            return self.parts
        return self.tasks if key and what in ("override", "accept", "choose") else None

    def most(self, what: str, key: str) -> float | None:
        """Gives the points that a decision's number is out of."""
        if what not in _IN_POINTS:
            return None
        named = self.named_by(what, key)
        return sum(self.tasks.values()) + sum(self.parts.values()) if named is None else named.get(key)

    def could_be(self, other: "Terms") -> bool:
        return self.settings == other.settings and bool(self.tasks.keys() & other.tasks.keys())


class Ground(Struct, frozen=True):
    """The terms, whose work it was, the fingerprint of its files, and what its tasks had earned."""

    terms: Terms
    owner: str = ""
    files: str = ""
    earned: float | None = None


def change_of_assignment(then: Ground, now: Ground) -> Message | None:
    """Says why this may be another assignment, and not the same one handed in again or given other points."""
    if then.terms.settings != now.terms.settings:
        return message("moved.settings", settings=then.terms.settings)
    if not then.terms.could_be(now.terms):
        return message("moved.tasks", tasks=", ".join(then.terms.tasks))
    if then.files != now.files and then.terms.sheet != now.terms.sheet:
        return message("moved.sheet")
    return None


def movement(what: str, key: str, then: Ground, now: Ground) -> Message | None:
    """Says how the ground under a decision has moved, if it has."""
    if then.files != now.files and what != "extension" and then.terms.could_be(now.terms):
        return message("moved.files")
    if cause := change_of_assignment(then, now):
        return cause
    before, after = then.terms.most(what, key), now.terms.most(what, key)
    if before is not None and after is not None and before != after:
        return message("moved.points", then=number(before), now=number(after))
    return None


def misfit(what: str, key: str, value: float | None, terms: Terms) -> Message | None:
    """Says why a decision cannot count under these terms, whoever keeps it."""
    named, most = terms.named_by(what, key), terms.most(what, key)
    if named is not None and key not in named:
        return message("moved.gone", name=key)
    if what in ("part", "override") and most is not None and not 0 <= (value or 0) <= most:
        return message("moved.too-high", most=number(most))
    return None


def present_name(what: str, key: str, then: Terms, now: Terms) -> str:
    """Follows a task or a part that was renamed: the only one that went is the only one that came."""
    before, after = then.named_by(what, key) or {}, now.named_by(what, key) or {}
    came = after.keys() - before.keys()
    return came.pop() if before.keys() - after.keys() == {key} and len(came) == 1 else key
