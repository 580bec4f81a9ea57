"""`mazegrade learn`."""

from functools import cache
from pathlib import Path

import click

from grader.cli import FELL_SHORT, options
from grader.cli.progress import announce, note
from grader.course.settings import course_from
from grader.course.task_tables import name_refusal
from grader.grading.own_work import OwnWork
from grader.grading.sandboxes import first_working
from grader.grading.solution import read_sample, read_solution
from grader.programs.build import Builder
from grader.sandbox.session import Sandbox
from grader.support.errors import InputError
from grader.tasks.maze.learning import account, attempts
from grader.tasks.maze.learning.findings import Learnt
from grader.tasks.maze.learning.obstacles import DoesNotBuild
from grader.tasks.maze.learning.refusal import refusal_text

DEFAULT_NAME = "maze"
_SANDBOXES = ("namespaces", "docker")  # the quicker one first


@click.command()
@click.argument("solution", type=click.Path(exists=True, path_type=Path))
@click.argument("sample", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--name", default=DEFAULT_NAME, show_default=True, help="The task's name.")
@options.sandbox
def learn(solution: Path, sample: Path | None, name: str, sandbox: str) -> None:
    """Print the settings that describe your own solution.

    SOLUTION is a source file or a folder. SAMPLE is one input for it; a solution that holds its maze needs none.
    """
    name = task_name(name)
    found = learnt_from(solution, sample, name, sandbox)
    click.echo(account.settings_text(name, found).encode(), nl=False)  # TOML is UTF-8 on any console


def task_name(typed: str) -> str:
    if reason := name_refusal(typed.lower()):
        raise InputError(f"--name: {reason}")
    return typed.lower()


def learnt_from(solution: Path, sample: Path | None, name: str, sandbox: str) -> Learnt:
    """Tells the user what was found, and exits if nothing fits."""
    course = course_from({}, Path.cwd())
    program = read_solution(OwnWork(solution), course.encoding)
    text = read_sample(sample, course.encoding) if sample else None
    sandboxes = _SANDBOXES if sandbox == "auto" else [sandbox]
    with first_working(sandboxes, course, [], note, needs={program.language.name}) as opened:
        announce(opened)
        note(f"Running {program.path}")
        with Sandbox(opened.backend) as box:
            found = attempts.learn(name, program, text, Builder(box, opened.toolchain, course.limits), cache(note))
    if isinstance(found, Learnt):
        for line in "", *account.summary(found):
            note(line)
        return found
    if isinstance(found, DoesNotBuild):
        raise InputError(refusal_text(name, found))
    click.echo("\n" + refusal_text(name, found), err=True)
    raise SystemExit(FELL_SHORT)
