"""Checks that the compiler has no warning about a student's own lines."""

import re

from grader.languages.families import FAMILIES
from grader.programs.build import Builder
from grader.programs.rules.findings import KEPT
from grader.results import RuleFinding
from grader.sources.program import Program
from grader.support.messages import message
from grader.support.text import one_line

_WARNING = re.compile(r"^(?:\./)?(.+?):(\d+):(?:\d+:)? (?:warning|\w+Warning): (.+)", re.M)
_CAUSE_CHARACTERS = 200


def no_warnings(program: Program, builder: Builder) -> RuleFinding:
    """Gives the first warning. One on a line that we have edited may be our doing, and decides nothing."""
    flags = FAMILIES[program.language.name].warning_flags(program.recipe.flags_for(program.language.name))
    log, attempt = builder.remarks(program, flags)
    written = {source.path: source.data.split(b"\n") for source in program.written}
    doubtful = KEPT
    for name, number, cause in _WARNING.findall(log):
        path, line = attempt.origins.get(name), int(number)
        if path not in written:
            continue
        said = one_line(cause[:_CAUSE_CHARACTERS])
        if attempt.files[name].split(b"\n")[line - 1 : line] == written[path][line - 1 : line]:
            return RuleFinding("", "broken", path, line, message("breach.warning", warning=said))
        doubtful = RuleFinding("", "undecided", path, line, message("doubt.warning", warning=said))
    if " error: " in log:  # it builds only with what its Makefile adds
        return RuleFinding("", "undecided", program.written[0].path, 1, message("doubt.not-compiled"))
    return doubtful
