"""What a template can show of a search. Each view is a method of `Views` that is named in `NAMES`."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice, pairwise

from reference.maze import COMPASS, ENTRANCE, EXIT, OPEN, WALL, Cell
from reference.search import Searcher
from reference.style import ENDS, Output, draws_grid

MARKED, CURRENT, PATH = ".", "m", "*"
SIGN_NAMES = {
    OPEN: "open",
    WALL: "wall",
    ENTRANCE: "entrance",
    EXIT: "exit",
    MARKED: "marked",
    CURRENT: "current",
    PATH: "path",
}
NAMES = (
    *("cell", "waiting", "path", "path_backwards", "path_cells", "path_moves", "moves"),
    *("grid", "distances", "step_numbers", "rows", "cols"),
)
NO_MOVE = "none"  # the key in `moves` for the first cell's `{move}` and the last one's `{next_move}`

_DIRECTIONS = {offset: name for name, offset in COMPASS.items()}


def direction(start: Cell, end: Cell) -> str | None:
    """The compass name of the step, if the cells touch."""
    return _DIRECTIONS.get((end[0] - start[0], end[1] - start[1]))


class Views:
    """It follows a running search. Once `route` is set the search is over, and that is the path to show."""

    def __init__(self, searcher: Searcher, output: Output) -> None:
        self.route: Sequence[Cell] | None = None
        self._searcher = searcher
        self._maze = searcher.maze
        self._output = output
        self._canvas = bytearray()
        self._painted = 0
        self._lines: dict[str, str] = {}

    def __getitem__(self, name: str) -> object:
        if name not in NAMES:
            raise KeyError(name)
        return getattr(self, name)()

    def rows(self) -> int:
        return self._maze.rows

    def cols(self) -> int:
        return self._maze.cols

    def cell(self) -> str:
        if self.route:
            return self._listed(self.route[-2:], is_walk=True)[-1]
        here = self._searcher.here
        last_move = [here.before.cell, here.cell] if here.before else [here.cell]
        return self._listed(last_move, is_walk=True)[-1]

    def waiting(self) -> str:
        cells = [trail.cell for trail in self._searcher.waiting]
        if self._output.newest_first:
            cells.reverse()
        return self._output.between.join(self._listed(cells, is_walk=False))

    def path(self) -> str:
        return self._output.between.join(self._listed(self._route(), is_walk=True))

    def path_backwards(self) -> str:
        return self._output.between.join(reversed(self._listed(self._route(), is_walk=True)))

    def path_cells(self) -> int:
        return self._searcher.here.moves + 1 if self.route is None else len(self.route)

    def path_moves(self) -> int:
        return self.path_cells() - 1

    def moves(self) -> str:
        return "".join(self._letters(self._route()))

    def grid(self) -> str:
        """A step changes few rows, so the others keep their lines."""
        rows = self.picture()
        self._lines = {row: self._lines.get(row) or self._line(row) for row in rows}
        return "".join([self._lines[row] for row in rows])

    def distances(self) -> str:
        return self._table(self.moves_to_each())

    def step_numbers(self) -> str:
        return self._table(self.step_of_each())

    def moves_to_each(self) -> dict[Cell, int]:
        way_out = self._searcher.way_out
        return ({way_out.cell: way_out.moves} if way_out else {}) | self._searcher.marked

    def step_of_each(self) -> dict[Cell, int]:
        return {cell: number for number, cell in enumerate(dict.fromkeys(self._searcher.taken))}

    def picture(self) -> tuple[str, ...]:
        """The grid in the standard signs, with whatever the task has a sign for."""
        signs = self._output.symbols
        canvas = self._with_marks().copy()
        if signs.path:
            self._paint(canvas, self._route(), PATH, keep=self._named_ends)
        if signs.current and self.route is None:
            self._paint(canvas, [self._searcher.here.cell], CURRENT)
        return tuple(canvas.decode().split("\n"))

    def _line(self, row: str) -> str:
        squares = row.translate(self._squares).removesuffix(self._output.between_squares)
        return self._output.row.format(squares) + "\n"

    @cached_property
    def _squares(self) -> dict[int, str]:
        output, between = self._output, self._output.between_squares
        signs = {sign: getattr(output.symbols, name) for sign, name in SIGN_NAMES.items()}
        return {ord(sign): output.square.format(shown) + between for sign, shown in signs.items() if shown}

    def _with_marks(self) -> bytearray:
        """Marks are only ever added, so each is painted once."""
        if not self._canvas:
            self._canvas += "\n".join(self._maze.grid).replace(ENTRANCE, OPEN).replace(EXIT, OPEN).encode()
            for name, cell in self._named_ends.items():
                self._paint(self._canvas, [cell], ENTRANCE if name == "entrance" else EXIT)
        if self._output.symbols.marked:
            covered = self._output.marks_cover or ()
            kept = {name: cell for name, cell in self._named_ends.items() if name not in covered}
            self._paint(self._canvas, islice(self._searcher.marked, self._painted, None), MARKED, keep=kept)
            self._painted = len(self._searcher.marked)
        return self._canvas

    @cached_property
    def _named_ends(self) -> dict[str, Cell]:
        ends = {"entrance": self._maze.entrance, "exit": self._maze.exit}
        return {name: cell for name, cell in ends.items() if getattr(self._output.symbols, name) and cell in self._maze}

    def _paint(self, canvas: bytearray, cells: Iterable[Cell], sign: str, keep: Mapping[str, Cell] = {}) -> None:
        width = self._maze.cols + 1  # with the line's end
        for row, col in cells:
            if (row, col) not in keep.values():
                canvas[row * width + col] = ord(sign)

    def _route(self) -> Sequence[Cell]:
        return self._searcher.here.cells() if self.route is None else self.route

    def _letters(self, cells: Sequence[Cell]) -> list[str]:
        return [self._output.moves[str(direction(*step))] for step in pairwise(cells)]

    def _listed(self, cells: Sequence[Cell], is_walk: bool) -> list[str]:
        form, first = self._output.cell, self._output.count_from
        if not self._output.moves:
            return [form.format(row=row + first, col=col + first) for row, col in cells]
        none = self._output.moves.get(NO_MOVE, "")
        letters = [none, *self._letters(cells), none] if is_walk else [none] * (len(cells) + 1)
        return [
            form.format(row=row + first, col=col + first, move=move, next_move=next_move)
            for (row, col), (move, next_move) in zip(cells, pairwise(letters), strict=False)
        ]

    def _table(self, numbers: Mapping[Cell, int]) -> str:
        output = self._output
        wall = as_number(output.symbols.wall or WALL)
        unreached = as_number(output.symbols.unreached or output.symbols.open or OPEN)
        squares: dict[Cell, int | str] = {cell: number + output.numbers_from for cell, number in numbers.items()}
        for end, sign in signs_among_numbers(output).items():
            squares[getattr(self._maze, end)] = as_number(sign)
        row_form, between = row_of_numbers(output)
        lines = []
        for row, cells in enumerate(self._maze.grid):
            values = [squares.get((row, col), wall if cell == WALL else unreached) for col, cell in enumerate(cells)]
            lines.append(row_form.format(between.join(map(output.number.format, values))) + "\n")
        return "".join(lines)


def signs_among_numbers(output: Output) -> dict[str, str]:
    """The ends that keep their signs in a grid of numbers, with those signs."""
    covered = ENDS if output.numbers_cover is None else output.numbers_cover
    return {end: sign for end in ENDS if end not in covered and (sign := getattr(output.symbols, end))}


def row_of_numbers(output: Output) -> tuple[str, str]:
    """How a row of a grid of numbers is written, and what stands between its squares."""
    return ("{}", "") if draws_grid(output) else (output.row, output.between_squares)


def as_number(sign: str) -> int | str:
    """So that a sign such as -1 is padded as the numbers beside it are."""
    return int(sign) if sign.removeprefix("-").isdecimal() else sign
