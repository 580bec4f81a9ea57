"""What builds in Visual Studio builds here, with either compiler, and standard programs are left alone."""

import pytest
from helpers import PROGRAMS, changed, sample, suite_with

from grader.programs.build import Builder
from grader.programs.executable import BuildFailure, Executable
from grader.programs.finding.discovery import discover
from grader.sandbox.session import Sandbox
from grader.sources.recipe import Recipe
from grader.sources.source import Source

INPUT = b"q 7 word 9 abc3\ntwo parts\n"
STDIO = "#include <stdio.h>\n"
OK = 'printf("ok");'


def main(body=OK):
    return f"\nint main() {{ {body} return 0; }}\n"


@pytest.fixture(scope="module")
def builder(each_sandbox):
    with Sandbox(each_sandbox.backend) as sandbox:
        yield Builder(sandbox, each_sandbox.toolchain, suite_with().course.limits)


def build(builder, files):
    sources = [Source(path, text.encode()) for path, text in files.items()]
    program = discover(sources, [], ["dfs"], {"dfs": next(iter(files))}, {})["dfs"]
    return builder.build(program.with_recipe(Recipe(("maze.txt",))))


def output(builder, files):
    built = build(builder, files)
    assert isinstance(built, Executable), built.log
    [run] = builder.sandbox.run(built.files, [builder.job(built, INPUT, 4096, {"maze.txt": b"z 4"}, {})])
    assert (run.limit, run.errors, run.status >= 0) == ("", b"", True)
    return run.output.decode()


CONSOLE = (
    '#include "stdafx.h"\n#include <Windows.h>\n#include <conio.h>\n#pragma warning(disable:4996)\n'
    "void go(int x) { COORD at = {x, 0}; SetConsoleCursorPosition(GetStdHandle(STD_OUTPUT_HANDLE), at); }"
) + main(
    'system("cls"); go(1); Sleep(60000); _getch(); while (!kbhit()); system("PAUSE"); printf("o%c", getchar() - 6);'
)
OLD = STDIO + "struct P { int a; }; struct P f(int n) { if (n) return; } int g() { } void main() { f(1); g(); " + OK
KEYS = "int c = 0; while (c != '\\n') c = getchar(); do { c = getchar(); } while (c != '\\n');"
HABITS = {
    "console in C": {"a.c": CONSOLE},
    "console in C++": {"a.cpp": CONSOLE},
    "void main and missing values in C": {"a.c": OLD + "return; }"},
    "void main and missing values in C++": {"a.cpp": OLD + "return; }"},
    "no header in C": {"a.c": "main() { int *p = malloc(4); *p = later(1); " + OK + "} later(n) { return n; }"},
    "no header in C++": {"a.cpp": main('strlen("a"); ' + OK)},
    "loose pointers": {"a.c": STDIO + "void f(int **p) {}" + main("int a[2][2], n = NULL; f(a); " + OK)},
    "own bool": {"a.c": STDIO + "typedef enum { false, true } bool; int f();" + main(OK + "f(1);") + "int f(int a) {}"},
    "bool without its header": {"a.c": STDIO + main("bool b = true; " + OK)},
    "C in .cpp": {"a.cpp": "#include <stdlib.h>\ntypedef int bool;" + main("int *new = malloc(4); " + OK)},
    "C++ in .c": {"a.c": "#include <cstdio>\nstruct P {}; void f(P &p) {}" + main()},
    "letter case": {
        "a.c": '#include <Stdio.H>\n#include "Lib\\STACK.h"' + main("f();"),
        "lib/stack.h": f"f() {{{OK}}}",
    },
    "own precompiled header": {
        "a.cpp": '#include "stdafx.h"\nint _tmain(int argc, _TCHAR *argv[]) {' + OK + "}",
        "stdafx.h": '#pragma once\n#include "targetver.h"\n#include <stdio.h>\n#include <tchar.h>\n',
        "stdafx.cpp": '#include "stdafx.h"\n',
        "targetver.h": "#include <SDKDDKVer.h>\n",
    },
    "Unix names": {"a.c": "#include <string.h>\n#include <math.h>\nint index, y1; void getline() {}" + main()},
    "min and max": {"a.c": "#include <stdlib.h>" + main("if (max(1, 2) == 2 && min(1, 2) == 1) " + OK)},
    "C++14 names": {"a.cpp": "#include <array>\nusing namespace std;\nint size = 1;" + main("size++; " + OK)},
    "C++98 names": {
        "a.cpp": "#include <iostream>\nusing namespace std;\nstruct { int next; } move[8];"
        + main("move[0].next; " + OK)
    },
    "exceptions with text": {
        "a.cpp": '#include <string>\nstruct Full : std::exception { Full() : exception("k") {} };'
        + main(
            'try { throw std::exception("o"); } catch (std::exception &e) { printf(e.what()); }'
            "try { throw Full(); } catch (std::exception &e) { printf(e.what()); }"
        )
    },
    "a pause in a macro": {
        "a.c": STDIO
        + "#define WAIT while (getchar() != '\\n');\n#define Sleep(ms) usleep((ms) * 1000)"
        + main("WAIT WAIT WAIT Sleep(9000); " + OK)
    },
    "Java 25's main": {"A.java": 'class A { String s = "ok"; void main() { System.out.print(s); } }'},
    "header shared by two files": {
        "a.c": '#include "s.h"' + main("f(); one();"),
        "s.c": '#include "s.h"\nvoid f() { top = one(); ' + OK + "}",
        "s.h": STDIO + "int top;\nvoid f();\ninline int one() { return 1; }\n",
    },
    "stray file": {"a.cpp": STDIO + "struct S { void push() {} };" + main(), "old.c": "void push() { broken }"},
    "Python console": {
        "a.py": "import os, msvcrt\nos.system('cls')\nmsvcrt.getch()\nprint(end='ok')\nos.system('pause')"
    },
    "pauses in C": {
        "a.c": STDIO + main("for (int i = 0; i < 9; i++) { while (getchar() != '\\n'); usleep(900000); } " + KEYS + OK)
    },
    "pauses in C++": {
        "a.cpp": "#include <iostream>\n#include <thread>\nusing namespace std;\n"
        "struct K { void sleep(int); }; void K::sleep(int n) { this_thread::sleep_for(chrono::seconds(n)); }"
        + main("K k; k.sleep(9); for (int i = 0; i < 9; i++) while (cin.get() != '\\n') {} " + OK)
    },
    "pauses in Java": {
        "A.java": "class A { public static void main(String[] a) throws Exception { var in = new java.util.Scanner("
        "System.in); in.next(); in.nextLine(); String two = in.next(); in.nextLine(); in.nextLine(); in.next();"
        'new ProcessBuilder("cmd", "/c", "cls").inheritIO().start().waitFor();'
        'Thread.sleep(9000); if (two.equals("two")) System.out.print("ok"); } }'
    },
    "pauses in Python": {"a.py": "import time\nfor i in range(9): time.sleep(1); input()\nkey = input('ok')"},
    "Python coding line": {"a.py": "# -*- coding: cp949 -*-\nprint(end='ok' * len('큐'))"},
    "Java renamed, in a package": {
        "과제 1/김 (1).java": "package hw.one; public class 미로 { public static void main(String[] a) { U.f(); } }",
        "과제 1/U.java": 'package hw.one; class U { static void f() { System.out.print("ok"); } }',
    },
    "Korean path": {"새 폴더/소스 1.c": '#include "헤더.h"' + main(), "새 폴더/헤더.h": STDIO},
}
STANDARD = {
    "own functions": {"a.c": STDIO + "int max(int a) { return a; } void getch(int n) {} int Sleep;" + main()},
    "own macro": {"a.c": STDIO + "#define scanf_s scanf" + main('char c; int n; scanf_s("%c%d", &c, &n); ' + OK)},
    "members": {"a.cpp": STDIO + "struct K { int getch() { return 1; } void gets(int, int) {} int min; };" + main()},
    "own system": {"a.cpp": STDIO + "struct { void system(const char *) {" + OK + "} } k;" + main('k.system("cls");')},
    "a header named like the library's": {"a.c": STDIO + "#include <time.h>" + main("time_t t; " + OK), "Time.h": "?"},
    "a sleep's length with an effect": {"a.c": STDIO + main("int n = 0; usleep(n++); if (n == 1) " + OK)},
    "own sleep": {"a.c": STDIO + "int sleep(int n) { return n; }" + main("if (sleep(3) == 3) " + OK)},
    "own system function": {"a.py": "def system(text): print(end='ok')\nsystem('cls')"},
    "reading until an exception": {
        "a.py": "n = 0\ntry:\n    while n < 9: input(); n += 1\nexcept EOFError: print(end='ok' * (n == 2))"
    },
    "waiting for a thread": {
        "a.py": "import threading, time\nthreading.Timer(0.01, lambda: print(end='o')).start()\n"
        "time.sleep(0.5)\nprint(end='k')"
    },
    "a command in a string": {"a.c": STDIO + main("""if (sizeof "system('cls')" == 14) """ + OK)},
}


@pytest.mark.parametrize("name", HABITS | STANDARD)
def test_it_builds_and_runs(builder, name):
    assert output(builder, (HABITS | STANDARD)[name]) == "ok"


@pytest.mark.parametrize("name", ["a.c", "a.cpp"])
def test_the_secure_functions_behave(builder, name):
    text = (PROGRAMS / "habits" / "secure.c").read_text("utf-8")
    assert output(builder, {name: text}) == "q 7 word abc 3|two parts|twoparts 5 1|z 4 -12"


@pytest.mark.parametrize("name", ["a.c", "a.cpp"])
def test_the_other_families_behave(builder, name):
    text = (PROGRAMS / "habits" / "families.c").read_text("utf-8")
    assert output(builder, {name: text}) == "abc -1|DCBA 0|ff 1970|5000000000 %I64d|미로 7"


def test_wide_and_narrow_streams_mix(builder):
    body = 'std::wcout.imbue(std::locale("kor")); std::cout << "a"; std::wcout << L"큐" << 1; std::cout << "b";'
    assert output(builder, {"a.cpp": "#include <iostream>" + main(body)}) == "a큐1b"


BROKEN = {
    "after edits": ({"hw/a.cpp": '#include <Windows.h>\nvoid main() {\nsystem("cls"\n);\noops;\n}'}, "hw/a.cpp", 5),
    "in a header": ({"hw/a.c": '#include "S.H"' + main(""), "hw/s.h": "\nint a = oops;"}, "hw/s.h", 2),
    "in a stand-in's call": ({"a.cpp": STDIO + "int main() {\nfscanf_s(1.5, 2.5);\n}"}, "a.cpp", 3),
    "missing header": ({"a.c": '\n#include "Stack.h"' + main()}, "a.c", 2),
    "renamed Java": ({"x/kim_1.java": "public class A {\nint a = oops;\n}"}, "x/kim_1.java", 2),
    "Python": ({"x/a.py": "import b", "x/b.py": "\n\ndef f(:"}, "x/b.py", 3),
}


@pytest.mark.parametrize("name", BROKEN)
def test_an_error_points_at_the_students_line(builder, name):
    files, *place = BROKEN[name]
    failure = build(builder, files)
    assert isinstance(failure, BuildFailure)
    assert [[site.file, site.line] for site in failure.errors[:1]] == [place], failure.log


@pytest.mark.parametrize("encoding", ["cp949", "utf-8-sig", "utf-16"])
def test_a_source_is_read_in_any_windows_encoding(grade, encoding):
    text = changed(sample("right-c/bfs.c"), "\n", "\r\n")
    assert grade({"bfs.c": text.encode(encoding)}, tasks=["bfs"]).score == 50


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("dfs.c", "#include <unistd.h>\nint main() { for (int i = 0; i < 200; i++) { usleep(100000); } }"),
        ("dfs.c", "#include <unistd.h>\n#define LONG 20\nint main() { sleep(LONG); }"),
        ("dfs.py", "import time\nfor _ in range(200):\n    time.sleep(0.1)"),
        ("Dfs.java", "class Dfs { public static void main(String[] a) throws Exception { Thread.sleep(20000); } }"),
    ],
)
def test_sleeping_that_is_no_pause_between_steps_runs_out_of_time(grade, file, text):
    cases = grade({file: text}, tasks=["dfs"], limits={"wall_seconds": 0.1}).tasks["dfs"].cases
    assert {case.verdict for case in cases} == {"time_limit", "not_run"}


def test_a_popular_library_that_we_lack_is_for_a_person_to_judge(grade):
    student = grade({"dfs.py": "import numpy\nprint(numpy.zeros(2))"}, tasks=["dfs"])
    assert (student.score, [reason.id for reason in student.reasons]) == (None, ["lacks.library"])
