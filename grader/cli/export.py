"""`mazegrade export`."""

from pathlib import Path

import click

from grader.cli import NO_SCORE, options
from grader.course.adjustments import adjustments_file
from grader.course.lateness import Policy
from grader.course.settings import load_course
from grader.grading.cache import grader_version
from grader.grading.last_run import course_of
from grader.grading.old_report import still_right
from grader.grading.run import read_run
from grader.lms.systems import read_gradebook
from grader.lms.upload.account import Account, who
from grader.lms.upload.feedback_zip import feedback_zip
from grader.lms.upload.filling import filled_sheet
from grader.lms.upload.grades import choose_grades, with_maximum
from grader.lms.upload.workbook import Table, gradebook_table, workbook
from grader.reports.data import GRADES_FILE, grade_rows, read_results
from grader.reports.edits import is_edited
from grader.reports.names import page_name
from grader.reports.report import apply_decisions
from grader.results import RESULTS_FILE
from grader.support.errors import InputError
from grader.support.output_folder import write_atomically
from grader.support.roles import Role
from grader.support.text import one_line


@click.command()
@click.argument("sheet", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@options.results
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), required=True, help="The file to write.")
@click.option("--column", "title", help="The title or number of the grade column, if the sheet has several.")
@click.option(
    "--maximum",
    type=click.FloatRange(0.01, 1_000_000),
    metavar="POINTS",
    help="The column's maximum in the LMS, if the sheet does not say it.",
)
@options.config
def export(
    sheet: Path | None, report: Path, out: Path, title: str | None, maximum: float | None, config: Path | None
) -> None:
    """Fill in a gradebook from Canvas, Moodle, Blackboard or Brightspace.

    SHEET is the file as it was downloaded. With --out NAME.xlsx this writes a workbook, and with --out NAME.zip
    feedback files for Moodle or Canvas; these two need no SHEET.
    """
    kind, account = out.suffix.lower(), Account()
    source = report if report.is_file() else report / RESULTS_FILE
    run = read_run(source.parent) if source.name == RESULTS_FILE else None
    course = course_of(source.parent, run, config) if run else load_course(config)
    adjustments = adjustments_file(course)
    if run and run.version == grader_version():
        results = apply_decisions(source.parent, config)
    else:
        results = still_right(read_results(source), source.parent, run, course)
    account.lines += [
        note.text()
        for note in results.notes
        if note.has_role(Role.OF_THE_JOURNAL, Role.OF_THE_ADJUSTMENTS, Role.OF_THE_TERM)
    ]
    flagged = [who(student) for student in results.students if student.flags]
    account.tell("Decisions to look at again in `mazegrade review`", flagged)
    download = source.parent / run.download if run else None
    _check_out(out, [sheet, source, source.with_name(GRADES_FILE), adjustments, download])
    book = read_gradebook(sheet, course.encoding) if sheet else None
    policy = Policy.of(course.late)
    if kind == ".zip":
        pages = source.with_name("feedback")
        content = feedback_zip(results.students, lambda id: pages / page_name(id), book, policy, account)
    elif kind == ".xlsx":
        tables: dict[str, Table] = {"Grades": grade_rows(results)}
        if book:
            column = with_maximum(book, book.column(title), maximum)
            grades = choose_grades(book, column, results.students, policy, account)
            tables[book.lms] = gradebook_table(book, column, grades)
        else:
            account.tell_unscored("the cell is empty", results.students)
        content = workbook(tables)
    elif book:
        column = with_maximum(book, book.column(title), maximum)
        content = filled_sheet(book, column, choose_grades(book, column, results.students, policy, account))
        account.lines.append("Columns and rows that could undo other grades or comments are left out of the file.")
        if kind != (ending := book.path.suffix.lower()):  # Blackboard takes the separator from the name
            account.lines.append(f"The format is still that of {book.path.name}, so upload it as a {ending} file.")
    else:
        raise click.UsageError("Give SHEET, the gradebook from the LMS, or an --out that ends in .xlsx or .zip.")
    out.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(out, content)
    if is_edited(source.parent):
        account.lines.append(f"{GRADES_FILE} was edited, but scores are not taken from it. Use {adjustments.name}.")
    click.echo("\n".join(map(one_line, [*account.lines, f"Wrote {out}"])))
    if account.is_short:
        raise SystemExit(NO_SCORE)


def _check_out(out: Path, inputs: list[Path | None]) -> None:
    for path in filter(None, inputs):
        if out.resolve() == path.resolve() or (out.exists() and path.exists() and out.samefile(path)):
            raise InputError(f"--out would overwrite {path}. Choose another name.")
