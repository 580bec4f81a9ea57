"""The list of tests that the solution's run fixes, as it is stored and as students get it."""

from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase

import msgspec
from msgspec import Struct

from grader.engine.case import Case
from grader.support.errors import InputError

MAIN_GROUP = "main"
PASSED = b"passed"  # the output of a run whose test passed
MOST_TESTS = 2000


class Listed(Struct, frozen=True, omit_defaults=True):
    """`id` is what its framework or script calls the test, and `part` the file that holds it."""

    name: str
    id: str
    group: str = MAIN_GROUP
    hidden: bool = False
    part: str = ""
    weight: float = 1
    frees_all: bool = False  # the solution leaks nothing in it


class Shape(Struct, frozen=True):
    """What a student's files are known by: the paths of the solution's, and the names that those define."""

    files: list[str]
    names: list[str]


class Listing(Struct, frozen=True):
    shape: Shape
    tests: list[Listed]
    channel: str = ""  # of a script: the file that it reports in, if that is not its output
    format: int = 1
    is_mixed: bool = False  # a script runs hidden tests even without the hidden files

    @classmethod
    def read(cls, data: bytes) -> "Listing":
        try:
            return msgspec.json.decode(data, type=cls)
        except msgspec.MsgspecError as error:
            raise InputError(f"it is not a list of tests that `mazegrade init` wrote: {error}") from None

    def written(self, with_hidden: bool) -> bytes:
        kept = [test for test in self.tests if with_hidden or not test.hidden]
        return msgspec.json.format(msgspec.json.encode(msgspec.structs.replace(self, tests=kept))) + b"\n"


@dataclass(frozen=True, eq=False)
class UnitCase(Case):
    """Its `input` is the test's source, for a student to read."""

    name: str
    group: str
    hidden: bool
    test: Listed
    input: bytes = b""
    expected: bytes = PASSED


def group_of(test: Listed, weighted: Iterable[str]) -> str:
    """Gives the key of `weights` that names the test, or else one that matches it, or else its own group."""
    names = test.name, test.id, test.id.replace("::", ".").rpartition(".")[2]
    keys = list(weighted)
    named = [key for key in keys if key in names] + [key for key in keys if key == test.group]
    matching = [key for key in keys if any(fnmatchcase(name, key) for name in names)]
    return next(iter(named + sorted(matching, key=lambda key: -len(key))), test.group)
