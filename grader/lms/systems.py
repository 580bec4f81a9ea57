"""The LMSs that are known. To add one, write its module, and list it here and in `upload/importers.py`."""

from pathlib import Path

from grader.lms import blackboard, brightspace, canvas, gradescope, moodle, moodle_gradebook
from grader.lms.gradebook import Gradebook, Layout
from grader.support.errors import InputError
from grader.support.sheets import Sheet, read_sheet

# Canvas's names are the easiest to fit by chance, so it loses a tie.
DOWNLOADS = (moodle.claims, blackboard.claims, brightspace.claims, gradescope.claims, canvas.claims)
SHEETS = (canvas.SHEET, moodle.SHEET, blackboard.SHEET, brightspace.SHEET, moodle_gradebook.SHEET)
LMS_FILES = {brightspace.INDEX, gradescope.METADATA}

_WANTED = "the columns of a Canvas, Moodle, Blackboard or Brightspace grade sheet, as it was downloaded"


def read_gradebook(path: Path, legacy_encoding: str) -> Gradebook:
    sheet = read_sheet(path, legacy_encoding, starts_a_gradebook, _WANTED)
    book = as_gradebook(path, sheet)
    if not book:
        raise InputError(f"{path}: no header row was found. It needs {_WANTED}.")
    return book


def starts_a_gradebook(row: list[str]) -> bool:
    return bool(_layout(row)) or moodle.is_participant(row)


def as_gradebook(path: Path, sheet: Sheet) -> Gradebook | None:
    layout = _layout(sheet.titles)
    if not layout and moodle.is_participant(sheet.titles):
        above = [place for place in range(sheet.header) if len(sheet.rows[place]) == len(sheet.titles)]
        if above:
            layout, sheet = moodle.SHEET, sheet._replace(header=above[-1])
    if not layout:
        return None
    _refuse_extra_cells(path, sheet)
    return Gradebook(path, layout, sheet, layout.rows(sheet), layout.columns(sheet))


def _refuse_extra_cells(path: Path, sheet: Sheet) -> None:
    """The cells of such a row may be under the wrong titles. Empty ones that every row has do no harm."""
    titled = len(sheet.titles)
    width = max(titled, min((len(row) for _, row in sheet.body()), default=0))
    for place, row in sheet.body():
        if len(row) > width or "".join(row[titled:]).strip():
            raise InputError(f"{path}, line {sheet.lines[place]}: the row has more cells than the header")


def _layout(header: list[str]) -> Layout | None:
    return next((layout for layout in SHEETS if layout.is_header(header)), None)
