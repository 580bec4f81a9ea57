"""`mazegrade suite audit`."""

from pathlib import Path
from typing import BinaryIO

import click

from grader.cli import FELL_SHORT, options
from grader.cli.maze.suite import audit_mazes
from grader.cli.maze.tasks import maze_tasks
from grader.cli.progress import note
from grader.course.settings import load_course
from grader.grading import audit as auditing
from grader.grading.sandboxes import SAFE, first_working
from grader.grading.suite import BUILT_IN_SEED, Suite, course_suite
from grader.programs.build import Builder
from grader.sandbox.session import Sandbox
from grader.sources.program import Program
from grader.support.errors import InputError
from grader.support.text import one_line

_SHOWN_LINES = 12


@click.command()
@options.task
@click.option("--all", "in_full", is_flag=True, help="Name every maze, not just the first few.")
@click.option(
    "--held", type=click.File("rb"), help="Audit the mazes that would replace this one in a program's source."
)
@options.config
@options.sandbox
def audit(task: str | None, in_full: bool, held: BinaryIO | None, config: Path | None, sandbox: str) -> None:
    """Show the wrong programs that the tests let pass. Exits with 1 while there is one."""
    course, seed = course_suite(options.only_task(load_course(config), task), hidden=True)
    mazes = [each.name for each in maze_tasks(course)]
    is_short = bool(mazes or held) and audit_mazes(course, held, in_full)
    others = [name for name in course.tasks if name not in mazes]
    if others:
        suite, sandboxes = Suite(course, seed), SAFE if sandbox == "auto" else [sandbox]
        suite.prepare(sandboxes, note)
        solutions = {name: own for name in others if (own := course.tasks[name].task.solution_program())}
        if not (solutions or mazes):
            raise InputError(f"an audit changes the solution, and {', '.join(others)} names no `solution`")
        for name in others - solutions.keys():
            click.echo(f"{name} names no solution, so it is not audited.")
        with first_working(sandboxes, course, [], note) as opened, Sandbox(opened.backend) as box:
            builder = Builder(box, opened.toolchain, course.limits)
            for name, solution in solutions.items():
                found = auditing.audit(course.tasks[name].task, solution, builder, seed or BUILT_IN_SEED)
                click.echo("\n".join(map(one_line, _lines(name, solution, found))))
                is_short = is_short or bool(found.survivors)
    if is_short:
        raise SystemExit(FELL_SHORT)


def _lines(task: str, solution: Program, found: auditing.Audit) -> list[str]:
    passing = found.tried - found.caught
    lines = [f"{task}: the tests catch {found.caught} of {found.tried} variants of the solution."]
    if passing and found.makes_inputs:
        lines.append(f"Of the {passing} that pass, a new input shows {found.shown_wrong} to be wrong.")
    elif passing:
        lines.append("No input can be made for this task, so a variant that passes may also be right. Read each.")
    for change, witness in found.survivors:
        before, after = (source.text.split("\n")[change.line - 1].strip() for source in (change.source, change.edited))
        lines += ["", f"{change.source.path}:{change.line}: this passes every test", f"  - {before}", f"  + {after}"]
        if witness:
            lines += ["  It is wrong on:", *(f"    {line}" for line in witness.shown.splitlines()[:_SHOWN_LINES])]
    texts = {source.path: source.text.split("\n") for source in solution.sources}
    lines += ["", "No test reaches:"] if found.unreached else []
    lines += [f"{path}:{line}: {texts[path][line - 1].strip()}" for path, line in found.unreached or ()]
    return [*lines, ""]
