"""A source file as the desk shows it: highlighted, with the lines that grading pointed at."""

import difflib
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup, escape
from pygments.lexers import CppLexer, JavaLexer, PythonLexer
from pygments.token import Comment, Keyword, Name, Number, String

from grader.record import Evidence, Record
from grader.reports.excerpts import source_lines
from grader.reports.findings import rule_title
from grader.results import Student
from grader.sources.languages import JAVA, PYTHON, language_of
from grader.support.messages import say
from grader.support.text import printable

_MOST_HIGHLIGHTED, _MOST_LINES, _WIDEST = 30_000, 3000, 400
_LEXERS = {JAVA.name: JavaLexer, PYTHON.name: PythonLexer}
_STYLES = {Comment.Preproc: "k", Comment: "c", Keyword: "k", String: "s", Number: "n", Name.Function: "f"}


class Listing(NamedTuple):
    """`original` is the text as it was handed in, if the download is at hand."""

    path: str
    text: str
    original: str | None
    pointed: dict[int, list[str]]

    @property
    def lines(self) -> tuple[Markup, ...]:
        return highlighted(self.path, self.text)

    @property
    def is_cut(self) -> bool:
        return self.text.count("\n") > _MOST_LINES

    @property
    def is_editable(self) -> bool:
        """Of a notebook we hold only the code."""
        return self.original is not None and not self.path.lower().endswith(".ipynb")


@lru_cache(maxsize=64)
def highlighted(path: str, text: str) -> tuple[Markup, ...]:
    shown = (printable(line[:_WIDEST]) + "…" * (len(line) > _WIDEST) for line in source_lines(text)[:_MOST_LINES])
    text = "\n".join(shown)
    if len(text) > _MOST_HIGHLIGHTED:
        return tuple(map(escape, text.split("\n")))
    language = language_of(path)
    lexer = _LEXERS.get(language.name if language else "", CppLexer)(stripnl=False)
    lines: list[list[str]] = [[]]
    for token, value in lexer.get_tokens(text + "\n"):
        style = next((style for kind, style in _STYLES.items() if token in kind), None)
        for at, piece in enumerate(escape(value).split("\n")):
            if at:
                lines.append([])
            lines[-1].append(f'<i class="{style}">{piece}</i>' if style and piece else piece)
    return tuple(Markup("".join(pieces)) for pieces in lines[:-1])


def pointed_lines(student: Student, record: Record, language: str) -> dict[str, dict[int, list[str]]]:
    """By file and line: what a compiler, a crash, a rule on the code or a near miss says of it."""
    pointed: dict[str, dict[int, list[str]]] = defaultdict(dict)
    for name, task in student.tasks.items():
        sites = [*task.build_errors, *(case.site for case in task.cases if case.site)]
        remarks = [(site.file, site.line, site.cause) for site in sites]
        remarks += [(each.file, each.line, rule_title(each, language)) for each in task.broken_rules]
        remarks += [(each.file, each.line, rule_title(each, language)) for each in task.undecided_rules]
        suspects = [each.suspect for each in record.evidence.get(name, Evidence()).near_misses or ()]
        remarks += [(each.file, each.line, say(language, "near-miss.edit")) for each in suspects]
        for file, line, text in dict.fromkeys(remarks):
            pointed[file].setdefault(line, []).append(text)
    return pointed


def diff_lines(before: str, after: str) -> list[str]:
    """Without the two lines that name the files."""
    return list(difflib.unified_diff(source_lines(before), source_lines(after), n=1, lineterm=""))[2:]
