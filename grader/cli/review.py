"""`mazegrade review`."""

import threading
import webbrowser
from pathlib import Path

import click

from grader.cli import options
from grader.cli.progress import note
from grader.reports.closing import closing_screen
from grader.reports.report import apply_decisions
from grader.review.app import serve
from grader.review.desk import Desk


@click.command()
@options.results
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="On this machine only.  [default: a free one]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@options.reviewer
@options.config
def review(report: Path, port: int, no_browser: bool, reviewer: str, config: Path | None) -> None:
    """Finish the grading in a browser: mark by hand, decide what is in doubt, and comment."""
    desk = Desk(report, config, reviewer)

    def announce(address: str) -> None:
        click.echo(address)
        for warning in desk.warnings:
            note(warning.text())
        note(f"Reviewing as {desk.reviewer}. Each decision is saved at once, in {desk.journal.folder}. Ctrl-C ends.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    serve(desk, port, announce)
    click.echo(err=True)  # ends the line on which the terminal showed ^C
    note("Writing the decisions into the report.")
    click.echo(closing_screen(apply_decisions(report, config), report))
