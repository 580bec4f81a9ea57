"""Proposes how outputs write a cell, a list of cells, and a move."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, product
from typing import NamedTuple

from grader.exercises.maze.learning.moves_beside_cells import moves_beside_cells
from grader.exercises.maze.learning.pictures import Style
from grader.exercises.maze.learning.sample import literal
from grader.exercises.maze.learning.solution import Shown
from reference.maze import WALL
from reference.search import Search, Searcher
from reference.views import direction

_NUMBER = re.compile(r"(\D*)(\d{1,9})")
_MOST_NUMBERS = 600  # of one output
_LONGEST_GAP = 40
_NEARLY_AS_OFTEN, _MOST_FORMS = 0.9, 6
_MOST_GAPS = 5  # the text within a list is rarer than the fixed texts of a step
_BRACKETS = {"(": ")", "[": "]", "<": ">", "{": "}"}
_MOVE_TOKENS = (r"(?s)(.)()", r"(\S+)( ?)", r"(\w+)(\W*)")  # a move, and what follows each
_MOST_MOVE_STYLES = 4


class _Number(NamedTuple):
    """One way to see a number: the text before it, and its width if blanks pad it."""

    gap: str
    width: int

    def field(self, name: str) -> str:
        return f"{{{name}:{self.width}d}}" if self.width else f"{{{name}}}"


class _Form(NamedTuple):
    text: str  # from a cell's first number to its second
    count_from: int
    doubt: int  # it decides between forms that fit equally well


def cell_styles(outputs: Sequence[Shown], directions: Sequence[str]) -> Iterator[Style]:
    """Two numbers in a row are taken for a cell, in the form under which they most often name an open one."""
    gaps: dict[_Form, Counter[str]] = defaultdict(Counter)
    for shown in outputs:
        for form, gap in _possible_cells(shown):
            gaps[form][gap] += 1
    ranked = sorted(gaps, key=lambda form: (-gaps[form].total(), form.doubt))
    for form in ranked[:_MOST_FORMS]:
        if gaps[form].total() >= _NEARLY_AS_OFTEN * gaps[ranked[0]].total():
            wrappings = [each for gap, _ in gaps[form].most_common(_MOST_GAPS) for each in _wrappings(gap)]
            for before, after, between in dict.fromkeys(wrappings):
                cell = literal(before) + form.text + literal(after)
                yield {"cell": cell, "between": between, "count_from": form.count_from}
            yield from _styles_with_moves(form, outputs, directions)


def _styles_with_moves(form: _Form, outputs: Sequence[Shown], directions: Sequence[str]) -> Iterator[Style]:
    for joint, field, gap, moves in moves_beside_cells(form.text, outputs, directions):
        padding = " " if form.text.startswith(("{row:", "{col:")) else ""
        for before, after, between in dict.fromkeys(_wrappings(gap.rstrip(padding))):
            cell = f"{literal(before)}{form.text}{literal(joint)}{{{field}}}{literal(after)}"
            yield {"cell": cell, "between": between, "count_from": form.count_from, "moves": moves}


def _possible_cells(shown: Shown) -> Iterator[tuple[_Form, str]]:
    """Each with the text since the number before it."""
    numbers = [match.groups() for match in islice(_NUMBER.finditer(shown.text.rstrip()), _MOST_NUMBERS)]
    for (gap, first), (inner, second) in pairwise(numbers):
        if "\n" in inner or len(inner) > _LONGEST_GAP:
            continue
        looks_padded = inner.endswith("  ")
        for names, count_from in product((("row", "col"), ("col", "row")), (0, 1)):
            values = dict(zip(names, (int(first) - count_from, int(second) - count_from), strict=True))
            if shown.maze.is_open((values["row"], values["col"])):
                for one, two in product(_ways_to_see(gap, first), _ways_to_see(inner, second)):
                    text = one.field(names[0]) + literal(two.gap) + two.field(names[1])
                    doubt = sum(bool(each.width) != looks_padded for each in (one, two))
                    yield _Form(text, count_from, doubt), one.gap


def _ways_to_see(gap: str, digits: str) -> list[_Number]:
    bare = gap.rstrip(" ")
    width = len(gap) - len(bare) + len(digits)
    return [_Number(gap, 0), _Number(bare, width)] if width > 1 else [_Number(gap, 0)]


def _wrappings(gap: str) -> Iterator[tuple[str, str, str]]:
    """The text between two cells ends the one, parts them, or begins the other. Brackets stay with their cell."""
    opening = gap[-1:] if gap[-1:] in _BRACKETS else ""
    closing = _BRACKETS.get(opening, "")
    joint = gap.removeprefix(closing).removesuffix(opening)
    if len(joint) <= _LONGEST_GAP:
        line, end, label = joint.rpartition("\n")
        yield opening, closing + joint, ""
        yield label + opening, closing + line + end, ""
        yield opening, closing, joint
    yield opening, closing + " ", ""
    yield opening, closing, ""


def move_styles(outputs: Sequence[Shown], directions: tuple[str, ...]) -> Iterator[Style]:
    """In a corridor the moves are known, so some run of letters or words must repeat just as they do."""
    corridors = [(each.text, moves) for each in outputs if (moves := _corridor_moves(each, directions))]
    corridors.sort(key=lambda corridor: -len(corridor[1]))
    for pattern in _MOVE_TOKENS if corridors else ():
        fitting: list[dict[str, str]] = [{}]
        for text, moves in corridors:
            tokens = re.findall(pattern, text)[-_MOST_NUMBERS:]
            fitting = _extended(fitting, moves, tokens)
        for letters in fitting[:_MOST_MOVE_STYLES]:
            yield {"moves": {way: letters.get(way, f"<{way}>") for way in directions}}  # unseen ones will be asked


def _corridor_moves(shown: Shown, directions: tuple[str, ...]) -> list[str]:
    path = Searcher(shown.maze, Search(directions=directions)).finish().path
    is_corridor = len(path) == sum(len(row) - row.count(WALL) for row in shown.maze.grid)
    return [str(direction(*step)) for step in pairwise(path)] if is_corridor else []


def _extended(fitting: list[dict[str, str]], moves: list[str], tokens: list[tuple[str, str]]) -> list[dict[str, str]]:
    extended = []
    for known, start in product(fitting, range(len(tokens) - len(moves) + 1)):
        after = tokens[start][1] if len(moves) > 1 else next(iter(known.values()), "")[len(tokens[start][0]) :]
        letters, spelled = dict(known), (word + after for word, _ in islice(tokens, start, None))
        agrees = all(letters.setdefault(move, word) == word for move, word in zip(moves, spelled, strict=False))
        if agrees and len(set(letters.values())) == len(letters) and letters not in extended:
            extended.append(letters)
    return extended
