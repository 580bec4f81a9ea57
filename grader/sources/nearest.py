"""Chooses among several files that could supply the same thing."""

import posixpath
from collections.abc import Iterable
from pathlib import PurePosixPath

from grader.sources.source import Source


def nearest(sources: Iterable[Source], user: str, *stems: str) -> list[Source]:
    """The files closest to the path `user`, then those called one of `stems`. Copies count once."""
    wanted = {stem.lower() for stem in stems}

    def distance(source: Source) -> tuple[int, int, bool]:
        route = posixpath.relpath(f"/{source.path}", posixpath.dirname(f"/{user}")).split("/")
        return route.count(".."), len(route), PurePosixPath(source.path).stem.lower() not in wanted

    ranked = sorted(sources, key=lambda source: (distance(source), source.path))
    distinct: dict[bytes, Source] = {}
    for source in ranked:
        if distance(source) == distance(ranked[0]):
            distinct.setdefault(source.data, source)
    return list(distinct.values())
