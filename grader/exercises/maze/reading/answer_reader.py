"""Reads all that a task's output shows: by its templates where they fit, and else by the program's own habits."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from grader.exercises.maze.answers import TABLE_VIEWS, Answer, Result, as_shown, route_in
from grader.exercises.maze.delivery import input_text
from grader.exercises.maze.description.keys import Description, phrases_in
from grader.exercises.maze.reading import own_words, pictures, values
from grader.exercises.maze.reading.drawings import without_pictures
from grader.exercises.maze.reading.lengths import LengthPlace, length_place
from grader.exercises.maze.reading.lines import numbered_lines
from grader.exercises.maze.reading.lines import wording as letters_of
from grader.exercises.maze.reading.parsed import Notation, Sample
from grader.exercises.maze.reading.reader import Reader
from grader.exercises.maze.reading.surroundings import Surroundings
from grader.exercises.maze.reading.task_wording import with_letters, wording_of
from grader.exercises.maze.reading.template import Laid, read_in_layout, read_opening_lines
from reference.maze import Maze
from reference.search import Searcher

_ENOUGH_RUNS = 12
_LEAST_RUNS_FOR_A_HABIT = 3
_MOST_PROMPTS = 10
_PROMPT_END = re.compile(r"[:?>] *|\n")


class Reading(NamedTuple):
    answer: Answer
    is_in_layout: bool = False
    lines: Sequence[int] = ()  # of each step, or of each cell of the path if the task prints no steps
    lacks_drawing: bool = False  # the task draws its path, and no picture of the maze was found


@dataclass(frozen=True)
class AnswerReader:
    """`steps` reads the part before the closing words, and `ending` the rest. They are one if only one shows cells."""

    description: Description
    steps: Reader
    ending: Reader
    opening: str = ""  # what the program prints first on every maze
    routine: frozenset[str] = frozenset()  # the lines that it prints on every maze
    surroundings: Surroundings = field(default_factory=Surroundings)
    samples: Sequence[Sample] = ()
    length_place: LengthPlace | None = None

    @classmethod
    def learn(cls, description: Description, samples: Sequence[Sample]) -> "AnswerReader":
        wording, shown = wording_of(description), description.step_views
        bare = [run._replace(text=_without_echo(description, run.text, run.maze)) for run in samples]
        only_lists_cells = description.lists_cells and not description.views & {"grid", *TABLE_VIEWS}
        surroundings = Surroundings.learn(bare, wording) if only_lists_cells else Surroundings()
        finished = [each for each in samples if each.finished]
        needs_no_habits = finished and all(_needs_no_habits(description, each) for each in finished)
        samples = [] if needs_no_habits else list(map(surroundings.bare, bare))
        kind = "trace" if shown & {"grid", "waiting"} else "visits" if shown else "path"
        if _is_in_two_parts(description):
            parts = [(each, _parted(description, each.text)) for each in samples]
            steps = Reader.learn(kind, wording, [each._replace(text=part[0]) for each, part in parts])
            ending = Reader.learn("path", wording, [each._replace(text=part[1]) for each, part in parts])
        else:
            steps = ending = Reader.learn(kind, wording, samples)
        texts = list(dict.fromkeys(each.text for each in samples if each.finished))
        reader = cls(description, steps, ending, surroundings=surroundings, samples=samples)
        if len(texts) < _LEAST_RUNS_FOR_A_HABIT:
            return reader
        shared = os.path.commonprefix(texts)
        opening = shared[: _prompt_ends(shared)[-1]]
        routine = frozenset(texts[0].splitlines()).intersection(*(text.splitlines() for text in texts[1:]))
        reader = replace(reader, opening=opening, routine=routine)
        return replace(reader, length_place=reader._learn_length_place())

    def _learn_length_place(self) -> LengthPlace | None:
        """None unless most runs print too many numbers for one to be the length."""
        description = self.description
        if len(description.count_views) != 1:
            return None
        solved = self._solved_samples()
        answers = [self.read(run.text, run.maze).answer for run in solved]
        if 2 * sum(bool(answer.result.counts) for answer in answers) > len(solved):
            return None
        [view] = description.count_views
        runs = []
        for run, answer in zip(solved, answers, strict=True):
            route = route_in(answer, description, run.maze) if description.output.accept == "legal" else ()
            cells = len(route or Searcher(run.maze, description.search).finish().path)
            lines = self._labelled_lines(self._parts(run.text)[1], run.maze)
            runs.append((lines, cells - (view == "path_moves")))
        own_line = next(line for line in description.output.found.splitlines() if "{" + view in line)
        return length_place(runs, letters_of(" ".join(phrases_in(own_line))))

    def _labelled_lines(self, text: str, maze: Maze) -> list[str]:
        """Gives the lines that may hold a length. Each keeps its label, even one with which every run opens."""
        lines = without_pictures(numbered_lines(text), maze, self.ending.wording)
        return [line.text for line in lines if line.spaced not in self.routine]

    def _solved_samples(self) -> list[Sample]:
        return [run for run in self.samples if run.finished and run.has_path][:_ENOUGH_RUNS]

    @cached_property
    def _has_path_sign(self) -> bool:
        """Whether the program draws with the task's own sign for the path."""
        sign = self.description.output.symbols.path
        found = (self._pictures_and_words(run.text, run.maze)[0] for run in self._solved_samples())
        return any(sign in row for drawn in found for picture in drawn for row in picture.rows)

    @cached_property
    def _usual_words(self) -> frozenset[str]:
        return own_words.words_without_loss(self.description, self.samples)

    @property
    def unproved_outcome_line(self) -> str | None:
        """The program's line for success, if its credit rests on that line, and nothing shows what it means."""
        if self.description.result_views or not self.description.has_words_for(True):
            return None
        return own_words.unproved_outcome_line(self.ending, self.samples)

    @property
    def notation(self) -> Notation:
        """How the program's numbers differ from the task's. Where the task prints the column first, none is named."""
        form = self.description.output.cell
        if self.description.lists_cells and form.find("{row") < form.find("{col"):
            return self.steps.notation
        return Notation()

    def read(self, text: str, maze: Maze) -> Reading:
        if not any(self.surroundings) and (laid := read_in_layout(self.description, maze, self.notation, text)):
            return Reading(laid.answer, True, laid.lines)
        text = self.surroundings.removed(_without_echo(self.description, text, maze), maze)
        before, after = self._parts(text)
        first, lines = self.steps.locate(before, maze)
        steps = first if self.description.step_views else None
        ending = first if after is before else self.ending.read(after, maze)
        drawn, words = self._pictures_and_words(after, maze)
        result = self._result(drawn, words, maze)
        if self.length_place:
            result = result._replace(counts=self.length_place.counts_in(self._labelled_lines(after, maze)))
        if self.description.result_views & {"path", "path_backwards"}:
            result = result._replace(route=tuple(step.cell for step in ending.steps if step.cell))
        claims = ending.claims | (steps.claims if steps else frozenset())
        if result.counts and result.counts == _failure_numbers(self.description):
            result, claims = Result(), claims | {False}
        shown = tuple(as_shown(self.description, step) for step in steps.steps) if steps else ()
        full = self.steps.wording.full
        tells_loss = bool(full) and own_words.tells_loss(text, maze, full, self._usual_words)
        lacks_drawing = self.description.route_view == "grid" and not drawn
        return Reading(Answer(shown, result, claims, tells_loss), False, lines, lacks_drawing)

    def read_opening(self, text: str, maze: Maze) -> Laid | None:
        """Reads the lines in the task's own layout that follow the program's prompts, whatever comes after them."""
        found = (read_opening_lines(self.description, maze, self.notation, part) for part in self._after_prompts(text))
        return next(filter(None, found), None)

    def follows_a_prompt(self, text: str, right: str, maze: Maze) -> bool:
        """Whether the text is a prompt that says nothing of the maze, and then exactly the `right` one."""
        prompt = text.removesuffix(right)
        if prompt == text or not prompt.strip() or not self.opening.startswith(prompt) or any(self.notation):
            return False
        said = self.read(prompt, maze).answer
        return not (said.shows_search or said.claims)

    def part_in_layout(self, text: str, maze: Maze) -> str | None:
        """What follows the program's prompts, if that is in the task's own layout."""
        parts = self._after_prompts(text)
        return next((part for part in parts if read_in_layout(self.description, maze, self.notation, part)), None)

    def _after_prompts(self, text: str) -> Iterator[str]:
        ends = _prompt_ends(self.opening)[:_MOST_PROMPTS] if text.startswith(self.opening) else [0]
        return (text[end:] for end in ends)

    def _parts(self, text: str) -> tuple[str, str]:
        return _parted(self.description, text) if _is_in_two_parts(self.description) else (text, text)

    def _pictures_and_words(self, text: str, maze: Maze) -> tuple[list[pictures.Picture], list[str]]:
        """Gives the pictures of the maze, and the other lines but for the routine ones."""
        shown = self.description.result_views
        if not shown - {"path", "path_backwards"}:
            return [], []
        lines = [line.lstrip("\t") for line in text.removeprefix(self.opening).splitlines() if line]
        numbered_as = self.description.output if shown & set(TABLE_VIEWS) else None
        may_draw = maze.rows > 1 or "grid" in shown or numbered_as
        found = pictures.pictures_in(lines, maze, numbered_as) if may_draw else []
        drawn_lines = {each.first_line + row for each in found for row in range(maze.rows)}
        return found, [line for at, line in enumerate(lines) if at not in drawn_lines and line not in self.routine]

    def _result(self, found: list[pictures.Picture], words: list[str], maze: Maze) -> Result:
        description, shown = self.description, self.description.result_views
        result = Result()
        if "grid" in shown:
            drawings = [pictures.drawing_in(each, description, maze, self._has_path_sign) for each in found]
            result = next(filter(any, reversed(drawings)), result)
        if shown & set(TABLE_VIEWS) and found:
            result = result._replace(table=pictures.numbers_in(found[-1].rows, description, maze))
        if "moves" in shown:
            result = result._replace(moves=values.moves_in(words, description.output))
        if "cell" in shown and (cell := values.last_cell_in(words)):
            first = description.output.count_from
            result = result._replace(exit=(cell[0] - first, cell[1] - first))
        if description.count_views:
            result = result._replace(counts=values.counts_in(words, len(description.count_views)))
        return result


def _needs_no_habits(description: Description, sample: Sample) -> bool:
    """Whether the output is in the task's layout, and the cells that it names are open as they stand."""
    laid = read_in_layout(description, sample.maze, Notation(), sample.text)
    if not laid:
        return False
    listed = {cell for step in laid.answer.steps for cell in (step.cell, *step.waiting) if cell}
    return all(map(sample.maze.is_open, listed | set(laid.answer.result.route)))


def _prompt_ends(text: str) -> list[int]:
    return [0, *(each.end() for each in _PROMPT_END.finditer(text))]


def _without_echo(description: Description, text: str, maze: Maze) -> str:
    """A copy of the input becomes blank lines, unless the task's own output could look like one."""
    pictured = {"grid", *TABLE_VIEWS}
    if description.step_views & pictured:
        return text
    echo = input_text(description.input, maze)
    rest = text.replace(echo, "\n" * echo.count("\n"), 1)
    is_the_only_picture = sum(map(bool, rest.splitlines())) < maze.rows
    return text if description.result_views & pictured and is_the_only_picture else rest


def _failure_numbers(description: Description) -> tuple[int, ...]:
    """Some tasks print a number, such as -1, in place of a length."""
    return values.counts_in(phrases_in(description.output.not_found), 1)


def _is_in_two_parts(description: Description) -> bool:
    return bool(description.step_views and description.result_views)


def _parted(description: Description, text: str) -> tuple[str, str]:
    """The steps and the rest: parted at the task's closing words, or else before the last lines."""
    output = description.output
    for template in output.found, output.not_found:
        for phrase in with_letters(phrases_in(template))[:1]:
            if (at := text.lower().rfind(phrase.lower())) >= 0:
                return text[:at], text[at:]
    lines = text.rstrip().splitlines(keepends=True)
    closing = max(1, output.found.strip().count("\n") + 1)
    return "".join(lines[:-closing]), "".join(lines[-closing:])
