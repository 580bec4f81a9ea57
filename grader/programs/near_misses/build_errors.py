"""Changes for a program that does not build: the compiler's own fix-its, and what its first error asks for."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from grader.programs.build import Builder
from grader.programs.near_misses.change import Change, Odds, inserted
from grader.results import TaskResult
from grader.sources.program import Program
from grader.sources.source import Source

_FIX_IT = re.compile(r'^fix-it:"(?:\./)?(.+)":\{(\d+):(\d+)-(\d+):(\d+)\}:"(.*)"$', re.M)
_ASKED_FOR = re.compile(r"['‘]([;:)\]}])['’]")
_UNCLOSED = {"'(' was never closed": ")", "end of file while parsing": "}", "at end of input": "}"}
_UNDEFINED = re.compile(r"undefined reference to [`‘'](\w+)")
_NAME = re.compile(rb"[A-Za-z_]\w+")
_WELL_KNOWN = ("main", "printf", "scanf", "println", "System", "String", "return", "while", "else", "length")


def changes(program: Program, result: TaskResult, builder: Builder) -> Iterator[Change]:
    sources = {source.path: source for source in program.sources}
    if program.language.sanitizes:
        log, attempt = builder.remarks(program, ("-fsyntax-only", "-fdiagnostics-parseable-fixits"))
        origins = attempt.origins
        for name, *place, text in _FIX_IT.findall(log):
            if name in origins:
                yield _fix_it(sources[origins[name]], list(map(int, place)), text)
    for error in result.build_errors[:1]:
        source = sources[error.file]
        yield from _punctuation(source, error.line, error.cause)
        yield from _misspelt(source, *_span(source, error.line))
    for name in _UNDEFINED.findall(result.build_log)[:1]:
        for source in program.sources:
            for found in source.live(rb"\b%b\b" % name.encode()):
                yield from _misspelt(source, *found.span())


def _span(source: Source, line: int) -> tuple[int, int]:
    lines = source.data.split(b"\n")[:line]
    end = len(b"\n".join(lines))
    return end - len(lines[-1]), end


def _fix_it(source: Source, place: list[int], text: str) -> Change:
    start, end = (_span(source, line)[0] + column - 1 for line, column in (place[:2], place[2:]))
    edit = start, end, text.encode().decode("unicode_escape").encode("latin-1")
    return Change(source, (edit,), "name" if text.isidentifier() else "syntax", Odds.TELLING)


def _punctuation(source: Source, line: int, cause: str) -> Iterator[Change]:
    """What is missing belongs where the parser missed it, or else at the end of that line or the one before."""
    marks = _ASKED_FOR.findall(cause.partition(" before ")[0]) + [
        mark for words, mark in _UNCLOSED.items() if words in cause
    ]
    for node in (pending := [source.root]):
        pending += [child for child in node.children if child.has_error]
        if node.is_missing and not node.is_named:
            yield inserted(source, node.start_byte, node.type, "syntax", Odds.COMMON)
    for mark in marks or [";"]:
        for limit in reversed(_span(source, line)):
            code = source.uncommented[:limit].rstrip()
            if code and not code.endswith(mark.encode() if mark in ";:" else b"\0"):
                before_its_end = mark in ")]" and code.endswith((b";", b"{", b":"))
                yield inserted(source, len(code) - before_its_end, mark, "syntax", Odds.COMMON)


def _misspelt(source: Source, start: int, end: int) -> Iterator[Change]:
    known = sorted({*_WELL_KNOWN, *(name for name, count in source.mentions.items() if count > 1)})
    declared = sorted(source.names)
    for found in _NAME.finditer(source.code, start, end):
        name = found[0].decode()
        if name not in known:
            close = get_close_matches(name, known, 1) or get_close_matches(name, set(declared) - {name}, 1)
            yield from (Change(source, ((*found.span(), each.encode()),), "name", Odds.FAIR) for each in close)
