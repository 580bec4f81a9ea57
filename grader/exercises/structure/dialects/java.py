"""Reads and calls a structure that is written in Java."""

import posixpath
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import structs

from grader.exercises.structure.dialects.dialect import MARK, OTHER, Dialect, variable_of
from grader.exercises.structure.folding import Loop, folded
from grader.exercises.structure.interface import (
    SECOND,
    VOID,
    Calls,
    Interface,
    Operation,
    Parameter,
    Type,
    TypeKind,
    on_first,
)
from grader.languages.java import linking
from grader.sources import syntax
from grader.sources.languages import JAVA
from grader.sources.program import Program
from grader.sources.rewriting import around
from grader.sources.source import Edit, Source

if TYPE_CHECKING:
    from tree_sitter import Node

_KINDS: dict[str, TypeKind] = {
    **dict.fromkeys(("int", "long", "Integer", "Object", "Comparable"), "int"),
    **dict.fromkeys(("double", "Double"), "float"),
    **dict.fromkeys(("char", "Character"), "char"),
    **dict.fromkeys(("boolean", "Boolean"), "bool"),
    "String": "string",
}
_NO_STEPS = "0L"
_COUNT = b"MazegradeSteps.count++;"
_COPIES = ("copyOf", "copyOfRange", "clone", "toArray")


def classes_in(source: Source) -> list[str]:
    """Gives the classes at the top of a file, the one with most methods first."""
    classes = [node for node in syntax.children(source.root) if node.type == "class_declaration"]
    classes.sort(key=lambda node: -len(_members(node, "method_declaration")))
    return [source.spelling(node.child_by_field_name("name")) for node in classes]


def read_class(source: Source, name: str) -> Interface | None:
    named = (node for node in syntax.children(source.root) if node.type == "class_declaration")
    node = next((node for node in named if source.spelling(node.child_by_field_name("name")) == name), None)
    if not node:
        return None
    heading = source.spelling(node.child_by_field_name("type_parameters"))
    generic = set(re.findall(r"[<,]\s*(\w+)", heading))
    methods = [each for each in _members(node, "method_declaration") if not _has(source, each, "private|static")]
    methods = [each for each in methods if _has(source, each, "public")] or methods
    constructors = [each for each in _members(node, "constructor_declaration") if not _has(source, each, "private")]
    makers = sorted(filter(None, (_operation(source, each, generic) for each in constructors)), key=_arity)
    operations = [structs.replace(makers[0] if makers else Operation(name, f"public {name}()"), role="make")]
    untested = {}
    for method in methods:
        if operation := _operation(source, method, generic):
            operations.append(operation)
        else:
            untested[source.spelling(method.child_by_field_name("name"))] = "untested.types"
    return Interface(JAVA.name, name, tuple(operations), untested, heading=heading)


class Java(Dialect):
    def anchors(self, interface: Interface, sources: Sequence[Source]) -> list[Source]:
        return [source for source in sources if source.language is JAVA and interface.name in linking.defined(source)]

    def harness(self, interface: Interface, anchor: Source, dropped: Collection[int]) -> Source:
        calls = []
        for number, operation in enumerate(interface.operations):
            call = _expression(
                interface, operation, [f"a[{place}]" for place in range(_arity(operation))], exactly=True
            )
            statement = f"return {call};" if operation.answers else f"{call}; return NOTHING;"
            calls += [] if number in dropped else [f"        case {number}: {statement} // {MARK}{number}"]
        parts = {"CLASS": interface.name, "CALLS": "\n".join(calls), "SHOW": _text("show"), "STEPS": _NO_STEPS}
        return _beside(anchor, "MazegradeCalls.java", _text("harness"), parts | {"SECOND": str(SECOND)})

    def counted(self, program: Program) -> Program:
        harness, *others = program.sources
        counter = _beside(harness, "MazegradeSteps.java", _text("steps"), {})
        asking = replace(harness, data=harness.data.replace(_NO_STEPS.encode(), b"MazegradeSteps.taken()"))
        sources = asking, *(source.edited(_counting(source)) for source in others), counter
        return replace(program, sources=sources, units=(*program.units, counter.path))

    def call(self, interface: Interface, operation: Operation, values: Sequence[int | str]) -> str:
        return _expression(interface, operation, values, exactly=False)

    def loop(self, count: int, body: list[str]) -> str:
        return f"for (int i = 0; i < {count}; i++) {{ {'; '.join(body)}; }}"

    def program(self, interface: Interface, anchor: Source, calls: Calls, due: str) -> Source:
        def made(call: Sequence[int | str]) -> str:
            operation = interface.called(call[0])
            text = _expression(interface, operation, call[1:], exactly=True) + ";"
            return f"try {{ {text} }} catch (Exception expected) {{ }}" if operation.may_raise else text

        steps = [
            f"for (int i = 0; i < {step.count}; i++) {{ {' '.join(map(made, step.body))} }}"
            if isinstance(step, Loop)
            else made(step)
            for step in list(folded(calls))[:-1]
        ]
        last = interface.called(calls[-1][0])
        call = _expression(interface, last, calls[-1][1:], exactly=True)
        checked = f"got = show({call});" if last.answers else f"{call};"
        if due.startswith("raises"):
            due = "raises " + due.split("\t")[1].split()[0]
            checked = (
                f'try {{ {checked} }} catch (Exception error) {{ got = "raises " + error.getClass().getSimpleName(); }}'
            )
        shown = due.replace("\\", "\\\\").replace('"', '\\"')
        variables = ["it"] if on_first(calls) == calls else ["it", OTHER]
        lines = [f"{interface.name} {variable} = null;" for variable in variables]
        lines += [f'String got = "", due = "{shown}";', *steps, checked]
        lines += ['System.out.println("\\nIt gave: " + got + "\\nDue:     " + due);']
        lines += [] if last.is_in_any_order else ["System.exit(got.equals(due) ? 0 : 1);"]
        body = "".join(f"        {line}\n" for line in lines)
        main = f"    public static void main(String[] arguments) throws Exception {{\n{body}    }}\n"
        text = f"@PACKAGE@\npublic class Failure {{\n{main}\n{_text('show')}}}\n"
        return replace(_beside(anchor, "Failure.java", text, {}), path="Failure.java")

    def starter(self, interface: Interface) -> Source:
        def body(operation: Operation) -> str:
            return "" if operation.role == "make" else "        throw new UnsupportedOperationException();\n"

        methods = "\n".join(f"    {each.declaration} {{\n{body(each)}    }}\n" for each in interface.operations)
        return Source(
            f"{interface.name}.java", f"public class {interface.name}{interface.heading} {{\n{methods}}}\n".encode()
        )


def _members(node: "Node", kind: str) -> list["Node"]:
    return [member for member in syntax.children(node.child_by_field_name("body")) if member.type == kind]


def _has(source: Source, member: "Node", modifiers: str) -> bool:
    return any(each.type == "modifiers" and re.search(modifiers, source.spelling(each)) for each in member.children)


def _arity(operation: Operation) -> int:
    return len(operation.parameters)


def _operation(source: Source, member: "Node", generic: set[str]) -> Operation | None:
    parameters = []
    for node in syntax.parameters(member):
        spelling = source.spelling(node.child_by_field_name("type"))
        kind = "int" if spelling in generic else _KINDS.get(spelling)
        if not kind:
            return None
        is_boxed = spelling in generic or (kind == "int" and spelling[0].isupper())
        parameters.append(
            Parameter(syntax.declared_name(source, node), Type(kind, "Integer" if is_boxed else spelling))
        )
    returned = source.spelling(member.child_by_field_name("type"))
    returns = VOID if returned in ("", "void") else Type("bool" if returned == "boolean" else "any")
    listed = member.child_by_field_name("parameters")
    head = source.uncommented[member.start_byte : listed.end_byte if listed else member.end_byte].decode()
    name = source.spelling(member.child_by_field_name("name"))
    return Operation(name, " ".join(re.sub(r"@\w+(\(.*?\))?", "", head).split()), tuple(parameters), returns)


def _expression(interface: Interface, operation: Operation, numbers: Sequence[int | str], exactly: bool) -> str:
    """Writes a call. `exactly`, an element is boxed, which tells `remove(Object)` from `remove(int)`."""
    values = []
    for parameter, number in zip(operation.inputs, numbers, strict=False):
        kind = parameter.type
        forms = {
            "bool": "({}) % 2 == 1",
            "float": "{} + 0.5",
            "char": "(char) ('a' + ({}) % 26)",
            "string": '"k" + ({})',
        }
        value = kind.shown(number) if isinstance(number, int) else forms.get(kind.kind, "{}").format(number)
        wrapper = {"Integer": "Integer.valueOf({})", "String": "new String({})"}.get(kind.spelling, "{}")
        values.append(wrapper.format(value) if exactly else value)
    called = f" = new {interface.name}" if operation.role == "make" else f".{operation.name}"
    return f"{variable_of(operation)}{called}({', '.join(values)})"


def _text(name: str) -> str:
    return Path(__file__).with_name(f"java_{name}.java.txt").read_text("utf-8")


def _beside(anchor: Source, name: str, text: str, parts: dict[str, str]) -> Source:
    package = linking.package_of(anchor)
    parts = parts | {"PACKAGE": f"package {package};" if package else ""}
    filled = re.sub("@([A-Z]+)@", lambda found: parts[found[1]], text).lstrip("\n")
    return Source(posixpath.join(posixpath.dirname(anchor.path), name), filled.encode())


def _counting(source: Source) -> Iterator[Edit]:
    for node in syntax.nodes(source):
        body = node.child_by_field_name("body")
        if body and (node.type in syntax.LOOPS or node.type == "method_declaration"):
            if body.type == "block":
                yield body.start_byte + 1, body.start_byte + 1, _COUNT
            else:
                yield from around(body.byte_range, b"{ " + _COUNT, b" }")
    for call in syntax.calls(source):
        is_value = call.node.parent is not None and call.node.parent.type != "expression_statement"
        if call.name == "arraycopy" and (owner := call.node.child_by_field_name("object")):
            yield *owner.byte_range, b"MazegradeSteps"
        elif call.name in _COPIES and is_value:
            yield from around(call.node.byte_range, b"MazegradeSteps.sized(", b")")
    if re.search(rb"\bimport\s+java\.util\.", source.code):
        own = linking.defined(source)
        for found in re.finditer(rb"\bnew\s+(ArrayList|LinkedList)\b", source.code):
            yield from [] if found[1].decode() in own else [(*found.span(1), b"MazegradeSteps." + found[1])]
