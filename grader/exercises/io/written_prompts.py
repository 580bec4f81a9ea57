"""Finds a program's prompts in its source, and takes them out of its output for a checker.

With many right answers, the expected outputs cannot show which words are a prompt.
"""

import re
from collections.abc import Sequence

from grader.exercises.io.case import IoCase
from grader.sources import syntax
from grader.sources.program import Program

_BREAK = re.compile(r"""\\.|^\w*["']+|["']+$""")  # an escape, or the string's quotes
_FIELD, _NUMBER = re.compile(r"%[-+\d.lhz]*\w|\{[^{}]*\}"), b"\0"
_PROMPT = re.compile(r"[^\W\d][^:?>]*[:?>]+")
_LONGEST = 120  # characters


def prompts_of(program: Program, cases: Sequence[IoCase]) -> list[bytes]:
    """Gives a pattern for each phrase that ends as a prompt does and is in no expected output, the longest first."""
    strings = (
        source.spelling(node)
        for source in program.written
        for node in syntax.nodes(source)
        if node.type in syntax.STRINGS
    )
    pieces = (piece for text in strings for piece in _BREAK.split(text) if len(piece) <= _LONGEST)
    phrases = {phrase for piece in pieces for phrase in _PROMPT.findall(_FIELD.sub(_NUMBER.decode(), piece))}
    patterns = (re.escape(phrase.encode(errors="replace")).replace(_NUMBER, rb"\d{1,9}") for phrase in phrases)
    own = (pattern for pattern in patterns if not any(re.search(pattern, case.expected) for case in cases))
    return sorted(own, key=lambda pattern: (-len(pattern), pattern))


def without_prompts(output: bytes, prompts: Sequence[bytes]) -> bytes:
    """A prompt that has a line to itself takes that line with it."""
    if not prompts:
        return output
    phrase = b"(?:%b) *" % b"|".join(prompts)
    return re.sub(rb"(?m)^%b\r?\n|%b" % (phrase, phrase), b"", output)
