"""Puts an obstacle into words: the step that failed, and the run that shows it."""

import textwrap
from collections.abc import Iterator
from typing import assert_never

from grader.engine.exact import first_difference
from grader.exercises.maze.delivery import input_text, typed_rows
from grader.exercises.maze.description.keys import Input
from grader.exercises.maze.judging.verdicts import MazeObservation
from grader.exercises.maze.learning.account import channel_words, size_words, tables_text
from grader.exercises.maze.learning.obstacles import (
    DoesNotBuild,
    DoesNotRun,
    MazeNotTaken,
    NoMaze,
    Obstacle,
    UnknownSearch,
    UnmarkedOpenings,
    UnreadOutput,
)
from grader.support.text import printable
from grader.support.toml import value_text

_WIDTH, _MOST_LINES, _LONGEST_LINE = 116, 30, 200
_NO_WAY_IN = "No maze task fits: how the maze gets in was not found."
_ENDS = {"corners": "its ends in the corners", "anywhere": "its ends anywhere", "edge": "its exits in the edge"}


def refusal_text(name: str, obstacle: Obstacle) -> str:
    """Paragraphs of text. What is indented is shown as it is."""
    parts = [part if part.startswith(" ") else textwrap.fill(part, _WIDTH) for part in _paragraphs(name, obstacle)]
    return printable("\n\n".join(parts))


def _paragraphs(name: str, obstacle: Obstacle) -> Iterator[str]:
    match obstacle:
        case DoesNotBuild():
            yield from (f"{obstacle.path} does not build:", textwrap.indent(obstacle.log, "    "))
        case DoesNotRun():
            yield from _does_not_run(obstacle)
        case NoMaze():
            yield from (_NO_WAY_IN, *_no_maze(obstacle))
        case UnmarkedOpenings():
            cells = " and ".join(map(str, obstacle.cells))
            yield _NO_WAY_IN
            yield (
                f"The edge of the maze is all {obstacle.wall!r} but for {cells}, counted from 0. Openings with no "
                "symbol cannot be learnt as its ends. Give the entrance and the exit symbols of their own, or put them "
                "in the corners."
            )
        case MazeNotTaken():
            yield from (_NO_WAY_IN, *_not_taken(obstacle))
        case UnreadOutput():
            yield from _unread(obstacle)
        case UnknownSearch():
            yield from _unknown_search(name, obstacle)
        case _:
            assert_never(obstacle)


def _does_not_run(obstacle: DoesNotRun) -> Iterator[str]:
    how = "on its own sample" if obstacle.has_sample else "as it is"
    yield f"The solution does not run {how}. {obstacle.reason.text()}"
    if site := obstacle.site:
        yield f"    {site.file}:{site.line}: {site.cause}"
    elif obstacle.run.errors.strip():
        yield _block(obstacle.run.errors.decode(errors="replace"))


def _no_maze(obstacle: NoMaze) -> Iterator[str]:
    if obstacle.has_sample:
        yield (
            "No maze was read in the sample. It needs rows of one length, one symbol for open cells and one for walls, "
            "and ends that have symbols, coordinates or the corners."
        )
    yield obstacle.flaw or "No grid was found in the source."
    if obstacle.reads_input and not obstacle.has_sample:
        yield "The solution reads input, so give it a sample."


def _not_taken(obstacle: MazeNotTaken) -> Iterator[str]:
    observation = obstacle.observation
    yield f"The likeliest way that was tried: {_reading(obstacle.way.description.input)}"
    if observation.finished:
        yield "Then the solution prints the same for a maze with a path as for one without."
    yield from _example(observation)
    if obstacle.lacks_sample:
        yield "The solution reads input, so give it a sample."


def _unread(obstacle: UnreadOutput) -> Iterator[str]:
    yield "No maze task fits: the solution's output could not be read."
    yield f"Its output changes with the walls when {_reading(obstacle.way.description.input)}"
    if obstacle.is_wrapped:
        yield "The line breaks are in the way: without them the output fits. A task cannot break a list into lines."
    else:
        yield "No template was found that gives its output, even on mazes with a single way through."
    yield from _example(obstacle.observation)


def _unknown_search(name: str, obstacle: UnknownSearch) -> Iterator[str]:
    observation = obstacle.observation
    yield "No maze task fits: the solution's output can be read, but its search was not found."
    if not obstacle.is_near:
        yield f"The nearest description agrees with it on only {obstacle.agreed} of {obstacle.tried} fresh mazes."
        yield from _example(observation)
        return
    yield f"The nearest description agrees with it on {obstacle.agreed} of {obstacle.tried} fresh mazes:"
    yield textwrap.indent(tables_text(name, observation.case.description), "    ").rstrip()
    maze = observation.case.maze
    yield f"The smallest maze found on which it departs from that ({size_words(maze.rows, maze.cols)}):"
    yield textwrap.indent("\n".join(typed_rows(observation.case.description.input, maze)), "    ", lambda _: True)
    difference = first_difference(
        observation.run.output, observation.expected or observation.case.expected, strict=False
    )
    if observation.reason and not observation.finished:
        yield observation.reason.text()
    elif difference:
        sides = ("the description", difference.expected), ("the solution   ", difference.actual)
        yield f"Line {difference.line} of the output:"
        yield "\n".join(f"    {who}  {'(no more lines)' if text is None else value_text(text)}" for who, text in sides)
    else:
        yield "The solution prints the same, but is not passed when it is graded."


def _reading(given: Input) -> str:
    symbols = given.symbols
    cells = f"{symbols.open!r} for an open cell, {symbols.wall!r} for a wall"
    return f"the maze {channel_words(given)}, with {cells}, and {_ENDS[given.ends]}."


def _example(observation: MazeObservation) -> Iterator[str]:
    """What a run was given, and what came of it."""
    given, maze = observation.case.description.input, observation.case.maze
    yield "It was given:"
    yield _block(input_text(given, maze) if given.is_given else "\n".join(typed_rows(given, maze)))
    if observation.reason and not observation.finished:
        yield observation.reason.text()
    elif observation.text.strip():
        yield from ("It printed:", _block(observation.text))
    else:
        yield "It printed nothing."
    if observation.run.errors.strip() and not (observation.finished and observation.text.strip()):
        yield from ("Its error stream has:", _block(observation.run.errors.decode(errors="replace")))


def _block(text: str) -> str:
    lines = text.rstrip().splitlines()
    shown = [line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…" for line in lines[:_MOST_LINES]]
    more = [f"({len(lines) - _MOST_LINES} more lines)"] if len(lines) > _MOST_LINES else []
    return "\n".join(f"    {line}" for line in [*shown, *more])
