"""Reads the compiler's warnings about variables that are read before they are set."""

import re
from collections.abc import Mapping

from grader.results import Site
from grader.support.messages import message
from grader.support.text import one_line

_WARNING = re.compile(
    r"^(?:\./)?(?P<file>.+?):(?P<line>\d+):\d+: warning: (?=.*uninitialized)"
    r"(?P<cause>[^‘'\n]*[‘'](?P<name>[^’'\n]+)[’'][^[\n]*)",
    re.M,
)
_OWN_NAME = re.compile(r"[^\W\d][\w.]*")  # not one of the compiler's, such as `*p_3(D)` or `<unknown>`
_MOST_SITES = 5


def sites(log: str, origins: Mapping[str, str]) -> list[Site]:
    """The first place for each variable. Its name is in the sentence's values, under `name`."""
    found: dict[tuple[str, str], Site] = {}
    for warning in _WARNING.finditer(log):
        name = re.sub(r"\w+::", "", warning["name"])
        file = origins.get(warning["file"])
        if file and _OWN_NAME.fullmatch(name):
            site = Site(file, int(warning["line"]), one_line(warning["cause"]), message("habit.unset", name=name))
            found.setdefault((file, name), site)
    return list(found.values())[:_MOST_SITES]
