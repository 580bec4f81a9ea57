"""Finds the variables that are read before they are set. A site's cause is the variable's name."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.results import Site
from grader.sources import syntax
from grader.sources.program import Program
from grader.sources.source import Source

_WARNING = re.compile(
    r"^(?:\./)?(?P<file>.+?):(?P<line>\d+):\d+: warning: (?=.*uninitialized)[^‘'\n]*[‘'](?P<name>[^’'\n]+)[’']", re.M
)
_OWN_NAME = re.compile(r"[^\W\d][\w.]*")  # not one of the compiler's, such as `*p_3(D)` or `<unknown>`
_UNSET = {"identifier", "array_declarator", "pointer_declarator"}


class _Local(NamedTuple):
    source: Source
    name: str
    start: int  # of its declarator
    after: int  # where its declaration ends


def sites(log: str, origins: Mapping[str, str]) -> Iterator[Site]:
    """Reads the compiler's warnings."""
    for warning in _WARNING.finditer(log):
        name, file = re.sub(r"\w+::", "", warning["name"]), origins.get(warning["file"])
        if file and _OWN_NAME.fullmatch(name):
            yield Site(file, int(warning["line"]), name)


def by_halving(program: Program, is_as_graded: Callable[[Program], bool]) -> Site | None:
    """Finds a declaration whose variable must hold zero for the program to run as it was graded."""
    unset = [local for source in program.sources if source.path in _own(program) for local in _locals(source)]
    if not unset or not is_as_graded(_zeroed(program, unset)):
        return None
    too_few, enough = 0, len(unset)
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        too_few, enough = (too_few, middle) if is_as_graded(_zeroed(program, unset[:middle])) else (middle, enough)
    needed = unset[enough - 1]
    return Site(needed.source.path, needed.source.line_at(needed.start), needed.name)


def allocations(sources: Sequence[Source]) -> list[Site]:
    """Gives the places at which a block is allocated and not filled."""
    return [
        Site(source.path, source.line_at(found.start()), "")
        for source in sources
        for found in re.finditer(rb"\b(?:malloc|realloc)\s*\(|\bnew\s+\w", source.code)
    ]


def _own(program: Program) -> set[str]:
    return {source.path for source in program.written}


def _locals(source: Source) -> Iterator[_Local]:
    for node in syntax.nodes(source):
        is_in_block = node.parent is not None and node.parent.type == "compound_statement"
        is_object = re.match(r"(?:static|extern)\b|[^;]*(?:::|<|\bstring\b|stream\b)", source.spelling(node)[:200])
        if node.type == "declaration" and is_in_block and not is_object:
            for declarator in node.children_by_field_name("declarator"):
                if declarator.type in _UNSET:
                    yield _Local(source, syntax.declared_name(source, declarator), declarator.start_byte, node.end_byte)


def _zeroed(program: Program, chosen: list[_Local]) -> Program:
    for source in dict.fromkeys(local.source for local in chosen):
        own = (local for local in chosen if local.source is source)
        calls = ((each.after, f" __builtin_memset(&{each.name}, 0, sizeof {each.name});") for each in own)
        program = program.with_source(source.edited((at, at, call.encode()) for at, call in calls))
    return program
