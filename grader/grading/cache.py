"""Each student's findings, kept under a hash of everything that could change them."""

import hashlib
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

import reference
from grader import __version__
from grader.course.settings import Course
from grader.grading.suite import Suite
from grader.languages.toolchain import Toolchain
from grader.lms.submission import Handin
from grader.record import Record
from grader.support.bundled import DOCKERFILE, PACKAGE
from grader.support.output_folder import write_atomically

_DECODER = msgspec.json.Decoder(Record)


def digest(*parts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(parts, order="deterministic")).hexdigest()


@cache
def grader_version() -> str:
    """The release number with a hash of the code, so that a fix between releases counts too."""
    code = hashlib.sha256(DOCKERFILE.read_bytes().replace(b"\r\n", b"\n"))
    for package in PACKAGE, Path(reference.__file__).parent:
        for parent, folders, files in os.walk(package):
            folders[:] = sorted(set(folders) - {"__pycache__", "shipped"})
            for name in sorted(name for name in files if not name.startswith(".")):
                with open(os.path.join(parent, name), "rb") as file:
                    code.update(file.read().replace(b"\r\n", b"\n"))
    return f"{__version__}+{code.hexdigest()[:12]}"


def conditions(suite: Suite, sandbox: str, toolchain: Toolchain) -> str:
    """All that a verdict depends on besides the student's files. Points and weights are not part of it."""
    course = suite.course
    wanted = {task: repr((each.hints, each.patterns, each.given, each.recipe)) for task, each in course.wanted.items()}
    settings = course.encoding, course.strict, course.limits, course.base_image, course.packages, wanted
    rules = {name: assignment.rules.fingerprint for name, assignment in course.tasks.items()}
    locates = bool(course.near_misses.minimum_share)
    return digest(grader_version(), suite.fingerprint, settings, rules, locates, suite.seed, sandbox, toolchain)


def will_do(course: Course, locates: bool, record: Record) -> bool:
    """The rules in force and `--locate` are not part of the key, so only those whose findings fall short run again."""
    if (locates or course.near_misses.minimum_share) and record.unsearched:
        return False
    return settles_the_rules(course, record)


def settles_the_rules(course: Course, record: Record) -> bool:
    found = {name: evidence.rules for name, evidence in record.evidence.items() if evidence.rules is not None}
    return all(course.tasks[name].rules.are_settled_by(findings) for name, findings in found.items())


def key_of(conditions: str, handin: Handin, pins: Mapping[str, str]) -> str:
    return digest(conditions, handin, pins)[:40]


def is_storable(record: Record) -> bool:
    return record.status != "not_graded" and all(each.is_complete for each in record.evidence.values())


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, key: str) -> Record | None:
        """An entry that is missing or damaged is simply not there."""
        with suppress(OSError, msgspec.MsgspecError):
            checksum, _, content = (self._folder / f"{key}.record").read_bytes().partition(b"\n")
            if checksum == _checksum(key, content):
                return _DECODER.decode(content)
        return None

    def has(self, key: str) -> bool:
        return (self._folder / f"{key}.record").is_file()

    def put(self, key: str, record: Record) -> None:
        """A fault of ours is never kept: the next run must try again."""
        if is_storable(record):
            self._folder.mkdir(parents=True, exist_ok=True)
            content = msgspec.json.encode(record)
            write_atomically(self._folder / f"{key}.record", _checksum(key, content) + b"\n" + content)

    def keep_newest(self, used: Iterable[str]) -> None:
        """Besides the entries in use, keep three times as many older ones, for a setting that is changed back."""
        names = {f"{key}.record" for key in used}
        entries = [each for each in self._folder.glob("*.record") if re.fullmatch(r"[0-9a-f]{40}\.record", each.name)]
        unused = sorted((each for each in entries if each.name not in names), key=lambda each: -each.stat().st_mtime)
        for entry in unused[3 * len(names) :]:
            entry.unlink()


def _checksum(key: str, content: bytes) -> bytes:
    return hashlib.sha256(key.encode() + content).hexdigest().encode()
