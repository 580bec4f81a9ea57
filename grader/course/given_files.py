"""Reads the files that a task's `given` names."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path, PureWindowsPath

from grader.engine.hiding import is_hidden
from grader.programs.finding.given import Given, is_source, name_of
from grader.sources.loading import read_source
from grader.sources.recipe import is_makefile
from grader.support.errors import InputError
from grader.support.text import decode

_MOST_SOURCE_BYTES, _MOST_BYTES, _MOST_FILES = 1 << 20, 32 << 20, 500


def read_given(
    place: str, task: str, names: Sequence[str], folder: Path, encoding: str, with_hidden: bool = True
) -> Given:
    """Reads files, folders and patterns. Text that tools read is given as UTF-8, and the rest byte for byte.

    A hidden file takes the place of a public one of the same name. `place` is the key, for a message.
    """
    paths: dict[str, Path] = {}
    mistakes: list[str] = []
    for name in names:
        found = list(_files_named(PureWindowsPath(name), folder, mistakes))  # it takes either slash
        for beside, path in found:
            if not with_hidden and is_kept_back(path, folder, task):
                continue
            other = paths.setdefault(beside, path)
            if is_kept_back(other, folder, task) == is_kept_back(path, folder, task) and other != path:
                mistakes.append(f"two of its files have the same name, {beside}")
            elif is_kept_back(path, folder, task):
                paths[beside] = path
    mistakes += _too_much(list(paths.values()), folder)
    given = Given()
    if not mistakes:
        places = {path.relative_to(folder).as_posix(): beside for beside, path in paths.items()}
        given = Given({path: _content(path, folder, encoding) for path in places}, places)
    if mistakes:
        raise InputError("\n".join(f"{place}: {mistake}" for mistake in mistakes))
    return given


def public_names(task: str, names: Sequence[str], folder: Path) -> list[str]:
    """Gives those of `names` that stand for any file that students get."""
    found = {name: list(_files_named(PureWindowsPath(name), folder, [])) for name in names}
    return [name for name in names if not all(is_kept_back(path, folder, task) for _, path in found[name])]


def is_kept_back(path: Path, folder: Path, task: str) -> bool:
    """Whether a given file is named as hidden. A task may be called `secret` without hiding anything."""
    named = path.relative_to(folder).as_posix()
    return is_hidden(named.lower().replace(task, "") if is_hidden(task) else named)


def _files_named(name: PureWindowsPath, folder: Path, mistakes: list[str]) -> Iterator[tuple[str, Path]]:
    """Yields each file with its place beside the student's: its name, or its path in a folder that is named."""
    shown = name.as_posix()
    if name.anchor or ".." in name.parts or not name.parts:
        mistakes.append(f"{shown} must lie in the folder of the settings, or below it")
        return
    matches = [folder / shown] if os.path.lexists(folder / shown) else sorted(folder.glob(shown))
    inside = [(match, path) for match in matches for path in (sorted(match.rglob("*")) if match.is_dir() else [match])]
    files = [(match, path) for match, path in inside if path.is_file() and not _is_clutter(path.relative_to(match))]
    if not files:
        mistakes.append(f"{shown} is not a file in {folder}")
    for match, path in files:
        parts = path.relative_to(match).parts or (path.name,)
        yield "/".join([*(part for part in parts[:-1] if not is_hidden(part)), parts[-1]]), path


def _is_clutter(path: Path) -> bool:
    return any(part.startswith(".") or part in ("__MACOSX", "__pycache__") for part in path.parts)


def _too_much(paths: list[Path], folder: Path) -> Iterator[str]:
    if len(paths) > _MOST_FILES:
        yield f"it names over {_MOST_FILES} files"
    if sum(path.stat().st_size for path in paths) > _MOST_BYTES:
        yield f"its files are over {_MOST_BYTES >> 20} MiB in all"
    for path in paths:
        if is_source(path.name) and path.stat().st_size > _MOST_SOURCE_BYTES:
            yield f"{path.relative_to(folder).as_posix()} is larger than 1 MiB"


def _content(path: str, folder: Path, encoding: str) -> bytes:
    data = (folder / path).read_bytes()
    if is_source(path):
        return read_source(path, data, encoding).data
    is_script = is_makefile(path) or name_of(path).endswith(".sh")
    return decode(data, encoding).text.replace("\r\n", "\n").encode() if is_script else data


def rival_drivers(given: Given) -> Iterator[str]:
    """Yields a mistake for each language in which several of the files could start the program."""
    if any(is_makefile(place) or place.endswith(".sh") for place in given.data):  # that may choose among them
        return
    starts = Counter(source.language.name for source in given.sources if source.path in given.drivers)
    yield from (f"it names {count} {name} files with a main; give one" for name, count in starts.items() if count > 1)
