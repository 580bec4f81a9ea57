"""An output as a row of values, and when two values are the same."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import MAX_EMAX, Context, Decimal
from itertools import chain, zip_longest

SEPARATORS = frozenset({",", ":", "->"})  # they stand between values as spaces do

# A dash after a word or a number is no sign. A longer exponent than any float has is no exponent.
_SIGN, _EXPONENT = r"(?>(?:(?<![\w)])-)?)", r"(?>(?:[eE][-+]?[0-9]{1,4}(?![0-9]))?)"
NUMBER = re.compile(rf"{_SIGN}(?:[0-9]++(?>(?:\.[0-9]++)*)|(?<![\w.])\.[0-9]++){_EXPONENT}")
_VALUE = re.compile(rf"{NUMBER.pattern}|[^\W\d]++|-nan\b|->|\S")
_VALUE_OR_BREAK = re.compile(rf"{_VALUE.pattern}|\n")
_VALUE_OR_SPACE = re.compile(rf"{_VALUE.pattern}|\s")
_BLOCK = re.compile(r".{1,65536}[^\s,]*+", re.S)

# The zeros of 007 and the dots of 10.1.0.1 make them text.
_QUANTITY = re.compile(rf"-?(?:0|[1-9][0-9]*+|[0-9]*+\.[0-9]++){_EXPONENT}")
_DECIMAL = re.compile(r"-?[0-9]{1,20}\.[0-9]{1,20}")
_MAYBE_HEX = re.compile(r"[0-9]++[eE][0-9]++")
_SPELLINGS = {"-nan": "nan", "NaN": "nan", "Infinity": "inf"}
_WIDE = Context(Emax=MAX_EMAX)  # a program may print a number of a million digits

_LOOK_ALIKES = {
    **dict.fromkeys("\u2018\u2019\u02bc\u00b4\u2032", "'"),
    **dict.fromkeys("\u201c\u201d\u201e\u2033", '"'),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"),
    **dict.fromkeys("\u00ba\u02da", "\N{DEGREE SIGN}"),
    **dict.fromkeys("\u00ad\u200b\u2060\ufeff", ""),
    **{chr(code + 0xFEE0): chr(code) for code in range(ord("!"), ord("~") + 1)},  # full-width forms
    "\N{HORIZONTAL ELLIPSIS}": "...",
    "\N{MICRO SIGN}": "\N{GREEK SMALL LETTER MU}",
    "\N{DEGREE CELSIUS}": "\N{DEGREE SIGN}C",
}
_LOOK_ALIKE = re.compile(f"[{''.join(_LOOK_ALIKES)}]")


def folded(output: bytes) -> str:
    """Its text with LF line ends, and with one character for all that look alike."""
    text = output.decode("utf-8-sig", errors="surrogateescape").replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii():
        return text
    return _LOOK_ALIKE.sub(lambda match: _LOOK_ALIKES[match[0]], unicodedata.normalize("NFC", text))


def excerpt(output: bytes, size: int = 4096) -> str:
    """Its folded text. Of a long one, the whole lines or values in about `size` bytes at each end."""
    if len(output) <= 2 * size:
        return folded(output)
    head, tail = output[:size], output[-size:]
    head_end = head.rfind(b"\n") + 1 or head.rfind(b" ") + 1
    tail_start = tail.rstrip().find(b"\n") + 1 or tail.find(b" ") + 1
    return folded(head[:head_end] + tail[tail_start:])


def values_in(text: str) -> Iterator[str]:
    """Its numbers, words and symbols."""
    return _found(_VALUE, text)


def values_and_breaks_in(text: str) -> Iterator[str]:
    return _found(_VALUE_OR_BREAK, text)


def values_and_spaces_in(text: str) -> Iterator[str]:
    return _found(_VALUE_OR_SPACE, text)


def words_in(text: str) -> set[str]:
    """Its values that are no numbers."""
    return {value for value in set(values_in(text)) if not NUMBER.fullmatch(value)}


def _found(pattern: re.Pattern[str], text: str) -> Iterator[str]:
    """The matches, a block at a time, since an output may hold millions."""
    return chain.from_iterable(pattern.findall(text, *block.span()) for block in _BLOCK.finditer(text))


@dataclass(frozen=True)
class Precision:
    """How far a number may be from the expected one."""

    tolerance: Decimal | None = None
    allows_ties: bool = True

    def is_close(self, one: str, other: str) -> bool:
        """Whether the one passes for the other."""
        if one == other or (self.allows_ties and _is_tie(one, other)):
            return True
        if self.tolerance is None or not (_QUANTITY.fullmatch(one) and _QUANTITY.fullmatch(other)):
            return False
        return _WIDE.subtract(Decimal(one), Decimal(other)).copy_abs() <= self.tolerance

    def is_same(self, one: str, other: str) -> bool:
        """Whether they are one value, however it is written: 2.50 is 2.5, and -0 is 0."""
        if _SPELLINGS.get(one, one) == _SPELLINGS.get(other, other):
            return True
        if not (_QUANTITY.fullmatch(one) and _QUANTITY.fullmatch(other)):
            return False
        if Decimal(one) == Decimal(other) and not (_MAYBE_HEX.fullmatch(one) or _MAYBE_HEX.fullmatch(other)):
            return True
        return self.is_close(one, other)

    def are_close(self, printed: Iterable[str], due: Iterable[str]) -> bool:
        return all(self.is_close(*pair) for pair in _unequal(printed, due))

    def are_same(self, printed: Iterable[str], due: Iterable[str]) -> bool:
        return all(self.is_same(*pair) for pair in _unequal(printed, due))

    def are_among(self, printed: Iterable[str], due: Iterable[str]) -> bool:
        """Whether all that is due was printed in order, with whatever between. It reads no further than it must."""
        rest = iter(printed)
        return all(any(self.is_same(one, other) for one in rest) for other in due)


def rounds_wrongly(printed: str, expected: str) -> bool:
    """Whether a last decimal is off by one where no tie can be the cause."""
    pairs = zip(_DECIMAL.findall(printed), _DECIMAL.findall(expected), strict=False)
    return any(_lower_neighbour(*pair) is not None and not _is_tie(*pair) for pair in pairs)


def _is_tie(one: str, other: str) -> bool:
    """Whether C and Java print these two for one number, as they print 0.12 and 0.13 for 0.125.

    C rounds a tie to the even digit, and Java away from zero. In C only a binary fraction can be a tie.
    """
    lower = _lower_neighbour(one, other)
    if lower is None:
        return False
    decimals = len(one.partition(".")[2])
    is_binary_fraction: bool = (2 * lower + 1) % 5**decimals == 0
    return is_binary_fraction and lower % 2 == 0


def _lower_neighbour(one: str, other: str) -> int | None:
    """Of two numbers that differ by one in their last decimal, the digits of the one nearer to zero."""
    if not (_DECIMAL.fullmatch(one) and _DECIMAL.fullmatch(other)):
        return None
    if len(one.partition(".")[2]) != len(other.partition(".")[2]):
        return None
    first, second = int(one.replace(".", "")), int(other.replace(".", ""))
    return min(abs(first), abs(second)) if abs(first - second) == 1 else None


def _unequal(printed: Iterable[str], due: Iterable[str]) -> Iterator[tuple[str, str]]:
    return ((one, other) for one, other in zip_longest(printed, due, fillvalue="") if one != other)
