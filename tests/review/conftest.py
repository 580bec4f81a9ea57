"""A small Canvas class, graded once. Each test gets a copy of the course's folder."""

import shutil
import subprocess
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from helpers import changed, command, mazegrade, sample, write_files
from playwright.sync_api import expect
from reviewer import seated

PATIENCE = 60_000  # for a run in the sandbox on a busy machine
SETTINGS = """title = "Mazes 101"
tasks = ["dfs"]
mazes.hidden = false
intake.roster = "gradebook.csv"
manual.report = 20
"""
RIGHT = sample("right-python/dfs.py")
MIRRORED = changed(RIGHT, "cell[0] + a", "cell[0] - a")
SCRIPT = "<script>document.title = 'ran'</script>"
# By Canvas id, which is the id in the report.
CLASS = {
    "1": ("Ada", {"dfs.py": RIGHT, "report.pdf": "%PDF-1.4", "a.html": SCRIPT, "a.svg": SCRIPT, "a.hwp": "\0\1"}),
    "2": ("Ben", {"dfs.py": MIRRORED}),
    "3": ("Cleo", {"dfs.py": MIRRORED}),
    "4": ("Dev <img src=x>", {"dfs.py": f"{MIRRORED}# {SCRIPT}\n"}),
    "5": ("Eve", {"dfs_a.py": MIRRORED, "dfs_b.py": RIGHT}),
    "6": ("Fay", {"dfs.py": changed(RIGHT, 'f"{r:2}{c:5}"', '"abcdefg"[r % 7], "hijklmn"[c % 7]')}),
    "7": ("Gus", {"dfs.py": changed(RIGHT, "def main():", "def main()")}),
}


@pytest.fixture(scope="session")
def graded_course(any_sandbox, tmp_path_factory):
    rows = [f"{name},{id},Section {int(id) % 2},\n" for id, (name, _) in CLASS.items()]
    sheet = "Student,ID,Section,Maze (777)\nPoints Possible,,,70\n" + "".join(rows)
    folder = write_files(tmp_path_factory.mktemp("course"), {"mazegrade.toml": SETTINGS, "gradebook.csv": sheet})
    with zipfile.ZipFile(folder / "download.zip", "w") as download:
        for id, (name, files) in CLASS.items():
            for at, (path, text) in enumerate(files.items()):
                download.writestr(f"{name[:3].lower()}_{id}_9{id}{at}_{path}", text)
    done = mazegrade("grade", "download.zip", "--sandbox", any_sandbox.backend.name, cwd=folder)
    assert "To decide (2): Eve; Fay\nTo mark by hand (7)" in done.stdout, done.stdout + done.stderr
    assert done.stdout.endswith("Next: mazegrade review\n")
    return folder


@pytest.fixture
def course(graded_course, tmp_path):
    return shutil.copytree(graded_course, tmp_path, dirs_exist_ok=True)


@pytest.fixture
def open_desk(course):
    with ExitStack() as stack:
        yield lambda name: stack.enter_context(seated(Path("mazegrade-report"), name))


@pytest.fixture
def kim(open_desk):
    return open_desk("kim")


@pytest.fixture
def sit_down(course, browser):
    """Any script error or breach of the content policy fails the test."""
    faults = []
    expect.set_options(timeout=PATIENCE)
    with ExitStack() as stack:

        def start(name):
            arguments = command("review", "--no-browser", "--reviewer", name)
            server = stack.enter_context(subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True))
            stack.callback(server.kill)
            page = stack.enter_context(browser.new_context(viewport={"width": 1400, "height": 800})).new_page()
            page.set_default_timeout(PATIENCE)
            page.on("pageerror", lambda error: faults.append(error))
            page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
            page.goto(server.stdout.readline().strip())
            return server, page

        yield start
    assert not faults
