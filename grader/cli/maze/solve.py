"""`mazegrade solve`."""

import sys
from pathlib import Path
from typing import BinaryIO

import click

from grader.cli import options
from grader.cli.maze.tasks import maze_tasks
from grader.course.settings import load_course
from grader.exercises.maze.description.loading import preset, preset_names
from grader.exercises.maze.suite.files import read_maze
from grader.support.errors import InputError
from reference.output import printed


@click.command()
@click.argument("task")
@click.argument("maze", type=click.File("rb"))
@options.config
def solve(task: str, maze: BinaryIO, config: Path | None) -> None:
    """Print the right output for a maze. MAZE is a file, or - for standard input."""
    course = load_course(config)
    known = {name: preset(name) for name in preset_names()}
    known |= {each.name: each.description for each in maze_tasks(course)}
    if task.lower() not in known:
        raise InputError(f"there is no maze task called {task}; there are {', '.join(known)}")
    description = known[task.lower()]
    parsed = read_maze(description, maze, getattr(maze, "name", "<stdin>"), course.encoding)
    sys.stdout.buffer.writelines(piece.encode() for piece in printed(parsed, description.search, description.output))
    sys.stdout.buffer.flush()
