"""Puts a student's structure, or the solution, together with the harness that calls it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from grader.exercises.structure.dialects.table import DIALECTS
from grader.exercises.structure.interface import Interface
from grader.languages.families import FAMILIES, kin_of
from grader.languages.python import own_run
from grader.programs.finding.assembly import laid_beside, renamed, without_own_main
from grader.programs.finding.given import Given, name_of
from grader.programs.finding.hints import is_named_for
from grader.programs.finding.review import Found, review
from grader.sources.languages import PYTHON
from grader.sources.nearest import nearest
from grader.sources.program import Program
from grader.sources.recipe import Recipe
from grader.sources.source import Source
from grader.support.messages import Message, message

Dropped = Mapping[int, Message]  # the operations that cannot be called, and why


@dataclass(frozen=True)
class Harnessing:
    task: str
    interface: Interface
    given: Given
    recipe: Recipe

    def find(self, sources: list[Source], named: list[Source]) -> Found:
        """Finds the program. Its other way has the student's own copy of the header, in which they may define types."""
        anchors = list(
            {
                source.data: source for source in DIALECTS[self.interface.language].anchors(self.interface, named)
            }.values()
        )
        anchors = [source for source in anchors if not self._is_replaced(source)]
        anchors = [source for source in anchors if is_named_for(source.path, self.task)] or anchors
        if len(anchors) > 1:
            return review("two-programs", self.task, [source.path for source in anchors])
        if not anchors:
            paths = [source.path for source in named if not self._is_replaced(source)]
            return review("no-structure", self.task, paths, shown=paths) if paths else None
        program = self._linked(anchors[0], sources, own_header=False)
        with_own = self._linked(anchors[0], sources, own_header=True)
        if with_own == program:
            return program
        if self._bodies_in_header(with_own) > self._bodies_in_header(program):  # the rest cannot build without them
            return replace(with_own, other_ways=(replace(program, is_for_linking=True),))
        return replace(program, other_ways=(with_own,))

    def lacking(self, program: Program) -> dict[int, Message]:
        """Gives the operations that the source does not have, or has with other parameters."""
        names = set[str]().union(*(source.names for source in program.written if not self._is_header(source)))
        wrong = DIALECTS[self.interface.language].wrong_signatures(self.interface, program.written)
        lacking = {}
        for number, operation in enumerate(self.interface.operations):
            if number in wrong:
                lacking[number] = message("call.signature", due=operation.declaration, own=wrong[number])
            elif not self.interface.is_class and operation.name not in names:
                lacking[number] = message("call.missing", due=operation.declaration)
        return lacking

    def without(self, program: Program, dropped: Dropped) -> Program:
        """Gives the program with a harness that leaves these operations out."""
        harness = DIALECTS[self.interface.language].harness(self.interface, program.written[0], dropped.keys())
        return program.with_source(harness)

    def _bodies_in_header(self, program: Program) -> int:
        return sum(source.code.count(b"{") for source in program.sources if self._is_header(source))

    def _is_header(self, source: Source) -> bool:
        return name_of(source.path) == self.interface.header.lower()

    def _is_replaced(self, source: Source) -> bool:
        return self.given.has_copy(source) and not (self._is_header(source) and self.interface.is_class)

    def _linked(self, anchor: Source, sources: list[Source], own_header: bool) -> Program:
        dialect = DIALECTS[self.interface.language]
        harness = dialect.harness(self.interface, anchor, ())
        rivals = set(dialect.anchors(self.interface, sources)) - {anchor}
        own = [source for source in kin_of(anchor, sources) if not self.given.has_copy(source) and source not in rivals]
        given = laid_beside(anchor, [harness, *kin_of(anchor, self.given.sources)])[1:]
        if own_header or self._is_header(anchor):
            copies = nearest([source for source in sources if self._is_header(source)], anchor.path)[:1]
            own, given = own + copies, [source for source in given if not (copies and self._is_header(source))]
        edited = {source.path: without_own_main(source, harness) for source in own}
        family, files = FAMILIES[anchor.language.name], [harness, *edited.values(), *given]
        program = family.program(harness, files)
        if anchor.path not in [source.path for source in program.sources]:  # its name is no module's
            more = family.program(edited[anchor.path], files).sources
            program = replace(program, sources=(*program.sources, *more), units=(*program.units, anchor.path))
        reached = {source.path for source in program.sources}
        written = (anchor, *(source for source in own if source.path in reached and source is not anchor))
        headers = [
            source for source in given if source.is_header and source.path not in reached
        ]  # `flags` may name one
        program = replace(
            program, sources=(*program.sources, *headers), driven=written, recipe=self.recipe, other_ways=()
        )
        return self._callable(program)

    def _callable(self, program: Program) -> Program:
        """Takes out what would keep the rest from being called: the student's own test, and a clashing function."""
        if program.language is PYTHON:
            calls = "".join(f"it.{operation.name}()\n" for operation in self.interface.operations[1:])
            user = Source("user.py", f"it = {self.interface.name}()\n{calls}".encode())
            modules, _ = own_run.without_own_run(list(program.sources[1:]), user)
            return replace(program, sources=(program.sources[0], *modules))
        lacking = self.lacking(program)
        if names := [re.escape(self.interface.operations[number].name) for number in lacking]:
            pattern = re.compile(rf"(?<![\w.>])(?:{'|'.join(names)})(?=\s*\()".encode())
            for source in program.sources[1:]:
                if any(source.path == own.path for own in program.written):
                    program = program.with_source(source.edited(renamed(source, pattern, "")))
        return self.without(program, lacking)
