"""Files as editors save them, and code in files whose names do not say so."""

import json

import pytest
from helpers import handout_hints, sample

from grader.lms.download.entries import Entry, Kind
from grader.lms.download.handin import gather
from grader.programs.finding.discovery import discover
from grader.sources.loading import other_readings, read_sources
from grader.sources.program import Program

DFS = sample("right-c/dfs.c")


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a.c": "// 탈출 실패".encode("cp949"), "b.h": '"큐"'.encode("cp949")}, ['"큐"']),
        ({"b.h": '"탈출 큐" // '.encode() + "탈출".encode("cp949")}, ['"탈출 큐" // Ż\ufffd\ufffd']),
        ({"b.h": "// 큐".encode("cp949")}, []),
        ({"b.h": '"큐 : " // 탈출'.encode("utf-8-sig")}, []),
        ({"b.h": '"미로"'.encode("utf-16")}, []),
    ],
)
def test_another_reading_is_offered_only_where_it_changes_the_program(files, expected):
    assert [other["b.h"].decode() for other in other_readings(files, "auto")] == expected


def test_only_characters_that_we_lost_make_a_file_garbled():
    files = {"a.c": "// \ufffd lost long ago".encode(), "b.c": b"// \xff\xff\xff here"}
    assert [source.is_garbled for source in read_sources(files, "cp949")] == [False, True]


def notebook(*cells):
    prose = {"cell_type": "markdown", "source": ["My answer"]}
    return json.dumps({"cells": [prose, *({"cell_type": "code", "source": [cell]} for cell in cells)]})


def found(files):
    """The language and path of the dfs program, the reason for a review, or None."""
    entries = [
        Entry(path, Kind.FILE, len(text), lambda write, t=text: write(t.encode())) for path, text in files.items()
    ]
    handin = gather(entries, None)
    each = discover(read_sources(handin.sources, "cp949"), handin.ignored, ["dfs"], {}, handout_hints())["dfs"]
    return f"{each.language.name} {each.path}" if isinstance(each, Program) else each and each.reason.id


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"dfs": DFS}, "c dfs"),
        ({"과제.txt": sample("right-cpp/dfs.cpp")}, "cpp 과제.txt"),
        ({"Dfs.java.txt": sample("right-java/Dfs.java")}, "java Dfs.java.txt"),
        ({"hw.ipynb": notebook("%matplotlib inline", sample("right-python/dfs.py"))}, "python hw.ipynb"),
        ({"dfs.txt": DFS + " ", "main.c": DFS}, "c main.c"),
        ({"hw.ipynb": "{not json"}, "review.not-source"),
        ({"dfs": "\0ELF"}, "review.not-source"),
        ({"Project1.sln": "", "x64/Project1.exe": ""}, "review.not-source"),
        ({"README": "I ran out of time.", "maze.txt": "0 1"}, None),
    ],
)
def test_code_is_found_whatever_its_file_is_called(files, expected):
    assert found(files) == expected


def test_a_notebook_runs_without_its_commands(grade):
    files = {"hw.ipynb": notebook("!pip install maze\n%time", sample("right-python/dfs.py"))}
    assert grade(files, tasks=["dfs"]).score == 50
