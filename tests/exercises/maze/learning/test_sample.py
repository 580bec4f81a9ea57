import pytest

from grader.exercises.maze.delivery import input_text
from grader.exercises.maze.learning.sample import readings_of_text


@pytest.mark.parametrize(
    ("sample", "text", "separator", "symbols"),
    [
        ("3 4\n0010\n1000\n0110\n", "{rows} {cols}\n{grid}", "", ("0", "1", None, None)),
        ("4 3\n1101\n0111\n1001\n", "{cols} {rows}\n{grid}", "", ("1", "0", None, None)),
        ("3 3\n001\n100\n110\n", "{rows} {cols}\n{grid}", "", ("0", "1", None, None)),
        ("3\ne 0 1\n1 0 0\n1 1 x\n", "{rows}\n{grid}", " ", ("0", "1", "e", "x")),
        ("#####\n#E S#\n# # #\n#####\n", "{grid}", "", (" ", "#", "S", "E")),
        ("1\n2 4\n0,0,1,0\n1,0,0,0\nq\n", "1\n{rows} {cols}\n{grid}q\n", ",", ("0", "1", None, None)),
        (
            "3 5\n..#..\n#....\n..##.\n0 1 2 4\n",
            "{rows} {cols}\n{grid}{entrance_row} {entrance_col} {exit_row} {exit_col}\n",
            "",
            (".", "#", None, None),
        ),
    ],
)
def test_the_likeliest_reading_writes_the_sample_again(sample, text, separator, symbols):
    given, maze = readings_of_text(sample)[0]
    found = given.symbols
    assert (given.text, given.separator) == (text, separator)
    assert (found.open, found.wall, found.entrance, found.exit) == symbols
    assert input_text(given, maze) == sample


def test_line_ends_and_stray_blanks_change_nothing():
    assert readings_of_text("2 4 \r\nS..# \r\n#..F\r\n\r\n")[0] == readings_of_text("2 4\nS..#\n#..F")[0]


@pytest.mark.parametrize("sample", ["2 4\nS..#\n#..F\n", "#####\n#E S#\n# # #\n#####\n"])
def test_blank_lines_round_a_sample_are_no_part_of_the_input(sample):
    assert readings_of_text(f"\n\n{sample}\n")[0] == readings_of_text(sample)[0]


@pytest.mark.parametrize("text", ["", "3 4 + 2 *\n", "just some words\nand some more\n"])
def test_other_text_is_no_maze(text):
    assert not readings_of_text(text)
