"""A task's mazes: the shipped ones, the course's own, the hidden ones, and those for a maze in a source."""

import threading
from collections.abc import Callable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.description.loading import HANDOUTS, handout_of
from grader.exercises.maze.suite.audit import topped_up, untested
from grader.exercises.maze.suite.case import MazeCase
from grader.exercises.maze.suite.files import check_promise, maze_files, read_maze
from grader.exercises.maze.suite.generate import Generator
from grader.exercises.maze.suite.shapes import shape_of
from grader.exercises.maze.suite.typed import parse_maze
from grader.support import bundled
from grader.support.errors import InputError
from reference.maze import Maze
from reference.search import Searcher

_PUBLIC_SEED, _FRESH_SEED = "public", "fresh"
_FRESH_MAZES = 20
_REMEMBERED = 128  # lists of mazes; a class has few shapes

_Made = TypeVar("_Made")


class MazeSettings(Struct, frozen=True):
    """What a course says of one task's mazes. `tasks` names all that may have mazes in `folder`."""

    groups: tuple[str, ...]
    folder: Path | None = None
    tasks: tuple[str, ...] = HANDOUTS
    encoding: str = "utf-8"
    shipped: bool = True
    drop: tuple[str, ...] = ()


class OwnMaze(NamedTuple):
    name: str
    group: str | None
    maze: Maze
    hidden: bool
    file: Path


class HeldSuite(NamedTuple):
    """`untested` names the mistakes of the search that no maze of this shape shows."""

    cases: list[MazeCase]
    untested: list[str]


def own_mazes(name: str, description: Description, settings: MazeSettings) -> tuple[OwnMaze, ...]:
    """Every mistake in the course's files is reported at once."""
    found: dict[str, OwnMaze] = {}
    errors = []
    files = maze_files(settings.folder, settings.tasks, settings.groups) if settings.folder else ()
    for task, group, path, hidden in files:
        if task != name:
            continue
        try:
            with path.open("rb") as file:
                maze = read_maze(description, file, str(path), settings.encoding)
            check_promise(description, maze, str(path))
            if group and group not in settings.groups:
                groups = ", ".join(settings.groups)
                raise InputError(f"{path}: the group '{group}' has no weight; the groups are {groups}")
            if path.stem in found:
                raise InputError(f"{path}: the name '{path.stem}' is taken by {found[path.stem].file}")
            found[path.stem] = OwnMaze(path.stem, group, maze, hidden, path)
        except (InputError, OSError) as error:
            errors.append(str(error))
    if errors:
        raise InputError("\n".join(errors))
    if all(own.hidden for own in found.values()) and not settings.shipped:
        raise InputError(f"there are no {name} mazes that students can see: add some, or set mazes.shipped = true")
    return tuple(found.values())


class Catalogue:
    """Mazes are made when first asked for, so a regrade that runs nothing pays nothing."""

    def __init__(self, name: str, description: Description, settings: MazeSettings, own: tuple[OwnMaze, ...]) -> None:
        self._name, self._description, self._settings, self.own = name, description, settings, own
        self._made: dict[object, object] = {}
        self._lock = threading.RLock()

    def __reduce__(self) -> tuple[object, ...]:
        return Catalogue, (self._name, self._description, self._settings, self.own)

    def generator_for(self, held: Maze | None = None) -> Generator:
        """With a maze that a program holds, it makes the mazes to put in its place."""
        description = self._description
        name = handout_of(description) or self._name
        if held is None:
            return Generator(name, description)
        return Generator(name, description, shape_of(description.input, held), self._room_shown_by(held))

    def cases(self, seed: str | None) -> list[MazeCase]:
        """Public mazes first. With no `seed` there are no hidden ones."""
        return self._remembered(("all", seed), lambda: self._with_hidden(self.generator_for(), self.fixed(), seed))

    def fixed(self) -> list[MazeCase]:
        """The shipped mazes and the course's own, of which some may be hidden. No seed changes them."""
        return self._remembered("fixed", self._fixed)

    def for_source(self, maze: Maze, seed: str | None) -> HeldSuite:
        generator = self.generator_for(maze)

        def make() -> HeldSuite:
            public = self._generated(generator)
            missed = untested(self._description, public, self.shipped)
            return HeldSuite(self._with_hidden(generator, self._in_order(public), seed), missed)

        return self._remembered((generator, seed), make)

    def fresh(self, held: Maze | None) -> list[MazeCase]:
        """Mazes of no suite, which owe nothing to the course's seed."""
        generator = self.generator_for(held)
        return self._remembered(("fresh", generator), lambda: list(islice(generator.pool(_FRESH_SEED), _FRESH_MAZES)))

    def shipped(self) -> list[MazeCase]:
        """The handouts have their mazes in files. Any other task's are made from its description."""
        return self._remembered("shipped", self._shipped)

    def _remembered(self, key: object, make: Callable[[], _Made]) -> _Made:
        with self._lock:
            made: _Made = self._made.pop(key) if key in self._made else make()  # type: ignore[assignment]
            self._made[key] = made
            if len(self._made) > _REMEMBERED:
                del self._made[next(iter(self._made))]
            return made

    def _room_shown_by(self, maze: Maze) -> int | None:
        """A program whose own maze outgrows the usual stack has a larger one."""
        searcher = Searcher(maze, self._description.search)
        if self._description.search.kind == "queue" or searcher.finish().most_waiting < self._description.room:
            return None
        return 4 * maze.rows * maze.cols

    def _shipped(self) -> list[MazeCase]:
        description = self._description
        if not (handout := handout_of(description)):
            return self._generated(self.generator_for())
        return [
            MazeCase.grouped(description, path.stem, parse_maze(description, path.read_text("utf-8")), group)
            for task, group, path, hidden in maze_files(bundled.MAZES, HANDOUTS)
            if task == handout and not hidden
        ]

    def _fixed(self) -> list[MazeCase]:
        """A course's own maze replaces a shipped one of the same name."""
        shipped = self.shipped() if self._settings.shipped else []
        found = {each.name: each for each in shipped if each.name not in self._settings.drop}
        for own in self.own:
            found[own.name] = MazeCase.grouped(self._description, own.name, own.maze, own.group, own.hidden)
        return self._in_order(list(found.values()))

    def _generated(self, generator: Generator) -> list[MazeCase]:
        return topped_up(generator, generator.cases(_PUBLIC_SEED, hidden=False), _PUBLIC_SEED)

    def _in_order(self, cases: list[MazeCase]) -> list[MazeCase]:
        rank = {group: at for at, group in enumerate(self._settings.groups)}
        kept = [each for each in cases if each.name not in self._settings.drop or self._is_own(each)]
        return sorted(kept, key=lambda each: (not each.has_path, rank[each.group], each.cells))

    def _is_own(self, case: MazeCase) -> bool:
        return any(each.maze is case.maze for each in self.own)

    def _with_hidden(self, generator: Generator, fixed: list[MazeCase], seed: str | None) -> list[MazeCase]:
        """A dropped maze takes the hidden one of its kind with it."""
        public = [case for case in fixed if not case.hidden]
        if seed is None:
            return public
        own = [case for case in fixed if case.hidden]
        hidden = generator.cases(f"hidden {seed}", hidden=True, unlike=[each.maze for each in fixed])
        dropped = {*self._settings.drop, *(f"hidden-{name}" for name in self._settings.drop)}
        dropped |= {case.name for case in own}
        return public + own + [each for each in hidden if each.name not in dropped]


def own_maze_folder(settings: Mapping[str, Any], folder: Path) -> Path | None:
    """Gives the course's folder of mazes, if it has one."""
    mazes = settings.get("mazes", {})
    own: Path = folder / mazes.get("folder", "test_mazes")
    if "folder" in mazes and not own.is_dir():
        raise InputError(f"mazes.folder: {own} is not a folder")
    return own if own.is_dir() else None
