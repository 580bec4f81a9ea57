"""Mazes, searches of them, and a way to see what a reader makes of all that a program prints."""

import random
from functools import cache

from grader.exercises.maze.reading.reader import Reader
from reference.maze import COMPASS, Maze

EIGHT, FOUR = tuple(COMPASS), ("N", "S", "W", "E")
SIZES = [(2, 2), (3, 2), (3, 4), (4, 3), (5, 5), (6, 6), (5, 12), (11, 7)]


def backtrack(maze, directions=EIGHT):
    seen = {maze.entrance}

    def onward(cell):
        if cell == maze.exit:
            return [cell]
        for other in maze.neighbours(cell, directions):
            if other not in seen:
                seen.add(other)
                if rest := onward(other):
                    return [cell, *rest]
        return []

    return onward(maze.entrance)


def _random_maze(rows, cols, has_path, with_signs, seed):
    chance = random.Random(seed)
    cells = [(row, col) for row in range(rows) for col in range(cols)]
    while True:
        entrance, exit = chance.sample(cells, 2) if with_signs else (cells[0], cells[-1])
        signs = {cell: "01"[chance.random() < 0.35] for cell in cells}
        signs[entrance], signs[exit] = "ex" if with_signs else "00"
        maze = Maze(tuple("".join(signs[row, col] for col in range(cols)) for row in range(rows)), entrance, exit)
        if bool(backtrack(maze, FOUR if with_signs else EIGHT)) == has_path:
            return maze


@cache
def corner_mazes():
    odd = [("00",), ("0",) * 5, ("0" * 12,), ("0000",) * 4, ("010", "110", "000")]
    mazes = [Maze(grid, (0, 0), (len(grid) - 1, len(grid[0]) - 1)) for grid in odd]
    mazes += [_random_maze(*size, True, False, seed) for seed, size in enumerate(SIZES)]
    return mazes + [_random_maze(*size, False, False, seed) for seed, size in enumerate(SIZES[-3:])]


@cache
def signed_mazes():
    mazes = [
        Maze(("xe0", "000"), (0, 1), (0, 0)),
        Maze(("0xe0000",), (0, 2), (0, 1)),
        Maze(tuple("0x00e00"), (4, 0), (1, 0)),
        Maze(("e1000", "1100x", "00010"), (0, 0), (1, 4)),
    ]
    mazes += [_random_maze(*size, True, True, seed) for seed, size in enumerate(SIZES[2:6])]
    return mazes + [_random_maze(*size, False, True, seed) for seed, size in enumerate(SIZES[3:6])]


@cache
def held_mazes(with_signs=False):
    """As for a program that holds its maze: one size, one entrance and one exit."""
    mazes = [_random_maze(6, 6, seed < 6, False, seed) for seed in range(8)]
    if with_signs:
        return [Maze(("e" + m.grid[0][1:], *m.grid[1:-1], m.grid[-1][:-1] + "x"), m.entrance, m.exit) for m in mazes]
    return mazes


def readings(kind, wording, mazes, program, directions):
    """`program(maze)` is what it prints, or None if it never ends."""
    texts = {maze: program(maze) for maze in mazes}
    runs = [(maze, bool(backtrack(maze, directions)), text or "", text is not None) for maze, text in texts.items()]
    reader = Reader.learn(kind, wording, runs)
    return {maze: reader.read(text, maze) for maze, text in texts.items() if text is not None}


def picture(grid, gap=" ", signs=None):
    return "".join(gap.join(row).translate(str.maketrans(signs or {})) + "\n" for row in grid)


def filled(template, maze, count=0):
    edge = "1" * (maze.cols + 2)
    bordered = [edge, *(f"1{row}1" for row in maze.grid), edge]
    return template.format(
        rows=maze.rows,
        cols=maze.cols,
        count=count,
        prompts="".join(f"Enter row {row}: " for row in range(maze.rows)),
        maze=picture(maze.grid),
        echo=f"{maze.rows} {maze.cols}\n{picture(maze.grid)}",
        bordered=picture(bordered),
        glyphs=picture(maze.grid, signs={"0": ".", "1": "#"}),
        blanks=picture(bordered, signs={"0": " "}),
        entrance=maze.entrance,
        exit=maze.exit,
    )
