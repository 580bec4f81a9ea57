"""What a build and a run can be asked for."""

import pytest

from grader.languages.attempt import BuildMode
from grader.programs.build import Builder
from grader.programs.limits import RunLimits
from grader.sandbox.session import Sandbox
from grader.sources.program import Program
from grader.sources.source import Source

UNSET = """#include <stdio.h>
void litter(void) { volatile int junk[64]; for (int i = 0; i < 64; i++) junk[i] = 7; }
int search(void) {
    int found, steps = 0;
    while (steps < 9 && !found)
        if (++steps == getchar() - '0') found = 1;
    return steps;
}
int main(void) { litter(); printf("%d", search()); }
"""


@pytest.fixture(scope="module")
def builder(each_sandbox):
    with Sandbox(each_sandbox.backend) as sandbox:
        yield Builder(sandbox, each_sandbox.toolchain, RunLimits())


def program(name, text):
    source = Source(name, text.encode())
    return Program(source.language, (source,), (name,))


def run(builder, name, text, stdin=b"", mode=BuildMode.PLAIN, **options):
    built = builder.build(program(name, text), mode=mode)
    return builder.sandbox.run(built.files, [builder.job(built, stdin, 100, {}, {}, **options)])[0]


@pytest.mark.parametrize("name", ["a.c", "a.cpp"])
def test_an_unset_variable_is_zero_and_can_be_exposed(builder, name):
    assert run(builder, name, UNSET, b"333").output == b"3"
    assert run(builder, name, UNSET, b"333", BuildMode.EXPOSE).output == b"0"


def test_megabytes_of_input_arrive_and_may_be_left_unread(builder):
    given = b"0123456\n" * (1 << 19)
    assert run(builder, "a.py", "import sys\nprint(len(sys.stdin.read()))", given).output == b"4194304\n"
    assert run(builder, "a.py", "import os\nprint(input())\nos.close(0)", given).output == b"0123456\n"


def test_arguments_go_in_and_files_come_back_after_a_crash(builder):
    text = "import sys\nwith open(sys.argv[1], 'w') as f: f.write('path')\nopen('other', 'w')\n1 / 0"
    ended = run(builder, "a.py", text, arguments=["out.txt"], collect=["out.txt", "absent.txt"])
    assert (ended.files, ended.status, ended.limit) == ({"out.txt": b"path"}, 1, "")


def test_collected_files_keep_to_the_output_limit(builder):
    ended = run(builder, "a.py", "for name in 'ab': print('x' * 79, file=open(name, 'w'))", collect=["a", "b"])
    assert ([len(content) for content in ended.files.values()], ended.limit) == ([80, 20], "output")


def test_only_plain_files_of_the_working_folder_are_collected(builder):
    text = "import os\nopen('../outside', 'w')\nos.symlink('../outside', 'a')\nos.mkfifo('b')\nos.mkdir('c')"
    assert run(builder, "a.py", text, collect=["a", "b", "c", "../outside"]).files == {}
