"""Reads a program's outputs, with what all its public runs show of its habits."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from grader.exercises.maze.reading import path, trace, visits
from grader.exercises.maze.reading.banner import Banner
from grader.exercises.maze.reading.drawings import without_pictures
from grader.exercises.maze.reading.habits import Habits
from grader.exercises.maze.reading.legend import Legend
from grader.exercises.maze.reading.lines import Line, numbered_lines
from grader.exercises.maze.reading.lines import wording as wording_of
from grader.exercises.maze.reading.parsed import CURRENT, Located, Notation, ParsedOutput, Sample, Step, Wording
from grader.exercises.maze.reading.vocabulary import ENDING
from reference.maze import Maze
from reference.views import direction

KINDS: dict[str, Callable[[list[Line], Maze, Wording, Habits], Located]] = {
    "path": path.read,
    "visits": visits.read,
    "trace": trace.read,
}

_ENOUGH_STEPS = 60  # of one run, to tell its notation
_ENOUGH_TEXT = 8000  # characters; longer runs show nothing that the shorter ones do not
_LEAST_RUNS = {True: 5, False: 2}  # with a path, and with none


class _Reading(NamedTuple):
    sample: Sample
    parsed: ParsedOutput  # in the program's own notation


@dataclass(frozen=True)
class Reader:
    kind: str
    wording: Wording
    notation: Notation = field(default_factory=Notation)
    words: Mapping[str, bool] = field(default_factory=dict)
    habits: Habits = field(default_factory=Habits)

    @classmethod
    def learn(cls, kind: str, wording: Wording, runs: Sequence[tuple[Maze, bool, str, bool]]) -> "Reader":
        """`runs` holds (maze, has_path, text, finished) for each public run, and may be empty."""
        samples = _shortest([Sample(*run) for run in runs])
        offset = 1 - 2 * wording.count_from
        notations = [Notation(), Notation(0, True), Notation(offset), Notation(offset, True)]
        trials = []
        for habits in _layouts(kind, wording, samples):
            plain = cls(kind, wording, habits=habits)
            readings = [_Reading(each, plain.read(each.text, each.maze)) for each in samples]
            trials += [(replace(plain, notation=notation), readings) for notation in notations]
        reader, readings = max(trials, key=lambda trial: _fit(trial[1], trial[0].notation))
        if 2 * _fit(readings, reader.notation) < sum(len(each.parsed.steps) > 1 for each in readings):
            reader, readings = trials[0]  # the cells fit in no notation, so they are taken as printed
        return replace(reader, words=_learn_words(readings, reader.notation))

    def read(self, text: str, maze: Maze) -> ParsedOutput:
        """What the text says, in the task's own notation."""
        return self.locate(text, maze).parsed

    def locate(self, text: str, maze: Maze) -> Located:
        """The same, with the line, from 1, on which each step is printed or its grid starts."""
        (steps, claims, closing), lines = KINDS[self.kind](numbered_lines(text), maze, self.wording, self.habits)
        learnt = {self.words[line] for line in closing & self.words.keys()}
        from_zero = _renumbered(steps, Notation(self.wording.count_from))
        return Located(ParsedOutput(_renumbered(from_zero, self.notation), claims | learnt, closing), lines)


def _shortest(samples: list[Sample]) -> list[Sample]:
    kept = []
    for has_path, least in _LEAST_RUNS.items():
        alike = sorted((each for each in samples if each.has_path == has_path), key=lambda each: len(each.text))
        totals = accumulate(len(each.text) for each in alike)
        kept += alike[: max(least, sum(total <= _ENOUGH_TEXT for total in totals))]
    return [each for each in samples if each in kept]


def _layouts(kind: str, wording: Wording, samples: list[Sample]) -> list[Habits]:
    """The habits that the runs leave possible, the likeliest first."""
    runs = [(each, numbered_lines(each.text)) for each in samples]
    whole = [(each, lines) for each, lines in runs if each.finished and each.text.strip()]
    banner = Banner.learn(
        [(each.maze, without_pictures(lines, each.maze, wording)) for each, lines in whole],
        has_no_path_run=not all(each.has_path for each, _ in whole),
    )
    if kind != "trace" or "grid" not in wording.step_views or not runs:
        return [Habits(banner)]
    legend = Legend.learn([(each.maze, lines) for each, lines in runs], wording)
    return [Habits(banner, legend, lists_above) for lists_above in (False, True)]


def _renumbered(steps: Sequence[Step], notation: Notation) -> tuple[Step, ...]:
    def undone(step: Step) -> Step:
        is_drawn = any(CURRENT in row for row in step.grid)
        cell = notation.undo(step.cell) if step.cell and not is_drawn else step.cell
        return Step(cell, tuple(map(notation.undo, step.waiting)), step.grid)

    return tuple(steps if notation == Notation() else map(undone, steps))


def _fit(readings: list[_Reading], notation: Notation) -> float:
    """The runs whose cells are all open in this notation. Cells that wait and are then taken break a tie."""
    fit = 0.0
    for sample, parsed in readings:
        steps = _renumbered(parsed.steps[:_ENOUGH_STEPS], notation)
        cells = [cell for step in steps for cell in (step.cell, *step.waiting) if cell]
        if cells and all(map(sample.maze.is_open, cells)):
            in_turn = sum(after.cell in before.waiting for before, after in pairwise(steps))
            fit += 1 + in_turn / (len(steps) * len(readings))
    return fit


def _learn_words(readings: list[_Reading], notation: Notation) -> dict[str, bool]:
    """A line stands for an outcome if it usually comes with that outcome, and never with the other."""
    groups: dict[bool, list[ParsedOutput]] = {True: [], False: []}
    for sample, parsed in readings:
        if sample.finished and (not sample.has_path or _gets_out(_renumbered(parsed.steps, notation), sample.maze)):
            groups[sample.has_path].append(parsed)
    words = {}
    outputs = [wording_of(each.sample.text) for each in readings if each.sample.finished]
    for outcome, group in groups.items():
        silent = [each.closing for each in group if not each.claims]
        others = [each.closing for each in groups[not outcome]]
        for line, count in Counter(line for closing in silent for line in closing).items():
            # A program that never ends without a path leaves nothing to compare with.
            telling = all(line not in each for each in others) if others else outcome and ENDING.search(line)
            is_prompt = others and wording_of(line) and all(wording_of(line) in output for output in outputs)
            if telling and not is_prompt and 2 * count > len(silent):
                words[line] = outcome
    return words


def _gets_out(steps: Sequence[Step], maze: Maze) -> bool:
    """Whether the search came to the exit, for all that its steps show. A failed search teaches nothing."""
    return any(not step.cell or step.cell == maze.exit or direction(step.cell, maze.exit) for step in steps)
