"""What the example exercise shows its students, and what it keeps from them."""

import re
import shutil
import zipfile

import pytest
from helpers import ROOT, mazegrade, results_in

EXAMPLE = ROOT / "examples" / "postfix"
MAZES = re.compile(r"maze(?!grade)|미로", re.I)
PRIVATE = re.compile(r"left-over|deeper|1 2 3 \+|static int apply")


@pytest.fixture(scope="module")
def course(tmp_path_factory, any_sandbox):
    folder = shutil.copytree(EXAMPLE, tmp_path_factory.mktemp("example") / "postfix")
    done = mazegrade("grade", "class", "--sandbox", any_sandbox.backend.name, "--lang", "ko", cwd=folder)
    assert done.returncode == 0 and not MAZES.search(done.stdout)
    return folder


def words_of(page):
    return re.sub(r"(?s)<(style|script)>.*?</\1>|<.*?>", "", page.read_text("utf-8"))


def test_a_crash_has_its_line(course):
    students = results_in(course / "mazegrade-report")
    [crash] = [case for case in students["divides-by-zero"]["tasks"]["postfix"]["cases"] if "site" in case]
    assert (crash["name"], crash["site"]["line"]) == ("errors/divide-by-zero", 19)


def test_no_page_speaks_of_mazes_and_no_student_sees_a_hidden_input(course):
    pages = list((course / "mazegrade-report").rglob("*.html"))
    assert len(pages) > 12
    for page in pages:
        assert not MAZES.search(words_of(page)), page
        assert page.parent.name != "feedback" or not PRIVATE.search(page.read_text("utf-8"))


@pytest.mark.parametrize("format", ["text", "github", "junit", "gradescope"])
def test_check_shows_the_first_difference(course, format):
    done = mazegrade("check", "class/operands-swapped", "--format", format, cwd=course)
    assert "basics/subtract" in done.stdout and "printed:  -6" in done.stdout
    assert not MAZES.search(done.stdout) and not PRIVATE.search(done.stdout)


def test_the_template_has_only_public_tests_and_checks_work(course):
    assert mazegrade("init", "--source", "../mazegrade", "--gradescope", cwd=course).returncode == 0
    template = course / "template"
    for path in filter(lambda path: path.is_file(), template.rglob("*")):
        text = path.name + path.read_text("utf-8")
        assert not PRIVATE.search(text) and not MAZES.search(text) and "solution" not in text, path
    bundled = zipfile.ZipFile(course / "gradescope.zip").namelist()
    assert "tests/postfix/hidden/errors/left-over.out" in bundled and "solution/postfix.c" not in bundled
    assert "still the starter file" in mazegrade("check", cwd=template).stdout
    shutil.copy(EXAMPLE / "class" / "right-python" / "postfix.py", template)
    assert mazegrade("check", cwd=template).stdout.startswith("100 of 100 points")
