"""Calls a structure that is written in C or C++."""

import posixpath
import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from grader.exercises.structure.dialects import c_values
from grader.exercises.structure.dialects.c_reading import class_named, functions_in
from grader.exercises.structure.dialects.c_types import Types
from grader.exercises.structure.dialects.dialect import MARK, OTHER, Dialect, variable_of
from grader.exercises.structure.folding import Loop, folded
from grader.exercises.structure.interface import SECOND, VALUES, Calls, Interface, Operation
from grader.languages.c_family import linking
from grader.sources.languages import CPP, LANGUAGES, C
from grader.sources.program import Program
from grader.sources.source import Source

_HERE = Path(__file__).parent
_CHARGED = ("memmove", "memcpy", "memset", "realloc")
_COUNTING = ("-fsanitize-coverage=trace-pc", "-fno-builtin", *(f"-Wl,--wrap={name}" for name in _CHARGED))
_TEXT_IN_C = "#define TEXT_OF(text) ((const char *) (text))\n"
_TEXT_IN_CPP = (
    "static const char *TEXT_OF(const char *text) { return text; }\n"
    "template <class Text> static auto TEXT_OF(const Text &text) -> decltype(text.c_str()) { return text.c_str(); }\n"
)
# The checked build fills a new block with a pattern, which shows a field that `init` leaves unset.
_UNSET_BLOCK = "\n#ifdef __SANITIZE_ADDRESS__\n__builtin_malloc(sizeof *mg_handle)\n#else\n{}\n#endif\n"
_ZEROED_BLOCK = "__builtin_calloc(1, sizeof *mg_handle)"


class CFamily(Dialect):
    def anchors(self, interface: Interface, sources: Sequence[Source]) -> list[Source]:
        own = [source for source in sources if source.language in (C, CPP)]
        name = _class_of(interface)
        names = {f"{name}::"} if name else {operation.name for operation in interface.operations}
        counts = {source: len(linking.defined(source) & names) for source in own if not source.is_header}
        if name and not any(counts.values()):  # its methods are written inside it
            counts = {source: len(node.children[-1].children) for source in own if (node := class_named(source, name))}
        return [source for source, count in counts.items() if count == max(counts.values()) > 0]

    def wrong_signatures(self, interface: Interface, sources: Sequence[Source]) -> dict[int, str]:
        if interface.is_class:
            return {}
        units = [source for source in sources if source.language in (C, CPP) and not source.is_header]
        theirs = {each.name: each for source in units for each in functions_in(source, Types(sources))}
        wrong = {}
        for number, operation in enumerate(interface.operations):
            if own := theirs.get(operation.name):
                is_silent = own.returns[:2] == ("void", 0) and (
                    operation.returns.kind != "void" or operation.gives_handle
                )
                if is_silent or len(own.parameters) != len(operation.parameters):
                    wrong[number] = own.text
        return wrong

    def harness(self, interface: Interface, anchor: Source, dropped: Collection[int]) -> Source:
        calls = [
            f"    case {number}: {{ {_statements(interface, operation, 'mg_a', '(*mg_handle)')} break; }}"
            f" // {MARK}{number}"
            for number, operation in enumerate(interface.operations)
            if number not in dropped
        ]
        has_init = interface.maker is not None and not interface.operations[interface.maker].gives_handle
        parts = {
            "INCLUDES": _includes(interface, anchor),
            "HELPERS": _helpers(interface, anchor, interface.operations),
            "CALLS": "\n".join(calls),
            "HANDLE": interface.handle or "int",
            "ALLOCATION": _UNSET_BLOCK.format(_ZEROED_BLOCK) if has_init and not interface.is_class else _ZEROED_BLOCK,
            "SECOND": str(SECOND),
            "START": f"*mg_handle = {interface.start};" if interface.handle == "int" else "",
        }
        text = re.sub("@([A-Z]+)@", lambda name: parts[name[1]], (_HERE / "c_harness.c.txt").read_text("utf-8"))
        return Source(
            posixpath.join(posixpath.dirname(anchor.path), f"mazegrade_calls{_ending(anchor)}"), text.encode()
        )

    def counted(self, program: Program) -> Program:
        counter = Source(program.path.replace("_calls.", "_steps."), (_HERE / "c_steps.c.txt").read_bytes())
        flags = tuple((name, (*program.recipe.flags_for(name), *_COUNTING)) for name in (C.name, CPP.name))
        counting = replace(program, sources=(*program.sources, counter), units=(*program.units, counter.path))
        return counting.with_recipe(replace(program.recipe, flags=flags))

    def call(self, interface: Interface, operation: Operation, values: Sequence[int | str]) -> str:
        texts = [c_values.literal(each.type, value) for each, value in zip(operation.inputs, values, strict=False)]
        return _expression(interface, operation, texts, _variable(interface))

    def loop(self, count: int, body: list[str]) -> str:
        return f"for (int i = 0; i < {count}; i++) {{ {'; '.join(body)}; }}"

    def program(self, interface: Interface, anchor: Source, calls: Calls, due: str) -> Source:
        handle, used = _variable(interface), [interface.called(number) for number in sorted({c[0] for c in calls})]

        def made(call: Sequence[int | str]) -> str:
            operation = interface.called(call[0])
            text = _statements(interface, operation, call[1:], handle, shows=False)
            if operation.may_raise:
                return f"try {{ {text} }} catch (...) {{}}"
            return text if text.count(";") == 1 else f"{{ {text} }}"

        variables = dict.fromkeys(variable_of(operation, handle) for operation in used if interface.handle)
        lines = [f"static {interface.handle} {variable}{_first_value(interface)};" for variable in variables]
        for step in list(folded(calls))[:-1]:
            is_loop = isinstance(step, Loop)
            body = " ".join(map(made, step.body)) if isinstance(step, Loop) else made(step)
            lines.append(f"for (int i = 0; i < {step[0]}; i++) {{ {body} }}" if is_loop else body)
        last = interface.called(calls[-1][0])
        checked = _statements(interface, last, calls[-1][1:], handle).replace("mg_is_unset", "UNSET")
        is_cpp = _ending(anchor) == ".cpp"
        lines.append(f'try {{ {checked} }} catch (...) {{ SHOW("raises an exception"); }}' if is_cpp else checked)
        shown = re.sub(r"\tunset.*", "", due).replace("\t", " ").strip().replace("\\", "\\\\").replace('"', '\\"')
        length = "sizeof due - 1" if "\tunset" in due else "sizeof got"
        lines += [f'const char due[] = "{shown}";', 'printf("\\nIt gave: %s\\nDue:     %s\\n", got, due);']
        lines.append("return 0;" if last.is_in_any_order else f"return __builtin_strncmp(got, due, {length}) != 0;")
        opening = [
            _includes(interface, anchor),
            "static char got[1 << 16];",
            "#define SHOW(...) sprintf(got + __builtin_strlen(got), __VA_ARGS__)",
            *(["#define UNSET(value, size) (*(const unsigned char *) (value) == 0x5a)"] if "UNSET" in checked else []),
            _helpers(interface, anchor, used),
        ]
        text = "\n".join([*opening, "int main(void) {", *(f"    {line}" for line in lines), "}", ""])
        return Source(f"failure{_ending(anchor)}", text.replace('SHOW("\\t")', 'SHOW(" ")').encode())

    def starter(self, interface: Interface) -> Source:
        ending = LANGUAGES[interface.language].endings[0]
        declarations = [operation.declaration for operation in interface.operations]
        if interface.is_class and not interface.header:
            methods = "".join(f"    {declaration} {{\n    }}\n\n" for declaration in declarations).rstrip()
            text = f"{interface.heading}class {interface.name} {{\npublic:\n{methods}\n}};\n"
            return Source(f"{interface.name}.h" if interface.heading else interface.name + ending, text.encode())
        bodies = [f"// {each}\n" if interface.is_class else f"\n{each} {{\n}}\n" for each in declarations]
        text = f'#include "{interface.header}"\n' + "".join(bodies)
        return Source(posixpath.splitext(interface.header)[0] + ending, text.encode())


def _class_of(interface: Interface) -> str | None:
    return interface.name if interface.is_class else None


def _ending(anchor: Source) -> str:
    return ".cpp" if anchor.language is CPP else ".c"


def _variable(interface: Interface) -> str:
    """Gives the name that the operations themselves have for the structure."""
    names = (
        each.name for operation in interface.operations for each in operation.parameters if each.passing == "handle"
    )
    name = next(filter(None, names), "it")
    return name if name not in ("i", "n", "got", "due", OTHER, *(each.name for each in interface.operations)) else "it"


def _first_value(interface: Interface) -> str:
    return f" = {interface.start}" if interface.handle == "int" else ""


def _includes(interface: Interface, anchor: Source) -> str:
    """Writes the lines that declare the structure. An operation may have the name of stdio's `remove`."""
    if interface.is_class and class_named(anchor, interface.name):
        file = posixpath.basename(anchor.path)
    else:
        own = re.findall(r'#\s*include\s*"(?!stdafx|pch)([^"]+)"', anchor.text)
        file = interface.header or next(
            (name for name in own if interface.name.lower() in name.lower()), own[0] if own else ""
        )
    clashes = _ending(anchor) == ".c" and any(operation.name == "remove" for operation in interface.operations)
    stdio = "#define remove stdio_remove\n#include <stdio.h>\n#undef remove" if clashes else "#include <stdio.h>"
    return f'{stdio}\n#include "{file}"'


def _helpers(interface: Interface, anchor: Source, operations: Sequence[Operation]) -> str:
    helpers = c_values.helpers([parameter for operation in operations for parameter in operation.inputs])
    has_text = "test_word" in helpers or any("'string'" in repr(operation) for operation in operations)
    return ((_TEXT_IN_CPP if _ending(anchor) == ".cpp" else _TEXT_IN_C) if has_text else "") + helpers


def _expression(interface: Interface, operation: Operation, values: list[str], handle: str) -> str:
    arguments, left, handle = [], iter(values), variable_of(operation, handle)
    for place, parameter in enumerate(operation.parameters):
        if parameter.passing == "handle":
            arguments.append(parameter.prefix + handle)
        elif parameter.passing in ("out", "array"):
            arguments.append(f"{parameter.prefix}out{place or ''}")
        else:
            arguments.append(next(left))
    listed = ", ".join(arguments)
    if not interface.is_class:
        return f"{handle} = " * operation.gives_handle + f"{operation.name}({listed})"
    forms = {"make": f"{handle} = new {interface.handle.removesuffix(' *')}({listed})", "destroy": f"delete {handle}"}
    return forms.get(operation.role, f"{handle}->{operation.name}({listed})")


def _statements(
    interface: Interface, operation: Operation, numbers: str | Sequence[int | str], handle: str, shows: bool = True
) -> str:
    """Writes a call, on one line. `numbers` may be the name of an array of them."""
    values = [f"{numbers}[{place}]" for place in range(len(operation.inputs))] if isinstance(numbers, str) else numbers
    arguments = [c_values.argument(each, value) for each, value in zip(operation.inputs, values, strict=False)]
    call, before, results = _expression(interface, operation, arguments, handle), [], []
    if operation.returns.kind != "void" and shows:
        call = f"{'auto &&' if interface.language == CPP.name else '__auto_type '}result = {call}"
        results.append(c_values.shows(operation.returns, "result"))
    for place, parameter in enumerate(operation.parameters):
        name, kind = f"out{place or ''}", parameter.type
        is_object = kind.kind in ("string", "list") and interface.language == CPP.name
        if parameter.passing == "array":
            before.append(f"static {kind.spelling} {name}[{VALUES}]; __builtin_memset({name}, 0x5a, sizeof {name});")
            item = c_values.shows(kind, f"{name}[n]")
            each = f'for (int n = 0; !mg_is_unset({name} + n, sizeof *{name}); n++) {{ if (n) SHOW(", "); {item} }}'
            results.append(f'SHOW("["); {each} SHOW("]");')
        elif parameter.passing == "out" and (is_object or not shows):
            before.append(f"{kind.spelling} {name};")
            results.append(c_values.shows(kind, name))
        elif parameter.passing == "out":
            before.append(f"{kind.spelling} {name}; __builtin_memset(&{name}, 0x5a, sizeof {name});")
            results.append(
                f'if (mg_is_unset(&{name}, sizeof {name})) SHOW("unset"); else {{ {c_values.shows(kind, name)} }}'
            )
    return " ".join([*before, f"{call};", ' SHOW("\\t"); '.join(results) if shows else ""]).strip()
