"""At a terminal, `check` gives up early on a program that hangs, and says just what it saw."""

from helpers import changed, mazegrade, sample, write_files

RIGHT = sample("right-c/dfs.c")
START = "    int rows, cols;\n"
SPIN = "    while (clock() < %s * CLOCKS_PER_SEC) {}\n"


def checked(tmp_path, seconds):
    slow = "#include <time.h>\n" + changed(RIGHT, START, START + SPIN % seconds)
    write_files(tmp_path, {"work/dfs.c": slow, "mazegrade.toml": "[limits]\ncpu_seconds = 0.25\n"})
    return " ".join(mazegrade("check", "work/dfs.c", "--verbose").stdout.split())


def test_one_test_gets_the_whole_limit(tmp_path, any_sandbox):
    said = checked(tmp_path, 3)
    assert said.count("The program was still computing at the limit") == 2  # in the list, and as the example
    assert "still running on 4 others after a fifth of the limit" in said


def test_a_program_that_is_only_slow_passes(tmp_path, any_sandbox):
    assert "50 of 50 points" in checked(tmp_path, 0.07)


def test_a_line_is_named_by_its_path_from_here(tmp_path, any_sandbox):
    write_files(tmp_path, {"work/dfs.c": changed(RIGHT, START, START + "    oops;\n")})
    assert "\nwork/dfs.c:" in mazegrade("check", "work/dfs.c").stdout
