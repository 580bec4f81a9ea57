"""The keys that change nothing in a description. One that a course sets is refused, and never ignored."""

from collections.abc import Iterator
from copy import deepcopy
from functools import reduce

from grader.exercises.maze.description.keys import Description, fields_in
from grader.exercises.maze.description.loading import Table, described, merged

_LISTS = {"waiting", "path", "path_backwards"}
_NUMBERS = {"distances", "step_numbers"}
_OF_THE_PATH = {"path", "path_backwards", "path_cells", "path_moves", "moves", "distances"}
_COORDINATES = {"entrance_row", "entrance_col", "exit_row", "exit_col"}


def unused_keys(table: Table, preset: Table) -> Iterator[tuple[str, str]]:
    """Gives each key that is set to no effect, with the reason. A default, or the `preset`'s value, is not set."""
    description = described(table)
    for keys, is_used, need in _needs(description):
        for key in () if is_used else keys.split():
            rest = without_key(table, key)
            unchanged = [described(rest), described(merged(preset, rest))]
            if all(_value(description, key) != _value(other, key) for other in unchanged):
                yield key, f"it has no effect without {need}; remove it"


def without_key(table: Table, key: str) -> Table:
    """Gives a copy without a key such as `output.symbols.path`."""
    *parts, name = key.split(".")
    copy = inner = deepcopy(table)
    for part in parts:
        inner = inner.get(part, {})
    inner.pop(name, None)
    return copy


def _value(description: Description, key: str) -> object:
    return reduce(getattr, key.split("."), description)


def _needs(description: Description) -> list[tuple[str, object, str]]:
    """Gives rows of keys, whether they are used, and what they need for that."""
    given, search, output = description.input, description.search, description.output
    views, signs = description.views, output.symbols
    has_grid, has_numbers = "grid" in views, views & _NUMBERS
    draws_search = "grid" in fields_in(output.step) | fields_in(output.found) | fields_in(output.not_found)
    lists_cells = views & {"cell", *_LISTS}
    shows_moves = "moves" in views or (lists_cells and fields_in(output.cell) & {"move", "next_move"})
    shows_parents = views & _OF_THE_PATH or shows_moves or (draws_search and signs.path)
    return [
        ("input.file", {"file", "argument"} & set(given.channels), "'file' or 'argument' in input.from"),
        ("input.final_newline", given.is_given, "a maze that is read as input"),
        ("input.count_from", _COORDINATES & (fields_in(given.text) | fields_in(given.keys)), "an end's coordinates"),
        ("search.marks_entrance", search.marks == "on-add", "marks = 'on-add'"),
        (
            "search.parent",
            description.adds_again and shows_parents,
            "a path in the output, and marks = 'on-take' or marks_exit = false",
        ),
        ("output.step_after output.exit_step", output.step, "output.step"),
        ("output.cell", lists_cells, "{cell}, {waiting} or {path}"),
        ("output.between", views & _LISTS, "{waiting} or {path}"),
        ("output.newest_first", "waiting" in views, "{waiting}"),
        ("output.moves", shows_moves, "{moves}, or {move} or {next_move} in output.cell"),
        ("output.square", has_grid, "{grid}"),
        ("output.row output.between_squares", has_grid or has_numbers, "a grid"),
        ("output.symbols.wall output.symbols.entrance output.symbols.exit", has_grid or has_numbers, "a grid"),
        ("output.symbols.open", has_grid or (has_numbers and not signs.unreached), "{grid}"),
        ("output.symbols.marked output.symbols.path", draws_search, "{grid} in a step or at the end"),
        ("output.symbols.current", "grid" in description.step_views, "{grid} in output.step"),
        ("output.marks_cover", signs.marked, "output.symbols.marked"),
        (
            "output.number output.numbers_from output.numbers_cover output.symbols.unreached",
            has_numbers,
            "{distances} or {step_numbers}",
        ),
    ]
