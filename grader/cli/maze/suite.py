"""The commands of `mazegrade suite` that show, make and audit mazes."""

from pathlib import Path
from typing import BinaryIO

import click
from tabulate import tabulate

from grader.cli import options
from grader.cli.maze.tasks import maze_tasks
from grader.course.settings import Course, load_course
from grader.exercises.maze.suite import audit as auditing
from grader.exercises.maze.suite.case import MazeCase
from grader.exercises.maze.suite.files import read_maze
from grader.exercises.maze.task import MazeTask
from grader.grading.suite import course_suite
from grader.support.errors import InputError
from grader.support.text import one_line

_NAMES_SHOWN, _LONGEST_TAG = 3, 20


@click.command("list")
@click.argument("name", required=False)
@options.task
@click.option("--hidden", is_flag=True, help="Include the hidden mazes.")
@options.config
def list_(name: str | None, task: str | None, hidden: bool, config: Path | None) -> None:
    """List the mazes, or print the one called NAME."""
    course, seed = course_suite(options.only_task(load_course(config), task), hidden=hidden)
    mazes = [(each.name, case) for each in _maze_tasks(course) for case in each.catalogue.cases(seed)]
    if name is None:
        rows = [[owner, *_facts(case)] for owner, case in mazes]
        click.echo(tabulate(rows, ["task", "group", "maze", "size", "steps"], disable_numparse=True))
        return
    named = [f"# {owner}\n{case.input.decode()}" for owner, case in mazes if case.name == name]
    if not named:
        raise InputError(f"there is no maze called {name}; `mazegrade suite list` shows their names")
    click.echo("\n".join(named), nl=False)


def _maze_tasks(course: Course) -> list[MazeTask]:
    if not (tasks := maze_tasks(course)):
        raise InputError(f"the tests of {', '.join(course.tasks)} are the course's own files; `suite` has none to show")
    return tasks


def _facts(case: MazeCase) -> list[object]:
    size = f"{case.maze.rows} x {case.maze.cols}"
    return [case.group, one_line(case.name), size, len(case.answer.steps or case.path)]


@click.command()
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default="generated_mazes", show_default=True)
@click.option("--seed", default="0", show_default=True, help="The same seed gives the same mazes.")
@options.task
@options.config
def generate(out: Path, seed: str, task: str | None, config: Path | None) -> None:
    """Write new mazes of every kind, laid out like test_mazes/."""
    course = options.only_task(load_course(config), task)
    tag = "".join(filter(str.isalnum, seed))[:_LONGEST_TAG]
    files = {
        out / each.name / case.group / f"{case.name}-{tag}.maze": case.input
        for each in _maze_tasks(course)
        for case in each.generator.cases(f"generated {seed}", hidden=False)
    }
    if taken := [path for path, content in files.items() if path.exists() and path.read_bytes() != content]:
        raise InputError(f"{taken[0]} exists and holds another maze; nothing was written")
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    click.echo(one_line(f"Wrote {len(files)} mazes to {out}"))


def audit_mazes(course: Course, held: BinaryIO | None, in_full: bool) -> bool:
    """Shows which public maze catches which mistake, and says whether one survives."""
    tasks = _maze_tasks(course)
    if held and len(tasks) != 1:
        raise InputError("say with --task which task this maze is for")
    survivors = [f"{each.name} {mistake}" for each in tasks for mistake in _audit(each, course, held, in_full)]
    if survivors:
        click.echo(f"These survive the public mazes: {', '.join(survivors)}")
    else:
        click.echo("The public mazes catch every mistake that these rules let show.")
    return bool(survivors)


def _audit(task: MazeTask, course: Course, held: BinaryIO | None, in_full: bool) -> list[str]:
    """Prints two tables, and gives the mistakes that survive."""

    def listed(names: list[str]) -> str:
        shown = names if in_full else names[:_NAMES_SHOWN]
        more = f" and {len(names) - len(shown)} more" if shown != names else ""
        return one_line(", ".join(shown) + more)

    generator, untested = task.generator, list[str]()
    if held:
        maze = read_maze(task.description, held, held.name, course.encoding)
        generator = task.catalogue.generator_for(maze)
        cases, untested = task.catalogue.for_source(maze, None)
    else:
        cases = task.catalogue.cases(None)
    # A maze whose group weighs nothing costs no points, so it catches nothing.
    cases = [each for each in cases if course.tasks[task.name].weights[each.group]]
    findings = auditing.audit(generator, cases)
    findings = [each._replace(survives=True) if each.mistake in untested else each for each in findings]
    rows = [[each.mistake, _outcome(each), listed(each.caught_by)] for each in findings]
    click.echo(tabulate(rows, [f"{task.name} mistake", "result", "mazes"], disable_numparse=True) + "\n")
    covered = auditing.coverage(task.description, cases)
    rows = [[feature, listed(names) or "none"] for feature, names in covered.items()]
    click.echo(tabulate(rows, [f"{task.name} covers", "mazes"], disable_numparse=True) + "\n")
    return [each.mistake for each in findings if each.survives]


def _outcome(finding: auditing.Finding) -> str:
    if finding.survives:
        return "SURVIVES in some forms" if finding.caught_by else "SURVIVES"
    return "unobservable under these rules" if finding.is_unobservable else "caught"
