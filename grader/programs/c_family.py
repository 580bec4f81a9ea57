"""What a C or C++ file includes and defines, and which other files a program needs."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.programs.languages import CPP, C, language_of
from grader.programs.nearest import nearest
from grader.programs.program import Program
from grader.programs.source import Source

_MAIN = re.compile(rb"(?<![\w.>:])(?:_t|w)?main\s*\(")
_INCLUDE = rb"""#[ \t]*include[ \t]*(?:"([^"\n]+)"|<([^>\n]+)>)"""
_CALL = re.compile(r"(?<![\w.>])([^\W\d]\w*)\s*\(")
_EXTERN = re.compile(r"\bextern\b([^;{(]*)")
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
    for source in sources:
        if language_of(source.path) and _MAIN.search(source.code):
            yield program(source, sources)


def program(entry: Source, sources: list[Source]) -> Program:
    taken: dict[str, Source] = {}
    units, doubts = [entry], list[str]()
    spare = [each for each in sources if language_of(each.path) and not _MAIN.search(each.code)]
    for unit in units:
        _take(unit, sources, taken)
        if unit is units[-1] and (found := _providers(entry, list(taken.values()), spare)):
            units.append(found[0])
            doubts += [each.path for each in found if len(found) > 1]
    included = {each.target.path for source in taken.values() for each in includes(source, sources) if each.target}
    paths = tuple(unit.path for unit in units if unit is entry or unit.path not in included)
    language = CPP if any(unit.language is CPP for unit in units) else C
    return Program(language, tuple(taken.values()), paths, tuple(doubts))


def includes(source: Source, sources: list[Source]) -> Iterator[Include]:
    """Names are matched as Windows would, and a header is found even in another folder."""
    for match in source.live(_INCLUDE):
        name = re.sub(r"[\\/]+", "/", (match[1] or match[2]).decode().strip())
        wanted = posixpath.normpath(posixpath.join(posixpath.dirname(source.path), name))
        base = posixpath.basename(name).lower()
        alike = [each for each in sources if posixpath.basename(each.path).lower() == base and each is not source]
        exact = [each for each in alike if each.path == wanted]
        found = exact or nearest(alike, wanted)
        yield Include(match.span(), name, found[0] if found else None)


def defined(source: Source, *, prototypes: bool = False) -> set[str]:
    """The functions, variables and types at the top of a file. A method counts as its class."""
    names, pending = set(), list(source.root.named_children)
    for node in pending:
        if node.type in _SCOPES:
            pending += node.named_children
        elif node.type in ("function_definition", "declaration", "type_definition"):
            is_extern = source.data.startswith(b"extern", node.start_byte)
            for declarator in node.children_by_field_name("declarator"):
                spelled = source.spelling(declarator).partition("=")[0]
                is_prototype = node.type == "declaration" and (is_extern or re.match(r"[\s*&]*\w+\s*\(", spelled))
                if (name := re.search(r"[^\W\d]\w*", spelled)) and (prototypes or not is_prototype):
                    names.add(name[0] + "::" * ("::" in spelled.partition("(")[0]))
    return names


def _take(unit: Source, sources: list[Source], taken: dict[str, Source]) -> None:
    for source in (pending := [unit]):
        if source.path not in taken:
            taken[source.path] = source
            pending += [each.target for each in includes(source, sources) if each.target]


def _providers(entry: Source, taken: list[Source], spare: list[Source]) -> list[Source]:
    """The best files for the first thing that the program uses and does not define."""
    paths = {source.path for source in taken}
    if not (spare := [each for each in spare if each.path not in paths]):
        return []
    code = "\n".join(source.code.decode() for source in taken)
    wanted = set(_CALL.findall(code)) | set(re.findall(r"\w+", " ".join(_EXTERN.findall(code))))
    wanted |= {f"{name}::" for name in re.findall(r"\b(?:class|struct|namespace)\s+(\w+)", code)}
    own = set().union(*map(defined, taken))
    headers = [PurePosixPath(path).stem for path in paths if not language_of(path)]
    offers = {each.path: defined(each) for each in spare}
    for name in sorted(wanted - own):
        if offering := [each for each in spare if name in offers[each.path]]:
            return nearest(offering, entry.path, *headers)
    # A header's namesake may hold what no name shows: operators, or a function that is only pointed to.
    beside = {posixpath.splitext(path)[0].lower() for path in paths if not language_of(path)}
    namesakes = [each for each in spare if posixpath.splitext(each.path)[0].lower() in beside]
    return [each for each in namesakes if not {name for name in offers[each.path] & own if "::" not in name}][:1]
