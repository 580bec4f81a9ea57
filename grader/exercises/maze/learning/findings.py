"""What learning ends with."""

from typing import NamedTuple

from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.judging.verdicts import MazeObservation
from reference.maze import Maze


class Learnt(NamedTuple):
    description: Description
    sample: Maze
    confirmed: int  # mazes
    is_byte_exact: bool
    unseen_keys: list[str]  # of the search: another value prints the same
    limits: dict[str, MazeObservation]  # by a key of the input, the run that kept its promise from being wider
    is_cramped: bool  # the mazes were too small to show whether it ever moves up or left


class NoFit(NamedTuple):
    """`departure` is a run that the nearest description, which is that of its case, does not predict."""

    departure: MazeObservation
    agreed: int  # mazes that it does predict
    has_templates: bool  # otherwise not even a corridor's output could be explained
