"""Tells a mistyped or borrowed name from one that a newer library may have."""

from collections.abc import Iterable
from difflib import get_close_matches

_TYPO_LIKENESS = 0.8
_LEAST_LETTERS = 4  # a shorter name is one key away from too many others
# What students bring along from another language's containers and input.
_BORROWED = {
    *("add", "append", "push", "pop", "peek", "poll", "top", "front", "back", "enqueue", "dequeue", "get", "put"),
    *("size", "length", "len", "empty", "isEmpty", "push_back", "pop_back", "remove", "nextChar", "nextString"),
}


def is_typo(name: str, known: Iterable[str]) -> bool:
    """Whether it is none of the known names, and much like one."""
    known = list(known)
    return name not in known and bool(get_close_matches(name, known, 1, _TYPO_LIKENESS))


def is_slip(name: str, known: Iterable[str]) -> bool:
    """Whether it is a known name but for letter case and one key, or a name from another language."""
    typed = name.lower()
    if name in _BORROWED:
        return True
    if len(typed) < _LEAST_LETTERS:
        return typed in map(str.lower, known)
    return any(_shortened(typed) & _shortened(other.lower()) for other in known if abs(len(other) - len(typed)) < 2)


def _shortened(name: str) -> set[str]:
    """The name, and the name without each of its letters."""
    return {name[:place] + name[place + 1 :] for place in range(len(name) + 1)}
