"""Guesses what a held grid means when it is not written as the task says.

A guess of ours is no evidence, so each one is kept with the maze, and the program's runs must confirm it.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import permutations

from grader.exercises.maze.description.keys import Description, Input, Symbols
from grader.exercises.maze.held.embedded import Embedded, UnclearMaze, as_maze, find_maze
from grader.exercises.maze.held.literals import Grid, Token, grids
from grader.sources.program import Program
from grader.sources.source import Source
from reference.maze import ENTRANCE, EXIT, OPEN, WALL, Cell

_USUAL_WALL, _USUAL_START = "#", "s"


def guess_maze(program: Program, task: str, description: Description) -> Embedded | UnclearMaze | None:
    """Finds the maze as `find_maze` does, and also one in the student's own symbols or with one mistyped cell."""
    held = find_maze(program, task, description)
    if held is None or held.grid is None:
        return held
    guessed = _in_own_symbols(held.grid, task, description) if isinstance(held, UnclearMaze) else None
    return guessed or _with_typo_fixed(program, held.grid, task, description) or held


def mistyped_cell(program: Program) -> str | None:
    """Names a quoted cell of a grid that is not one character, and where it is."""
    for source in program.sources:
        for token in (token for grid in grids(source) for token in _tokens(grid).values()):
            if token.kind != "number" and len(token.symbol) != 1:
                return f"{token.symbol!r} at {source.path}:{_line_of(token, source)}"
    return None


def _line_of(token: Token, source: Source) -> int:
    return source.data.count(b"\n", 0, token.offset) + 1


def _tokens(grid: Grid) -> dict[Cell, Token]:
    return {(row, col): token for row, line in enumerate(grid.rows) for col, token in enumerate(line.cells)}


def _is_on_edge(grid: Grid, cell: Cell) -> bool:
    row, col = cell
    return row in (0, len(grid.rows) - 1) or col in (0, len(grid.rows[row].cells) - 1)


def _in_own_symbols(grid: Grid, task: str, description: Description) -> Embedded | None:
    """Takes the two commonest symbols for open and wall, and the cells that stand out for the ends."""
    drawn = {cell: token.symbol for cell, token in _tokens(grid).items()}
    common = [symbol for symbol, _ in Counter(drawn.values()).most_common(2)]
    if len(common) < 2 or any(len(symbol.encode()) != 1 for symbol in drawn.values()):
        return None
    for symbols in _open_and_wall(grid, drawn, common, description.input.symbols):
        for ends in _ends(grid, drawn, symbols, description.input):
            signs = {cell: WALL if symbol == symbols.wall else OPEN for cell, symbol in drawn.items()} | ends
            rows = ["".join(signs[row, col] for col in range(len(line.cells))) for row, line in enumerate(grid.rows)]
            held = as_maze(grid, rows, symbols, task, description)
            if isinstance(held, Embedded):
                return held._replace(guess=_symbols_as_taken(held, drawn, description))
    return None


def _open_and_wall(grid: Grid, drawn: Mapping[Cell, str], common: list[str], due: Symbols) -> list[Symbols]:
    """Lists what the two symbols may mean, the likelier first. The task's own pair keeps its meaning."""
    if set(common) == {due.open, due.wall}:
        return [Symbols(due.open, due.wall)]
    on_edge = Counter(symbol for cell, symbol in drawn.items() if _is_on_edge(grid, cell))

    def likeness_to_a_wall(symbol: str) -> tuple[bool, bool, int]:
        return symbol in (due.wall, _USUAL_WALL), symbol != due.open, on_edge[symbol]

    return [Symbols(*pair) for pair in permutations(sorted(common, key=likeness_to_a_wall))]


def _ends(grid: Grid, drawn: Mapping[Cell, str], symbols: Symbols, given: Input) -> Iterator[dict[Cell, str]]:
    """Yields the ways to place the ends, the likelier first. An opening in the border stands in for a letter."""
    ends = [cell for cell, symbol in drawn.items() if symbol not in (symbols.open, symbols.wall)]
    if given.ends == "anywhere" and len(ends) < 2:
        ends += [cell for cell, symbol in drawn.items() if symbol == symbols.open and _is_on_edge(grid, cell)]
    if len(ends) > 2:
        return
    starts = [_USUAL_START, (given.symbols.entrance or ENTRANCE).lower(), symbols.open.lower()]

    def likeness_to_an_exit(cell: Cell) -> tuple[int, bool, str]:
        symbol = drawn[cell].lower()
        is_the_exit = symbol == (given.symbols.exit or EXIT).lower()
        return starts.index(symbol) if symbol in starts else len(starts), is_the_exit, symbol

    ends.sort(key=likeness_to_an_exit)
    for signs in permutations((ENTRANCE, EXIT), len(ends)):
        yield dict(zip(ends, signs, strict=True))


def _symbols_as_taken(held: Embedded, drawn: Mapping[Cell, str], description: Description) -> dict[str, str]:
    def named(end: Cell) -> str:
        return f"{drawn[end[0] + held.margin, end[1] + held.margin]!r} {description.place(end)}"

    return {
        "guess_word": "guess.symbols",
        "open": repr(held.symbols.open),
        "wall": repr(held.symbols.wall),
        "entrance": named(held.maze.entrance),
        "exit": named(held.maze.exit),
    }


def _with_typo_fixed(program: Program, grid: Grid, task: str, description: Description) -> Embedded | None:
    """Retypes the one cell that is unlike the others. Other mazes take its place, so it changes no answer."""
    due, tokens, source = description.input.symbols, _tokens(grid), grid.source
    known = due.by_sign().values()
    in_numbers = 2 * sum(token.kind == "number" for token in tokens.values()) > len(tokens)
    plain = {cell: token for cell, token in tokens.items() if token.symbol in (due.open, due.wall)}
    typos = [cell for cell, token in tokens.items() if token.symbol not in known]
    typos += [cell for cell, token in plain.items() if (token.kind == "number") != in_numbers]
    if len(typos) != 1 or len(plain) < 2:
        return None
    [cell] = typos
    typo = tokens[cell]
    symbol = typo.symbol.strip()
    if symbol not in known:
        symbol = due.wall if _is_on_edge(grid, cell) else due.open
    model = next(token for token in plain.values() if token is not typo)
    retyped = source.data[slice(*model.span)].replace(model.symbol.encode(), symbol.encode())
    held = find_maze(program.with_source(source.edited([(*typo.span, retyped)])), task, description)
    if not isinstance(held, Embedded):
        return None
    guess = {
        "guess_word": "guess.typo",
        "cell": typo.symbol if typo.kind == "number" else repr(typo.symbol),
        "line": str(_line_of(typo, source)),
        "meant": symbol if in_numbers else repr(symbol),
    }
    return held._replace(guess=guess)
