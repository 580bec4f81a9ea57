"""`mazegrade grade`."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from shutil import get_terminal_size

import click
from msgspec.structs import replace

from grader.cli import NO_SCORE, options
from grader.cli.graders import on_a_cluster, on_this_machine
from grader.cli.progress import note, progress_bar
from grader.course.settings import SETTINGS_FILE, load_course
from grader.grading.cache import Cache, conditions, will_do
from grader.grading.classroom import Classroom, Finished
from grader.grading.last_run import refuse_losses
from grader.grading.plan import plan_class
from grader.grading.run import Run, Work, place_of
from grader.grading.sandboxes import SAFE
from grader.grading.seeds import with_own_seed
from grader.grading.setup import load_setup
from grader.grading.shared_failures import shared_failures
from grader.reports.closing import changed_scores, closing_screen
from grader.reports.report import Report
from grader.reports.table import class_summary
from grader.support.errors import InputError
from grader.support.output_folder import PRIVATE, locked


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
@click.option("--jobs", type=click.IntRange(1, 1024), help="Students at a time.  [default: one for each core]")
@click.option("--no-cache", is_flag=True, help="Run everyone again, even if nothing has changed.")
@click.option("--locate", is_flag=True, help="Look for programs that are one small edit from right.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on the workers of this Dask scheduler.")
@click.option("--forget-missing", is_flag=True, help="Go on without the decisions or the seed that an earlier run had.")
@options.lang
def grade(
    path: Path,
    out: Path,
    config: Path | None,
    sandbox: str,
    jobs: int | None,
    no_cache: bool,
    locate: bool,
    scheduler: str | None,
    forget_missing: bool,
    lang: str | None,
) -> None:
    """Grade a class. PATH is an LMS's download, or a folder or zip with a folder for each student."""
    setup = load_setup(load_course(config))
    _refuse_writing_into(path, out)
    plan = plan_class(setup, path, skip=out)
    if not forget_missing:
        refuse_losses(plan)
    course, suite = setup.course, with_own_seed(plan, forget_missing, note)
    plan.setup = setup._replace(suite=suite)
    for warning in plan.journal_notes():
        note(warning.text())
    language, store = lang or course.language, Cache(out / PRIVATE / "cache")
    report = Report(out, plan, language, store)
    sandboxes = SAFE if sandbox == "auto" else [sandbox]
    suite.prepare(sandboxes, note)
    if course.hidden_mazes:  # a course that turns them off knows
        for remark in suite.warnings:
            note(remark)
    if scheduler:
        place = on_a_cluster(suite, sandboxes, scheduler, locate)
    else:
        place = on_this_machine(suite, sandboxes, [path, out], locate)
    with locked(out), place as graders:
        reused, keys = 0, []
        shared = conditions(suite, graders.sandbox, graders.toolchain)
        is_enough = partial(will_do, course, locate)
        classroom = Classroom(graders.grade, shared, plan.pins, store, not no_cache, jobs or graders.jobs, is_enough)
        with progress_bar(len(plan.to_run)) as advance:
            stream: Iterable[Finished] = _advancing(classroom.run(plan.to_run), advance)
            if any(assignment.task.may_mislead for assignment in course.tasks.values()):
                stream = list(stream)
                course = replace(course, shared_failures=shared_failures(finished.record for finished in stream))
                plan.setup = plan.setup._replace(course=course)
            for finished in stream:
                work = Work(finished.key, plan.files[finished.submission.owner], finished.ignored_files)
                counted = plan.rerun(finished.submission).of(finished, classroom)
                report.add(counted, work)
                keys += [finished.key, counted.key]
                reused += counted.from_cache
        settings, download = (place_of(each, out, course) for each in (config or Path(SETTINGS_FILE), path))
        run = Run(settings, download, language, shared, graders.sandbox, graders.toolchain, time.time())
        results = report.finish(replace(run, shared_failures=course.shared_failures))
        store.keep_newest(keys)
    click.echo(class_summary(results, get_terminal_size().columns if sys.stdout.isatty() else None))
    click.echo("\n".join(["", *changed_scores(results), closing_screen(results, out, reused)]))
    if any(student.score is None for student in results.students):
        raise SystemExit(NO_SCORE)


def _advancing(stream: Iterable[Finished], advance: Callable[[], None]) -> Iterator[Finished]:
    for finished in stream:
        yield finished
        advance()


def _refuse_writing_into(path: Path, out: Path) -> None:
    """The report may lie beside the students' folders, as with `grade .`, but not in or over one."""
    submissions, report = path.resolve(), out.resolve()
    is_new_or_ours = (report / PRIVATE).is_dir() or not report.exists() or not any(report.iterdir())
    if report.is_relative_to(submissions) and not (report.parent == submissions and is_new_or_ours):
        raise InputError(f"--out {out} is among the submissions, which are never written to")
