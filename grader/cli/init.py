"""`mazegrade init`."""

from datetime import datetime
from pathlib import Path

import click

from grader.cli import options
from grader.cli.gradescope import autograder
from grader.cli.learn import offer_from, write_new
from grader.cli.progress import note
from grader.course.course_file import COURSE_FILE, add_assignment, next_name, settings_files
from grader.course.kit.contents import (
    CLASSROOM50_FOLDER,
    TEMPLATE_FOLDER,
    Bundle,
    Files,
    Kit,
    course_files,
    requirement,
)
from grader.course.kit.gradescope import GRADESCOPE_FILE
from grader.course.kit.leaks import refuse_private_files
from grader.course.kit.rendering import rendered
from grader.course.kit.renewal import changes_for, renew
from grader.course.kit.unrecorded import written_in
from grader.course.settings import SEED_FILE, SETTINGS_FILE, course_from, private_seed, read_course_file, read_settings
from grader.course.task_tables import task_names
from grader.exercises.registry import preset_names
from grader.grading.own_work import OwnWork
from grader.grading.sandboxes import SAFE
from grader.grading.suite import course_suite
from grader.sources.languages import LANGUAGES
from grader.support.errors import InputError
from grader.support.text import one_line
from grader.support.toml import value_text

_SAVED_FOLDER = ".mazegrade-private/replaced"
_EXTENDS = f'\nformat = 1\nextends = "../{COURSE_FILE}"\n'.encode()
_QUESTION = "Where will students install mazegrade from?\nGive a git URL, or press Enter to put a copy in the template"


@click.command()
@click.argument("folder", metavar="[DIR]", type=click.Path(file_okay=False, path_type=Path), default=".")
@click.option(
    "--source", help="A git URL or a path that students install mazegrade from; '' for a copy in the template."
)
@click.option("--starter", type=click.Choice(list(LANGUAGES)), help="The starter files' language; c at first.")
@click.option(
    "--preset", type=click.Choice(preset_names(), case_sensitive=False), help="Start from this task, not dfs and bfs."
)
@click.option(
    "--solution", type=click.Path(exists=True, path_type=Path), help="Start from the task that this program solves."
)
@click.option(
    "--sample", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="One input for the solution."
)
@click.option("--course", "is_course", is_flag=True, help="Start a course of several assignments, with the first.")
@options.sandbox
@click.option("--gradescope", is_flag=True, help="Also build gradescope.zip, the autograder.")
@click.option("--classroom50", is_flag=True, help="Also write classroom50/, the autograder bundle.")
def init(
    folder: Path,
    source: str | None,
    starter: str | None,
    preset: str | None,
    solution: Path | None,
    sample: Path | None,
    is_course: bool,
    sandbox: str,
    gradescope: bool,
    classroom50: bool,
) -> None:
    """Set up an assignment, and a template for students. Run it again to renew the template.

    Beside a course.toml, it makes the next assignment's folder and lists it there.
    """
    folder, shared = _assignment_in(folder, is_course)
    if preset and (folder / SETTINGS_FILE).exists() and preset not in task_names(read_settings(folder / SETTINGS_FILE)):
        raise InputError(f"{folder / SETTINGS_FILE} is there already, with other tasks; leave out --preset")
    _refuse_bad_solution(folder, preset, solution, sample)
    template, classroom = folder / TEMPLATE_FOLDER, folder / CLASSROOM50_FOLDER
    before = written_in(template)
    if source is None:
        source = (before.source or "") if before.digests else _ask()
    source = source.strip()
    source = requirement(source) if source else None
    if solution:
        named, copies = _solution_in(folder, solution)
        offer = offer_from(solution, named, sample, None, sandbox, takes_any=True)
        files = course_files(offer.name, offer.text, offer.kind) | dict(offer.files)
        files |= copies if value_text(named) in offer.tables else {}
    else:
        files = course_files(preset)
    if shared:
        files[SETTINGS_FILE] = files[SETTINGS_FILE].replace(b"\nformat = 1\n", _EXTENDS, 1)
    for path in write_new(folder, files, private=SEED_FILE):
        click.echo(one_line(f"wrote    {path}"))
    if shared and (folder / SETTINGS_FILE).resolve() not in settings_files(shared, read_course_file(shared)).values():
        add_assignment(shared, folder.resolve().name)
        click.echo(one_line(f"listed   {folder.resolve().name} in {shared.name}"))
    settings = read_settings(folder / SETTINGS_FILE)
    course = course_from(settings, folder.resolve())
    course_suite(course, hidden=gradescope).prepare(
        SAFE if sandbox == "auto" else [sandbox], note
    )  # a bad test is refused before it is published
    kit = Kit(course, settings, source)
    bundles = {template: kit.template(LANGUAGES[starter or before.starter])}
    if classroom50 or (classroom / SETTINGS_FILE).exists():
        bundles[classroom] = kit.classroom50()
    saved = folder / _SAVED_FOLDER / datetime.now().strftime("%Y%m%d-%H%M%S-%f")
    for place, bundle in bundles.items():
        refuse_private_files(place, settings, course)
        _renew(place, bundle, saved / place.name)
    if gradescope:
        if not (seed := private_seed(course)):
            raise InputError(f"{folder / SEED_FILE} is empty; delete it to get a new seed")
        _replace_privately(folder / GRADESCOPE_FILE, autograder(kit, seed), saved)
    elif (folder / GRADESCOPE_FILE).exists():
        click.echo("gradescope.zip was not renewed; add --gradescope for that.")
    click.echo(f"\nPublish only template/. After changing {SETTINGS_FILE} or the tests, run this again.")


def _assignment_in(folder: Path, is_course: bool) -> tuple[Path, Path | None]:
    """Gives the folder to set up, and the course's file if it is a new assignment of one."""
    if (folder / SETTINGS_FILE).exists():
        if is_course:
            raise InputError(f"{folder} is one assignment. Start the course in the folder above it")
        return folder, None
    files = {COURSE_FILE: rendered(COURSE_FILE), ".gitignore": rendered("course.gitignore")} if is_course else {}
    for path in write_new(folder, files):
        click.echo(one_line(f"wrote    {path}"))
    if (shared := folder / COURSE_FILE).is_file():
        return folder / next_name(list(settings_files(shared, read_course_file(shared))), folder), shared
    if (shared := folder.resolve().parent / COURSE_FILE).is_file():
        read_course_file(shared)  # a mistake in it is refused before anything is written
        return folder, shared
    return folder, None


def _refuse_bad_solution(folder: Path, preset: str | None, solution: Path | None, sample: Path | None) -> None:
    if not solution:
        if sample:
            raise InputError("--sample is an input for --solution; give both")
        return
    if preset:
        raise InputError("give --preset or --solution, not both")
    if (folder / SETTINGS_FILE).exists():
        raise InputError(f"{folder / SETTINGS_FILE} is there already; leave out --solution, or use `mazegrade learn`")
    if solution.resolve().is_relative_to((folder / TEMPLATE_FOLDER).resolve()):
        raise InputError(f"{solution} would be published with the template; move it out of there")


def _ask() -> str:
    try:
        return str(click.prompt(_QUESTION, default="", show_default=False))
    except click.Abort as stop:
        if isinstance(stop.__context__, KeyboardInterrupt):
            raise
        click.echo()  # nobody is there to answer
        return ""


def _solution_in(folder: Path, solution: Path) -> tuple[str, Files]:
    """Gives the solution's path from the course's folder, and the copies that put it there if it lies elsewhere."""
    if solution.resolve().is_relative_to(folder.resolve()) and solution.resolve() != folder.resolve():
        return solution.resolve().relative_to(folder.resolve()).as_posix(), {}
    work = OwnWork(solution)
    copies = {
        f"solution/{path}": data for path, data in work.load().sources.items() if not work.file or "/" not in path
    }
    return f"solution/{work.file}" if work.file else "solution", copies


def _replace_privately(path: Path, content: bytes, saved: Path) -> None:
    """Write a file that only its owner can read. One that is there and differs is moved to the folder `saved`."""
    if path.is_file() and path.read_bytes() != content:
        saved.mkdir(parents=True, exist_ok=True)
        click.echo(one_line(f"moved    {path} to {path.rename(saved / path.name)}"))
    path.unlink(missing_ok=True)
    path.touch(0o600, exist_ok=False)
    path.write_bytes(content)
    click.echo(one_line(f"wrote    {path}"))


def _renew(folder: Path, bundle: Bundle, saved: Path) -> None:
    changes = changes_for(folder, bundle, written_in(folder))
    renew(folder, bundle, changes, saved)
    for change in changes:
        line = f"{change.action:8} {folder / change.name}"
        if change.action == "kept":
            line += " (it is yours, and ours would differ; delete it to get ours)"
        elif change.may_lose:
            line += f" (any edit of yours is safe in {saved / change.name})"
        elif change.action == "merged":
            line += " (with your edits)"
        click.echo(one_line(line))
    if not changes:
        click.echo(one_line(f"{folder} is up to date."))
