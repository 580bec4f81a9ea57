"""`check` gives no zero that only this machine's tools may have caused, and says where they differ."""

import json

import pytest
from click.testing import CliRunner
from helpers import write_files

from grader.cli import main
from grader.grading import own_machine, sandboxes
from grader.record import Evidence, Record
from grader.results import CaseResult, Site, TaskResult, Verdict
from grader.support.messages import message

GCC = "gcc (Debian 14.2.0-19) 14.2.0"
OLD_GCC = "gcc (Ubuntu 11.4.0-1ubuntu1) 11.4.0"
CLANG = "Apple clang version 17.0.0 (clang-1700.0.13.5), on macOS"
MINGW = "gcc.exe (MinGW.org GCC-6.3.0-1) 6.3.0, on Windows"
UNKNOWN_NAME = "int main() { return size; }", "use of undeclared identifier 'size'"
NO_SEMICOLON = "int main() { return 0 }", "expected ';' after return statement"
NESTED = "int main() { int f() { return 0; } }", "expected ';' at end of declaration"


def unbuilt(language, text, cause):
    file = {"c": "a.c", "python": "a.py", "java": "A.java"}[language]
    task = TaskResult(files=[file], language=language, build_log=cause, build_errors=[Site(file, 1, cause)])
    return Record("graded", {"dfs": task}, {"dfs": Evidence(sources={file: text})})


@pytest.mark.parametrize(
    ("language", "tool", "program", "is_excused"),
    [
        ("c", CLANG, UNKNOWN_NAME, True),
        ("c", MINGW, UNKNOWN_NAME, True),
        ("c", CLANG, NESTED, True),
        ("c", CLANG, NO_SEMICOLON, False),
        ("c", GCC, UNKNOWN_NAME, False),
        ("python", "Python 3.12.1, on Windows", ("if", "invalid syntax"), False),
        ("java", 'openjdk full version "21.0.1", on Windows', ("class A { B b; }", "cannot find symbol"), False),
    ],
)
def test_a_build_that_may_work_in_grading_gets_no_score(language, tool, program, is_excused):
    record = own_machine.excused(unbuilt(language, *program), {language: tool})
    found = record.status, record.tasks["dfs"].needs_review, [reason.id for reason in record.reasons]
    assert found == (("needs_review", True, ["machine.not-built"]) if is_excused else ("graded", False, []))


def test_a_missing_version_is_said_to_be_this_machines():
    lacks = message("lacks.newer-syntax", place="A.java:1", language="Java")
    record = Record("needs_review", {"dfs": TaskResult(language="java", needs_review=True)}, reasons=[lacks])
    reasons = own_machine.excused(record, {"java": 'openjdk full version "17.0.9+9"'}).reasons
    assert reasons == [lacks, message("machine.lacks", tool="Java 17")]


@pytest.mark.parametrize(
    ("tool", "verdict", "said"),
    [
        (GCC, Verdict.TIME_LIMIT, []),
        (OLD_GCC, Verdict.PASSED, ["unset"]),
        (CLANG, Verdict.WRONG_ANSWER, ["overrun"]),
        (CLANG, Verdict.MEMORY_LIMIT, ["overrun", "limits"]),
        (MINGW, Verdict.PASSED, ["unset"]),
        (MINGW, Verdict.CRASHED, ["unset", "no-sanitizer"]),
    ],
)
def test_what_may_change_a_score_is_said_once(tool, verdict, said):
    task = TaskResult(language="c", cases=[CaseResult("maze", "basics", False, True, verdict)])
    remarks = own_machine.remarks(Record("graded", {"dfs": task, "bfs": task}), {"c": tool})
    assert [each.id for each in remarks] == [f"machine.{each}" for each in said]


def test_a_build_that_an_old_compiler_refuses_gets_no_score(tmp_path, open_sandbox, monkeypatch):
    installed = open_sandbox("namespaces").toolchain
    monkeypatch.setattr(sandboxes, "probe", lambda _: installed | {"c": OLD_GCC})
    write_files(tmp_path, {"dfs.c": UNKNOWN_NAME[0], "mazegrade.toml": "near_misses.tell_students = false"})
    checked = CliRunner().invoke(main, ["check", "dfs.c"])
    assert checked.exit_code == 3
    assert "gcc 11 does not build dfs.c" in " ".join(checked.stdout.split())
    assert "dfs.c:1" in checked.stdout
    graded = CliRunner().invoke(main, ["check", "dfs.c", "--format", "gradescope"])
    report = json.loads(graded.stdout)
    assert (graded.exit_code, "score" in report) == (3, False)
    assert "gcc 14" in report["output"]
