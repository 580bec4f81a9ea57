"""Runs a suite's tests, so that a crash or a hang costs only its own."""

import posixpath
import re
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple, Self

from msgspec import structs

from grader.engine.runner import Runner
from grader.exercises.unit_tests import reports
from grader.exercises.unit_tests.assembling import Assembler
from grader.exercises.unit_tests.building import build, first_error
from grader.exercises.unit_tests.folder import Part
from grader.exercises.unit_tests.frameworks import ASSERTS
from grader.exercises.unit_tests.listing import PASSED, UnitCase
from grader.exercises.unit_tests.reports import Outcome
from grader.languages.attempt import BuildMode
from grader.languages.java.linking import package_of
from grader.programs.crashes import OPTIONS
from grader.programs.endings import NOT_BUILT
from grader.programs.executable import BuildFailure, Executable
from grader.sandbox.interface import Job, Run
from grader.sources.languages import JAVA
from grader.sources.program import Program

_REQUEST, _RETURNED = "mazegrade.request", ".returned"
_OUTPUT_BYTES = 8 << 20  # students print as they go
_FRAMEWORK_SECONDS = {"pytest": 1}  # to start


class Tried(NamedTuple):
    """A test's outcome, if it reported one, and the run that it was in."""

    outcome: Outcome | None
    run: Run


@dataclass(frozen=True)
class SuiteRunner(Runner[UnitCase]):
    """`program` is the student's alone, and `executable` the build with `first`. The others are built when needed."""

    assembler: Assembler
    first: Part

    def built_as(self, mode: BuildMode) -> Self | None:
        built = self.build(self.first, mode)
        return replace(self, executable=built, mode=mode) if isinstance(built, Executable) else None

    def build(self, part: Part, mode: BuildMode) -> Executable | BuildFailure:
        program = self.assembler.assembled(self.program, part, self.builder)
        return build(program, self.assembler.shape.names, self.builder, mode)

    def run(self, cases: Sequence[UnitCase]) -> list[Run]:
        """Gives each test a process. Its output says only whether it passed."""
        tried = (self.tried([case])[0] for case in cases)
        return [structs.replace(run, output=PASSED if has_passed(outcome) else b"") for outcome, run in tried]

    def job(self, case: UnitCase) -> Job:
        return self.job_for(self.executable, self.assembler.folder.parts[case.test.part], [case.test.id])

    def tried(self, cases: Sequence[UnitCase]) -> list[Tried]:
        found: list[Tried] = []
        for path, group in groupby(cases, key=lambda case: case.test.part):
            found += self._in_part(self.assembler.folder.parts[path], [case.test.id for case in group])
        return found

    @property
    def failures(self) -> dict[str, BuildFailure]:
        """The files of tests that were needed and did not build."""
        return {path: built for path, built in self._built.items() if isinstance(built, BuildFailure)}

    def listed(self, part: Part) -> tuple[list[Outcome], Run]:
        """Runs all the tests of a file, to find out what they are. The run is one that went wrong, if any did."""
        executable = self._executables(part)
        assert isinstance(executable, Executable)
        framework = part.framework
        if not framework.selects:
            job = replace(self, time_share=30).job_for(executable, part, [])
            [run] = self.builder.sandbox.run(executable.files, [job])
            return list(outcomes_in(run, job, part).values()), run
        job = self.builder.job(executable, b"", _OUTPUT_BYTES, {}, {}, framework.lists)
        [run] = self.builder.sandbox.run(executable.files, [job])
        names = list(dict.fromkeys(framework.listed(run.output.decode(errors="replace"))))
        pairs = zip(names, self._in_part(part, names), strict=True)
        return [tried.outcome or Outcome(name, "failed") for name, tried in pairs], run

    def job_for(self, executable: Executable, part: Part, names: Sequence[str]) -> Job:
        """Gives the run of these tests, or of all with no names. A program is not told the name of the report."""
        framework, report = part.framework, f"{secrets.token_hex(8)}.xml"
        request = "".join(f"{line}\n" for line in [report, framework.name, self._entry(part), *names])
        arguments = (
            [word.replace("{report}", report) for word in framework.selects(names[0])] if framework.selects else []
        )
        env = {**OPTIONS.get(self.mode, {}), **self.options}
        env |= {framework.report_variable: report, "CK_TIMEOUT_MULTIPLIER": "0"} if framework.report_variable else {}
        collect = [report, report + _RETURNED] if framework.needs_a_return else [report]
        job = self.builder.job(executable, b"", _OUTPUT_BYTES, {_REQUEST: request.encode()}, env, arguments, collect)
        seconds = job.limits.cpu * self.time_share + _FRAMEWORK_SECONDS.get(framework.name, 0)
        return structs.replace(job, limits=structs.replace(job.limits, cpu=seconds))

    def _entry(self, part: Part) -> str:
        """Gives the file of tests as its driver finds it."""
        program = self.assembler.assembled(self.program, part, self.builder) if part.path not in self._entries else None
        if program:
            self._entries[part.path] = _entry_of(program)
        return self._entries[part.path]

    @cached_property
    def _entries(self) -> dict[str, str]:
        return {}

    @cached_property
    def _built(self) -> dict[str, Executable | BuildFailure]:
        return {self.first.path: self.executable}

    def _executables(self, part: Part) -> Executable | BuildFailure:
        if part.path not in self._built:
            self._built[part.path] = self.build(part, self.mode)
        return self._built[part.path]

    def _in_part(self, part: Part, names: list[str]) -> list[Tried]:
        executable = self._executables(part)
        if isinstance(executable, BuildFailure):
            return [Tried(None, Run(b"", first_error(executable).encode(), 1, NOT_BUILT))] * len(names)
        found = dict(
            self._one_by_one(executable, part, names)
            if part.framework.selects
            else self._together(executable, part, names)
        )
        return [found[name] for name in names]

    def _one_by_one(self, executable: Executable, part: Part, names: list[str]) -> Iterator[tuple[str, Tried]]:
        jobs = [self.job_for(executable, part, [name]) for name in names]
        for name, job, run in zip(names, jobs, self.builder.sandbox.run(executable.files, jobs), strict=True):
            yield name, Tried(outcomes_in(run, job, part, name).get(name), self._shown(run))

    def _together(self, executable: Executable, part: Part, waiting: list[str]) -> Iterator[tuple[str, Tried]]:
        """Runs as many as one process gets through. The one that it ends in is tried alone, with a whole time limit."""
        size = len(waiting)
        while waiting:
            some = waiting[:size]
            job = self.job_for(executable, part, some)
            [run] = self.builder.sandbox.run(executable.files, [job])
            outcomes = outcomes_in(run, job, part)
            done = [name for name in some if name in outcomes or len(some) == 1]
            ended, went_on = self._shown(run), Run(b"", b"", 0)
            yield from ((name, Tried(outcomes.get(name), ended if len(some) == 1 else went_on)) for name in done)
            waiting = [name for name in waiting if name not in done]
            # After one failure, all that are left go together again. After two in a row, they are likely to fail too.
            size = len(waiting) if len(some) == 1 and (outcomes or not run.limit) else 1

    def _shown(self, run: Run) -> Run:
        """Puts all that was printed on the error stream."""
        said = self.program.recipe.without_secrets(run.output[-4000:] + run.errors)
        return structs.replace(run, output=b"", errors=said, files={})


def has_passed(outcome: Outcome | None) -> bool:
    return outcome is not None and outcome.status == "passed"


def outcomes_in(run: Run, job: Job, part: Part, name: str = "") -> dict[str, Outcome]:
    """Reads a run's report. `name` is its one test, for a framework that gives each a process."""
    framework, report = part.framework, run.files.get(job.collect[0], b"")
    if framework.selects:
        ended_well = not run.limit and run.status == 0
        found = [each._replace(name=name) for each in reports.read_junit(report)]
        # Catch2 leaves a test with no assertion out of its report.
        is_silent = not found and report.rstrip().endswith(b"</testsuites>") and framework.name.startswith("Catch2")
        found = [Outcome(name, "passed")] if is_silent else found
        return reports.merged(each for each in found if ended_well or each.status == "failed")
    outcomes = reports.read_checks(report) if framework.report_variable else reports.read_ours(report)
    if framework.name == "Unity":
        outcomes = [each._replace(said=_said_by_unity(run, each.name)) for each in outcomes]
    if not framework.needs_a_return:
        return reports.merged(outcomes)
    returned = reports.merged(reports.read_ours(run.files.get(job.collect[1], b"")))
    if framework.name == ASSERTS:
        return returned if run.status == 0 and not run.limit else {}
    outcomes = [each._replace(said=_said_by_check(run, each.name) or each.said) for each in outcomes]
    if run.limit:  # Check prints the lines of its failures last, so they are run again
        outcomes = [each for each in outcomes if each.status != "failed"]
    asked = job.files[_REQUEST].decode().split("\n")[3:-1]
    outcomes = [each for each in outcomes if each.name in asked or not asked]
    return reports.merged(each for each in outcomes if each.status == "failed" or each.name in returned)


def _said_by_unity(run: Run, test: str) -> str:
    found = re.search(rb"([^\s/:]+:\d+):%b:FAIL:? ?(.*)" % re.escape(test.encode()), run.output)
    return (found[1] + b": " + found[2]).decode(errors="replace") if found else ""


def _said_by_check(run: Run, test: str) -> str:
    found = re.search(rb"([^\s/:]+:\d+):[FE]:.*?:%b:\d+: (.*)" % re.escape(test.encode()), run.output)
    return (found[1] + b": " + found[2]).decode(errors="replace") if found else ""


def _entry_of(program: Program) -> str:
    tests = program.sources[1]
    if tests.language is not JAVA:
        return posixpath.relpath(f"/{tests.path}", f"/{program.folder}")
    return ".".join(filter(None, [package_of(tests), posixpath.basename(tests.path).removesuffix(".java")]))
