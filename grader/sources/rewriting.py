"""Applies a rule to a program's text. No edit moves a line, so messages point at the student's own."""

from collections.abc import Callable, Iterable

from grader.sources import syntax
from grader.sources.languages import JAVA, PYTHON
from grader.sources.source import Edit, Source, remembered

Rule = Callable[[Source], Iterable[Edit]]
_BEFORE_BODY, _AFTER_BODY = b"void macro() { ", b"\n; }"


def rewritten(source: Source, rules: Iterable[Rule]) -> Source:
    for rule in rules:
        source = source.edited(edits(source, rule))
    return source


def edits(source: Source, rule: Rule) -> list[Edit]:
    """In the code, and in the bodies of its macros."""
    found = set(rule(source))
    for body, shift in _macro_bodies(source):
        found.update((start + shift, end + shift, text) for start, end, text in rule(body))
    return sorted(found)


def replacing(source: Source, span: tuple[int, int], text: bytes) -> Edit:
    return *span, text + b"\n" * source.data.count(b"\n", *span)


def around(span: tuple[int, int], before: bytes, after: bytes) -> list[Edit]:
    start, end = span
    return [(start, start, before), (end, end, after)]


@remembered
def _macro_bodies(source: Source) -> list[tuple[Source, int]]:
    """The parser leaves a body as text. Each is made a source of its own, with the distance to its true place."""
    if source.language in (JAVA, PYTHON):
        return []
    bodies = []
    for start, end in syntax.macro_spans(source):
        if b"(" in source.code[start:end]:
            text = _BEFORE_BODY + source.data[start:end] + _AFTER_BODY
            bodies.append((Source(source.path, text, source.guessed_language), start - len(_BEFORE_BODY)))
    return bodies
