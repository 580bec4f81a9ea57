"""Reads the first error of a Java program for signs of a later version."""

import re

from grader.languages.attempt import RunTool
from grader.languages.java import linking as java
from grader.languages.java.building import SUPPORT
from grader.languages.typos import is_slip
from grader.results import Site
from grader.sources import syntax
from grader.sources.program import Program
from grader.sources.source import Source

_SAYS_SO = re.compile(r"preview feature|not supported in -source|as of release \d+, .*(?:underscore|'_')")
# javac and our parser both lack these two, which are no slips.
_MODULE_IMPORT, _LATE_SUPER = re.compile(r"\s*import\s+module\s+\w"), "must be first statement in constructor"
_OUTSIDE_ANY_CLASS = re.compile(r"class, .* expected")
_SYMBOL = re.compile(r"cannot find symbol\n.*\n.*\n +symbol: +(\w+) (\w+).*\n(?: +location: (.*))?")
_OWNER = re.compile(r"(?:class|interface|variable \w+ of type) (?:\w+\.)*(\w+)(?:<.*>)?$")


def has_newer_syntax(source: Source, first: Site) -> bool:
    """javac says so, or finds fault with the grammar where our own parser finds none."""
    line = source.text.split("\n")[first.line - 1]
    if _SAYS_SO.search(first.cause) or _MODULE_IMPORT.match(line) or _LATE_SUPER in first.cause:
        return True
    if java.is_compact(source):
        return True
    is_grammar = first.cause.endswith(" expected") and not _OUTSIDE_ANY_CLASS.match(first.cause)
    return is_grammar and not source.root.has_error and not _has_keyword_as_name(source)


def _has_keyword_as_name(source: Source) -> bool:
    """Our parser lets that through."""
    from pygments.lexers.jvm import JavaLexer
    from pygments.token import Keyword, is_token_subtype

    names = {source.spelling(node) for node in syntax.nodes(source) if node.type.endswith("identifier")} - {"var"}
    tokens = JavaLexer().get_tokens_unprocessed(" ; ".join(names) + " ")
    return any(is_token_subtype(kind, Keyword) for _, kind, _ in tokens)


def newer_member(program: Program, log: str, run_tool: RunTool) -> str | None:
    """A member that a class of our library lacks, unless it is a typo."""
    symbol = _SYMBOL.search(log)
    owner = _OWNER.match(symbol[3] or "") if symbol else None
    if not symbol or not owner or owner[1] in _own_classes(program):
        return None
    members = _library_names(run_tool, owner[1])
    return symbol[2] if members and not is_slip(symbol[2], members) else None


def missing_class(program: Program, source: Source, log: str, run_tool: RunTool) -> str | None:
    """A class that is neither in our library nor handed in, unless it is a typo."""
    symbol = _SYMBOL.search(log)
    if not symbol or not symbol[2][0].isupper():
        return None
    kind, name = symbol[1], symbol[2]
    is_class = kind == "class" or (kind == "variable" and re.search(rf"\b{name}\.\w+\(", source.code.decode()))
    if not is_class or len(name) == 1:  # a type variable
        return None
    own = _own_classes(program) | {word for other in program.sources for word in other.names if word != name}
    return None if is_slip(name, own) or is_slip(name, _library_names(run_tool)) else name


def _own_classes(program: Program) -> set[str]:
    code = b"\n".join(source.code for source in program.sources).decode()
    return set(re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", code))


def _library_names(run_tool: RunTool, *owner: str) -> list[str]:
    """The classes of our library, or the members of those that have this name."""
    files = {"Names.java": (SUPPORT / "names.java.txt").read_bytes()}
    return run_tool(files, ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "Names.java", *owner]).split()
