"""Says in one sentence where the printed steps of a search first go wrong."""

from collections import Counter
from typing import NamedTuple

from grader.exercises.maze.reading.parsed import Step
from grader.exercises.maze.suite.case import MazeCase
from grader.results import WrongStep
from grader.support.messages import message
from reference.maze import Cell, Maze
from reference.views import CURRENT, SIGN_NAMES

# Some sentences speak of a printed queue. Other tasks get these in their place.
_WITHOUT_A_QUEUE = {
    "no-steps": "no-visits",
    "search-stops": "visits-stop",
    "after-empty": "after-last",
    **dict.fromkeys(("waited-longer", "out-of-turn", "not-waiting"), "other-cell"),
    **dict.fromkeys(("queued-outside", "queued-wall", "still-queued", "queued-wrongly"), "held-wrongly"),
    "queued-twice": "held-twice",
    **dict.fromkeys(("not-queued", "not-queued-again"), "not-held"),
    "queue-order": "held-order",
}


class _Fault(NamedTuple):
    kind: str
    cell: Cell | None = None
    right: Cell | None = None
    signs: tuple[str, str] | None = None  # the one that is drawn, and the one that is due


def first_wrong(theirs: tuple[Step, ...], case: MazeCase) -> WrongStep | None:
    """None if the steps are right."""
    ours, maze = case.answer.steps, case.maze
    for index, (step, right) in enumerate(zip(theirs, ours, strict=False)):
        if step != right:
            before = ours[index - 1] if index else None
            fault = _cell(step, right, before, maze) or _waiting(step, right, maze) or _picture(step, right)
            return _said(fault, index, case)
    if len(theirs) < len(ours):
        kind = "search-stops" if theirs else "no-steps"
        return _said(_Fault(kind, ours[len(theirs)].cell), len(theirs), case)
    if len(theirs) > len(ours):
        stops_at_exit = case.has_path and case.description.search.stops == "at-exit"
        fault = _Fault("after-exit", case.path[-1]) if stops_at_exit else _Fault("after-empty", ours[-1].cell)
        return _said(fault, len(ours), case)
    return None


def _said(fault: _Fault, index: int, case: MazeCase) -> WrongStep:
    description, kind = case.description, fault.kind
    signs = description.output.symbols
    shows_a_queue = description.search.kind == "queue" and {"waiting", "grid"} <= description.step_views
    if not (shows_a_queue and description.shows_current) or (
        kind == "not-queued-again" and fault.cell != case.maze.exit
    ):
        kind = _WITHOUT_A_QUEUE.get(kind, kind)
    values = {"step": str(index + 1), "cell": description.place(fault.cell) if fault.cell else ""}
    if fault.right:
        values["entrance" if kind == "wrong-start" else "right"] = description.place(fault.right)
    if fault.signs:
        values["drawn"], values["right"] = (
            getattr(signs, SIGN_NAMES.get(each, ""), None) or each for each in fault.signs
        )
    if kind == "no-current":
        kind = "no-sign" if signs.current else "no-cell"
        values["sign"] = signs.current or ""
    return WrongStep(index, fault.cell, message(f"step.{kind}", **values))


def _cell(step: Step, right: Step, before: Step | None, maze: Maze) -> _Fault | None:
    if step.cell == right.cell or "".join(step.grid).count(CURRENT) > 1:  # then the picture is at fault
        return None
    if step.cell is None:
        return _Fault("no-current", right.cell)
    if before is None:
        return _Fault("wrong-start", step.cell, right.cell)
    if step.cell not in maze:
        return _Fault("outside", step.cell)
    if not maze.is_open(step.cell):
        return _Fault("wall", step.cell)
    if step.cell not in right.waiting:
        return _Fault("not-waiting", step.cell, right.cell)
    return _Fault("waited-longer" if before.waiting else "out-of-turn", step.cell, right.cell)


def _waiting(step: Step, right: Step, maze: Maze) -> _Fault | None:
    theirs, ours = Counter(step.waiting), Counter(right.waiting)
    for cell in theirs - ours:
        if cell not in maze:
            return _Fault("queued-outside", cell)
        if not maze.is_open(cell):
            return _Fault("queued-wall", cell)
        if cell in ours:
            return _Fault("queued-twice", cell)
        return _Fault("still-queued" if cell == step.cell else "queued-wrongly", cell)
    for cell in ours - theirs:
        return _Fault("not-queued-again" if cell in theirs else "not-queued", cell)
    for cell, due in zip(step.waiting, right.waiting, strict=True):
        if cell != due:
            return _Fault("queue-order", cell, due)
    return None


def _picture(step: Step, right: Step) -> _Fault:
    drawn, due = "".join(step.grid), "".join(right.grid)
    if len(drawn) != len(due):
        return _Fault("no-grid")
    at = next(at for at, sign in enumerate(due) if drawn[at] != sign)
    return _Fault("wrong-symbol", divmod(at, len(right.grid[0])), signs=(drawn[at], due[at]))
