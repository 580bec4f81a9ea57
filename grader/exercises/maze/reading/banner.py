"""Text that a program prints around its answer on every maze is not its answer."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from grader.exercises.maze.reading.lines import NUMBER, Line, bracketed, numbers, paired, wording
from reference.maze import Cell, Maze
from reference.views import direction

Run = tuple[Maze, list[Line]]
_Meaning = tuple[str, int]  # a fact of the maze, and what is added to it: ("rows", -1)
_LONGEST_LINE = 300  # characters


class Template(NamedTuple):
    """A line whose numbers, if they change at all, follow the maze's size or its ends."""

    skeleton: str
    meanings: tuple[frozenset[_Meaning], ...]  # what each number may be

    @classmethod
    def of(cls, line: Line, maze: Maze) -> "Template":
        facts = {"rows": maze.rows, "cols": maze.cols}
        facts["entrance row"], facts["entrance col"] = maze.entrance
        facts["exit row"], facts["exit col"] = maze.exit
        meanings = (
            frozenset({("", value), *((name, value - fact) for name, fact in facts.items() if abs(value - fact) <= 2)})
            for value in numbers(line.text)
        )
        return cls(NUMBER.sub("#", line.text), tuple(meanings))

    def shared_with(self, line: Line, maze: Maze) -> "Template | None":
        if NUMBER.sub("#", line.text) != self.skeleton:
            return None
        meanings = tuple(map(frozenset.intersection, self.meanings, Template.of(line, maze).meanings))
        return Template(self.skeleton, meanings) if all(meanings) else None


class Banner(NamedTuple):
    top: tuple[Template, ...] = ()
    bottom: tuple[Template, ...] = ()  # from the last line up

    @classmethod
    def learn(cls, runs: Sequence[Run], has_no_path_run: bool) -> "Banner":
        runs = [(maze, _legible(lines)) for maze, lines in runs]
        top = _common_opening(runs)
        if all(len(lines) == len(top) for _, lines in runs):
            return cls()  # a program that prints nothing else has given this as its answer
        upwards = [(maze, lines[::-1]) for maze, lines in runs]
        bottom = _common_opening(upwards)
        return cls(_before_answer(top, runs, has_no_path_run), _before_answer(bottom, upwards, has_no_path_run))

    def muted(self, lines: list[Line], maze: Maze) -> list[Line]:
        """The banner keeps its words, which may be a heading or an outcome, and loses its cells."""
        legible = _legible(lines)
        top = set(legible[: _matching(self.top, legible, maze)])
        bottom = set(legible[::-1][: _matching(self.bottom, legible[::-1], maze)])
        muted = {line: NUMBER.sub("", line.text) for line in top | bottom if _cells(line)}
        return [line._replace(text=muted.get(line, line.text), is_banner=line in top) for line in lines]


def _legible(lines: list[Line]) -> list[Line]:
    return [line for line in lines if any(map(str.isalnum, line.text))]


def _matching(templates: Sequence[Template], lines: list[Line], maze: Maze) -> int:
    matches = (template.shared_with(line, maze) for template, line in zip(templates, lines, strict=False))
    return next((at for at, match in enumerate(matches) if not match), min(len(templates), len(lines)))


def _common_opening(runs: Sequence[Run]) -> list[Template]:
    templates: list[Template] = []
    for lines in zip(*(lines for _, lines in runs), strict=False):
        if len(lines[0].text) > _LONGEST_LINE:
            break
        template: Template | None = Template.of(lines[0], runs[0][0])
        for line, (maze, _) in zip(lines, runs, strict=True):
            template = template and template.shared_with(line, maze)
        if not template:
            break
        templates.append(template)
    return templates


def _before_answer(templates: list[Template], runs: Sequence[Run], has_no_path_run: bool) -> tuple[Template, ...]:
    """Every walk starts at the entrance, so its first cells may be common to all runs too."""
    length = len(templates)
    following = [{wording(line.text): line for line in lines[length:][::-1] if _cells(line)} for _, lines in runs]
    for at in reversed(range(length)):
        if len(templates[at].meanings) < 2:
            continue
        votes = []
        for (maze, lines), below in zip(runs, following, strict=True):
            line = lines[at]
            if wording(line.text) in below:
                votes.append(_leads_to(line, below[wording(line.text)], maze, has_no_path_run))
            below[wording(line.text)] = line
        if 2 * sum(votes) > len(votes):
            length = at
    return tuple(templates[:length])


def _leads_to(line: Line, following: Line, maze: Maze, has_no_path_run: bool) -> bool:
    """Without a run that has no path, only the maze's size is known to be no part of the list that it adjoins."""
    cells, onward = _cells(line), _cells(following)
    if any(direction(one, other) for one in (cells[0], cells[-1]) for other in (onward[0], onward[-1])):
        return True
    is_size = cells == [(maze.rows, maze.cols)] and line.number < following.number
    if set(cells) & set(onward[:1] + onward[-1:]) and len(cells) == len(onward):
        return not (is_size and has_no_path_run)  # a cell printed twice is a fault of the list
    return not has_no_path_run and abs(following.number - line.number) == 1 and not is_size


def _cells(line: Line) -> list[Cell]:
    """Of three numbers, either pair may be the cell."""
    values = numbers(line.text)
    return bracketed(line.text) or (list(pairwise(values)) if len(values) == 3 else paired(values))
