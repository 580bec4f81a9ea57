"""`mazegrade check`."""

import os
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from grader.cli import FELL_SHORT, NO_SCORE, options
from grader.cli.progress import announce, note
from grader.course import load_course
from grader.errors import InputError
from grader.evidence import Record
from grader.intake.submission import Handin
from grader.messages import say
from grader.own_work import OwnWork, wish_for
from grader.pipeline.bench import first_working
from grader.pipeline.student import Bench, grade_student
from grader.reports.data import results_json
from grader.reports.screen import Line, Screen
from grader.results import Results, Student, Verdict
from grader.scoring import score_student
from grader.suite.catalogue import course_suite

# Namespaces start in milliseconds and need no image; on one's own code, no isolation at all will do.
_SANDBOXES = ("namespaces", "docker", "none")
_COLOURS = {"good": "green", "bad": "red"}


@click.command()
@click.argument("path", type=click.Path(exists=True, path_type=Path), default=".")
@click.option("--task", type=options.TASK, help="Only this task.")
@click.option("--format", "format_", type=click.Choice(["text", "json"]), default="text", show_default=True)
@click.option("-v", "--verbose", is_flag=True, help="Show every maze and every finding.")
@click.option("--maze", help="Show one maze in full: a public maze's name, a file, or rows such as 010/000.")
@click.option("--watch", is_flag=True, help="Check again whenever a source file changes.")
@options.config
@options.sandbox
@options.lang
def check(
    path: Path,
    task: str | None,
    format_: str,
    verbose: bool,
    maze: str | None,
    watch: bool,
    config: Path | None,
    sandbox: str,
    lang: str | None,
) -> None:
    """Check your own work on the public mazes. PATH is your folder, or one source file."""
    work, course = OwnWork(path), load_course(config)
    course = options.only_task(course, task or work.task(course))
    language, wish, suite = lang or course.language, wish_for(maze, course), course_suite(course, hidden=False)
    pins = dict.fromkeys(course.tasks, work.file) if work.file else {}
    sandboxes = _SANDBOXES if sandbox == "auto" else [sandbox]
    with first_working(sandboxes, course, [], note, needs=work.languages()) as opened:
        if opened.passed_over or verbose:
            announce(opened)
        if opened.backend.name == "none":
            note(say(language, "check.unconfined"))
        bench = Bench(suite, opened.backend, opened.toolchain, wish if format_ == "text" else None)

        def once(handin: Handin) -> int:
            record = grade_student(bench, handin, pins)
            student = score_student(path.resolve().name, record, course)
            if format_ == "json":
                sys.stdout.buffer.writelines(
                    results_json(Results(1, opened.backend.name, [student], toolchain=opened.toolchain))
                )
                return _status(student)
            screen = Screen(
                student, record.evidence, language, shutil.get_terminal_size().columns, _command(path, config)
            )
            _show(screen.one_maze() if maze else screen.detailed() if verbose else screen.brief())
            return _status_on_maze(student, record, maze) if maze else _status(student)

        raise SystemExit(_watch(work, once, language) if watch else once(work.load()))


def _status(student: Student) -> int:
    return NO_SCORE if student.score is None else FELL_SHORT * (student.score < student.max_score)


def _status_on_maze(student: Student, record: Record, maze: str) -> int:
    cases = [each.example.case for each in record.evidence.values() if each.example]
    if student.score is None or any(task.build_log for task in student.tasks.values()):
        return _status(student)
    if not cases:
        raise InputError(
            f"no program ran on the maze {maze}. --verbose lists the names; "
            "a program with a maze in its source takes only mazes of that size"
        )
    return FELL_SHORT * any(case.verdict is not Verdict.PASSED for case in cases)


def _command(path: Path, config: Path | None) -> str:
    words = ["mazegrade", "check", *[str(path)] * (path != Path()), *["--config", str(config)] * bool(config)]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _show(lines: Iterable[Line]) -> None:
    for text, tone in lines:
        styled = click.style(text, fg=_COLOURS.get(tone), bold=tone == "heading" or None, dim=tone == "faint" or None)
        click.echo(text if tone == "plain" or os.environ.get("NO_COLOR") else styled)


def _watch(work: OwnWork, once: Callable[[Handin], int], language: str) -> int:
    checked = None
    while True:
        try:
            handin = work.load()
        except FileNotFoundError:  # an editor is in the middle of saving
            handin = None
        if handin and handin.sources != checked:
            checked = handin.sources
            click.clear()
            once(handin)
            note(say(language, "check.watching"))
        time.sleep(0.3)
