"""Questions to a syntax tree that have the same answer in all four languages."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from grader.sources.source import Source, remembered

if TYPE_CHECKING:
    from tree_sitter import Node

LOOPS = {"for_statement", "while_statement", "do_statement", "for_range_loop", "enhanced_for_statement"}
FUNCTIONS = {"function_definition", "method_declaration", "constructor_declaration"}
STRINGS = {"string_literal", "string"}
CALLS = {"call_expression", "call", "method_invocation", "object_creation_expression", "new_expression"}
_ARGUMENT_LISTS = {"argument_list", "initializer_list", "parameter_list"}
_NAMES = {"identifier", "field_identifier", "type_identifier"}
_LAST_NAME = re.compile(r"[.:>]?\s*([\w$]+)\s*(?:<[^()]{0,200}>)?\s*$")
_MACRO = re.compile(rb"^[ \t]*#[ \t]*define[ \t]+\w+(?:\([^()\n]*\))?(?P<body>(?:.*\\\n)*.*)", re.M)
_LONGEST_CALLEE = 300  # bytes; a chain of calls holds all the earlier ones


class Call(NamedTuple):
    """`a.b.f(x)` has the name `f` and the receiver `a.b`. Making an object is a call of its type."""

    source: Source
    node: "Node"
    name: str
    receiver: str
    arguments: list["Node"]


@remembered
def nodes(source: Source) -> list["Node"]:
    """The named nodes in the order of the text, without comments and `#if 0` blocks."""
    spanning = (node for node in descendants(source.root) if node.start_byte < node.end_byte)
    return [node for node in spanning if source.is_code(node.start_byte)]


@remembered
def calls(source: Source) -> list[Call]:
    return [call for node in nodes(source) if (call := as_call(source, node))]


def mentions(source: Source, *names: str) -> Iterator["Node"]:
    """Where the code has one of these names. A source that has none is not even parsed."""
    if present := source.names.intersection(names):
        pattern = rf"(?<![\w$])(?:{'|'.join(map(re.escape, present))})(?![\w$])".encode()
        for match in re.finditer(pattern, source.code):
            node = source.root.descendant_for_byte_range(*match.span())
            if node and node.byte_range == match.span():
                yield node


def calls_of(source: Source, *names: str) -> Iterator[Call]:
    """As `calls`, for a few names, without a walk through the whole tree."""
    for mention in mentions(source, *names):
        node = enclosing(mention, CALLS | {"declaration"})
        candidates = [node] if node and node.type in CALLS else children(node)
        for call in filter(None, (as_call(source, each) for each in candidates)):
            is_callee = all(mention.end_byte <= argument.start_byte for argument in call.arguments)
            if is_callee and call.name == source.spelling(mention):
                yield call


def calls_within(source: Source, node: "Node") -> Iterator[Call]:
    return filter(None, (as_call(source, each) for each in descendants(node)))


def defines_function(source: Source, *names: str) -> bool:
    functions = (enclosing(mention, FUNCTIONS) for mention in mentions(source, *names))
    return any(function and declared_name(source, function) in names for function in functions)


def macro_spans(source: Source) -> Iterator[tuple[int, int]]:
    """Where the body of each C macro lies."""
    return (macro.span("body") for macro in _MACRO.finditer(source.code))


def descendants(node: "Node") -> Iterator["Node"]:
    """The node, and the named ones inside it, in the order of the text."""
    pending = [node]
    while pending:
        node = pending.pop()
        pending += reversed(node.named_children)
        yield node


def as_call(source: Source, node: "Node") -> Call | None:
    if node.type in CALLS:
        callee = field(node, "function", "name", "type")
        arguments = node.child_by_field_name("arguments")
    elif node.type in ("init_declarator", "function_declarator") and node.parent and node.parent.type == "declaration":
        # C++ makes an object with `ifstream in("a")`, and `ifstream in(name)` even parses as a prototype.
        callee = node.parent.child_by_field_name("type")
        arguments = field(node, "value", "parameters")
        if not arguments or arguments.type not in _ARGUMENT_LISTS:
            return None
    else:
        return None
    if not callee:
        return None
    start = node.start_byte if node.type == "method_invocation" else callee.start_byte
    spelled = source.data[max(start, callee.end_byte - _LONGEST_CALLEE) : callee.end_byte].decode(errors="replace")
    name = _LAST_NAME.search(spelled)
    if not name:
        return None
    return Call(source, node, name[1], spelled[: name.start()].rstrip(":-. \n"), children(arguments))


def children(node: "Node | None") -> list["Node"]:
    return [child for child in node.named_children if not child.is_extra] if node else []


def field(node: "Node", *names: str) -> "Node | None":
    """The first of these fields that the node has."""
    return next(filter(None, map(node.child_by_field_name, names)), None)


def ancestors(node: "Node") -> Iterator["Node"]:
    parent = node.parent
    while parent:
        yield parent
        parent = parent.parent


def enclosing(node: "Node", types: set[str]) -> "Node | None":
    return next((each for each in ancestors(node) if each.type in types), None)


def declared_name(source: Source, node: "Node | None") -> str:
    """The name that a function, a parameter or a declarator introduces."""
    while node and node.type not in _NAMES:
        node = field(node, "declarator", "name") or _first_declarator(node)
    return source.spelling(node)


def _first_declarator(node: "Node") -> "Node | None":
    candidates = (child for child in children(node) if child.type == "identifier" or "declarator" in child.type)
    return next(candidates, None)


def parameters(function: "Node") -> list["Node"]:
    node: Node | None = function
    while node and not node.child_by_field_name("parameters"):
        node = node.child_by_field_name("declarator") or _first_declarator(node)
    return children(node.child_by_field_name("parameters")) if node else []


def is_discarded(node: "Node") -> bool:
    """Whether an expression is a statement of its own, so that its value goes nowhere."""
    parent = node.parent
    while parent and parent.type in ("cast_expression", "parenthesized_expression"):
        parent = parent.parent
    return bool(parent and parent.type in ("expression_statement", "module", "block"))
