"""Finds the grids that are written out in a source file."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import TYPE_CHECKING, Literal, NamedTuple

from grader.sources.source import Source

if TYPE_CHECKING:
    from tree_sitter import Node

_LISTS = {"initializer_list", "array_initializer", "argument_list", "list", "tuple"}
_STRINGS = {"string_literal", "raw_string_literal", "string", "concatenated_string"}
_CONTENTS = {"string_content", "raw_string_content", "string_fragment", "multiline_string_fragment"}
_COMMENTS = {"comment", "line_comment", "block_comment"}
_DECLARATORS = {"init_declarator", "variable_declarator", "field_declaration"}
_SMALLEST_SIDE, _SMALLEST_BYTES, _DEEPEST_WRAPPING, _NEAREST = 3, 11, 3, 12
_PRINTING = re.compile(rb"(?:\b(?:print(?:f|f_s|ln)?|puts)\s*\(|\bcout\s*<<)\s*\Z")
_ATOM = re.compile(r"""(?:L|u8?)?(['"])((?:(?!\1)[^\\]){0,3}|.)\1|(-?\w{1,12})""")


class Token(NamedTuple):
    """One cell. `offset` is where its symbol is, and `span` the whole expression around that."""

    symbol: str
    offset: int
    span: tuple[int, int]
    kind: Literal["number", "character", "text"]


class Row(NamedTuple):
    cells: list[Token]
    string: tuple[int, int] | None = None  # the span of a plain string that holds this row and no more


class Grid(NamedTuple):
    source: Source
    node: "Node"
    rows: list[Row]
    around: tuple["Node", ...]  # the nearest nodes that hold it, innermost first

    @property
    def line(self) -> int:
        return self.node.start_point.row + 1

    @property
    def name(self) -> str:
        """The variable that it is assigned to, if any."""
        for node in self._expression():
            if node.type in _DECLARATORS or "assignment" in node.type:
                target = next(filter(None, map(node.child_by_field_name, ("declarator", "name", "left"))), None)
                names = re.findall(r"[^\W\d]\w*", self.source.spelling(target).partition("[")[0])
                return names[-1] if names else ""
        return ""

    @property
    def is_passed(self) -> bool:
        """Whether it goes straight to a function, which can use it without any name."""
        return any(node.type == "argument_list" for node in self._expression())

    def _expression(self) -> Iterator["Node"]:
        return takewhile(lambda node: not node.type.endswith(("block", "body", "compound_statement")), self.around)


def grids(source: Source) -> Iterator[Grid]:
    """Every grid in live code, but for strings that are only documentation or only printed."""
    # A node's own `parent` is searched for from the root, so the way down is carried along.
    pending: list[tuple[Node, tuple[Node, ...]]] = [(source.root, ())]
    while pending:
        node, around = pending.pop()
        rows = _rows(source, node) if node.type in _LISTS or node.type in _STRINGS else []
        if len(rows) < _SMALLEST_SIDE or max(len(row.cells) for row in rows) < _SMALLEST_SIDE:
            within = (node, *around[:_NEAREST])
            children = reversed(node.named_children)
            pending += [(each, within) for each in children if each.end_byte - each.start_byte >= _SMALLEST_BYTES]
        elif source.is_code(node.start_byte) and not (node.type in _STRINGS and _is_prose(source, node, around[0])):
            yield Grid(source, node, rows, around)


def _is_prose(source: Source, string: "Node", parent: "Node") -> bool:
    before = source.code[max(0, string.start_byte - 60) : string.start_byte]
    return parent.type == "expression_statement" or bool(_PRINTING.search(before))


def _items(node: "Node") -> list["Node"]:
    return [child for child in node.named_children if child.type not in _COMMENTS]


def _rows(source: Source, node: "Node") -> list[Row]:
    if node.type in _STRINGS:
        return _string_rows(source, node)
    items = _items(node)
    if len(items) >= _SMALLEST_SIDE**2 and (cells := _tokens(source, items)):
        # One flat list, as C allows for a table: the student's own line breaks part the rows.
        lines = groupby(zip(items, cells, strict=True), key=lambda pair: pair[0].start_point.row)
        return [Row([cell for _, cell in line]) for _, line in lines]
    rows = []
    for item in items:
        if not (row := _row(source, item, _DEEPEST_WRAPPING)):
            return []
        rows.append(row)
    return rows


def _row(source: Source, node: "Node", patience: int) -> Row | None:
    """A list of cells or a string, perhaps wrapped, as in `list("101")` or `new int[] {1, 0, 1}`."""
    if node.type in _STRINGS:
        rows = _string_rows(source, node)
        return rows[0] if len(rows) == 1 else None
    items = _items(node)
    if node.type in _LISTS and len(items) > 1:
        return Row(cells) if (cells := _tokens(source, items)) else None
    return next(filter(None, (_row(source, item, patience - 1) for item in items if patience)), None)


def _tokens(source: Source, items: list["Node"]) -> list[Token]:
    tokens = []
    for item in items:
        if item.end_byte - item.start_byte > 14 or not (atom := _ATOM.fullmatch(source.spelling(item))):
            return []
        span = item.start_byte, item.end_byte
        if atom[3]:
            tokens.append(Token(atom[3], span[0], span, "number"))
        else:
            tokens.append(Token(atom[2], span[0] + atom.start(2), span, "character" if atom[1] == "'" else "text"))
    # One quoted cell of another length is a typo. More of them are words, or whole rows.
    words = sum(token.kind != "number" and len(token.symbol) != 1 for token in tokens)
    return tokens if words <= 1 else []


def _string_rows(source: Source, node: "Node") -> list[Row]:
    parts = node.named_children if node.type == "concatenated_string" else [node]
    contents = [child for part in parts for child in part.named_children if child.type in _CONTENTS]
    rows = []
    for content in contents:
        for line in re.finditer(rb"(?:[^\\\n]|\\[^nr\n])+|\\.?", source.data[content.start_byte : content.end_byte]):
            if not line[0].startswith(b"\\") and line[0].strip():
                rows.append(Row(_characters(line[0].decode(errors="replace"), content.start_byte + line.start())))
    if len(rows) == 1 and source.spelling(node) == f'"{source.spelling(contents[0])}"':
        return [rows[0]._replace(string=(node.start_byte, node.end_byte))]
    # A string that is read like the input begins with the size.
    if len(rows) > 3 and len(rows[0].cells) != len(rows[1].cells):
        size = "".join(cell.symbol for cell in rows[0].cells).replace(" ", "")
        return rows[1:] if size == f"{len(rows) - 1}{len(rows[1].cells)}" else rows
    return rows


def _characters(line: str, offset: int) -> list[Token]:
    """Spaces and commas part the cells of a row of digits. In any other row they are cells themselves."""
    is_parted = bool(re.fullmatch(r"[\w\s,]+", line) and re.search(r"\d", line))
    return [
        Token(symbol, offset + at, (offset + at, offset + at + 1), "text")
        for at, symbol in enumerate(line)
        if not (is_parted and symbol in " \t,")
    ]
