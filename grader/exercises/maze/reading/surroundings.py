"""What a program prints beside its list of cells that, in one run, could pass for more cells.

On a narrow maze a table's rows look like cells, and the size looks like the exit. The other runs tell them apart.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.exercises.maze.reading.drawings import is_row_of_numbers, without_pictures
from grader.exercises.maze.reading.lines import Line, bracketed, numbered_lines, numbers
from grader.exercises.maze.reading.parsed import Sample, Wording
from grader.exercises.maze.reading.reader import Reader
from reference.maze import Maze

_ENOUGH_RUNS, _LEAST_RUNS = 8, 2
_WIDEST_CELL = 3  # numbers: a row, a column and a counter
_MOST_TABLES = 3
_RING = 2  # rows or columns


class TablePlace(NamedTuple):
    """Where a table in the maze's shape stands. `gap` counts the lines between it and its end of the output."""

    ring: int
    is_below: bool
    gap: int

    def block(self, lines: list[Line], maze: Maze) -> list[Line]:
        """Gives the lines in this place, if they are such a table."""
        rows, cols = maze.rows + self.ring, maze.cols + self.ring
        block = (lines[::-1] if self.is_below else lines)[self.gap : self.gap + rows]
        is_table = len(block) == rows and all(is_row_of_numbers(line.text, cols) for line in block)
        return block if is_table else []


class Surroundings(NamedTuple):
    tables: tuple[TablePlace, ...] = ()
    echoes_size: bool = False

    @classmethod
    def learn(cls, samples: Sequence[Sample], course: Wording) -> "Surroundings":
        solved = sorted((run for run in samples if run.finished and run.has_path), key=lambda run: len(run.text))
        wide = [run for run in solved if run.maze.cols > _WIDEST_CELL and run.maze.rows > 1][:_ENOUGH_RUNS]
        learnt = cls()
        for _ in range(_MOST_TABLES):
            place = _usual_place([learnt.bare(run) for run in wide], course)
            if not place:
                break
            learnt = cls((*learnt.tables, place))
        runs = [learnt.bare(run) for run in solved[:_ENOUGH_RUNS]]
        return learnt._replace(echoes_size=_echoes_size(runs, course))

    def bare(self, run: Sample) -> Sample:
        return run._replace(text=self.removed(run.text, run.maze))

    def removed(self, text: str, maze: Maze) -> str:
        """Gives the text with blank lines in their place."""
        for place in self.tables:
            text = _blanked(text, place.block(_filled_lines(text), maze))
        return _blanked(text, _size_line(text, maze)) if self.echoes_size else text


def _filled_lines(text: str) -> list[Line]:
    return [line for line in numbered_lines(text) if line.text]


def _blanked(text: str, lines: list[Line]) -> str:
    blank = {line.number for line in lines}
    return "\n".join("" if number in blank else line for number, line in enumerate(text.split("\n"), 1))


def _usual_place(runs: Sequence[Sample], course: Wording) -> TablePlace | None:
    places = Counter(place for run in runs for place in _places(run, course))
    usual = [place for place, count in places.most_common() if count >= _LEAST_RUNS and 2 * count > len(runs)]
    return usual[0] if usual else None


def _places(run: Sample, course: Wording) -> Iterator[TablePlace]:
    """Yields the places of the tables that this run shows by itself."""
    lines = _filled_lines(run.text)
    drawn = set(lines) - set(without_pictures(lines, run.maze, course))
    for is_below in True, False:
        gaps = [gap for gap, line in enumerate(lines[::-1] if is_below else lines) if line in drawn]
        for gap in gaps[:_LEAST_RUNS]:  # a size line may be dropped with its table
            for ring in _RING, 0:
                place = TablePlace(ring, is_below, gap)
                block = place.block(lines, run.maze)
                if block and drawn.issuperset(block):
                    yield place


def _size_line(text: str, maze: Maze) -> list[Line]:
    """Gives the first line with numbers, if it is the size as an input has it."""
    first = next((line for line in _filled_lines(text) if numbers(line.text)), None)
    size = re.compile(rf"(?<!\d){maze.rows}(?: | ?[x×*] ?){maze.cols}\s*$")
    is_size = first and size.search(first.spaced) and len(numbers(first.text)) == 2 and not bracketed(first.text)
    return [first] if first and is_size else []


def _echoes_size(runs: Sequence[Sample], course: Wording) -> bool:
    """Whether each run opens with its maze's size, above a path that is whole without it, from the exit back."""
    is_given_sizes = len({(run.maze.rows, run.maze.cols) for run in runs}) > 1
    if not is_given_sizes or not all(_size_line(run.text, run.maze) for run in runs):
        return False
    reader = Reader("path", course)

    def is_whole(run: Sample) -> bool:
        steps = reader.read(_blanked(run.text, _size_line(run.text, run.maze)), run.maze).steps
        first, last = (steps[0].cell, steps[-1].cell) if steps else (None, None)
        if not (first and last):
            return False
        (top, left), (bottom, right) = run.maze.entrance, run.maze.exit
        return sorted((first[0] - last[0], first[1] - last[1])) == sorted((bottom - top, right - left))

    return 2 * sum(map(is_whole, runs)) > len(runs)
