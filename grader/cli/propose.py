"""`mazegrade suite propose`."""

import shlex
import sys
from pathlib import Path

import click

from grader.cli import options
from grader.cli.progress import note
from grader.grading import proposals
from grader.grading.last_run import LastRun
from grader.grading.proposals import Proposal
from grader.grading.sandboxes import first_working
from grader.grading.student import Grader
from grader.reports.closing import results_option
from grader.support.errors import InputError
from grader.support.text import did_you_mean, one_line

_SHOWN_LINES, _SHOWN_STUDENTS = 12, 8


@click.command()
@options.results
@click.option("--accept", "names", metavar="NAME", multiple=True, help="Add this proposal to the tests, and regrade.")
@options.config
def propose(report: Path, names: tuple[str, ...], config: Path | None) -> None:
    """Propose tests on which a student with full marks departs from the solution. Run it after `grade`."""
    last = LastRun(report, config)
    accepted = _named(names, proposals.stored_proposals(report) or []) if names else _asked(last)
    for proposal in accepted:
        proposals.accept(proposal, last.plan.setup.course.folder)
        click.echo(one_line(f"wrote    {min(proposal.files)}"))
    if accepted:
        from grader.cli.grade import grade

        note(f"Running: mazegrade grade {shlex.join(last.arguments)}")
        grade.main(last.arguments, standalone_mode=False)


def _named(names: tuple[str, ...], stored: list[Proposal]) -> list[Proposal]:
    known = {proposal.name: proposal for proposal in stored}
    for name in set(names) - known.keys():
        raise InputError(f"{name} is none of the last proposals{did_you_mean(name, list(known))}")
    return [known[name] for name in names]


def _asked(last: LastRun) -> list[Proposal]:
    """Shows each proposal. At a terminal, one key accepts it."""
    suite, sandboxes = last.plan.setup.suite, [last.run.sandbox]
    suite.prepare(sandboxes, note)
    with first_working(sandboxes, suite.course, [last.download_path, last.report], note) as opened:
        found = proposals.propose(last, Grader(suite, opened.backend, opened.toolchain))
    if not found:
        click.echo("Nothing to propose: no such input was found. A task needs `inputs` and a `solution` for this.")
        return []
    click.echo("Accept an input only if the assignment allows it. Until then it changes no score.")
    accepted = []
    for proposal in found:
        click.echo("\n".join(map(one_line, _lines(proposal))))
        if sys.stdin.isatty() and sys.stdout.isatty():
            click.echo("Accept it? [y/N] ", nl=False)
            accepted += [proposal] if click.getchar(echo=True).lower() == "y" else []
            click.echo()
    if not accepted:
        click.echo(
            f"\nTo add one and regrade: mazegrade suite propose --accept {found[0].name}{results_option(last.report)}"
        )
    return accepted


def _lines(proposal: Proposal) -> list[str]:
    caught = ", ".join(proposal.caught[:_SHOWN_STUDENTS]) + (", ..." if proposal.caught[_SHOWN_STUDENTS:] else "")
    counts = f"{len(proposal.caught)} of {proposal.programs}"
    lines = ["", f"{proposal.name}, for {proposal.task}, catches {counts} with full marks: {caught}"]
    for heading, text in ("input", proposal.input), ("the solution's answer", proposal.answer):
        lines += [f"  {heading}:", *(f"    {line}" for line in text.splitlines()[:_SHOWN_LINES])]
    return lines
