"""`mazegrade grade`."""

import os
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import click

from grader.classroom import Classroom
from grader.cli import NO_SCORE, options
from grader.cli.progress import announce, note, progress_bar
from grader.course import Course, load_course
from grader.errors import GraderFault, InputError
from grader.intake.folders import read_class
from grader.output_folder import PRIVATE, locked
from grader.pipeline.bench import SAFE, NoSandbox, Opened, first_working
from grader.pipeline.student import Bench, grade_student
from grader.reports.report import Report
from grader.reports.table import class_table, first_differences
from grader.results import Results
from grader.store import Store, conditions
from grader.suite.catalogue import course_suite
from grader.text import one_line

_INSTALL = (
    "Install and start Docker or Podman; on Linux, allowing unprivileged user namespaces is enough. "
    "`mazegrade doctor` says more. Only for code that you trust, `--sandbox none` runs it without isolation."
)


@click.command()
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="mazegrade-report",
    show_default=True,
    help="The folder for the report.",
)
@options.config
@options.sandbox
@click.option("--jobs", type=click.IntRange(1, 256), help="Students at a time.  [default: one for each core]")
@click.option("--no-cache", is_flag=True, help="Run everyone again, even if nothing has changed.")
@options.lang
def grade(
    path: Path, out: Path, config: Path | None, sandbox: str, jobs: int | None, no_cache: bool, lang: str | None
) -> None:
    """Grade a class. PATH holds a folder for each student."""
    course = load_course(config)
    suite = course_suite(course, hidden=True)
    _refuse_writing_into(path, out)
    intake = read_class(path, skip=out)
    with ExitStack() as stack:
        opened = _open_sandbox(stack, sandbox, course, [path, out])
        stack.enter_context(locked(out))
        bench = Bench(suite, opened.backend, opened.toolchain)
        report = Report(out, suite, intake, lang or course.language)
        store = Store(out / PRIVATE / "cache")
        classroom = Classroom(
            partial(grade_student, bench), conditions(bench), course.pins, store, not no_cache, jobs or _cores()
        )
        keys, reused = [], 0
        with progress_bar(len(intake.submissions)) as advance:
            for finished in classroom.run(intake.submissions):
                report.add(finished)
                keys.append(finished.key)
                reused += finished.from_cache
                advance()
        results = report.finish(opened.backend.name, opened.toolchain)
        store.keep_newest(keys, spare=3 * len(keys))
    _summarise(results, reused, out)
    if any(student.score is None for student in results.students):
        raise SystemExit(NO_SCORE)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _refuse_writing_into(path: Path, out: Path) -> None:
    """The report may lie beside the students' folders, as with `grade .`, but not in or over one."""
    submissions, report = path.resolve(), out.resolve()
    is_new_or_ours = (report / PRIVATE).is_dir() or not report.exists() or not any(report.iterdir())
    if report.is_relative_to(submissions) and not (report.parent == submissions and is_new_or_ours):
        raise InputError(f"--out {out} is among the submissions, which are never written to")


def _open_sandbox(stack: ExitStack, choice: str, course: Course, private: list[Path]) -> Opened:
    try:
        opened = stack.enter_context(first_working(SAFE if choice == "auto" else [choice], course, private, note))
    except NoSandbox as causes:
        raise GraderFault(f"nobody was graded, because no safe sandbox works ({causes}).\n{_INSTALL}") from None
    announce(opened)
    return opened


def _summarise(results: Results, reused: int, out: Path) -> None:
    click.echo("\n\n".join([*first_differences(results), class_table(results)]) + "\n")
    for student in results.students:
        for reason in student.reasons:
            click.echo(one_line(f"{student.id} has no score. {reason.text()}"))
    for remark in results.notes:
        click.echo(one_line(remark.text()))
    if results.unmatched_files:
        click.echo(one_line(f"Files that belong to no student: {', '.join(results.unmatched_files[:10])}"))
    scored = sum(student.score is not None for student in results.students)
    click.echo(
        one_line(f"{scored} of {len(results.students)} have a score; {reused} from the cache. The report is in {out}")
    )
