"""The cells of the adjustments file that bear on each student."""

from collections import defaultdict
from collections.abc import Iterator

from grader.course.adjustments import Adjustments, Cell
from grader.course.claims import Claim
from grader.course.ground import Ground, Terms
from grader.course.journal import Change, Journal
from grader.grading.cache import digest
from grader.grading.earlier import Earlier
from grader.grading.heirs import Heirs
from grader.lms.matching import Lookup, Named
from grader.lms.submission import Submission
from grader.support.errors import InputError
from grader.support.messages import Message, message


class CellClaims:
    """`cells` and `doubts` go by the id in the report. `notes` are for the TA, about the class as a whole."""

    def __init__(self, adjustments: Adjustments, students: Lookup, journal: Journal, earlier: Earlier) -> None:
        self._adjustments, self._journal, self._earlier = adjustments, journal, earlier
        self.cells: dict[str, dict[tuple[str, str], Cell]] = defaultdict(dict)
        self.doubts: dict[str, list[Message]] = defaultdict(list)
        self.notes: list[Message] = []
        self._unused: list[Cell] = []
        self._inherited: dict[str, list[tuple[Cell, int]]] = defaultdict(list)  # with the number of other heirs
        self._assign(students)

    def find_heirs(self, heirs: Heirs, owners: set[str], terms: Terms) -> None:
        """Follows the rows that named a student before, and name nobody now."""
        for cell in self._unused:
            first = self._earlier.first_use_of_cell(cell, Ground(terms))
            if not first.owner or first.terms.settings != terms.settings:
                continue
            found = {first.owner} & owners or heirs.of(first.owner, first.files)
            for owner in found:
                self._inherited[owner].append((cell, len(found) - 1))

    def on(self, student: Submission, now: Ground) -> Iterator[Claim]:
        for cell in self.cells.get(student.id, {}).values():
            yield self._claim(cell, now)
        for cell, rivals in self._inherited.get(student.owner, ()):
            doubt = message("moved.ids" if rivals else "moved.id", owner=cell.student)
            yield self._claim(cell, now, doubt, is_keepable=not rivals and not student.team)

    def _claim(self, cell: Cell, now: Ground, doubt: Message | None = None, is_keepable: bool = True) -> Claim:
        """A cell that someone has kept or dropped stands on the ground of that decision."""
        first = self._earlier.first_use_of_cell(cell, now)
        change = Change("row", now.owner, digest(cell.id, first.terms, first.files)[:16])
        values = self._journal.standing(now.owner).get(("row", change.key), [])
        if len(values) > 1:
            doubt = message("moved.disputed")
        elif values and (terms := values[0].action.terms):
            settled = values[0].change
            ground = Ground(terms, now.owner, settled.files, settled.under)
            return Claim(change, ground, cell=cell, is_dropped=settled.text == "drop")
        return Claim(change, first, cell=cell, doubt=doubt, is_keepable=is_keepable)

    def _assign(self, students: Lookup) -> None:
        """Teams' rows go first, so that a member's own row can replace their cells."""
        path, rows = self._adjustments.path, self._adjustments.rows
        owners = {line: students.named(cells[0].student) for line, cells in rows.items()}
        first_lines: dict[tuple[str, bool], int] = {}
        mistakes = []
        for line in sorted(owners, key=lambda line: not owners[line].is_team):
            named, typed = owners[line], rows[line][0].student
            self._note_doubts(named, file=path.name, line=line, id=typed)
            if not named.students or named.is_ambiguous:
                self._unused += rows[line]
                continue
            first = first_lines.setdefault((named.students[0].id, named.is_team), line)
            if first != line:
                mistakes.append(f"{path}, line {line}: {typed} already has a row, on line {first}")
            for student in named.students:
                self.cells[student.id] |= {(cell.what, cell.key): cell for cell in rows[line]}
        if mistakes:
            raise InputError("\n".join(mistakes))

    def _note_doubts(self, named: Named, **place: object) -> None:
        if not named.students:
            concerned, id = [], "adjustments.nobody"
        elif named.is_ambiguous:
            concerned, id = named.students, "adjustments.ambiguous"
        elif len(named.lookalikes) > 1:
            concerned, id = named.lookalikes, "adjustments.lookalike"
        else:
            return
        note = message(id, students=", ".join(student.id for student in concerned), **place)
        self.notes.append(note)
        for student in concerned:
            self.doubts[student.id].append(note)
