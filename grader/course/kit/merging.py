"""Carries a person's edits of a generated text over to its next version."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple

_ALIKE = 0.8


class Merged(NamedTuple):
    """It `is_clean` if every edit was kept."""

    text: str
    is_clean: bool


class _Edit(NamedTuple):
    """`lines` take the place of the original's lines from `start` up to `end`."""

    start: int
    end: int
    lines: list[str]

    def clashes_with(self, other: "_Edit") -> bool:
        if self.start == self.end or other.start == other.end:
            return (self.start, self.end) == (other.start, other.end)
        return self.start < other.end and other.start < self.end


def merge(original: str, edited: str, renewed: str) -> Merged:
    """Apply both sets of changes. Where they clash, `renewed` wins, and only the edit's new lines stay."""
    base = original.splitlines()
    ours = _edits(base, renewed.splitlines())
    theirs, is_clean = [], True
    for edit in _edits(base, edited.splitlines()):
        rivals = [rival for rival in ours if rival.clashes_with(edit)]
        if not rivals:
            theirs.append(edit)
        elif edit not in rivals:
            generated = [line for rival in rivals for line in [*base[rival.start : rival.end], *rival.lines]]
            added = [line for line in edit.lines if not _rewords(line, generated)]
            theirs.append(edit._replace(lines=added))
            is_clean = False
    lines, at = [], 0
    for edit in sorted([*ours, *theirs], key=lambda edit: (edit.start, edit.start != edit.end)):
        lines += base[at : edit.start] + edit.lines
        at = max(at, edit.end)
    return Merged("".join(f"{line}\n" for line in lines + base[at:]), is_clean)


def _edits(base: Sequence[str], changed: list[str]) -> list[_Edit]:
    steps = SequenceMatcher(None, base, changed, autojunk=False).get_opcodes()
    return [_Edit(start, end, changed[first:last]) for kind, start, end, first, last in steps if kind != "equal"]


def _rewords(line: str, lines: Sequence[str]) -> bool:
    """Whether `line` is nearly one of `lines`, numbers aside. A blank line or a fence says nothing."""
    if not any(map(str.isalnum, line)):
        return False
    line, *others = (re.sub(r"\d+", "0", text) for text in [line, *lines])
    return bool(get_close_matches(line, others, cutoff=_ALIKE))
