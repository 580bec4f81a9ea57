"""A maze, and the ways to move through one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

Cell = tuple[int, int]  # (row, column), counted from 0

OPEN, WALL, ENTRANCE, EXIT = "0", "1", "e", "x"
NO_EXIT: Cell = (-1, -1)  # of a maze that is left by any opening in its edge, and has none

COMPASS: dict[str, Cell] = {
    "N": (-1, 0),
    "NE": (-1, 1),
    "E": (0, 1),
    "SE": (1, 1),
    "S": (1, 0),
    "SW": (1, -1),
    "W": (0, -1),
    "NW": (-1, -1),
}


@dataclass(frozen=True)
class Maze:
    grid: tuple[str, ...]
    entrance: Cell
    exit: Cell
    other_exits: frozenset[Cell] = frozenset()  # where any opening in the edge is a way out

    @property
    def rows(self) -> int:
        return len(self.grid)

    @property
    def cols(self) -> int:
        return len(self.grid[0])

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < len(self.grid) and 0 <= cell[1] < len(self.grid[0])

    def is_open(self, cell: Cell) -> bool:
        return cell in self and self.grid[cell[0]][cell[1]] != WALL

    def is_exit(self, cell: Cell | None) -> bool:
        return cell == self.exit or cell in self.other_exits

    def neighbours(self, cell: Cell, directions: Iterable[str]) -> Iterator[Cell]:
        """The cells one step away that are not walls, in the order of `directions`."""
        grid, rows, cols = self.grid, len(self.grid), len(self.grid[0])
        for direction in directions:
            down, right = COMPASS[direction]
            row, col = cell[0] + down, cell[1] + right
            if 0 <= row < rows and 0 <= col < cols and grid[row][col] != WALL:
                yield row, col

    def as_input(self) -> str:
        """The text that the handouts' programs are given."""
        return f"{self.rows} {self.cols}\n" + "".join(" ".join(row) + "\n" for row in self.grid)
