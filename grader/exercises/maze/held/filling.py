"""Rewrites a maze in a source so that the program fills it at run time, and one build serves every maze.

Each row comes from an environment variable, so the build holds no maze and touches no stream or file.
"""

import re
from typing import TYPE_CHECKING

from grader.exercises.maze.held.embedded import Embedded
from grader.sources.languages import CPP, JAVA, C
from grader.sources.program import Program
from grader.sources.source import Edit, Source
from reference.maze import Maze

if TYPE_CHECKING:
    from tree_sitter import Node

_VARIABLE = "MAZEGRADE_ROW_{}"
_ROW = {C.name: 'getenv("{}")', CPP.name: 'getenv("{}")', JAVA.name: 'System.getenv("{}")'}
_CELL = {C.name: "{}[{}]", CPP.name: "{}[{}]", JAVA.name: "{}.charAt({})"}
_DECLARATION = b"#ifdef __cplusplus\n#include <stdlib.h>\n#else\nchar *getenv(const char *);\n#endif\n#line 1\n"


def environment(embedded: Embedded, maze: Maze) -> dict[str, str]:
    data = bytearray(embedded.grid.source.data)
    for offset, symbol in embedded.changes(maze):
        data[offset] = ord(symbol)
    return {
        _VARIABLE.format(number): (
            data[row.string[0] + 1 : row.string[1] - 1] if row.string else bytes(data[c.offset] for c in row.cells)
        ).decode()
        for number, row in enumerate(embedded.grid.rows)
    }


def filled_at_run_time(program: Program, embedded: Embedded) -> Program | None:
    """None where the language needs no build, or the literal is written in a way that cannot be filled."""
    language, source = program.language.name, embedded.grid.source
    declaration = _around(embedded, "declaration", "field_declaration", "local_variable_declaration")
    head = source.data[declaration.start_byte : embedded.grid.node.start_byte] if declaration else b""
    if language not in _ROW or not (edits := _cell_edits(embedded, language, head)):
        return None
    if language == JAVA.name:
        return program.with_source(source.edited(edits))
    if declaration and language == CPP.name:
        constant = b"inline const" if declaration.type == "field_declaration" else b"const"
        edits += _respelled(source, declaration, embedded, rb"\bconstexpr\b(?:\s+const\b)?", constant)
    elif declaration and (b"static" in head or not _around(embedded, "function_definition")):
        edits = _copied_in(embedded, declaration, edits)
    return program.with_source(Source(source.path, _DECLARATION + source.edited(edits).data))


def _around(embedded: Embedded, *types: str) -> "Node | None":
    return next((node for node in embedded.grid.around if node.type in types), None)


def _cell_edits(embedded: Embedded, language: str, head: bytes) -> list[Edit]:
    is_character_table = language != JAVA.name and bool(re.search(rb"\]\s*\[", head)) and b"*" not in head
    narrowing = "(byte)" if language == JAVA.name and re.search(rb"\b(byte|short)\b", head) else ""
    changeable = {token for _, _, token in embedded.cells()}
    are_braced = any(child.type == "initializer_list" for child in embedded.grid.node.children)
    edits = []
    for number, row in enumerate(embedded.grid.rows):
        text = _ROW[language].format(_VARIABLE.format(number))
        if row.string:
            width = row.string[1] - row.string[0] - 2
            characters = ",".join(_CELL[language].format(text, at) for at in range(width))
            table_row = characters if are_braced else f"{{{characters}}}"
            edits.append((*row.string, (table_row if is_character_table else text).encode()))
            continue
        for at, token in enumerate(row.cells):
            cell = _CELL[language].format(text, at)
            if token.kind == "number" and not token.symbol.isdigit():  # a named constant
                return []
            if token.kind == "text":
                if language != JAVA.name or token.span[0] == token.offset:
                    return []
                cell = f"String.valueOf({cell}).intern()"  # students compare strings with ==
            if token in changeable:
                edits.append((*token.span, (f"{narrowing}({cell} - 48)" if token.kind == "number" else cell).encode()))
    return edits


def _respelled(source: Source, declaration: "Node", embedded: Embedded, word: bytes, by: bytes) -> list[Edit]:
    found = re.compile(word).finditer(source.code, declaration.start_byte, embedded.grid.node.start_byte)
    return [(*match.span(), by) for match in found]


def _copied_in(embedded: Embedded, declaration: "Node", edits: list[Edit]) -> list[Edit]:
    """C wants constants in a static array. So it stays, and a local one with the new cells is copied over it."""
    source, name = embedded.grid.source, embedded.grid.name
    declarator = _around(embedded, "init_declarator")
    value = (declarator and declarator.child_by_field_name("value")) or embedded.grid.node
    start = value.start_byte
    shifted = [(begin - start, end - start, text) for begin, end, text in edits]
    fresh = Source(source.path, source.data[start : value.end_byte]).edited(shifted)
    copy = (
        f"__typeof__({name}) mazegrade_new = ".encode()
        + re.sub(rb"//[^\n]*|\n", b" ", fresh.data)
        + f"; __builtin_memcpy(&{name}, &mazegrade_new, sizeof mazegrade_new);".encode()
    )
    if _around(embedded, "function_definition"):
        filler = b" { static int mazegrade_runs; if (!mazegrade_runs++) { %s } }" % copy
    else:
        filler = b" __attribute__((constructor)) static void mazegrade_fill(void) { %s }" % copy
    writable = _respelled(source, declaration, embedded, rb"\bconst\b", b"")
    return [*writable, (declaration.end_byte, declaration.end_byte, filler)]
