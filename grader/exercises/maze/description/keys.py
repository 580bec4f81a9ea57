"""The description of a maze task. docs/tasks.md explains each key."""

from dataclasses import dataclass, replace
from functools import cached_property
from string import Formatter
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from reference.maze import ENTRANCE, EXIT, OPEN, WALL, Cell
from reference.parsing import MAX_SIDE
from reference.search import Search
from reference.style import Output

USUAL_SLOTS = 100  # the stack or queue that a first program comes with

_Side = Annotated[int, Meta(ge=1, le=MAX_SIDE)]
_Symbol = Annotated[str, Meta(max_length=8)]


class Symbols(Struct, frozen=True):
    open: _Symbol = OPEN
    wall: _Symbol = WALL
    entrance: _Symbol | None = None
    exit: _Symbol | None = None

    def by_sign(self) -> dict[str, str]:
        """The symbols that the task has, by their standard signs."""
        every = {OPEN: self.open, WALL: self.wall, ENTRANCE: self.entrance, EXIT: self.exit}
        return {sign: symbol for sign, symbol in every.items() if symbol}


class Input(Struct, frozen=True):
    """How a maze reaches the program, and what the course promised about it."""

    channels: tuple[Literal["stdin", "file", "argument", "source"], ...] = field(default=("stdin",), name="from")
    file: str = "maze.txt"
    text: str = "{rows} {cols}\n{grid}"
    separator: str = ""
    final_newline: bool = True
    symbols: Symbols = Symbols()
    ends: Literal["corners", "anywhere", "edge"] = "corners"
    border: bool = False
    count_from: int = 0
    smallest: tuple[_Side, _Side] = (1, 1)
    largest: tuple[_Side, _Side] = (30, 30)
    square: bool = False
    always_solvable: bool = False
    keys: str = ""
    driver: tuple[str, ...] = ()

    @property
    def is_given(self) -> bool:
        """Whether a program may get its maze from outside its source."""
        return set(self.channels) != {"source"}


@dataclass(frozen=True, eq=False)
class Description:
    input: Input
    search: Search
    output: Output

    @cached_property
    def views(self) -> frozenset[str]:
        """All that the templates show."""
        output = self.output
        return frozenset().union(*map(fields_in, (output.start, output.step, output.found, output.not_found)))

    @cached_property
    def step_views(self) -> frozenset[str]:
        return fields_in(self.output.step) - {"rows", "cols"}

    @cached_property
    def result_views(self) -> frozenset[str]:
        """What `found` shows of the search. A grid with no sign for a path or a mark only repeats the maze."""
        signs = self.output.symbols
        repeated = {"rows", "cols"} if signs.path or signs.marked else {"rows", "cols", "grid"}
        return fields_in(self.output.found) - repeated

    @cached_property
    def route_view(self) -> str | None:
        """The view from which the path itself can be read."""
        showing = ["path", "path_backwards", "moves", *(["grid"] if self.output.symbols.path else [])]
        return next((view for view in showing if view in self.result_views), None)

    @cached_property
    def count_views(self) -> list[str]:
        """The lengths that `found` shows, in its order."""
        names = (name for _, name, _, _ in Formatter().parse(self.output.found))
        return [name for name in names if name in ("path_cells", "path_moves")]

    @cached_property
    def shows_current(self) -> bool:
        """Whether a step says which cell the search is at."""
        is_drawn = "grid" in self.step_views and bool(self.output.symbols.current)
        return is_drawn or bool(self.step_views & {"cell", "path", "path_backwards"})

    @cached_property
    def shows_only_route(self) -> bool:
        """Whether the whole output follows from the path, however that was found."""
        closing = fields_in(self.output.found) | fields_in(self.output.not_found)
        shows_marks = "grid" in closing and self.output.symbols.marked
        return not (self.output.step or self.output.full or shows_marks or closing & {"distances", "step_numbers"})

    @cached_property
    def lists_cells(self) -> bool:
        """Whether cells are printed by their numbers."""
        listing = {"waiting", "path", "path_backwards"}
        return "cell" in self.step_views or bool(listing & (self.step_views | self.result_views))

    def has_words_for(self, found: bool) -> bool:
        """Whether the template for this outcome has words that the other one lacks."""
        own, other = self.output.found, self.output.not_found
        if not found:
            own, other = other, own
        return bool(set(phrases_in(own)) - set(phrases_in(other)))

    @cached_property
    def order_matters(self) -> bool:
        """Whether the order of the directions can change what is right."""
        if self.output.accept != "exact":
            return False
        alike_in_any_order = {"path_cells", "path_moves"} if self.finds_shortest else set()
        if alike_in_any_order and self.search.stops == "when-empty":
            alike_in_any_order.add("distances")
        return bool(self.step_views or self.result_views - alike_in_any_order)

    @cached_property
    def finds_shortest(self) -> bool:
        """Whether the path is a shortest one. With diagonals, the last parent may be no nearer than its child."""
        has_diagonals = any(len(way) == 2 for way in self.search.directions)
        return self.search.kind == "queue" and not (self.search.parent == "last" and has_diagonals)

    @cached_property
    def adds_again(self) -> bool:
        """Whether a cell of the path can be added more than once, so that it has several parents."""
        return self.search.marks == "on-take" or not self.search.marks_exit

    @property
    def capacity(self) -> int:
        """The slots at which a container is expected to run out of room."""
        return self.search.slots or USUAL_SLOTS

    def with_search(self, **changes: Any) -> "Description":
        return Description(self.input, replace(self.search, **changes), self.output)

    def place(self, cell: Cell) -> str:
        """A cell as our own sentences write it."""
        return f"({cell[0] + self.output.count_from}, {cell[1] + self.output.count_from})"

    @property
    def room(self) -> int:
        """The slots that ordinary mazes fit. A container that drops cells is meant to fill up, so it sets no limit."""
        return (self.search.when_full == "grow" and self.search.slots) or USUAL_SLOTS


def fields_in(template: str) -> frozenset[str]:
    return frozenset(name for _, name, _, _ in Formatter().parse(template) if name is not None)


def phrases_in(template: str) -> list[str]:
    """The fixed words of a template, cut at each view and each line end."""
    text = "".join(words + ("" if name is None else "\n") for words, name, _, _ in Formatter().parse(template))
    return [line.strip() for line in text.splitlines() if line.strip()]
