"""`mazegrade doctor`."""

import sys
from pathlib import Path

import click

from grader.cli import NO_SCORE, options
from grader.cli.progress import note
from grader.course.kit.staleness import is_autograder_stale, stale_files
from grader.course.settings import SETTINGS_FILE, Course, load_course, private_seed
from grader.grading.plan import not_on_roster
from grader.grading.sandboxes import SAFE, NoSandbox, first_working
from grader.grading.setup import Setup, load_setup
from grader.programs.build import Builder
from grader.sandbox.session import Sandbox
from grader.sources.languages import LANGUAGES
from grader.support.errors import GraderFault, InputError
from grader.support.text import one_line

_SANDBOX_FIXES = {
    "docker": "Install and start Docker or Podman, and let your account use it. For another socket, set DOCKER_HOST. "
    "With no registry in reach, load a Debian image and name it in docker.base_image.",
    "namespaces": "They need Linux 5.14 or later with unprivileged user namespaces. On Ubuntu 24.04, run "
    "`sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`. Inside a container they are usually forbidden.",
    "none": "Check that the temporary folder is writable and lets programs run.",
}
_FILES_SHOWN = 4
_REFUSALS = ("cannot set up namespaces", "exist only on Linux")
_PYTHON_FIX = "The system has refused nothing. Try another Python, such as the system's own."
_LIMITS_FIX = "`docker info` shows what the engine lacks. Until then, `grade` uses it only with `--sandbox docker`."
_LANGUAGE_FIXES = {
    "c": "Install gcc and the C library's headers (Debian: gcc libc6-dev).",
    "cpp": "Install g++.",
    "java": "Install a JDK, 11 or later (Debian: default-jdk-headless).",
    "python": "Check the Python that mazegrade runs on.",
}


@click.command()
@options.config
@options.sandbox
def doctor(config: Path | None, sandbox: str) -> None:
    """Check the course's files, prove each sandbox and language, and say what to fix."""
    course = load_course(config)
    setup = load_setup(course)
    _examine_files(setup)
    names = [*SAFE, "none"] if sandbox == "auto" else [sandbox]
    working = {name: languages for name in names if (languages := _examine(name, course))}
    chosen = next((name for name in working if name in SAFE or sandbox != "auto"), None)
    if chosen is None:
        click.echo("\n`grade` has no sandbox here." + " `check` works." * bool(working))
        sys.exit(NO_SCORE)
    setup.suite.prepare([chosen], note)  # a solution's run may be what lists the tests
    click.echo(f"\nPublic tests: {sum(len(each.task.cases(None)) for each in course.tasks.values())}.")
    for warning in setup.suite.warnings:
        click.echo(one_line(warning))
    if (config or Path(SETTINGS_FILE)).name == SETTINGS_FILE and (course.folder / SETTINGS_FILE).is_file():
        _examine_template(course)
        if is_autograder_stale(course):
            click.echo("\ngradescope.zip is out of date. Run `mazegrade init --gradescope`, and upload it again.")
    click.echo(f"\n`grade` will use {chosen}, and can grade {', '.join(working[chosen])}.")


def _examine_files(setup: Setup) -> None:
    course = setup.course
    click.echo(f"Settings are valid: {', '.join(course.tasks)}.")
    if setup.suite.is_seeded:
        unseeded = "There is no private seed for the hidden tests. The first `grade` of a class makes one."
        click.echo("Hidden tests use a private seed." if private_seed(course) else unseeded)
    if setup.adjustments.rows:
        click.echo(one_line(f"Rows in {setup.adjustments.path.name}: {len(setup.adjustments.rows)}."))
    for remark in setup.adjustments.notes:
        click.echo(one_line(remark.text()))
    if setup.roster:
        click.echo(f"Students on the roster: {len(setup.roster.rows)}.")
        if strangers := not_on_roster(setup, setup.roster):
            click.echo(one_line(f"Pinned or adjusted, but not on the roster: {', '.join(strangers)}."))


def _examine_template(course: Course) -> None:
    try:
        stale = [path.as_posix() for path in stale_files(course)]
    except InputError as refusal:
        click.echo("\n" + one_line(f"The template cannot be renewed: {refusal}"))
        return
    if stale:
        more = f" and {len(stale) - _FILES_SHOWN} more" if len(stale) > _FILES_SHOWN else ""
        click.echo("\n" + one_line(f"The template is out of date: {', '.join(stale[:_FILES_SHOWN])}{more}."))
        click.echo("Run `mazegrade init` to renew it, and publish it again.")


def _examine(name: str, course: Course) -> list[str]:
    """The languages that work in a sandbox."""
    click.echo(f"\n{name}")
    working = []
    try:
        with first_working([name], course, [], note) as opened, Sandbox(opened.backend) as sandbox:
            if opened.backend.ignored_limits:
                _failed("limits", _LIMITS_FIX)
                return []
            builder = Builder(sandbox, opened.toolchain, course.limits)
            for language in LANGUAGES.values():
                try:
                    builder.prove(language)
                except GraderFault as fault:
                    _failed(f"{language.name:7} {fault}", _LANGUAGE_FIXES[language.name])
                else:
                    working.append(language.name)
                    click.echo(one_line(f"  ok    {language.name:7} {opened.toolchain[language.name]}"))
    except NoSandbox as cause:
        _failed(str(cause).removeprefix(f"{name}: "), _fix_for(name, str(cause)))
    return working


def _fix_for(sandbox: str, cause: str) -> str:
    if sandbox == "namespaces" and not any(words in cause for words in _REFUSALS):
        return _PYTHON_FIX
    return _SANDBOX_FIXES[sandbox]


def _failed(what: str, fix: str) -> None:
    click.echo(one_line(f"  FAIL  {what}"))
    click.echo(click.wrap_text(fix, initial_indent=" " * 8, subsequent_indent=" " * 8))
