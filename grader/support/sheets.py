"""Tables as spreadsheets and LMSs save them: any separator or encoding, with titles and empty rows."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from grader.support.errors import InputError
from grader.support.text import decode

MAX_BYTES, MAX_ROWS = 50 << 20, 100_000
_SEPARATORS, _MOST_TITLE_ROWS = ",;\t|", 20
_TOTAL = re.compile(r"((grand|sub)?totals?|합계|총계|소계|총원|총|계)(\d+(students?|명)?)?")

csv.field_size_limit(MAX_BYTES)  # a cell can hold all that a student typed into the LMS


class Sheet(NamedTuple):
    """`rows` holds every row, those above the header and the empty ones too. `lines` has where each begins."""

    rows: list[list[str]]
    lines: list[int]
    header: int  # an index into `rows`
    separator: str
    text: str
    encoding: str

    @property
    def titles(self) -> list[str]:
        return self.rows[self.header]

    def body(self) -> Iterator[tuple[int, list[str]]]:
        """The rows below the header that hold anything but totals, each with its index."""
        for place, row in enumerate(self.rows):
            if place > self.header and "".join(row).strip() and row != self.titles and not _is_totals(row):
                yield place, row


def _is_totals(row: list[str]) -> bool:
    """A label such as `Total`, and then only figures. A student with such a login has a name beside it."""
    label, *others = filter(str.strip, row)
    return bool(_TOTAL.fullmatch(heading(label))) and not any(cell.strip()[0].isalpha() for cell in others)


def cell_at(row: list[str], place: int) -> str:
    """Some programs leave out the empty cells at the end of a row."""
    return row[place].strip() if place < len(row) else ""


def heading(cell: str) -> str:
    """A column's title without letter case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFC", cell).casefold())


def plain_id(cell: str) -> str:
    """An id without what a spreadsheet puts around it: `="007"`, `'007`, `7.0`, `20,990,001`."""
    id = unicodedata.normalize("NFKC", cell).strip()
    id = re.sub(r"""^="(.*)"$|^'(.*)|^(\d+)[.,]00?$""", r"\1\2\3", id)
    return re.sub(r"\D", "", id) if re.fullmatch(r"\d{1,3}([,. ]\d{3})+", id) else id


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def is_rounded(id: str) -> bool:
    """A spreadsheet writes a long number as `2.02612E+09`."""
    return bool(re.fullmatch(r"\d[.,]\d+e\+?\d+|\de\+\d+", id, re.I))


def without_zeros(id: str) -> str:
    """What a spreadsheet leaves of an id that it takes for a number."""
    return id.lstrip("0") or "0" if id.isdecimal() else id


def read_sheet(path: Path, legacy_encoding: str, is_header: Callable[[list[str]], bool], wanted: str) -> Sheet:
    """The separator is the one under which `is_header` finds a row. `wanted` says what that row needs."""
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path}: a sheet holds at most {MAX_BYTES >> 20} MiB")
    data = path.read_bytes()
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{path} is a workbook or a zip, not a CSV sheet. Save a workbook as CSV first.")
    text, encoding = decode(data, legacy_encoding)
    try:
        headers = [(*found, each) for each in _SEPARATORS if (found := _header(text, each, is_header))]
        if not headers:
            raise InputError(f"{path}: no header row was found. It needs {wanted}.")
        _, header, separator = max(headers, key=lambda found: found[0])
        reader, rows, lines = csv.reader(io.StringIO(text, newline=""), delimiter=separator), [], [1]
        for row in reader:
            rows.append(row)
            lines.append(reader.line_num + 1)
            if len(rows) > MAX_ROWS:
                raise InputError(f"{path}: a sheet holds at most {MAX_ROWS} rows")
    except csv.Error as error:
        raise InputError(f"{path}: {error}") from None
    sheet = Sheet(rows, lines[:-1], header, separator, text, encoding)
    _refuse_open_quotes(path, sheet)
    return sheet


def records(text: str, sheet: Sheet) -> list[str]:
    """Each row of `sheet` as it stands in `text`, with its line end."""
    lines = io.StringIO(text, newline="").readlines()
    return ["".join(lines[start - 1 : end - 1]) for start, end in pairwise([*sheet.lines, len(lines) + 1])]


def _refuse_open_quotes(path: Path, sheet: Sheet) -> None:
    """A stray quotation mark would swallow the rows below it."""
    for line, row, record in zip(sheet.lines, sheet.rows, records(sheet.text, sheet), strict=True):
        if any("\n" in cell or "\r" in cell for cell in row):
            try:
                next(csv.reader(io.StringIO(record, newline=""), delimiter=sheet.separator, strict=True))
            except csv.Error:
                raise InputError(f"{path}, line {line}: a quotation mark is not closed") from None


def _header(text: str, separator: str, is_header: Callable[[list[str]], bool]) -> tuple[int, int] | None:
    """The header's width and its index."""
    rows = zip(range(_MOST_TITLE_ROWS), csv.reader(io.StringIO(text, newline=""), delimiter=separator), strict=False)
    return next(((len(row), index) for index, row in rows if is_header(row)), None)
