"""Writes the C or C++ that makes a value from a number, and that shows a value."""

import re
from collections.abc import Iterator

from grader.exercises.structure.interface import VALUES, Parameter, Type

_FORMATS = {"int": '"%lld", (long long) ({})', "float": '"%g", (double) ({})', "char": "\"'%c'\", (char) ({})"}


def literal(kind: Type, number: int | str) -> str:
    """Writes a value for a person to read."""
    if isinstance(number, str):
        return made(kind, number)
    return f"({kind.spelling}){kind.shown(number)}" if kind.kind == "struct" else kind.shown(number)


def made(kind: Type, number: int | str) -> str:
    """Writes an expression for a value. It may call one of `helpers`."""
    if isinstance(number, int) and kind.kind in ("int", "float", "char"):
        return kind.shown(number)
    forms = {
        "bool": "({}) % 2",
        "float": "{} + 0.5",
        "char": "(char) ('a' + ({}) % 26)",
        "string": "test_word({})",
        "token": "test_token({})",
        "struct": _maker(kind) + "({})",
    }
    return forms.get(kind.kind, "{}").format(number)


def argument(parameter: Parameter, number: int | str) -> str:
    return f"{_maker(parameter.type)}_at({number})" if parameter.passing == "address" else made(parameter.type, number)


def helpers(parameters: list[Parameter]) -> str:
    """Writes the functions that the values of these parameters need."""
    texts = [text for parameter in parameters for text in _helpers(parameter.type)]
    for kind in (parameter.type for parameter in parameters if parameter.passing == "address"):
        texts.append(
            f"static {kind.spelling} *{_maker(kind)}_at(int n) {{ static {kind.spelling} all[{VALUES}]; "
            f"all[n] = {_maker(kind)}(n); return all + n; }}\n"
        )
    return "".join(dict.fromkeys(texts))


def _helpers(kind: Type) -> Iterator[str]:
    if kind.kind == "string":  # each is a copy, so that comparing addresses does not pass for comparing text
        yield (
            f"static char *test_word(int n) {{ static char all[{4 * VALUES}][8]; static int used; "
            f'char *word = all[used++ % {4 * VALUES}]; sprintf(word, "k%d", n); return word; }}\n'
        )
    elif kind.kind == "token":
        yield f"static void *test_token(int n) {{ static int all[{VALUES}]; all[n] = n; return all + n; }}\n"
    elif kind.kind == "struct":
        settings = []
        for place, (name, part) in enumerate(kind.fields):
            yield from _helpers(part)
            value = made(part, f"n + {place}" if place else "n")
            is_array = part.spelling == "[]"
            settings.append(f'sprintf(made.{name}, "%s", {value});' if is_array else f"made.{name} = {value};")
        body = f"{kind.spelling} made; {' '.join(settings)} return made;"
        yield f"static {kind.spelling} {_maker(kind)}(int n) {{ {body} }}\n"


def shows(kind: Type, value: str) -> str:
    """Writes statements that give a value to `SHOW`, which works as printf does."""
    match kind.kind:
        case "bool":
            return f'SHOW("%s", ({value}) ? "true" : "false");'
        case "string":
            return f'if (TEXT_OF({value})) SHOW("\\"%.200s\\"", TEXT_OF({value})); else SHOW("null");'
        case "token":
            return f'if ({value}) SHOW("%d", *(const int *) ({value})); else SHOW("null");'
        case "pointer":
            return f'SHOW("%s", ({value}) ? "not null" : "null");'
        case "maybe":
            return f'if ({value}) {{ {shows(kind.fields[0][1], f"(*{value})")} }} else SHOW("null");'
        case "node":
            name, part = kind.fields[0]
            return f'if ({value}) {{ SHOW("a node with "); {shows(part, f"{value}->{name}")} }} else SHOW("null");'
        case "struct":
            parts = ' SHOW(", "); '.join(shows(part, f"{value}.{name}") for name, part in kind.fields)
            return f'SHOW("{{"); {parts} SHOW("}}");'
        case "list":
            item = shows(kind.fields[0][1], "item")
            loop = f'for (const auto &item : {value}) {{ if (n++) SHOW(", "); {item} }}'
            return f'{{ int n = 0; SHOW("["); {loop} SHOW("]"); }}'
    return f"SHOW({_FORMATS[kind.kind].format(value)});"


def _maker(kind: Type) -> str:
    return "test_" + re.sub(r"\W+", "_", kind.spelling)
