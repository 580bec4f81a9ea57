"""Works out what a program's own glyphs mean, from where they stand in its pictures of the maze."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from grader.exercises.maze.reading.drawings import BLANK, SPACINGS, Picture, Spacing, find, rows_of
from grader.exercises.maze.reading.lines import Line
from grader.exercises.maze.reading.parsed import CURRENT, MARKED, Wording
from reference.maze import ENTRANCE, EXIT, OPEN, WALL, Cell, Maze

_ENOUGH_PICTURES = 12  # of one run


class Legend(NamedTuple):
    signs: Mapping[str, str]  # glyph: canonical sign
    spacing: Spacing = Spacing()

    @classmethod
    def learn(cls, runs: Sequence[tuple[Maze, list[Line]]], course: Wording) -> "Legend":
        """The course's signs keep their meaning, unless the program draws walls or floors with them."""
        given = {sign: sign for sign in (OPEN, WALL, ENTRANCE, EXIT, MARKED, CURRENT)} | dict(course.signs)
        signs = {glyph: sign for sign, glyph in given.items()}
        signs = {glyph.upper(): sign for glyph, sign in signs.items()} | signs
        drawn = {each: [(maze, _pictures(maze, lines, each, course)) for maze, lines in runs] for each in SPACINGS}
        spacing = max(drawn, key=lambda each: sum(len(pictures) for _, pictures in drawn[each]))
        votes: dict[str, Counter[str]] = defaultdict(Counter)
        for maze, pictures in drawn[spacing]:
            for glyph, sign in _meanings(maze, pictures).items():
                votes[glyph][sign] += len(pictures)
        for glyph, counts in votes.items():
            sign = counts.most_common(1)[0][0]
            if glyph not in signs or (sign in (OPEN, WALL) and given[sign] not in votes):
                signs[glyph] = sign
        return cls(signs, spacing)


def _pictures(maze: Maze, lines: list[Line], spacing: Spacing, course: Wording) -> list[Picture]:
    """Those that draw their walls as most do. An echo in other glyphs is no step."""
    rows = rows_of(lines[: _ENOUGH_PICTURES * 4 * maze.rows], maze.cols, spacing, course)
    pictures = list(islice(find(rows, maze.grid, lambda picture: picture.shows_walls), _ENOUGH_PICTURES))
    if spacing.pitch and not any(BLANK in picture.walls | picture.floors for picture in pictures):
        return []
    walls = Counter(wall for picture in reversed(pictures) for wall in picture.walls)
    return [picture for picture in pictures if walls.most_common(1)[0][0] in picture.walls]


def _meanings(maze: Maze, pictures: list[Picture]) -> dict[str, str]:
    places: dict[str, list[Cell]] = defaultdict(list)
    repeated = set()  # glyphs that stand twice in one picture
    for picture in pictures:
        squares = [(glyph, (r, c)) for r, row in enumerate(picture.rows) for c, glyph in enumerate(row)]
        repeated |= {glyph for glyph, count in Counter(glyph for glyph, _ in squares).items() if count > 1}
        for glyph, cell in squares:
            places[glyph].append(cell)

    def meaning(glyph: str) -> str:
        cells = set(places[glyph])
        if glyph in pictures[0].walls:
            return WALL
        if cells == {maze.exit}:
            return EXIT
        if sum(row.count(glyph) for row in pictures[0].rows) > 1:
            return OPEN
        if glyph in repeated:
            return MARKED
        return ENTRANCE if cells == {maze.entrance} and len(pictures) > 1 else CURRENT

    return {glyph: meaning(glyph) for glyph in places}
