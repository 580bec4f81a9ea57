"""Makes the upload from the bytes of the downloaded sheet. A cell is kept as it is, left out, or given a grade."""

import codecs
import re

from grader.lms.gradebook import Column, Gradebook, read_number
from grader.lms.upload.importers import columns_to_upload, rows_to_upload
from grader.support.errors import InputError
from grader.support.sheets import number, records

# Python's plain "utf-16" would write this machine's byte order.
_MARKED = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_BYTE_ORDER_MARK = "\ufeff"


def filled_sheet(book: Gradebook, column: Column, grades: dict[int, float]) -> bytes:
    """The file to upload, in the encoding and the style of the sheet. `grades` are by the place of their row."""
    data = book.path.read_bytes()
    encoding = _MARKED.get(data[:2], book.sheet.encoding)
    try:
        text = data.decode(encoding, "surrogateescape")  # bytes of an unknown encoding pass through
        is_faithful = text.encode(encoding, "surrogateescape") == data
    except UnicodeError:
        is_faithful = False
    if not is_faithful:
        raise InputError(f"{book.path} cannot be written back unchanged as {encoding}. Download it again.")
    cells = {row.place: book.cell(row, column) for row in book.rows}
    has_commas = any(re.fullmatch(r"[\d. ]+,\d+", cell) for cell in (column.maximum, *cells.values()))
    mark = _BYTE_ORDER_MARK if text.startswith(_BYTE_ORDER_MARK) else ""
    rows, separator = records(text.removeprefix(mark), book.sheet), book.sheet.separator
    kept = columns_to_upload(book, column)
    lines = []
    for place in rows_to_upload(book, column, grades):
        content = rows[place].rstrip("\r\n")
        raw = _raw_cells(content, separator)
        raw += [""] * (kept[-1] + 1 - len(raw))
        if place in grades and read_number(cells[place]) != grades[place]:
            written = number(grades[place]).replace(".", "," if has_commas else ".")
            raw[column.place] = _quoted_alike(written, raw, column.place, separator)
        line_end = rows[place].removeprefix(content)
        lines.append(separator.join(raw[index] for index in kept) + line_end)
    return (mark + "".join(lines)).encode(encoding, "surrogateescape")


def _quoted_alike(value: str, cells: list[str], place: int, separator: str) -> str:
    """Quotes a new cell if the old one was quoted, or in place of an empty one, if all the others are."""
    models = [cells[place]] if cells[place] else [cell for cell in cells if cell]
    needs_quotes = separator in value or all(cell.startswith('"') for cell in models)
    return f'"{value}"' if needs_quotes else value


def _raw_cells(record: str, separator: str) -> list[str]:
    """With their quotation marks, which the csv module would drop."""
    mark = re.escape(separator)
    quoted_part = r'"(?>(?:[^"]|"")*)"'
    return re.findall(f"((?:{quoted_part})?[^{mark}]*){mark}", record + separator)
