"""Rules for what only Microsoft's compiler and library understand, where a header cannot stand in."""

import re
from collections.abc import Iterator

from grader.sources import syntax
from grader.sources.rewriting import Rule
from grader.sources.source import Edit, Source

_SIZE_IN_FORMAT = re.compile(rb"%%|%[-+ #0]*[\d*]*(?:\.[\d*]*)?(I64|I32|I)[diouxX]")
_STANDARD_SIZES = {b"I64": b"ll", b"I32": b"", b"I": b"z"}
_LOCALES_EVERYWHERE = ('""', '"C"', '"POSIX"')


def format_sizes(source: Source) -> Iterator[Edit]:
    """`%I64d` is `%lld`."""
    for conversion in _SIZE_IN_FORMAT.finditer(source.data):
        if conversion[1] and not source.is_code(conversion.start()):
            yield *conversion.span(1), _STANDARD_SIZES[conversion[1]]


def locale_names(source: Source) -> Iterator[Edit]:
    """No named locale is installed. The empty name means the sandbox's own, which is UTF-8."""
    for call in syntax.calls_of(source, "setlocale", "locale"):
        for name in call.arguments:
            if name.type == "string_literal" and source.spelling(name) not in _LOCALES_EVERYWHERE:
                yield *name.byte_range, b'""'


def main_function(source: Source) -> Iterator[Edit]:
    for name in syntax.mentions(source, "_tmain", "wmain"):
        yield *name.byte_range, b"main"


def void_main(source: Source) -> Iterator[Edit]:
    """Makes it `int main`, which ends with status 0 as it does in Visual Studio."""
    for found in re.finditer(rb"\b(void)\s+main\s*\(", source.code):
        yield *found.span(1), b"int "
        for word in syntax.mentions(source, "return"):
            function = syntax.enclosing(word, syntax.FUNCTIONS | {"lambda_expression"})
            is_bare = source.code[word.end_byte :].lstrip().startswith(b";")
            if is_bare and function and function.start_byte == found.start():
                yield *word.byte_range, b"return 0"


def exceptions_with_text(source: Source) -> Iterator[Edit]:
    """Microsoft's `std::exception` takes a message. Ours derives from the standard one, which is still caught."""
    for name in syntax.mentions(source, "exception"):
        is_made = source.code[name.end_byte :].lstrip().startswith((b"(", b"{"))
        is_type = is_made or name.type == "type_identifier"
        if is_type and not syntax.enclosing(name, {"parameter_declaration"}):
            yield *name.byte_range, b"mazegrade_exception"


def min_and_max(source: Source) -> Iterator[Edit]:
    """They are macros in <windows.h>, so they need no namespace and take two different types."""
    for call in syntax.calls_of(source, "min", "max"):
        if not call.receiver and len(call.arguments) == 2 and call.node.type == "call_expression":
            yield call.node.start_byte, call.node.start_byte, b"__"


def renaming(names: set[str]) -> Rule:
    """For variables of the program's own. Members and `std::` names keep theirs."""

    def rule(source: Source) -> Iterator[Edit]:
        for name in syntax.mentions(source, *names):
            if name.type == "identifier" and name.parent and name.parent.type != "qualified_identifier":
                yield name.end_byte, name.end_byte, b"_"

    return rule


def header_inlines(source: Source) -> Iterator[Edit]:
    """Microsoft's linker merges the copies of a header's `inline` function."""
    if source.is_header:
        for found in re.finditer(rb"(?m)^_{0,2}inline\b(?![ \t]+static)", source.code):
            yield *found.span(), b"static inline"
