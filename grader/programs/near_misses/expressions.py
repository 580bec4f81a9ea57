"""Changes to operators, constants and the order of arguments."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import TYPE_CHECKING

from grader.programs.near_misses.change import Change, Odds, inserted, is_field, parent_type, respelled
from grader.programs.near_misses.variables import WHOLE, sort_of
from grader.results import SuspectKind
from grader.sources import syntax
from grader.sources.languages import PYTHON, C
from grader.sources.source import Source, remembered

if TYPE_CHECKING:
    from tree_sitter import Node

TABLES = {"initializer_list", "array_initializer", "list", "tuple"}
_BINARY = {"binary_expression", "binary_operator", "boolean_operator", "comparison_operator"}
_OPERATIONS = _BINARY | {"assignment_expression", "augmented_assignment", "assignment", "update_expression"}
_NEGATIONS = {"unary_expression", "unary_operator", "not_operator"}
_NUMBERS = {"number_literal", "decimal_integer_literal", "integer"}
_CHARACTERS = {"char_literal", "character_literal"}
_DECLARATORS = {"init_declarator", "variable_declarator", "field_declaration"}
_SUBSCRIPTS = {"subscript_argument_list", "subscript_expression", "array_access", "subscript"}
_MOSTLY_WHOLE = _BINARY | _NEGATIONS | _NUMBERS | _SUBSCRIPTS | {"identifier", "field_expression", "field_access"}
_ADDABLE = {WHOLE, "real", "long", "double", "float", "String", "string", "std::string"}
# An operator, those that it is often mistaken for, and others.
_OPERATORS = {
    "<": ("<= >", ">= !="),
    "<=": ("< >=", "> =="),
    ">": (">= <", "<= !="),
    ">=": ("> <=", "< =="),
    "==": ("!=", "<= >= < >"),
    "!=": ("==", "< >"),
    "&&": ("||", ""),
    "||": ("&&", ""),
    "and": ("or", ""),
    "or": ("and", ""),
    "in": ("not_in", ""),
    "not in": ("in", ""),
    "is": ("==", ""),
    "+": ("-", "*"),
    "-": ("+", ""),
    "*": ("", "+ /"),
    "/": ("%", "*"),
    "//": ("/ %", ""),
    "%": ("/", ""),
    "&": ("%", ""),
    "++": ("--", ""),
    "--": ("++", ""),
    "+=": ("= -=", ""),
    "-=": ("= +=", ""),
    "*=": ("= +=", ""),
    "/=": ("%=", ""),
    "%=": ("/=", ""),
    "=": ("", "+="),
}
_CONNECTIVES = {"&&", "||", "and", "or"}
_ORDERED = {"-", "/", "//", "%"}
_BOUNDS = {"<", "<=", ">", ">=", "=="}
_TRUTHS = {"true": "false", "false": "true", "True": "False", "False": "True"}
_WHOLE = re.compile(r"-?(?:0|[1-9]\d{0,8})")
_MACRO_VALUE = re.compile(rb"[ \t]*\(?(-?[1-9]\d{0,8}|0)\)?[ \t]*")
_MOST_ARGUMENTS, _MOST_CHARACTERS = 6, 8


def changes(source: Source) -> Iterator[Change]:
    for node in syntax.nodes(source):
        text = source.spelling(node) if node.child_count <= 3 else ""
        if node.type in _OPERATIONS:
            yield from _operators(source, node)
            yield from _operands(source, node)
        elif node.type in _NUMBERS and _WHOLE.fullmatch(text):
            yield from _numbers(source, node)
        elif node.type in _NEGATIONS and text.startswith(("!", "not", "-")):
            yield respelled(source, node, source.spelling(syntax.children(node)[0]), _kind(node), Odds.COMMON)
        elif node.type in ("true", "false") and text in _TRUTHS:
            yield respelled(source, node, _TRUTHS[text], _kind(node), Odds.COMMON)
        elif _is_character(source, node):
            others = (each for each in _characters(source) if each != text)
            yield from (respelled(source, node, each, "constant", Odds.FAIR) for each in others)
        elif node.type in ("argument_list", "initializer_list", "tuple", "expression_list"):
            yield from _swapped_arguments(source, node)
        if _is_bound_or_index(node):
            yield from (inserted(source, node.end_byte, step, "bound", Odds.RARE) for step in (" + 1", " - 1"))
        if node.type in ("subscript_expression", "array_access", "subscript"):
            yield from _swapped_indices(source, node)
    yield from _macros(source)


def _operators(source: Source, node: "Node") -> Iterator[Change]:
    for token in (child for child in node.children if not child.is_named and child.type in _OPERATORS):
        for others, odds in zip(_OPERATORS[token.type], (Odds.COMMON, Odds.FAIR), strict=True):
            for other in others.split():
                if other != "+=" or _can_add_to(source, node):
                    yield respelled(source, token, other.replace("_", " "), "operator", odds)
        if token.type == "==" and syntax.is_discarded(node):
            yield respelled(source, token, "=", "operator", Odds.TELLING)
        if token.type == "=" and not syntax.is_discarded(node) and parent_type(node) != "for_statement":
            yield respelled(source, token, "==", "operator", Odds.TELLING)
        if token.type == "=" and (turned := source.data[token.end_byte : token.end_byte + 1]) in (b"+", b"-"):
            yield Change(source, ((token.start_byte, token.end_byte + 1, turned + b"="),), "operator", Odds.TELLING)
        if token.type == "/" and source.language is PYTHON:
            yield respelled(source, token, "//", "operator", Odds.COMMON)
        elif token.type == "/":
            yield inserted(source, token.start_byte, "* 1.0 ", "type", Odds.FAIR)
        if token.type in ("++", "--") and not syntax.is_discarded(node) and parent_type(node) != "for_statement":
            operand = source.spelling(syntax.children(node)[0])
            moved = operand + token.type if token.start_byte == node.start_byte else token.type + operand
            yield respelled(source, node, moved, "operator", Odds.COMMON)


def _can_add_to(source: Source, assignment: "Node") -> bool:
    """A number is added to within a loop. Python takes `+=` only for one plain target."""
    target, value = syntax.field(assignment, "left"), syntax.field(assignment, "right")
    is_single = bool(target and value and target.type == "identifier" and value.type != "assignment")
    if target and source.language is not PYTHON and _sort(source, target) not in _ADDABLE:
        return False
    is_statement = syntax.is_discarded(assignment) and not syntax.field(assignment, "type")
    return is_single and is_statement and bool(syntax.enclosing(assignment, syntax.LOOPS))


def _operands(source: Source, node: "Node") -> Iterator[Change]:
    operator, operands = source.spelling(syntax.field(node, "operator")), syntax.children(node)
    if operator in _CONNECTIVES:
        yield from (respelled(source, node, source.spelling(each), "condition", Odds.RARE) for each in operands)
    elif operator in _ORDERED and len(operands) == 2 and all(each.type not in _BINARY for each in operands):
        yield _swap(source, operands[0], operands[1])


def _numbers(source: Source, node: "Node") -> Iterator[Change]:
    if parent_type(node) in _NEGATIONS and node.parent and source.spelling(node.parent).startswith("-"):
        node = node.parent
    spelled = "".join(source.spelling(node).split())
    if not _WHOLE.fullmatch(spelled):
        return
    kind, is_size = _kind(node), is_field(node, "size") or parent_type(node) == "dimensions_expr"
    for other, odds in _larger(int(spelled)) if is_size else _near(int(spelled), kind):
        needs_space = other < 0 and source.data[node.start_byte - 1 : node.start_byte] == b"-"
        yield respelled(source, node, f" {other}" if needs_space else str(other), "size" if is_size else kind, odds)


def _near(value: int, kind: SuspectKind) -> Iterator[tuple[int, Odds]]:
    yield from ((value + step, Odds.COMMON) for step in (1, -1))
    if kind in ("table", "initial"):
        yield -value, Odds.COMMON
        yield 0, Odds.FAIR
    if value >= 10:
        yield value * 10, Odds.FAIR
        yield value // 10, Odds.RARE


def _larger(size: int) -> Iterator[tuple[int, Odds]]:
    yield size * 10, Odds.FAIR


def _kind(node: "Node") -> SuspectKind:
    parent = node.parent
    if parent_type(node) in TABLES:
        return "table"
    is_first_value = (
        parent and is_field(node, "right") and parent.type in ("assignment", "assignment_expression")
    ) and (parent_type(parent) == "for_statement" or not syntax.enclosing(parent, syntax.LOOPS))
    if parent_type(node) in _DECLARATORS or is_first_value:
        return "initial"
    return "operator" if node.type in _NEGATIONS else "constant"


def _macros(source: Source) -> Iterator[Change]:
    for start, end in syntax.macro_spans(source) if source.language.sanitizes else ():
        if value := _MACRO_VALUE.fullmatch(source.code, start, end):
            for other, odds in _near(int(value[1]), "constant"):
                yield Change(source, ((*value.span(1), b"%d" % other),), "constant", odds)


def _is_character(source: Source, node: "Node") -> bool:
    """Python has only strings."""
    is_short = node.type == "string" and node.end_byte - node.start_byte == len('"x"')
    return node.type in _CHARACTERS or is_short


@remembered
def _characters(source: Source) -> list[str]:
    spellings = (source.spelling(node) for node in syntax.nodes(source) if _is_character(source, node))
    return list(dict.fromkeys(spellings))[:_MOST_CHARACTERS]


def _is_bound_or_index(node: "Node") -> bool:
    parent = node.parent
    if not parent or node.type not in ("identifier", "call", "call_expression", "method_invocation"):
        return False
    if parent.type in _SUBSCRIPTS:
        return node.start_byte > parent.start_byte
    if parent.type == "argument_list":
        return parent_type(parent) == "call" and parent.parent is not None and is_field(parent.parent, "right")
    return parent.type in _BINARY and node.end_byte == parent.end_byte and parent.children[1].type in _BOUNDS


def _swapped_arguments(source: Source, node: "Node") -> Iterator[Change]:
    arguments = syntax.children(node)
    if len(arguments) <= _MOST_ARGUMENTS:
        fixed = {*syntax.STRINGS, *TABLES, "keyword_argument", "list_splat", "dictionary_splat"}
        movable = [each for each in arguments if each.type not in fixed]
        # Reading in another order passes a few tests by luck, and often stands for a slip further on.
        is_reading = any(each.type == "pointer_expression" for each in movable)
        for one, other in combinations(movable, 2):
            if source.language in (C, PYTHON) or _sort(source, one) == _sort(source, other):
                yield _swap(source, one, other, Odds.RARE if is_reading else Odds.COMMON)


def _sort(source: Source, node: "Node") -> str:
    """A guess at its type. In C++ and Java a wrong type breaks the build, and costs another."""
    return sort_of(source, node) or (WHOLE if node.type in _MOSTLY_WHOLE else node.type)


def _swapped_indices(source: Source, outer: "Node") -> Iterator[Change]:
    """`a[i][j]` for `a[j][i]`."""
    inner = syntax.children(outer)[0]
    if inner.type == outer.type:
        yield _swap(source, syntax.children(inner)[-1], syntax.children(outer)[-1])


def _swap(source: Source, one: "Node", other: "Node", odds: Odds = Odds.COMMON) -> Change:
    edits = tuple((*here.byte_range, source.spelling(there).encode()) for here, there in ((one, other), (other, one)))
    return Change(source, edits, "order", odds)
