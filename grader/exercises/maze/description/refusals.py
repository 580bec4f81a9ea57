"""Why a description contradicts itself or cannot be graded. Each reason comes with its key."""

import re
from collections.abc import Iterator
from dataclasses import asdict
from string import Formatter

from grader.exercises.maze.description.keys import Description, Input, fields_in
from reference.maze import COMPASS, OPEN, Maze
from reference.search import Search, Searcher
from reference.views import NAMES, NO_MOVE, signs_among_numbers

Refusal = tuple[str, str]

_ENTRANCE_FIELDS, _EXIT_FIELDS = {"entrance_row", "entrance_col"}, {"exit_row", "exit_col"}
_INPUT_NUMBERS = {"rows", "cols"} | _ENTRANCE_FIELDS | _EXIT_FIELDS
_NUMBER_VIEWS = {"rows", "cols", "path_cells", "path_moves"}
_PATH_VIEWS = {"path", "path_backwards", "path_cells", "path_moves", "moves"}
_TABLE_VIEWS = {"grid", "distances", "step_numbers"}
_LONG_VIEWS = _TABLE_VIEWS | {"waiting", "path", "path_backwards", "moves"}
_LEAST_SIDE, _LEAST_SLOTS = 3, 2
_LEAST_ROOM, _MOST_SLOTS = 8, 10_000_000
_MOST_CELLS_WITH_LONG_STEPS = 60 * 60
_MOST_TEMPLATE_CHARACTERS = 2000
_FIRST_NUMBERS = range(10)
_PLAIN_FILE_NAME = re.compile(r"\w[\w .-]{0,99}")
_WIDE_FORMAT = re.compile(r"\d{3}|\{")


def refusals(description: Description) -> list[Refusal]:
    """The other checks read the templates, so a broken template is all that is reported."""
    broken = list(_broken_templates(description))
    if broken:
        return broken
    given = description.input
    return [
        *_delivery(given),
        *_ends(given),
        *_sizes(given),
        *_search(description.search),
        *_reach(description),
        *_answer(description),
        *_notation(description),
        *_counting(description),
        *_acceptance(description),
    ]


def _broken_templates(description: Description) -> Iterator[Refusal]:
    given, output = description.input, description.output
    numbers = dict.fromkeys(_INPUT_NUMBERS, 1)
    views: dict[str, object] = {name: 1 if name in _NUMBER_VIEWS else "" for name in NAMES}
    without_path = {name: value for name, value in views.items() if name in _TABLE_VIEWS | {"rows", "cols"}}
    templates: list[tuple[str, str, dict[str, object]]] = [
        ("input.text", given.text, {**numbers, "grid": ""}),
        ("input.keys", given.keys, {**numbers}),
        ("output.start", output.start, {"rows": 1, "cols": 1, "grid": ""}),
        ("output.step", output.step, views),
        ("output.full", output.full, {}),
        ("output.found", output.found, views),
        ("output.not_found", output.not_found, without_path),
        ("output.cell", output.cell, {"row": 1, "col": 1, "move": "", "next_move": ""}),
        ("output.square", output.square, {"": "0"}),
        ("output.row", output.row, {"": "0"}),
        ("output.number", output.number, {"": 1}),
    ]
    for key, template, values in templates:
        if reason := _format_error(template, values):
            yield key, reason


def _format_error(template: str, values: dict[str, object]) -> str | None:
    if len(template) > _MOST_TEMPLATE_CHARACTERS:
        return f"it holds at most {_MOST_TEMPLATE_CHARACTERS} characters"
    try:
        fields = [(name, form or "") for _, name, form, _ in Formatter().parse(template) if name is not None]
        for name, form in fields:
            if name not in values:
                known = ", ".join(f"{{{each}}}" for each in sorted(values)) or "plain text"
                return f"{{{name}}} cannot stand here; it takes {known}"
            if _WIDE_FORMAT.search(form):
                return f"the width in {{{name}:{form}}} must be a number under 100"
        template.format(values.get(""), **values)
    except (ValueError, IndexError) as error:
        return f"this is not a valid format string ({error}). Write a plain brace as {{{{ or }}}}"
    return None


def _delivery(given: Input) -> Iterator[Refusal]:
    symbols = list(given.symbols.by_sign().values())
    if not given.channels:
        yield "input.from", "name at least one way for the maze to arrive"
    if not _PLAIN_FILE_NAME.fullmatch(given.file):
        yield "input.file", "it must be a plain file name, with no folder"
    if "grid" not in fields_in(given.text):
        yield "input.text", "it must hold {grid}, or the program never sees the maze"
    elif given.text.count("{grid") > 1 or "\n{grid}" not in "\n" + given.text:
        yield "input.text", "{grid} must stand once, at the start of a line"
    if len(set(symbols)) < len(symbols):
        yield "input.symbols", "two kinds of cell have the same symbol"
    if any(not symbol.isprintable() for symbol in symbols) or "\n" in given.separator:
        yield "input.symbols", "a symbol or the separator holds a line end or a control code"
    if not given.separator and any(len(symbol) > 1 for symbol in symbols):
        yield "input.separator", "symbols of several characters need a separator"
    if given.separator and any(given.separator in symbol for symbol in symbols):
        yield "input.separator", "it is also a symbol, so cells cannot be told from the gaps between them"
    if "source" in given.channels and any(len(symbol.encode()) > 1 for symbol in symbols):
        yield "input.symbols", "for a maze in the source, each symbol must be one ASCII character"
    if given.keys and "source" not in given.channels:
        yield "input.keys", "they are typed for a program that holds its maze; otherwise put them in input.text"


def _ends(given: Input) -> Iterator[Refusal]:
    needed = {"corners": [], "anywhere": ["entrance", "exit"], "edge": ["entrance"]}[given.ends]
    for end in needed:
        if getattr(given.symbols, end):
            continue
        if "source" in given.channels:
            yield f"input.symbols.{end}", f"a maze in the source needs it to show where its {end} is"
        elif not {f"{end}_row", f"{end}_col"} <= fields_in(given.text):
            yield (
                "input.ends",
                f"nothing shows the {end}: give it a symbol, or put {{{end}_row}} {{{end}_col}} in the text",
            )
    if given.ends == "edge" and (given.symbols.exit or _EXIT_FIELDS & fields_in(given.text)):
        yield "input.ends", "with 'edge' every opening in the edge is an exit, so none has a symbol or coordinates"
    if given.ends == "edge" and given.border:
        yield "input.border", "a closed ring of wall leaves no exit at the edge"


def _sizes(given: Input) -> Iterator[Refusal]:
    least = _LEAST_SIDE + (2 if given.border or given.ends == "edge" else 0)
    if any(small > large for small, large in zip(given.smallest, given.largest, strict=True)):
        yield "input.smallest", "it is larger than input.largest"
    elif given.square and max(given.smallest) > min(given.largest):
        yield "input.square", "no square lies between input.smallest and input.largest"
    if min(given.largest) < least:
        yield "input.largest", f"mazes under {least} x {least} cannot tell a right search from a wrong one"


def _search(search: Search) -> Iterator[Refusal]:
    if len(set(search.directions) & COMPASS.keys()) < max(2, len(search.directions)):
        yield "search.directions", f"name at least two of {', '.join(COMPASS)}, each once"
    if search.repeats == "skip" and search.marks != "on-take":
        yield "search.repeats", "only under marks = 'on-take' is a cell taken again"
    if search.kind == "backtrack":
        defaults = asdict(Search())
        for key in "marks", "marks_entrance", "marks_exit", "when_full", "parent":
            if getattr(search, key) != defaults[key]:
                yield f"search.{key}", "it is for a stack or a queue; backtracking marks each cell on arrival"
    if search.when_full == "drop" and search.slots is None:
        yield "search.when_full", "a container with no search.slots is never full"
    least = _LEAST_SLOTS if search.when_full == "drop" else _LEAST_ROOM
    if search.slots is not None and not least <= search.slots <= _MOST_SLOTS:
        yield "search.slots", f"it must be from {least} to {_MOST_SLOTS}"
    if search.stops == "when-empty" and not search.marks_exit:
        yield "search.stops", "with marks_exit = false the container need never run empty"


def _reach(description: Description) -> Iterator[Refusal]:
    given, last = description.input, _LEAST_SIDE - 1
    open_room = Maze((OPEN * _LEAST_SIDE,) * _LEAST_SIDE, (0, 0), (last, last))
    search = Search(directions=tuple(way for way in description.search.directions if way in COMPASS))
    if given.always_solvable and given.ends == "corners" and not Searcher(open_room, search).finish().way_out:
        yield "search.directions", "they do not lead from the top left corner to the bottom right one"


def _answer(description: Description) -> Iterator[Refusal]:
    given, output = description.input, description.output
    shows_search = description.step_views or description.result_views
    if not shows_search and (given.always_solvable or output.found.split() == output.not_found.split()):
        yield "output.found", "every maze would have the same output, so there is nothing to grade"
    elif not given.always_solvable and not output.not_found.strip() and not shows_search:
        yield "output.not_found", "say what is printed when there is no path, or set input.always_solvable"
    if output.step and not description.step_views & {"cell", "grid", "waiting", "path", "path_backwards"}:
        yield "output.step", "it must show where the search is: {cell}, {grid}, {waiting} or {path}"
    if description.step_views & _LONG_VIEWS and given.largest[0] * given.largest[1] > _MOST_CELLS_WITH_LONG_STEPS:
        yield "input.largest", "with a grid or a list in every step, a maze has at most 60 x 60 cells"
    if output.full and description.search.when_full != "drop":
        yield "output.full", "it is never printed unless search.when_full = 'drop'"
    if output.to is not None and (not _PLAIN_FILE_NAME.fullmatch(output.to) or output.to == given.file):
        yield "output.to", "it must be a plain file name, and not the maze's"


def _notation(description: Description) -> Iterator[Refusal]:
    output = description.output
    shown = fields_in(output.step) | fields_in(output.found) | fields_in(output.not_found)
    if not {"row", "col"} <= fields_in(output.cell):
        yield "output.cell", "it must hold {row} and {col}"
    if "" not in fields_in(output.square):
        yield "output.square", "it must hold {}"
    if output.row.format("\0").count("\0") != 1:
        yield "output.row", "it must hold {} once"
    for key in "row", "between_squares":
        if "\n" in getattr(output, key):
            yield f"output.{key}", "a row is one line, so it cannot hold a line end"
    if unknown := output.moves.keys() - COMPASS.keys() - {NO_MOVE}:
        yield "output.moves", f"{', '.join(sorted(unknown))} is no direction"
    if "moves" in shown or fields_in(output.cell) & {"move", "next_move"}:
        letters = {output.moves.get(way, "").strip() for way in description.search.directions} - {""}
        if len(letters) < len(set(description.search.directions)):
            yield "output.moves", "each of search.directions needs letters of its own"
    signs = output.symbols
    if signs.path and signs.path in (signs.open, signs.wall, signs.marked):
        yield "output.symbols.path", "the path cannot be seen in the sign of another kind of cell"
    if output.free_marks and (output.step or signs.marked or not (signs.path and "grid" in fields_in(output.found))):
        yield "output.free_marks", "it is for a path that is drawn in output.found, with no steps and no 'marked' sign"
    if "grid" in description.step_views and not (signs.marked or signs.current or signs.path):
        yield "output.symbols", "every step would draw the same grid; give 'marked' or 'current' a sign"
    if shown & {"distances", "step_numbers"}:
        if reason := _format_error(output.number, {"": "#"}):
            written = signs.wall, signs.unreached or signs.open, *signs_among_numbers(output).values()
            unnumbered = [sign for sign in written if not _is_number(sign)]
            if unnumbered:
                yield "output.number", f"it cannot write the sign {unnumbered[0]!r}: {reason}"
        if "" not in fields_in(output.number):
            yield "output.number", "it must hold {}"


def _counting(description: Description) -> Iterator[Refusal]:
    firsts = {
        "input.count_from": description.input.count_from,
        "output.count_from": description.output.count_from,
        "output.numbers_from": description.output.numbers_from,
    }
    for key, first in firsts.items():
        if first not in _FIRST_NUMBERS:
            yield key, f"it must be from {_FIRST_NUMBERS[0]} to {_FIRST_NUMBERS[-1]}"


def _is_number(sign: str | None) -> bool:
    return bool(sign and sign.removeprefix("-").isdecimal())


def _acceptance(description: Description) -> Iterator[Refusal]:
    output, views = description.output, description.result_views
    if output.accept == "exact":
        return
    shows_marks = "grid" in views | fields_in(output.not_found) and output.symbols.marked
    if output.step or shows_marks or views - _PATH_VIEWS - {"grid", "cell"}:
        yield "output.accept", "steps, marks and numbered grids belong to one search, so only 'exact' can judge them"
    elif not description.route_view and output.accept == "legal" and ("cell" not in views or description.count_views):
        yield "output.accept", "output.found does not show the path, so there is none to check"
    if output.accept == "shortest" and (description.search.kind != "queue" or description.search.when_full == "drop"):
        yield "output.accept", "only a queue that drops no cell finds a shortest path"
    elif output.accept == "shortest" and not description.finds_shortest:
        yield "output.accept", "with diagonal moves, search.parent = 'last' does not give a shortest path"
