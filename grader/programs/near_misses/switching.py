"""Writes many changes into one program, so that a number chooses among them at run time and one build serves all."""

import posixpath
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from grader.programs.near_misses.change import Change
from grader.programs.near_misses.slots import Slot, qualifiers, slots_in
from grader.programs.near_misses.tries import DECLARATIONS, switch_source
from grader.sources import syntax
from grader.sources.languages import JAVA, PYTHON
from grader.sources.program import Program
from grader.sources.source import Edit, Source

Span = tuple[int, int]
Versions = dict[int, bytes]  # a slot's text under each change, by the change's number

_LONGEST_SLOT = 2000  # bytes; each version repeats it
_MARK = re.compile(rb"mazegrade(?:_|\.Tries\.)(at|is)\((\d+)\)")


class _Layout(NamedTuple):
    """How a slot is written. Each version has a line of its own, so that a compiler's error tells which is at fault."""

    first: bytes
    version: bytes
    last: bytes


_CHOICE = _Layout(b"(!{at} ? ({code}) :", b"\n{is} ? ({code}) :", b"\n({code}))")
_LAYOUTS = {
    "statement": _Layout(b"{ if (!{at}) { {code} }", b"\nelse if ({is}) { {code} }", b"\nelse { {code} } }"),
    "condition": _Layout(*(each.replace(b"({code})", b"!!({code})") for each in _CHOICE)),
    "value": _CHOICE,
    "effect": _Layout(*(each.replace(b"({code})", b"(void) ({code})") for each in _CHOICE)),
    "static": _Layout(
        b" if ({at}) {",
        b"\nif ({is}) { __typeof__({name}) mazegrade_new = {code};"
        b" __builtin_memcpy((void *) &{name}, &mazegrade_new, sizeof mazegrade_new); }",
        b"\n}",
    ),
}
_JAVA_EFFECT = _Layout(b"mazegrade.Tries.drop" + _CHOICE.first, _CHOICE.version, _CHOICE.last)
_PYTHON_STATEMENT = _Layout(b"\n{indent}if not {at}: {code}", b"\n{indent}elif {is}: {code}", b"\n{indent}")
_PYTHON_VALUE = _Layout(b"(({code}) if not {at} else", b"\n({code}) if {is} else", b"\n({code}))")


class Switchboard:
    """A program's slots, numbered from 1. What lies in a `fixed` span, by path, is left as it is."""

    def __init__(self, program: Program, fixed: Mapping[str, Span]) -> None:
        self._program = program
        self._slots: dict[int, Slot] = {}
        self._starts: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for slot in (slot for source in program.sources for slot in slots_in(source)):
            start, end = slot.node.byte_range
            fixed_start, fixed_end = fixed.get(slot.source.path, (0, 0))
            if end - start <= _LONGEST_SLOT and not (start < fixed_end and fixed_start < end):
                self._slots[number := len(self._slots) + 1] = slot
                self._starts[slot.source.path].append((start, number))

    def slots_of(self, change: Change) -> tuple[int, ...]:
        """The slot of each of its edits. Empty if it needs a build of its own."""
        starts, numbers = self._starts[change.source.path], []
        for start, end, _ in change.edits:
            before = bisect_right(starts, start, key=lambda each: each[0])
            slot = self._slots.get(starts[before - 1][1]) if before else None
            if not slot or end > slot.node.end_byte:
                return ()
            numbers.append(starts[before - 1][1])
        return tuple(numbers)

    def traced_places(self) -> dict[int, tuple[str, int]]:
        """Gives the file and line of each slot that says when it is reached."""
        traced = {number: slot for number, slot in self._slots.items() if slot.form in ("statement", "condition")}
        return {
            number: (slot.source.path, slot.source.line_at(slot.node.start_byte)) for number, slot in traced.items()
        }

    def remove(self, slots: Iterable[int]) -> None:
        for number in slots:
            self._slots.pop(number, None)

    def switched(self, changes: Mapping[int, Change]) -> Program:
        """With each of `changes` under its number, which is above 0."""
        versions: dict[int, Versions] = defaultdict(dict)
        for number, change in changes.items():
            slots = self.slots_of(change)
            for each in set(slots):
                edits = [edit for edit, owner in zip(change.edits, slots, strict=True) if owner == each]
                versions[each][number] = _text(self._slots[each], edits)
        edits_in: dict[str, set[Edit]] = defaultdict(set)
        for number, slot in self._slots.items():
            edits_in[slot.source.path].update(_edits(slot, number, versions[number]))
        program = self._program
        heading = DECLARATIONS if program.language.sanitizes else b""
        sources = [replace(each, data=heading + each.edited(edits_in[each.path]).data) for each in program.sources]
        name, data = switch_source(program.language)
        switch = Source(posixpath.join(program.folder, name), data)
        return replace(program, sources=(*sources, switch), units=(*program.units, switch.path))


class Blame(NamedTuple):
    changes: set[int]
    slots: set[int]


def blamed(switched: Program, log: str) -> Blame:
    """The changes, and the slots, that are on the lines that a compiler's errors name."""
    blame = Blame(set(), set())
    for source in switched.sources:
        lines = source.data.split(b"\n")
        pattern = rf"(?m)^{re.escape(source.path)}:(\d+):(?:\d+:)? +(?:error|required from)"
        for line in set(map(int, re.findall(pattern, log))):
            marks = _MARK.findall(lines[line - 1]) if line <= len(lines) else []
            # A version of several lines has its mark on the first.
            earlier = (
                found[-1:] for each in reversed(lines[max(0, line - 4) : line]) if (found := _MARK.findall(each))
            )
            for kind, number in marks or next(earlier, []):
                (blame.changes if kind == b"is" else blame.slots).add(int(number))
    return blame


def _text(slot: Slot, edits: list[Edit]) -> bytes:
    start, end = slot.node.byte_range
    shifted = [(begin - start, stop - start, text) for begin, stop, text in edits]
    return Source(slot.source.path, slot.source.data[start:end]).edited(shifted).data


def _edits(slot: Slot, number: int, versions: Versions) -> Iterator[Edit]:
    source, node, form = slot
    language, (start, end) = source.language, node.byte_range
    call = b"mazegrade.Tries.%b(%d)" if language is JAVA else b"mazegrade_%b(%d)"
    layout, values = _LAYOUTS[form], {b"at": call % (b"at", number), b"code": _text(slot, [])}
    if language is PYTHON:
        layout = _PYTHON_STATEMENT if form == "statement" else _PYTHON_VALUE
        values[b"indent"] = _indent(slot)
    elif language is JAVA and form == "effect":
        layout = _JAVA_EFFECT
    elif form == "static":
        values[b"name"] = syntax.declared_name(source, node.parent).encode()

    def filled(part: bytes, own: dict[bytes, bytes]) -> bytes:
        return re.sub(rb"\{(\w+)\}", lambda field: (values | own)[field[1]], part)

    chosen = (filled(layout.version, {b"is": call % (b"is", each), b"code": code}) for each, code in versions.items())
    text = b"".join([filled(layout.first, {}), *chosen, filled(layout.last, {})])
    if form == "static":
        yield from _overwritten(slot, number, text) if versions else ()
    elif layout is _PYTHON_STATEMENT:
        semicolon = re.compile(rb"[ \t]*;[ \t]*").match(source.data, end)
        yield start, semicolon.end() if semicolon else end, text
    elif versions or form in ("statement", "condition"):  # these count the steps, and show which lines ran
        yield start, end, text


def _indent(slot: Slot) -> bytes:
    """Of a Python statement. One that follows a colon is given a line of its own."""
    block = slot.node.parent
    assert block
    first = syntax.children(block)[0]
    before = slot.source.data[first.start_byte - first.start_point.column : first.start_byte]
    if not before.strip() or not block.parent:
        return before
    heading = block.parent
    return slot.source.data[heading.start_byte - heading.start_point.column : heading.start_byte] + b" "


def _overwritten(slot: Slot, number: int, code: bytes) -> Iterator[Edit]:
    """C wants constants in a static variable. So it stays, and the chosen value is copied over it at the start."""
    declaration = syntax.enclosing(slot.node, {"declaration"})
    assert declaration
    for word in re.finditer(rb"\bconst\b", qualifiers(slot.source, slot.node)):
        yield declaration.start_byte + word.start(), declaration.start_byte + word.end(), b""
    if syntax.enclosing(declaration, syntax.FUNCTIONS):
        once = b"\n{ static int mazegrade_runs; if (!mazegrade_runs++) %b }\n" % code
    else:
        once = b"\n__attribute__((constructor)) static void mazegrade_set_%d(void) { %b }\n" % (number, code)
    yield declaration.end_byte, declaration.end_byte, once
