"""The handouts' verdicts for answers in other layouts. The readers' own tests have many more layouts."""

from functools import cache
from itertools import pairwise, permutations

import pytest
from exercises.maze.outputs import judged, observe
from helpers import cases_of
from hypothesis import given
from hypothesis import strategies as st

from grader.exercises.maze.judging.verdicts import prints_the_same
from reference import bfs, dfs
from reference.views import direction

pytestmark = pytest.mark.slow

COURSES = {
    "default": {},
    "small": {"dfs": {"directions": ["E", "S", "W", "N"], "print_order": "exit-first"}, "bfs": {"queue_size": 5}},
    "phrases": {
        "dfs": {"phrases": {"heading": "Path found:", "columns": "", "no_path": "NO"}},
        "bfs": {
            "phrases": {"queue_label": "Not seen: ", "success": "OK", "failure": "NOT OK", "queue_full": "no room"}
        },
    },
}


@cache
def cases(task, course="default", large=False):
    every = cases_of(task, hidden=True, **COURSES[course])
    return [case for case in every if large or len(case.expected) < {"dfs": 2000, "bfs": 4000}[task]]


def misjudged(cases, program, due):
    """An exact output is always `passed`, so it stands for `wrong_format` here."""
    seen = {each.case: each.verdict.replace("passed", "wrong_format") for each in observe(cases, program)}
    return {case.name: verdict for case, verdict in seen.items() if verdict != due(case)}


def right_if(is_right):
    return lambda case: "wrong_format" if is_right(case) else "wrong_answer"


def picture(grid, gap=" ", signs=None):
    return "".join(gap.join(row).translate(str.maketrans(signs or {})) + "\n" for row in grid)


def bordered(maze):
    edge = "1" * (maze.cols + 2)
    return picture([edge, *(f"1{row}1" for row in maze.grid), edge])


def filled(template, maze, count):
    drawings = {"echo": maze.as_input(), "maze": picture(maze.grid), "bordered": bordered(maze)}
    prompts = "".join(f"Enter row {row}: " for row in range(maze.rows))
    return template.format(rows=maze.rows, cols=maze.cols, count=count, prompts=prompts, **drawings)


@cache
def path_of(case):
    return dfs.find_path(case.maze, dfs.Rules(directions=case.description.search.directions))


def dfs_program(
    top="", head="", cell="{r} {c}\n", gap="", tail="", none="No path\n", base=1, backwards=False, path=path_of
):
    def program(case):
        cells = path(case)[:: -1 if backwards else 1]
        ways = [*(direction(*step) for step in pairwise(cells)), ""]
        body = gap.join(
            cell.format(r=r + base, c=c + base, n=n + 1, way=ways[n], d=len(ways[n] or ""))
            for n, (r, c) in enumerate(cells)
        )
        before, after = (filled(text, case.maze, len(cells)) for text in (top + head, tail))
        return before + body + after if cells else filled(top + none, case.maze, 0)

    return program


DFS_LAYOUTS = {
    "bare": {},
    "all three": {"base": 0, "backwards": True, "cell": "({c}, {r})\n"},
    "col row": {"cell": "{c} {r}\n"},
    "counter": {"cell": "{n}. {r} {c}\n", "head": "No. row col\n"},
    "arrows": {"cell": "({r},{c})", "gap": "->", "head": "Path: ", "tail": " Solved\n"},
    "fused": {"cell": "{r}{c}\n"},
    "echo": {"top": "{echo}"},
}


@pytest.mark.parametrize("layout", DFS_LAYOUTS)
def test_a_path_in_another_layout(layout):
    program = dfs_program(**DFS_LAYOUTS[layout])
    for course in "default", "small":
        assert not misjudged(cases("dfs", course, course == "default"), program, right_if(bool)), course


@pytest.mark.parametrize("numbered", [False, True])
def test_a_table_of_marks_after_the_path(numbered):
    def program(case):
        marks = {cell: step if numbered else 1 for step, cell in enumerate(path_of(case), 1)}
        rows, cols = range(-1, case.maze.rows + 1), range(-1, case.maze.cols + 1)
        return dfs_program()(case) + picture([str(marks.get((row, col), 0)) for col in cols] for row in rows)

    assert not misjudged(cases("dfs"), program, right_if(bool))


def test_a_log_of_a_failed_search_is_no_path():
    assert not misjudged(cases("dfs"), dfs_program(none="push (1, 1)\npop (1, 1)\nNo path\n"), right_if(bool))
    denied = dfs_program(cell="visit ({r}, {c})\n", tail="No path\n")
    assert not misjudged(cases("dfs"), denied, right_if(lambda case: not case.has_path))


@pytest.mark.parametrize("layout", ["bare", "all three", "col row", "counter", "fused", "echo"])
def test_another_legal_path(layout):
    @cache
    def other(case):
        return dfs.find_path(case.maze, dfs.Rules(directions=("S", "SW", "W", "NW", "N", "NE", "E", "SE")))

    def due(case):
        return "wrong_format" if other(case) == path_of(case) else "other_order"

    assert not misjudged(cases("dfs"), dfs_program(**DFS_LAYOUTS[layout], path=other), due)


WRONG_PATHS = {
    "no entrance": lambda path: path[1:] or path,
    "no exit": lambda path: path[:-1],
    "exit twice": lambda path: path + path[-1:],
    "past the exit": lambda path: path + [(row, col + 1) for row, col in path[-1:]],
    "steps back": lambda path: path[:2] + path,
    "outside": lambda path: path[:1] + [(70, 70)] * bool(path) + path[1:],
}


@pytest.mark.parametrize("layout", DFS_LAYOUTS)
def test_a_wrong_path_in_any_layout(layout):
    mazes = [case for case in cases("dfs") if case.has_path and len(case.path) < 25]
    for name, spoil in WRONG_PATHS.items():
        program = dfs_program(**DFS_LAYOUTS[layout], path=lambda case, spoil=spoil: spoil(path_of(case)))
        assert not misjudged(mazes, program, lambda _: "wrong_answer"), name


@pytest.mark.parametrize(
    "denial", ["no path found!!", "No path", "경로 없음", "실패", "You cannot get out", "found: 0"]
)
def test_a_path_followed_by_a_denial(denial):
    for layout in "bare", "arrows", "echo":
        program = dfs_program(**DFS_LAYOUTS[layout] | {"tail": f"\n{denial}\n", "none": denial})
        assert not misjudged(cases("dfs"), program, right_if(lambda case: not case.has_path))


@pytest.mark.parametrize(
    "none",
    [
        "",
        "< Path >\nrow col\n",
        "Stack is empty\n",
        "스택이 비어 있습니다\n",
        "Path found\n",
        "Success or failure\n",
        "성공 실패\n",
        "Solved!\nno path found!!\n",
        "1 1\nno path found!!\n",
        "1 1\n{rows} {cols}\nno path found!!\n",
        "Enter the maze (1: cannot pass): ",
    ],
)
def test_no_path_must_be_said_plainly(none):
    def program(case):
        return case.expected.decode() if case.has_path else filled(none, case.maze, 0)

    assert not misjudged(cases("dfs"), program, right_if(lambda case: case.has_path))


def test_a_log_of_the_search_is_a_remark_but_a_second_path_is_not():
    def after(first):
        return lambda case: dfs_program(cell=first, none="")(case) + dfs_program()(case)

    mazes = [case for case in cases("dfs") if len(case.path) > 2]
    assert not misjudged(mazes, after("push ({r}, {c})\n"), right_if(bool))
    assert not misjudged(mazes, after("maybe ({c}, {r})\n"), lambda _: "wrong_answer")


def test_unknown_words_are_learnt_from_a_program_that_misses_some_paths():
    program = dfs_program(none="Dommage\n", path=lambda case: path_of(case) * (case.maze.rows != 7))
    assert not misjudged(cases("dfs"), program, right_if(lambda each: each.maze.rows != 7 or not each.has_path))


@cache
def steps_of(case, order=None):
    search = case.description.search
    return list(bfs.steps(case.maze, bfs.Rules(order or search.directions, search.slots)))


def bfs_program(
    top="",
    step="{grid}Queue: {queue}\n",
    cell="({r}, {c})",
    gap=" ",
    empty="",
    spacing=" ",
    signs=None,
    base=0,
    full="Queue is full, cannot insert\n",
    yes="Success\n",
    no="Failed\n",
    steps=steps_of,
):
    def program(case):
        text, trace = filled(top, case.maze, 0), steps(case)
        for n, each in enumerate(trace, 1):
            queue = gap.join(cell.format(r=r + base, c=c + base) for r, c in each.waiting) or empty
            grid = picture(each.grid, spacing, signs)
            text += step.format(grid=grid, queue=queue, n=n, size=len(each.waiting), at=each.cell) + full * each.lost
        ending = yes if trace and trace[-1].cell == case.maze.exit else no
        return None if ending is None else text + filled(ending, case.maze, len(trace))

    return program


BFS_LAYOUTS = {
    "english": {},
    "from 1": {"base": 1},
    "above": {"step": "--- {n} ---\nQueue: {queue}\n{grid}", "no": "The queue is empty. No way out\n"},
}


@pytest.mark.parametrize("layout", BFS_LAYOUTS)
def test_a_search_in_another_layout(layout):
    for course in "default", "small":
        large = layout == "english"
        assert not misjudged(cases("bfs", course, large), bfs_program(**BFS_LAYOUTS[layout]), right_if(bool))


@pytest.mark.parametrize("task", ["dfs", "bfs"])
@pytest.mark.parametrize("course", COURSES)
def test_a_courses_own_phrases_after_a_title(task, course):
    assert not misjudged(cases(task, course), lambda case: f"Now look\n{case.expected.decode()}", right_if(bool))


@pytest.mark.parametrize("course", ["default", "small"])
def test_every_neighbour_order(course):
    for order in permutations("NSWE"):

        def due(case, order=order):
            ours, theirs = ([step[:3] for step in steps_of(case, each)] for each in (None, order))
            return "wrong_format" if ours == theirs else "other_order"

        program = bfs_program(steps=lambda case, order=order: steps_of(case, order))
        assert not misjudged(cases("bfs", course), program, due), order


def marking_on_dequeue(case):
    grid, queue, steps = list(case.maze.grid), [case.maze.entrance], []
    while queue and len(steps) < 60 and not (steps and steps[-1].cell == case.maze.exit):
        row, col = cell = queue.pop(0)
        steps.append(bfs.Step(cell, tuple(queue), tuple(bfs.drawn(grid.copy(), cell, "m"))))
        if grid[row][col] == "0":
            bfs.drawn(grid, cell, ".")
        queue += [(r, c) for r, c in case.maze.neighbours(cell, "NSWE") if grid[r][c] in "0x"]
    return steps


def each_step(change):
    return lambda case: [step._replace(**change(step)) for step in steps_of(case)]


WRONG_SEARCHES = {
    "marks on dequeue": marking_on_dequeue,
    "no last step": lambda case: steps_of(case)[:-1],
    "last step twice": lambda case: steps_of(case) + steps_of(case)[-1:],
    "current still queued": each_step(lambda step: {"waiting": (step.cell, *step.waiting)}),
    "queue backwards": each_step(lambda step: {"waiting": step.waiting[::-1]}),
    "queue cut short": each_step(lambda step: {"waiting": step.waiting[:-1]}),
    "no marks": each_step(lambda step: {"grid": tuple(row.replace(".", "0") for row in step.grid)}),
}


@pytest.mark.parametrize("layout", BFS_LAYOUTS)
def test_a_wrong_search_in_any_layout(layout):
    for name, steps in WRONG_SEARCHES.items():
        mazes = [each for each in cases("bfs") if len(each.expected) < 1500 and steps(each) != steps_of(each)]
        assert not misjudged(mazes, bfs_program(**BFS_LAYOUTS[layout], steps=steps), lambda _: "wrong_answer"), name


def test_a_row_too_many_is_a_wrong_grid():
    program = bfs_program(steps=each_step(lambda step: {"grid": (*step.grid, "0" * len(step.grid[0]))}))
    assert not misjudged([each for each in cases("bfs") if each.maze.cols > 2], program, lambda _: "wrong_answer")


@pytest.mark.parametrize(
    ("layout", "with_path", "without"),
    [
        ({"yes": "", "no": ""}, "wrong_answer", "wrong_answer"),
        ({"yes": "Bye\n", "no": "Bye\n"}, "wrong_answer", "wrong_answer"),
        ({"yes": "Failed\n", "no": "Success\n"}, "wrong_answer", "wrong_answer"),
        ({"yes": "Success / fail\n", "no": "성공 실패\n"}, "wrong_answer", "wrong_answer"),
        ({"yes": "미로 탈출 성공!\n탈출 실패\n"}, "wrong_answer", "wrong_format"),
        ({"step": "탈출 실패\n{grid}Queue: {queue}\n"}, "wrong_answer", "wrong_format"),
        ({"top": "미로 탈출 성공!\n"}, "wrong_format", "wrong_answer"),
        ({"no": "Success\n"}, "wrong_format", "wrong_answer"),
        ({"no": "큐가 공백상태입니다\n"}, "wrong_format", "wrong_answer"),
        ({"no": "", "empty": "없음"}, "wrong_format", "wrong_answer"),
        ({"step": "\n{grid}\n큐 : {queue}\n", "yes": "미로 탈출 성공!", "no": ""}, "wrong_format", "wrong_answer"),
        ({"yes": "", "no": None}, "wrong_answer", "time_limit"),
        ({"yes": "Press any key to exit\n", "no": None}, "wrong_answer", "time_limit"),
        ({"yes": "완료\n", "no": None}, "wrong_format", "time_limit"),
        ({"step": "{grid}Queue: {queue}\nQueue: {at}\n"}, "wrong_answer", "wrong_answer"),
    ],
)
def test_outcomes_and_hedging(layout, with_path, without):
    assert not misjudged(cases("bfs"), bfs_program(**layout), lambda each: with_path if each.has_path else without)


def test_one_answer_for_every_maze_is_noticed_behind_an_echo():
    mazes = cases("dfs")
    assert prints_the_same(observe(mazes, dfs_program(top="{echo}", path=lambda _: path_of(mazes[1]))))
    assert not prints_the_same(observe(mazes, dfs_program(top="{echo}")))


SCRAPS = [
    *"01emx.2-(),:[] \n\n\0²٣İ",
    "1 1\n",
    "0 0\n",
    "m x\n",
    "큐 : ",
    "queue",
    "no path",
    "입력",
    "9" * 30,
    "\x1b[",
]


@given(st.data())
def test_damaged_output_never_raises(data):
    case = data.draw(st.sampled_from([each for task in ("dfs", "bfs") for each in cases(task)]))
    text = case.expected.decode()
    start, end = sorted(data.draw(st.integers(0, len(text))) for _ in range(2))
    junk = data.draw(st.text() | st.lists(st.sampled_from(SCRAPS), max_size=60).map("".join))
    for output in junk, text[:start] + junk + text[end:]:
        judge, [seen] = judged([case], lambda _, output=output: output)
        assert judge.result(seen).verdict == seen.verdict
