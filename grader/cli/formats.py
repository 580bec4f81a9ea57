"""How `check` delivers each of its formats."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import click

from grader.reports.data import results_json
from grader.reports.screen import Line, Screen
from grader.results import Results
from grader.support.text import one_line

_COLOURS = {"good": "green", "bad": "red"}
_LOG_WIDTH, _LOG_HEIGHT = 110, 100


class Checked(NamedTuple):
    results: Results
    screen: Screen
    view: Callable[[Screen], Iterable[Line]]
    folder: Path


class Format(NamedTuple):
    deliver: Callable[[Checked], None]
    shrinks: bool = False
    is_the_grade: bool = False  # hidden tests count, so programs must not be able to read the seed
    fails_when_short: bool = True
    is_read_at_once: bool = False  # so it does not wait for the search for near misses


def _text(checked: Checked) -> None:
    for line, tone in checked.view(checked.screen):
        text = _linked(line, checked)
        styled = click.style(text, fg=_COLOURS.get(tone), bold=tone == "heading" or None, dim=tone == "faint" or None)
        click.echo(text if tone == "plain" or os.environ.get("NO_COLOR") else styled)


def _linked(line: str, checked: Checked) -> str:
    """Writes each `file:line` as a path from the current folder, so that an editor can open it."""
    files = [re.escape(file) for task in checked.screen.student.tasks.values() for file in task.files]
    if not files or checked.folder.is_absolute():  # then it is too long to read
        return line
    place = rf"(?<![^\s(])(?:{'|'.join(files)})(?=:\d)"
    return re.sub(place, lambda file: one_line(str(checked.folder / file[0])), line)


def _json(checked: Checked) -> None:
    sys.stdout.buffer.writelines(results_json(checked.results))


def _junit(checked: Checked) -> None:
    from grader.reports.ci.junit import junit

    sys.stdout.buffer.write(junit(checked.screen.student, checked.screen.language))


def _log_lines(screen: Screen, checked: Checked) -> list[str]:
    return [line.text for line in (*checked.view(screen), *screen.suspects())]


def _github(checked: Checked) -> None:
    from grader.reports.ci import github

    screen = checked.screen._replace(width=_LOG_WIDTH, height=_LOG_HEIGHT)
    brief, detailed = _log_lines(screen, checked), [line.text for line in screen.detailed(with_mazes=True)]
    folder = Path(os.path.relpath(checked.folder, os.environ.get("GITHUB_WORKSPACE") or Path.cwd())).as_posix()
    lines = [*github.log(brief), *github.annotations(screen.student, folder, screen.language)]
    sys.stdout.buffer.write("".join(f"{line}\n" for line in lines).encode())
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        with open(path, "ab") as file:
            room = github.SUMMARY_BYTES - file.tell()
            file.write(github.summary(screen.student, brief, detailed, screen.language, room))


def _gradescope(checked: Checked) -> None:
    from grader.reports.ci.gradescope import gradescope

    report = gradescope(checked.screen.student, checked.screen.language, checked.results.notes)
    click.echo(json.dumps(report, indent=1))


def _classroom50(checked: Checked) -> None:
    from grader.reports.ci import classroom50, github

    # It runs in GitHub Actions, so its log needs the same care.
    click.echo("\n".join(github.log(_log_lines(checked.screen, checked))), err=True)
    if checked.screen.student.score is None:
        Path("result.json").unlink(missing_ok=True)  # one that the student committed must not stand in
        return
    result = json.dumps(classroom50.classroom50(checked.screen.student, os.environ), indent=1)
    Path("result.json").write_text(result + "\n", "utf-8")
    click.echo(result)


FORMATS = {
    "text": Format(_text, shrinks=True, is_read_at_once=True),
    "json": Format(_json),
    "junit": Format(_junit),
    "github": Format(_github, shrinks=True),
    "gradescope": Format(_gradescope, is_the_grade=True, fails_when_short=False),
    "classroom50": Format(_classroom50, shrinks=True, fails_when_short=False),
}
