"""Finds the alike pairs among one task's programs, through an index and not by comparing all with all."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set
from heapq import nsmallest

from grader.grading.similarity.features import Kind, kind_of, unpacked

# docs/measurements.md says on what these were chosen.
_WEIGHTS = {
    Kind.NAME: 0.3,
    Kind.NUMBER: 2.0,
    Kind.TEXT: 6.0,
    Kind.COMMENT: 2.0,
    Kind.PHRASE: 1.0,
    Kind.SPACING: 0.25,
    Kind.SHAPE: 0.15,
    Kind.FORMAT: 1.0,
    Kind.WHOLE: 0.0,
}
_LITTLE = 3  # this much weight is added to a program's own, so that a few chance matches in a tiny one count for little
_CURVE = 0.6  # the power that puts the default threshold, 0.6, where false pairs become rare
_SMALL_CLASS = 16  # in a larger one, a feature that a few others have is still rare
_ALL_BUT_THE_SAME = 0.85  # programs that share this much of everything count as one when rarity is measured
_MOST_IN_FULL = 8
_PROBES, _HOLDERS_ASKED, _CANDIDATES = 40, 12, 5

Pair = tuple[str, str, float]


class Field:
    """One task's programs. `ignored` features were dictated. The `published` programs make nothing common."""

    def __init__(self, programs: Mapping[str, bytes], ignored: Set[int], published: Set[str] = frozenset()) -> None:
        self._packed, self._ignored = programs, ignored
        self._twins: dict[int, list[str]] = defaultdict(list)
        for id, packed in programs.items():
            whole = next((key for key in unpacked(packed) if kind_of(key) is Kind.WHOLE), None)
            if whole is not None and whole not in ignored:
                self._twins[whole].append(id)
        distinct = [twins[0] for twins in self._twins.values()]
        self._holders = Counter(key for id in distinct for key in self._keys(id))
        self._candidates = list(self._nearby(distinct))
        self._family = self._families([id for id in distinct if id not in published], published)
        by_family: dict[str, list[str]] = defaultdict(list)
        for id, family in self._family.items():
            by_family[family].append(id)
        self._counts = Counter(key for ids in by_family.values() for key in set().union(*map(self._keys, ids)))
        self._scale = max(1, len(by_family) / _SMALL_CLASS)

    def pairs(self, threshold: float) -> Iterator[Pair]:
        """Yields identical programs, and then alike ones. A ring comes as enough pairs to connect it."""
        for twins in self._twins.values():
            yield from ((first, second, 1.0) for first, second in _connecting(twins))
        for first, second in self._candidates:
            if (share := self.share(first, second)) >= threshold:
                yield first, second, share

    def share(self, first: str, second: str) -> float:
        """Gives how much of what is rare in the plainer of two programs is in the other too, from 0 to below 1."""
        ours, theirs = self._keys(first), self._keys(second)
        weights = self._weights(first, second, ours, theirs)
        own = min(sum(weights[key] for key in keys) for keys in (ours, theirs))
        shared = sum(weights[key] for key in ours & theirs)
        return min(0.99, round(float((shared / (own + _LITTLE)) ** _CURVE), 3))

    def evidence(self, first: str, second: str) -> dict[int, float]:
        """Gives the features that both have, each with its weight."""
        ours, theirs = self._keys(first), self._keys(second)
        weights = self._weights(first, second, ours, theirs)
        return {key: weights[key] / (_WEIGHTS[kind_of(key)] or 1) for key in ours & theirs}

    def _weights(self, first: str, second: str, ours: set[int], theirs: set[int]) -> dict[int, float]:
        """Weighs each feature by how few of the other programs have it."""
        own_families = {self._family.get(id): keys for id, keys in ((first, ours), (second, theirs))}
        if len(own_families) == 1 and None not in own_families:
            own_families = {self._family[first]: ours | theirs}
        counted = [keys for family, keys in own_families.items() if family]
        counts, scale = self._counts, self._scale
        others = {key: counts[key] - sum(key in keys for keys in counted) for key in ours | theirs}
        return {key: _WEIGHTS[kind_of(key)] / (1 + max(0, count) / scale) ** 2 for key, count in others.items()}

    def _keys(self, id: str) -> set[int]:
        return set(unpacked(self._packed[id])) - self._ignored

    def _nearby(self, ids: list[str]) -> Iterator[tuple[str, str]]:
        """Pairs each program with the few earlier ones that hold most of its rarest features."""
        holders: dict[int, list[str]] = defaultdict(list)
        for id in ids:
            shared = [key for key in self._keys(id) if self._holders[key] > 1]
            votes = Counter[str]()
            for key in nsmallest(_PROBES, shared, key=lambda key: (self._holders[key], key)):
                votes.update(holders[key])
            yield from ((other, id) for other, _ in votes.most_common(_CANDIDATES))
            for key in shared:
                if len(holders[key]) < _HOLDERS_ASKED:
                    holders[key].append(id)

    def _families(self, ids: list[str], published: Set[str]) -> dict[str, str]:
        """Gives each program the first of those that are all but the same, so that a ring cannot make itself common."""
        family = {id: id for id in ids}
        for first, second in self._candidates:
            if published.isdisjoint((first, second)) and family[second] == second:
                ours, theirs = self._keys(first), self._keys(second)
                if len(ours & theirs) >= _ALL_BUT_THE_SAME * len(ours | theirs):
                    family[second] = family[first]
        return family


def _connecting(twins: list[str]) -> Iterator[tuple[str, str]]:
    """Yields every pair of a few identical programs. Of many, it pairs each with the first and the one before."""
    for place, second in enumerate(twins):
        firsts = twins[:place] if len(twins) <= _MOST_IN_FULL else twins[:place][:1] + twins[1:place][-1:]
        yield from ((first, second) for first in firsts)
