"""Random numbers that a seed fixes on every machine.

They draw only on `random.random`, the one method whose sequence Python keeps the same across versions.
"""

import hashlib
import random


class Dice:
    def __init__(self, *seed: object) -> None:
        digest = hashlib.sha256("\n".join(map(str, seed)).encode()).digest()
        self.fraction = random.Random(int.from_bytes(digest)).random

    def below(self, count: int) -> int:
        return int(self.fraction() * count)

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)
