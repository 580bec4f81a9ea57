"""Aligns outputs with what a search would show. Whatever no view accounts for is fixed text, the same in all."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.learning.notation import cell_styles, move_styles
from grader.exercises.maze.learning.pictures import Style, grid_styles, pictures_in, table_styles, without
from grader.exercises.maze.learning.sample import literal
from grader.exercises.maze.learning.solution import Shown
from reference.output import printed
from reference.search import Search, Searcher
from reference.style import Output, Signs
from reference.views import Views

_SIDES = ("rows", "cols")
_OF_START = (*_SIDES, "grid")
_OF_NO_PATH = (*_OF_START, "distances", "step_numbers")
_OF_WHERE = ("cell", "grid", "waiting", "path", "path_backwards")
_WIDTHS = ("", ":2d", ":3d", ":4d", ":5d")
_TIMINGS = [{"step_after": after} for after in ("take", "mark", "expand")]
_MOST_DRAFTS = 5000  # of one template
_LAST_BLANKS = re.compile(r" +$", re.M)


class View(NamedTuple):
    """A view in one of the styles that the outputs suggest. `output` is all that is needed to print it."""

    name: str
    field: str
    style: Style
    output: Output


class _Filled(NamedTuple):
    """A view with its text in each of the outputs."""

    view: View
    texts: Sequence[str]


class _Draft(NamedTuple):
    """The beginning of a template: views up to the last one, then `tail`. `at` is its end in each output."""

    at: tuple[int, ...]
    style: Style
    parts: tuple[str | View, ...] = ()
    tail: str = ""

    @property
    def template(self) -> str:
        return "".join(literal(part) if isinstance(part, str) else part.field for part in (*self.parts, self.tail))


def views_in(outputs: Sequence[Shown], description: Description) -> list[View]:
    """Those that the outputs may hold, whatever the search."""
    typed, pictures = description.input.symbols, pictures_in(outputs)
    every = [picture for found in pictures for picture in found]
    rest = list(map(without, pictures, outputs))
    cells = list(cell_styles(rest, description.search.directions))
    sides = [side for side in _SIDES if len({getattr(each.maze, side) for each in outputs}) > 1]
    styled: list[tuple[Iterable[str], Iterable[Style]]] = [
        (["grid"], grid_styles(every, typed)),
        (["distances", "step_numbers"], table_styles(every, typed)),
        (["path", "path_backwards", "cell", "waiting"], cells),
        (["waiting"], [style | {"newest_first": True} for style in cells]),
        (["moves"], move_styles(outputs, description.search.directions)),
        ([name + width for width in _WIDTHS for name in ("path_cells", "path_moves")], [{}]),
        (sides, [{}]),
    ]
    plain = plain_output(description)
    return [
        View(field.partition(":")[0], f"{{{field}}}", style, replace(plain, **style))
        for fields, styles in styled
        for style, field in product(styles, fields)
    ]


def plain_output(description: Description) -> Output:
    typed = description.input.symbols
    return Output(to=description.output.to, symbols=Signs(typed.open, typed.wall, typed.entrance, typed.exit))


class Alignment:
    """Of some outputs with one search."""

    def __init__(self, outputs: Sequence[Shown], search: Search, views: Sequence[View]) -> None:
        self._outputs, self._search, self._views = outputs, search, views
        self._texts = [each.text for each in outputs]
        self._finished = [Searcher(each.maze, search).finish() for each in outputs]
        self._everyone = range(len(outputs))
        solved = [at for at in self._everyone if self._finished[at].way_out]
        unsolved = [at for at in self._everyone if at not in solved]
        without_path = [view for view in views if view.name in _OF_NO_PATH]
        with_path = [view for view in views if view.name != "waiting"]
        self._found = solved, self._filled(with_path, solved, self._finished)
        self._not_found = unsolved, self._filled(without_path, unsolved, self._finished)

    def styles(self) -> Iterator[Style]:
        """Each set of output keys under which the search prints these outputs. Those without steps come first."""
        unstarted = [Searcher(each.maze, self._search) for each in self._outputs]
        opening = self._filled([view for view in self._views if view.name in _OF_START], self._everyone, unstarted)
        starts = list(_drafts(self._texts, _Draft((0,) * len(self._texts), {}), opening))
        whole = [each for each in starts if not each.tail or each.tail.endswith(("\n", ": "))]
        has_both_outcomes = bool(self._not_found[0])  # then what they share is no part of either
        for start in sorted(whole, key=lambda each: each.at, reverse=has_both_outcomes):
            yield from self._closings(start.at, start.style | {"start": start.template})
        for timing in _TIMINGS:
            steps = {id(view): texts for view in self._views if (texts := self._in_steps(view, timing))}
            for start in starts if steps else ():
                yield from self._with_steps(start._replace(style=start.style | timing), steps)

    def _filled(self, views: Iterable[View], among: Sequence[int], searchers: list[Searcher]) -> list[_Filled]:
        """The views whose text is somewhere in each of these outputs."""
        filled = []
        for view in views:
            texts = []
            for at in among:
                showing = Views(searchers[at], view.output)
                showing.route = searchers[at].path
                texts.append(view.field.format_map(showing))
                if _after_next(self._texts[at], 0, texts[-1]) is None:
                    break
            else:
                filled.append(_Filled(view, texts))
        return filled

    def _in_steps(self, view: View, timing: Style) -> list[list[str]]:
        """Its text in each step of each output, if they all hold these in order. The last may be left out."""
        output, every = replace(view.output, step=view.field, **timing), []
        for maze, text in self._outputs:
            steps: list[str] = []
            at: int | None = 0
            for piece in islice(printed(maze, self._search, output), 1, None):
                at = _after_next(text, at or 0, steps[-2]) if len(steps) > 1 else 0
                if at is None:
                    return []
                steps.append(piece)
            every.append(steps[:-1])
        return every if any(map(any, every)) else []

    def _with_steps(self, start: _Draft, steps: dict[int, list[list[str]]]) -> Iterator[Style]:
        """A step is read from its first view up to the same view of the next step."""
        counts = list(map(len, next(iter(steps.values()))))
        long = [at for at in self._everyone if counts[at] > 2]
        texts = [self._texts[at] for at in long]
        firsts = [_Filled(view, [steps[id(view)][at][0] for at in long]) for view in self._views if id(view) in steps]
        beginning = _Draft(tuple(start.at[at] for at in long), start.style)
        for first in _still_possible(beginning, firsts):
            opened = first.view.name in _OF_WHERE and all(first.texts) and _with_view(texts, beginning, first)
            if not (opened and long):
                continue
            seconds = [steps[id(first.view)][at][1] for at in long]
            for cycle in _drafts(texts, opened, firsts):
                if None not in map(_after, texts, cycle.at, seconds):
                    yield from self._unrolled(start, cycle, steps)

    def _unrolled(self, start: _Draft, cycle: _Draft, steps: dict[int, list[list[str]]]) -> Iterator[Style]:
        """The text between two steps ends the one and begins the other. A line's end is the likeliest border."""
        gap = cycle.tail
        cuts = sorted(range(len(gap) + 1), key=lambda cut: (not gap[:cut].endswith("\n"), -cut))
        for exit_step, cut in product((True, False), cuts):
            if not start.tail.endswith(head := gap[cut:]):
                continue
            step = cycle._replace(parts=(head, *cycle.parts), tail=gap[:cut])
            ends = [self._after_steps(at, start.at[at] - len(head), step, steps, exit_step) for at in self._everyone]
            if None not in ends:
                opening = start._replace(tail=start.tail.removesuffix(head))
                keys = {"start": opening.template, "step": step.template, "exit_step": exit_step}
                yield from self._closings(tuple(end or 0 for end in ends), cycle.style | keys)

    def _after_steps(
        self, at: int, position: int, step: _Draft, steps: dict[int, list[list[str]]], exit_step: bool
    ) -> int | None:
        searcher = self._finished[at]
        left_out = searcher.taken.index(searcher.way_out.cell) if searcher.way_out and not exit_step else None
        for number in range(len(searcher.taken)):
            for part in () if number == left_out else (*step.parts, step.tail):
                end = _after(self._texts[at], position, part if isinstance(part, str) else steps[id(part)][at][number])
                if end is None:
                    return None
                position = end
        return position

    def _closings(self, positions: tuple[int, ...], style: Style) -> Iterator[Style]:
        for found in self._to_the_end(*self._found, positions, style):
            for not_found in self._to_the_end(*self._not_found, positions, found.style):
                yield not_found.style | {"found": found.template, "not_found": not_found.template}

    def _to_the_end(
        self, among: list[int], filled: list[_Filled], positions: tuple[int, ...], style: Style
    ) -> Iterator[_Draft]:
        texts = [self._texts[at] for at in among]
        beginning, ends = _Draft(tuple(positions[at] for at in among), style), tuple(map(len, texts))
        return (each for each in _drafts(texts, beginning, filled if among else []) if each.at == ends)


def _drafts(texts: Sequence[str], beginning: _Draft, filled: Sequence[_Filled]) -> Iterator[_Draft]:
    """Each way to go on in all the texts at once. A view is tried before the same characters as fixed text."""
    pending = [(beginning, _still_possible(beginning, filled))]
    for _ in range(_MOST_DRAFTS):
        if not pending:
            return
        draft, possible = pending.pop()
        yield draft
        with_views = [longer for each in possible if (longer := _with_view(texts, draft, each))]
        following = {text[at : at + 1] for text, at in zip(texts, draft.at, strict=True)}
        if len(following) == 1 and "" not in following:
            with_text = draft._replace(at=tuple(at + 1 for at in draft.at), tail=draft.tail + following.pop())
            pending.append((with_text, possible))
        pending += [(longer, _still_possible(longer, possible)) for longer in reversed(with_views)]


def _still_possible(draft: _Draft, filled: Sequence[_Filled]) -> list[_Filled]:
    """A view stands once in a template, and all of them are in one style."""
    used = {part.name for part in draft.parts if isinstance(part, View)}
    return [each for each in filled if each.view.name not in used and _is_in_style(each.view, draft.style)]


def _is_in_style(view: View, style: Style) -> bool:
    return all(style.get(key, value) == value for key, value in view.style.items())


def _with_view(texts: Sequence[str], draft: _Draft, filled: _Filled) -> _Draft | None:
    view, ends = filled.view, []
    for text, at, value in zip(texts, draft.at, filled.texts, strict=True):
        end = _after(text, at, value) if "cell" not in view.style or text.startswith(value, at) else None
        if end is None:
            return None
        ends.append(end)
    return _Draft(tuple(ends), draft.style | view.style, (*draft.parts, draft.tail, view))


def _after(text: str, at: int, value: str) -> int | None:
    """Where `value` ends, if it stands at `at`. Blanks at the ends of its lines may be missing."""
    if text.startswith(value, at):
        return at + len(value)
    trimmed = _LAST_BLANKS.sub("", value) if text.startswith(value[:1], at) else value
    end = at + len(trimmed)
    is_at_line_end = trimmed.endswith("\n") or text[end : end + 1] in ("", "\n")
    return end if is_at_line_end and text.startswith(trimmed, at) else None


def _after_next(text: str, at: int, value: str) -> int | None:
    """Where the next `value` ends, with or without those blanks."""
    ends = (text.find(each, at) + len(each) for each in (value, _LAST_BLANKS.sub("", value)) if each in text[at:])
    return min(ends, default=None)
