"""The rubric as students get it: items with the same words are one item, whoever wrote them."""

import unicodedata
from collections import defaultdict
from typing import TYPE_CHECKING

from msgspec.structs import replace

if TYPE_CHECKING:
    from grader.course.journal import Made, Subject


def wording(text: str) -> str:
    """Gives an item's words without their letter case, spacing and Unicode form. Korean is spaced in several ways."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    return "".join(letter for letter in folded if not letter.isspace() and unicodedata.category(letter) != "Cf")


class Rubric:
    """Items with the same words are twins. They go by the key of the first, and conflict if their points differ."""

    def __init__(self, of_class: "dict[Subject, list[Made]]") -> None:
        self._keys: dict[str, list[str]] = defaultdict(list)  # by wording
        self._twins: dict[str, list[str]] = {}
        for (what, key), values in of_class.items():
            if what == "item":
                self._twins[key] = self._keys[wording(values[-1].change.text)]
                self._twins[key].append(key)
        merged = self.merged(of_class)
        self.values = {key: merged["item", self.first(key)] for key in self._twins}

    def twins(self, key: str) -> list[str]:
        return self._twins.get(key, [key])

    def first(self, key: str) -> str:
        return self.twins(key)[0]

    def key_for(self, text: str) -> str | None:
        """Finds the item that has these words."""
        return next(iter(self._keys.get(wording(text), ())), None)

    def merged(self, standing: "dict[Subject, list[Made]]") -> "dict[Subject, list[Made]]":
        """Puts what stands for twins under the first one's key, with each distinct value once."""
        merged: dict[Subject, list[Made]] = {}
        for (what, key), values in standing.items():
            if what not in ("item", "rubric"):
                merged[what, key] = values
                continue
            first = self.first(key)
            renamed = [replace(made, change=replace(made.change, key=first)) for made in values]
            merged[what, first] = _distinct(merged.get((what, first), []) + renamed)
        return merged


def _distinct(values: "list[Made]") -> "list[Made]":
    """Keeps the first of equal values. The last of the list is never a removal, so that it has a value to show."""
    distinct: dict[object, Made] = {}
    for made in values:
        distinct.setdefault((made.change.withdrawn, made.change.number, wording(made.change.text)), made)
    return sorted(distinct.values(), key=lambda made: not made.change.withdrawn)
