import pytest
from helpers import write_files

from grader.course.settings import load_course
from grader.exercises.io.folder import read_cases
from grader.grading.suite import course_suite
from grader.support.errors import InputError


def test_folders_are_groups_and_hide_what_is_under_them(tmp_path):
    names = ["a", "big/b", "big/more/c", "big/Hidden/d", "hidden/big/e", "hidden/f"]
    write_files(tmp_path, {f"{name}.in": "1\n" for name in names} | {"notes.md": "", "._a.in": "", "__MACOSX/a.in": ""})
    found = {each.name[-1]: (each.group, each.hidden) for each in read_cases(tmp_path, "cp949")}
    public = {"a": ("main", False), "b": ("big", False), "c": ("big", False)}
    assert found == public | {"d": ("big", True), "e": ("big", True), "f": ("main", True)}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    write_files(tmp_path, {"One.IN": "사과 3\r\n4\r\n".encode(encoding), "one.out": "합계 7\r\n".encode(encoding)})
    [case] = read_cases(tmp_path, "cp949")
    assert (case.name, case.input.decode(), case.expected.decode()) == ("One", "사과 3\n4\n", "합계 7\n")


@pytest.mark.parametrize(
    ("files", "keys", "words"),
    [
        ({}, "", "task.sum.inputs: .* is not a folder"),
        ({"t/a.txt": ""}, "", "holds no .in file"),
        ({"t/a.in": "1"}, "", "a.in has no .out beside it, and the task names no solution"),
        ({"t/a.in": "", "t/a.out": "", "t/b.out": ""}, "", "b.out has no .in file"),
        ({"t/a.in": "", "t/b.in.txt": ""}, "", "Take .txt off"),
        ({"t/a.in": b"\xff\x81\xff", "t/a.out": ""}, "", "a.in is not text"),
        ({"t/big/a.in": "", "t/big/a.out": ""}, "weights = { bgi = 1 }", "give every group a weight, or none: big"),
        ({}, "preset = 'dfs'", "task.sum.preset: a task that has `inputs` does not take it"),
        ({}, "tolerance = -1", "task.sum.tolerance: it must be at least 0"),
    ],
)
def test_a_mistake_is_named_before_anything_runs(tmp_path, files, keys, words):
    write_files(tmp_path, files | {"mazegrade.toml": f"[task.sum]\ninputs = 't'\n{keys}"})
    with pytest.raises(InputError, match=words):
        course_suite(load_course(None), hidden=True)


def test_a_task_that_is_not_set_needs_no_files_yet(tmp_path):
    write_files(tmp_path, {"mazegrade.toml": "tasks = ['dfs']\n[task.later]\ninputs = 'later'"})
    assert list(course_suite(load_course(None), hidden=False).course.tasks) == ["dfs"]
