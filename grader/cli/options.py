"""Options that several commands share."""

import getpass
from pathlib import Path

import click
from msgspec.structs import replace

from grader.course.settings import Course
from grader.support.errors import InputError
from grader.support.messages import LANGUAGES


def _name_or_login(context: click.Context, option: click.Parameter, name: str | None) -> str:
    try:
        return (name or "").strip() or getpass.getuser()
    except (OSError, KeyError):
        raise click.UsageError("Say who you are with --reviewer NAME.") from None


reviewer = click.option(
    "--reviewer", metavar="NAME", callback=_name_or_login, help="Who is deciding.  [default: your login]"
)
task = click.option("--task", metavar="NAME", help="Only this task.")
config = click.option(
    "--config",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The course's settings.  [default: ./mazegrade.toml, if there is one]",
)
results = click.option(
    "--results",
    "report",
    type=click.Path(path_type=Path),
    default="mazegrade-report",
    show_default=True,
    help="The folder that `mazegrade grade` wrote.",
)
sandbox = click.option(
    "--sandbox",
    type=click.Choice(["auto", "docker", "namespaces", "none"], case_sensitive=False),
    default="auto",
    show_default=True,
    help="Where programs run. `none` has limits but no isolation.",
)
lang = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="The language of the pages and feedback.  [default: the course's]",
)


def only_task(course: Course, task: str | None) -> Course:
    if not task:
        return course
    name = task.lower()
    if name not in course.tasks:
        raise InputError(f"this course does not set the {task} task; it sets {', '.join(course.tasks)}")
    return replace(course, tasks={name: course.tasks[name]})
