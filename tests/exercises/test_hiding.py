import unicodedata

import pytest
from helpers import write_files

from grader.course.settings import load_course
from grader.engine.hiding import is_hidden
from grader.exercises.io.case import IoCase
from grader.exercises.io.folder import files_of, read_cases
from grader.exercises.maze.suite.files import maze_files
from grader.grading.setup import load_setup
from grader.support.errors import InputError

HIDDEN = (
    "hidden/1, a/SECRET/1, Private/1, hIdDeN1, Hidden tests/1, hidden_tests/1, hiddentests/1, testHidden, 03-secret, "
    "a.private, secrets/1, bigSecretInput, PRIVATECASES/1, "
    "비공개/1, 비공개테스트1, 숨김/1, 숨은 테스트/1, 히든케이스, 비밀1"
)


@pytest.mark.parametrize("name", HIDDEN.split(", "))
def test_a_name_that_hides(name):
    assert is_hidden(name)
    assert is_hidden(unicodedata.normalize("NFD", name))


@pytest.mark.parametrize(
    "name", ["secretary", "SECRETARY/1", "privateer", "unhidden", "공개/1", "비밀번호", "숨은그림찾기"]
)
def test_a_name_that_does_not(name):
    assert not is_hidden(name)


def test_a_hidden_input_keeps_the_group_that_the_first_release_gave_it(tmp_path):
    write_files(tmp_path, {f"{name}.in": "1\n" for name in ["a", "secret/b", "hidden1", "big/private/c", "hidden/d"]})
    found = [(case.group, case.hidden) for case in read_cases(tmp_path, "cp949")]
    assert found == [("main", False), ("big", True), ("main", True), ("main", True), ("secret", True)]


@pytest.mark.parametrize(
    ("path", "task", "group", "hidden"),
    [
        ("dfs/search/a.maze", "dfs", "search", False),
        ("dfs/search/hidden-1.maze", "dfs", "search", True),
        ("dfs/Hidden/search/a.maze", "dfs", "search", True),
        ("dfs/secret/a.maze", "dfs", "secret", True),
        ("dfs_private/a.maze", "dfs", None, True),
        ("비공개/dfs/search/a.maze", "dfs", "search", True),
        ("secret-door/a.maze", "secret-door", None, False),
        ("secret-door/hidden/a.maze", "secret-door", None, True),
    ],
)
def test_a_hidden_folder_of_mazes_is_a_group_only_with_a_weight(tmp_path, path, task, group, hidden):
    write_files(tmp_path, {path: ""})
    assert list(maze_files(tmp_path, ["dfs", "secret-door"], ["secret"])) == [(task, group, tmp_path / path, hidden)]


def test_a_hidden_maze_counts_only_with_a_seed(tmp_path):
    write_files(tmp_path, {"test_mazes/dfs/hidden/exam.maze": "00\n00", "test_mazes/dfs/open.maze": "000\n000"})
    task = load_course(None).tasks["dfs"].task
    assert "exam" not in [case.name for case in task.cases(None)]
    assert [case.hidden for case in task.cases("seed") if case.name == "exam"] == [True]
    assert list(task.handout(None)) == ["test_mazes/dfs/open.maze"]
    assert "test_mazes/dfs/hidden/exam.maze" in task.handout("seed")


@pytest.mark.parametrize("settings", ['[task.sum]\ninputs = "{}"', 'tasks = ["dfs"]\nmazes.folder = "{}"'])
def test_a_class_is_not_graded_on_a_whole_folder_with_a_hidden_name(tmp_path, settings):
    tests = {"a.in": "1\n", "a.out": "1\n"} if "inputs" in settings else {"dfs/a.maze": "00\n00"}
    write_files(tmp_path / "Secret/t", tests)
    write_files(tmp_path, {"mazegrade.toml": settings.format("Secret/t")})
    with pytest.raises(InputError, match="Secret/t is named as if it were hidden"):
        load_setup(load_course(None))
    (tmp_path / "Secret").rename(tmp_path / "open")
    write_files(tmp_path, {"mazegrade.toml": settings.format("open/t")})
    assert load_setup(load_course(None)).suite.seed


def test_clutter_does_not_count_as_mazes(tmp_path):
    write_files(tmp_path, {f".git/{number}": "" for number in range(501)} | {"dfs/a.maze": ""})
    assert len(list(maze_files(tmp_path, ["dfs"]))) == 1


def test_a_stray_file_is_told_of_each_folder_once(tmp_path):
    write_files(tmp_path, {"test_mazes/notes.txt": ""})
    with pytest.raises(InputError, match=r"Move it into bfs/ or dfs/$"):
        load_course(None).tasks["dfs"].task.cases(None)


@pytest.mark.parametrize(
    "output", [b"7\n", b"\xc8\r\x000\n", b"working\r7\n", b"\xef\xbb\xbf7", "합\n".encode("cp949")]
)
def test_any_output_of_a_solution_is_read_back_the_same(tmp_path, output):
    write_files(tmp_path, files_of(IoCase("a.1", b"1\n", output), "cp949"))
    assert [case.expected for case in read_cases(tmp_path, "cp949")] == [output]
