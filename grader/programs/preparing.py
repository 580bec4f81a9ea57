"""Gives the ways to build a program, with the edits that let its habits work here."""

import re
from collections.abc import Iterator
from functools import partial

from grader.languages.attempt import Attempt
from grader.languages.families import FAMILIES
from grader.languages.toolchain import Toolchain
from grader.programs.habits import console
from grader.sources.program import Program
from grader.sources.rewriting import Rule, rewritten
from grader.sources.source import Edit, Source

_PATH_ON_OWN_MACHINE = rb"""(["'])(?:[A-Za-z]:|\.\.?)[\\/][^"'\n]{0,260}(?<=[\\/])(?i:%b)\1"""


def attempts(program: Program, toolchain: Toolchain) -> Iterator[Attempt]:
    """Yields the plainest first."""
    recipe = program.recipe
    names = *recipe.input_files, *(name for name, _ in recipe.files if "/" not in name)
    rules: list[Rule] = [partial(_in_the_working_folder, names), *console.rules(program)]
    edited = [rewritten(source, rules) for source in program.sources]
    return FAMILIES[program.language.name].attempts(program, edited, toolchain)


def _in_the_working_folder(names: tuple[str, ...], source: Source) -> Iterator[Edit]:
    """Takes the student's own folders off each path to one of these files."""
    for name in map(str.encode, names):
        for path in source.live(_PATH_ON_OWN_MACHINE % re.escape(name)):
            quote = path[1]
            yield *path.span(), quote + name + quote
