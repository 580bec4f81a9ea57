"""A fork of a started program may only confirm what a fresh process would give."""

import random

import pytest
from helpers import course_with, expected_of_samples

from grader.grading.finding import find_programs
from grader.languages.attempt import BuildMode
from grader.lms.download.folders import read_folder
from grader.programs.build import Builder
from grader.programs.executable import Executable
from grader.programs.limits import RunLimits
from grader.programs.shortcuts.forks import forked_runs
from grader.programs.shortcuts.running import run_all
from grader.sandbox.session import Sandbox
from grader.sources.languages import JAVA, language_of
from grader.sources.program import Program
from grader.sources.source import Source

INPUTS = [b"1\n", b"2 and more\n", b"3\n", b"4\n"]
REMEMBERING = {
    "main.c": """#include <stdio.h>
        int total;
        int main(void) {
            int n; scanf("%d", &n); total += n;
            printf("%d %d", total, fopen("left", "r") != NULL);
            fclose(fopen("left", "w"));
        }""",
    "main.py": """import os, sys
sys.total = getattr(sys, "total", 0) + int(sys.stdin.read(1))
print(sys.total, int(os.path.exists("left") or "LEFT" in os.environ), end="")
open("left", "w").close()
os.environ["LEFT"] = "1"
""",
}


@pytest.fixture
def builder(any_sandbox):
    with Sandbox(any_sandbox.backend) as sandbox:
        yield Builder(sandbox, any_sandbox.toolchain, RunLimits(memory_mb=64), has_many_programs=True)


def built_with_jobs(builder, name, text, mode=BuildMode.PLAIN):
    built = builder.build(Program(language_of(name), (Source(name, text.encode()),), (name,)), mode=mode)
    return built, [builder.job(built, each, 1000, {}, {}) for each in INPUTS]


def test_a_fork_and_a_fresh_process_agree_on_every_test_student(builder):
    course, dice, compared = course_with(), random.Random(26), 0
    for folder in expected_of_samples():
        for task, program in find_programs(course, read_folder(folder), {}).programs.items():
            if not isinstance(program, Program) or program.language is JAVA:
                continue
            if not isinstance(built := builder.build(program), Executable):
                continue
            cases = dice.sample(list(course.tasks[task].task.cases(None)), 5)
            jobs = [builder.job(built, case.input, case.output_limit, {"maze.txt": case.input}, {}) for case in cases]
            for job, forked in zip(jobs, forked_runs(builder, built, jobs), strict=True):
                if not (forked.limit or forked.errors or forked.status < 0):
                    [fresh] = builder.sandbox.run(built.files, [job])
                    assert (forked.output, forked.status) == (fresh.output, fresh.status), (folder.name, task)
                    compared += 1
    assert compared > 120


@pytest.mark.parametrize(
    ("name", "mode"), [("main.c", BuildMode.PLAIN), ("main.c", BuildMode.CHECK), ("main.py", BuildMode.PLAIN)]
)
def test_no_variable_file_or_input_passes_to_the_next_case(builder, name, mode):
    built, jobs = built_with_jobs(builder, name, REMEMBERING[name], mode)
    assert [run.output for run in forked_runs(builder, built, jobs)] == [b"1 0", b"2 0", b"3 0", b"4 0"]


def test_strings_hash_as_in_a_fresh_process(builder):
    built, jobs = built_with_jobs(builder, "main.py", "print(hash('maze'), list({'a', 'b', 'c'}))")
    assert {run.output for run in forked_runs(builder, built, jobs)} == {
        builder.sandbox.run(built.files, jobs[:1])[0].output
    }


def test_each_case_has_its_own_limits(builder):
    text = """import time
n = input()[0]
while n == "1" and time.process_time() < 5: pass
held = b"x" * (150 << 20) if n == "2" else time.sleep(0)
print("x" * 1500 if n == "3" else n)
"""
    built, jobs = built_with_jobs(builder, "main.py", text)
    fresh = builder.sandbox.run(built.files, jobs)
    runs = run_all(builder, built, jobs, lambda place, run: True)
    assert [(run.limit, run.status) for run in runs[:2]] == [(run.limit, run.status) for run in fresh[:2]]
    assert [runs[0].limit, runs[2].limit, runs[3].output] == ["cpu", "output", b"4\n"]


@pytest.mark.parametrize("later", ["# from typing import List", "import typing"])
def test_a_fork_has_no_module_that_a_fresh_process_would_lack(builder, later):
    built, jobs = built_with_jobs(builder, "main.py", f"import sys\nprint('typing' in sys.modules)\n{later}\n")
    assert [run.output for run in forked_runs(builder, built, jobs)] == [b"False\n"] * len(jobs)
