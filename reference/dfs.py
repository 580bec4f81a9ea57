"""Depth-first search with a stack."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reference.maze import COMPASS, Cell, Maze


@dataclass(frozen=True)
class Rules:
    directions: tuple[str, ...] = tuple(COMPASS)
    print_order: str = "entrance-first"
    heading: str = "< Path >"
    columns: str = "row col"
    no_path: str = "no path found!!"


def moves(maze: Maze, rules: Rules) -> Iterator[tuple[int, Cell]]:
    """Each cell that the search arrives at, with the number of cells beneath it on the stack."""
    marked = {maze.entrance}
    stack = [maze.neighbours(maze.entrance, rules.directions)]  # each entry resumes at its next direction
    yield 0, maze.entrance
    while stack:
        for cell in stack[-1]:
            if cell not in marked:
                yield len(stack), cell
                if cell == maze.exit:
                    return
                marked.add(cell)
                stack.append(maze.neighbours(cell, rules.directions))
                break
        else:
            stack.pop()


def find_path(maze: Maze, rules: Rules) -> list[Cell]:
    """The cells from entrance to exit, or none when there is no way through."""
    path: list[Cell] = []
    for depth, cell in moves(maze, rules):
        path[depth:] = [cell]
    return path if path[-1] == maze.exit else []


def output(maze: Maze, rules: Rules) -> Iterator[str]:
    return printed(find_path(maze, rules), rules)


def printed(path: Sequence[Cell], rules: Rules) -> Iterator[str]:
    if not path:
        yield f"{rules.no_path}\n"
        return
    yield from (f"{line}\n" for line in (rules.heading, rules.columns) if line)
    for row, col in reversed(path) if rules.print_order == "exit-first" else path:
        yield f"{row + 1:2d}{col + 1:5d}\n"
