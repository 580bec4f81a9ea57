"""Says in one sentence what is first wrong with an answer, going through its parts in the order they are printed."""

from grader.exercises.maze.answers import Answer, route_in
from grader.exercises.maze.judging import path_steps, search_steps
from grader.exercises.maze.judging.comparing import tells_outcome
from grader.exercises.maze.suite.case import MazeCase
from grader.results import WrongStep
from grader.support.messages import message
from reference.maze import Cell
from reference.search import Event, Searcher


def first_wrong(theirs: Answer, case: MazeCase) -> WrongStep | None:
    for check in _misread_maze, _steps, _loss, _nothing_shown, _path, _drawing, _counts, _table, _exit, _outcome:
        if found := check(theirs, case):
            return found
    return None


def _said(case: MazeCase, kind: str, cell: Cell | None = None, step: int = 0, **values: object) -> WrongStep:
    place = case.description.place(cell) if cell else ""
    return WrongStep(step, cell, message(f"step.{kind}", step=step + 1, cell=place, **values))


def _misread_maze(theirs: Answer, case: MazeCase) -> WrongStep | None:
    """If the first picture has other walls, the search is of another maze, and no step of it is to blame."""
    grid, due = (answer.steps[0].grid if answer.steps else () for answer in (theirs, case.answer))
    for row, (drawn, right) in enumerate(zip(grid, due, strict=False)):
        for col, signs in enumerate(zip(drawn, right, strict=False)):
            if signs[0] != signs[1] and "1" in signs and "m" not in signs:
                return _said(case, "other-maze", (row, col))
    return None


def _steps(theirs: Answer, case: MazeCase) -> WrongStep | None:
    return search_steps.first_wrong(theirs.steps, case) if case.description.step_views else None


def _loss(theirs: Answer, case: MazeCase) -> WrongStep | None:
    if theirs.tells_loss or not case.answer.tells_loss:
        return None
    searcher = Searcher(case.maze, case.description.search)
    next(event for event in searcher.events() if event is Event.LOST)
    line = case.description.output.full.format().strip()
    return _said(case, "no-full-line", searcher.here.cell, len(searcher.taken) - 1, line=line)


def _nothing_shown(theirs: Answer, case: MazeCase) -> WrongStep | None:
    if any(theirs.result) or not any(case.answer.result):
        return None
    if False in theirs.claims and case.has_path:
        return _said(case, "missed-path", case.maze.entrance)
    if case.description.route_view and case.has_path:
        return _said(case, "no-cells", case.maze.entrance)
    return _said(case, "no-answer")


def _path(theirs: Answer, case: MazeCase) -> WrongStep | None:
    cells = route_in(theirs, case.description, case.maze)
    return path_steps.first_wrong(cells, case) if cells else None


def _drawing(theirs: Answer, case: MazeCase) -> WrongStep | None:
    drawn, maze = theirs.result.drawn, case.maze
    if drawn and not route_in(theirs, case.description, maze):
        walls = sorted(cell for cell in drawn if not maze.is_open(cell))
        return _said(case, "drawn-wall", walls[0]) if walls else _said(case, "no-drawn-path")
    for cell in sorted(theirs.result.marks - case.answer.result.marks):
        return _said(case, "marked-wrongly", cell)
    for cell in sorted(case.answer.result.marks - theirs.result.marks):
        return _said(case, "not-marked", cell)
    return None


def _counts(theirs: Answer, case: MazeCase) -> WrongStep | None:
    description, counts = case.description, theirs.result.counts
    if not description.count_views or not (counts or case.has_path):
        return None
    if not counts:
        return _said(case, "no-length")
    if not case.has_path:
        return _said(case, "length-to-nowhere", printed=counts[0])
    own_route = route_in(theirs, description, case.maze)
    cells = len(own_route or case.path)
    for view, printed in zip(description.count_views, counts, strict=False):
        due = cells - (view == "path_moves")
        if printed != due:
            kind = ("own-" if own_route else "wrong-") + view.removeprefix("path_")
            return _said(case, kind, printed=printed, right=due)
    return None


def _table(theirs: Answer, case: MazeCase) -> WrongStep | None:
    printed, due = dict(theirs.result.table), dict(case.answer.result.table)
    for cell in sorted(due, key=lambda cell: (due[cell], cell)):
        if cell not in printed:
            return _said(case, "no-number", cell, right=due[cell])
        if printed[cell] != due[cell]:
            return _said(case, "wrong-number", cell, printed=printed[cell], right=due[cell])
    for cell in sorted(printed.keys() - due.keys()):
        return _said(case, "numbered-wrongly", cell, printed=printed[cell])
    return None


def _exit(theirs: Answer, case: MazeCase) -> WrongStep | None:
    named, due = theirs.result.exit, case.answer.result.exit
    if named and due and named != due and case.description.output.accept == "exact":
        return _said(case, "wrong-exit", named, right=case.description.place(due))
    return None


def _outcome(theirs: Answer, case: MazeCase) -> WrongStep | None:
    if tells_outcome(theirs, case):
        return None
    steps, maze = case.answer.steps, case.maze
    if not case.has_path:
        goal = maze.exit if maze.exit in maze else maze.entrance
        return _said(case, "no-failure-line", steps[-1].cell if steps else goal, max(0, len(steps) - 1))
    if steps:
        return _said(case, "no-success-line", case.path[-1], len(steps) - 1)
    if case.description.route_view:
        return _said(case, "denies-path", case.path[-1], len(case.path) - 1)
    return _said(case, "missed-path" if False in theirs.claims else "no-answer", maze.entrance)
