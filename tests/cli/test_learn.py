from pathlib import Path

import pytest
from click.testing import CliRunner
from helpers import HABITS, changed, sample, write_files

from grader.cli import main
from grader.course.settings import load_course
from grader.exercises.maze.description.loading import preset

BFS_SAMPLE = "4 5\ne 0 1 0 0\n1 0 0 0 1\n0 0 1 0 0\n1 0 0 1 x\n"
LENGTH = r"""
#include <stdio.h>
int n, m, far[12][12], queue[144], rear = 1, step[] = {0, 1, 0, -1, 0};
char maze[12][13];
int main(void) {
    if (scanf("%d %d", &n, &m) != 2 || n > 12 || m > 12) return 1;
    for (int r = 0; r < n; r++) scanf("%s", maze[r]);
    far[0][0] = 1;
    for (int front = 0; front < rear; front++)
        for (int d = 0; d < 4; d++) {
            int row = queue[front] / m, col = queue[front] % m, r = row + step[d], c = col + step[d + 1];
            if (r < 0 || c < 0 || r >= n || c >= m || maze[r][c] != '1' || far[r][c]) continue;
            far[r][c] = far[row][col] + 1;
            queue[rear++] = r * m + c;
        }
    printf("%d\n", far[n - 1][m - 1]);
}
"""
LENGTH_SAMPLE = "5 6\n101111\n101010\n101011\n111011\n100011\n"


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def description_in(path):
    [task] = load_course(Path(path)).tasks.values()
    return task.task.description


def test_a_solution_that_holds_its_maze_gets_full_marks_under_what_is_printed(any_sandbox):
    solution = HABITS / "maze-in-source" / "dfs.c"
    done = run("learn", solution, "--name", "Week3")
    Path("mazegrade.toml").write_bytes(done.stdout_bytes)
    learnt, handout = description_in("mazegrade.toml"), preset("dfs")
    assert (learnt.input.channels, learnt.search, learnt.output) == (("source",), handout.search, handout.output)
    for words in "Established:", "byte for byte", "Not seen:", "The largest size", "Assumed:":
        assert words in done.stdout
        assert words in done.stderr
    assert run("check", solution, "--task", "week3").exit_code == 0


def test_a_solution_that_never_ends_without_a_path_is_reported(any_sandbox):
    Path("in.txt").write_text(BFS_SAMPLE)
    code = changed(sample("never-gives-up/bfs.c"), "&n_cols);", "&n_cols); if (n_rows > 6) return 1;")
    Path("bfs.c").write_text(code, "utf-8")
    done = run("learn", "bfs.c", "in.txt")
    Path("mazegrade.toml").write_bytes(done.stdout_bytes)
    learnt = description_in("mazegrade.toml")
    assert "does not end when there is no path" in done.stderr
    assert learnt.input.always_solvable
    assert (learnt.output.step, learnt.search.marks_exit) == (preset("bfs").output.step, False)


def test_a_faulty_solution_gets_no_settings_but_a_small_maze(any_sandbox):
    Path("in.txt").write_text(LENGTH_SAMPLE)
    Path("faulty.c").write_text(changed(LENGTH, "c < 0 ||", "c < 0 || (r == 2 && c == 1) ||"))
    done = run("learn", "faulty.c", "in.txt")
    assert (done.exit_code, done.stdout) == (1, "")
    assert 'found = "{path_cells}\\n"' in done.stderr
    assert "The smallest maze found" in done.stderr


def test_init_starts_from_a_solution_and_keeps_it_from_students(any_sandbox):
    Path("in.txt").write_text(LENGTH_SAMPLE)
    Path("solution.c").write_text(LENGTH)
    assert run("init", "--source", "../grader", "--solution", "solution.c", "--sample", "in.txt").exit_code == 0
    published = description_in("template/mazegrade.toml")
    assert (published.output.found, published.input.largest) == ("{path_cells}\n", (12, 12))
    files = [each for each in Path("template").rglob("*") if each.is_file()]
    assert not any(b"far[" in each.read_bytes() or b"solution.c" in each.read_bytes() for each in files)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["learn", "template/a.c", "--name", "my task"], "a task's name"),
        (["learn", "in.txt"], "is not a C, C++, Java or Python source file"),
        (["learn", "empty"], "empty"),
        (["init", "--sample", "in.txt"], "give both"),
        (["init", "--solution", "template/a.c", "--preset", "bfs"], "not both"),
        (["init", "--solution", "template/a.c"], "would be published"),
    ],
)
def test_bad_usage_is_refused_before_anything_runs(arguments, cause):
    for folder in "template", "empty":
        Path(folder).mkdir()
    Path("template/a.c").write_text(LENGTH)
    Path("in.txt").write_text(LENGTH_SAMPLE)
    done = run(*arguments)
    assert (done.exit_code, cause in done.stderr) == (2, True)
    assert not Path("mazegrade.toml").exists()


HELD = r"""
#include <stdio.h>
char maze[6][7] = {"111111", "100001", "e01101", "100001", "10110x", "111111"};
int stack[400], top, step[] = {-6, -1, 6, 1};
int main(void) {
    for (stack[top++] = 12; top;) {
        int here = stack[--top];
        if (maze[here / 6][here % 6] == 'x') return !puts("out");
        maze[here / 6][here % 6] = '.';
        printf("%d %d\n", here / 6, here % 6);
        for (int d = 0; d < 4; d++) {
            int next = here + step[d];
            if (next >= 0 && next < 36 && maze[next / 6][next % 6] % 8 == 0) stack[top++] = next;
        }
    }
    puts("stuck");
}
"""


def test_a_search_is_established_by_a_solution_that_trusts_the_walls_round_its_maze(any_sandbox):
    Path("held.c").write_text(HELD)
    done = run("learn", "held.c")
    assert 'kind = "stack"' in done.stdout
    assert "search.kind" not in done.stderr


# Its order of directions changes from cell to cell.
ZIGZAG = r"""
#include <stdio.h>
int n, m;
char maze[12][13];
int go(int r, int c) {
    if (r < 0 || c < 0 || r >= n || c >= m || maze[r][c] != '1') return 0;
    maze[r][c] = '.';
    printf("(%d, %d)\n", r, c);
    int down = (r + c) % 2;
    if (r == n - 1 && c == m - 1) return 1;
    return go(r - down, c - !down) || go(r + down, c + !down) || go(r + !down, c + down) || go(r - !down, c - down);
}
int main(void) {
    if (scanf("%d %d", &n, &m) != 2 || n > 12 || m > 12) return 1;
    for (int r = 0; r < n; r++) scanf("%s", maze[r]);
    puts(go(0, 0) ? "out" : "stuck");
}
"""
REFUSALS = {
    "its own sample": (
        changed(LENGTH, "far[0][0] = 1;", "*(volatile int *) 0 = 1;"),
        LENGTH_SAMPLE,
        ["does not run on its own sample", "segmentation fault"],
    ),
    "no sample": (LENGTH, None, ["how the maze gets in", "give it a sample"]),
    "a maze that is ignored": (
        'int main(void) { puts("no such file"); }',
        LENGTH_SAMPLE,
        ["how the maze gets in", "prints the same", "no such file"],
    ),
    "openings": (
        changed(changed(HELD, "e01101", "001101"), "10110x", "101100"),
        None,
        ["how the maze gets in", "(2, 0) and (4, 5)"],
    ),
    "a stray cell": (changed(HELD, "e01101", "e011O1"), None, ["how the maze gets in", "'O' on line 3"]),
}


@pytest.mark.parametrize("name", REFUSALS)
def test_a_refusal_names_its_step_and_shows_no_description_that_fits_nothing(name, any_sandbox):
    code, typed, phrases = REFUSALS[name]
    Path("solution.c").write_text(code)
    Path("in.txt").write_text(typed or "")
    done = run("learn", "solution.c", *(["in.txt"] if typed else []))
    said = " ".join(done.stderr.split())
    assert (done.exit_code, done.stdout) == (1, "")
    assert [phrase for phrase in phrases if phrase not in said] == []
    assert "[task." not in said
    assert "at fault" not in said


def test_a_last_line_end_is_left_out_for_a_solution_that_counts_it(any_sandbox):
    Path("in.txt").write_text(LENGTH_SAMPLE.rstrip())
    Path("solution.c").write_text(changed(LENGTH, "far[0][0] = 1;", "far[0][0] = 1; if (getchar() != EOF) return 1;"))
    assert "final_newline = false" in run("learn", "solution.c", "in.txt").stdout


@pytest.mark.parametrize(
    ("code", "words"),
    [(changed(LENGTH, "far[n - 1][m - 1]);", "7 * far[n - 1][m - 1]);"), "No maze task fits"), (ZIGZAG, "search")],
    ids=["the output", "the search"],
)
def test_a_solution_that_is_not_understood_still_gives_a_task_with_our_mazes(code, words, any_sandbox):
    write_files(Path(), {"solution.c": code, "in.txt": LENGTH_SAMPLE, "wrong/maze.c": LENGTH})
    done = run("learn", "solution.c", "in.txt")
    assert (done.exit_code, words in done.stderr, "Lost:" in done.stdout) == (0, True, True)
    Path("mazegrade.toml").write_bytes(done.stdout_bytes)
    assert list(Path("tests/maze/hidden").glob("*.in"))
    assert [run("check", path).exit_code for path in ("solution.c", "wrong")] == [0, 1]


def test_init_sets_up_a_folder_of_tests_for_a_program_that_solves_no_maze(any_sandbox):
    code = "open('sum.txt', 'w').write(str(sum(map(int, open('in.txt').read().split()))))"
    write_files(Path(), {"add.py": code, "sample.txt": "1 2 3\n", "mine/add.py": code + "  # mine"})
    assert run("init", "course", "--source", "../g", "--solution", "add.py", "--sample", "sample.txt").exit_code == 0
    assert Path("course/template/tests/add/sample.out").read_text() == "6"
    assert "`sum.txt`" in Path("course/template/README.md").read_text("utf-8")
    assert run("check", "mine", "--config", "course/template/mazegrade.toml").exit_code == 0
    assert not any(code in path.read_text("utf-8") for path in Path("course/template").rglob("*.py"))
    assert run("suite", "answers", "--config", "course/mazegrade.toml").exit_code == 0
    assert Path("course/tests/add/sample.out").read_text() == "6"
