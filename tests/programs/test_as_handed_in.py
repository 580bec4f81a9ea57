"""Right programs with awkward habits print the right answer."""

import pytest
from helpers import GOLDEN, PROGRAMS, changed, handout_hints

from grader.lms.download.folders import read_folder
from grader.programs.executable import BuildFailure
from grader.programs.finding.discovery import discover
from grader.programs.habits import console
from grader.sources.loading import read_sources

FOLDER = PROGRAMS / "as-handed-in"


def files_of(student):
    return read_folder(FOLDER / student).sources


def found(files, task="dfs"):
    return discover(read_sources(files, "cp949"), [], [task], {}, handout_hints())[task]


def habits_when_right(builder, files, task="dfs"):
    """The habits that were helped along. The answer must be the handout's."""
    maze, answer = ((GOLDEN / f"{task}-handout.{ending}").read_bytes() for ending in ("maze", "out"))

    def is_right(program):
        built = builder.build(program)
        [run] = builder.sandbox.run(built.files, [builder.job(built, maze, 1 << 20, {"maze.txt": maze}, {})])
        return run.output.split() == answer.split()

    program = console.best_way(found(files, task), is_right)
    assert is_right(program)
    return [(note.id, note.values["place"]) for note in console.notes(program)]


@pytest.mark.parametrize(
    "student",
    [
        *("exception-with-text", "java-delimiter", "java-short-main", "korean-function-name", "no-file-ending"),
        *("notebook", "replacement-character", "uninitialised-flag", "windows-locale", "windows-max"),
        "windows-printf-size",
    ],
)
def test_it_is_right_as_it_stands(any_builder, student):
    assert habits_when_right(any_builder, files_of(student)) == []


def test_a_header_that_fits_two_encodings_is_read_as_it_was_meant(grade):
    assert grade(files_of("cp949-header"), tasks=["bfs"]).score == 50


def test_two_scanners_are_right_at_a_console(any_builder):
    assert habits_when_right(any_builder, files_of("java-two-scanners")) == [("habit.two-readers", "Dfs.java:13")]


@pytest.mark.parametrize(
    ("name", "clearing", "habits"),
    [
        ("dfs.c", "rewind(stdin);", [("habit.clears-input", "dfs.c:14")]),
        ("dfs.c", "fflush(stdin);", [("habit.clears-input", "dfs.c:14")]),
        ("dfs.c", "fflush(stdin); getchar();", []),  # a console would break it
    ],
)
def test_a_console_is_imitated_only_if_that_helps(any_builder, name, clearing, habits):
    text = changed(files_of("rewind-stdin")["dfs.c"].decode(), "rewind(stdin);", clearing)
    assert habits_when_right(any_builder, {name: text.encode()}) == habits


def test_cin_and_scanf_are_right_together_at_a_console(any_builder):
    text = "#include <iostream>\n" + files_of("no-file-ending")["dfs"].decode()
    text = changed(text, 'scanf("%d %d", &R, &C);', "std::ios::sync_with_stdio(false); std::cin >> R >> C;")
    assert habits_when_right(any_builder, {"dfs.cpp": text.encode()}) == [("habit.mixed-streams", "dfs.cpp:14")]


def test_a_program_without_such_habits_is_not_run_for_them():
    program = found(files_of("no-file-ending"))
    assert console.best_way(program, pytest.fail) is program


def test_a_java_21_list_builds_or_names_what_is_newer(any_builder):
    built = any_builder.build(found(files_of("java-21-list")))
    assert not isinstance(built, BuildFailure) or built.lacks.id == "lacks.newer-name"


def test_code_for_a_driver_needs_review():
    review = found(files_of("no-main"))
    assert (review.reason.id, review.files) == ("review.no-start", ("MazeStack.java",))
