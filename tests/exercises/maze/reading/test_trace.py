"""A right search is read in any layout, and a wrong one is never read as right."""

from dataclasses import replace

import pytest
from exercises.maze.reading.printouts import FOUR, backtrack, filled, picture, readings, signed_mazes

from grader.exercises.maze.reading.parsed import Step, Wording
from grader.exercises.maze.reading.reader import Reader

WORDING = Wording(("미로 탈출 성공!",), ("탈출 실패",), waiting_label="큐 : ", full="더이상 삽입할 수 없습니다")
MAZES = signed_mazes()
SOLVABLE = [maze for maze in MAZES if backtrack(maze, FOUR)]
UNSOLVABLE = [maze for maze in MAZES if maze not in SOLVABLE]


def drawn(maze, signs):
    return tuple("".join(signs.get((r, c), sign) for c, sign in enumerate(row)) for r, row in enumerate(maze.grid))


def search(maze):
    queue, marks, steps = [maze.entrance], {}, []
    while queue and not (steps and steps[-1].cell == maze.exit):
        cell = queue.pop(0)
        steps.append(Step(cell, tuple(queue), drawn(maze, marks | {cell: "m"})))
        added = [other for other in maze.neighbours(cell, FOUR) if other not in (maze.entrance, *marks)]
        marks |= {other: "." for other in added if other != maze.exit}
        queue += added
    return steps


def textbook_search(maze):
    """It marks a cell as it takes it, and then draws the grid with no sign for that cell."""
    stack, marks, steps = [maze.entrance], {}, []
    while stack and maze.exit not in marks:
        cell = stack.pop()
        marks[cell] = "."
        stack += [other for other in maze.neighbours(cell, FOUR) if other not in marks]
        steps.append(Step(cell, tuple(stack), drawn(maze, marks)))
    return steps


def printing(
    top="",
    step="{grid}Queue: {queue}\n",
    cell="({r}, {c})",
    gap=" ",
    empty="",
    spacing=" ",
    signs=None,
    base=0,
    full="",
    yes="Success\n",
    no="Failed\n",
    steps=search,
):
    def program(maze):
        text, trace = filled(top, maze, 0), steps(maze)
        for n, each in enumerate(trace, 1):
            queue = gap.join(cell.format(r=r + base, c=c + base) for r, c in each.waiting) or empty
            grid = picture(each.grid, spacing, signs)
            text += step.format(grid=grid, queue=queue, n=n, size=len(each.waiting), at=each.cell) + full * (n == 2)
        ending = yes if trace and trace[-1].cell == maze.exit else no
        return None if ending is None else text + filled(ending, maze, len(trace))

    return program


def read_as_right(program, mazes=MAZES, wording=WORDING, steps=search):
    found = readings("trace", wording, mazes, program, FOUR)
    return [maze for maze, each in found.items() if each[:2] == (tuple(steps(maze)), {maze in SOLVABLE})]


LAYOUTS = {
    "english": {},
    "lost spaces": {"spacing": "", "cell": "({r},{c})", "gap": "", "step": "{grid}큐:{queue}\n", "no": "탈출실패"},
    "from 1": {"base": 1},
    "col row": {"cell": "<{c} {r}>"},
    "no brackets": {"cell": "{r},{c}", "step": "{grid}Q = [{queue}]\n"},
    "no label": {"step": "{grid}{queue}\n"},
    "unknown label": {"step": "Step {n}\n{grid}Current: {at}\nPending: {queue}\n", "yes": "Exit found at (4, 5)\n"},
    "python": {"step": "{grid}deque([{queue}])\n", "gap": ", "},
    "sizes": {"step": "{grid}Queue size: {size}\nQueue [{size}/100]: {queue}\n"},
    "indexes": {"step": "{grid}queue (front={n}, rear={size}): {queue}\n", "cell": "{r} {c}"},
    "cell per line": {"step": "{grid}대기열:\n{queue}\n", "gap": "\n", "empty": "(없음)"},
    "empty named": {"empty": "none", "no": "Queue is empty, no path\n"},
    "above": {"step": "--- {n} ---\nQueue: {queue}\n{grid}", "no": "The queue is empty. No way out\n"},
    "log": {"step": "dequeue {at}\n{grid}큐에서 꺼냄: {at}\n현재 큐: {queue}\nenqueue {at}\n"},
    "position": {"step": "{grid}Now {at}, queue after dequeue: {queue}\n"},
    "counter": {"step": "{n}\n{grid}Queue: {queue}\n"},
    "rules": {"step": "******\n{grid}*******\nQueue: {queue}\n"},
    "one line": {"step": "\n{grid}큐 : {queue} ", "full": "\n더이상 삽입할 수 없습니다\n", "yes": "미로 탈출!"},
    "prompt": {"top": "BFS with a queue\nEnter the size: {prompts}"},
    "korean prompt": {"top": "미로를 입력하세요: ", "yes": "출구에 도착했습니다", "no": "출구를 찾을 수 없습니다"},
    "echo": {"top": "{echo}"},
    "unknown prompt": {"top": "Homework 4\nSize? Maze? "},
    "first state": {"top": "{maze}Queue: (0, 0)\n"},
    "recap": {"yes": "Solved\n{maze}Cells not visited: 3\n", "no": "{maze}Not solved\n"},
    "signs": {"signs": {"1": "■", "0": "□", ".": "*", "m": "@"}},
    "letters": {"signs": {"e": "S", "x": "G", "m": "M", ".": "2"}},
    "unknown words": {"yes": "Bravo\nBye\n", "no": "Dommage\nBye\n"},
    "done": {"yes": "완료\n", "no": "Dead end reached, no exit\n"},
    "full": {"full": "Queue is full, cannot insert\n"},
    "blanks": {"signs": {"0": " ", "1": "#"}, "step": "\n{grid}\nQueue: {queue}\n"},
    "wide glyphs": {"signs": {"0": "  ", "1": "■", ".": "·", "e": "○", "x": "☆", "m": "●"}, "spacing": ""},
    "dashes": {"signs": {"0": "-"}},
    "dots for floors": {"signs": {"0": ".", "1": "#", ".": "o"}},
    "echo in other glyphs": {"top": "{glyphs}"},
    "no label, above": {"step": "{queue}\n{grid}"},
    "bare flag": {"yes": "1\n", "no": "0\n"},
    "negative remark": {"yes": "Success\nNo animals were harmed\n"},
    "a stack's name": {"step": "{grid}현재 스택: {queue}\n"},
}


def each_step(change):
    return lambda maze: [step._replace(**change(step)) for step in search(maze)]


WRONG_SEARCHES = {
    "no last step": lambda maze: search(maze)[:-1],
    "last step twice": lambda maze: search(maze) + search(maze)[-1:],
    "current still queued": each_step(lambda step: {"waiting": (step.cell, *step.waiting)}),
    "queue backwards": each_step(lambda step: {"waiting": step.waiting[::-1]}),
    "queue cut short": each_step(lambda step: {"waiting": step.waiting[:-1]}),
    "no marks": each_step(lambda step: {"grid": tuple(row.replace(".", "0") for row in step.grid)}),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.slow
def test_a_search_in_another_layout(layout):
    assert read_as_right(printing(**LAYOUTS[layout])) == MAZES


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.slow
def test_a_wrong_search_in_any_layout(layout):
    for name, steps in WRONG_SEARCHES.items():
        mazes = [maze for maze in MAZES if 1 < len(search(maze)) < 9 and steps(maze) != search(maze)][-3:]
        assert not read_as_right(printing(**LAYOUTS[layout], steps=steps), mazes), name


def test_a_wrong_step_is_read_as_it_was_printed():
    through_a_wall = each_step(lambda step: {"grid": tuple(row.replace("1", ".", 1) for row in step.grid)})
    assert read_as_right(printing(steps=through_a_wall), steps=through_a_wall) == MAZES


def test_a_row_too_many_is_no_right_grid():
    program = printing(steps=each_step(lambda step: {"grid": (*step.grid, "0" * len(step.grid[0]))}))
    assert not read_as_right(program, [maze for maze in MAZES if maze.cols > 2])


@pytest.mark.parametrize(
    ("layout", "with_path", "without"),
    [
        ({"yes": "", "no": ""}, False, False),
        ({"yes": "Bye\n", "no": "Bye\n"}, False, False),
        ({"yes": "Failed\n", "no": "Success\n"}, False, False),
        ({"yes": "Success / fail\n", "no": "성공 실패\n"}, False, False),
        ({"yes": "미로 탈출 성공!\n탈출 실패\n"}, False, True),
        ({"step": "탈출 실패\n{grid}Queue: {queue}\n"}, False, True),
        ({"top": "미로 탈출 성공!\n"}, True, False),
        ({"no": "Success\n"}, True, False),
        ({"no": "큐가 공백상태입니다\n"}, True, False),
        ({"no": "", "empty": "없음"}, True, False),
        ({"step": "\n{grid}\n큐 : {queue}\n", "yes": "미로 탈출 성공!", "no": ""}, True, False),
        ({"yes": "", "no": None}, False, False),
        ({"yes": "Press any key to exit\n", "no": None}, False, False),
        ({"yes": "완료\n", "no": None}, True, False),
        ({"step": "{grid}Queue: {queue}\nQueue: {at}\n"}, False, False),
    ],
)
def test_outcomes_and_hedging(layout, with_path, without):
    assert set(read_as_right(printing(**layout))) == set(SOLVABLE * with_path + UNSOLVABLE * without)


def test_a_courses_own_phrases():
    wording = Wording(("OK",), ("NOT OK",), waiting_label="Not seen: ", full="no room")
    program = printing(top="Now look\n", step="{grid}Not seen: {queue}\n", full="no room\n", yes="OK", no="NOT OK")
    assert read_as_right(program, wording=wording) == MAZES


def test_a_courses_own_signs_and_counting():
    signs = {"0": " ", "1": "#", "e": "S", "x": "F", ".": "x", "m": "1"}
    wording = replace(WORDING, signs=signs, count_from=1)
    assert read_as_right(printing(signs=signs, spacing="", base=1), wording=wording) == MAZES


@pytest.mark.parametrize(
    ("views", "layout"),
    [
        ({"grid"}, {"step": "{grid}\n"}),
        ({"grid"}, {"top": "{echo}\n", "step": "at {at}\n{grid}"}),
        ({"grid"}, {"step": "{grid}\n", "signs": {".": "*"}}),
        ({"grid", "waiting"}, {"top": "{maze}", "step": "{grid}stack: {queue}\n"}),
        ({"grid", "cell"}, {"step": "현재 위치: {at}\n{grid}"}),
        ({"grid", "cell", "waiting"}, {"step": "{grid}{at} -> stack: {queue}\n"}),
        ({"cell", "waiting"}, {"top": "DFS: \n", "step": "{at}->  현재 스택: [{queue}]\n", "gap": ", "}),
        ({"cell", "waiting"}, {"top": "{maze}stack: {entrance}\n", "step": "pop {at}\nstack: {queue}\n"}),
        ({"cell", "waiting"}, {"step": "stack: {queue}\n{at}\n"}),
        ({"cell", "waiting"}, {"step": "{at} [{queue}]\n"}),
        ({"waiting"}, {"step": "stack: {queue}\n"}),
    ],
)
def test_steps_with_no_sign_for_the_current_cell(views, layout):
    def shown(maze):
        hidden = {view: blank for view, blank in Step(None)._asdict().items() if view not in views}
        return [step._replace(**hidden) for step in textbook_search(maze)]

    wording = Wording(step_views=frozenset(views), signs={sign: sign for sign in "01ex."})
    assert read_as_right(printing(**layout, steps=textbook_search), wording=wording, steps=shown) == MAZES


def test_a_first_step_that_looks_like_an_echo():
    def before_marking(maze):
        return [Step(None, (), grid) for grid in (maze.grid, *(step.grid for step in textbook_search(maze)[:-1]))]

    wording = Wording(step_views=frozenset({"grid"}), plain_steps=1)
    for top in "", "{maze}\n":

        def program(maze, top=top):
            grids = "".join(picture(step.grid) + "\n" for step in before_marking(maze))
            return filled(top, maze) + grids + ("Success" if maze in SOLVABLE else "Failed")

        assert read_as_right(program, wording=wording, steps=before_marking) == MAZES


def test_the_line_of_a_step_is_where_its_grid_starts():
    maze = MAZES[0]
    text = printing(top="{echo}", step="\n{grid}\nQueue: {queue}\n")(maze)
    reader = Reader.learn("trace", WORDING, [])
    assert reader.locate(text, maze).line_numbers == (5, 10, 15)
