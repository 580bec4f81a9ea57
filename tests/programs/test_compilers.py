"""Each compiler is asked in words that it knows. `make matrix` runs the real ones."""

import pytest

from grader.languages.c_family import portability
from grader.languages.c_family.compilers import Compiler
from grader.programs.preparing import attempts
from grader.sources.languages import CPP, C
from grader.sources.program import Program
from grader.sources.source import Source

GCC, CLANG, MINGW = Compiler("gcc", 14, "Linux"), Compiler("clang", 17, "macOS"), Compiler("gcc", 6, "Windows")


@pytest.mark.parametrize(
    ("line", "compiler"),
    [
        ("gcc (Debian 14.2.0-19) 14.2.0", GCC),
        ("gcc (GCC) 8.5.0 20210514 (Red Hat 8.5.0-22)", ("gcc", 8, "Linux")),
        ("Apple clang version 17.0.0 (clang-1700.0.13.5), on macOS", CLANG),
        ("Apple LLVM version 10.0.1 (clang-1001.0.46.4), on macOS", ("clang", 10, "macOS")),
        ("gcc.exe (MinGW.org GCC-6.3.0-1) 6.3.0, on Windows", MINGW),
        ("g++.exe (Rev2, Built by MSYS2 project) 14.2.0, on Windows", ("gcc", 14, "Windows")),
        ("gcc (GCC) 12-win32, on Windows", ("gcc", 12, "Windows")),
    ],
)
def test_a_version_line_names_the_compiler(line, compiler):
    assert Compiler.of(line) == compiler


@pytest.mark.parametrize(
    ("version", "standards"), [(4, "11 ++14 ++14"), (7, "11 ++17 ++17"), (9, "17 ++17 ++2a"), (11, "17 ++17 ++2b")]
)
def test_an_old_gcc_gets_the_newest_standard_that_it_knows(version, standards):
    asked = [GCC._replace(version=version).spelling(f"-std=gnu{each}") for each in ("17", "++17", "++2b")]
    assert asked == [f"-std=gnu{each}" for each in standards.split()]


def test_the_flags_that_decide_a_grade():
    assert GCC.usual_flags(C) == ["-Wno-return-mismatch", "-Wno-declaration-missing-parameter-type"]
    assert GCC.usual_flags(CPP) == ["-fno-unreachable-traps"]
    assert GCC.filling_flags("zero") == ["-ftrivial-auto-var-init=zero"]
    older = GCC._replace(version=11)
    assert older.usual_flags(C) == older.usual_flags(CPP) == older.filling_flags("zero") == []


def test_only_gcc_on_linux_is_asked_for_strict_bounds():
    assert ["bounds-strict" in " ".join(each.sanitizing_flags(reports=True)) for each in (GCC, CLANG)] == [True, False]
    assert MINGW.sanitizing_flags(reports=True) == []


def plainest(files):
    sources = tuple(Source(name, text.encode()) for name, text in files.items())
    return next(
        attempts(Program(sources[0].language, sources, (sources[0].path,)), dict.fromkeys(["c", "cpp"], "gcc (GNU) 14"))
    )


def test_nothing_is_changed_for_the_graders_gcc():
    attempt = plainest({"미로.cpp": "#include <bits/stdc++.h>\nint main() { std::cin.sync(); fflush(stdin); }"})
    assert portability.fitted(attempt, GCC) == attempt


def test_clang_is_lent_the_gnu_header_only_when_it_is_wanted():
    wanting, plain = plainest({"a.cpp": "#include <bits/stdc++.h>"}), plainest({"a.cpp": "#include <vector>"})
    lent = portability.fitted(wanting, CLANG)
    assert b"#include <queue>" in lent.files[f"{lent.flags[-1]}/bits/stdc++.h"]
    assert portability.fitted(plain, CLANG) == plain


def test_mingw_is_asked_for_the_only_locale_that_it_has():
    attempt = plainest({"a.cpp": 'int main() { setlocale(0, ""); std::locale own(""); std::locale(""); }'})
    built = portability.fitted(attempt, MINGW).files["a.cpp"]
    assert b'setlocale(0, ""); std::locale own("C"); std::locale("C");' in built


def test_mingw_gets_ascii_names_that_lead_back_to_the_students():
    attempt = portability.fitted(plainest({"미로.c": '#include "큐.h"\nint main() {}', "큐.h": ""}), MINGW)
    own_names = {path: name for name, path in attempt.origins.items()}
    assert all(name.isascii() for name in attempt.files)
    assert attempt.units == [own_names["미로.c"]]
    assert f'#include "{own_names["큐.h"]}"'.encode() in attempt.files[own_names["미로.c"]]


@pytest.mark.parametrize(
    ("code", "keeps_stdin"),
    [("fflush(stdin);", False), ("fseek( stdin, 0, 2);", False), ('freopen("a", "r", stdin); rewind(stdin);', True)],
)
def test_mingw_may_rewind_a_file_but_not_throw_away_the_maze(code, keeps_stdin):
    attempt = plainest({"a.c": ""})
    attempt.files["a.c"] = code.encode()
    last_call = portability.fitted(attempt, MINGW).files["a.c"].rpartition(b"(")[2]
    assert (b"stdin" in last_call) == keeps_stdin
