"""Asks typeshed, which describes the library of every version of Python, about a name that our interpreter lacks."""

import ast
import re
import sys
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from grader.sources.program import Program

if TYPE_CHECKING:
    from typeshed_client import NameDict

_OLDEST, _NEWEST = (3, 11), (3, 99)  # the first is the oldest that mazegrade runs on
_LACKING = re.compile(r"^(?:Attribute|Import|Name)Error: (.+)|^TypeError: (.+ keyword argument.*)", re.M)


def newer_name(program: Program, errors: str) -> str | None:
    """The function, member or keyword argument of a later library for want of which the program crashed."""
    found = _LACKING.search(errors)
    if not found:
        return None
    said = set(re.findall(r"\w+", found[0].partition("Did you mean")[0]))
    used = {name for source in program.sources for name in source.names}
    if "NameError" in said:
        said.add("builtins")
    # `map() takes no keyword arguments` does not say which one it got.
    wanted = used if "takes no keyword" in found[0] else used & said
    for module in ["builtins", *sorted(used & sys.stdlib_module_names)]:
        for owner, name in _added(module):
            if owner in said and name in wanted:
                return name
    return None


@cache
def _added(module: str) -> list[tuple[str, str]]:
    """What later versions add to a module: each name after that of its module, class or function."""
    from typeshed_client import get_search_context, get_stub_names

    def described(version: tuple[int, int]) -> set[tuple[str, str]]:
        context = get_search_context(search_path=[], version=version, platform="linux")
        return set(_members(module, get_stub_names(module, search_context=context) or {}))

    return sorted(described(_NEWEST) - described(_OLDEST))


def _members(owner: str, names: "NameDict") -> Iterator[tuple[str, str]]:
    for name, info in names.items():
        if info.is_exported:
            yield owner, name
        yield from _members(name, info.child_nodes or {})
        for definition in getattr(info.ast, "definitions", [info.ast]):  # an overloaded function has several
            if isinstance(definition, ast.FunctionDef):
                called = owner if name in ("__new__", "__init__") else name
                yield from ((called, argument.arg) for argument in definition.args.args + definition.args.kwonlyargs)
