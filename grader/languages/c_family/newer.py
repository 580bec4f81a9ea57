"""Reads the errors of C or C++ that fails in the newest standard that our compiler knows, for signs of a later one."""

import re

from grader.languages.typos import is_slip
from grader.results import Site
from grader.sources import syntax
from grader.sources.source import Source

_SAYS_SO = re.compile(r"only available with|requires .?-std=")
_NOT_IN_THE_LIBRARY = re.compile(
    r"[‘'](\w+)[’'] (?:is not a member of|in namespace) [‘']std\b"
    r"|[‘'](?:const )?(?:class|struct) std::.*[’'] has no member named [‘'](\w+)"
    r"|[‘']std::string[’'] .* has no member named [‘'](\w+)"
    r"|no (?:member|template|type) named '(\w+)' in (?:namespace )?'std\b"
)
_SUGGESTION = re.compile(r"did you mean [‘'](?:\w+::)*(\w+)")
_KEYWORD = re.compile(r"[a-z_]+(?<!_t)")  # the parser also knows `NULL` and `uint8_t`, which need a header


def has_newer_syntax(source: Source, causes: str, unknown_names: list[str]) -> bool:
    """The compiler says so, or does not know a word that our parser takes for a keyword."""
    if _SAYS_SO.search(causes):
        return True
    words = [name for name in unknown_names if _KEYWORD.fullmatch(name)]
    return any(not node.type.endswith("identifier") for node in syntax.mentions(source, *words))


def newer_name(first: Site, log: str) -> str | None:
    """A name in `std` that our library lacks, unless the compiler knows its header or it is a typo."""
    found = _NOT_IN_THE_LIBRARY.search(first.cause)
    if not found:
        return None
    name = "".join(found.groups(""))
    if re.search(rf"\b{name}[’'] is defined in header", log) or is_slip(name, _SUGGESTION.findall(first.cause)):
        return None
    return name
