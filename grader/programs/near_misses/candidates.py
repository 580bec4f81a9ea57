"""All the small changes that a source file allows."""

from collections.abc import Iterable, Sequence
from itertools import chain

from grader.programs.near_misses import expressions, statements, texts, variables
from grader.programs.near_misses.change import Change
from grader.results import Difference
from grader.sources.source import Source


def changes_in(source: Source, differences: Sequence[Difference] = ()) -> list[Change]:
    """`differences` are between what it printed and what was expected."""
    kinds = expressions.changes(source), variables.changes(source), statements.changes(source)
    return distinct(chain(*kinds, texts.changes(source, differences)))


def distinct(changes: Iterable[Change]) -> list[Change]:
    """The likeliest first, without those that change nothing or repeat another."""
    found: dict[object, Change] = {}
    for change in sorted(changes, key=lambda each: each.odds):
        if any(change.source.data[start:end] != text for start, end, text in change.edits):
            found.setdefault((change.source.path, change.edits), change)
    return list(found.values())
