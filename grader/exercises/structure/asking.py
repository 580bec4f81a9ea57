"""Asks the solution what is right. It has no answer from the call on that it leaves undefined."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from grader.engine.own_programs import built
from grader.exercises.structure.calling import CallsRunner
from grader.exercises.structure.interface import Calls, Interface
from grader.languages.attempt import BuildMode
from grader.programs.build import Builder
from grader.sources.program import Program

_ON_PURPOSE = re.compile(r"\b(?:throw|raise)\b")


@dataclass
class Solution:
    """`builder` has a sandbox that no student's program has touched."""

    interface: Interface
    program: Program
    builder: Builder
    _answers: dict[Calls, list[str]] = field(default_factory=dict)

    def answers(self, sequences: Sequence[Calls]) -> list[list[str]]:
        """Gives each sequence's results, up to a call that crashes, asserts, or depends on memory that is not set."""
        new = list(dict.fromkeys(calls for calls in sequences if calls not in self._answers))
        by_runner = [[self._on_purpose(trace.lines) for trace in runner.each(new)] for runner in self.runners]
        for calls, *results in zip(new, *by_runner, strict=True):
            agreed = [len(set(lines)) == 1 for lines in zip(*results, strict=False)]
            self._answers[calls] = results[0][: [*agreed, False].index(False)]
        return [self._answers[calls] for calls in sequences]

    def answer(self, calls: Calls) -> list[str]:
        return self.answers([calls])[0]

    @cached_property
    def runners(self) -> list[CallsRunner]:
        """In C and C++ there are two builds, which fill memory that is not set in two ways."""
        modes = [BuildMode.PLAIN, BuildMode.CHECK] if self.program.language.sanitizes else [BuildMode.PLAIN]
        return [self.runner(self.program, mode) for mode in modes]

    def runner(self, program: Program, mode: BuildMode = BuildMode.PLAIN) -> CallsRunner:
        return CallsRunner(
            self.builder, program, built(self.builder, program, mode), self.interface.is_global, mode=mode
        )

    def _on_purpose(self, lines: list[str]) -> list[str]:
        """Keeps the results before the first exception that no statement of the solution throws itself."""
        for place, line in enumerate(lines):
            if line.startswith(("raises", "missing")):
                _, names, where = [*line.split("\t"), "", ""][:3]
                if line.startswith("missing") or (names != "an exception" and not self._throws_at(where)):
                    return lines[:place]
                lines[place] = f"raises\t{names.split()[0] if names != 'an exception' else names}\t"
        return lines

    def _throws_at(self, place: str) -> bool:
        name, _, number = place.partition(":")
        sources = [source for source in self.program.written if source.path.rpartition("/")[2] == name]
        return any(_ON_PURPOSE.search(source.text.split("\n")[int(number) - 1]) for source in sources)
