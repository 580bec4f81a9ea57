"""Reads a course's folder of unit tests."""

import posixpath
import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from grader.engine.hiding import is_hidden
from grader.exercises.unit_tests.frameworks import ASSERTS, LIBRARIES, Framework, Library, framework_of
from grader.exercises.unit_tests.listing import MAIN_GROUP
from grader.programs.finding.given import is_source, name_of
from grader.sources.loading import read_source
from grader.sources.source import Source
from grader.support.errors import InputError

_MOST_FILES, _MOST_BYTES, _SHOWN_LINES = 500, 32 << 20, 40
_FRAMEWORKS = "pytest, unittest, JUnit 4 and 5, GoogleTest, Catch2, doctest, Check, Unity, or a program of asserts"


@dataclass(frozen=True)
class Part:
    """A file of tests, which is built and run by itself."""

    source: Source

    @property
    def path(self) -> str:
        return self.source.path

    @cached_property
    def framework(self) -> Framework:
        found = framework_of(self.source)
        assert found
        return found

    @property
    def hidden(self) -> bool:
        return is_hidden(self.path)

    @property
    def group(self) -> str:
        """Its first folder, except one called just `hidden`."""
        return next((name for name in PurePosixPath(self.path).parts[:-1] if name.lower() != "hidden"), MAIN_GROUP)

    def text_of(self, test: str) -> bytes:
        """Gives a test's source, as far as its indentation shows, or else the whole file."""
        lines = self.source.text.split("\n")
        start = _first_line(test, lines)
        if start is None:
            return self.source.data
        indent = len(lines[start]) - len(lines[start].lstrip())
        kept = [lines[start][indent:]]
        for line in lines[start + 1 : start + _SHOWN_LINES]:
            if line[: indent + 1].strip() and not line.lstrip().startswith(("{", "}")):
                break
            kept.append(line[indent:])
            if line[indent:].startswith("}"):
                break
        return "\n".join(kept).rstrip().encode() + b"\n"


@dataclass(frozen=True)
class Folder:
    """`files` go by their paths in the folder."""

    files: dict[str, bytes]

    @cached_property
    def sources(self) -> list[Source]:
        return [Source(path, data) for path, data in self.files.items() if is_source(path)]

    @cached_property
    def parts(self) -> dict[str, Part]:
        """Beside a framework's tests, a file with asserts is a helper."""
        parts = [Part(source) for source in self.sources if framework_of(source)]
        proper = [part for part in parts if part.framework.name != ASSERTS]
        return {part.path: part for part in proper or parts}

    def helpers_of(self, part: Part) -> list[Source]:
        """Gives the other sources that a file of tests may see, the nearest last."""
        seen = [source for source in self.sources if source.path not in self.parts and _sees(part, source.path)]
        return sorted(seen, key=lambda source: _nearness(part, source.path))

    def data_of(self, part: Part) -> dict[str, bytes]:
        """Gives the files that are no source, by their paths from the folder and from the file of tests."""
        paths = [path for path in self.files if not is_source(path) and _sees(part, path)]
        paths.sort(key=lambda path: _nearness(part, path))
        return {name: self.files[path] for path in paths for name in (path, place_beside(part, path))}

    @cached_property
    def libraries(self) -> list[Library]:
        """Gives what must be installed. A header that the course brings itself is not."""
        own = {name_of(path) for path in self.files}
        users = [source.uncommented for source in self.sources if len(source.data) < 1 << 17]
        frameworks = {part.framework.name for part in self.parts.values()}
        return [
            library
            for library in LIBRARIES
            if name_of(library.probe) not in own
            if library.name in frameworks & {"pytest"} or any(re.search(library.sign, text) for text in users)
        ]


def _first_line(test: str, lines: list[str]) -> int | None:
    """Gives where a test is defined. Two classes or suites may each have one of its name."""
    *owners, own = re.split(r"::|\.(?=\w+(?:/\d+)?$)", test.partition("[")[0])
    own, owner = re.escape(own.partition("/")[0]), re.escape(re.split(r"[./$]", "".join(owners[-1:]))[-1])
    named = re.compile(rf'(?:def|void|TEST\w*\s*\(|SCENARIO\s*\().*?(?:\b{own}\b|"{re.escape(test)}")')
    places = [place for place, line in enumerate(lines) if named.search(line)]
    in_its_suite = [place for place in places if re.search(rf"\(\s*{owner}\s*,\s*{own}\b", lines[place])]
    heading = next((place for place, line in enumerate(lines) if re.search(rf"\bclass\s+{owner}\b", line)), 0)
    in_its_class = [place for place in places if owner and place >= heading]
    return next(iter(in_its_suite or in_its_class or places), None)


def place_beside(part: Part, path: str) -> str:
    """Gives where a file lies when the file of tests is at the top."""
    folder = posixpath.dirname(part.path)
    while folder and not path.startswith(f"{folder}/"):
        folder = posixpath.dirname(folder)
    return path.removeprefix(f"{folder}/") if folder else path


def read_folder(folder: Path, encoding: str) -> Folder:
    """Reads a folder, or one file of tests."""
    if not folder.exists():
        raise InputError(f"{folder} does not exist")
    root, found = (folder, sorted(folder.rglob("*"))) if folder.is_dir() else (folder.parent, [folder])
    named = {unicodedata.normalize("NFC", path.relative_to(root).as_posix()): path for path in found if path.is_file()}
    paths = {name: path for name, path in named.items() if not re.search(r"(^|/)(\.|__pycache__|__MACOSX)", name)}
    if len(paths) > _MOST_FILES or sum(path.stat().st_size for path in paths.values()) > _MOST_BYTES:
        raise InputError(f"{folder} holds over {_MOST_FILES} files, or over {_MOST_BYTES >> 20} MiB")
    files = {name: path.read_bytes() for name, path in paths.items()}
    read = Folder(files | {name: read_source(name, files[name], encoding).data for name in files if is_source(name)})
    if not read.parts:
        raise InputError(f"{folder} holds no test in {_FRAMEWORKS}. For any other kind, use `command`")
    if not any(part.hidden for part in read.parts.values()) and (unseen := next(filter(is_hidden, files), None)):
        raise InputError(
            f"no test would see {unseen}, because it is hidden and no file of tests is. "
            "Put the tests that read it in a file with `hidden` in its name, or rename it"
        )
    return read


def _sees(part: Part, path: str) -> bool:
    return part.hidden or not is_hidden(path)


def _nearness(part: Part, path: str) -> int:
    return len(path) - len(place_beside(part, path))
