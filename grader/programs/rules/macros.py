"""The names in the bodies of C macros, which the parser leaves as text."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from grader.programs.rules.bindings import MACROS
from grader.programs.rules.flow import Flow, closure
from grader.programs.rules.meanings import UNKNOWN, Meanings
from grader.programs.rules.outline import Place

_NAME = re.compile(r"(?P<type>\w+[\s*&]+)??(?P<path>(?:\.|->)?\b(?:\w+::)*(?P<name>\w+))\b(?=(?P<after>[\s)]*[(<])?)")
_BEFORE_AN_EXPRESSION = re.compile(r"(return|else|do|new)\b")


class MacroUse(NamedTuple):
    """A name that the macro at `place` stands for, with what it may mean there."""

    place: Place
    name: str
    meanings: Meanings


def names_in_macros(flow: Flow, names: Collection[str]) -> Iterator[MacroUse]:
    """Each of these names that a macro in reached code calls or names, by itself or through other macros."""
    for place, definition in _expansions(flow):
        body, parameters = definition.field("value"), definition.field("parameters")
        for found in _NAME.finditer(body.text) if body else ():
            name = found["name"]
            is_another_macro = name in flow.outline.macros and name != definition.parts[0].text
            if name not in names or is_another_macro or (parameters and name in parameters.words):
                continue
            meanings = flow.names.of_text(found["path"].replace("->", "."), place)
            may_be_declared = found["type"] and not _BEFORE_AN_EXPRESSION.match(found["type"])
            yield MacroUse(place, name, meanings if found["after"] and not may_be_declared else meanings | UNKNOWN)


def pasting_macros(flow: Flow) -> Iterator[Place]:
    """The uses of macros that make new names with `##`."""
    return (place for place, definition in _expansions(flow) if "##" in definition.text)


def _expansions(flow: Flow) -> Iterator[tuple[Place, Place]]:
    """Each use of a macro, with each definition that it leads to."""
    macros, bindings, reached = flow.outline.macros, flow.names.bindings, set(flow.reached)
    for macro in macros:
        words = closure([macro], lambda word: sorted(macros.get(word, set()) & macros.keys()))
        definitions = [found.declaration for word in words for found in bindings.named(word) if found.kind in MACROS]
        for place in bindings.uses(macro):
            if place.scope in reached and not place.parent.node.type.startswith("preproc"):
                yield from ((place, definition) for definition in definitions)
