"""What Python's and Java's import statements bring in."""

import re
import sys
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.programs.rules.bindings import IMPORTS, Binding
from grader.programs.rules.meanings import UNKNOWN, Meanings, own, standard
from grader.programs.rules.outline import Outline, Place
from grader.sources import syntax
from grader.sources.languages import JAVA


class Import(NamedTuple):
    """`path` is the full name, which may end in `*`."""

    statement: Place
    path: str


class Imports:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self.all = [found for scope in outline.scopes for place in scope.places(IMPORTS) for found in _in(place)]

    def opened_at(self, place: Place) -> list[str]:
        """The modules, packages and classes of which a file imports `*`."""
        paths = (path for statement, path in self.all if statement.scope.source is place.scope.source)
        return [path.removesuffix(".*") for path in paths if path.endswith(".*")]

    def is_own(self, path: str, place: Place) -> bool:
        first = path.partition(".")[0]
        if place.scope.source.language is JAVA:
            return first not in ("java", "javax") and not self._outline.classes.keys().isdisjoint(path.split("."))
        return not first or any(
            first in PurePosixPath(source.path).with_suffix("").parts for source in self._outline.sources
        )

    def module(self, name: str, place: Place) -> Meanings:
        """What the first part of a Python import stands for. A file of the program's hides the library's."""
        files = [scope for scope in self._outline.scopes if scope.kind == "file"]
        for file in files:
            if PurePosixPath(file.source.path).stem == name:
                return own(file.whole)
        is_standard = name in sys.stdlib_module_names and not self.is_own(name, place)
        return standard(name) if is_standard else UNKNOWN


def path_of(binding: Binding) -> str:
    """The full name of what an import binds."""
    declaration = binding.declaration
    if declaration.node.type == "import_declaration":
        return next(_in(declaration)).path
    statement = syntax.enclosing(binding.name.node, IMPORTS) or declaration.node
    name = declaration.parts[0] if declaration.node.type == "aliased_import" else binding.name
    return _joined(Place(declaration.scope, statement), name.text)


def _in(statement: Place) -> Iterator[Import]:
    if statement.node.type == "import_declaration":
        yield Import(statement, re.sub(r"^import\s+(static\s+)?|[\s;]", "", statement.text))
        return
    names = [Place(statement.scope, node) for node in statement.node.children_by_field_name("name")]
    for name in [(name.field("name") or name).text for name in names] or ["*"]:
        yield Import(statement, _joined(statement, name))


def _joined(statement: Place, name: str) -> str:
    module = statement.field("module_name")
    return f"{module.text}.{name}" if module else name
