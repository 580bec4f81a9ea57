"""What an output says, however it is laid out: the parts of a search that a task's templates show."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from grader.exercises.maze import paths
from grader.exercises.maze.description.keys import Description, fields_in
from grader.exercises.maze.reading.parsed import Step
from reference.maze import Cell, Maze
from reference.output import is_step
from reference.search import Event, Searcher
from reference.views import Views, direction, signs_among_numbers

TABLE_VIEWS = ("distances", "step_numbers")


class Result(NamedTuple):
    """What is printed when the search is over. A part that the task does not show stays empty."""

    route: tuple[Cell, ...] = ()  # in the order in which it is printed
    moves: tuple[str, ...] = ()
    drawn: frozenset[Cell] = frozenset()  # the cells in the path's sign, without the ends
    marks: frozenset[Cell] = frozenset()  # likewise, in the sign for a marked cell
    counts: tuple[int, ...] = ()
    table: frozenset[tuple[Cell, int]] = frozenset()
    exit: Cell | None = None


class Answer(NamedTuple):
    """`claims` holds True if the output says that there is a way out, and False if it says that there is none."""

    steps: tuple[Step, ...] = ()
    result: Result = Result()
    claims: frozenset[bool] = frozenset()
    tells_loss: bool = False  # it says that a cell found the stack or queue full

    @property
    def shows_search(self) -> bool:
        return bool(self.steps) or any(self.result)


def right_answer(description: Description, maze: Maze) -> Answer:
    searcher = Searcher(maze, description.search)
    views = Views(searcher, description.output)
    steps, tells_loss = [], False
    for event in searcher.events():
        if event is Event.LOST:
            tells_loss = bool(description.output.full.strip())
        elif description.step_views and is_step(event, searcher, description.output):
            steps.append(step_of(description, searcher, views))
    path = searcher.path
    return Answer(tuple(steps), result_of(description, searcher, path), frozenset([bool(path)]), tells_loss)


def step_of(description: Description, searcher: Searcher, views: Views | None) -> Step:
    """Without `views` the grid is left out, which is much quicker."""
    shown = description.step_views
    return Step(
        searcher.here.cell if description.shows_current else None,
        tuple(trail.cell for trail in searcher.waiting) if "waiting" in shown else (),
        views.picture() if views and "grid" in shown else (),
    )


def as_shown(description: Description, step: Step) -> Step:
    """A step as it was read, without what goes beyond the task's own, and with the oldest waiting cell first."""
    shown = description.step_views
    waiting = step.waiting[::-1] if description.output.newest_first else step.waiting
    return Step(
        step.cell if description.shows_current else None,
        waiting if "waiting" in shown else (),
        step.grid if "grid" in shown else (),
    )


def result_of(description: Description, searcher: Searcher, route: Sequence[Cell]) -> Result:
    """What a finished search prints for this route. An empty route means that it found none."""
    output, maze = description.output, searcher.maze
    shown = description.result_views if route else fields_in(output.not_found)
    result = Result()
    if "path" in shown:
        result = result._replace(route=tuple(route))
    elif "path_backwards" in shown:
        result = result._replace(route=tuple(route[::-1]))
    if "moves" in shown:
        result = result._replace(moves=tuple(str(direction(*step)) for step in pairwise(route)))
    if "grid" in shown and output.symbols.path:
        result = result._replace(drawn=without_ends(route, maze))
    if "grid" in shown and output.symbols.marked:
        result = result._replace(marks=without_ends(list(searcher.marked), maze) - result.drawn)
    if "cell" in shown:
        result = result._replace(exit=route[-1])
    if shown & set(TABLE_VIEWS):
        views = Views(searcher, output)
        numbers = views.moves_to_each() if "distances" in shown else views.step_of_each()
        from_first = {cell: number + output.numbers_from for cell, number in numbers.items()}
        result = result._replace(table=table_of(description, from_first, maze))
    counts = [len(route) - (view == "path_moves") for view in description.count_views if view in shown]
    return result._replace(counts=tuple(counts))


def without_ends(cells: Sequence[Cell], maze: Maze) -> frozenset[Cell]:
    """Programs differ in whether they draw over the entrance and the exit."""
    return frozenset(cells) - {maze.entrance, maze.exit} - maze.other_exits


def table_of(description: Description, numbers: Mapping[Cell, int], maze: Maze) -> frozenset[tuple[Cell, int]]:
    """Without the numbers that stand for a cell that was not reached, and the ends that keep their signs."""
    signs = description.output.symbols
    unreached = signs.unreached or signs.open
    signed = {getattr(maze, end) for end in signs_among_numbers(description.output)}
    reached = ((cell, number) for cell, number in numbers.items() if number >= 0 and str(number) != unreached)
    return frozenset((cell, number) for cell, number in reached if cell not in signed)


def route_in(answer: Answer, description: Description, maze: Maze) -> tuple[Cell, ...]:
    """The path that an answer gives, from the entrance on."""
    result = answer.result
    if result.route:
        return paths.from_entrance(result.route, maze)
    if result.moves:
        return paths.walked(maze.entrance, result.moves)
    if description.route_view == "grid" and (result.drawn or False not in answer.claims):
        return paths.traced(result.drawn, maze, description.search.directions)
    return ()
