"""Says in one sentence what is first wrong with an answer, going through its parts in the order they are printed."""

from grader.results import WrongStep
from grader.support.messages import message
from grader.tasks.maze.answers import Answer, route_in
from grader.tasks.maze.judging import path_steps, search_steps
from grader.tasks.maze.judging.comparing import tells_outcome
from grader.tasks.maze.suite.problem import Problem
from reference.maze import Cell
from reference.search import Event, Searcher


def first_wrong(theirs: Answer, problem: Problem) -> WrongStep | None:
    for check in _misread_maze, _steps, _loss, _nothing_shown, _path, _drawing, _counts, _table, _exit, _outcome:
        if found := check(theirs, problem):
            return found
    return None


def _said(problem: Problem, kind: str, cell: Cell | None = None, step: int = 0, **values: object) -> WrongStep:
    place = problem.description.place(cell) if cell else ""
    return WrongStep(step, cell, message(f"step.{kind}", step=step + 1, cell=place, **values))


def _misread_maze(theirs: Answer, problem: Problem) -> WrongStep | None:
    """If the first picture has other walls, the search is of another maze, and no step of it is to blame."""
    grid, due = (answer.steps[0].grid if answer.steps else () for answer in (theirs, problem.answer))
    for row, (drawn, right) in enumerate(zip(grid, due, strict=False)):
        for col, signs in enumerate(zip(drawn, right, strict=False)):
            if signs[0] != signs[1] and "1" in signs and "m" not in signs:
                return _said(problem, "other-maze", (row, col))
    return None


def _steps(theirs: Answer, problem: Problem) -> WrongStep | None:
    return search_steps.first_wrong(theirs.steps, problem) if problem.description.step_views else None


def _loss(theirs: Answer, problem: Problem) -> WrongStep | None:
    if theirs.tells_loss or not problem.answer.tells_loss:
        return None
    searcher = Searcher(problem.maze, problem.description.search)
    next(event for event in searcher.events() if event is Event.LOST)
    line = problem.description.output.full.format().strip()
    return _said(problem, "no-full-line", searcher.here.cell, len(searcher.taken) - 1, line=line)


def _nothing_shown(theirs: Answer, problem: Problem) -> WrongStep | None:
    if any(theirs.result) or not any(problem.answer.result):
        return None
    if False in theirs.claims and problem.has_path:
        return _said(problem, "missed-path", problem.maze.entrance)
    if problem.description.route_view and problem.has_path:
        return _said(problem, "no-cells", problem.maze.entrance)
    return _said(problem, "no-answer")


def _path(theirs: Answer, problem: Problem) -> WrongStep | None:
    cells = route_in(theirs, problem.description, problem.maze)
    return path_steps.first_wrong(cells, problem) if cells else None


def _drawing(theirs: Answer, problem: Problem) -> WrongStep | None:
    drawn, maze = theirs.result.drawn, problem.maze
    if drawn and not route_in(theirs, problem.description, maze):
        walls = sorted(cell for cell in drawn if not maze.is_open(cell))
        return _said(problem, "drawn-wall", walls[0]) if walls else _said(problem, "no-drawn-path")
    for cell in sorted(theirs.result.marks - problem.answer.result.marks):
        return _said(problem, "marked-wrongly", cell)
    for cell in sorted(problem.answer.result.marks - theirs.result.marks):
        return _said(problem, "not-marked", cell)
    return None


def _counts(theirs: Answer, problem: Problem) -> WrongStep | None:
    description, counts = problem.description, theirs.result.counts
    if not description.count_views or not (counts or problem.has_path):
        return None
    if not counts:
        return _said(problem, "no-length")
    if not problem.has_path:
        return _said(problem, "length-to-nowhere", printed=counts[0])
    own_route = route_in(theirs, description, problem.maze)
    cells = len(own_route or problem.path)
    for view, printed in zip(description.count_views, counts, strict=False):
        due = cells - (view == "path_moves")
        if printed != due:
            kind = ("own-" if own_route else "wrong-") + view.removeprefix("path_")
            return _said(problem, kind, printed=printed, right=due)
    return None


def _table(theirs: Answer, problem: Problem) -> WrongStep | None:
    printed, due = dict(theirs.result.table), dict(problem.answer.result.table)
    for cell in sorted(due, key=lambda cell: (due[cell], cell)):
        if cell not in printed:
            return _said(problem, "no-number", cell, right=due[cell])
        if printed[cell] != due[cell]:
            return _said(problem, "wrong-number", cell, printed=printed[cell], right=due[cell])
    for cell in sorted(printed.keys() - due.keys()):
        return _said(problem, "numbered-wrongly", cell, printed=printed[cell])
    return None


def _exit(theirs: Answer, problem: Problem) -> WrongStep | None:
    named, due = theirs.result.exit, problem.answer.result.exit
    if named and due and named != due and problem.description.output.accept == "exact":
        return _said(problem, "wrong-exit", named, right=problem.description.place(due))
    return None


def _outcome(theirs: Answer, problem: Problem) -> WrongStep | None:
    if tells_outcome(theirs, problem):
        return None
    steps, maze = problem.answer.steps, problem.maze
    if not problem.has_path:
        goal = maze.exit if maze.exit in maze else maze.entrance
        return _said(problem, "no-failure-line", steps[-1].cell if steps else goal, max(0, len(steps) - 1))
    if steps:
        return _said(problem, "no-success-line", problem.path[-1], len(steps) - 1)
    if problem.description.route_view:
        return _said(problem, "denies-path", problem.path[-1], len(problem.path) - 1)
    return _said(problem, "missed-path" if False in theirs.claims else "no-answer", maze.entrance)
