"""A bug of ours gives one line, and leaves its traceback in a log."""

import threading
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from helpers import suite_with

from grader.cli import bug_log, main
from grader.grading import cluster, student
from grader.lms.submission import Handin
from grader.support.errors import GraderFault


@pytest.fixture
def log(tmp_path, monkeypatch):
    monkeypatch.setattr("click.get_app_dir", lambda _: tmp_path / "app")
    return tmp_path / "app/log/bugs.log"


def buggy(*_):
    raise KeyError("oops")


def test_a_command_that_crashes_names_the_log(log, monkeypatch):
    monkeypatch.setattr("grader.cli.check.load_course", buggy)
    done = CliRunner().invoke(main, ["check"])
    assert done.exit_code == 3
    assert done.output == f"Error: a bug in mazegrade: the command stopped. Its traceback is in {log}\n"
    assert "in buggy" in log.read_text()
    assert log.parent.stat().st_mode & 0o077 == 0
    assert (log.parent / ".gitignore").read_text() == "*\n"


def test_expected_failures_make_no_log(log):
    assert CliRunner().invoke(main, ["check", "--task", "unknown"]).exit_code == 2
    assert CliRunner().invoke(main, ["check", "--unknown"]).exit_code == 2
    with bug_log.logging_bugs():
        student.not_graded(GraderFault("the sandbox died"))
    assert not log.parent.parent.exists()


def test_a_bug_that_hits_a_class_is_said_once_and_the_log_is_bounded(log, monkeypatch, capsys):
    monkeypatch.setattr(student, "_grade", buggy)
    monkeypatch.setattr(bug_log, "MOST_BYTES", 3000)
    with bug_log.logging_bugs():
        records = [student.grade_student(None, Handin({}), {}) for _ in range(50)]
    assert {record.status for record in records} == {"not_graded"}
    assert capsys.readouterr().err.count("\n") == 1
    assert "in buggy" in log.read_text()
    assert sum(file.stat().st_size for file in log.parent.iterdir()) < 6100


def test_a_workers_traceback_comes_home(log, monkeypatch):
    monkeypatch.setattr(student, "_grade", buggy)
    record = student.grade_student(None, Handin({}), {})
    monkeypatch.setattr(cluster, "_connect", lambda _: SimpleNamespace())
    ours = cluster.Cluster("", suite_with(), ["docker"], print)
    ours._usable, ours._call = lambda: ["one"], lambda *_: ("one", record)
    with bug_log.logging_bugs():
        ours.grade(Handin({}), {})
    assert "the worker at one" in log.read_text()
    assert "in buggy" in log.read_text()


def test_a_thread_that_crashes_is_logged(log):
    with bug_log.logging_bugs():
        thread = threading.Thread(target=buggy)
        thread.start()
        thread.join()
    assert "in buggy" in log.read_text()


def test_without_a_home_the_log_is_in_a_temporary_folder(log, monkeypatch, capsys):
    Path("app").touch()
    monkeypatch.setattr("tempfile.tempdir", str(Path.cwd()))
    with bug_log.logging_bugs() as handler:
        handler.stopped_by(KeyError("oops"))
    assert "oops" in Path(capsys.readouterr().err.split()[-1]).read_text()
