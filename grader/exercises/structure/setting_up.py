"""Sets a data structure task up from a solution that no file starts."""

import glob
import posixpath
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from grader.engine.kind import TaskSettings
from grader.engine.own_programs import read_work
from grader.engine.setting_up import Lesson, NoTaskFits, Offer, listed, table_text
from grader.exercises.structure.dialects.c_reading import functions_in
from grader.exercises.structure.dialects.c_types import Types
from grader.exercises.structure.dialects.table import classes_in
from grader.exercises.structure.task import StructureTask
from grader.languages.c_family.linking import includes, is_standard, with_includes
from grader.programs.analysis.inputs import inputs_of
from grader.programs.finding.wanted import Wanted
from grader.sources import syntax
from grader.sources.languages import CPP, C
from grader.sources.loading import read_source
from grader.sources.source import Source
from grader.support.errors import InputError
from grader.support.text import AUTO

_DECLARATIONS = {"preproc_include", "preproc_def", "type_definition", "struct_specifier", "enum_specifier"}
_HOW_TO_CHANGE = [
    'unspecified = ["dequeue when empty", "height"] leaves a situation or an operation untested.',
    'any_order = ["keys"] frees the order of a list, and growth = { enqueue = "constant" } counts steps.',
]


def from_solution(lesson: Lesson) -> Offer | Lesson:
    """A script that only tests its own class, under `__main__`, counts as a structure too."""
    sources = read_work(lesson.path, AUTO).sources
    own = [source for source in sources if lesson.path.is_dir() or source.path == lesson.path.name]
    if not own or lesson.sample is not None or (lesson.program and not _tests_only_itself(lesson)):
        return lesson
    implements, files = _implements(own, [*sources, *_headers_nearby(lesson.path, own, sources)])
    if not implements:
        return lesson
    name = lesson.name or re.sub(r"(?<=[a-z])(?=[A-Z])|\W", "-", Path(implements).stem).lower()
    with tempfile.TemporaryDirectory() as folder:
        for place, data in files.items():
            Path(folder, place).parent.mkdir()
            Path(folder, place).write_bytes(data)
        table = {"implements": implements, "solution": str(lesson.path.resolve())}
        try:
            contract = StructureTask(TaskSettings(name, table, {}, Path(folder), Wanted())).learnt(lesson.builder)
        except InputError as mistake:
            if lesson.program:
                return lesson
            raise NoTaskFits(f"No task fits this data structure: {str(mistake).partition(': ')[2]}") from None
    sentences = [sentence.text() for sentence in contract.sentences()]
    summary = listed({"The contract": sentences, "To change it": _HOW_TO_CHANGE})
    return Offer(name, "structure", table_text(["task", name], table | {"solution": lesson.place}), summary, files)


def _tests_only_itself(lesson: Lesson) -> bool:
    """Whether the program reads nothing, and its file is a class that is named for a structure."""
    assert lesson.program
    kinds = re.compile("stack|queue|deque|list|heap|tree|table|map|set|buffer|bst", re.I)
    names = classes_in(lesson.program.sources[0])
    is_named = bool(names and kinds.search(names[0])) and not re.search(
        "maze|미로", lesson.program.sources[0].text, re.I
    )
    return is_named and not inputs_of(lesson.program).reads


def _headers_nearby(solution: Path, own: list[Source], sources: list[Source]) -> Iterator[Source]:
    """Yields the headers that the solution includes from the folder above it, or one beside it such as `include`."""
    above = (solution if solution.is_dir() else solution.parent).resolve().parent
    included = (each for source in own if source.language in (C, CPP) for each in includes(source, sources))
    for name in {posixpath.basename(each.name) for each in included if not each.target and not is_standard(each.name)}:
        found = [path for path in (above / name, *above.glob(f"*/{glob.escape(name)}")) if path.is_file()]
        if len({path.read_bytes() for path in found}) == 1:
            yield read_source(name, found[0].read_bytes(), AUTO)


def _implements(own: list[Source], sources: list[Source]) -> tuple[str | None, dict[str, bytes]]:
    """Gives the value of `implements`, and the header that it names, if it does."""
    units = [source for source in own if not source.is_header] or own
    source = max(units, key=lambda source: len(source.data))
    headers = with_includes(source, sources)[1:] if source.language in (C, CPP) else []
    if classes := classes_in(source):
        return classes[0], {}
    if source.language not in (C, CPP):
        return None, {}
    header = max(headers, key=lambda header: len(header.data)) if headers else _header_for(source)
    place = f"given/{posixpath.basename(header.path)}"
    return place, {place: header.data}


def _header_for(source: Source) -> Source:
    """Writes a header with a C file's types, and its functions that are not static."""
    kept = [source.spelling(node).strip() for node in syntax.children(source.root) if node.type in _DECLARATIONS]
    lines = [line if line.startswith("#") or line.endswith(";") else f"{line};" for line in kept]
    functions = dict.fromkeys(f"{function.text};" for function in functions_in(source, Types([source])))
    text = "\n".join(["#pragma once", *lines, "", *functions, ""])
    return Source(posixpath.splitext(source.path)[0] + ".h", text.encode())
