"""A held maze that is not written as the task says is graded where the runs confirm what it means."""

import pytest
from helpers import HABITS, changed, mazegrade, write_files

ROWS = ["111111", "e00101", "110001", "100101", "10000x", "111111"]
SEARCH = """\
cells = {cells}
todo = [{start}]
while todo:
    r, c = todo.pop()
    print(f"({{r}},{{c}}) ", end="")
    if cells[r][c] == {exit!r}:
        print("\\n성공")
        break
    cells[r][c] = "seen"
    for a, b in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
        if 0 <= a < 6 and 0 <= b < 6 and cells[a][b] in ({open!r}, {exit!r}):
            todo.append((a, b))
else:
    print("\\n실패")
"""


def search(symbols="01ex", start=(1, 0)):
    """A right search. `symbols` are its own for open, wall, entrance and exit."""
    rows = [list(row.translate(str.maketrans("01ex", symbols))) for row in ROWS]
    cells = "[\n" + ",\n".join(map(repr, rows)) + "]"
    return SEARCH.format(cells=cells, start=start, open=symbols[0], exit=symbols[3])


def mistyped(cell):
    return changed(search(), "['1', '1', '0', '0', '0', '1']", f"['1', '1', '0', '0', {cell}, '1']")


def sentences(messages):
    assert all(message.text("ko") for message in messages)
    return " ".join(message.text() for message in messages)


@pytest.fixture
def graded(grade):
    return lambda text: grade({"maze.py": text}, tasks=["textbook-stack"])


RIGHT = {
    "other ends": (search("01SG"), "'S' (1, 0) as the entrance and 'G' (4, 5) as the exit"),
    "e for the end": (search("01se"), "'e' (4, 5) as the exit"),
    "no entrance symbol": (search("010x"), "'0' (1, 0) as the entrance"),
    "other walls": (search(" #AB"), "' ' as open, '#' as a wall"),
    "a blank too many": (mistyped("'0 '"), "the cell '0 ' on line 4 as '0'"),
    "a letter for a digit": (mistyped("'O'"), "the cell 'O' on line 4"),
    "no quotes": (mistyped("0"), "the cell 0 on line 4 as '0'"),
}


@pytest.mark.parametrize("kind", RIGHT)
def test_a_right_search_gets_its_points_and_is_told_how_its_maze_was_taken(graded, kind):
    text, said = RIGHT[kind]
    student = graded(text)
    assert student.score == 50
    assert said in sentences(student.tasks["textbook-stack"].notes)


def test_a_wrong_search_between_its_own_letters_is_graded(graded):
    student = graded(changed(search("01SG"), "todo.pop()", "todo.pop(0)"))
    assert student.status == "graded"
    assert student.tasks["textbook-stack"].diagnosis == "queue-not-stack"


WRONG_GUESS = {
    "it goes from B to A": (search("01BA"), "'A' (4, 5) as the entrance"),
    "it starts elsewhere": (search("010x", start=(3, 2)), "'0' (1, 0) as the entrance"),
    "the odd cell is what it looks for": (changed(mistyped("'k'"), "== 'x'", "== 'k'"), "the cell 'k' on line 4"),
}


@pytest.mark.parametrize("kind", WRONG_GUESS)
def test_a_guess_that_the_runs_do_not_confirm_gives_no_score(graded, kind):
    text, said = WRONG_GUESS[kind]
    student = graded(text)
    assert student.score is None
    assert said in sentences(student.reasons)


def test_a_trace_in_other_letters_gets_no_final_zero(grade):
    text = (HABITS / "maze-in-source" / "bfs.c").read_text("utf-8")
    student = grade({"bfs.c": changed(changed(text, "'x'", "'G'"), "'e'", "'S'")}, tasks=["bfs"])
    assert student.score is None or student.score >= 40


def test_walls_taken_for_floor_are_named(graded):
    assert [reason.id for reason in graded(search("10ex")).reasons] == ["review.inverted"]


SILENT = changed(search(), '    print(f"({r},{c}) ", end="")\n', "")
ONE_ANSWER = {
    "in its own words": changed(changed(SILENT, "== 'x'", "== '?'"), "실패", "no way out"),
    "in unknown words": changed(changed(SILENT, "== 'x'", "== '?'"), "실패", "nope"),
    "after one step": changed(search(), "else:\n    print", "    print(todo)\n    todo = []\nelse:\n    print"),
}


@pytest.mark.parametrize("kind", ONE_ANSWER)
def test_one_answer_for_every_maze_is_a_final_zero(graded, kind):
    student = graded(ONE_ANSWER[kind])
    assert (student.status, student.score) == ("graded", 0)


def test_two_unknown_words_that_follow_the_maze_are_left_to_a_person(graded):
    assert graded(changed(changed(SILENT, "성공", "yay"), "실패", "nope")).score is None


def test_learn_names_a_mistyped_cell(any_sandbox, tmp_path):
    write_files(tmp_path, {"maze.py": mistyped("'0 '")})
    assert "'0 ' at maze.py:4" in mazegrade("learn", "maze.py", "--sandbox", any_sandbox.backend.name).stderr
