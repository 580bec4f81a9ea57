"""What the runs show of words that are neither the task's nor in the vocabulary."""

import re
from collections.abc import Sequence

from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.reading.lines import numbered_lines, phrase_pattern, wording
from grader.exercises.maze.reading.parsed import Sample
from grader.exercises.maze.reading.reader import Reader
from grader.exercises.maze.reading.vocabulary import ENDING, FULL
from reference.maze import Maze
from reference.search import Event, Searcher

_WORD = re.compile(r"[^\W\d_]{2,}")
_USUAL_SUCCESS = "1"


def words_without_loss(description: Description, samples: Sequence[Sample]) -> frozenset[str]:
    """Gives the words of the task and of the runs in which the task's search loses no cell."""
    output = description.output
    texts = [output.start, output.step, output.found, output.not_found]
    texts += [run.text for run in samples if Event.LOST not in Searcher(run.maze, description.search).events()]
    lines = {line for text in texts for line in text.splitlines()}
    return frozenset(word for line in lines for word in _WORD.findall(line))


def tells_loss(text: str, maze: Maze, phrase: str, usual_words: frozenset[str]) -> bool:
    """Whether a line before the last says that a cell found no room: in known words, or in unusual ones."""
    lines = set(text.strip().splitlines()[:-1])
    own = phrase_pattern(phrase)
    if any(own.search(line.strip()) or FULL.search(line) for line in lines):
        return True
    prose = (line for line in lines if len("".join(line.split())) != maze.cols or " " in line.strip())
    return any(not usual_words.issuperset(_WORD.findall(line)) for line in prose)


def unproved_outcome_line(reader: Reader, samples: Sequence[Sample]) -> str | None:
    """Gives the line that was learnt as success, if it could as well mean failure.

    The runs show only that a line comes with one outcome. Known words, in it or for failure, give its meaning.
    """
    learnt = {words for words, outcome in reader.words.items() if outcome}
    if not learnt or _USUAL_SUCCESS in learnt or any(map(ENDING.search, learnt)):
        return None
    knowing = Reader(reader.kind, reader.wording, reader.notation, {}, reader.habits)
    failed = [run for run in samples if run.finished and not run.has_path]
    if 2 * sum(knowing.read(run.text, run.maze).claims == {False} for run in failed) > len(failed):
        return None
    lines = (line.text for run in samples if run.has_path for line in numbered_lines(run.text)[::-1])
    return next((line for line in lines if line in learnt or wording(line) in learnt), min(learnt))
