"""Finds the alike pairs among one task's programs, through an index and not by comparing all with all."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from heapq import nsmallest

from grader.grading.similarity.features import KIND_MASK, Kind, kind_of, unpacked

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
_WORDED = (Kind.TEXT, Kind.COMMENT)  # a chance match in these is unlikely, however few others there are to compare with
_ENOUGH_OTHERS = 10  # with fewer, that no other program has a feature says less
_LITTLE, _LEAST_WEIGHT = 3, 10  # a program weighs this much more, and at least so much, so a tiny one proves little
_LITTLE_SHAPE = 45  # the same for shapes alone, which are all that a thorough disguise leaves
_CURVE = 0.6  # the power that puts the default threshold, 0.6, where false pairs become rare
_SMALL_CLASS = 16  # in a larger one, a feature that a few others have is still rare
_ALL_BUT_THE_SAME = 0.85  # programs that share this much of everything count as one when rarity is measured
_MOST_IN_FULL, _MOST_PARTNERS = 8, 3
_PROBES, _HOLDERS_ASKED, _CANDIDATES = 40, 12, 5

Pair = tuple[str, str, float]


@dataclass(frozen=True)
class _Sums:
    """The weight of some features, and of the shapes among them."""

    all: float
    shapes: float

    def __sub__(self, other: "_Sums") -> "_Sums":
        return _Sums(max(0, self.all - other.all), max(0, self.shapes - other.shapes))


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
        trust = min(1, max(1, len(by_family) - 1) / _ENOUGH_OTHERS)
        self._own_sums: dict[str, _Sums] = {}
        self._worth: dict[int, float] = {
            kind: weight * (1 if kind in _WORDED else trust) for kind, weight in _WEIGHTS.items()
        }

    def pairs(self, threshold: float) -> Iterator[Pair]:
        """Yields identical programs, and then alike ones. A ring comes as enough pairs to connect it."""
        for twins in self._twins.values():
            yield from ((first, second, 1.0) for first, second in _connecting(twins))
        listed = Counter[str]()
        for first, second in self._candidates:
            if listed[second] < _MOST_PARTNERS and (share := self.share(first, second)) >= threshold:
                listed[second] += first in self._family
                yield first, second, share

    def share(self, first: str, second: str) -> float:
        """Gives how much of what is rare in the plainer of two programs is in the other too, from 0 to below 1."""
        both = self._keys(first) & self._keys(second)
        shared = self._sums(both, self._holding(first, second))
        rests = [self._own(id) - self._sums(both, self._holding(id)) for id in (first, second)]
        of_all = shared.all / max(shared.all + min(rest.all for rest in rests) + _LITTLE, _LEAST_WEIGHT)
        little = _LITTLE_SHAPE * _WEIGHTS[Kind.SHAPE]
        of_shapes = shared.shapes / (shared.shapes + min(rest.shapes for rest in rests) + little)
        return min(0.99, round(float(max(of_all, of_shapes) ** _CURVE), 3))

    def evidence(self, first: str, second: str) -> dict[int, float]:
        """Gives the features that both have, each with its rarity, from 0 to 1."""
        holding = self._holding(first, second)
        return {key: self._rarity(self._counts[key] - holding) for key in self._keys(first) & self._keys(second)}

    def _holding(self, *ids: str) -> int:
        """Counts the families among these programs, which are no others."""
        return len({self._family[id] for id in ids if id in self._family})

    def _rarity(self, others: int) -> float:
        return 1 / (1 + max(0, others) / self._scale) ** 2

    def _own(self, id: str) -> _Sums:
        if id not in self._own_sums:
            self._own_sums[id] = self._sums(self._keys(id), self._holding(id))
        return self._own_sums[id]

    def _sums(self, keys: Set[int], holding: int) -> _Sums:
        """Weighs each feature by how few of the other programs have it. Those of one kind and count go at once."""
        alike = Counter(zip(map(KIND_MASK.__and__, keys), map(self._counts.__getitem__, keys), strict=True))
        weights = [(kind, n * self._worth[kind] * self._rarity(count - holding)) for (kind, count), n in alike.items()]
        return _Sums(
            sum(weight for _, weight in weights), sum(weight for kind, weight in weights if kind == Kind.SHAPE)
        )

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
