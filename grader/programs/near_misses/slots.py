"""The places in a source where one of several versions of the code can be chosen at run time."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from grader.programs.near_misses.change import is_field, parent_type
from grader.programs.near_misses.statements import JUMPS
from grader.sources import syntax
from grader.sources.languages import JAVA, PYTHON, C
from grader.sources.source import Source

if TYPE_CHECKING:
    from tree_sitter import Node

Form = Literal["statement", "condition", "value", "effect", "static"]

_STATEMENTS = {"expression_statement", "pass_statement", *JUMPS}
_BRANCHES = {"if_statement", "elif_clause", "while_statement", "do_statement", "for_statement"}
_WRAPPERS = {"parenthesized_expression", "condition_clause"}
_LISTS = {"initializer_list", "array_initializer", "argument_list"}
_DECLARATORS = {"init_declarator", "variable_declarator", "field_declaration"}
_KNOWN_WHEN_BUILT = {"enum_specifier", "static_assert_declaration", "annotation", "preproc_def", "switch_rule"}


class Slot(NamedTuple):
    """Slots never overlap. An `effect` is in a `for` loop's heading, and a `static` is the value of such a variable."""

    source: Source
    node: "Node"
    form: Form


def slots_in(source: Source) -> Iterator[Slot]:
    """In the order of the text."""
    pending = [source.root]
    while pending:
        node = pending.pop()
        if node.type in _KNOWN_WHEN_BUILT or (node.has_error and not node.children):
            continue
        if form := _form(source, node):
            if not node.has_error and source.is_code(node.start_byte):
                yield Slot(source, node, form)
        elif not _is_constant(source, node):
            pending += reversed(syntax.children(node))


def _form(source: Source, node: "Node") -> Form | None:
    parent = node.parent
    if not parent:
        return None
    if node.type in _STATEMENTS:
        return "statement" if node.type != "expression_statement" or syntax.children(node) else None
    heading = parent if parent.type in _WRAPPERS else node
    if parent_type(heading) in _BRANCHES and is_field(heading, "condition"):
        # Java must see that `while (true)` never ends.
        is_plain = node.type not in {*_WRAPPERS, "declaration"} or heading != node
        return "condition" if is_plain and not (source.language is JAVA and node.type == "true") else None
    if source.language is PYTHON:
        return "value" if parent.type == "for_statement" and is_field(node, "right") else None
    if parent.type == "for_statement" and node.type.endswith("_expression"):
        return "effect"
    return _value_form(source, node)


def _value_form(source: Source, node: "Node") -> Form | None:
    """A list is no value, but each thing in it is."""
    whole = node
    while whole.parent and whole.parent.type in _LISTS:
        whole = whole.parent
    if parent_type(whole) == "array_creation_expression" and whole.type == "array_initializer":
        return None if node.type in _LISTS else "value"
    is_value = parent_type(whole) in _DECLARATORS and is_field(whole, "value", "default_value")
    if not is_value and not (parent_type(whole) == "for_range_loop" and is_field(whole, "right")):
        return None
    if source.language is C and _is_static(source, whole):
        return "static"
    fills_an_array = node.type in syntax.STRINGS and source.language is not JAVA
    return None if node.type in _LISTS or fills_an_array or node.type == "initializer_pair" else "value"


def _is_static(source: Source, value: "Node") -> bool:
    return not syntax.enclosing(value, syntax.FUNCTIONS) or b"static" in qualifiers(source, value)


def qualifiers(source: Source, value: "Node") -> bytes:
    """The text of a declaration, up to its first name."""
    declaration = syntax.enclosing(value, {"declaration"})
    first = declaration and syntax.field(declaration, "declarator")
    return source.code[declaration.start_byte : first.start_byte] if declaration and first else b""


def _is_constant(source: Source, node: "Node") -> bool:
    """C++ may need its value in order to build, as the size of an array."""
    if source.language is C or node.type not in ("declaration", "field_declaration", "function_definition"):
        return False
    heading = re.split(rb"[={(]", source.code[node.start_byte : node.end_byte], maxsplit=1)[0]
    is_number = node.type != "function_definition" and re.search(
        rb"\bconst +(?:int|size_t|unsigned|long)\b[^\[&*]*$", heading
    )
    return b"constexpr" in heading or bool(is_number)
