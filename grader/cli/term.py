"""`mazegrade term`."""

from pathlib import Path

import click

from grader.cli import NO_SCORE
from grader.course.course_file import COURSE_FILE
from grader.lms.upload.workbook import workbook
from grader.reports.data import as_csv
from grader.reports.pages import own_page
from grader.reports.term import Term
from grader.support.errors import InputError
from grader.support.output_folder import refuse_foreign, write_atomically
from grader.support.text import one_line


@click.command()
@click.argument("course", type=click.Path(exists=True, path_type=Path), default=COURSE_FILE)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    default="term.csv",
    show_default=True,
    help="The sheet to write, .csv or .xlsx. A page of the same name goes beside it.",
)
def term(course: Path, out: Path) -> None:
    """Write every assignment's scores into one sheet, and one page. COURSE is the course's file."""
    page, is_workbook = out.with_suffix(".html"), out.suffix.lower() == ".xlsx"
    if not is_workbook and out.suffix.lower() != ".csv":
        raise InputError(f"--out {out} must end in .csv or .xlsx")
    refuse_foreign([page])
    if out.exists() and not page.exists():
        raise InputError(f"{out} is there, and no page of a term is beside it. Move it, or choose another --out")
    whole = Term(course / COURSE_FILE if course.is_dir() else course)
    out.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(page, own_page("term.html", whole.language, {"term": whole, "course_title": whole.title}))
    write_atomically(out, workbook({"Term": whole.table}) if is_workbook else as_csv(whole.table))
    lines = [
        f"{each.name} has no scores: {each.problem or 'it is not graded yet.'}"
        for each in whole.assignments
        if not each.results
    ]
    lines += [f"{week}: {student.name or student.id} has no score yet." for week, student in whole.waiting]
    click.echo("\n".join(map(one_line, [*lines, f"Wrote {out} and {page}, for {len(whole.rows)} students."])))
    if whole.waiting or any(each.problem for each in whole.assignments):
        raise SystemExit(NO_SCORE)
