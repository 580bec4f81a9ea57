"""Tells what the grader lacks from a student's own errors: a library, a newer Java, a screen."""

import re

from grader.languages.attempt import FailedBuild
from grader.languages.java import newer
from grader.sources.program import Program
from grader.support.messages import Message, message

_NO_PACKAGE = re.compile(r"package ([\w.]+) does not exist")
_NO_DISPLAY = re.compile(r"HeadlessException|libawt_xawt")


def in_build(failed: FailedBuild) -> Message | None:
    if not failed.errors:
        return None
    program, log, run_tool = failed.program, failed.log, failed.run_tool
    first, source, place = failed.errors[0], failed.source, failed.place
    if newer.has_newer_syntax(source, first):
        return message("lacks.newer-syntax", place=place, language="Java")
    package = _NO_PACKAGE.match(first.cause)
    is_import = source.text.split("\n")[first.line - 1].lstrip().startswith("import")
    if package and is_import and package[1].split(".")[0].lower() != "java":  # we have all of `java`
        return message("lacks.library", place=place, name=package[1])
    if first.cause != "cannot find symbol":
        return None
    if name := newer.newer_member(program, log, run_tool):
        return message("lacks.newer-name", place=place, name=name)
    if name := newer.missing_class(program, source, log, run_tool):
        return message("lacks.library", place=place, name=name)
    return None


def in_run(program: Program, errors: str) -> Message | None:
    return message("lacks.display", place=program.path) if _NO_DISPLAY.search(errors) else None
