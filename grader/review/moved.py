"""Keeping or dropping the decisions whose ground has moved, for one student or for all at once."""

from collections.abc import Iterable

from grader.course.journal import Change
from grader.review.paper import Paper


def settling(papers: Iterable[Paper], keeps: bool, only: str = "") -> list[Change]:
    """Gives the changes that keep or drop what waits, or `only` the decision with that id.

    Dropping everything also clears away the decisions that have lapsed.
    """
    changes: list[Change] = []
    for paper in papers:
        for moved in paper.moved:
            if only in ("", moved.id):
                changes += moved.keep if keeps else moved.drop
        if not keeps and not only:
            changes += [Change(change.what, change.student, change.key, withdrawn=True) for change in paper.lapsed]
    return list(dict.fromkeys(changes))
