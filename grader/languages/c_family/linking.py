"""What a C or C++ file includes and defines, and which other files a program needs."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.languages.unwritten import Unwritten
from grader.sources import syntax
from grader.sources.languages import CPP, C
from grader.sources.nearest import nearest
from grader.sources.program import Program
from grader.sources.source import Source, remembered

_MAIN = re.compile(rb"(?<![\w.>:])(?:_t|w)?main\s*\(")
_INCLUDE = rb"""#[ \t]*include[ \t]*(?:"([^"\n]{1,260})"|<([^>\n]{1,260})>)"""
_STANDARD = (
    r"[^.]*|(?:std(?:io|lib|bool|int|def|arg)|strings?|math|time|assert|ctype|limits|float|errno|memory|locale"
    r"|(?:corecrt_)?malloc|wchar|signal|inttypes|bits/stdc\+\+)\.h"
)
_CALL = re.compile(r"(?<![\w.>])([^\W\d]\w*)\s*\(")
_EXTERN = re.compile(r"\bextern\b([^;{(]*)")
_CONDITION = re.compile(rb"#[ \t]*(if|endif)")
_NAMED_DEFINITIONS = {"preproc_def", "preproc_function_def", "enumerator", "struct_specifier", "class_specifier"}
_SCOPES = {"preproc_if", "preproc_ifdef", "preproc_else", "preproc_elif", "linkage_specification"} | {
    "declaration_list",
    "namespace_definition",
    "template_declaration",
    "ERROR",
}


class Include(NamedTuple):
    span: tuple[int, int]
    name: str  # with forward slashes
    target: Source | None  # the student's own file, if it is one


def programs(sources: list[Source]) -> Iterator[Program]:
    return (program(source, sources) for source in sources if not source.is_header and _has_main(source))


def program(entry: Source, sources: list[Source]) -> Program:
    """The entry with the files that it needs. Another way has the files beside them too, in case we missed a need."""
    linking = _Linking(entry, sources)
    while found := linking.providers():
        linking.add(found[0])
        if len(found) > 1:
            linking.doubts += [source.path for source in found]
    needed_only = linking.program()
    for source in linking.neighbours():
        linking.add(source)
    whole = replace(linking.program(), is_for_linking=True)
    return replace(needed_only, other_ways=(whole,)) if whole != needed_only else needed_only


class _Linking:
    """A program that grows by one compiled file at a time."""

    def __init__(self, entry: Source, sources: list[Source]) -> None:
        self._entry, self._sources = entry, sources
        self._spare = [source for source in sources if not source.is_header and not _always_has_main(source)]
        self._definers: dict[str, list[Source]] = defaultdict(list)
        for source in self._spare:
            if source is not entry:
                for name in defined(source):
                    self._definers[name].append(source)
        self._units: list[Source] = []
        self._taken: dict[str, Source] = {}
        self._included: set[str] = set()
        self.doubts: list[str] = []
        self.add(entry)

    def add(self, unit: Source) -> None:
        self._units.append(unit)
        reached = with_includes(unit, self._sources)
        self._taken |= {source.path: source for source in reached}
        self._included |= {source.path for source in reached[1:]}

    def program(self) -> Program:
        units = tuple(unit.path for unit in self._units if unit is self._entry or unit.path not in self._included)
        language = CPP if any(unit.language is CPP for unit in self._units) else C
        return Program(language, tuple(self._taken.values()), units, tuple(self.doubts))

    def providers(self) -> list[Source]:
        """The best files for the first thing that the program uses and does not define."""
        if not (left := self._left()):
            return []
        own, wanted = self._names()
        headers = [source.path for source in self._taken.values() if source.is_header]
        if name := min((wanted - own) & self._definers.keys(), default=None):
            return nearest(self._definers[name], self._entry.path, *(PurePosixPath(path).stem for path in headers))
        # A header's namesake may hold what no name shows: operators, or a function that is only pointed to.
        beside = {posixpath.splitext(path)[0].lower() for path in headers}
        namesakes = [source for source in left if posixpath.splitext(source.path)[0].lower() in beside]
        return [source for source in namesakes if all("::" in name for name in defined(source) & own)][:1]

    def neighbours(self) -> list[Source]:
        """The other files in the program's folders, but for another version of one of its own."""
        folders = {posixpath.dirname(path) for path in self._taken}
        beside = [source for source in self._left() if posixpath.dirname(source.path) in folders]
        if not beside:
            return []
        own, wanted = self._names()
        supplied = {name for name in own & wanted if "::" not in name}
        return [source for source in beside if not defined(source) & supplied]

    def _left(self) -> list[Source]:
        return [source for source in self._spare if source.path not in self._taken]

    def _names(self) -> tuple[set[str], set[str]]:
        """What the program defines so far, and what it uses."""
        taken = self._taken.values()
        return set().union(*map(defined, taken)), set().union(*map(needed, taken))


def with_includes(source: Source, sources: list[Source]) -> list[Source]:
    """The file, and each of `sources` that it includes at any depth."""
    reached = [source]
    for includer in reached:
        for include in includes(includer, sources):
            if include.target and include.target.path not in {each.path for each in reached}:
                reached.append(include.target)
    return reached


def includes(source: Source, sources: list[Source]) -> Iterator[Include]:
    """Names are matched as Windows would, and a header is found even in another folder."""
    by_name: dict[str, list[Source]] = {}
    for each in sources if _include_lines(source) else ():
        by_name.setdefault(each.path.rpartition("/")[2].lower(), []).append(each)

    @cache
    def target(name: str, is_quoted: bool) -> Source | None:
        if not is_quoted and is_standard(name):
            return None
        wanted = posixpath.normpath(posixpath.join(posixpath.dirname(source.path), name))
        alike = [each for each in by_name.get(posixpath.basename(name).lower(), ()) if each is not source]
        found = [each for each in alike if each.path.lower() == wanted.lower()] or nearest(alike, wanted)
        return min(found, key=lambda each: each.path != wanted, default=None)

    for match in _include_lines(source):
        name = re.sub(r"[\\/]+", "/", (match[1] or match[2]).decode().strip())
        yield Include(match.span(), name, target(name, bool(match[1])))


def left_to_write(given: list[Source]) -> Unwritten:
    """Gives the functions that these files declare and do not define."""
    written = set[str]().union(*map(defined, given))
    prototypes = [
        " ".join(source.spelling(node).split())
        for source in given
        for node in syntax.nodes(source)
        if node.type == "declaration" and not syntax.enclosing(node, syntax.FUNCTIONS)
        if (name := re.search(r"(\w+)\s*\(", source.spelling(node).partition("=")[0])) and name[1] not in written
    ]
    headers = [f'#include "{source.path}"' for source in given if source.is_header]
    return Unwritten(tuple(dict.fromkeys(prototypes)), opening=(*headers, "") if headers else ())


def aimed_at(given: list[Source], own: Source, written: list[Source]) -> Source | None:
    """Gives the driver, including `own` in place of a source file that nobody wrote. None if it has no use for it."""
    driver, name = given[0], posixpath.basename(own.path)
    endings = (*C.endings, *CPP.endings)
    lacking = [each for each in includes(driver, given + written) if not each.target and each.name.endswith(endings)]
    if len(lacking) != 1 or not re.fullmatch(r"[\w .()+-]+", name):
        return None
    classes = {name.decode() for name in re.findall(rb"\b(?:class|struct)\s+(\w+)[^;{()]*\{", own.code)}
    if (defined(own) | classes).isdisjoint(driver.names - defined(driver)):
        return None
    return driver.edited([(*lacking[0].span, f'#include "{name}"'.encode())])


def is_standard(header: str) -> bool:
    return bool(re.fullmatch(_STANDARD, header, re.I))


def declared(source: Source) -> set[str]:
    """The functions, variables and types at the top of a file. A method counts as its class."""
    return {name for name, _ in _top_names(source)}


def introduced(source: Source) -> set[str]:
    """Every name that the file declares, at any depth."""
    names = set()
    for node in syntax.nodes(source):
        named = [node.child_by_field_name("name")] if node.type in _NAMED_DEFINITIONS else []
        for each in named + node.children_by_field_name("declarator"):
            names.add(syntax.declared_name(source, each))
    return names


@remembered
def defined(source: Source) -> set[str]:
    return {name for name, is_prototype in _top_names(source) if not is_prototype}


@remembered
def _top_names(source: Source) -> set[tuple[str, bool]]:
    names, pending = set(), list(source.root.named_children)
    for node in pending:
        if node.type in _SCOPES:
            pending += node.named_children
        elif node.type in ("function_definition", "declaration", "type_definition"):
            is_extern = source.data.startswith(b"extern", node.start_byte)
            for declarator in node.children_by_field_name("declarator"):
                spelled = source.spelling(declarator).partition("=")[0]
                # A variable in a header that has no value there may get it in another file.
                is_tentative = source.is_header and declarator.type != "init_declarator"
                is_function = re.match(r"[\s*&]*\w+\s*\(", spelled)
                is_prototype = node.type == "declaration" and (is_extern or is_tentative or is_function)
                if name := re.search(r"[^\W\d]\w*", spelled):
                    names.add((name[0] + "::" * ("::" in spelled.partition("(")[0]), bool(is_prototype)))
    return names


@remembered
def needed(source: Source) -> set[str]:
    """The names that another file may have to define."""
    code = source.code.decode()
    names = set(_CALL.findall(code)) | set(re.findall(r"\w+", " ".join(_EXTERN.findall(code))))
    return names | {f"{name}::" for name in re.findall(r"\b(?:class|struct|namespace)\s+(\w+)", code)}


@remembered
def _has_main(source: Source) -> bool:
    return bool(_MAIN.search(source.code))


@remembered
def _include_lines(source: Source) -> list[re.Match[bytes]]:
    return list(source.live(_INCLUDE))


@remembered
def _always_has_main(source: Source) -> bool:
    """A `main` under `#ifdef` is a test of the file, which is otherwise a part of a program."""
    for main in _MAIN.finditer(source.code):
        conditions = _CONDITION.findall(source.code, 0, main.start())
        if conditions.count(b"if") <= conditions.count(b"endif"):
            return True
    return False
