"""Bytes to text, and text that is safe to show."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

AUTO = "auto"  # the `encoding` of a course that names none
KOREAN, WESTERN = "cp949", "cp1252"

# chardet is shown each run of bytes beyond ASCII, once. Given a whole file, it takes Korean words among lines of code,
# or a picture made of `■`, for cp1252, and `0°C = 32°F` for Korean. All of a file in UTF-16 is one run.
_RUN = re.compile(rb"\xff\xfe.*|\xfe\xff.*|[\xa1-\xa6][\xa1-\xfe]|[\x80-\xff][\x80-\xff]+[A-Za-z]?", re.S)
_UNUSUAL = re.compile(r"[^ -~\n]")
_JOINING = re.compile(r"[\u0300-\u036f\u1100-\u11ff\u3099\u309a]")  # accents, Hangul jamo and kana voicing marks


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes, legacy_encoding: str, *, western: str = WESTERN, errors: str = "replace") -> Decoded:
    """Reads text that was saved as UTF-8, UTF-16 or the course's `encoding`. ValueError if that is unknown."""
    import chardet

    legacy = [KOREAN, western] if legacy_encoding == AUTO else [legacy_encoding]
    found = chardet.detect(
        b"".join(run + b" " for run in dict.fromkeys(_RUN.findall(data))),
        include_encodings=["utf-8", "utf-8-sig", "utf-16", *legacy],
        no_match_encoding=legacy[-1],
        empty_input_encoding=legacy[-1],
    )
    encoding = found["encoding"] or "utf-8"  # chardet names none for binary data
    return Decoded(data.decode(encoding, errors), encoding)


def printable(text: str) -> str:
    """The text with control codes and other invisible characters, except line feeds, spelled out."""
    return _UNUSUAL.sub(lambda match: _spelled(match[0]), text)


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")


def visible(text: str) -> str:
    """As `one_line`, with spaces shown too, and with the parts of a letter that was written in pieces."""
    return _JOINING.sub(lambda match: ascii(match[0])[1:-1], one_line(text)).replace(" ", "·")


def _spelled(character: str) -> str:
    return character if character.isprintable() else ascii(character)[1:-1]


def did_you_mean(word: str, known: Sequence[str]) -> str:
    """Gives the end of a sentence that names the nearest known word, or nothing."""
    close = get_close_matches(word.lower(), known, n=1)
    return f"; did you mean '{close[0]}'?" if close else ""
