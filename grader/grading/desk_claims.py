"""The decisions of the review desk that bear on each piece of work."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from grader.course.claims import Claim, name_of
from grader.course.ground import Ground
from grader.course.journal import LAPSING, Change, Journal, Made, Subject, is_stale
from grader.grading.earlier import Earlier
from grader.grading.heirs import Heirs
from grader.grading.reruns import Rerun
from grader.support.messages import Message, message

_WITHOUT_BEARING = ("note", "seen", "apart")
_ON_A_CELL = "row"  # it is weighed with its cell, and is no claim by itself


class Found(NamedTuple):
    """A conflict withholds the score. A flag only asks for another look."""

    claims: list[Claim]
    conflicts: list[Message]
    flags: list[Message]
    lapsed: list[Change]


class _Source(NamedTuple):
    """Decisions that stand under another id or another settings file, and may be meant for this work."""

    journal: Journal
    owner: str
    rivals: int = 0  # the other students for whom they may be meant


class DeskClaims:
    def __init__(self, journal: Journal, files: dict[str, str], heirs: Heirs, earlier: Earlier) -> None:
        """`files` is the fingerprint of each owner's work."""
        self._journal, self._files, self._earlier = journal, files, earlier
        self._others = journal.of_other_settings()
        self._inherited: dict[str, list[_Source]] = defaultdict(list)
        self.unclaimed: list[str] = []
        for stranger in sorted(journal.strangers(set(files))):
            marked = {values[-1].change.files for values in journal.standing(stranger).values()}
            owners = set[str]().union(*(heirs.of(stranger, fingerprint) for fingerprint in marked))
            for owner in owners:
                self._inherited[owner].append(_Source(journal, stranger, len(owners) - 1))
            if not owners:
                self.unclaimed.append(stranger)

    def rerun(self, owner: str) -> Rerun:
        """Gives the files that were chosen or edited for this very work."""
        standing = self._journal.standing(owner).values()
        changes = [values[0].change for values in standing if len(values) == 1]
        fresh = [change for change in changes if not is_stale(change, self._files[owner])]
        chosen = {change.key: change.file for change in fresh if change.what == "choose"}
        return Rerun(chosen, {change.key: change.source for change in fresh if change.what == "edit"})

    def on(self, now: Ground) -> Found:
        found = Found([], [], [], [])
        for (what, key), values in self._journal.standing(now.owner).items():
            item = self._journal.rubric.values.get(key, []) if what == "rubric" else []
            if what == _ON_A_CELL or (what == "rubric" and not item):
                continue
            name = name_of(what, item[-1].change.text if item else key)
            if len(values) > 1 or len(item) > 1:
                reviewers = ", ".join(sorted({made.action.by for made in (values if len(values) > 1 else item)}))
                conflict = message("flag.conflict", reviewers=reviewers, **name)
                (found.flags if what in _WITHOUT_BEARING else found.conflicts).append(conflict)
            elif what in LAPSING and is_stale(values[0].change, now.files):
                found.lapsed.append(values[0].change)
                if what not in _WITHOUT_BEARING:
                    found.flags.append(message("flag.lapsed", **name))
            else:
                made = values[0]
                found.claims.append(Claim(made.change, self._ground(made, now), item[0].change if item else None))
        found.claims.extend(self._borrowed(now))
        return found

    def _ground(self, made: Made, now: Ground) -> Ground:
        """A decision that does not state all of its ground belongs to the one on which it was first used."""
        terms, change = made.action.terms, made.change
        if terms and change.files:
            return Ground(terms, change.student, change.files, change.under)
        if is_stale(change, now.files):
            return Ground(now.terms, change.student, change.files)
        first = self._earlier.first_use_of_action(f"{made.action.id} {change.student}", change.files, now)
        return replace(first, terms=terms or first.terms)

    def _borrowed(self, now: Ground) -> Iterator[Claim]:
        """Gives the decisions from elsewhere, until something is decided here on the same subject."""
        sources = [*self._inherited.get(now.owner, ()), *(_Source(other, now.owner) for other in self._others)]
        for source in sources:
            for subject, values in source.journal.standing(source.owner).items():
                if subject[0] in (*_WITHOUT_BEARING, _ON_A_CELL) or self._is_decided(now.owner, subject):
                    continue
                claims = (self._claim_from(source, made, now) for made in values if not made.change.withdrawn)
                yield from filter(None, claims)

    def _claim_from(self, source: _Source, made: Made, now: Ground) -> Claim | None:
        change, terms = made.change, made.action.terms
        item = source.journal.rubric.values.get(change.key) if change.what == "rubric" else None
        if (change.what == "rubric" and not item) or (change.what in LAPSING and is_stale(change, now.files)):
            return None
        if source.journal is self._journal:
            doubt = message("moved.ids" if source.rivals else "moved.id", owner=source.owner)
        elif terms and self._is_likely_ours(source.journal, made, now):
            doubt = message("moved.settings", settings=terms.settings)
        else:
            return None
        ground = Ground(terms or now.terms, change.student, change.files, change.under)
        return Claim(change, ground, item[-1].change if item else None, doubt=doubt, is_keepable=not source.rivals)

    def _is_likely_ours(self, other: Journal, made: Made, now: Ground) -> bool:
        """Another settings file is another assignment, unless two signs say that it was only copied or renamed."""
        has_same_tasks = bool(made.action.terms and made.action.terms.tasks.keys() & now.terms.tasks.keys())
        is_gone = not (other.folder.parent / other.settings).exists()
        return has_same_tasks + is_gone + (made.change.files == now.files) >= 2

    def _is_decided(self, owner: str, subject: Subject) -> bool:
        return any(not self._journal.is_undone(made.action, owner) for made in self._journal.history(owner, subject))
