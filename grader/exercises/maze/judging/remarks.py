"""Tells a remark after a whole answer, such as a debug line, from more of the answer."""

from typing import TYPE_CHECKING

from grader.exercises.maze.answers import Answer, route_in
from grader.exercises.maze.suite.case import MazeCase

if TYPE_CHECKING:
    from grader.exercises.maze.reading.answer_reader import AnswerReader


def answer_before_remarks(reader: "AnswerReader", text: str, case: MazeCase) -> Answer | None:
    """Gives the answer with which the text opens in the task's own layout, if all that follows is a remark.

    The other outcome, more steps of the search and a second way out are no remarks.
    """
    description, maze = case.description, case.maze
    laid = reader.read_opening(text, maze)
    if not laid or not laid.rest.strip():
        return None
    rest = reader.read(laid.rest, maze).answer
    if rest.steps or rest.claims - {case.has_path}:
        return None
    route, second = (route_in(answer, description, maze) for answer in (laid.answer, rest))
    is_second_way = rest.shows_search and len(second) > 1 and second[0] == maze.entrance and maze.is_exit(second[-1])
    return None if is_second_way and second != route else laid.answer
