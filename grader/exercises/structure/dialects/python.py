"""Reads and calls a structure that is written in Python."""

import posixpath
import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from grader.exercises.structure.dialects.dialect import Dialect, variable_of
from grader.exercises.structure.folding import Loop, folded
from grader.exercises.structure.interface import SECOND, VOID, Calls, Interface, Operation, Parameter, Type
from grader.sources import syntax
from grader.sources.languages import PYTHON
from grader.sources.program import Program
from grader.sources.source import Source

if TYPE_CHECKING:
    from tree_sitter import Node

# How a student's own code would call each special method.
_SPECIAL = {
    "__len__": "len({it})",
    "__bool__": "bool({it})",
    "__iter__": "iter({it})",
    "__contains__": "{0} in {it}",
    "__getitem__": "{it}[{0}]",
    "__setitem__": "{it}.__setitem__({0}, {1})",
    "__delitem__": "{it}.__delitem__({0})",
}
_CAPACITY = re.compile("cap|size|max|length|slots|^[nk]$", re.I)
_NO_STEPS, _NO_COUNTING = "0 + 0", "# no steps are counted"


def classes_in(source: Source) -> list[str]:
    """Gives the classes at the top of a file, the one with most methods first."""
    return sorted(_classes(source), key=lambda name: -len(_methods(_classes(source)[name])))


def read_class(source: Source, name: str) -> Interface | None:
    node = _classes(source).get(name)
    if not node:
        return None
    bases = [
        _classes(source).get(source.spelling(base))
        for base in syntax.children(node.child_by_field_name("superclasses"))
    ]
    methods = [method for owner in (*filter(None, bases), node) for method in _methods(owner)]
    operations = {"__init__": Operation(name, "def __init__(self)", role="make")}
    untested = {}
    for method in methods:
        own = source.spelling(method.child_by_field_name("name"))
        decorators = source.spelling(method.parent).partition("def ")[0] if method.parent != node.children[-1] else ""
        is_public = not own.startswith("_") or own in (*_SPECIAL, "__init__")
        if is_public and not re.search(r"@(static|class)method|\.setter", decorators):
            operations[own] = _operation(source, method, name if own == "__init__" else own, "@property" in decorators)
        elif own.startswith("__") and own.endswith("__"):
            untested[own] = "untested.helper" if own in ("__str__", "__repr__", "__hash__") else "untested.types"
    return Interface(PYTHON.name, name, tuple(operations.values()), untested)


class Python(Dialect):
    def anchors(self, interface: Interface, sources: Sequence[Source]) -> list[Source]:
        pattern = re.compile(rb"(?m)^class\s+%b\b" % interface.name.encode())
        return [source for source in sources if source.language is PYTHON and pattern.search(source.code)]

    def harness(self, interface: Interface, anchor: Source, dropped: Collection[int]) -> Source:
        calls = []
        for number, operation in enumerate(interface.operations):
            call = _checked(interface, operation, [f"a[{place}]" for place in range(len(operation.inputs))])
            statement = f"return {call}" if operation.answers or not number else f"{call}; return NOTHING"
            calls += [] if number in dropped else [f"    if operation == {number}: {statement}"]
        parts = {
            "COUNTING": _NO_COUNTING,
            "IMPORT": _import(interface, anchor),
            "CALLS": "\n".join(calls),
            "SHOW": _text("show"),
            "STEPS": _NO_STEPS,
            "SECOND": str(SECOND),
        }
        text = re.sub("@([A-Z]+)@", lambda found: parts[found[1]], _text("harness"))
        return Source(posixpath.join(posixpath.dirname(anchor.path), "mazegrade_calls.py"), text.encode())

    def counted(self, program: Program) -> Program:
        harness, *others = program.sources
        counter = Source(harness.path.replace("_calls.py", "_steps.py"), _text("steps").encode())
        text = harness.text.replace(_NO_COUNTING, "import mazegrade_steps").replace(
            _NO_STEPS, "mazegrade_steps.taken()"
        )
        return replace(program, sources=(replace(harness, data=text.encode()), *others, counter))

    def call(self, interface: Interface, operation: Operation, values: Sequence[int | str]) -> str:
        return f"{variable_of(operation)} = " * (operation.role == "make") + _expression(interface, operation, values)

    def loop(self, count: int, body: list[str]) -> str:
        return f"for i in range({count}): {'; '.join(body)}"

    def program(self, interface: Interface, anchor: Source, calls: Calls, due: str) -> Source:
        def made(call: Sequence[int | str], indent: str = "") -> list[str]:
            operation = interface.called(call[0])
            text = self.call(interface, operation, call[1:])
            lines = ["try:", f"    {text}", "except BaseException:", "    pass"] if operation.may_raise else [text]
            return [indent + line for line in lines]

        lines = []
        for step in list(folded(calls))[:-1]:
            if isinstance(step, Loop):
                lines += [
                    f"for i in range({step.count}):",
                    *(line for call in step.body for line in made(call, "    ")),
                ]
            else:
                lines += made(step)
        last = interface.called(calls[-1][0])
        call = _checked(interface, last, calls[-1][1:])
        checked = [f"got = show({call})"] if last.answers else [call, 'got = ""']
        if due.startswith("raises"):
            due = "raises " + due.split("\t")[1].split()[0]
            checked = ["try:", *(f"    {line}" for line in checked), "except BaseException as error:"]
            checked.append('    got = "raises " + type(error).__name__')
        ending = [f"due = {due!r}", 'print(f"\\nIt gave: {got}\\nDue:     {due}")']
        ending += [] if last.is_in_any_order else ["raise SystemExit(got != due)"]
        text = "\n".join([_import(interface, anchor), "", "", _text("show"), "", *lines, *checked, *ending, ""])
        return Source("failure.py", text.encode())

    def starter(self, interface: Interface) -> Source:
        def method(operation: Operation) -> str:
            body = "pass" if operation.role == "make" else "raise NotImplementedError"
            return "    @property\n" * operation.is_property + f"    {operation.declaration}:\n        {body}\n"

        name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", interface.name).lower()
        text = f"class {interface.name}:\n" + "\n".join(map(method, interface.operations))
        return Source(f"{name if '_' in name else f'my_{name}'}.py", text.encode())


def _classes(source: Source) -> dict[str, "Node"]:
    tops = (node.child_by_field_name("definition") or node for node in syntax.children(source.root))
    return {source.spelling(node.child_by_field_name("name")): node for node in tops if node.type == "class_definition"}


def _methods(owner: "Node") -> list["Node"]:
    members = (
        node.child_by_field_name("definition") or node for node in syntax.children(owner.child_by_field_name("body"))
    )
    return [node for node in members if node.type == "function_definition"]


def _operation(source: Source, method: "Node", name: str, is_property: bool) -> Operation:
    is_maker = source.spelling(method.child_by_field_name("name")) == "__init__"
    parameters: list[Parameter] = []
    for node in syntax.parameters(method)[1:]:
        text = source.spelling(node)
        own = re.match(r"\w*", text)
        if own and own[0] and ("=" not in text or (is_maker and not parameters and _CAPACITY.search(own[0]))):
            parameters.append(Parameter(own[0], Type("string" if re.search(r":\s*str\b", text) else "int")))
    declaration = " ".join(f"def {source.spelling(method.child_by_field_name('name'))}".split())
    declaration += f"({', '.join(['self', *(parameter.name for parameter in parameters)])})"
    returns = VOID if is_maker else Type("any")
    return Operation(
        name, declaration, tuple(parameters), returns, "make" if is_maker else "call", is_property=is_property
    )


def _expression(interface: Interface, operation: Operation, numbers: Sequence[int | str]) -> str:
    values = [
        each.type.shown(number)
        if isinstance(number, int)
        else f'f"k{{{number}}}"'
        if each.type.kind == "string"
        else number
        for each, number in zip(operation.inputs, numbers, strict=False)
    ]
    if operation.role == "make":
        return f"{interface.name}({', '.join(values)})"
    if operation.name in _SPECIAL:
        return _SPECIAL[operation.name].format(*values, it=variable_of(operation))
    return f"{variable_of(operation)}.{operation.name}" + ("" if operation.is_property else f"({', '.join(values)})")


def _checked(interface: Interface, operation: Operation, numbers: Sequence[int | str]) -> str:
    """Writes a call whose result is to be compared. Any true value will do for `True`."""
    call = _expression(interface, operation, numbers)
    return f"bool({call})" if operation.returns.kind == "bool" else call


def _import(interface: Interface, anchor: Source) -> str:
    module = PurePosixPath(anchor.path).stem
    if module.isidentifier():
        return f"from {module} import {interface.name}"
    return f"{interface.name} = __import__('runpy').run_path({PurePosixPath(anchor.path).name!r})[{interface.name!r}]"


def _text(name: str) -> str:
    return Path(__file__).with_name(f"python_{name}.py.txt").read_text("utf-8")
