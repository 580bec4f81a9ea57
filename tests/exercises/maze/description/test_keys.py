"""Each key changes what a task gives, asks for or accepts, and one that cannot is refused."""

import random
import tomllib

import pytest
from exercises.maze.outputs import observe
from helpers import task_with

from grader.course.task_tables import mistakes_in_tasks

DRAWN = """
input = { largest = [6, 6], symbols = { open = ".", wall = "#", entrance = "S", exit = "G" }, ends = "anywhere" }
search = { kind = "queue", directions = ["E", "S", "W", "N"] }
output = { found = "{grid}", not_found = "none\\n", symbols = { path = "*" } }
"""


def settings(change, base=DRAWN):
    def merged(table, changes):
        inner = {key: merged(table.get(key, {}), value) for key, value in changes.items() if isinstance(value, dict)}
        return table | changes | inner

    return {"task": {"t": merged(tomllib.loads(base), tomllib.loads(change))}}


def task_of(change):
    return task_with("t", **settings(change))


def solved(change, maze):
    return task_of(change).typed(maze).expected.decode()


def path_by_one_link(maze, directions, kind, parent):
    """The search of a program that keeps one parent link for each cell."""
    waiting, seen, links = [maze.entrance], set(), {}
    while waiting and maze.exit not in seen:
        cell = waiting.pop(0 if kind == "queue" else -1)
        seen.add(cell)
        for other in maze.neighbours(cell, directions):
            if other not in seen:
                waiting.append(other)
                links[other] = cell if parent == "last" else links.get(other, cell)
    path = [maze.exit] if maze.exit in seen else []
    while path and path[0] != maze.entrance:
        path.insert(0, links[path[0]])
    return tuple(path)


@pytest.mark.parametrize(
    ("kind", "key", "parent"),
    [
        ("queue", "own", "first"),
        ("queue", "first", "first"),
        ("queue", "last", "last"),
        ("stack", "own", "last"),
        ("stack", "first", "first"),
        ("stack", "last", "last"),
    ],
)
def test_the_parent_that_counts(kind, key, parent):
    task, chance = task_of(f"search = {{ kind = '{kind}', marks = 'on-take', parent = '{key}' }}"), random.Random(1)
    for _ in range(30):
        cells = chance.sample("SG###" + "." * 11, 16)
        case = task.typed("/".join("".join(cells[at : at + 4]) for at in range(0, 16, 4)))
        assert case.path == path_by_one_link(case.maze, "ESWN", kind, parent)


def test_the_input_may_lack_its_last_line_end():
    assert task_of("input.final_newline = false").typed("S./.G").input == b"2 2\nS.\n.G"


@pytest.mark.parametrize("accept", ["exact", "shortest"])
@pytest.mark.parametrize("mark", "2 #")
def test_marks_off_the_path_may_be_free(accept, mark):
    cases = task_of(f"output = {{ free_marks = true, accept = '{accept}' }}").catalogue.cases(None)

    def marking(case):
        return case.expected.decode().replace(".", mark, 3)

    assert {seen.verdict for seen in observe(cases, marking)} == {"passed"}


@pytest.mark.parametrize(
    ("printed", "verdict"),
    [
        ("S**\n.#G\n", "passed"),
        ("S**\nv#G\n", "passed"),
        ("S**\n*#G\n", "wrong_answer"),
        ("Sv*\nv#G\n", "wrong_answer"),
        ("S**\nvvG\n", "wrong_answer"),
        ("S * *\nv # G\n", "wrong_format"),
    ],
)
def test_only_the_cells_off_the_path_are_free(printed, verdict):
    [seen] = observe([task_of("output.free_marks = true").typed("S../.#G")], lambda _: printed)
    assert seen.verdict == verdict


NUMBERED = "[output]\nfound = '{step_numbers}'\nnumbers_from = 1\nsymbols.path = ''\n"


@pytest.mark.parametrize(
    ("change", "printed"),
    [
        ("", "1 2 3 \n"),
        ("number = '|{}'\nrow = '{}|'\nsymbols.exit = 'G'", "|1|2|G|\n"),
        ("number = '{}'\nrow = '[{}]'\nbetween_squares = ', '", "[1, 2, 3]\n"),
        ("numbers_cover = []", "S 2 G \n"),
        ("start = '{grid}'\nrow = '[{}]'\nsymbols.exit = 'F'", "[S.F]\n1 2 3 \n"),
    ],
)
def test_a_grid_of_numbers_takes_the_style_of_a_grid(change, printed):
    assert solved(NUMBERED + change, "S.G") == printed


@pytest.mark.parametrize(
    ("maze", "printed"), [("###/#S#/###", "none\n"), ("#S#/#.#/###", "none\n"), ("###/#S./###", "###\n#S*\n###\n")]
)
def test_a_maze_with_no_opening_has_no_path(maze, printed):
    case = task_of("input = { ends = 'edge', symbols.exit = '' }").typed(maze)
    assert case.expected.decode() == printed
    [seen] = observe([case], lambda _: "none\n")
    assert seen.verdict == ("wrong_answer" if case.has_path else "passed")


def test_an_entrance_in_the_edge_is_no_exit():
    change = "[input]\nends = 'edge'\nsymbols = { entrance = '', exit = '' }\n"
    change += 'text = "{entrance_row} {entrance_col}\\n{grid}"'
    assert solved(change, "0 1\n#.#\n#..\n###\n") == "#*#\n#**\n###\n"


@pytest.mark.parametrize(
    "change",
    [
        "input.file = 'in.txt'",
        "input.count_from = 1",
        "search.parent = 'last'",
        "output.exit_step = false",
        "output.between = ' '",
        "output.cell = '{row} {col}'",
        "output.newest_first = true",
        "output.numbers_from = 1",
        "output.symbols.current = 'm'",
        "output.marks_cover = ['exit']",
        "output.moves = { N = 'U' }",
    ],
)
def test_a_key_that_has_no_effect_is_refused(change):
    [refusal] = mistakes_in_tasks(settings(change))
    assert refusal.startswith(f"task.t.{change.split()[0]}: it has no effect without")


def test_a_default_or_a_presets_key_may_go_unused():
    change = "output = { found = '{path_moves}', newest_first = false }"
    assert not list(mistakes_in_tasks(settings(change, base="preset = 'dfs'")))
