"""Changes to format strings and other text in quotes. Some are read off the output that was expected."""

import os
import re
from collections.abc import Iterator, Sequence

from grader.programs.near_misses.change import Change, Odds
from grader.results import Difference
from grader.sources import syntax
from grader.sources.source import Source

_LITERAL = re.compile(rb"""[fF]?(["'])(?!\1\1)(?P<body>.*)\1""")
_CONVERSION = re.compile(r"%[-+ 0]*\d*(?:\.\d+)?(?P<type>l{0,2}[diucsfg])")
_NUMBER = re.compile(r"(?P<gap> *)(?P<digits>-?\d+)(?:\.(?P<decimals>\d+))?")
_READS = {"scanf", "scanf_s", "fscanf", "fscanf_s", "sscanf"}
_LINE_END, _CUT = r"\n", "…"
_OTHER_TYPES = {"d": ("f", "c", "lld"), "i": ("f",), "f": ("d", "lf"), "lf": ("f",), "c": ("d",), "s": ("c",)}
_CONTEXT, _LONGEST = 3, 200  # characters


def changes(source: Source, differences: Sequence[Difference]) -> Iterator[Change]:
    reading = {argument for call in syntax.calls_of(source, *_READS) for argument in call.arguments}
    lines = [(_plain(each.actual), _plain(each.expected)) for each in differences]
    lines = [pair for pair in lines if _CUT not in "".join(pair)]
    for node in syntax.nodes(source):
        literal = node.type in syntax.STRINGS and _LITERAL.fullmatch(source.data, *node.byte_range)
        if not literal or len(literal["body"]) > _LONGEST or syntax.enclosing(node, {"preproc_include"}):
            continue
        text = literal["body"].decode()
        for other, odds in _for_input(text) if node in reading else _for_output(text, lines):
            edit = *literal.span("body"), other.encode()
            yield Change(source, (edit,), "input" if node in reading else "text", odds)


def _plain(line: str | None) -> str:
    """As it would be typed between quotes."""
    return re.sub(r"""[\\"']""", r"\\\g<0>", (line or "").rstrip("\r\n")).replace("\t", r"\t")


def _for_input(text: str) -> Iterator[tuple[str, Odds]]:
    yield re.sub(r"(?<! )%c", " %c", text), Odds.TELLING
    yield " ".join(each[0] for each in _CONVERSION.finditer(text)), Odds.COMMON
    yield text.replace("%1d", "%d") if "%1d" in text else text.replace("%d", "%1d"), Odds.FAIR
    yield from _other_types(text)


def _other_types(text: str) -> Iterator[tuple[str, Odds]]:
    for found in _CONVERSION.finditer(text):
        for other in _OTHER_TYPES.get(found["type"], ()):
            yield text.replace(found[0], f"%{other}"), Odds.FAIR


def _for_output(text: str, lines: list[tuple[str, str]]) -> Iterator[tuple[str, Odds]]:
    body = text.removesuffix(_LINE_END)
    end = text[len(body) :]
    for printed, expected in lines:
        for other in [*_mended(body, printed, expected), *_formats_of(expected, body, printed)]:
            yield other + end, Odds.TELLING
            yield other + _LINE_END, Odds.TELLING
    bare = body.rstrip(" ")
    yield from ((bare + ending, Odds.COMMON) for ending in (_LINE_END, "", " "))
    yield from ((other, Odds.FAIR) for other in (text + _LINE_END, _LINE_END + text, text.removeprefix(_LINE_END)))
    yield from ((text.replace(old, new), Odds.FAIR) for old, new in ((" ", ""), (" ", _LINE_END), (_LINE_END, " ")))
    yield "", Odds.FAIR
    if conversions := [each[0] for each in _CONVERSION.finditer(text)]:
        yield from ((gap.join(conversions) + _LINE_END, Odds.FAIR) for gap in (" ", _LINE_END))
    yield from _other_types(text)


def _mended(text: str, printed: str, expected: str) -> Iterator[str]:
    """With the part in which the two lines differ put right, wherever the text has it."""
    before = os.path.commonprefix([printed, expected])
    after = os.path.commonprefix([printed[len(before) :][::-1], expected[len(before) :][::-1]])[::-1]
    wrong, right = (line[len(before) : len(line) - len(after)] for line in (printed, expected))
    for size in range(_CONTEXT, -1, -1):
        for head, tail in (before[len(before) - size :], ""), ("", after[:size]):
            other = text.replace(head + wrong + tail, head + right + tail)
            if head + wrong + tail and _is_whole(other) and _fields(other) == _fields(text):
                yield other


def _is_whole(text: str) -> bool:
    """No escape has been cut in two."""
    return bool(re.fullmatch(r"""(?:[^\\"']|\\[nt\\"'])*""", text))


def _fields(text: str) -> list[str]:
    return re.findall(r"%[-+ 0-9.l]*\w?|\{[^}]*\}?|\}", text)


def _formats_of(expected: str, text: str, printed: str) -> Iterator[str]:
    """Formats that would print the expected line from the same values."""
    types = [each["type"] for each in _CONVERSION.finditer(text)]
    numbers = list(_NUMBER.finditer(expected))
    if not types and text.strip() and text.strip() in printed and not numbers and not _fields(expected):
        yield expected
    if not types or len(types) != len(numbers) or "%" in expected:
        return
    zeros = max((len(each["digits"]) for each in numbers if re.match(r"0\d", each["digits"])), default=0)
    for has_widths in False, True:
        pieces, at = [], 0
        for number, kind in zip(numbers, types, strict=True):
            gap, width = ("", len(number[0])) if has_widths else (number["gap"], f"0{zeros}" if zeros else "")
            precision = f".{len(number['decimals'] or '')}" if kind.endswith("f") else ""
            pieces.append(f"{expected[at : number.start()]}{gap}%{width}{precision}{kind}")
            at = number.end()
        yield "".join(pieces) + expected[at:]
