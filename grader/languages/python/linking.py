"""Which Python files are scripts, and which modules each one needs."""

import posixpath
import re
import sys
from collections.abc import Iterator
from keyword import iskeyword
from pathlib import PurePosixPath

from grader.languages.unwritten import Unwritten
from grader.sources import syntax
from grader.sources.languages import PYTHON
from grader.sources.nearest import nearest
from grader.sources.program import Program
from grader.sources.source import Source, remembered

_IMPORTS = {"import_statement", "import_from_statement"}
_DEFINITIONS = {"function_definition", "class_definition", "decorated_definition", "future_import_statement", *_IMPORTS}
_TOP_NAME = re.compile(rb"(?m)^(?:def|class)\s+(\w+)|^(\w+)\s*=")
_DEEPEST_MODULE = 20


def programs(sources: list[Source]) -> Iterator[Program]:
    """A file that only defines things is a module. `path = solve()` acts, unless the file is imported."""
    imported = {posixpath.basename(module) for source in sources for module in _imports(source)}
    for source in sources:
        if _acts(source, is_imported=PurePosixPath(source.path).stem in imported):
            yield program(source, sources)


def program(entry: Source, sources: list[Source]) -> Program:
    by_path = {source.path: source for source in sources}
    home = posixpath.dirname(entry.path)
    taken = {entry.path: entry}
    pending = [entry]
    for source in pending:
        # An editor puts the project's root on the path as well as the script's folder.
        folders = [home, posixpath.dirname(source.path), posixpath.dirname(home)]
        for module in _imports(source):
            paths = (posixpath.join(folder, module) + end for folder in folders for end in (".py", "/__init__.py"))
            path = next((path for path in paths if path in by_path), None) or _elsewhere(module, sources, home)
            if path and path not in taken:
                taken[path] = by_path[path]
                pending.append(by_path[path])
    return Program(PYTHON, tuple(taken.values()), tuple(taken))


def _elsewhere(module: str, sources: list[Source], home: str) -> str | None:
    """A module in another folder, which the program may add to `sys.path`."""
    if "/" in module or module in sys.stdlib_module_names:
        return None
    alike = nearest([source for source in sources if source.path.endswith(f"/{module}.py")], f"{home}/_")
    return alike[0].path if alike else None


def defined(source: Source) -> set[str]:
    """The name under which it is imported."""
    path = PurePosixPath(source.path)
    return {path.parent.name if path.stem == "__init__" else path.stem}


def needed(source: Source) -> set[str]:
    """The last names of the modules that it may import."""
    return {posixpath.basename(module) for module in _imports(source)}


def lacks_an_import(importer: Source, module: Source) -> bool:
    """Whether `importer` takes a name from the module that is nowhere in it."""
    if importer.language is not PYTHON or b"import *" in module.code:
        return False
    stem = PurePosixPath(module.path).stem
    wanted = {posixpath.basename(path) for path in _imports(importer) if posixpath.dirname(path) == stem}
    return not wanted <= module.names


def left_to_write(given: list[Source]) -> Unwritten:
    """Gives the first module that these files import and lack, and the names that they take from it."""
    known = sys.stdlib_module_names.union(*map(defined, given))
    modules = [module for source in given for module in _imports(source)]
    own = next((module for module in modules if "/" not in module and module not in known), None)
    if not own:
        return Unwritten()
    names = [posixpath.basename(module) for module in modules if posixpath.dirname(module) == own]
    names += [name for source in given for name in re.findall(rf"\b{own}\.(\w+)", source.code.decode())]
    return Unwritten(tuple(f"{own}.{name}" for name in dict.fromkeys(names)), own)


def aimed_at(given: list[Source], own: Source, written: list[Source]) -> Source | None:
    """Gives the driver, importing `own` in place of a module that nobody wrote. None if it lacks that one's names."""
    left, stem = left_to_write(given), PurePosixPath(own.path).stem
    wanted = {name.partition(".")[2] for name in left.declarations}
    if not left.module or left.module in set[str]().union(*map(defined, written), *map(needed, given[1:])):
        return None
    if (
        not wanted
        or wanted - _top_names(own)
        or not stem.isidentifier()
        or iskeyword(stem)
        or stem in sys.stdlib_module_names
    ):
        return None
    driver, edits = given[0], []
    for name in syntax.mentions(driver, left.module):
        if syntax.enclosing(name, _IMPORTS):
            is_bound = name.parent and name.parent.parent and name.parent.parent.type == "import_statement"
            edits.append((*name.byte_range, (f"{stem} as {left.module}" if is_bound else stem).encode()))
    return driver.edited(edits)


def _top_names(source: Source) -> set[str]:
    """The functions, classes and variables that a module itself defines."""
    return {name.decode() for found in _TOP_NAME.findall(source.code) for name in found}


def _acts(source: Source, is_imported: bool) -> bool:
    if source.root.has_error and not is_imported:  # the student must be told of the error
        return True
    for statement in syntax.children(source.root):
        node = statement.children[0] if statement.type == "expression_statement" else statement
        if node.type in ("assignment", "augmented_assignment"):
            value = node.child_by_field_name("right")
            if not is_imported and value and value.type == "call":
                return True
        elif node.type not in _DEFINITIONS | syntax.STRINGS:
            return True
    return False


@remembered
def _imports(source: Source) -> list[str]:
    """Everything that an import could name, as a path without its ending."""
    modules: set[str] = set()
    for statement in {keyword.parent for keyword in syntax.mentions(source, "import")}:
        if not statement or statement.type not in _IMPORTS:
            continue
        package = source.spelling(statement.child_by_field_name("module_name"))
        names = [each.child_by_field_name("name") or each for each in statement.children_by_field_name("name")]
        for name in [source.spelling(each) for each in names] or [""]:
            parts = [part for part in f"{package}.{name}".split(".")[:_DEEPEST_MODULE] if part]
            modules.update("/".join(parts[:end]) for end in range(1, len(parts) + 1))
    return sorted(modules)
