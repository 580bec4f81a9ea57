"""Reads and writes a folder of tests."""

import os
import shlex
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from grader.exercises.io.case import MOST_FILE_BYTES, IoCase, with_last_line_ended
from grader.sandbox.inside.meter import KEPT_ERRORS
from grader.support.errors import InputError
from grader.support.text import decode

MOST_FOLDER_BYTES, MOST_TESTS, MOST_OWN_FILES = 256 << 20, 1000, 200
_GIVEN = (".in", ".args", ".files")  # any of these makes a test
_ENDINGS = (*_GIVEN, ".out", ".ans", ".err", ".status", ".exact")
_EXACT_NOTE = b"The .out file of this name is not plain text. This file makes mazegrade take it byte for byte.\n"
_MOST_ARGUMENT_BYTES, _HIGHEST_STATUS = 64 << 10, 255
_LOST = "\ufffd"

Parts = dict[str, Path]  # one test's files, by ending


def read_cases(folder: Path, encoding: str, arguments: tuple[str, ...] = ()) -> list[IoCase]:
    """Gives the tests in the order of their names. `arguments` are for those that have none of their own."""
    tests = _tests_in(folder)
    return [_case(parts, folder, encoding, arguments) for parts in tests.values()]


def answer_files(folder: Path) -> dict[str, Path]:
    """Gives, by a test's name, where its expected output would be."""
    firsts = (_first(parts) for parts in _tests_in(folder).values())
    return {_name(path, folder): path.with_suffix(".out") for path in firsts}


def files_of(case: IoCase, encoding: str, arguments: tuple[str, ...] = ()) -> dict[str, bytes]:
    """Gives the files from which `read_cases` reads the same test."""
    parts = {".in": case.input, ".err": case.errors, **answer_parts(case, encoding)}
    if case.arguments != arguments:
        parts[".args"] = f"{shlex.join(case.arguments)}\n".encode()
    if case.status is not None:
        parts[".status"] = b"%d\n" % case.status
    parts |= {f".files/{name}": data for name, data in case.files.items()}
    return {case.name + ending: data for ending, data in parts.items() if data is not None}


def answer_parts(case: IoCase, encoding: str) -> dict[str, bytes]:
    """Gives the expected output's files, by ending. A solution may print what is not plain text."""
    if case.answer is None:
        return {}
    is_text = _as_text(case.answer, encoding) == case.answer
    return {".out": case.answer} if is_text else {".out": case.answer, ".exact": _EXACT_NOTE}


def _tests_in(folder: Path) -> dict[str, Parts]:
    """Gathers each test's files. Letter case is ignored, as on Windows."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder")
    tests: dict[str, Parts] = defaultdict(dict)
    for path in _entries(folder):
        if path.suffix.lower() == ".txt" and path.with_suffix("").suffix.lower() in _ENDINGS:
            raise InputError(f"{path} would not be used. Take .txt off its name")
        ending = path.suffix.lower().replace(".ans", ".out")
        if ending in _ENDINGS and tests[_name(path, folder).lower()].setdefault(ending, path) != path:
            raise InputError(f"{path} has the same name as another file there, letter case and .ans for .out aside")
    if not any(parts.keys() & _GIVEN for parts in tests.values()):
        raise InputError(f"{folder} holds no .in file, and no other test")
    for parts in tests.values():
        if parts.keys().isdisjoint(_GIVEN):
            raise InputError(f"{_first(parts)} has no .in file of the same name. Add one, or move this file away")
    _refuse_too_much(folder, list(tests.values()))
    return dict(sorted(tests.items()))


def _case(parts: Parts, folder: Path, encoding: str, arguments: tuple[str, ...]) -> IoCase:
    texts = {
        ending: _text(parts[ending], encoding) for ending in (".in", ".args", ".err", ".status") if ending in parts
    }
    answer = None
    if ".out" in parts:
        answer = parts[".out"].read_bytes() if ".exact" in parts else _text(parts[".out"], encoding)
    if len(texts.get(".err", b"")) > KEPT_ERRORS:
        raise InputError(f"{parts['.err']} is over {KEPT_ERRORS >> 10} KiB")
    given = texts.get(".in", b"")
    return IoCase(
        _name(_first(parts), folder),
        given if answer is not None else with_last_line_ended(given),  # an answer may depend on the very last byte
        answer,
        _arguments(parts[".args"], texts[".args"]) if ".args" in parts else arguments,
        {_path_in(path, parts[".files"]): path.read_bytes() for path in _own_files(parts)},
        texts.get(".err"),
        _status(parts[".status"], texts[".status"]) if ".status" in parts else None,
    )


def _arguments(path: Path, text: bytes) -> tuple[str, ...]:
    if b"\0" in text or len(text) > _MOST_ARGUMENT_BYTES:
        raise InputError(f"{path} holds a zero byte, or over {_MOST_ARGUMENT_BYTES >> 10} KiB")
    try:
        return tuple(shlex.split(text.decode()))
    except ValueError as error:
        raise InputError(f"{path} cannot be split into words: {error}") from None


def _status(path: Path, text: bytes) -> int:
    digits = text.strip()
    if not (digits.isdigit() and len(digits) <= 3 and int(digits) <= _HIGHEST_STATUS):
        raise InputError(f"{path} must hold one whole number from 0 to {_HIGHEST_STATUS}")
    return int(digits)


def _first(parts: Parts) -> Path:
    return next(parts[ending] for ending in _ENDINGS if ending in parts)


def _entries(folder: Path, *, opens_all: bool = False) -> Iterator[Path]:
    """Yields the files. A test's own folder of files counts as one, unless it `opens_all`."""
    for path in sorted(folder.iterdir()):
        if path.name in (".DS_Store", "__MACOSX") or path.name.startswith("._" if opens_all else "."):
            continue
        if path.is_dir() and path.is_symlink():
            raise InputError(f"{path} is a link to a folder. Put the folder itself there")
        is_opened = path.is_dir() and (opens_all or path.suffix.lower() != ".files")
        yield from _entries(path, opens_all=opens_all) if is_opened else [path]


def _own_files(parts: Parts) -> list[Path]:
    if ".files" in parts and not parts[".files"].is_dir():
        raise InputError(f"{parts['.files']} must be a folder")
    return list(_entries(parts[".files"], opens_all=True)) if ".files" in parts else []


def _name(path: Path, folder: Path) -> str:
    return _path_in(path.with_suffix(""), folder)


def _path_in(path: Path, folder: Path) -> str:
    name = path.relative_to(folder).as_posix()
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="backslashreplace"))


def _refuse_too_much(folder: Path, tests: list[Parts]) -> None:
    if len(tests) > MOST_TESTS:
        raise InputError(f"{folder} holds {len(tests)} tests; a task has at most {MOST_TESTS}")
    total = 0
    for parts in tests:
        own_files = _own_files(parts)
        if len(own_files) > MOST_OWN_FILES:
            raise InputError(f"{parts['.files']} holds over {MOST_OWN_FILES} files")
        for path in *own_files, *(path for ending, path in parts.items() if ending != ".files"):
            if not path.is_file():
                raise InputError(f"{path} is not a file that can be read")
            if path.stat().st_size > MOST_FILE_BYTES:
                raise InputError(f"{path} is over {MOST_FILE_BYTES >> 20} MiB")
            total += path.stat().st_size
        if sum(path.stat().st_size for path in own_files) > MOST_FILE_BYTES:
            raise InputError(f"the files in {parts['.files']} are over {MOST_FILE_BYTES >> 20} MiB in all")
    if total > MOST_FOLDER_BYTES:
        raise InputError(f"the inputs and outputs in {folder} are over {MOST_FOLDER_BYTES >> 20} MiB in all")


def _text(path: Path, encoding: str) -> bytes:
    text = _as_text(path.read_bytes(), encoding)
    if text is None:
        raise InputError(f"{path} is not text in UTF-8, UTF-16 or the course's `encoding` ({encoding})")
    return text


def _as_text(data: bytes, encoding: str) -> bytes | None:
    """Gives it as UTF-8 with LF line ends, however it was saved. None if it is not text."""
    text = decode(data, encoding).text
    if text.count(_LOST) > data.count(_LOST.encode()):
        return None
    return text.replace("\r\n", "\n").replace("\r", "\n").encode()
