"""The order in which cells are taken is read apart from the cells that wait or are added."""

import pytest
from exercises.maze.reading.printouts import FOUR, backtrack, filled, held_mazes, picture, readings, signed_mazes

from grader.exercises.maze.reading.parsed import Wording
from grader.exercises.maze.reading.reader import Reader

WORDING = Wording(("성공",), ("실패",))
MAZES = signed_mazes()


def search(maze):
    """Each cell as it is taken, with those added and those waiting. A cell is taken as often as it was added."""
    queue, marked, steps = [maze.entrance], set(), []
    while queue and maze.exit not in marked:
        cell = queue.pop(0)
        marked.add(cell)
        added = [other for other in maze.neighbours(cell, FOUR) if other not in marked]
        queue += added
        steps.append((cell, added, list(queue)))
    return steps


def printing(top="", step="{at} ", cell="({r},{c})", add="", yes="\n성공\n", no="\n실패\n", base=0, steps=search):
    def written(cells):
        return [cell.format(r=r + base, c=c + base) for r, c in cells]

    def program(maze):
        text = filled(top, maze)
        for n, (at, added, waiting) in enumerate(steps(maze), 1):
            log = "".join(map(add.format, written(added)))
            text += step.format(
                at=written([at])[0], n=n, log=log, waiting=", ".join(written(waiting)), grid=picture(maze.grid)
            )
        path = backtrack(maze, FOUR)
        return text + (yes if path else no).format(path=" ".join(written(path)), exit=written([maze.exit])[0])

    return program


def read_as_right(program, mazes):
    def is_right(maze, parsed):
        cells = [step.cell for step in parsed.steps]
        return cells == [step[0] for step in search(maze)] and parsed.claims == {bool(backtrack(maze, FOUR))}

    return [
        maze for maze, parsed in readings("visits", WORDING, mazes, program, FOUR).items() if is_right(maze, parsed)
    ]


LAYOUTS = {
    "one line": {},
    "arrows": {"top": "DFS: ", "step": "{at}->", "yes": " 미로 탐색 성공\n", "no": " 미로 탐색 실패\n"},
    "a line each": {"step": "{at}\n", "cell": "{r} {c}"},
    "col row from 1": {"cell": "({c}, {r})", "base": 1},
    "numbered": {"step": "{n}: {at}\n"},
    "labelled": {"step": "현재 위치: {at}\n", "yes": "Exit found at {exit}\n", "no": "No way out\n"},
    "labels on one line": {"step": "visit: {at} "},
    "stack beside": {"step": "{at}->현재 스택: [{waiting}]\n"},
    "queue below": {"step": "{at}\nqueue: {waiting}\n"},
    "queue above": {"step": "큐: {waiting}\n{at}\n"},
    "unlabelled list": {"step": "{at} [{waiting}]\n"},
    "unknown label": {"step": "{at} todo: {waiting}\n"},
    "unknown label below": {"step": "at {at}\ntodo {waiting}\n"},
    "pushes below": {"step": "pop {at}\n{log}", "add": "push {}\n"},
    "pushes beside": {"step": "visit {at}{log}\n", "add": " push {}"},
    "korean log": {"step": "{at} 방문\n{log}", "add": "{} 삽입\n"},
    "container named": {"step": "Stack pop: {at}\n{log}", "add": "Stack push: {}\n"},
    "grids": {"top": "{echo}", "step": "{at}\n{grid}"},
    "banner": {"top": "Start {entrance}\nGoal {exit}\n", "step": "{at}\n"},
    "bare banner": {"top": "{entrance}\n{exit}\nOrder:\n"},
    "path after": {"yes": "\nSuccess\nPath: {path}\n"},
    "unknown words": {"yes": "\nBravo\n", "no": "\nDommage\n"},
}
WRONG = {
    "no first": lambda maze: search(maze)[1:],
    "first twice": lambda maze: search(maze)[:1] + search(maze),
    "no second": lambda maze: search(maze)[:1] + search(maze)[2:],
    "last twice": lambda maze: search(maze) + search(maze)[-1:],
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.slow
def test_visits_in_another_layout(layout):
    for mazes in MAZES, held_mazes(with_signs=True):
        assert read_as_right(printing(**LAYOUTS[layout]), mazes) == mazes


@pytest.mark.parametrize("layout", LAYOUTS)
def test_wrong_visits_in_any_layout(layout):
    mazes = [maze for maze in MAZES if 2 < len(search(maze)) < 12][:4] + MAZES[3:4]
    for name, steps in WRONG.items():
        right = read_as_right(printing(**LAYOUTS[layout], steps=steps), mazes)
        assert all(steps(maze) == search(maze) for maze in right), name


@pytest.mark.parametrize("step", ["queue: {waiting}\n", "{log}", "{grid}"])
def test_cells_that_wait_or_are_added_are_no_visits(step):
    found = readings("visits", WORDING, MAZES, printing(step=step, add="enqueue {}\n"), FOUR)
    assert not any(parsed.steps for parsed in found.values())


def test_the_line_of_each_visit():
    maze = MAZES[0]
    text = printing(top="title\n", **LAYOUTS["queue below"])(maze)
    reader = Reader.learn("visits", WORDING, [])
    assert list(reader.locate(text, maze).line_numbers[:3]) == [2, 4, 6]


def test_a_last_step_beside_the_closing_words_need_not_touch_the_step_before():
    def program(maze):
        *steps, (last, _, waiting) = search(maze)
        text = "".join(f"{cell}->waiting: {cells}\n" for cell, _, cells in steps)
        return text + (f"{last}->성공\n" if last == maze.exit else f"{last}->waiting: {waiting}\n실패\n")

    assert read_as_right(program, MAZES) == MAZES


def test_the_exit_in_a_line_of_failure_is_no_step():
    assert read_as_right(printing(step="{at}\n", no="{exit} 도달 실패\n"), MAZES) == MAZES
