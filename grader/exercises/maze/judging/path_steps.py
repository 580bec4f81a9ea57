"""Says in one sentence where a printed path first goes wrong."""

from collections.abc import Sequence

from grader.exercises.maze.suite.case import MazeCase
from grader.results import WrongStep
from grader.support.messages import message
from reference.maze import Cell
from reference.views import direction


def first_wrong(cells: Sequence[Cell], case: MazeCase) -> WrongStep | None:
    """`cells` begin at the entrance's end. None if nothing is wrong with them."""
    description, maze, right = case.description, case.maze, case.path
    accept = description.output.accept

    def wrong(index: int, cell: Cell, kind: str, **others: Cell) -> WrongStep:
        places = {name: description.place(other) for name, other in others.items()}
        return WrongStep(index, cell, message(f"step.{kind}", step=index + 1, cell=description.place(cell), **places))

    if cells[0] != maze.entrance:
        return wrong(0, cells[0], "wrong-start", entrance=maze.entrance)
    is_the_only_way = accept == "exact" and description.search.kind == "backtrack" and bool(right)
    behind = {cells[0]}
    for index, cell in enumerate(cells[1:], 1):
        previous = cells[index - 1]
        if fault := _illegal(previous, cell, behind, case):
            return wrong(index, cell, fault, previous=previous)
        if is_the_only_way and cell != right[index]:
            onward = list(maze.neighbours(previous, description.search.directions))
            kind = "dead-end" if onward.index(cell) < onward.index(right[index]) else "other-choice"
            return wrong(index, cell, kind, previous=previous, right=right[index])
        behind.add(cell)
    last = len(cells) - 1
    if not right:
        return wrong(last, cells[last], "path-to-nowhere")
    if not maze.is_exit(cells[last]):
        if tuple(cells) == right[: len(cells)] and accept == "exact":
            return wrong(len(cells), right[len(cells)], "path-stops", previous=cells[last])
        return wrong(last, cells[last], "path-ends-early")
    if accept == "legal" or tuple(cells) == right:
        return None
    parting = next(index for index, cell in enumerate(cells) if cell != right[index])
    if description.finds_shortest and len(cells) > len(right):
        return WrongStep(parting, None, message("step.too-long", moves=len(cells) - 1, fewest=len(right) - 1))
    if accept == "shortest":
        return None
    return wrong(parting, cells[parting], "other-path", previous=cells[parting - 1], right=right[parting])


def _illegal(previous: Cell, cell: Cell, behind: set[Cell], case: MazeCase) -> str | None:
    maze = case.maze
    if maze.is_exit(previous):
        return "past-exit"
    if cell not in maze:
        return "outside"
    if not maze.is_open(cell):
        return "wall"
    if cell in behind:
        return "repeat"
    return None if direction(previous, cell) in case.description.search.directions else "jump"
