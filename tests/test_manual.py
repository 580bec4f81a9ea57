"""The manual is followed as a reader would follow it.

A block whose fence names a file is saved as that file. A `sh` block is run, and each line of a `text` block after it
must be in what was printed.
"""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import click
import pytest
from helpers import ROOT, command, mazegrade

from grader.cli import NO_SCORE, main

PAGES = {
    page.name: page
    for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md", *(ROOT / "docs").glob("*.md")]
}
STARTS_IN = {
    "README.md": "examples/route",
    "guide-ta.md": "examples/route",
    "quickstart.ko.md": "examples/route",
    "tasks.md": "examples/route",
    "course.md": "examples/route",
    "grading.md": "examples/route",
    "exercises.md": "examples/postfix",
    "structures.md": "examples/queue/c",
    "unit-tests.md": "examples/unit-tests/c",
    "guide-student.md": "submissions/marks-on-dequeue",
}
BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```", re.M | re.S)
ALSO_FINE = {"check": 1, "grade": NO_SCORE, "term": NO_SCORE}  # the manual shows wrong programs, and unmarked reports


def save(name, text):
    """Settings are pasted at the end, or under a task's own heading. Other files are written whole."""
    if name != "mazegrade.toml":
        return Path(name).write_text(text, "utf-8")
    settings = Path(name).read_text("utf-8")
    for table in re.split(r"(?m)^(?=\[)", text):
        heading = table.partition("\n")[0] + "\n"
        if not heading.startswith("["):
            settings = table + settings
        elif heading.startswith("[task.") and heading in settings:
            settings = settings.replace("\n" + heading, "\n" + table)
        else:
            settings += table
    return Path(name).write_text(settings, "utf-8")


def open_desk(arguments):
    with subprocess.Popen(command(*arguments, "--no-browser"), stdout=subprocess.PIPE, text=True) as desk:
        try:
            address = re.search(r"http://\S+", desk.stdout.readline())[0]
            with build_opener(ProxyHandler({}), HTTPCookieProcessor).open(address, timeout=60) as page:
                return page.read().decode()
        finally:
            desk.kill()


def run(line):
    program, *arguments = shlex.split(line, comments=True)
    if program == "cd":
        return os.chdir(arguments[0]) or ""
    if program != "mazegrade":  # installing, and make
        return ""
    if arguments[0] == "review":
        return open_desk(arguments)
    target = arguments.pop() if ">" in arguments else None
    done = mazegrade(*(each for each in arguments if each != ">"))
    assert done.returncode in (0, ALSO_FINE.get(arguments[0])), line + "\n" + done.stdout + done.stderr
    if target:
        Path(target).write_text(done.stdout, "utf-8")
    return done.stdout + done.stderr


@pytest.mark.parametrize("page", STARTS_IN)
def test_the_commands_work_and_print_what_is_shown(page, any_sandbox, tmp_path, monkeypatch):
    monkeypatch.setenv("MAZEGRADE_SEED", "manual")
    top = Path(STARTS_IN[page]).parts[0]
    shutil.copytree(ROOT / top, tmp_path / top)
    monkeypatch.chdir(tmp_path / STARTS_IN[page])
    printed, commands = None, 0
    for kind, file, text in BLOCK.findall(PAGES[page].read_text("utf-8")):
        if file:
            save(file, text)
        elif kind == "text" and printed is not None:
            lines = [line.split() for line in printed.splitlines()]
            assert [line for line in text.splitlines() if line.split() not in lines] == [], printed
        printed = "".join(map(run, text.splitlines())) if kind == "sh" else None
        commands += bool(printed)
    assert commands


@pytest.mark.parametrize("page", PAGES)
def test_each_command_and_option_that_is_named_exists(page):
    context = click.Context(main)
    for name, rest in re.findall(r"(?m)(?:^|`)mazegrade ([a-z]+)\b([^`\n#]*)", code_in(page)):
        found = main.get_command(context, name)
        assert found, name
        commands = [found, *getattr(found, "commands", {}).values()]
        options = {option for each in commands for parameter in each.params for option in parameter.opts}
        assert set(re.findall(r"--[a-z][\w-]*", rest)) <= options | {"--help"}


def code_in(page):
    text = PAGES[page].read_text("utf-8")
    blocks = [code for kind, _, code in BLOCK.findall(text) if kind == "sh"]
    return "\n".join(blocks + re.findall(r"`[^`\n]+`", text))


def anchors_in(path):
    headings = re.findall(r"(?m)^#+ (.*)", BLOCK.sub("", path.read_text("utf-8")))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_each_link_leads_somewhere(page):
    broken = []
    for link in re.findall(r"""(?:\]\(|src=")(?!https?:)([^)"\s]+)""", PAGES[page].read_text("utf-8")):
        file, _, anchor = link.partition("#")
        target = PAGES[page].parent / file if file else PAGES[page]
        if not target.exists() or (anchor and anchor not in anchors_in(target)):
            broken.append(link)
    assert broken == []
