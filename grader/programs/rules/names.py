"""Works out what a name stands for, through imports, aliases, macros, typedefs, parameters and results."""

import builtins
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from grader.programs.rules import overloads, phrases
from grader.programs.rules.bindings import CLASSES, IMPORTS, TYPE_ALIASES, TYPE_PARAMETERS, Binding, Bindings
from grader.programs.rules.imports import Imports, path_of
from grader.programs.rules.lookup import Lookup, bases, takes_the_call
from grader.programs.rules.meanings import NONE, UNKNOWN, Meaning, Meanings, Own, Standard, own, standard
from grader.programs.rules.origins import Origins, literal_text
from grader.programs.rules.outline import LAMBDAS, LISTS, NOTHING, SUBSCRIPTS, Outline, Place
from grader.programs.rules.standard_names import CONTAINERS
from grader.sources import syntax
from grader.sources.languages import CPP, JAVA, PYTHON, C

if TYPE_CHECKING:
    from tree_sitter import Node

_LITERALS = {**dict.fromkeys(LISTS, "list"), "dictionary": "dict", "set": "set", "string": "str"}
_MAKES_AN_OBJECT = {"new_expression", "object_creation_expression", "compound_literal_expression", "cast_expression"}
_STANDS_FOR_ITS_LAST_PART = {"parenthesized_expression", "assignment", "decltype"}
_MACRO_NAME = re.compile(r"[\s(]*(?:::)?(\w+(?:::\w+)*)\s*(?:<.*>)?[\s)]*", re.S)


def _all(meanings: Iterable[Meanings]) -> Meanings:
    return NONE.union(*meanings)


class Names:
    """An answer has every meaning that the expression may have, so a single one is certain."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._known: dict[Node, Meanings] = {}
        self.bindings = Bindings(outline)
        self.imports = Imports(outline)
        self.lookup = Lookup(self.bindings, self.of)
        self.origins = Origins(outline, self.bindings, self.lookup)

    def of(self, place: Place) -> Meanings:
        """What an expression, or the name of a type, may stand for."""
        if place.node not in self._known:
            self._known[place.node] = UNKNOWN  # for a value that depends on itself
            self._known[place.node] = self._work_out(place)
        return self._known[place.node]

    def of_text(self, path: str, at: Place) -> Meanings:
        """What `a::b` or `.b` in a macro's body stands for, where the macro is used."""
        first, *rest = re.split(r"::|\.", path)
        meanings = self._plain(first, at) if first else UNKNOWN
        return self._follow(meanings, rest, at)

    def objects(self, types: Meanings, at: Place) -> Meanings:
        """What a variable of these types may hold: the objects of an heir too."""
        heirs = [heir for heir, ancestors in self._ancestors.items() if ancestors & types]
        return _all(_object(type, at) for type in (*types, *heirs))

    def inherited(self, holder: Place) -> Meanings:
        """The classes of the library that a class of the program's extends."""
        named = (base for ancestor in self.lookup.lineage(holder) for base in bases(ancestor))
        extended = _all(self.of(base) for base in named if base.parent.node.type != "type_list")
        return frozenset(meaning for meaning in extended if isinstance(meaning, Standard))

    @cached_property
    def _ancestors(self) -> dict[Own, Meanings]:
        classes = [place for scope in self._outline.scopes for place in scope.places(CLASSES)]
        return {
            Own(heir.node, heir): _all(self.of(base) for line in self.lookup.lineage(heir) for base in bases(line))
            for heir in classes
            if bases(heir)
        }

    def _work_out(self, place: Place) -> Meanings:
        kind, parts = place.node.type, place.parts
        if name := phrases.last_name(place):
            return self._named(name) if name == place else self.of(name)
        if kind in _LITERALS:
            return standard(f"builtins.{_LITERALS[kind]}", kind="object")
        if kind in LAMBDAS or kind == "translation_unit" or (kind in CLASSES and place.field("body")):
            return own(place)
        if kind in _STANDS_FOR_ITS_LAST_PART and parts:
            return self.of(parts[-1])
        if kind in CLASSES | {"type_descriptor", "array_type"} and (type := place.field("name", "type", "element")):
            return self.of(type)
        if kind in _MAKES_AN_OBJECT and (type := place.field("type")):
            is_anonymous = parts[-1].node.type == "class_body"
            return own(place, is_object=True) if is_anonymous else _all(_object(one, place) for one in self.of(type))
        if kind in syntax.CALLS:
            return _all(self._result(meaning, place) for meaning in self.of(phrases.callee(place)))
        if kind in SUBSCRIPTS | {"pointer_expression"} and place.scope.source.language is not PYTHON:
            return _all(map(_pointed_at, self.of(parts[0])))
        if kind == "binary_operator" and parts[0].node.type in LISTS:
            return self.of(parts[0])
        if kind in ("this", "super"):
            return self._itself(place, is_super=kind == "super")
        return NONE if place.text in NOTHING else UNKNOWN

    def _named(self, name: Place) -> Meanings:
        holder = phrases.qualifier(name)
        if holder:
            is_through_a_pointer = holder.parent.operator == "->"
            holders = _all(map(_pointed_at, self.of(holder))) if is_through_a_pointer else self.of(holder)
            return self._follow(holders, [name.text], name)
        if macros := self.lookup.macros(name.text, name):
            is_optional = any(syntax.enclosing(macro.name.node, {"preproc_if", "preproc_else"}) for macro in macros)
            return _all(self._expanded(macro, name) for macro in macros) | (UNKNOWN if is_optional else NONE)
        return NONE if name.text in NOTHING else self._plain(name.text, name)

    def _expanded(self, macro: Binding, at: Place) -> Meanings:
        """What a macro stands for, if it is only another name."""
        for _ in self._outline.macros:  # one may lead to the next, but not for ever
            body = macro.declaration.field("value")
            name = _MACRO_NAME.fullmatch(body.text) if body and macro.kind == "preproc_def" else None
            if not name or name[1][0].isdigit():
                break
            further = [other for other in self.lookup.macros(name[1], at) if other != macro]
            if not further:
                return self.of_text(name[1], at)
            macro = further[0]
        return own(macro.declaration)

    def _plain(self, name: str, at: Place) -> Meanings:
        language = at.scope.source.language
        found = self.lookup.plain(name, at)
        fitting = [binding for binding in found if takes_the_call(binding, at)]
        meanings = self._bound(fitting or found, at)
        if language is PYTHON:
            return self._python_name(name, at, found, meanings)
        if language is JAVA:
            opened = [f"{package}.{name}" for package in self.imports.opened_at(at)]
            return meanings if found else standard(name, f"java.lang.{name}", *opened)
        library = standard(name, f"std.{name}")
        if not found or name == "std":
            return library | (UNKNOWN if self._may_be_hidden(name) else NONE)
        is_free_function = all(binding.kind in syntax.FUNCTIONS and not binding.owner for binding in found)
        call = phrases.call_of(at) if language is CPP and is_free_function else None
        if call and not any(overloads.fits_exactly(one.declaration, call, self.origins.variables) for one in fitting):
            return meanings | library
        return meanings

    def _python_name(self, name: str, at: Place, found: list[Binding], meanings: Meanings) -> Meanings:
        builtin = standard(f"builtins.{name}") if hasattr(builtins, name) else NONE
        if found:
            # A function may run before `max = ...` at the top of the file does.
            is_late = all(one.kind == "assignment" and one.region == at.scope.source.root for one in found)
            return meanings | builtin if is_late and meanings & UNKNOWN and phrases.call_of(at) else meanings
        modules = [self._imported(path, at) for path in self.imports.opened_at(at)]
        offered = [self._follow(module, [name], at) for module in modules]
        if mine := [meanings for meanings in offered if any(isinstance(one, Own) for one in meanings)]:
            return _all(mine)
        paths = [path for one in _all(offered) if isinstance(one, Standard) for path in one.paths if path[0] != "?"]
        if builtin or paths:
            return standard(*([f"builtins.{name}"] if builtin else []), *sorted(paths))
        return UNKNOWN

    def _may_be_hidden(self, name: str) -> bool:
        """Whether a macro, or code that the parser did not understand, may declare a name."""
        for mention in self.bindings.mentions.get(name, ()):
            near = [place.node for place in mention.around()][:2]
            if any(node.has_error and node.type != "translation_unit" for node in near):
                return True
            call = mention.parent.parent
            if call.node.type == "call_expression" and phrases.callee(call).text in self._outline.macros:
                return True
        return False

    def _follow(self, holders: Meanings, path: list[str], at: Place) -> Meanings:
        for name in path:
            holders = _all(self._member(holder, name, at) for holder in holders or UNKNOWN)
        return holders

    def _member(self, holder: Meaning, name: str, at: Place) -> Meanings:
        if isinstance(holder, Standard) and holder.kind != "member":
            paths = [f"{path}.{name}" for path in holder.paths]
            return standard(*paths, kind="member" if holder.kind == "object" else "name")
        if isinstance(holder, Own) and holder.node.type in ("translation_unit", "namespace_definition"):
            return self._bound(self.lookup.global_(name, at), at) or standard(name, f"std.{name}")
        if isinstance(holder, Own):
            if found := self.lookup.members(name, holder.place, at):
                return self._bound(found, at)
            if inherited := self.inherited(holder.place):
                return self._follow(_all(_object(base, at) for base in inherited), [name], at)
        meanings = self._bound(self.lookup.members_of_anything(name, at), at)
        if at.scope.source.language is PYTHON and not (isinstance(holder, Own) and holder.is_object):
            meanings |= self._bound(self.origins.in_other_modules(name, at), at)
        if at.scope.source.language is C or (meanings and isinstance(holder, Own)):
            return meanings or UNKNOWN
        return meanings | standard(f"?.{name}", kind="member")

    def _bound(self, bindings: list[Binding], at: Place) -> Meanings:
        defined = [binding for binding in bindings if not binding.is_prototype]
        return _all(self._meaning_of(binding, at) for binding in defined or bindings)

    def _meaning_of(self, binding: Binding, at: Place) -> Meanings:
        declaration, kind = binding.declaration, binding.kind
        if kind in {*CLASSES, *syntax.FUNCTIONS, "namespace_definition"} or binding.is_prototype:
            return own(declaration)
        if kind in IMPORTS | {"aliased_import"}:
            return self._imported(path_of(binding), at)
        if kind in TYPE_PARAMETERS:
            return UNKNOWN
        if kind in TYPE_ALIASES:
            return self._type(declaration.field("type") or declaration.parts[-1])
        if self.origins.is_self(binding):
            return self._itself(binding.name, is_super=False)
        values = self.origins.values(binding)
        type = declaration.field("type") if at.scope.source.language is not PYTHON else None
        is_function = phrases.call_of(at) or any(value and value.node.type in LAMBDAS for value in values)
        if type and type.text not in ("auto", "var") and not is_function:
            return self.objects(self._type(type), at)
        return _all(self.of(value) if value else UNKNOWN for value in values)

    def _type(self, type: Place) -> Meanings:
        """What a type stands for. `struct node` is the struct, though a typedef has the same name."""
        tag = type.field("name") if type.node.type in CLASSES else None
        found = self.bindings.named(tag.text) if tag else []
        return _all(own(binding.declaration) for binding in found if binding.kind in CLASSES) or self.of(type)

    def _imported(self, path: str, at: Place) -> Meanings:
        first, *rest = path.lstrip(".").split(".")
        if at.scope.source.language is PYTHON:
            return self._follow(self.imports.module(first, at), rest, at)
        if not self.imports.is_own(path, at):
            return standard(path)
        named = self.bindings.named(path.rpartition(".")[2])
        return self._bound([binding for binding in named if binding.kind in CLASSES or binding.owner], at)

    def _itself(self, at: Place, is_super: bool) -> Meanings:
        classes = [node for node in self.bindings.regions_around(at) if node.type in CLASSES]
        holder = syntax.enclosing(at.node, CLASSES) or next(iter(classes), None)
        if not holder:
            return UNKNOWN
        place = Place(at.scope, holder)
        types = _all(map(self.of, bases(place))) if is_super else own(place)
        return _all(_object(type, at) for type in types) or standard("object", kind="object")

    def _result(self, called: Meaning, call: Place) -> Meanings:
        if isinstance(called, Standard):
            return self._standard_result(called, call)
        if not isinstance(called, Own) or called.is_object:
            return UNKNOWN
        if called.node.type in CLASSES:
            return _object(called, call)
        type = called.place.field("type")
        if type and type.text != "auto":
            return self.objects(self._type(type), call)
        return _all(map(self.of, self.origins.results(called.place))) or UNKNOWN

    def _standard_result(self, called: Standard, call: Place) -> Meanings:
        given = phrases.arguments(call)
        texts = [literal_text(argument) for argument in given]
        if called.name == "super":
            return self._itself(call, is_super=True)
        if called.name in ("__import__", "import_module") and any(texts[:1]):
            return self._imported(texts[0], call)
        if called.name == "getattr" and any(texts[1:2]):
            return self._follow(self.of(given[0]), [texts[1]], call)
        return _object(called, call) if called.kind == "name" and called.name in CONTAINERS else UNKNOWN


def _object(type: Meaning, at: Place) -> Meanings:
    """An object of a type. Of the library's, only containers and Java's classes surely hand no call on."""
    if isinstance(type, Own):
        return frozenset({replace(type, is_object=True)})
    if isinstance(type, Standard) and (type.name in CONTAINERS or at.scope.source.language is JAVA):
        return standard(*type.paths, kind="object")
    return UNKNOWN


def _pointed_at(meaning: Meaning) -> Meanings:
    """An element of an array of the program's own objects is one. A container's element may be anything."""
    return UNKNOWN if isinstance(meaning, Standard) and meaning.kind != "name" else frozenset({meaning})
