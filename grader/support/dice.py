"""Random numbers that a seed fixes on every machine.

They draw only on `random.random`, the one method whose sequence Python keeps the same across versions.
"""

import hashlib
import random
from bisect import bisect
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import TypeVar

_Item = TypeVar("_Item")


class Dice:
    def __init__(self, *seed: object) -> None:
        digest = hashlib.sha256("\n".join(map(str, seed)).encode()).digest()
        self.fraction = random.Random(int.from_bytes(digest)).random

    def below(self, count: int) -> int:
        return int(self.fraction() * count)

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def choice(self, items: Sequence[_Item]) -> _Item:
        return items[self.below(len(items))]

    def weighted(self, weights: Mapping[_Item, float]) -> _Item:
        totals = list(accumulate(weights.values()))
        return list(weights)[bisect(totals, self.fraction() * totals[-1], hi=len(totals) - 1)]
