"""What a program's names may stand for, as far as its text shows."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from grader.sources import syntax
from grader.sources.languages import JAVA, PYTHON
from grader.sources.source import Source

if TYPE_CHECKING:
    from tree_sitter import Node

_ASSIGNMENTS = {"init_declarator", "variable_declarator", "assignment_expression", "assignment", "resource"} | {
    *("augmented_assignment", "default_parameter", "typed_default_parameter", "optional_parameter_declaration")
}
# Calls that hand on the name that they are given, or are called on.
_WRAPPERS = {"File", "Path", "get", "of", "string", "String", "str", "_T", "TEXT"}
_CONVERSIONS = {"c_str", "data", "toPath", "toFile"}
_FILLS_A_BUFFER = re.compile(r"\w*scanf(_s)?|f?gets(_s)?|getline|sn?printf(_s)?|strn?(cpy|cat)(_s)?")
_MOST_STEPS = 200


class Expression(NamedTuple):
    source: Source
    node: "Node"

    @property
    def text(self) -> str:
        return self.source.spelling(self.node)


class Values:
    """A name is a function's own if that function gives it a value, and otherwise everybody's."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = [*sources, *_macro_bodies(sources)]
        self.functions: dict[str, list[Expression]] = {}
        self._given: dict[str, list[tuple[str, Expression]]] = {}
        for source in self.sources:
            for node in syntax.nodes(source):
                if node.type in syntax.FUNCTIONS:
                    self.functions.setdefault(syntax.declared_name(source, node), []).append(Expression(source, node))
                elif node.type in _ASSIGNMENTS:
                    self._assign(source, node)
                elif node.type == "binary_expression" and source.spelling(node.child(1)) == ">>":
                    self._give(source, node, source.spelling(node.child(2)), Expression(source, node))
        for source in self.sources:
            for call in syntax.calls(source):
                self._pass(call)

    def of(self, name: str, place: Expression) -> list[Expression]:
        given = self._given.get(name, [])
        scope = function_around(place)
        return [value for owner, value in given if owner == scope] or [value for _, value in given]

    def strings(self, start: Expression) -> set[str | None]:
        """The strings that an expression may be. None stands for one that is computed."""
        found: set[str | None] = set()
        for expression in (pending := [start]):
            if expression.node.type in syntax.STRINGS:
                found.add(_literal(expression))
            elif len(pending) < _MOST_STEPS and (origins := self._origins(expression)):
                pending += [each for each in origins if each not in pending]
            else:
                found.add(None)
        return found or {None}

    def _origins(self, expression: Expression) -> list[Expression]:
        source, node = expression
        parts = syntax.children(node)
        if call := syntax.as_call(source, node):
            if call.name in _CONVERSIONS:
                return self.of(call.receiver, expression)
            parts = call.arguments if call.name in _WRAPPERS and len(call.arguments) == 1 else []
        elif node.type in ("conditional_expression", "ternary_expression"):
            parts = parts[::2] if source.language is PYTHON else parts[1:]
        elif node.type in ("parenthesized_expression", "cast_expression", "keyword_argument", "argument_list"):
            parts = parts[-1:]
        else:
            return self.of(_last_name(expression.text), expression)
        return [Expression(source, part) for part in parts]

    def _assign(self, source: Source, node: "Node") -> None:
        value = syntax.field(node, "value", "right", "default_value")
        if not value:
            return
        target = node.child_by_field_name("left")
        name = _last_name(source.spelling(target)) if target else syntax.declared_name(source, node)
        is_appended = source.spelling(node.child_by_field_name("operator")) == "+="
        self._give(source, node, name, Expression(source, node if is_appended else value))

    def _pass(self, call: syntax.Call) -> None:
        """Arguments are the values of parameters, and a call such as `scanf` is the value of its buffer."""
        source = call.source
        if _FILLS_A_BUFFER.fullmatch(call.name):
            buffers = call.arguments[:1] if call.name.startswith(("str", "sp", "sn")) else call.arguments
            for buffer in buffers:
                self._give(source, call.node, source.spelling(buffer).lstrip("&"), Expression(source, call.node))
        for function in self.functions.get(call.name) or self._python_constructors(call):
            names = [syntax.declared_name(function.source, each) for each in syntax.parameters(function.node)]
            owner = syntax.declared_name(*function)
            for name, argument in zip([name for name in names if name != "self"], call.arguments, strict=False):
                self._given.setdefault(name, []).append((owner, Expression(source, argument)))

    def _python_constructors(self, call: syntax.Call) -> Iterator[Expression]:
        for function in self.functions.get("__init__", []):
            if (
                syntax.declared_name(function.source, syntax.enclosing(function.node, {"class_definition"}))
                == call.name
            ):
                yield function

    def _give(self, source: Source, place: "Node", name: str, value: Expression) -> None:
        self._given.setdefault(name, []).append((function_around(Expression(source, place)), value))


def function_around(place: Expression) -> str:
    return syntax.declared_name(place.source, syntax.enclosing(place.node, syntax.FUNCTIONS))


def _last_name(text: str) -> str:
    """Of `name`, `self.name` or `Config::name`. Anything else is left whole, and so names nothing."""
    path = re.fullmatch(r"(?:\w+(?:\.|::|->))*(\w+)", text)
    return path[1] if path else text


def _literal(string: Expression) -> str | None:
    if any(child.type == "interpolation" for child in string.node.named_children):
        return None
    quoted = re.fullmatch(r"""(\w*)(["'])(.*)\2""", string.text, re.S)
    if not quoted:
        return None
    prefix, _, content = quoted.groups()
    return content if "r" in prefix.lower() else content.replace("\\\\", "\\")


def _macro_bodies(sources: Sequence[Source]) -> Iterator[Source]:
    """The parser leaves a macro's body as text, so each one in use is parsed as a source of its own."""
    for source in sources:
        if source.language in (JAVA, PYTHON):
            continue
        lines = []
        for node in syntax.nodes(source):
            if node.type in ("preproc_def", "preproc_function_def"):
                name = source.spelling(node.child_by_field_name("name"))
                body = source.spelling(node.child_by_field_name("value"))
                if body and sum(each.mentions[name] for each in sources) > 1:
                    is_constant = node.type == "preproc_def" and re.match(r'\(?\w*"|\w+\s*$', body)
                    lines.append(f"int {name} = {body}\n;" if is_constant else f"void {name}() {{ {body}\n; }}")
        if lines:
            yield Source(source.path, "\n".join(lines).encode())
