"""Which Python files are scripts, and which modules each one needs."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from grader.programs.languages import PYTHON
from grader.programs.program import Program
from grader.programs.source import Source, remembered

_IMPORT = re.compile(r"(?m)(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]{1,200})[ \t]+)?import[ \t]+(\([^()]*\)|[^\n;]+)")
_ACTS = re.compile(rb"(?m)^(?:if|for|while|try|with)\b|^[\w.]+[ \t]*\(")
_ASSIGNS_A_CALL = re.compile(rb"(?m)^\w[\w, ]*=[ \t]*[\w.]+\(")


def programs(sources: list[Source]) -> Iterator[Program]:
    """A file that only defines things is a module. `path = solve()` acts, unless the file is imported."""
    imported = {posixpath.basename(module) for source in sources for module in _imports(source)}
    for source in sources:
        is_imported = PurePosixPath(source.path).stem in imported
        if _ACTS.search(source.code) or (not is_imported and _ASSIGNS_A_CALL.search(source.code)):
            yield program(source, sources)


def program(entry: Source, sources: list[Source]) -> Program:
    by_path = {source.path: source for source in sources}
    home = posixpath.dirname(entry.path)
    taken = {entry.path: entry}
    for source in (pending := [entry]):
        for module in _imports(source):
            # An editor puts the project's root on the path as well as the script's folder.
            folders = [home, posixpath.dirname(source.path), posixpath.dirname(home)]
            paths = (posixpath.join(folder, module) + end for folder in folders for end in (".py", "/__init__.py"))
            if (path := next(filter(by_path.__contains__, paths), None)) and path not in taken:
                taken[path] = by_path[path]
                pending.append(by_path[path])
    return Program(PYTHON, tuple(taken.values()), tuple(taken))


@remembered
def _imports(source: Source) -> list[str]:
    """Everything that an import could name, as a path without its ending."""
    modules: set[str] = set()
    for package, names in _IMPORT.findall(source.code.decode()):
        for name in re.findall(r"(?:^|[,(])\s*([\w.*]+)", names):
            parts = [part for part in f"{package}.{name}".split(".")[:20] if part]
            modules.update("/".join(parts[:end]) for end in range(1, len(parts) + 1))
    return sorted(modules)
