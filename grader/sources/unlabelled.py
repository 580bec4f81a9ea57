"""Code in a file whose name does not give its language: no ending, `.txt`, or a notebook."""

import re
from pathlib import PurePosixPath

import msgspec

from grader.sources.languages import CPP, JAVA, PYTHON, C, Language
from grader.support.text import AUTO, decode

_NOTEBOOK = ".ipynb"
_SIGNS = (  # the first that fits
    (CPP, re.compile(r"^[ \t]*(?:#[ \t]*include[ \t]*<(?:\w+|bits/.+)>|using namespace )", re.M)),
    (C, re.compile(r'^[ \t]*#[ \t]*include[ \t]*[<"]', re.M)),
    (JAVA, re.compile(r"^import java\.|\bstatic[ \t]+void[ \t]+main[ \t]*\(", re.M)),
    (PYTHON, re.compile(r"^(?:def \w+\(.*:|import \w[\w., ]*|from [\w.]+ import .+|#!.*python.*)\s*?$", re.M)),
)
_MAGIC_LINE = re.compile(r"^([ \t]*)(?=%{1,2}[a-z]|![a-z])", re.M)


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _Notebook(msgspec.Struct):
    cells: list[_Cell]


def may_hold_code(path: str) -> bool:
    return PurePosixPath(path).suffix.lower() in ("", ".txt", _NOTEBOOK)


def holds_code(path: str, data: bytes) -> bool:
    """Code is told by its ASCII, so the course's encoding does not matter."""
    text = decode(data, AUTO).text
    return "\0" not in text and language_in(path, code_in(path, text)) is not None


def code_in(path: str, text: str) -> str:
    """Of a notebook, its code cells in order, without the commands that only Jupyter knows."""
    if not path.lower().endswith(_NOTEBOOK):
        return text
    try:
        cells = msgspec.json.decode(text, type=_Notebook).cells
    except (msgspec.DecodeError, RecursionError):
        return ""
    code = "".join("".join(cell.source) + "\n" for cell in cells if cell.cell_type == "code")
    return _MAGIC_LINE.sub(r"\1pass  # ", code)


def file_with(path: str, code: str) -> str:
    """The text of a file at this path from which `code_in` gets this code."""
    is_notebook = path.lower().endswith(_NOTEBOOK)
    return msgspec.json.encode(_Notebook([_Cell("code", code.removesuffix("\n"))])).decode() if is_notebook else code


def language_in(path: str, code: str) -> Language | None:
    if path.lower().endswith(_NOTEBOOK):
        return PYTHON if code.strip() else None
    return next((language for language, sign in _SIGNS if sign.search(code)), None)
