"""What earlier runs in a course's folder have left: the ledger, and their reports."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader.course.adjustments import Adjustments, Cell
from grader.course.ground import Ground, Terms
from grader.course.ledger import Ledger, read_ledger
from grader.grading.run import RUN_FILE, Run, read_run, settings_of
from grader.results import RESULTS_FILE


class _Points(Struct):
    score: float | None
    max_score: float


class _Student(Struct):
    id: str
    tasks: dict[str, _Points]
    parts: dict[str, _Points] = {}


class _Results(Struct):
    students: list[_Student]
    seed: str = "unused"


class Trace(NamedTuple):
    """One earlier report. `grounds` go by owner. The oldest reports have no `run`, and so no grounds."""

    terms: Terms
    seed: str
    run: Run | None
    grounds: dict[str, Ground]


class Earlier:
    """`files` is the fingerprint of each owner's work now. Using a decision here enters it in the `ledger`."""

    def __init__(self, course_folder: Path, report: Path | None, terms: Terms, files: dict[str, str]) -> None:
        self._folder, self._terms, self._files = course_folder, terms, files
        beside = sorted(path.parents[1] for path in course_folder.glob(f"*/{RUN_FILE}"))
        self._reports = [place for place in ([report] if report else []) + beside if self._is_of_this_folder(place)]
        found = read_ledger(course_folder, self._reports)
        self.ledger = found or Ledger()
        if report in self._reports and report and (run := read_run(report)):
            self.ledger.actions |= set(run.actions)
        # A report that was made before there was a ledger is the only sign of what its decisions were made on.
        self._before_ledger = [] if found else self.traces
        for trace in self._before_ledger:
            self.ledger.note_class(set(trace.grounds))
        self.ledger.note_class(set(files))
        self.other_sheets = self.ledger.other_sheets(terms, files)
        self._last_files = dict(self.ledger.work_under(terms))
        self.ledger.work_under(terms).update(files)

    @cached_property
    def traces(self) -> list[Trace]:
        """Gives the reports, those of these settings first."""
        traces = filter(None, map(self._trace, dict.fromkeys(report.resolve() for report in self._reports)))
        return sorted(traces, key=lambda trace: trace.terms.settings != self._terms.settings)

    def is_this_class(self, trace: Trace) -> bool:
        """Says whether a report is of this assignment. One with none of the same work is another week's."""
        has_same_work = any(self._files.get(owner) == ground.files for owner, ground in trace.grounds.items())
        same_files = {ground.files for ground in trace.grounds.values()} & set(self._files.values())
        is_alike = bool(trace.terms.tasks.keys() & self._terms.tasks.keys())
        return has_same_work or (is_alike and bool(same_files or not trace.run))

    def first_use_of_action(self, key: str, files: str, now: Ground) -> Ground:
        if key not in self.ledger.bare_actions:
            earlier = (ground for ground in self._grounds_before_ledger(now.owner) if files in ("", ground.files))
            self.ledger.bare_actions[key] = next(earlier, now)
        return self.ledger.bare_actions[key]

    def first_use_of_cell(self, cell: Cell, now: Ground) -> Ground:
        """Gives the ground on which a cell was first used. It may be typed before its student has handed in.

        A new cell may have been typed for the files of the last run, so it is tied to those.
        """
        last = replace(now, files=self._last_files.get(now.owner, now.files))
        cells = self.ledger.cells.setdefault(cell.file, {})
        first = cells.get(cell.id) or next(iter(self._grounds_before_ledger(now.owner or cell.student)), last)
        if not first.owner and first.terms.could_be(now.terms) and first.terms.sheet == now.terms.sheet:
            first = now
        cells[cell.id] = first
        return first

    def follow_cells(self, adjustments: Adjustments) -> None:
        """Gives the cells of a file that is used for the first time the ground that they had in another.

        That is this assignment's file under its earlier name, or a file of which this one is a copy.
        """
        if adjustments.path.name in self.ledger.cells:
            return
        present, followed = adjustments.cell_ids, {}
        for cells in self.ledger.cells.values():
            is_copy = cells.keys() <= present
            for id in cells.keys() & present:
                if is_copy or cells[id].terms.settings == self._terms.settings:
                    followed[id] = cells[id]
        if followed:
            self.ledger.cells[adjustments.path.name] = followed

    def forget_deleted_cells(self, adjustments: Adjustments) -> int:
        """Lets go of this assignment's cells that are no longer in the file.

        Gives how many of them were lost to another assignment, whose rows the file holds now.
        """
        present = adjustments.cell_ids
        known = self.ledger.cells.get(adjustments.path.name, {})
        own = {id for id, ground in known.items() if ground.terms.settings == self._terms.settings}
        is_anothers = bool(present & known.keys()) and not present & own
        for id in own - present:
            del known[id]
        return len(own) if is_anothers else 0

    def _grounds_before_ledger(self, owner: str) -> list[Ground]:
        return [
            replace(trace.grounds[owner], terms=replace(trace.terms, sheet=self._sheet_of(trace)))
            for trace in self._before_ledger
            if owner in trace.grounds
        ]

    def _sheet_of(self, trace: Trace) -> str:
        return self._terms.sheet if self.is_this_class(trace) else ""

    def _is_of_this_folder(self, report: Path) -> bool:
        """A report counts as this folder's unless its settings are still there in another."""
        run = read_run(report)
        settings = settings_of(report, run) if run else None
        return not (settings and settings.is_file() and settings.parent != self._folder.resolve())

    def _trace(self, report: Path) -> Trace | None:
        with suppress(OSError, msgspec.MsgspecError):
            results = msgspec.json.decode((report / RESULTS_FILE).read_bytes(), type=_Results)
            if results.students:
                return _trace_of(results, read_run(report), self._terms.settings)
        return None


def _trace_of(results: _Results, run: Run | None, default_settings: str) -> Trace:
    def most(points: dict[str, Any]) -> dict[str, float]:
        return {name: scored.max_score for name, scored in points.items()}

    first = results.students[0]
    terms = Terms(Path(run.settings).name if run else default_settings, most(first.tasks), most(first.parts))
    owners = {person.id: person.team or person.id for person in run.people} if run else {}
    grounds = {}
    for student in results.students:
        if run and student.id in run.work:
            earned = round(sum(task.score or 0 for task in student.tasks.values()), 2)
            owner = owners.get(student.id, student.id)
            grounds[owner] = Ground(terms, owner, run.work[student.id].files, earned)
    return Trace(terms, results.seed, run, grounds)
