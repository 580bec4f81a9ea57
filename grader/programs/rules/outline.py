"""A program as scopes, with the variables that each declares and the assignments that each makes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from grader.sources import syntax
from grader.sources.languages import PYTHON
from grader.sources.source import Source

if TYPE_CHECKING:
    from tree_sitter import Node

NAMES = {"identifier", "field_identifier", "type_identifier", "namespace_identifier"}
MEMBERS = {"field_expression", "field_access", "attribute"}
SUBSCRIPTS = {"subscript_expression", "array_access", "subscript"}
LISTS = {"list", "list_comprehension"}
NOTHING = {"NULL", "nullptr", "null", "None"}
_CLASSES = {"class_specifier", "struct_specifier", "class_declaration", "record_declaration", "class_definition"}
LAMBDAS = {"lambda_expression", "lambda"}
_PARAMETERS = {"parameter_declaration", "optional_parameter_declaration", "formal_parameter"}
_DECLARATIONS = {"declaration", "field_declaration", "local_variable_declaration"}
_ASSIGNMENTS = {"assignment_expression", "assignment", "augmented_assignment"}
_INITIALISERS = {"init_declarator", "variable_declarator", "preproc_def", "enumerator", "field_declaration"} | {
    *("default_parameter", "typed_default_parameter", "optional_parameter_declaration")
}
_TUPLES = {"pattern_list", "tuple_pattern", "expression_list", "tuple"}
_WRAPPINGS = {"parenthesized_expression", "pointer_expression", "cast_expression", "subscript_argument_list"}
_QUALIFIED = re.compile(r"(?:(\w+)\s*(?:<[^()]*>)?\s*::\s*)?(~?\w+)\s*\(")


@dataclass(eq=False)
class Scope:
    """`nodes` leaves out those of the scopes inside it. `owner` is the class of a method."""

    kind: Literal["file", "class", "function"]
    source: Source
    node: "Node"
    name: str = ""
    owner: str = ""
    outer: "Scope | None" = None
    nodes: dict[str, list["Node"]] = field(default_factory=dict)

    def places(self, types: set[str]) -> list["Place"]:
        found = [node for type in types & self.nodes.keys() for node in self.nodes[type]]
        return [Place(self, node) for node in sorted(found, key=lambda node: node.byte_range)]

    @property
    def whole(self) -> "Place":
        return Place(self, self.node)

    @cached_property
    def calls(self) -> list[syntax.Call]:
        candidates = self.places(syntax.CALLS | {"init_declarator"})
        return [call for place in candidates if (call := syntax.as_call(self.source, place.node))]

    @cached_property
    def names(self) -> set[str]:
        """A prototype does not count as a mention."""
        declared = {each.node.child_by_field_name("declarator") for each in self.places({"function_declarator"})}
        declared.add(self.node.child_by_field_name("name"))
        mentions = (node for type in NAMES for node in self.nodes.get(type, ()))
        return {self.source.spelling(node) for node in mentions if node not in declared}

    @cached_property
    def parameters(self) -> list[str]:
        names = (syntax.declared_name(self.source, each) for each in syntax.parameters(self.node))
        is_method = self.source.language is PYTHON and self.owner
        return [name for name in names if not (is_method and name in ("self", "cls"))]


class Place(NamedTuple):
    scope: Scope
    node: "Node"

    @property
    def text(self) -> str:
        """Without comments or the insides of strings."""
        return self.scope.source.code[self.node.start_byte : self.node.end_byte].decode(errors="replace").strip()

    @property
    def words(self) -> set[str]:
        return set(re.findall(r"\w+", self.text))

    @property
    def parts(self) -> list["Place"]:
        return [Place(self.scope, child) for child in syntax.children(self.node)]

    @property
    def parent(self) -> "Place":
        """The file is its own parent."""
        return Place(self.scope, self.node.parent or self.node)

    @property
    def bare(self) -> "Place":
        """Without brackets, casts, `*` or `&`."""
        place = self
        while place.node.type in _WRAPPINGS and place.parts:
            place = place.parts[-1]
        return place

    @property
    def name(self) -> str:
        """`rear`, of `rear`, `q->rear`, `self.rear` or `(*rear)`. Empty for any other expression."""
        place = self.bare
        if place.node.type in MEMBERS | {"qualified_identifier"}:
            place = place.parts[-1]
        return place.text if place.node.type in NAMES else ""

    @property
    def operator(self) -> str:
        return next((child.type for child in self.node.children if not child.is_named), "")

    @property
    def nearest_loop(self) -> "Place | None":
        return next((each for each in self.around() if each.node.type in syntax.LOOPS), None)

    def field(self, *names: str) -> "Place | None":
        node = syntax.field(self.node, *names)
        return Place(self.scope, node) if node else None

    def inside(self) -> Iterator["Place"]:
        return (Place(self.scope, node) for node in syntax.descendants(self.node))

    def around(self) -> Iterator["Place"]:
        """From the innermost, as far as its scope goes."""
        for node in syntax.ancestors(self.node):
            if node == self.scope.node:
                return
            yield Place(self.scope, node)

    def holds(self, other: "Place") -> bool:
        is_within = self.node.start_byte <= other.node.start_byte and other.node.end_byte <= self.node.end_byte
        return is_within and self.scope.source is other.scope.source


class Variable(NamedTuple):
    name: str
    home: Scope
    place: Place
    type: Place | None = None
    is_parameter: bool = False


class Assignment(NamedTuple):
    """`name` is empty if the target is an element. `x++` has the operator `++`, and no value."""

    name: str
    place: Place
    operator: str
    target: Place
    value: Place | None


class Outline:
    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = sources
        self.scopes = [scope for source in sources for scope in _scopes(source)]
        self.classes = {scope.name: scope for scope in self.scopes if scope.kind == "class"}
        self.assignments = {scope: list(_assignments(scope)) for scope in self.scopes}
        self.assigned: dict[str, list[Assignment]] = defaultdict(list)
        self.variables: dict[str, list[Variable]] = defaultdict(list)
        for scope in self.scopes:
            for assignment in self.assignments[scope]:
                self.assigned[assignment.name].append(assignment)
            for variable in self._python_variables(scope) if scope.source.language is PYTHON else _declared(scope):
                self.variables[variable.name].append(variable)

    @cached_property
    def macros(self) -> dict[str, set[str]]:
        """The words in the body of each C macro, which the parser leaves as text."""
        defines = (each for scope in self.scopes for each in scope.places({"preproc_def", "preproc_function_def"}))
        return {each.parts[0].text: body.words for each in defines if (body := each.field("value"))}

    def meant(self, name: str, scope: Scope, is_member: bool = False) -> list[Variable]:
        """The variables that a name may mean in a scope: the nearest, or else those that are not local."""
        known = self.variables.get(name, [])
        homes = [each for each in _outward(scope) if not is_member or each.kind == "class"]
        if scope.owner in self.classes:
            homes.insert(0 if is_member else 1, self.classes[scope.owner])
        for home in homes:
            if found := [variable for variable in known if variable.home is home]:
                return found
        return [variable for variable in known if variable.home.kind != "function"]

    def meant_by(self, place: Place) -> list[Variable]:
        return self.meant(place.name, place.scope, is_member=place.bare.node.type in MEMBERS)

    def values_of(self, variable: Variable) -> list[Place]:
        """All that is assigned to it with `=`."""
        given = (each for each in self.assigned.get(variable.name, ()) if each.operator == "=")
        return [each.value for each in given if each.value and variable in self._targets(each)]

    def _targets(self, assignment: Assignment) -> list[Variable]:
        is_member = assignment.target.bare.node.type in MEMBERS | {"field_identifier"}
        return self.meant(assignment.name, assignment.place.scope, is_member)

    def _python_variables(self, scope: Scope) -> Iterator[Variable]:
        for name in scope.parameters if scope.kind == "function" else ():
            yield Variable(name, scope, scope.whole, is_parameter=True)
        shared = {word for each in scope.places({"global_statement", "nonlocal_statement"}) for word in each.words}
        *_, file = _outward(scope)
        for each in self.assignments[scope]:
            if each.name and each.target.node.type == "attribute":
                yield Variable(each.name, self.classes.get(scope.owner, file), each.place)
            elif each.name:
                yield Variable(each.name, file if each.name in shared else scope, each.place)


def _outward(scope: Scope | None) -> Iterator[Scope]:
    while scope:
        yield scope
        scope = scope.outer


def _scopes(source: Source) -> list[Scope]:
    scopes = [Scope("file", source, source.root)]
    open_scopes = scopes[:]
    for node in syntax.nodes(source):
        while len(open_scopes) > 1 and node.start_byte >= open_scopes[-1].node.end_byte:
            open_scopes.pop()
        if scope := _scope_at(node, open_scopes[-1]):
            scopes.append(scope)
            open_scopes.append(scope)
        open_scopes[-1].nodes.setdefault(node.type, []).append(node)
    return scopes


def _scope_at(node: "Node", outer: Scope) -> Scope | None:
    source, type = outer.source, node.type
    if type in _CLASSES and node.child_by_field_name("body"):
        name = source.spelling(node.child_by_field_name("name"))
        if not name and node.parent:  # typedef struct { ... } Name;
            name = syntax.declared_name(source, node.parent.child_by_field_name("declarator"))
        return Scope("class", source, node, name, outer=outer)
    if type in syntax.FUNCTIONS:
        spelled = _QUALIFIED.search(source.spelling(node.child_by_field_name("declarator")))
        owner, name = spelled.groups("") if spelled else ("", syntax.declared_name(source, node))
        return Scope("function", source, node, name, outer.name if outer.kind == "class" else owner, outer)
    if type in LAMBDAS and node.parent and node.parent.type in _INITIALISERS | _ASSIGNMENTS:
        target = syntax.field(node.parent, "declarator", "name", "left")
        return Scope("function", source, node, syntax.declared_name(source, target), outer=outer)
    return None


def _declared(scope: Scope) -> Iterator[Variable]:
    own_parameters = syntax.parameters(scope.node) if scope.kind == "function" else []
    for place in scope.places(_DECLARATIONS | _PARAMETERS | {"preproc_def", "enumerator"}):
        is_parameter = place.node.type in _PARAMETERS
        if is_parameter and place.node not in own_parameters:
            continue
        for node in place.node.children_by_field_name("declarator") or place.node.children_by_field_name("name"):
            name = syntax.declared_name(scope.source, node)
            yield Variable(name, scope, Place(scope, node), place.field("type"), is_parameter)


def _assignments(scope: Scope) -> Iterator[Assignment]:
    for place in scope.places(_ASSIGNMENTS | _INITIALISERS | {"update_expression", "field_initializer"}):
        type = place.node.type
        target, value = place.field("left", "declarator", "name"), place.field("right", "value", "default_value")
        if type == "update_expression":
            yield Assignment(place.parts[0].name, place, place.operator, place.parts[0], None)
        elif type == "field_initializer":  # Queue(int n) : size(n)
            target, given = place.parts[0], place.parts[-1]
            yield Assignment(target.name, place, "=", target, given.parts[0] if given.parts else None)
        elif not target or not value:
            continue
        elif type in _INITIALISERS:
            yield Assignment(syntax.declared_name(scope.source, target.node), place, "=", target, value)
        elif target.node.type in _TUPLES:
            values = value.parts if value.node.type in _TUPLES else [value] * len(target.parts)
            for one, its_value in zip(target.parts, values, strict=False):
                yield Assignment(one.name, place, "=", one, its_value)
        else:
            yield Assignment(target.name, place, "=" if type == "assignment" else place.operator, target, value)
