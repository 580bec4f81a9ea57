"""Puts together the program that a Makefile builds: every file in the Makefile's folder."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import replace

from grader.languages.families import FAMILIES, kin_of
from grader.programs.finding.given import Given, name_of
from grader.programs.finding.review import Found, NeedsReview, review
from grader.sources.program import Program
from grader.sources.recipe import Recipe, is_makefile
from grader.sources.source import Source


def made_program(
    task: str, found: Found, sources: list[Source], makefiles: Mapping[str, bytes], given: Given, recipe: Recipe
) -> Found:
    """Gives the program for a task with `make`. `found` is what the search without a Makefile ended with.

    The Makefile chooses among the files, so two `main` functions are no doubt here.
    """
    assert recipe.make
    own = [source for source in sources if not given.has_copy(source)]
    start = _start(found, own)
    if not start:
        return found
    course_makefile = next((data for place, data in given.data.items() if is_makefile(place, whole=True)), None)
    folders = {posixpath.dirname(path) for path in makefiles if is_makefile(path, whole=True)}
    if len(folders) > 1 and isinstance(found, NeedsReview):
        return found
    above = [folder for folder in folders if _is_inside(start.path, folder)]
    if above:
        folder = max(above, key=len)
    elif course_makefile is not None:
        folder = _folder_for(course_makefile, kin_of(start, own))
    elif isinstance(found, Program):
        return replace(found, doubt=review("no-makefile", task, [start.path]).reason)
    else:
        return found
    inside = [source for source in own if _is_inside(source.path, folder)]
    laid = [replace(source, path=_place_of(source, sources, folder)) for source in given.sources]
    files = {_relative(path, folder): data for path, data in makefiles.items() if _is_inside(path, folder)}
    if course_makefile is not None:
        files = {name: data for name, data in files.items() if not is_makefile(name, whole=True) or "/" in name}
    compiled = kin_of(start, [start, *(source for source in inside if source is not start), *laid])
    files |= {_relative(source.path, folder): source.data for source in inside + laid if source not in compiled}
    recipe = replace(recipe, files=(*files.items(), *recipe.files), make=replace(recipe.make, folder=folder))
    units = tuple(source.path for source in compiled if not source.is_header)
    written = tuple(source for source in compiled if source in inside)
    return Program(start.language, tuple(compiled), units, driven=written if laid else (), recipe=recipe)


def _start(found: Found, own: list[Source]) -> Source | None:
    """Gives a file of the student's that belongs to the task, with `main` if there is one."""
    if isinstance(found, Program):
        paths = [source.path for source in found.written]
    else:
        paths = list(found.files) if found else []
    units = [source for path in paths for source in own if source.path == path and not source.is_header]
    starts = [source for source in units if any(FAMILIES[source.language.name].programs([source]))]
    return next(iter(starts + units), None)


def _folder_for(makefile: bytes, own: list[Source]) -> str:
    """Gives the innermost folder that holds the sources and that the Makefile does not name as a subfolder."""
    folder = posixpath.commonpath([posixpath.dirname(source.path) for source in own])
    while folder and re.search(
        rb"(?<![\w.-])%b(?:/|$)" % re.escape(posixpath.basename(folder)).encode(), makefile, re.M
    ):
        folder = posixpath.dirname(folder)
    return folder


def _place_of(given: Source, sources: list[Source], folder: str) -> str:
    """Gives the path of the student's copy, since their Makefile looks there, or else the course's own place."""
    copies = (source.path for source in sources if name_of(source.path) == name_of(given.path))
    return next((path for path in copies if _is_inside(path, folder)), posixpath.join(folder, given.path))


def _is_inside(path: str, folder: str) -> bool:
    return not folder or path.startswith(f"{folder}/")


def _relative(path: str, folder: str) -> str:
    return path.removeprefix(f"{folder}/")
