"""Breadth-first search with a circular queue."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from reference.circular_queue import CircularQueue
from reference.maze import EXIT, OPEN, Cell, Maze

VISITED, CURRENT = ".", "m"


@dataclass(frozen=True)
class Rules:
    directions: tuple[str, ...] = ("N", "S", "W", "E")
    queue_size: int = 100
    queue_label: str = "큐 : "
    success: str = "미로 탈출 성공!"
    failure: str = "탈출 실패"
    queue_full: str = "더이상 삽입할 수 없습니다"


class Step(NamedTuple):
    """The search just after a dequeue, and how many of the visits that follow find the queue full."""

    cell: Cell
    waiting: tuple[Cell, ...]
    grid: tuple[str, ...]
    lost: int = 0


def steps(maze: Maze, rules: Rules) -> Iterator[Step]:
    grid = list(maze.grid)
    queue: CircularQueue[Cell] = CircularQueue(rules.queue_size)
    queue.enqueue(maze.entrance)
    while not queue.is_empty():
        cell = queue.dequeue()
        waiting, picture, lost = tuple(queue), tuple(drawn(grid.copy(), cell, CURRENT)), 0
        if cell == maze.exit:
            yield Step(cell, waiting, picture)
            return
        for neighbour in maze.neighbours(cell, rules.directions):
            symbol = grid[neighbour[0]][neighbour[1]]
            if symbol == OPEN:
                drawn(grid, neighbour, VISITED)
            elif symbol != EXIT:  # the exit is never marked, so it can wait more than once
                continue
            if queue.is_full():
                lost += 1
            else:
                queue.enqueue(neighbour)
        yield Step(cell, waiting, picture, lost)


def drawn(grid: list[str], cell: Cell, symbol: str) -> list[str]:
    """Write `symbol` into `grid`, and return it."""
    row, col = cell
    grid[row] = grid[row][:col] + symbol + grid[row][col + 1 :]
    return grid


def output(maze: Maze, rules: Rules) -> Iterator[str]:
    for step in steps(maze, rules):
        picture = "".join(" ".join(row) + " \n" for row in step.grid)
        waiting = "".join(f"({row}, {col}) " for row, col in step.waiting)
        yield f"\n{picture}\n{rules.queue_label}{waiting}\n" + f"{rules.queue_full}\n" * step.lost
        if step.cell == maze.exit:
            yield f"{rules.success}\n"
            return
    yield f"{rules.failure}\n"
