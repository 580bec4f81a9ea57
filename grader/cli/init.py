"""`mazegrade init`."""

import os
from pathlib import Path

import click

from grader.cli import options
from grader.cli.gradescope import autograder
from grader.cli.learn import DEFAULT_NAME, learnt_from
from grader.cli.progress import note
from grader.course.kit.contents import Files, Kit, course_files, requirement
from grader.course.settings import SEED_FILE, SETTINGS_FILE, course_from, private_seed, read_settings
from grader.course.task_tables import task_names
from grader.grading.sandboxes import SAFE
from grader.grading.suite import course_suite
from grader.programs.languages import LANGUAGES
from grader.support.errors import InputError
from grader.support.text import one_line
from grader.tasks.maze.description.loading import preset_names
from grader.tasks.maze.learning.account import task_text

_QUESTION = "Where will students install mazegrade from?\nGive a git URL, or press Enter to put a copy in the template"


@click.command()
@click.argument("folder", metavar="[DIR]", type=click.Path(file_okay=False, path_type=Path), default=".")
@click.option(
    "--source", help="A git URL or a path that students install mazegrade from; '' for a copy in the template."
)
@click.option(
    "--starter", type=click.Choice(list(LANGUAGES)), default="c", show_default=True, help="The starter files' language."
)
@click.option(
    "--preset", type=click.Choice(preset_names(), case_sensitive=False), help="Start from this task, not dfs and bfs."
)
@click.option(
    "--solution", type=click.Path(exists=True, path_type=Path), help="Start from the task that this program solves."
)
@click.option(
    "--sample", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="One input for the solution."
)
@options.sandbox
@click.option("--gradescope", is_flag=True, help="Also build gradescope.zip, the autograder.")
@click.option("--classroom50", is_flag=True, help="Also write classroom50/, the autograder bundle.")
def init(
    folder: Path,
    source: str | None,
    starter: str,
    preset: str | None,
    solution: Path | None,
    sample: Path | None,
    sandbox: str,
    gradescope: bool,
    classroom50: bool,
) -> None:
    """Set up a course, and a template for students. No file is ever overwritten."""
    if preset and (folder / SETTINGS_FILE).exists() and preset not in task_names(read_settings(folder / SETTINGS_FILE)):
        raise InputError(f"{folder / SETTINGS_FILE} is there already, with other tasks; leave out --preset")
    _refuse_bad_solution(folder, preset, solution, sample)
    source = (_ask() if source is None else source).strip()
    source = requirement(source) if source else None
    if solution:
        learnt = learnt_from(solution, sample, DEFAULT_NAME, sandbox)
        files = course_files(DEFAULT_NAME, task_text(DEFAULT_NAME, learnt))
    else:
        files = course_files(preset)
    _create(folder, files, is_generated=False)
    settings = read_settings(folder / SETTINGS_FILE)
    course = course_from(settings, folder.resolve())
    course_suite(course, hidden=gradescope).prepare(SAFE, note)  # a bad test is refused before it is published
    kit = Kit(course, settings, source)
    _create(folder / "template", kit.template(LANGUAGES[starter]))
    if gradescope:
        if not (seed := private_seed(course)):
            raise InputError(f"{folder / SEED_FILE} is empty; delete it to get a new seed")
        _create(folder, {"gradescope.zip": autograder(kit, seed)})
    if classroom50:
        _create(folder / "classroom50", kit.classroom50())
    click.echo(f"\nPublish only template/. After changing {SETTINGS_FILE}, delete template/ and run this again.")


def _refuse_bad_solution(folder: Path, preset: str | None, solution: Path | None, sample: Path | None) -> None:
    if not solution:
        if sample:
            raise InputError("--sample is an input for --solution; give both")
        return
    if preset:
        raise InputError("give --preset or --solution, not both")
    if (folder / SETTINGS_FILE).exists():
        raise InputError(f"{folder / SETTINGS_FILE} is there already; leave out --solution, or use `mazegrade learn`")
    if solution.resolve().is_relative_to((folder / "template").resolve()):
        raise InputError(f"{solution} would be published with the template; move it out of there")


def _ask() -> str:
    try:
        return str(click.prompt(_QUESTION, default="", show_default=False))
    except click.Abort as stop:
        if isinstance(stop.__context__, KeyboardInterrupt):
            raise
        click.echo()  # nobody is there to answer
        return ""


def _create(folder: Path, files: Files, is_generated: bool = True) -> None:
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not os.path.lexists(path):
            path.touch(0o600 if name in (SEED_FILE, "gradescope.zip") else 0o666, exist_ok=False)
            path.write_bytes(content)
            click.echo(one_line(f"wrote  {path}"))
        else:
            differs = is_generated and path.is_file() and path.read_bytes() != content
            click.echo(one_line(f"kept   {path}" + " (not what would be written now; delete it to renew it)" * differs))
