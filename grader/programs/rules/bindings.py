"""Where a program gives a name a meaning, and which of those places are in sight from another."""

from collections import defaultdict
from typing import TYPE_CHECKING, NamedTuple

from grader.programs.rules.outline import NAMES, Outline, Place
from grader.sources import syntax
from grader.sources.languages import PYTHON, C

if TYPE_CHECKING:
    from tree_sitter import Node

CLASSES = {"class_specifier", "struct_specifier", "union_specifier", "enum_specifier", "class_definition"} | {
    *("class_declaration", "interface_declaration", "enum_declaration", "record_declaration")
}
MACROS = {"preproc_def", "preproc_function_def"}
IMPORTS = {"import_statement", "import_from_statement", "import_declaration"}
TYPE_ALIASES = {"type_definition", "alias_declaration", "namespace_alias_definition"}
TYPE_PARAMETERS = {"type_parameter", "type_parameter_declaration"}
# Each field that holds a new name, with the nodes in which it does. A field called `declarator` always does.
_BINDING_FIELDS = {
    "name": {*CLASSES, *MACROS, *TYPE_ALIASES, "namespace_definition", "enumerator", "enum_constant", "resource"}
    | {"function_definition", "method_declaration", "constructor_declaration", "enhanced_for_statement"}
    | {"formal_parameter", "catch_formal_parameter", "instanceof_expression"}
    | {"default_parameter", "typed_default_parameter", "named_expression"},
    "left": {"assignment", "augmented_assignment", "for_statement", "for_in_clause", "lambda_capture_initializer"},
    "parameters": {"lambda_expression"},
}
_BINDS_ANY_CHILD = {"parameters", "lambda_parameters", "typed_parameter", "inferred_parameters", "spread_parameter"} | {
    *("as_pattern_target", "case_pattern", "preproc_params", *TYPE_PARAMETERS)
}
_AROUND_A_NAME = {"reference_declarator", "parenthesized_declarator", "structured_binding_declarator"} | {
    *("variadic_declarator", "pattern_list", "tuple_pattern", "list_pattern", "tuple", "dotted_name"),
    *("list_splat_pattern", "dictionary_splat_pattern", "splat_pattern"),
}
_LEADS_TO_A_NAME = {"qualified_identifier": "name", "variable_declarator": "name", "attribute": "attribute"}
_PYTHON_REGIONS = {"module", "class_definition", "function_definition", "lambda", "generator_expression"} | {
    *("list_comprehension", "set_comprehension", "dictionary_comprehension")
}
_REGIONS = {*CLASSES, *syntax.FUNCTIONS, *syntax.LOOPS, "compound_statement", "block", "constructor_body"} | {
    *("lambda_expression", "template_declaration", "preproc_function_def", "object_creation_expression")
}


class Binding(NamedTuple):
    """`name` is seen inside `region`, or everywhere if that is None. `owner` is the class of a member."""

    name: Place
    declaration: Place
    region: "Node | None"
    owner: "Node | None"

    @property
    def kind(self) -> str:
        return self.declaration.node.type

    @property
    def is_attribute(self) -> bool:
        """Whether it is `x` in Python's `thing.x = 1`."""
        return self.name.parent.node.type == "attribute"

    @property
    def is_prototype(self) -> bool:
        """Inside a C++ function, `Sorter sort(items)` only looks like one."""
        if self.kind not in ("declaration", "field_declaration"):
            return False
        whole = self.name.parent if self.name.parent.node.type == "qualified_identifier" else self.name
        may_be_an_object = self.name.scope.kind == "function" and self.name.scope.source.language is not C
        return whole.parent.node.type == "function_declarator" and not may_be_an_object


class Bindings:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._named: dict[str, list[Binding]] = {}
        self.mentions: dict[str, list[Place]] = defaultdict(list)
        for scope in outline.scopes:
            for place in scope.places(NAMES):
                self.mentions[place.text].append(place)

    def named(self, name: str) -> list[Binding]:
        if name not in self._named:
            self._named[name] = list(filter(None, map(self._binding, self.mentions.get(name, ()))))
        return self._named[name]

    def uses(self, name: str) -> list[Place]:
        """The mentions of a name that are no binding, and no part of an import."""
        bound = {binding.name.node for binding in self.named(name)}
        unbound = [place for place in self.mentions.get(name, ()) if place.node not in bound]
        return [place for place in unbound if not syntax.enclosing(place.node, IMPORTS | {"using_declaration"})]

    def aliases(self) -> list[Binding]:
        """The names that Python's `import ... as` gives."""
        imports = [place for scope in self._outline.scopes for place in scope.places({"aliased_import"})]
        return list(filter(None, (self._binding(place.parts[-1]) for place in imports)))

    def regions_around(self, place: Place) -> list["Node"]:
        """The blocks, functions and classes whose names are in sight at a place, the nearest first."""
        if place.scope.source.language is PYTHON:
            regions = [node for node in syntax.ancestors(place.node) if node.type in _PYTHON_REGIONS]
            regions = [node for node in regions if not _is_in_the_head_of(node, place)]
            return regions[:1] + [node for node in regions[1:] if node.type != "class_definition"]
        regions = [node for node in syntax.ancestors(place.node) if node.type in _REGIONS]
        owner = self._outline.classes.get(place.scope.owner)  # of a C++ method that stands outside its class
        return [*regions, owner.node] if owner else regions

    def _binding(self, name: Place) -> Binding | None:
        declaration = _import_of(name) if syntax.enclosing(name.node, IMPORTS) else _declaration_of(name)
        if not declaration:
            return None
        is_python = name.scope.source.language is PYTHON
        is_class_known = name.scope.owner in self._outline.classes
        own_class = self._outline.classes[name.scope.owner].node if is_class_known else None
        if name.parent.node.type == "attribute":
            return Binding(name, declaration, name.node, own_class if name.parent.parts[0].text == "self" else None)
        if name.parent.node.type == "qualified_identifier":
            return Binding(name, declaration, own_class, own_class)
        kinds = _PYTHON_REGIONS if is_python else _REGIONS
        regions = [node for node in syntax.ancestors(name.node) if node.type in kinds]
        if declaration.node.type in CLASSES | MACROS | syntax.FUNCTIONS | TYPE_ALIASES:
            regions = [node for node in regions if node not in (declaration.node, _template_of(declaration))]
        if declaration.node.type in MACROS:
            regions = []
        if is_python:
            regions = _as_shared(name, regions)
        region = regions[0] if regions else None
        is_member = region and region.type in CLASSES | {"object_creation_expression"}
        return Binding(name, declaration, region, region if is_member else None)


def _declaration_of(name: Place) -> Place | None:
    """The statement, parameter or definition that introduces this mention of a name."""
    place = name
    while place.parent.node.type in _AROUND_A_NAME or _leads_to(place.parent, place):
        place = place.parent
    holder = place.parent
    kind = holder.node.type
    if kind in CLASSES and not holder.field("body"):  # struct node *next;
        return None
    fields = ["declarator", *(field for field, kinds in _BINDING_FIELDS.items() if kind in kinds)]
    is_bound = any(place.node in holder.node.children_by_field_name(field) for field in fields)
    is_annotation = kind in TYPE_PARAMETERS and name.scope.source.language is PYTHON
    return holder if is_bound or (kind in _BINDS_ANY_CHILD and not is_annotation) else None


def _leads_to(outer: Place, inner: Place) -> bool:
    kind = outer.node.type
    field = _LEADS_TO_A_NAME.get(kind, "declarator" if kind.endswith("_declarator") else "")
    return bool(field) and outer.node.child_by_field_name(field) == inner.node


def _import_of(name: Place) -> Place | None:
    """The part of an import that makes this name known: the `a.b as c` of `c`, or the statement."""
    statement = next(place for place in name.around() if place.node.type in IMPORTS)
    if statement.node.type == "import_declaration":
        is_last = name.node.end_byte == statement.parts[-1].node.end_byte
        return statement if is_last else None
    if name.parent.node.type == "aliased_import":
        return name.parent
    is_imported = name.parent.node in statement.node.children_by_field_name("name")
    return statement if is_imported and name.parent.parts[0] == name else None


def _template_of(declaration: Place) -> "Node | None":
    return declaration.parent.node if declaration.parent.node.type == "template_declaration" else None


def _as_shared(name: Place, regions: list["Node"]) -> list["Node"]:
    """What is left of the regions after Python's `global` and `nonlocal`."""
    for statement in name.scope.places({"global_statement", "nonlocal_statement"}):
        if name.text in statement.words and len(regions) > 1:
            return regions[-1:] if statement.node.type == "global_statement" else regions[1:]
    return regions


def _is_in_the_head_of(region: "Node", place: Place) -> bool:
    """Python works out a function's defaults and a class's bases outside them."""
    body = region.child_by_field_name("body")
    return region.type in ("function_definition", "class_definition", "lambda") and bool(
        body and place.node.start_byte < body.start_byte
    )
