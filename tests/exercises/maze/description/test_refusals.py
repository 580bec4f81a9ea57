import tomllib

import pytest

from grader.exercises.maze.description.loading import described, merged, preset, preset_names, preset_table
from grader.exercises.maze.description.refusals import refusals

LENGTH, MOVES, DRAWN = "shortest-length", "shortest-moves", "marked-grid"


@pytest.mark.parametrize("name", preset_names())
def test_no_preset_is_refused(name):
    assert refusals(preset(name)) == []


@pytest.mark.parametrize(
    ("name", "change", "key", "words"),
    [
        ("dfs", f"output.found = '{'a' * 2001}'", "output.found", "at most 2000"),
        ("dfs", "output.not_found = '{path}'", "output.not_found", "cannot stand here"),
        ("dfs", "output.cell = '{row:999}{col}'", "output.cell", "under 100"),
        ("dfs", "output.found = '{path'", "output.found", "not a valid format string"),
        ("dfs", "output.found = '{path:d}'", "output.found", "not a valid format string"),
        ("dfs", "input.from = []", "input.from", "at least one"),
        ("dfs", "input.file = '../maze.txt'", "input.file", "no folder"),
        ("dfs", "input.text = '{rows}'", "input.text", "must hold {grid}"),
        ("dfs", "input.text = '{rows} {grid}'", "input.text", "start of a line"),
        ("dfs", "input.text = '{grid}{grid}'", "input.text", "once"),
        ("dfs", "input.symbols.wall = '0'", "input.symbols", "same symbol"),
        ("dfs", 'input.separator = "\\n"', "input.symbols", "line end"),
        (LENGTH, "input.symbols.wall = '##'", "input.separator", "need a separator"),
        ("dfs", "input.symbols.open = ' '", "input.separator", "also a symbol"),
        ("dfs", "input.symbols.wall = '■'", "input.symbols", "ASCII"),
        (LENGTH, "input.keys = '1'", "input.keys", "holds its maze"),
        ("dfs", "input.ends = 'anywhere'", "input.symbols.exit", "in the source"),
        (LENGTH, "input.ends = 'anywhere'", "input.ends", "nothing shows the entrance"),
        (DRAWN, "input.ends = 'edge'", "input.ends", "every opening"),
        (DRAWN, "input = {ends = 'edge', border = true}", "input.border", "no exit"),
        ("dfs", "input.smallest = [60, 1]", "input.smallest", "larger"),
        ("dfs", "input = {square = true, smallest = [9, 1], largest = [9, 5]}", "input.square", "no square"),
        ("dfs", "input.largest = [2, 9]", "input.largest", "under 3 x 3"),
        ("dfs", "input.count_from = -1", "input.count_from", "from 0"),
        ("dfs", "search.directions = ['N', 'N']", "search.directions", "each once"),
        ("dfs", "search.directions = ['N', 'S', 'X']", "search.directions", "at least two of"),
        (LENGTH, "search.directions = ['N', 'W']", "search.directions", "do not lead"),
        ("bfs", "search.repeats = 'skip'", "search.repeats", "on-take"),
        ("dfs", "search.marks = 'on-take'", "search.marks", "stack or a queue"),
        (LENGTH, "search.when_full = 'drop'", "search.when_full", "never full"),
        ("dfs", "search.slots = 3", "search.slots", "from 8"),
        ("bfs", "search.stops = 'when-empty'", "search.stops", "never run empty"),
        (LENGTH, "output.found = 'yes'", "output.found", "same output"),
        ("dfs", "output = {found = 'yes', not_found = ''}", "output.not_found", "no path"),
        ("dfs", "output.step = 'step'", "output.step", "where the search is"),
        ("bfs", "input.largest = [99, 99]", "input.largest", "60 x 60"),
        ("dfs", "output.full = 'full'", "output.full", "never printed"),
        ("dfs", "output.to = 'maze.txt'", "output.to", "not the maze's"),
        ("dfs", "output.cell = '{row}'", "output.cell", "{col}"),
        ("bfs", "output.square = 'a'", "output.square", "hold {}"),
        (MOVES, "output.moves.X = 'x'", "output.moves", "X is no direction"),
        (MOVES, "output.moves.N = 'D'", "output.moves", "letters of its own"),
        (DRAWN, "output.symbols.path = '.'", "output.symbols.path", "cannot be seen"),
        ("dfs", "output.step = '{grid}'", "output.symbols", "same grid"),
        (DRAWN, "output = {found = '{distances}', number = '{:3d}'}", "output.number", "cannot write the sign"),
        (DRAWN, "output = {found = '{distances}', number = 'n'}", "output.number", "hold {}"),
        ("bfs", "output.accept = 'legal'", "output.accept", "only 'exact'"),
        (LENGTH, "output.accept = 'legal'", "output.accept", "does not show the path"),
        ("dfs", "output.accept = 'shortest'", "output.accept", "only a queue"),
    ],
    ids=lambda value: value[:30],
)
def test_a_description_that_cannot_be_graded_is_refused(name, change, key, words):
    refused = refusals(described(merged(preset_table(name), tomllib.loads(change))))
    assert any(place == key and words in reason for place, reason in refused), refused
