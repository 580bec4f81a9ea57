"""Takes out the waiting that a program does for a person at the console. No edit moves a line."""

import re
from collections.abc import Iterator

from grader.programs.languages import JAVA, PYTHON
from grader.programs.source import Edit, Source

# Only a call that opens a statement, so never a definition such as `void Clock::sleep(int n)`.
_SLEEP = re.compile(
    rb"(?m)(?:^|[;{})]|(?<!:):(?!:)|\belse |\bdo )[ \t]*(?:\w{1,40}(?:\.|::)){0,6}(usleep|sleep_for|sleep)[ \t]*\("
    rb"(?![ \t]*(?:\)|Duration|\w+ +\w))(\d+(?=\)))?"
)
_LONGEST_PAUSE = 10  # seconds; a program that sleeps for longer is not showing its steps
_UNTIL_ENTER = (
    rb"\bwhile\s*\(\s*(?:\(\s*\w+\s*=\s*)?(?:getchar\(\)|f?getc\(stdin\)|((?:std::)?cin)\.get\(\))[\s)]*"
    rb"!=\s*'\\n'(?=\s*\)\s*(?:;|continue\s*;|\{[\s;]*\}))"
)
_KEY_BY_KEY = (
    rb"\bwhile\s*\(\s*(\w+)\s*!=\s*'\\n'(?=\s*\)[\s{]*\1\s*=\s*getchar\(\))"
    rb"|\b(\w+)\s*=\s*getchar\(\);[\s}]*while\s*\(\s*\2\s*!=\s*'\\n'(?=\s*\)\s*;)"
)
_UNUSED_INPUT = re.compile(rb"[;{}]\s*(\w+|new Scanner\(System\.in\))\.(nextLine|next)\(\)(?=\s*;)")
_SKIPS = {b"nextLine": rb'skip(".*\\R?")', b"next": rb'skip("\\s*\\S*")'}


def without_pauses(source: Source) -> Source:
    return source.edited([*_sleeps(source), *_key_waits(source)])


def _sleeps(source: Source) -> Iterator[Edit]:
    """A zero keeps the call's type and its exceptions in every language."""
    if "fork" not in source.names:  # its processes may be waiting for each other
        for call in _SLEEP.finditer(source.code):
            in_seconds = call[1] == b"sleep" and source.language is not JAVA
            if not (in_seconds and float(call[2] or 0) > _LONGEST_PAUSE):
                at = call.start(2) if call[2] else call.end()
                yield at, at, b"0 * "


def _key_waits(source: Source) -> Iterator[Edit]:
    """After the maze the input ends, and no Enter will come. The Python launcher sees to `input()`."""
    if source.language is JAVA:
        scanners = {b"new Scanner(System.in)", *re.findall(rb"\b(\w+)\s*=\s*new\s+[\w.]*Scanner\b", source.code)}
        for call in _UNUSED_INPUT.finditer(source.code):
            if call[1] in scanners:
                yield call.start(2), call.end(), _SKIPS[call[2]]
    elif source.language is not PYTHON:
        for loop in source.live(_UNTIL_ENTER):
            yield loop.end(), loop.end(), b" && " + (loop[1] + b".good()" if loop[1] else b"!feof(stdin)")
        for loop in source.live(_KEY_BY_KEY):
            yield loop.end(), loop.end(), b" && !feof(stdin)"
