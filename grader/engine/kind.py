"""A kind of task: from a table of the settings to a task."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from grader.engine.setting_up import Lesson, Offer
from grader.engine.task import Task
from grader.programs.finding.wanted import Wanted
from grader.programs.limits import RunLimits
from grader.support.text import AUTO

Table = dict[str, Any]
Refusal = tuple[str, str]  # a key, and what is wrong with it
Name = Annotated[str, Meta(min_length=1)]

_STORE = ".mazegrade-private/outputs"


class TaskSettings(NamedTuple):
    """One task's `table`, among the whole `settings`. Paths in them are relative to `folder`."""

    name: str
    table: Table
    settings: Table
    folder: Path
    wanted: Wanted

    @property
    def encoding(self) -> str:
        return str(self.settings.get("encoding", AUTO))

    @property
    def strict(self) -> bool:
        return bool(self.settings.get("strict"))

    @property
    def limits(self) -> RunLimits:
        return RunLimits(**self.settings.get("limits", {}))

    @property
    def store(self) -> Path:
        """The folder that keeps what the course's own programs have printed."""
        return self.folder / _STORE

    def path(self, key: str) -> Path | None:
        return self.folder / self.table[key].replace("\\", "/") if key in self.table else None


class Kind(NamedTuple):
    """A table is of the kind whose `marks` it has. The kind with none takes the rest."""

    marks: tuple[str, ...]
    keys: type[Struct]  # its own, as they go into the schema
    task: Callable[[TaskSettings], Task]
    refusals: Callable[[str, Table], Iterable[Refusal]] = lambda name, table: ()
    for_students: Callable[[str, Table], Table] = lambda name, table: table  # with the paths of `Task.handout`
    private_keys: tuple[str, ...] = ()  # they name what must never be copied to students as it stands
    from_solution: Callable[[Lesson], Offer | Lesson] = lambda lesson: lesson
    takes_any_solution: bool = False  # then it is asked last


def handout_folder(task: str) -> str:
    return f"tests/{task}"
