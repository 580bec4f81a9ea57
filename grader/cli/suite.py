"""`mazegrade suite`."""

from pathlib import Path

import click

from grader.cli import options
from grader.cli.audit import audit
from grader.cli.learn import write_new
from grader.cli.maze.suite import generate, list_
from grader.cli.progress import note
from grader.cli.propose import propose
from grader.course.settings import load_course
from grader.grading.sandboxes import SAFE
from grader.grading.suite import Suite, course_suite
from grader.support.text import one_line


@click.group(commands=[list_, generate, audit, propose])
def suite() -> None:
    """Show, make and audit the tests."""


@suite.command()
@options.task
@options.config
@options.sandbox
def answers(task: str | None, config: Path | None, sandbox: str) -> None:
    """Write the solution's output beside each test that has no expected one."""
    course = course_suite(options.only_task(load_course(config), task), hidden=True).course
    Suite(course, "all").prepare(SAFE if sandbox == "auto" else [sandbox], note)
    files = {str(path): data for each in course.tasks.values() for path, data in each.task.missing_answers().items()}
    for path in write_new(Path(), files):
        click.echo(one_line(f"wrote    {path}"))
    if not files:
        click.echo("No test takes its expected output from a solution.")
