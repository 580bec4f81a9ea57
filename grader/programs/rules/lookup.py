"""Finds the bindings that a name refers to, by each language's rules of scope and inheritance."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from grader.programs.rules import overloads, phrases
from grader.programs.rules.bindings import CLASSES, MACROS, TYPE_ALIASES, TYPE_PARAMETERS, Binding, Bindings
from grader.programs.rules.meanings import Meanings, Own
from grader.programs.rules.outline import Place
from grader.sources import syntax
from grader.sources.languages import JAVA, PYTHON

if TYPE_CHECKING:
    from tree_sitter import Node

_TYPES = {*CLASSES, *TYPE_ALIASES, *TYPE_PARAMETERS, "namespace_definition"}
_BASES = {"base_class_clause", "superclass", "super_interfaces", "extends_interfaces"}


class Lookup:
    """`meanings` works out what the name of a base class stands for."""

    def __init__(self, bindings: Bindings, meanings: Callable[[Place], Meanings]) -> None:
        self._bindings, self._meanings = bindings, meanings

    def plain(self, name: str, at: Place) -> list[Binding]:
        """The nearest bindings of a name that has no qualifier."""
        known = [binding for binding in self._bindings.named(name) if _may_mean(binding, at)]
        if not known:
            return []
        for region in self._bindings.regions_around(at):
            found = [binding for binding in known if binding.region == region and _is_made_before(binding, at)]
            is_class = region.type in CLASSES and at.scope.source.language is not PYTHON
            if is_class and not _is_among_the_bases(at, region):
                found = self.members(name, Place(at.scope, region), at)
            if found:
                return found
        return self.global_(name, at)

    def global_(self, name: str, at: Place) -> list[Binding]:
        """The bindings outside all functions and classes. Those of the same file hide the others."""
        found = [binding for binding in self._bindings.named(name) if not binding.region and _may_mean(binding, at)]
        found = [binding for binding in found if not binding.is_prototype and binding.kind not in MACROS]
        nearest = [binding for binding in found if binding.name.scope.source is at.scope.source]
        others = [binding for binding in found if binding.kind != "import_declaration"]
        return (nearest or others) if at.scope.source.language is JAVA else found

    def macros(self, name: str, at: Place) -> list[Binding]:
        """A macro that takes arguments stands only for a call."""
        found = [binding for binding in self._bindings.named(name) if binding.kind in MACROS]
        return [macro for macro in found if macro.kind == "preproc_def" or phrases.call_of(at)]

    def members(self, name: str, holder: Place, at: Place) -> list[Binding]:
        """The members of a class or a module. A class's own hide those that it inherits."""
        known = [binding for binding in self._bindings.named(name) if _may_mean(binding, at)]
        if holder.node.type == "module":
            return [binding for binding in known if binding.region == holder.node]
        for ancestor in self.lineage(holder) if known else ():
            found = [binding for binding in known if binding.owner == ancestor.node]
            if at.scope.source.language is JAVA:  # an overload hides nothing that it does not override
                found = [binding for binding in found if takes_the_call(binding, at)]
            if found:
                return found + [binding for binding in known if binding.is_attribute and not binding.owner]
        return []

    def members_of_anything(self, name: str, at: Place) -> list[Binding]:
        known = [binding for binding in self._bindings.named(name) if _may_mean(binding, at)]
        return [binding for binding in known if binding.owner or binding.is_attribute]

    def lineage(self, holder: Place) -> list[Place]:
        """A class, and those of the program's that it inherits from, the nearest first."""
        found = {holder.node: holder}
        pending = [holder]
        for heir in pending:
            for meaning in (meaning for base in bases(heir) for meaning in self._meanings(base)):
                if isinstance(meaning, Own) and meaning.node not in found:
                    found[meaning.node] = meaning.place
                    pending.append(meaning.place)
        return pending


def bases(holder: Place) -> list[Place]:
    """The names of what a class extends or implements."""
    if holder.node.type == "object_creation_expression":
        return [phrases.callee(holder)]
    clauses = [part for part in holder.parts if part.node.type in _BASES or part == holder.field("superclasses")]
    named = [part for clause in clauses for part in clause.parts]
    named = [base for part in named for base in (part.parts if part.node.type == "type_list" else [part])]
    return [base for base in named if phrases.last_name(base)]


def takes_the_call(binding: Binding, at: Place) -> bool:
    call = phrases.call_of(at)
    if not call or binding.kind not in syntax.FUNCTIONS:
        return True
    return overloads.takes(binding.declaration, len(phrases.arguments(call)))


def _may_mean(binding: Binding, at: Place) -> bool:
    """Types, Java's methods and variables may share a name. A constructor is reached through its class."""
    language = at.scope.source.language
    if language is PYTHON or binding.kind == "import_declaration":
        return True
    is_function = binding.kind in syntax.FUNCTIONS or binding.is_prototype
    owner_name = binding.owner.child_by_field_name("name") if binding.owner else None
    if is_function and binding.name.scope.source.spelling(owner_name) == binding.name.text:
        return False
    if at.node.type in ("type_identifier", "namespace_identifier") and at.parent.node.type not in syntax.CALLS:
        return binding.kind in _TYPES
    if language is not JAVA:
        return True
    is_method = at.parent.node.type in ("method_invocation", "method_reference") and at.parent.parts[0] != at
    is_method |= at.parent.node.type == "method_invocation" and at.parent.field("name") == at
    return binding.kind in _TYPES if at.node.type == "type_identifier" else is_function == is_method


def _is_made_before(binding: Binding, at: Place) -> bool:
    """A local counts from where it is declared, and so does a name at the top of a Python file, for the code there."""
    if binding.is_prototype:
        return False
    if at.scope.source.language is not PYTHON:
        return binding.name.node.start_byte <= at.node.start_byte or binding.kind in TYPE_PARAMETERS
    is_at_the_top = not syntax.enclosing(at.node, {"function_definition", "lambda"})
    if not is_at_the_top or binding.kind != "assignment" or binding.name.scope is not at.scope or at.nearest_loop:
        return True
    return binding.declaration.node.end_byte <= at.node.start_byte


def _is_among_the_bases(at: Place, holder: "Node") -> bool:
    clause = syntax.enclosing(at.node, _BASES)
    return bool(clause and clause.parent == holder)
