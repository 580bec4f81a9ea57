"""Takes out the waiting that a program does for a person at the console. No edit moves a line."""

import re
from collections.abc import Iterator

from grader.programs.languages import JAVA, PYTHON
from grader.programs.source import Edit, Source

# Only a call that opens a statement, so never a definition such as `void Clock::sleep(int n)`.
_SLEEP = re.compile(
    rb"(?m)(?:^|[;{})]|(?<!:):(?!:)|\belse |\bdo )[ \t]*((?:\w{1,40}(?:\.|::)){0,6})(usleep|sleep_for|sleep)[ \t]*\("
    rb"(?![ \t]*(?:Duration|\w+ +\w))((?:[^(),\n]|\([^()\n]{0,80}\)){1,80})\)"
)
# How long a sleep must be to count, in the call's own unit. Ten seconds is no pause between steps.
_LONG = {b"sleep": b"10", b"usleep": b"10000000", b"sleep_for": b"std::chrono::seconds(10)"}
_OTHER_CALL = re.compile(rb"<<|\b(?!(?:if|catch|u?sleep(?:_for)?|\w*seconds|time|monotonic)\b)\w+\s*\(")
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
    """A short sleep gets a length of zero, which keeps the call's type and its exceptions."""
    if "fork" in source.names:  # its processes may be waiting for each other
        return
    for call in _SLEEP.finditer(source.code):
        if not _is_all_that_a_loop_does(source, call.start(2)):
            in_milliseconds = source.language is JAVA and not call[1].endswith(b".SECONDS.")
            form = b"(%s) * ((%s) >= %s ? 1 : 0)" if source.language is not PYTHON else b"(%s) * ((%s) >= %s)"
            length = source.data[slice(*call.span(3))]
            yield *call.span(3), form % (length, length, b"10000" if in_milliseconds else _LONG[call[2]])


def _is_all_that_a_loop_does(source: Source, offset: int) -> bool:
    node = source.root.descendant_for_byte_range(offset, offset)
    while node and node.type not in ("for_statement", "while_statement", "do_statement"):
        node = node.parent
    body = node and node.child_by_field_name("body")
    return bool(body and not _OTHER_CALL.search(source.code, body.start_byte, body.end_byte))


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
