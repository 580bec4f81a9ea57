"""The text that a program is given for a maze."""

from grader.exercises.maze.description.keys import Input
from reference.maze import ENTRANCE, EXIT, Maze


def input_text(given: Input, maze: Maze, measured: Maze | None = None) -> str:
    """The size and the ends are those of `measured`, if there is one."""
    text = given.text.format(grid=grid_text(given, maze), **numbers_of(given, measured or maze))
    return text if given.final_newline else text.removesuffix("\n")


def grid_text(given: Input, maze: Maze) -> str:
    symbols = dict.fromkeys((ENTRANCE, EXIT), given.symbols.open) | given.symbols.by_sign()
    return "".join(given.separator.join(map(symbols.__getitem__, row)) + "\n" for row in maze.grid)


def numbers_of(given: Input, maze: Maze) -> dict[str, int]:
    numbers = {"rows": maze.rows, "cols": maze.cols}
    for name, (row, col) in ("entrance", maze.entrance), ("exit", maze.exit):
        numbers[f"{name}_row"] = row + given.count_from
        numbers[f"{name}_col"] = col + given.count_from
    return numbers


def typed_rows(given: Input, maze: Maze) -> list[str]:
    """The rows as a person would type them: in the task's symbols, and with both ends to be seen."""
    symbols = {ENTRANCE: ENTRANCE, EXIT: EXIT} | given.symbols.by_sign()
    gap = " " if any(len(symbol) > 1 for symbol in symbols.values()) else ""
    return [gap.join(map(symbols.__getitem__, row)) for row in maze.grid]
