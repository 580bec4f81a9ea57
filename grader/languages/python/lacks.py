"""Tells what the grader lacks from a student's own errors: a package, another version of Python, a screen."""

import re
import sys
from pathlib import PurePosixPath

from grader.languages.attempt import FailedBuild
from grader.languages.python import newer_names, newer_syntax
from grader.languages.typos import is_typo
from grader.sources import syntax
from grader.sources.program import Program
from grader.support.messages import Message, message

_NO_MODULE = re.compile(r"^ModuleNotFoundError: No module named '(\w+)'", re.M)
_NO_DISPLAY = re.compile(r"^_tkinter\.TclError|^ImportError: lib(?:tk|tcl|X11)", re.M)
_PYTHON_2_NAME = re.compile(r"^NameError: name '(?:xrange|raw_input|unicode|basestring|unichr)'", re.M)
_POPULAR_MODULES = {"numpy", "pandas", "scipy", "matplotlib", "networkx", "colorama", "termcolor", "tqdm", "pygame"}


def in_build(failed: FailedBuild) -> Message | None:
    if not failed.errors:
        return None
    source = failed.source
    if newer_syntax.is_newer(source, failed.release):
        return message("lacks.newer-syntax", place=failed.place, language="Python")
    prints_as_statement = any(node.type == "print_statement" for node in syntax.descendants(source.root))
    if prints_as_statement and not source.root.has_error and not any(syntax.calls_of(source, "print")):
        return message("lacks.python-2", place=failed.place)
    return None


def in_run(program: Program, errors: str) -> Message | None:
    if _NO_DISPLAY.search(errors):
        return message("lacks.display", place=program.path)
    if newer := newer_names.newer_name(program, errors):
        return message("lacks.newer-name", place=program.path, name=newer)
    if _PYTHON_2_NAME.search(errors):
        return message("lacks.python-2", place=program.written[0].path)
    missing = _NO_MODULE.search(errors)
    if not missing:
        return None
    known = [*sys.stdlib_module_names, *(PurePosixPath(source.path).stem for source in program.sources)]
    if missing[1] not in _POPULAR_MODULES and is_typo(missing[1], known):
        return None
    return message("lacks.library", place=program.path, name=missing[1])
