"""A task that is a suite of unit tests."""

import posixpath
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial

from msgspec import structs

from grader.engine.hiding import is_hidden
from grader.engine.kind import handout_folder
from grader.engine.oracle import unbuilt
from grader.engine.own_programs import blaming
from grader.engine.store import Store, digest
from grader.exercises.unit_tests.assembling import Assembler
from grader.exercises.unit_tests.building import doubt_about
from grader.exercises.unit_tests.finding import root_of
from grader.exercises.unit_tests.folder import Folder, Part, read_folder
from grader.exercises.unit_tests.installed import require
from grader.exercises.unit_tests.listing import Listed, Listing, UnitCase
from grader.exercises.unit_tests.runner import SuiteRunner, has_passed, outcomes_in
from grader.exercises.unit_tests.task import ListedTask, needed_by
from grader.exercises.unit_tests.trial import SuiteTrial
from grader.exercises.unit_tests.verdicts import observed
from grader.languages.attempt import BuildMode
from grader.languages.c_family.linking import with_includes
from grader.languages.families import kin_of
from grader.languages.python import own_run
from grader.programs.build import Builder
from grader.programs.crashes import LEAK_OPTIONS
from grader.programs.executable import BuildFailure, Executable
from grader.programs.finding.assembly import without_own_main
from grader.programs.finding.given import name_of
from grader.programs.near_misses.oracle import Test
from grader.programs.rules.checking import MEMORY_NOTES
from grader.sandbox.interface import Job, Run
from grader.sources.languages import CPP, PYTHON, C, Language
from grader.sources.program import Program
from grader.sources.source import Source
from grader.support.errors import GraderFault, InputError
from grader.support.text import printable

_QUOTED_BYTES = 1200


class SuiteTask(ListedTask):
    @property
    def packages(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(library.package for library in self._folder.libraries)

    @property
    def default_rules(self) -> dict[str, float]:
        return MEMORY_NOTES if self._language.sanitizes else {}

    @property
    def languages(self) -> list[Language]:
        return [C, CPP] if self._language.sanitizes else [self._language]

    def sheet(self, with_hidden: bool) -> dict[str, object]:
        frameworks = sorted({part.framework.name for part in self._folder.parts.values()})
        return super().sheet(with_hidden) | {"frameworks": frameworks, "folder": handout_folder(self.name)}

    def handout(self, seed: str | None) -> dict[str, bytes]:
        files = {path: data for path, data in self._folder.files.items() if seed or not is_hidden(path)}
        return super().handout(seed) | {f"{handout_folder(self.name)}/{path}": data for path, data in files.items()}

    def prepare(self, seed: str | None, builder: Callable[[], Builder]) -> None:
        if self._folder.libraries:
            files = {**dict(self.wanted.recipe.files), **self._folder.files}
            jars = {path: data for path, data in files.items() if path.lower().endswith(".jar")}
            require(builder(), self._language, self._folder.libraries, jars)
        super().prepare(seed, builder)

    def judge(self, program: Program, builder: Builder, seed: str | None, strict: bool) -> SuiteTrial | BuildFailure:
        """The first file of tests that builds starts the trial. One that does not costs only its own tests."""
        cases = self.cases(seed)
        shown = [case for case in cases if not case.hidden] or cases
        failures = []
        for path in dict.fromkeys(case.test.part for case in shown):
            runner = self._runner(program, builder, self._folder.parts[path])
            built = runner.build(runner.first, BuildMode.PLAIN)
            if isinstance(built, Executable):
                return SuiteTrial(self.name, replace(runner, executable=built), cases)
            failures.append(built)
        builder.prove(program.language)
        return self._as_shown(failures[0], program, shown[0].hidden)

    def tests(self, program: Program, builder: Builder, seed: str | None) -> dict[str, Test]:
        runner = self._runner(program, builder, self._parts[0])
        return {case.name: self._as_test(runner, case) for case in self.cases(seed)}

    def _as_test(self, runner: SuiteRunner, case: UnitCase) -> Test:
        part, name = self._folder.parts[case.test.part], case.test.id
        # One request serves every build, so the report has one name.
        first = runner.job_for(runner.executable, part, [name])

        def job(executable: Executable) -> Job:
            fresh = runner.job_for(executable, part, [name])
            arguments = first.argv[len(runner.executable.language.run) :]
            argv = (*fresh.argv[: len(fresh.argv) - len(arguments)], *arguments)
            return structs.replace(first, argv=argv, env=fresh.env | first.env)

        def accepts(run: Run) -> bool:
            return not run.limit and run.status >= 0 and has_passed(outcomes_in(run, first, part, name).get(name))

        return Test(case.size, job, accepts, partial(self._assembler.assembled, part=part, builder=runner.builder))

    def _as_shown(self, failure: BuildFailure, program: Program, is_secret: bool) -> BuildFailure:
        """Keeps the errors in the student's own lines. A hidden test's are never quoted."""
        own = {source.path for source in program.written}
        errors = [error for error in failure.errors if error.file in own]
        doubt = doubt_about(failure, program, self.name, is_secret)
        log = (
            "".join(f"{each.file}:{each.line}: error: {each.cause}\n" for each in errors) if is_secret else failure.log
        )
        return structs.replace(failure, errors=errors, log=log or "-", lacks=doubt)

    def _listed(self, solution: Program, builder: Builder) -> Listing:
        tests = [test for part in self._parts for test in self._listed_in(part, solution, builder)]
        if not tests:
            raise InputError(f"it ran no test of {self.paths[0]}, or skipped them all")
        return Listing(self.shape, tests)

    def _listed_in(self, part: Part, solution: Program, builder: Builder) -> Iterator[Listed]:
        runner = self._runner(solution, builder, part)
        try:
            built = builder.build_surely(self._assembler.assembled(solution, part, builder))
        except GraderFault as fault:
            raise InputError(str(fault)) from None
        if isinstance(built, BuildFailure):
            cause = built.log.strip() or (built.lacks and built.lacks.text())
            raise InputError(f"it does not build with {part.path}:\n{cause}")
        runner = replace(runner, executable=built)
        outcomes, run = runner.listed(part)
        if not outcomes:
            raise InputError(f"no test of {part.path} reported.\n{_quoted(run)}")
        is_alone = not part.hidden and sum(not other.hidden for other in self._parts) == 1
        prefix = "" if is_alone else f"{posixpath.splitext(part.path)[0]}::"
        tests = [
            Listed(prefix + each.name, each.name, part.group, part.hidden, part.path)
            for each in outcomes
            if each.status != "skipped"
        ]
        cases = [UnitCase(test.name, test.group, False, test) for test in tests]
        for case, tried in zip(cases, runner.tried(cases), strict=True):  # as a student's run goes
            if reason := observed(case, *tried, built.language, {}).reason:
                raise InputError(f"it fails {case.name}. {reason.text()}\n{_quoted(tried.run)}".strip())
        checked = runner.built_as(BuildMode.CHECK) if built.language.sanitizes and not part.hidden else None
        runs = replace(checked, options=LEAK_OPTIONS).run(cases) if checked else []
        clean = {case for case, run in zip(cases, runs, strict=False) if b"Sanitizer" not in run.errors}
        yield from (structs.replace(case.test, frees_all=case in clean) for case in cases)

    def _program(self, own: list[Source], sources: list[Source]) -> Program:
        """Adds the given files and the student's others that are needed, and takes the student's own `main` out."""
        anchor, tests = own[0], self._parts[0].source
        root = root_of(self.shape, anchor) if tests.language is PYTHON else posixpath.dirname(anchor.path)
        given = [replace(source, path=posixpath.join(root, source.path)) for source in self.wanted.given.sources]
        given, sources = kin_of(tests, given), kin_of(tests, sources)
        reached = needed_by(own, [*sources, *given])
        written = [source for source in reached if source not in given]
        edited = [without_own_main(source, tests) if tests.language.sanitizes else source for source in written]
        files = [*edited, *given]
        units = [source for source in files if not source.is_header]
        if tests.language.sanitizes:
            users = [*units, *(part.source for part in self._parts)]
            included = {each.path for user in users for each in with_includes(user, files)[1:]}
            units = [unit for unit in units if unit.path not in included]
        language = (
            CPP if any(source.language is CPP for source in units) else anchor.language if units else tests.language
        )
        paths = tuple(unit.path for unit in units)
        program = Program(language, tuple(files), paths, driven=tuple(written), recipe=self.wanted.recipe)
        if tests.language is not PYTHON:
            return program
        trimmed = (*own_run.without_own_run(written, tests)[0], *given)  # a module may ask for input as it is imported
        return replace(program, other_ways=(replace(program, sources=trimmed),) if trimmed != program.sources else ())

    def _runner(self, program: Program, builder: Builder, part: Part) -> SuiteRunner:
        return SuiteRunner(builder, program, unbuilt(program), self._assembler, part)

    def _is_the_courses(self, source: Source) -> bool:
        names = {name_of(path) for path in self._folder.files} - {"__init__.py"}
        return super()._is_the_courses(source) or name_of(source.path) in names

    def _source_of(self, test: Listed) -> bytes:
        return self._folder.parts[test.part].text_of(test.id)

    @property
    def _tests(self) -> object:
        return [(path, digest(data)) for path, data in self._folder.files.items()]

    @property
    def _parts(self) -> list[Part]:
        return sorted(self._folder.parts.values(), key=lambda part: part.hidden)

    @property
    def _language(self) -> Language:
        return self._parts[0].source.language

    @cached_property
    def _assembler(self) -> Assembler:
        return Assembler(self._folder, self.shape, Store(self._settings.store))

    @cached_property
    def _folder(self) -> Folder:
        with blaming(self.name, "unit_tests"):
            folder = read_folder(self.paths[0], self._settings.encoding)
            sources = [part.source for part in folder.parts.values()]
            if len(kin_of(sources[0], sources)) < len(sources):
                raise InputError("its tests are in several languages. Make a task for each")
        return folder


def _quoted(run: Run) -> str:
    return printable((run.output + run.errors)[-_QUOTED_BYTES:].decode(errors="replace"))
