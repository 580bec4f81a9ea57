"""Reads a structure's operations from a C header, or from a C++ class."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from grader.exercises.structure.dialects.c_types import Spelled, Types
from grader.exercises.structure.interface import VOID, Interface, Operation, Parameter, Type
from grader.sources import syntax
from grader.sources.source import Source

if TYPE_CHECKING:
    from tree_sitter import Node

_MAKES = re.compile(r"init|create|make|new|setup|construct|alloc", re.I)
_DESTROYS = re.compile(r"free|destroy|destruct|dispose|release|deinit|terminate", re.I)
_LOOKS_UP = re.compile(r"search|find|lookup|min|max|get|succ|pred|peek|top|front|contain", re.I)
_TAKES_IN = re.compile(r"push|enq|add|insert|put|append|write|offer|set|contain|search|find", re.I)
_LISTS = re.compile(r"order|array|to_?list|keys|values|travers|items", re.I)
_PREFIXES = {-1: "*", 0: "", 1: "&"}
_ELEMENT = "int"  # for a template's parameter
_SIZE = "8"  # for one that is a number


class Declared(NamedTuple):
    """A function as it is written."""

    name: str
    text: str
    returns: Spelled
    parameters: list[tuple[str, Spelled, str]]  # each one's name, type and text


def functions_in(source: Source, types: Types, scope: "Node | None" = None) -> Iterator[Declared]:
    """Yields the functions at the top of a file, or the public ones of the class whose body is `scope`."""
    is_public = scope is None or (scope.parent is not None and scope.parent.type == "struct_specifier")
    for node in syntax.children(scope) if scope else _top_level(source.root):
        if node.type == "access_specifier":
            is_public = source.spelling(node).startswith("public")
        declarator = node.child_by_field_name("declarator")
        function = declarator and next((each for each in syntax.descendants(declarator) if _is_function(each)), None)
        if not (is_public and declarator and function) or node.type == "type_definition":
            continue
        head = source.uncommented[node.start_byte : function.end_byte].decode(errors="replace")
        if re.match(r"\s*(?:static|friend)\b", head):
            continue
        before = source.data[declarator.start_byte : function.start_byte].decode()
        yield Declared(
            source.spelling(function.child_by_field_name("declarator")),
            " ".join(head.split()),
            types.spelled(source, node.child_by_field_name("type"), before),
            list(_parameters(source, types, function)),
        )


def class_named(source: Source, name: str) -> "Node | None":
    named = (node.parent for node in syntax.mentions(source, name))
    records = (node for node in named if node and node.type in ("class_specifier", "struct_specifier"))
    return next((node for node in records if node.child_by_field_name("body")), None)


def classes_in(source: Source) -> list[str]:
    """Gives the classes that have public methods, the one with most first."""
    types, counts = Types([source]), {}
    for node in syntax.nodes(source):
        if node.type in ("class_specifier", "struct_specifier") and (body := node.child_by_field_name("body")):
            counts[source.spelling(node.child_by_field_name("name"))] = len(list(functions_in(source, types, body)))
    return sorted((name for name in counts if name and counts[name] > 1), key=lambda name: -counts[name])


def read_header(header: Source, sources: Sequence[Source], language: str) -> Interface:
    """Reads free functions. `sources` may define the types that the header only names."""
    types = Types([*sources, header])
    functions = {each.name: each for each in functions_in(header, types) if each.name != "main"}
    base = _handle_base(list(functions.values()), types)
    handle = _handle(list(functions.values()), base) if base else None
    operations: list[Operation] = []
    untested = {}
    for function in functions.values():
        operation = _free_operation(function, types, handle)
        if operation and operation.role == "make" and any(each.role == "make" for each in operations):
            untested[function.name] = "untested.second-maker"
        elif operation:
            operations.append(operation)
        else:
            untested[function.name] = "untested.types"
    spelling = "" if not handle else "int" if base == "int" else f"{handle.name} {'*' * handle.own_stars}".strip()
    name = header.path.rpartition("/")[2]
    start = "-1" if base == "int" else "0"
    return Interface(language, name.rpartition(".")[0], tuple(operations), untested, False, spelling, start, name)


def read_class(source: Source, name: str, sources: Sequence[Source]) -> Interface | None:
    node = class_named(source, name)
    if not node:
        return None
    template = node.parent.child_by_field_name("parameters") if node.parent else None
    texts = [source.spelling(each) for each in syntax.children(template)]
    generic = {text.split("=")[0].split()[-1]: _ELEMENT for text in texts if re.match("typename|class", text)}
    arguments = [_ELEMENT if re.match("typename|class", text) else _SIZE for text in texts if "=" not in text]
    types = Types([*sources, source], generic)
    handle = f"{name}<{', '.join(arguments)}>" if template else name
    functions = list(functions_in(source, types, node.child_by_field_name("body")))
    makers = [_method(each, types, generic) for each in functions if each.name == name]
    usable = sorted((each for each in makers if each), key=lambda each: len(each.parameters))
    operations = [replace(usable[0] if usable else Operation(name, f"{name}()"), role="make")]
    untested = {}
    for function in (each for each in functions if each.name != name and not each.name.startswith("operator")):
        operation = _method(function, types, generic)
        if function.name.startswith("~"):
            operations.append(Operation(function.name, function.text, role="destroy"))
        elif not operation:
            untested[function.name] = "untested.types"
        elif all((each.name, each.inputs) != (operation.name, operation.inputs) for each in operations):
            operations.append(operation)
    heading = f"template {source.spelling(template)}\n" if template else ""
    return Interface("cpp", name, tuple(operations), untested, True, f"{handle} *", heading=heading)


def _is_function(node: "Node") -> bool:
    return node.type == "function_declarator"


def _top_level(node: "Node") -> Iterator["Node"]:
    for child in syntax.children(node):
        is_scope = child.type.startswith("preproc_") or child.type in (
            "linkage_specification",
            "declaration_list",
            "ERROR",
        )
        yield from _top_level(child) if is_scope else [child]


def _parameters(source: Source, types: Types, function: "Node") -> Iterator[tuple[str, Spelled, str]]:
    for node in syntax.parameters(function):
        declarator = node.child_by_field_name("declarator")
        spelled = types.spelled(source, node.child_by_field_name("type"), source.spelling(declarator))
        if "(" in source.spelling(declarator) or not spelled.base:
            spelled = Spelled("function", 2, "")
        if (spelled.base, spelled.stars) != ("void", 0):
            yield syntax.declared_name(source, declarator), spelled, source.spelling(node)


def _handle_base(functions: list[Declared], types: Types) -> str | None:
    """Gives the type that most operations work on. None if the structure is global."""
    if len(functions) > 1 and all(each.parameters and each.parameters[0][1][:2] == ("int", 1) for each in functions):
        return "int"
    used = [{spelled.base for _, spelled, _ in each.parameters} | {each.returns.base} for each in functions]
    pointed = {spelled.base for each in functions for _, spelled, _ in each.parameters if spelled.stars}
    counts = Counter(base for bases in used for base in sorted(bases) if base in pointed and types.is_record(base))
    # A small struct that some operations take by its address is an element, unless all of them do.
    fitting = (
        base
        for base, count in counts.most_common()
        if 2 * count > len(functions) and (count == len(functions) or not types.value(Spelled(base, 0, base)))
    )
    return next(fitting, None)


def _handle(functions: list[Declared], base: str) -> Spelled:
    """Gives the type of the variable that holds the structure."""
    taken = [spelled for each in functions for _, spelled, _ in each.parameters if spelled.base == base]
    if returned := [each.returns for each in functions if each.returns.base == base]:
        made = [each.returns for each in functions if _is_maker(each, base)]
        if made or all(spelled.stars for spelled in taken):
            return (made or returned)[0]
    deepest = max(taken, key=lambda spelled: spelled.stars)
    if deepest.own_stars:
        return deepest._replace(stars=deepest.stars - 1, own_stars=deepest.own_stars - 1)
    return Spelled(base, 0, f"struct {base}")


def _is_maker(function: Declared, base: str) -> bool:
    takes_handle = any(spelled.base == base for _, spelled, _ in function.parameters)
    return function.returns.base == base and not takes_handle and not re.search("node", function.name, re.I)


def _free_operation(function: Declared, types: Types, handle: Spelled | None) -> Operation | None:
    parameters: list[Parameter] = []
    for name, spelled, text in function.parameters:
        is_first_handle = all(each.passing != "handle" for each in parameters)
        if handle and spelled.base == handle.base and is_first_handle and spelled.stars - handle.stars in _PREFIXES:
            parameters.append(Parameter(name, VOID, "handle", _PREFIXES[spelled.stars - handle.stars]))
        elif parameter := _parameter(function.name, name, spelled, text, types):
            parameters.append(parameter)
        else:
            return None
    takes_handle = any(each.passing == "handle" for each in parameters)
    is_handle = handle is not None and handle.base != "int" and function.returns[:2] == handle[:2]
    gives_handle = is_handle and not (takes_handle and _LOOKS_UP.search(function.name))
    returns = VOID if gives_handle else _result(function.returns, types)
    if returns and returns.kind == "pointer" and _LOOKS_UP.search(function.name):
        returns = types.node(function.returns) or returns
    if not returns or (handle and not takes_handle and not (gives_handle and _is_maker(function, handle.base))):
        return None
    operation = Operation(function.name, function.text, tuple(parameters), returns, gives_handle=gives_handle)
    if _DESTROYS.search(function.name) and not operation.inputs and returns.kind == "void":
        return replace(operation, role="destroy")
    is_init = _MAKES.search(function.name) and returns.kind in ("void", "bool", "int")
    return (
        replace(operation, role="make", returns=VOID) if is_init or (gives_handle and not takes_handle) else operation
    )


def _method(function: Declared, types: Types, generic: dict[str, str]) -> Operation | None:
    def concrete(spelled: Spelled) -> Spelled:
        return spelled._replace(name=generic.get(spelled.name, spelled.name))

    found = [_parameter(function.name, name, concrete(kind), text, types) for name, kind, text in function.parameters]
    returns = _result(concrete(function.returns), types) if function.returns.base else VOID
    parameters = tuple(filter(None, found))
    return Operation(function.name, function.text, parameters, returns) if returns and all(found) else None


def _parameter(function: str, name: str, spelled: Spelled, text: str, types: Types) -> Parameter | None:
    takes_in = "const" in text or bool(_TAKES_IN.search(function) and not re.search("out|result|ret", name, re.I))
    value = types.value(spelled)
    is_result = value is not None and (
        ("&" in text and "&&" not in text) or (value.kind, spelled.name) == ("string", "char")
    )
    if value and not (is_result and not takes_in and not re.search("key|str|word|name", name, re.I)):
        return Parameter(name, value) if value.kind not in ("list", "maybe") else None
    if value and "&" in text:
        return Parameter(name, value, "out")
    item = spelled.own_stars and types.value(spelled._replace(stars=spelled.stars - 1, own_stars=spelled.own_stars - 1))
    if not item:
        return None
    if "[" in text or _LISTS.search(function):
        return None if "const" in text else Parameter(name, item, "array")
    return Parameter(name, item, "address") if takes_in and item.kind == "struct" else Parameter(name, item, "out", "&")


def _result(spelled: Spelled, types: Types) -> Type | None:
    if value := types.value(spelled):
        return value
    if not spelled.stars:
        return None
    item = types.value(Spelled(spelled.base, spelled.stars - 1, spelled.name))
    return Type("maybe", "", (("", item),)) if item else Type("pointer")
