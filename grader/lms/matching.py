"""Who is who: the one matcher behind the roster, export, adjustments and pins.

An id is only compared with ids of its own kind, and what could be two students is nobody.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from typing import Generic, NamedTuple, TypeVar

from grader.lms import ids
from grader.lms.gradebook import Row
from grader.lms.submission import Submission
from grader.results import Student
from grader.support.sheets import plain_id, without_zeros

Person = TypeVar("Person", Submission, Student)
Clue = tuple[str, str]  # a kind of id, and the id
Basis = Enum("Basis", "ID LOST_ZEROS TEAM NAME")

_STUDENT_NUMBER = re.compile(r"\d{5,}")
_PERSONAL = (*ids.CAMPUS, ids.ROSTER_ID, ids.GITHUB, ids.BLACKBOARD_USERNAME)
# If both sides have one of these, the first such settles whether they are the same person.
_DECISIVE = (ids.CANVAS_ID, ids.MOODLE_PARTICIPANT, ids.BRIGHTSPACE_ID, ids.BLACKBOARD_USERNAME, ids.STUDENT_NUMBER)


def _exact(id: str) -> str:
    return plain_id(id).casefold()


def _loose(id: str) -> str:
    return without_zeros(_exact(id))


def bare_name(name: str) -> str:
    """A name without the letter case, spaces and signs that LMSs drop from file names."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in letters if unicodedata.category(letter)[0] in "LMN") or letters.strip()


def lasting_ids(person: Submission | Student) -> list[str]:
    """Gives the ids that a student has in every assignment of a course. A number is the same under any kind."""
    campus = [person.id, *(id for kind, id in person.identifiers.items() if kind in _PERSONAL)]
    own = [
        f"{kind} {_exact(id)}" for kind in (ids.CANVAS_ID, ids.BRIGHTSPACE_ID) if (id := person.identifiers.get(kind))
    ]
    return list(dict.fromkeys([*own, *(f"id {_exact(id)}" for id in campus if id)]))


def _words(name: str) -> tuple[str, ...]:
    """The family name may come first or last."""
    return tuple(sorted(filter(None, map(bare_name, re.split(r"[\s,_]+", name)))))


class _Index:
    """Finds people by id. It answers with their places in the list that it was given."""

    def __init__(self, people: Iterable[Mapping[str, str]]) -> None:
        self._exact: dict[Clue, set[int]] = defaultdict(set)
        self._loose: dict[Clue, set[int]] = defaultdict(set)
        for place, known in enumerate(people):
            for kind, id in known.items():
                if id:
                    self._exact[kind, _exact(id)].add(place)
                    self._loose[kind, _loose(id)].add(place)

    def exactly(self, clues: Iterable[Clue]) -> set[int]:
        return {place for kind, id in clues for place in self._exact[kind, _exact(id)]}

    def ignoring_zeros(self, clues: Iterable[Clue]) -> set[int]:
        return {place for kind, id in clues for place in self._loose[kind, _loose(id)]}


class Named(NamedTuple):
    """Whom a typed id means. Several `students` are a team or else an ambiguity."""

    students: list[Submission]
    is_team: bool
    lookalikes: list[Submission]  # all that it could mean if it has lost leading zeros

    @property
    def is_ambiguous(self) -> bool:
        return len(self.students) > 1 and not self.is_team


class Lookup:
    """Finds the students whom a TA means by an id, typed without its kind."""

    def __init__(self, students: Sequence[Submission]) -> None:
        self._students = students
        self._index = _Index(each.identifiers | {"report": each.id, "shared": each.team} for each in students)

    def named(self, typed: str) -> Named:
        personal = [(kind, typed) for kind in ("report", *_PERSONAL)]
        people = self._index.exactly(personal)
        members = self._index.exactly([("shared", typed), (ids.TEAM, typed)])
        could_have_lost_zeros = _loose(typed) == _exact(typed)
        lookalikes = self._index.ignoring_zeros(personal) if could_have_lost_zeros else set()
        found = self._at((people | members) or lookalikes)
        is_team = bool(members) and not people and len({each.team for each in found}) == 1
        return Named(found, is_team, [] if is_team else self._at(lookalikes))

    def _at(self, places: set[int]) -> list[Submission]:
        return [self._students[place] for place in sorted(places)]


class Match(NamedTuple, Generic[Person]):
    """`rows` are surely this person's: one, or one for each member of a team. `refused` ones fit, but not surely."""

    person: Person
    rows: list[Row]
    refused: list[Row]
    basis: Basis


def match(people: Sequence[Person], rows: Sequence[Row], *, is_roster: bool = False) -> list[Match[Person]]:
    """One match for each person, in order. A roster is the TA's own word on who is who, so it is trusted further."""
    table = _Table(rows, is_roster)
    taken = {place for person in people for place in table.by_id(person)}
    candidates = [table.candidates(person, taken) for person in people]
    claims = Counter(place for places, _ in candidates for place in places)
    matches = []
    for person, (places, basis) in zip(people, candidates, strict=True):
        fitting = {place: rows[place] for place in sorted(places)}
        # Moodle's default group is no team. Only with a roster can a person decide for each member.
        is_crowd = ids.WHOLE_TEAM in person.identifiers and len(fitting) > 1 and not is_roster
        is_sure = _is_sure(person, list(fitting.values()), basis) and not is_crowd
        own = [row for place, row in fitting.items() if is_sure and claims[place] == 1]
        matches.append(Match(person, own, [row for row in fitting.values() if row not in own], basis))
    return matches


def unclaimed(rows: Sequence[Row], matches: Sequence[Match[Person]]) -> list[Row]:
    claimed = {row.place for each in matches for row in each.rows + each.refused}
    return [row for row in rows if row.place not in claimed]


class _Table:
    """The rows of a roster or a gradebook, ready to be searched."""

    def __init__(self, rows: Sequence[Row], is_roster: bool) -> None:
        self._rows, self._is_roster = rows, is_roster
        self._index = _Index(row.ids for row in rows)
        self._kinds = {kind for row in rows for kind in row.ids}
        self._teams: dict[str, set[int]] = defaultdict(set)
        self._names: dict[tuple[str, ...], set[int]] = defaultdict(set)
        for place, row in enumerate(rows):
            if bare_name(row.team):
                self._teams[bare_name(row.team)].add(place)
            if row.name:
                self._names[_words(row.name)].add(place)

    def candidates(self, person: Person, taken: set[int]) -> tuple[set[int], Basis]:
        """The rows that the surest sign points to. A guess never takes a row that an id has `taken`."""
        guessed = self._index.ignoring_zeros(self._clues(person)) - taken
        own, team = self.by_id(person), self._members(_team_name(person))
        signs = [
            (team if own <= team else set(), Basis.TEAM),  # Canvas puts one member's id on a team's files
            (own, Basis.ID),
            (self._without_strangers(person, guessed), Basis.LOST_ZEROS),
            (self._members(person.id if _is_named_by_folder(person) else ""), Basis.TEAM),
            (self._index.ignoring_zeros(_numbers_within(person)), Basis.ID),
            (self._namesakes(person), Basis.NAME),
        ]
        return next((sign for sign in signs if sign[0]), (set(), Basis.ID))

    def by_id(self, person: Person) -> set[int]:
        return self._without_strangers(person, self._index.exactly(self._clues(person)))

    def _clues(self, person: Person) -> list[Clue]:
        known = person.identifiers
        clues = list(known.items())
        if ids.ROSTER_ID in known:
            clues += [(kind, known[ids.ROSTER_ID]) for kind in ids.CAMPUS if kind not in known]
        has_own_column = known.keys() & ids.LMS_NUMBERS & self._kinds
        if not has_own_column and ids.GITHUB not in known:
            clues.append((ids.ROSTER_ID, person.id))
        if _is_named_by_folder(person) or (self._is_roster and ids.BLACKBOARD_USERNAME in known):
            clues += [(kind, person.id) for kind in _PERSONAL]
        return clues

    def _without_strangers(self, person: Person, places: set[int]) -> set[int]:
        """Moodle numbers a team's folder as it does a student's. Where there are teams, the name tells which it is."""
        if ids.MOODLE_PARTICIPANT not in person.identifiers or ids.TEAM in person.identifiers:
            return places
        if not self._teams or not person.name:
            return places
        folder = bare_name(person.name)
        return {place for place in places if _ends_with_name(folder, self._rows[place])}

    def _members(self, team: str) -> set[int]:
        """Of `Team 1.1` and `Team 11`, the one that is spelled as asked."""
        members = self._teams.get(bare_name(team), set())
        return {place for place in members if self._rows[place].team == team} or members

    def _namesakes(self, person: Person) -> set[int]:
        """The download and the gradebook of Brightspace, and those of Moodle, have only the name in common."""
        found = self._names.get(_words(person.name), set()) if self._is_roster else set()
        rows = {place: self._rows[place] for place in found}
        if ids.BRIGHTSPACE_ID in person.identifiers:
            return {place for place, row in rows.items() if ids.BRIGHTSPACE_ID not in row.ids}
        if ids.MOODLE_PARTICIPANT in person.identifiers:
            unnumbered = {place for place, row in rows.items() if ids.MOODLE_PARTICIPANT not in row.ids}
            return {place for place in unnumbered if rows[place].is_in_moodle_gradebook}
        return set()


def _ends_with_name(folder: str, row: Row) -> bool:
    """Older Moodles give each member a folder, with the team's name before their own."""
    return bool(row.name) and folder.endswith(bare_name(row.name))


def _is_named_by_folder(person: Person) -> bool:
    """Only then can the id in the report be an id of any kind."""
    return person.identifiers.keys() <= set(ids.CAMPUS)


def _team_name(person: Person) -> str:
    """An LMS writes a team's name where it would write a student's."""
    known = person.identifiers
    if ids.TEAM in known:  # a single member
        return ""
    if known.keys() & ids.LMS_NUMBERS:
        return person.name
    return known.get(ids.WHOLE_TEAM) or known.get(ids.BLACKBOARD_USERNAME, "")


def _numbers_within(person: Person) -> list[Clue]:
    """As in the folder `20990001_name`, or where the LMS adds the number to the name."""
    known = person.identifiers
    if known.keys() & {ids.STUDENT_NUMBER, ids.GITHUB, ids.TEAM, ids.WHOLE_TEAM}:
        return []
    text = person.name if known.keys() & ids.LMS_NUMBERS else f"{person.id} {person.name}"
    kinds = ids.STUDENT_NUMBER, ids.LOGIN, ids.ROSTER_ID
    return [(kind, number) for number in _STUDENT_NUMBER.findall(text) for kind in kinds]


def _is_sure(person: Person, rows: list[Row], basis: Basis) -> bool:
    if basis is Basis.TEAM:
        return len({row.team for row in rows}) == 1
    return len(rows) == 1 and not _contradicts(person, rows[0])


def _contradicts(person: Person, row: Row) -> bool:
    for kind in _DECISIVE:
        if person.identifiers.get(kind) and kind in row.ids:
            return _loose(person.identifiers[kind]) != _loose(row.ids[kind])
    return False
