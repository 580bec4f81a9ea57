from pathlib import Path

import pytest
from click.testing import CliRunner

from grader.cli import main
from grader.course.kit.contents import course_files
from grader.course.settings import load_course
from grader.exercises.maze.description.loading import preset, preset_names


def run(*arguments):
    return CliRunner().invoke(main, arguments)


def test_each_preset_has_a_line():
    assert [line.split()[0] for line in run("presets").stdout.splitlines()] == preset_names()


@pytest.mark.parametrize("name", preset_names())
def test_a_preset_is_a_whole_course_under_any_name(name):
    for settings in run("presets", name).stdout_bytes, course_files(name)["mazegrade.toml"]:
        Path("mazegrade.toml").write_bytes(settings.replace(name.encode(), b"mine"))
        [mine] = [each.task.description for each in load_course(None).tasks.values()]
        assert (mine.input, mine.search, mine.output) == (preset(name).input, preset(name).search, preset(name).output)


def test_a_preset_is_not_silently_ignored_in_an_existing_course():
    Path("mazegrade.toml").write_text("")
    done = run("init", "--preset", "marked-grid", "--source", "")
    assert (done.exit_code, "is there already" in done.stderr) == (2, True)
