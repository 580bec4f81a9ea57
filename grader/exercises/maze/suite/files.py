"""Reads maze files: FOLDER/task/group/name.maze, where the group is optional."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from grader.engine.hiding import is_hidden
from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.suite.case import outcome_of
from grader.exercises.maze.suite.features import is_allowed
from grader.exercises.maze.suite.typed import parse_maze
from grader.support.errors import InputError
from grader.support.text import decode
from reference.maze import Maze
from reference.parsing import MazeError

MAX_FILE_BYTES = 20 << 20
MAX_MAZES = 500
_CLUTTER = ("readme", "thumbs.db", "desktop.ini", ".", "~", "__macosx")


class MazeFile(NamedTuple):
    task: str
    group: str | None
    path: Path
    hidden: bool


def read_maze(description: Description, file: BinaryIO, name: str, encoding: str) -> Maze:
    data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{name}: a maze file holds at most {MAX_FILE_BYTES >> 20} MiB")
    return maze_in(description, decode(data, encoding).text, name)


def maze_in(description: Description, text: str, name: str) -> Maze:
    try:
        return parse_maze(description, text)
    except MazeError as error:
        raise InputError(f"{name}:{error.line}: {error.cause}") from None


def check_promise(description: Description, maze: Maze, name: str) -> None:
    if broken := broken_promise(description, maze):
        raise InputError(f"{name}:1: {broken}")


def broken_promise(description: Description, maze: Maze) -> str | None:
    given, search = description.input, description.search
    size = f"it is {maze.rows} x {maze.cols}; students are promised"
    if maze.rows > given.largest[0] or maze.cols > given.largest[1]:
        return f"{size} at most {given.largest[0]} x {given.largest[1]}"
    if maze.rows < given.smallest[0] or maze.cols < given.smallest[1]:
        return f"{size} at least {given.smallest[0]} x {given.smallest[1]}"
    if given.square and maze.rows != maze.cols:
        return f"{size} square mazes"
    if not is_allowed(description, maze):
        if search.kind == "queue" and search.slots:
            return f"students are promised that at most {description.room - 1} cells wait at once"
        return "the task's search takes too many steps on it; give it more walls"
    if given.always_solvable and not outcome_of(description, maze).path:
        return "it has no path; students are promised that every maze has one"
    return None


def maze_files(folder: Path, tasks: Collection[str], groups: Collection[str] = ()) -> Iterator[MazeFile]:
    """Each maze in `folder`. A file that belongs to no task is refused, not skipped.

    A folder with a hidden name may stand at any level. It is a group only if it is one of `groups`.
    """
    paths = sorted(path for path in folder.rglob("*") if path.is_file() and not _is_clutter(path.relative_to(folder)))
    if len(paths) > MAX_MAZES:
        raise InputError(f"{folder}: a suite holds at most {MAX_MAZES} mazes")
    for path in paths:
        parts = path.relative_to(folder).parts
        is_below_hidden = len(parts) > 1 and is_hidden(parts[0]) and not _task_of(parts[0], tasks)
        first, *rest = parts[1:] if is_below_hidden else parts
        task = _task_of(first, tasks)
        if task is None:
            raise InputError(f"{path}: which task is this maze for? Move it into {'/ or '.join(sorted(set(tasks)))}/")
        folders = (name.lower() for name in rest[:-1] if name.lower() in groups or not is_hidden(name))
        named = first[len(task) :] if is_hidden(task) else first  # a task may be called secret-door
        yield MazeFile(task, next(folders, None), path, is_below_hidden or is_hidden("/".join([named, *rest])))


def _task_of(name: str, tasks: Collection[str]) -> str | None:
    return max((task for task in tasks if name.lower().startswith(task)), key=len, default=None)


def _is_clutter(path: Path) -> bool:
    return any(part.lower().startswith(_CLUTTER) or part.endswith("~") for part in path.parts)
