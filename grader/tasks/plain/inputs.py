"""Reads a folder of inputs and expected outputs."""

import os
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from grader.results import Case, Verdict
from grader.support.errors import InputError
from grader.support.messages import Message
from grader.support.text import decode
from grader.tasks.hiding import is_hidden

HIDDEN, MAIN_GROUP = "hidden", "main"
MOST_FILE_BYTES, MOST_FOLDER_BYTES, MOST_INPUTS = 32 << 20, 256 << 20, 1000
_EXACT = ".exact"
_EXACT_NOTE = b"The .out file of this name is not plain text. This file makes mazegrade take it byte for byte.\n"
_HUGE_BYTES = 1 << 20
_LOST = "\ufffd"


@dataclass(frozen=True, eq=False)
class Problem:
    """`name` is the input's path in the folder, without its ending. With no `expected`, the solution must say."""

    name: str
    input: bytes
    expected: bytes | None

    @cached_property
    def _folders(self) -> tuple[str, ...]:
        return PurePosixPath(self.name).parts[:-1]

    @property
    def hidden(self) -> bool:
        return is_hidden(self.name)

    @property
    def group(self) -> str:
        """Its first folder, except one called just `hidden`. So `secret/` is a group, and a hidden one."""
        return next((folder for folder in self._folders if folder.lower() != HIDDEN), MAIN_GROUP)

    @property
    def answer(self) -> bytes:
        assert self.expected is not None, "the task was not prepared"
        return self.expected

    @property
    def size(self) -> int:
        return len(self.input) + len(self.expected or b"")

    @property
    def is_huge(self) -> bool:
        return self.size > _HUGE_BYTES

    def case(self, verdict: Verdict, reason: Message | None = None) -> Case:
        return Case(self.name, self.group, self.hidden, has_path=True, verdict=verdict, reason=reason)


def read_problems(folder: Path, encoding: str) -> list[Problem]:
    """In the order of their names."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder")
    inputs, outputs = _by_name(folder, ".in"), _by_name(folder, ".out")
    if not inputs:
        raise InputError(f"{folder} holds no .in file")
    if strays := [path for name, path in outputs.items() if name not in inputs]:
        raise InputError(f"{strays[0]} has no .in file of the same name. Add one, or move this file away")
    _refuse_too_much(folder, len(inputs), [*inputs.values(), *outputs.values()])
    problems = []
    for folded, path in sorted(inputs.items()):
        given = _text(path, encoding)
        if folded in outputs:  # it may depend on the input's very last byte
            problems.append(Problem(_name(path, folder), given, _output(outputs[folded], encoding)))
        else:
            problems.append(Problem(_name(path, folder), with_last_line_ended(given), None))
    if all(each.hidden for each in problems):
        raise InputError(f"every input in {folder} is hidden by its name. Students need at least one that is not")
    return problems


def files_of(problem: Problem, encoding: str) -> dict[str, bytes]:
    """The files from which `read_problems` reads the same problem. A solution may print what is not plain text."""
    files = {f"{problem.name}.in": problem.input, f"{problem.name}.out": problem.answer}
    if _as_text(problem.answer, encoding) != problem.answer:
        files[problem.name + _EXACT] = _EXACT_NOTE
    return files


def with_last_line_ended(text: bytes) -> bytes:
    return text + b"\n" if text and not text.endswith(b"\n") else text


def _by_name(folder: Path, ending: str) -> dict[str, Path]:
    """Letter case is ignored, as on Windows."""
    found: dict[str, Path] = {}
    for path in _files(folder):
        if path.name.lower().endswith(f"{ending}.txt"):
            raise InputError(f"{path} would not be used. Take .txt off its name")
        if path.suffix.lower() == ending and found.setdefault(_name(path, folder).lower(), path) != path:
            raise InputError(f"{path} has the same name as another file there, letter case aside")
    return found


def _files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name == "__MACOSX":
            continue
        if path.is_dir() and path.is_symlink():
            raise InputError(f"{path} is a link to a folder. Put the folder itself there")
        yield from _files(path) if path.is_dir() else [path]


def _name(path: Path, folder: Path) -> str:
    name = path.relative_to(folder).with_suffix("").as_posix()
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="backslashreplace"))


def _refuse_too_much(folder: Path, count: int, paths: list[Path]) -> None:
    if count > MOST_INPUTS:
        raise InputError(f"{folder} holds {count} inputs; a task has at most {MOST_INPUTS}")
    for path in paths:
        if not path.is_file():
            raise InputError(f"{path} is not a file that can be read")
        if path.stat().st_size > MOST_FILE_BYTES:
            raise InputError(f"{path} is over {MOST_FILE_BYTES >> 20} MiB")
    if sum(path.stat().st_size for path in paths) > MOST_FOLDER_BYTES:
        raise InputError(f"the inputs and outputs in {folder} are over {MOST_FOLDER_BYTES >> 20} MiB in all")


def _output(path: Path, encoding: str) -> bytes:
    return path.read_bytes() if path.with_suffix(_EXACT).is_file() else _text(path, encoding)


def _text(path: Path, encoding: str) -> bytes:
    text = _as_text(path.read_bytes(), encoding)
    if text is None:
        raise InputError(f"{path} is not text in UTF-8, UTF-16 or the course's `encoding` ({encoding})")
    return text


def _as_text(data: bytes, encoding: str) -> bytes | None:
    """As UTF-8 with LF line ends, however it was saved. None if it is not text."""
    text = decode(data, encoding).text
    if text.count(_LOST) > data.count(_LOST.encode()):
        return None
    return text.replace("\r\n", "\n").replace("\r", "\n").encode()
