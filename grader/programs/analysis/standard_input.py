"""Tells reading values from standard input from waiting there for a key."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from grader.programs.analysis.values import Expression, Values
from grader.sources import syntax
from grader.sources.languages import JAVA, PYTHON
from grader.sources.source import Source

if TYPE_CHECKING:
    from tree_sitter import Node

_C_READERS = {"scanf", "scanf_s", "wscanf", "getchar", "getchar_unlocked", "gets", "gets_s"}
_C_HOUSEKEEPING = {"fflush", "rewind", "fseek", "setbuf", "setvbuf", "clearerr", "feof", "fpurge", "__fpurge"} | {
    *("freopen", "freopen_s", "tie", "ignore", "clear", "sync", "good", "fail", "eof", "imbue", "reconfigure")
}
_JAVA_READER = re.compile(r"next\w*|read\w*|lines|tokens|findInLine")
_RETURN_THE_VALUE = {"getchar", "getchar_unlocked", "getc", "fgetc", "input", "readline"}
_LINE_END_TEST = re.compile(r"[\s)]*[!=]=\s*(?:'\\[nr]'|EOF|10\b)")
_DECLARED_AND_SET = 2  # mentions of a variable that nothing reads


def reads_values(values: Values) -> bool:
    return any(any(_reads(source, values)) for source in values.sources)


def _reads(source: Source, values: Values) -> Iterator[bool]:
    """For each use of standard input, whether what it reads matters."""
    if source.language is JAVA:
        for call in syntax.calls(source):
            if _JAVA_READER.fullmatch(call.name) and _is_on_system_in(call, values):
                yield bool(call.arguments) or call.name == "nextToken" or is_value_used(call)
        return
    readers = {"input"} if source.language is PYTHON else _C_READERS
    for call in syntax.calls(source):
        if call.name in readers and call.name not in values.functions:
            yield _matters(call)
        elif source.language is PYTHON and call.name == "open":
            yield any(source.spelling(first) == "0" for first in call.arguments[:1])
    for stream in syntax.mentions(source, "stdin", "cin", "wcin", "STDIN_FILENO"):
        statement = next(each for each in syntax.ancestors(stream) if each.type != "qualified_identifier")
        user = next(filter(None, (syntax.as_call(source, each) for each in syntax.ancestors(stream))), None)
        if statement.type == "binary_expression" and syntax.is_discarded(statement):  # cin >> one
            yield _is_read_later(source, source.spelling(statement.child_by_field_name("right")))
        elif statement.type == "parameter_declaration":  # `Solver solver(cin);` parses as a prototype
            yield True
        elif user:
            yield user.name not in _C_HOUSEKEEPING and _matters(user)
        else:
            yield not syntax.enclosing(stream, {"using_declaration", "import_from_statement"})


def _matters(call: syntax.Call) -> bool:
    if call.name in _RETURN_THE_VALUE or (call.name == "get" and not call.arguments):
        return is_value_used(call)
    if call.source.language is PYTHON:
        return True
    spelled = [call.source.spelling(each) for each in call.arguments if each.type != "number_literal"]
    targets = [each for each in spelled if not each.endswith(("stdin", "cin", '"')) and not each.startswith("sizeof")]
    return len(targets) > 1 or any(_is_read_later(call.source, target.lstrip("&")) for target in targets)


def is_value_used(call: syntax.Call) -> bool:
    source, parent = call.source, call.node.parent
    if syntax.is_discarded(call.node) or not parent:
        return False
    loop = syntax.enclosing(call.node, syntax.LOOPS)
    body = source.spelling(loop.child_by_field_name("body")) if loop else ""
    if parent.type in ("assignment", "assignment_expression", "init_declarator", "variable_declarator"):
        target = parent.child_by_field_name("left")
        name = source.spelling(target) if target else syntax.declared_name(source, parent)
        if not name.isidentifier():
            return True
        others = (node for node in syntax.mentions(source, name) if not _is_set_or_tested_for_enter(source, node))
        return name != "_" and any(others)
    return not (_is_tested_for_enter(source, call.node.end_byte) and body.strip("{}; \n\t") in ("", "continue"))


def _is_set_or_tested_for_enter(source: Source, name: "Node") -> bool:
    parent = name.parent
    is_set = parent and name in (*parent.children_by_field_name("declarator"), syntax.field(parent, "name"))
    if is_set or (parent and "assignment" in parent.type and name == parent.child_by_field_name("left")):
        return True
    return _is_tested_for_enter(source, name.end_byte)


def _is_tested_for_enter(source: Source, offset: int) -> bool:
    rest_of_line = source.data[offset : offset + 80].decode(errors="ignore")
    return bool(_LINE_END_TEST.match(rest_of_line))


def _is_read_later(source: Source, target: str) -> bool:
    if not target.isidentifier():
        return True
    # A variable that this file does not declare, or a parameter, is read elsewhere.
    places = list(syntax.mentions(source, target))
    if len(places) != _DECLARED_AND_SET:
        return True
    return not (syntax.enclosing(places[0], {"compound_statement"}) and syntax.enclosing(places[0], {"declaration"}))


def _is_on_system_in(call: syntax.Call, values: Values) -> bool:
    receiver = call.node.child_by_field_name("object")
    pending = [Expression(call.source, receiver)] if receiver else []
    for expression in pending:
        if re.search(r"\bSystem\s*\.\s*(?:in|console)\b|\bFileDescriptor\.in\b|^IO$", expression.text):
            return True
        for name in set(re.findall(r"\w+", expression.text)):
            pending += [each for each in values.of(name, expression) if each not in pending and _is_stream(each)]
    return False


def _is_stream(value: Expression) -> bool:
    return value.node.type in ("object_creation_expression", "identifier", "field_access", "method_invocation")
