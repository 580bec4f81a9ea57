"""`mazegrade check`."""

import shlex
import subprocess
import sys
import textwrap
import time
from collections.abc import Callable
from pathlib import Path
from shutil import get_terminal_size

import click

from grader import __version__
from grader.cli import FELL_SHORT, NO_SCORE, options
from grader.cli.formats import FORMATS, Checked
from grader.cli.maze.tasks import refuse_bad_maze
from grader.cli.progress import announce, note
from grader.course.scoring import score_student
from grader.course.settings import BASE_IMAGE, SETTINGS_FILE, load_course
from grader.grading import other_tools, own_machine
from grader.grading.locating import grade_and_locate, locate
from grader.grading.own_work import OwnWork
from grader.grading.sandboxes import first_working
from grader.grading.student import Detail, Grader
from grader.grading.suite import course_suite
from grader.lms.gradescope_autograder import with_lateness
from grader.lms.submission import Handin
from grader.record import Record
from grader.reports.screen import Screen
from grader.results import Results, Student, Verdict
from grader.sandbox.interface import NotInstalled
from grader.support.errors import InputError
from grader.support.messages import Message, say
from grader.support.output_folder import refuse_foreign, write_atomically
from grader.support.text import one_line

# Namespaces start in milliseconds and need no image; on one's own code, no isolation at all will do.
_SANDBOXES = ("namespaces", "docker", "none")


@click.command()
@click.argument("path", type=click.Path(exists=True, path_type=Path), default=".")
@options.task
@click.option("--format", "format_", type=click.Choice(list(FORMATS)), default="text", show_default=True)
@click.option("-v", "--verbose", is_flag=True, help="Show every test and every finding.")
@click.option(
    "--test",
    "--maze",
    "maze",
    metavar="NAME",
    help="Show one public test in full. For a maze task it may also be a file, or rows such as 010/000.",
)
@click.option("--html", type=click.Path(dir_okay=False, path_type=Path), help="Also write a page with a step player.")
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
    html: Path | None,
    watch: bool,
    config: Path | None,
    sandbox: str,
    lang: str | None,
) -> None:
    """Check your own work on the public tests. PATH is your folder, or one source file."""
    work, course, output = OwnWork(path), load_course(config), FORMATS[format_]
    course = options.only_task(course, task or work.task(course))
    language = lang or course.language
    if maze:
        refuse_bad_maze(maze, course)
    if not config and not Path(SETTINGS_FILE).is_file() and (unread := work.nearby_settings()):
        note(say(language, "check.unread-settings", file=unread))
    suite = course_suite(course, hidden=output.is_the_grade)
    view = Screen.one_maze if maze else Screen.detailed if verbose else Screen.brief
    pins = dict.fromkeys(course.tasks, work.file) if work.file else {}
    refuse_foreign([html] if html else [])
    sandboxes = _SANDBOXES if sandbox == "auto" else [sandbox]
    suite.prepare(sandboxes, note)
    with first_working(sandboxes, course, [], note, needs=work.languages(), drop_root=output.is_the_grade) as opened:
        is_unconfined = opened.backend.name == "none"
        is_broken = any(not isinstance(cause, NotInstalled) for cause in opened.passed_over.values())
        if verbose or is_broken or (opened.passed_over and not is_unconfined):
            announce(opened)
        if is_unconfined:
            note(say(language, "check.unconfined"))
        spare = 1 + watch + is_unconfined  # lines for the prompt and for the notes
        detail = Detail(maze) if output.shrinks else None
        grader = Grader(
            suite,
            opened.backend,
            opened.toolchain,
            detail,
            is_thorough=True,
            splits_tasks=True,
            is_awaited=output.is_read_at_once and not maze,
        )

        def checked(record: Record, remarks: list[Message]) -> Checked:
            student = score_student(one_line(path.resolve().name), record, course)
            if output.is_the_grade:
                student = with_lateness(student, course, path)
            results = Results(1, opened.backend.name, [student], __version__, opened.toolchain, notes=remarks)
            width, height = get_terminal_size()
            height -= spare + len(_wrapped(remarks, language))
            screen = Screen(student, record.evidence, language, width, _command(path, config, lang), height)
            return Checked(results, screen, view, path.parent if work.file else path)

        def once(handin: Handin) -> int:
            record = grade_and_locate(grader, handin, pins)
            remarks = []
            if not output.is_the_grade and opened.backend.name != "docker":
                record = own_machine.excused(record, opened.toolchain)
                remarks = own_machine.remarks(record, opened.toolchain)
            elif opened.backend.name != "docker" and course.base_image == BASE_IMAGE:
                record, remarks = other_tools.doubted(record, opened.toolchain)
            for line in _wrapped(remarks, language):
                note(line)
            first = checked(record, remarks)
            unlocated = _without_a_line(record) if course.near_misses.tell_students and not maze else []
            if output.is_read_at_once:
                output.deliver(first)
                shown = first.screen.first_to_fix
                unlocated = [name for name in unlocated if verbose or name == shown] if shown else unlocated[:1]
            for name in unlocated:
                record = locate(grader, handin, pins, record, name, graded=False)
            last = checked(record, remarks)
            output.deliver(last._replace(view=Screen.suspects) if output.is_read_at_once else last)
            student = last.screen.student
            if html:
                from grader.reports.pages import student_page

                write_atomically(html, student_page(student, record.evidence, language, course.title))
            status = _status_on_maze(student, record, maze) if maze and output.shrinks else _status(student)
            return 0 if status == FELL_SHORT and not output.fails_when_short else status

        raise SystemExit(_watch(work, once, language) if watch else once(work.load()))


def _wrapped(remarks: list[Message], language: str) -> list[str]:
    return [line for each in remarks for line in textwrap.wrap(each.text(language), get_terminal_size().columns)]


def _without_a_line(record: Record) -> list[str]:
    """The failing tasks for which neither the compiler nor a crash has named a line."""
    tasks = {name: record.tasks[name] for name in record.unsearched}
    return [
        name
        for name, task in tasks.items()
        if not task.build_errors and not any(case.site for case in task.cases if not case.hidden)
    ]


def _status(student: Student) -> int:
    return NO_SCORE if student.score is None else FELL_SHORT * (student.score < student.max_score)


def _status_on_maze(student: Student, record: Record, maze: str) -> int:
    cases = [each.example.case for each in record.evidence.values() if each.example]
    tasks = student.tasks.values()
    if student.score is None or any(task.build_log for task in tasks) or not any(task.files for task in tasks):
        return _status(student)
    if not cases:
        holds_its_maze = any(task.maze_source == "source" for task in tasks)
        limit = "; a program with a maze in its source takes only mazes of that size" if holds_its_maze else ""
        raise InputError(f"no program ran on the test {maze}. --verbose lists the names{limit}")
    return FELL_SHORT * any(case.verdict is not Verdict.PASSED for case in cases)


def _command(path: Path, config: Path | None, lang: str | None) -> str:
    words = ["mazegrade", "check", *[str(path)] * (path != Path()), *["--config", str(config)] * bool(config)]
    words += ["--lang", lang] if lang else []
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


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
