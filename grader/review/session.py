"""What the desk's routes share: the class, a turn to use it, and the templates."""

import posixpath
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from pathlib import Path

from flask import abort, current_app, request
from jinja2 import ChoiceLoader, Environment, FileSystemLoader
from markupsafe import escape

from grader.reports import rendering
from grader.reports.findings import first_failure
from grader.reports.sentences import with_code
from grader.review.desk import Desk
from grader.review.groups import Group
from grader.review.listing import diff_lines, highlighted
from grader.review.paper import Paper
from grader.review.queue import Filter
from grader.review.runs import Runs
from grader.support.sheets import number


class Session:
    """A request holds `turn` from start to end, except while it waits for a sandbox."""

    def __init__(self, desk: Desk) -> None:
        self.desk, self.runs, self.turn = desk, Runs(), threading.Lock()

    @contextmanager
    def running(self) -> Iterator[Runs]:
        self.turn.release()
        try:
            yield self.runs
        finally:
            self.turn.acquire()


def current() -> Session:
    session: Session = current_app.extensions["mazegrade"]
    return session


def named_paper() -> Paper:
    return current().desk.papers.get(request.values.get("student", "")) or abort(404)


def named_group() -> Group:
    return current().desk.groups.get(request.values.get("group", "")) or abort(404)


def render(template: str, **values: object) -> str:
    desk = current().desk
    shared = {"desk": desk, "chosen": Filter.of(request.args), "place": request.path}
    return rendering.filled(_environment(), template, desk.language, shared | values)


def warm_up() -> None:
    """Compiles the templates and the lexers, for which the first student's page would otherwise wait."""
    for path in (Path(__file__).with_name("templates") / "desk").glob("*.html"):
        _environment().get_template(f"desk/{path.name}")
    for name in "staff.html", "student.html", "findings.html", "player.html":
        _environment().get_template(name)
    for name in "a.c", "a.java", "a.py":
        highlighted(name, "")


def signed(points: float) -> str:
    return ("−" if points < 0 else "+" if points else "") + number(abs(points))


def _local_time(at: str) -> str:
    try:
        return f"{datetime.fromisoformat(at).astimezone():%m-%d %H:%M}"
    except ValueError:
        return at


@cache
def _environment() -> Environment:
    """On top of the report's templates, so that findings look the same in both."""
    reports = rendering.environment()
    assert reports.loader
    own = FileSystemLoader(Path(__file__).with_name("templates"))
    environment = reports.overlay(
        loader=ChoiceLoader([own, reports.loader]),
        lstrip_blocks=True,
        bytecode_cache=rendering.compiled_templates("desk"),
    )
    environment.globals.update(first_failure=first_failure, diff_lines=diff_lines, highlighted=highlighted)
    environment.filters.update(with_code=with_code)
    # `exact` is for a field's value, in which a tab must stay a tab.
    environment.filters.update(signed=signed, local_time=_local_time, exact=escape, basename=posixpath.basename)
    environment.tests.update(undone=lambda action, journal: journal.is_undone(action))
    return environment
