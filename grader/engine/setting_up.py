"""What goes into setting a task up from a solution, and what comes out."""

import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from grader.programs.build import Builder
from grader.sources.program import Program
from grader.support.text import one_line
from grader.support.toml import key_text, value_text

_WIDTH = 116


@dataclass(frozen=True)
class Lesson:
    """A solution, and what is known of it so far. A kind that cannot set it up may still add to that."""

    name: str | None  # for the task, if the user gave one
    path: Path
    place: str  # the same, as the settings will name it
    program: Program | None  # None if no file starts a program
    sample: str | None
    builder: Builder
    progress: Callable[[str], None]
    tests: Mapping[str, bytes] = field(default_factory=dict)  # files for a folder of tests
    keys: Mapping[str, Any] = field(default_factory=dict)  # for the task that has those tests
    said: tuple[str, ...] = ()  # paragraphs on what was not understood
    lost: tuple[str, ...] = ()


class Offer(NamedTuple):
    """A working task. `files` go by their paths from the settings, and `summary` is lines for the user."""

    name: str
    kind: str
    tables: str
    summary: list[str]
    files: Mapping[str, bytes] = {}

    @property
    def text(self) -> str:
        """Its part of a settings file."""
        return (
            "".join(f"# {line}".rstrip() + "\n" for line in ["Learnt from a solution.", *self.summary])
            + f"\n{self.tables}"
        )


class NoTaskFits(Exception):
    """The message says at which step that showed."""


def listed(sections: Mapping[str, list[str]]) -> list[str]:
    """Gives sentences as lists under their headings."""
    lines = []
    for heading, sentences in sections.items():
        items = [
            textwrap.wrap(one_line(each), _WIDTH, initial_indent="- ", subsequent_indent="  ") for each in sentences
        ]
        lines += [f"{heading}:", *(line for item in items for line in item)] if items else []
    return lines


def table_text(place: list[str], table: Mapping[str, object]) -> str:
    heading = f"[{'.'.join(map(key_text, place))}]\n"
    return heading + "".join(f"{key_text(key)} = {value_text(value)}\n" for key, value in table.items())
