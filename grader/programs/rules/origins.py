"""Where values come from: what a variable is given, what a parameter is passed, and what a function returns."""

import re

from grader.programs.rules import phrases
from grader.programs.rules.bindings import Binding, Bindings
from grader.programs.rules.lookup import Lookup
from grader.programs.rules.outline import Outline, Place
from grader.sources.languages import PYTHON

Value = Place | None  # None is a value that is not followed

_PARAMETER_LISTS = {"parameters", "parameter_list", "formal_parameters"}
_SPLATS = {"list_splat", "dictionary_splat", "list_splat_pattern", "dictionary_splat_pattern"}


class Origins:
    def __init__(self, outline: Outline, bindings: Bindings, lookup: Lookup) -> None:
        self._outline, self._bindings, self._lookup = outline, bindings, lookup

    def variables(self, name: Place) -> list[Binding]:
        """The declarations that a name may refer to, without regard to the type of its qualifier."""
        if phrases.qualifier(name):
            return self._lookup.members_of_anything(name.text, name)
        return self._lookup.plain(name.text, name)

    def in_other_modules(self, name: str, at: Place) -> list[Binding]:
        found = [binding for binding in self._bindings.named(name) if binding.region == binding.name.scope.source.root]
        return [binding for binding in found if binding.name.scope.source is not at.scope.source]

    def is_self(self, binding: Binding) -> bool:
        is_parameter = binding.kind in ("parameters", "typed_parameter")
        return is_parameter and binding.name.text in ("self", "cls") and bool(binding.name.scope.owner)

    def values(self, binding: Binding) -> list[Value]:
        """All that a variable or a parameter may be given."""
        declaration = binding.declaration
        is_parameter = _PARAMETER_LISTS & {declaration.node.type, declaration.parent.node.type}
        values = self._passed(binding) if is_parameter else []
        if binding.name.scope.source.language is PYTHON:
            return values if is_parameter else _python_value(binding)
        for assignment in self._outline.assigned.get(binding.name.text, ()):
            name = phrases.last_name(assignment.target.bare)
            is_first = assignment.target.holds(binding.name)
            if is_first or (name and binding.name.node in [found.name.node for found in self.variables(name)]):
                values.append(assignment.value)
        return values or [None]

    def results(self, function: Place) -> list[Place]:
        body = function.field("body")
        if body and body.node.type not in ("block", "compound_statement"):
            return [body]
        is_own_scope = function.scope.node == function.node
        statements = function.scope.places({"return_statement"}) if is_own_scope else []
        return [statement.parts[0] for statement in statements if statement.parts]

    def _passed(self, parameter: Binding) -> list[Value]:
        """By every call of the function's name, whatever it is called on."""
        function, name = parameter.name.scope, parameter.name.text
        is_its_own = parameter.region == function.node and name in function.parameters
        if not is_its_own or parameter.name.parent.node.type in _SPLATS:
            return [None]
        default = parameter.declaration.field("value", "default_value")
        values: list[Value] = [default] if default else []
        for mention in self._bindings.uses(function.owner if function.name == "__init__" else function.name):
            call = phrases.call_of(mention)
            holder = phrases.qualifier(mention)
            is_unbound = function.source.language is PYTHON and holder and holder.text in self._outline.classes
            if not call or is_unbound:
                values.append(None)
                continue
            given = _argument(call, name, function.parameters.index(name))
            values += [value for value in given if not value or value.text != name or value.scope is not function]
        return values or [None]


def literal_text(place: Place) -> str:
    """The name that a plain string literal holds, as `os.path`. Empty for any other expression."""
    name = re.fullmatch(r"""["']([\w.]+)["']""", place.scope.source.spelling(place.node))
    return name[1] if name else ""


def _argument(call: Place, name: str, position: int) -> list[Value]:
    given = phrases.arguments(call)
    if any(argument.node.type in _SPLATS for argument in given):
        return [None]
    keywords = [argument for argument in given if argument.node.type == "keyword_argument"]
    by_position = [argument for argument in given if argument not in keywords][position : position + 1]
    return [*by_position, *(keyword.parts[-1] for keyword in keywords if keyword.parts[0].text == name)]


def _python_value(binding: Binding) -> list[Value]:
    if binding.kind == "augmented_assignment":
        return []
    if binding.kind not in ("assignment", "named_expression"):
        return [None]
    targets, value = binding.declaration.parts[0], binding.declaration.field("right", "value")
    target = binding.name.parent if binding.is_attribute else binding.name
    if not value or targets == target:
        return [value] if value else []
    is_paired = value.node.type in ("expression_list", "tuple") and len(value.parts) == len(targets.parts)
    return [value.parts[targets.parts.index(target)] if is_paired and target in targets.parts else None]
