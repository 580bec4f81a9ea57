"""`mazegrade decisions`."""

from pathlib import Path

import click

from grader.cli import NO_SCORE, options
from grader.lms.matching import Lookup
from grader.reports.closing import closing_screen, results_option
from grader.reports.report import apply_decisions
from grader.review.desk import Desk
from grader.review.moved import settling
from grader.review.paper import Paper
from grader.support.errors import InputError
from grader.support.text import one_line


@click.command()
@click.argument("action", type=click.Choice(["list", "keep", "drop"], case_sensitive=False), default="list")
@click.argument("students", metavar="[STUDENT]...", nargs=-1)
@options.results
@options.reviewer
@options.config
def decisions(action: str, students: tuple[str, ...], report: Path, reviewer: str, config: Path | None) -> None:
    """List, keep or drop the decisions that were made on other files, points or names.

    Such a student has no score until you do. With no STUDENT, it is for the whole class.
    """
    desk = Desk(report, config, reviewer)
    click.get_current_context().call_on_close(desk.seat.close)
    papers = _named(desk, students) if students else list(desk.papers.values())
    before = _waiting(papers)
    if action != "list" and (changes := settling(papers, keeps=action == "keep")):
        desk.decide(desk.sight, changes)
    left = _waiting(papers)
    _tell("Kept" if action == "keep" else "Dropped", [line for line in before if line not in left])
    _tell("To keep or drop" if action == "list" else "These cannot be kept as they are; drop them", left)
    if action != "list":
        click.echo(closing_screen(apply_decisions(report, config), report))
    elif left:
        option = results_option(report)
        click.echo(one_line(f"Next: mazegrade decisions keep{option}, or mazegrade decisions drop{option}"))
    else:
        click.echo("No decision waits to be kept or dropped.")
    if left:
        raise SystemExit(NO_SCORE)


def _named(desk: Desk, typed_ids: tuple[str, ...]) -> list[Paper]:
    lookup, owners = Lookup(desk.plan.intake.submissions), []
    for typed in typed_ids:
        named = lookup.named(typed)
        if not named.students or named.is_ambiguous:
            raise InputError(f"{typed} is not the id of one student or team in this class")
        owners.append(named.students[0].owner)
    return [desk.papers[owner] for owner in dict.fromkeys(owners)]


def _waiting(papers: list[Paper]) -> list[str]:
    return [f"  {paper.id}: {moved.reason.text()}" for paper in papers for moved in paper.moved]


def _tell(title: str, lines: list[str]) -> None:
    if lines:
        click.echo("\n".join(map(one_line, [f"{title} ({len(lines)}):", *lines])))
