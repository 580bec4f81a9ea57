"""`mazegrade learn`."""

import os
from pathlib import Path

import click

from grader.cli import FELL_SHORT, options
from grader.cli.progress import announce, note
from grader.course.settings import course_from
from grader.course.task_tables import name_refusal
from grader.engine.setting_up import Lesson, NoTaskFits, Offer
from grader.exercises.registry import set_up
from grader.grading.own_work import OwnWork
from grader.grading.sandboxes import first_working
from grader.grading.solution import read_sample, read_solution
from grader.programs.build import Builder
from grader.sandbox.session import Sandbox
from grader.support.errors import InputError
from grader.support.text import one_line, printable
from grader.support.toml import value_text

_SANDBOXES = ("namespaces", "docker")  # the quicker one first


@click.command()
@click.argument("solution", type=click.Path(exists=True, path_type=Path))
@click.argument("sample", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--name", help="The task's name.  [default: maze, or the solution's own]")
@options.sandbox
def learn(solution: Path, sample: Path | None, name: str | None, sandbox: str) -> None:
    """Print the settings that describe your own solution.

    SOLUTION is a source file or a folder. SAMPLE is one input for it, if it reads any.
    """
    if name and (reason := name_refusal(name.lower())):
        raise InputError(f"--name: {reason}")
    offer = offer_from(solution, solution.as_posix(), sample, name and name.lower(), sandbox, takes_any=False)
    for path in write_new(Path(), dict(offer.files))[:1]:
        note(one_line(f"Wrote its tests to {Path(*path.parts[:2])}"))
    settings = f"format = 1\ntasks = {value_text([offer.name])}\n\n{offer.text}"
    click.echo(settings.encode(), nl=False)  # TOML is UTF-8 on any console


def offer_from(
    solution: Path, place: str, sample: Path | None, name: str | None, sandbox: str, takes_any: bool
) -> Offer:
    """Tells the user what was found, and exits if nothing fits. With `takes_any`, one sample can make a task."""
    course, work = course_from({}, Path.cwd()), OwnWork(solution)
    program = read_solution(work, course.encoding)
    text = read_sample(sample, course.encoding) if sample else None
    sandboxes = _SANDBOXES if sandbox == "auto" else [sandbox]
    with first_working(sandboxes, course, [], note, needs=work.languages()) as opened, Sandbox(opened.backend) as box:
        announce(opened)
        note(f"Running {program.path if program else solution.name}")
        lesson = Lesson(name, solution, place, program, text, Builder(box, opened.toolchain, course.limits), note)
        try:
            offer = set_up(lesson, takes_any)
        except NoTaskFits as obstacle:
            click.echo(printable(f"\n{obstacle}"), err=True)
            raise SystemExit(FELL_SHORT) from None
    for line in "", *offer.summary:
        note(line)
    return offer


def write_new(folder: Path, files: dict[str, bytes], private: str = "") -> list[Path]:
    """Writes those of the files that are not there yet, and gives their paths. Only its owner can read `private`."""
    written = []
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not os.path.lexists(path):
            path.touch(0o600 if name == private else 0o666, exist_ok=False)
            path.write_bytes(content)
            written.append(path)
    return written
