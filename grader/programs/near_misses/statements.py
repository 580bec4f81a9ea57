"""Changes to whole statements: one too many, a jump that is missing, the wrong kind of branch."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from grader.programs.near_misses.change import Change, Odds, inserted, is_field, parent_type, respelled
from grader.sources import syntax
from grader.sources.languages import JAVA, PYTHON, C
from grader.sources.source import Source

if TYPE_CHECKING:
    from tree_sitter import Node

JUMPS = {"return_statement", "break_statement", "continue_statement"}
BLOCKS = {"compound_statement", "block", "case_statement", "switch_block_statement_group", "constructor_body"}
_SWITCHES = {"switch_statement", "switch_expression"}
_CALLS = {"call_expression", "call", "method_invocation"}
_OTHER_JUMP = {"break_statement": "continue", "continue_statement": "break"}
_SCANS = {"scanf", "scanf_s", "fscanf", "fscanf_s"}
_PRINTS_TEXT = re.compile(r"""(?:\w+\.)*(?:print\w*|puts)\s*\(\s*"[^"]*"\s*\);?|(?:std::)?cout\s*<<\s*"[^"]*"[^"]*""")


def changes(source: Source) -> Iterator[Change]:
    for node in syntax.nodes(source):
        if node.type in JUMPS or (node.type == "expression_statement" and syntax.children(node)):
            yield from _dropped(source, node)
            yield from _jumps(source, node)
        if node.type in ("if_statement", "while_statement", "for_statement"):
            yield from _headings(source, node)
    for call in syntax.calls_of(source, *_SCANS):
        for argument in call.arguments[1:]:
            if argument.type in ("identifier", "subscript_expression", "field_expression"):
                yield inserted(source, argument.start_byte, "&", "input", Odds.COMMON)


def _dropped(source: Source, statement: "Node") -> Iterator[Change]:
    if source.language is JAVA and _is_required(source, statement):
        return
    nothing = "pass" if source.language is PYTHON else "" if parent_type(statement) in BLOCKS else ";"
    is_prompt = _PRINTS_TEXT.fullmatch(source.spelling(statement))
    yield respelled(source, statement, nothing, "statement", Odds.COMMON if is_prompt else Odds.FAIR)


def _is_required(source: Source, statement: "Node") -> bool:
    """Java refuses a method that may end without its value, and a variable that may have none."""
    if statement.type == "return_statement":
        return bool(syntax.children(statement))
    assignment = re.match(r"(?:this\.)?(\w+)\s*=(?!=)", source.spelling(statement))
    return bool(assignment and re.search(rf"[\w\],>] +{assignment[1]}\s*[;,]", source.code.decode()))


def _jumps(source: Source, statement: "Node") -> Iterator[Change]:
    end = "" if source.language is PYTHON else ";"
    function = syntax.enclosing(statement, syntax.FUNCTIONS)
    around = syntax.enclosing(statement, syntax.LOOPS | syntax.FUNCTIONS | _SWITCHES)
    is_in_loop = bool(around and around.type in syntax.LOOPS)
    if statement.type in JUMPS:
        if is_in_loop and statement.type in _OTHER_JUMP:
            yield respelled(source, statement, _OTHER_JUMP[statement.type] + end, "jump", Odds.FAIR)
        return
    returns = _returns(source, function) if function else []
    if returns and returns != ["return"] and syntax.children(statement)[0].type in _CALLS:
        is_recursion = source.spelling(statement).startswith(syntax.declared_name(source, function) + "(")
        # Another call may have no value, and only C is quick to build again.
        if is_recursion or (_ends_its_block(statement) and source.language in (C, PYTHON)):
            yield inserted(source, statement.start_byte, "return ", "jump", Odds.COMMON if is_recursion else Odds.RARE)
    if not _ends_its_block(statement):
        return
    jumps = ["break", "continue"] if is_in_loop else ["break"] if around and around != function else []
    for jump in jumps + returns:
        yield _followed_by(source, statement, jump + end)


def _ends_its_block(statement: "Node") -> bool:
    return parent_type(statement) not in BLOCKS | {"module"} or statement == syntax.children(statement.parent)[-1]


def _returns(source: Source, function: "Node") -> list[str]:
    """The statements with which this function could end."""
    if source.language is PYTHON:
        return ["return", "return True", "return False"]
    kind = source.spelling(syntax.field(function, "type"))
    if kind in ("void", ""):
        return ["return"]
    if kind in ("bool", "boolean") and source.language is not C:
        return ["return true", "return false"]
    if syntax.declared_name(source, function) == "main":
        return ["return 0"]
    return ["return 0", "return 1"] if kind in ("int", "bool") else []


def _followed_by(source: Source, statement: "Node", jump: str) -> Change:
    text = source.spelling(statement)
    if source.language is PYTHON:
        return respelled(source, statement, f"{text}; {jump}", "jump", Odds.FAIR)
    both = f"{text} {jump}" if parent_type(statement) in BLOCKS else f"{{ {text} {jump} }}"
    return respelled(source, statement, both, "jump", Odds.FAIR)


def _headings(source: Source, node: "Node") -> Iterator[Change]:
    keyword, body = node.children[0], syntax.field(node, "body", "consequence")
    if body and source.spelling(body) == ";":
        yield respelled(source, body, "", "syntax", Odds.TELLING)
    if node.type != "if_statement":
        return
    before = node.prev_named_sibling
    if before and before.type == "if_statement" and parent_type(node) in BLOCKS | {"module"}:
        yield respelled(source, keyword, "elif" if source.language is PYTHON else "else if", "branch", Odds.FAIR)
    if not syntax.field(node, "alternative") and not is_field(node, "alternative"):
        yield respelled(source, keyword, "while", "branch", Odds.RARE)
