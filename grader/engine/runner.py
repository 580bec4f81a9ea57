"""Runs a built program on cases."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Generic, NamedTuple, Self

from msgspec import structs

from grader.engine.case import AnyCase, Observation
from grader.languages.attempt import BuildMode
from grader.programs.build import Builder
from grader.programs.crashes import OPTIONS
from grader.programs.endings import NOT_BUILT, bad_ending
from grader.programs.executable import BuildFailure, Executable
from grader.programs.shortcuts.running import run_all
from grader.results import Verdict
from grader.sandbox.interface import Job, Run
from grader.sources.program import Program

_BYTES_PER_REQUEST = 32 << 20


class Command(NamedTuple):
    """How one case gets into a program, and where the answer comes out."""

    stdin: bytes = b""
    arguments: Sequence[str] = ()
    files: Mapping[str, bytes] = {}
    env: Mapping[str, str] = {}
    answer_file: str | None = None
    may_print: bool = False  # a run that leaves that file empty has printed its answer


@dataclass(frozen=True)
class Runner(Generic[AnyCase]):
    """A kind of task may say in `command` how its cases get in."""

    builder: Builder
    program: Program
    executable: Executable
    mode: BuildMode = field(default=BuildMode.PLAIN, kw_only=True)
    time_share: float = field(default=1, kw_only=True)  # of the time limit
    options: Mapping[str, str] = field(default_factory=dict, kw_only=True)  # for the sanitizers, in place of the usual

    @property
    def run_ms(self) -> int:
        """Roughly what one small case costs."""
        return self.executable.language.run_ms

    def command(self, case: AnyCase) -> Command:
        return Command(case.input, case.arguments, case.files)

    def program_for(self, case: AnyCase) -> Program | None:
        """Gives the program with the case in its source, if each case takes a build of its own."""
        return None

    def is_surely_right(self, case: AnyCase, output: bytes) -> bool:
        """Whether an output passes with no further look. Only such a run may come from a shortcut."""
        return output == case.expected

    def observe(self, cases: Sequence[AnyCase]) -> Sequence[Observation[AnyCase]]:
        """Runs the cases, and gives the verdicts that follow from how each run ended."""
        return [
            Observation(case, run, *(bad_ending(run, self.executable.language) or (Verdict.WRONG_ANSWER, None)))
            for case, run in zip(cases, self.run(cases), strict=True)
        ]

    def run(self, cases: Sequence[AnyCase]) -> list[Run]:
        runs = [run for batch in _batches(cases) for run in self._run_batch(batch)]
        return [self.with_answer(case, run) for case, run in zip(cases, runs, strict=True)]

    def built_as(self, mode: BuildMode) -> Self | None:
        """Gives the same runner for another build. None if this machine cannot make that build."""
        built = self.builder.build_again(self.program, mode)
        return replace(self, executable=built, mode=mode) if isinstance(built, Executable) else None

    def job(self, case: AnyCase) -> Job:
        command = self.command(case)
        job = self.builder.job(
            self.executable,
            stdin=command.stdin,
            output=case.output_limit,
            files=dict(command.files),
            env={**OPTIONS.get(self.mode, {}), **self.options, **command.env},
            arguments=command.arguments,
            collect=[command.answer_file] if command.answer_file else [],
        )
        seconds = job.limits.cpu * case.time_factor * self.time_share
        return structs.replace(job, limits=structs.replace(job.limits, cpu=seconds))

    def with_answer(self, case: AnyCase, run: Run) -> Run:
        """Puts the answer in `output`. Where that is a file, whatever was printed joins the error stream."""
        run = structs.replace(run, errors=self.program.recipe.without_secrets(run.errors))
        command = self.command(case)
        if not command.answer_file:
            return run
        written = run.files.get(command.answer_file, b"")
        if command.may_print and not written.strip():
            return run
        return Run(written, run.output + run.errors, run.status, run.limit, printed=len(run.output))

    def spellings_of(self, name: str) -> list[str]:
        """Gives a file's name as the source spells it, and then as it is. On Windows any letter case opens the file."""
        if name not in self._spellings:
            pattern = re.compile(rf"(?<=[\"'/]){re.escape(name)}(?=[\"'])", re.I)
            found = [spelling for source in self.program.sources for spelling in pattern.findall(source.text)]
            self._spellings[name] = list(dict.fromkeys([*found, name]))
        return self._spellings[name]

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        return {}

    def _run_batch(self, cases: list[AnyCase]) -> list[Run]:
        programs = list(map(self.program_for, cases))
        if any(programs):
            return [self._rebuilt(program or self.program, case) for program, case in zip(programs, cases, strict=True)]

        def is_right(place: int, run: Run) -> bool:
            case = cases[place]
            return self.is_surely_right(case, self.with_answer(case, run).output if run.files else run.output)

        return run_all(self.builder, self.executable, list(map(self.job, cases)), is_right)

    def _rebuilt(self, program: Program, case: AnyCase) -> Run:
        built = self.builder.rebuild(program, mode=self.mode)
        if isinstance(built, BuildFailure):
            self.builder.prove(program.language)
            return Run(b"", b"", 1, NOT_BUILT)
        return self.builder.sandbox.run(built.files, [self.job(case)])[0]


def _batches(cases: Sequence[AnyCase]) -> Iterator[list[AnyCase]]:
    batch: list[AnyCase] = []
    size = 0
    for case in cases:
        if batch and size + case.size > _BYTES_PER_REQUEST:
            yield batch
            batch, size = [], 0
        batch.append(case)
        size += case.size
    yield batch
