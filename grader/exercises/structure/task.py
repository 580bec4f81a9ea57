"""A task that is a data structure."""

import posixpath
from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property, partial
from pathlib import Path

from msgspec import structs

from grader.engine.kind import TaskSettings
from grader.engine.new_tests import NewTest
from grader.engine.oracle import as_test, unbuilt
from grader.engine.own_programs import blaming, read_work
from grader.engine.store import Store, digest
from grader.engine.task import Task
from grader.exercises.structure import growth, unspecified
from grader.exercises.structure.answers import Answers
from grader.exercises.structure.asking import Solution
from grader.exercises.structure.building import build
from grader.exercises.structure.calling import CallsCase, CallsRunner, Trace
from grader.exercises.structure.comparing import first_failure
from grader.exercises.structure.contract import Contract
from grader.exercises.structure.dialects.table import DIALECTS, interface_of_class, interface_of_header
from grader.exercises.structure.finding import Harnessing
from grader.exercises.structure.interface import Interface
from grader.exercises.structure.kind import calls_file
from grader.exercises.structure.learning import learn
from grader.exercises.structure.sequences import cases_for
from grader.exercises.structure.trial import StructureTrial
from grader.languages.attempt import BuildMode
from grader.programs.build import Builder
from grader.programs.crashes import LEAK_OPTIONS
from grader.programs.executable import BuildFailure
from grader.programs.finding.given import Given, is_source
from grader.programs.finding.review import Found
from grader.programs.finding.wanted import Work
from grader.programs.near_misses.oracle import Test
from grader.programs.rules.checking import MEMORY_NOTES
from grader.sandbox.interface import Run
from grader.sources.languages import CPP, LANGUAGES, C, Language
from grader.sources.loading import read_source
from grader.sources.program import Program
from grader.sources.source import Source
from grader.support.errors import InputError

_PUBLIC_SEED, _AUDIT_SEED = "public", "audit"


class StructureTask(Task):
    is_seeded = may_mislead = True

    def __init__(self, settings: TaskSettings) -> None:
        self.name, self._settings = settings.name, settings
        self._promised: dict[str, str] = settings.table.get("growth", {})
        self._answers: Answers | None = None
        self._seed: str | None = None  # of `_answers`
        given = settings.wanted.given
        if (path := self._header_path) and path.is_file():
            place = settings.table["implements"].replace("\\", "/")
            header = read_source(place, path.read_bytes(), settings.encoding)
            given = Given({**given.files, place: header.data}, {**given.places, place: posixpath.basename(place)})
        self.wanted = replace(settings.wanted, given=given, finder=self._find)

    @property
    def paths(self) -> list[Path]:
        tests = self._settings.path("calls") or self._settings.path("solution")
        return [path for path in (tests, self._header_path) if path]

    @property
    def published(self) -> list[Path]:
        return self.paths[1:]

    @property
    def default_rules(self) -> dict[str, float]:
        return MEMORY_NOTES

    @property
    def languages(self) -> list[Language]:
        language = LANGUAGES[self._interface.language]
        return [C, CPP] if language is C else [language]

    @cached_property
    def fingerprint(self) -> object:
        if path := self._settings.path("calls"):
            return self._interface.name, digest(path.read_bytes()), self._promised
        table, solution = self._settings.table, self._solution_program(self._interface)
        sources = [(source.path, digest(source.data)) for source in solution.sources]
        return sources, repr(solution.recipe), [table.get(key) for key in ("growth", "unspecified", "any_order")]

    def cases(self, seed: str | None) -> list[CallsCase]:
        return [case for case in self._answers.cases if seed or not case.hidden] if self._answers else []

    def starter(self, language: Language) -> Source | None:
        return DIALECTS[self._interface.language].starter(self._interface) if language in self.languages else None

    def sheet(self, with_hidden: bool) -> dict[str, object]:
        assert self._answers
        contract = self._answers.contract
        tested = [
            each
            for number, each in enumerate(contract.interface.operations)
            if number in contract.effects or each.role != "call"
        ]
        return {
            "interface": contract.interface,
            "declarations": "\n".join(operation.declaration for operation in tested),
            "contract": [sentence for sentence in contract.sentences() if sentence.id != "contract.untested"],
            "growth": self._promised,
        }

    def handout(self, seed: str | None) -> dict[str, bytes]:
        assert self._answers
        header = self._settings.table["implements"].replace("\\", "/")
        copy = {header: self.wanted.given.files[header]} if self._header_path else {}
        return {calls_file(self.name): self._answers.written(with_hidden=bool(seed)), **copy}

    def prepare(self, seed: str | None, builder: Callable[[], Builder]) -> None:
        """Learns the contract, and asks the solution for the results of the sequences."""
        if self._answers and (seed in (None, self._seed) or "calls" in self._settings.table):
            return
        store, key = Store(self._settings.store), (self.fingerprint, self._settings.limits, seed)
        if stored := store.get(key):
            self._answers = Answers.read(stored)
        else:
            self._answers = self._asked(seed, builder().apart())
            store.put(key, self._answers.written(with_hidden=True))
        self._seed = seed

    def learnt(self, builder: Builder) -> Contract:
        table = self._settings.table
        with blaming(self.name, "solution"):
            contract = learn(self._interface, lambda interface: self._solution(interface, builder))
        with blaming(self.name, "unspecified"):
            contract = unspecified.without(contract, table.get("unspecified", ()))
        with blaming(self.name, "any_order"):
            return unspecified.in_any_order(contract, table.get("any_order", ()))

    def judge(
        self, program: Program, builder: Builder, seed: str | None, strict: bool
    ) -> StructureTrial | BuildFailure:
        """Builds C and C++ with the memory checks first. A program that is right and clean needs no other build."""
        assert self._answers
        interface = self._answers.contract.interface
        harnessing = self._harnessing(interface)
        program = harnessing.without(program, harnessing.lacking(program))
        mode = BuildMode.CHECK if program.language.sanitizes and not interface.is_global else BuildMode.PLAIN
        callable_part, dropped, executable = build(harnessing, program, builder, mode)
        if isinstance(executable, BuildFailure) and not executable.errors and mode is BuildMode.CHECK:
            mode = BuildMode.PLAIN
            callable_part, dropped, executable = build(harnessing, program, builder, mode)
        if isinstance(executable, BuildFailure):
            builder.prove(program.language)
            return executable
        runner = CallsRunner(builder, callable_part, executable, interface.is_global, mode=mode)
        has_solution = "calls" not in self._settings.table
        solution = cache(lambda: self._solution(interface, builder.apart())) if has_solution else None
        return StructureTrial(self.name, runner, self._answers, self.cases(seed), dropped, solution, self._promised)

    def tests(self, program: Program, builder: Builder, seed: str | None) -> dict[str, Test]:
        """Gives none for a global structure, whose every sequence takes a process."""
        assert self._answers
        is_global = self._answers.contract.interface.is_global
        return {} if is_global else {case.name: self._as_test(case, program, builder) for case in self.cases(seed)}

    def new_tests(self, builder: Builder) -> list[NewTest]:
        """Gives the sequences of another seed, each by itself."""
        assert self._answers
        contract = self._answers.contract
        interface = contract.interface
        drawn = cases_for(contract, self._solution(interface, builder), _AUDIT_SEED, hidden=True)
        single = [
            replace(case, sequences=[calls], due=[due])
            for case in drawn
            for calls, due in zip(case.sequences, case.due, strict=True)
        ]
        dialect = DIALECTS[interface.language]
        return [
            NewTest("\n".join(dialect.lines(interface, case.sequences[0])), partial(self._as_test, case))
            for case in sorted(single, key=lambda case: case.size)
        ]

    def _as_test(self, case: CallsCase, program: Program, builder: Builder) -> Test:
        assert self._answers
        interface = self._answers.contract.interface
        runner = CallsRunner(builder, program, unbuilt(program), is_isolated=False, time_share=1)

        def passes(case: CallsCase, run: Run) -> bool:
            texts = [text + b"\n" for text in (b"\n" + run.output.removesuffix(b"\n")).split(b"\n.\n")[1:]]
            triples = zip(case.sequences, case.due, texts, strict=False)
            return [len(calls) for calls in case.sequences] == [text.count(b"\n") for text in texts] and not any(
                first_failure(interface, calls, list(due), Trace(text), case.judged) for calls, due, text in triples
            )

        return as_test(runner, case, passes)

    def solution_program(self) -> Program | None:
        assert self._answers
        return None if "calls" in self._settings.table else self._solution_program(self._answers.contract.interface)

    def _asked(self, seed: str | None, builder: Builder) -> Answers:
        contract = self.learnt(builder)
        solution = self._solution(contract.interface, builder)
        cases = cases_for(contract, solution, _PUBLIC_SEED, hidden=False)
        cases += cases_for(contract, solution, seed, hidden=True) if seed else []
        closing = [case for case in cases if not case.hidden and case.sequences[0][-1] == (contract.destroyer,)]
        if closing and solution.program.language.sanitizes:
            runs = replace(solution.runners[-1], options=LEAK_OPTIONS).run(closing)
            contract = structs.replace(contract, frees_all=not any(b"LeakSanitizer" in run.errors for run in runs))
        with blaming(self.name, "growth"):
            return Answers.of(contract, cases, self._curves(contract, solution))

    def _curves(self, contract: Contract, solution: Solution) -> dict[str, growth.Curve]:
        if not self._promised:
            return {}
        for name in self._promised:
            unspecified.numbers_of(contract, name)
        if not growth.sizes_for(contract):
            raise InputError(f"the structure holds only {contract.limit} items, too few to show how anything grows")
        counting = replace(
            solution.runner(DIALECTS[contract.interface.language].counted(solution.program)), time_share=4
        )
        curves = growth.curves(counting, contract, list(self._promised))
        if steep := growth.too_steep(curves, self._promised):
            raise InputError(
                f"the solution's own `{steep}` is not {self._promised[steep]}; its steps by size: {curves[steep]}"
            )
        if lost := self._promised.keys() - curves.keys():
            raise InputError(f"the solution does not get through the count of `{min(lost)}`")
        return curves

    def _find(self, sources: list[Source], named: list[Source]) -> Found:
        interface = self._answers.contract.interface if self._answers else self._interface
        return self._harnessing(interface).find(sources, named)

    def _harnessing(self, interface: Interface) -> Harnessing:
        return Harnessing(self.name, interface, self.wanted.given, self.wanted.recipe)

    def _solution(self, interface: Interface, builder: Builder) -> Solution:
        return Solution(interface, self._solution_program(interface), builder)

    def _solution_program(self, interface: Interface) -> Program:
        path, sources = self.paths[0], self._work.sources
        named = [source for source in sources if path.is_dir() or source.path == path.name]
        found = self._harnessing(interface).find(sources, named)
        if not isinstance(found, Program):
            with blaming(self.name, "solution"):
                raise InputError(f"{path} does not hold one definition of {self._settings.table['implements']}")
        return found

    @property
    def _header_path(self) -> Path | None:
        return self._settings.path("implements") if is_source(self._settings.table["implements"]) else None

    @cached_property
    def _work(self) -> Work:
        with blaming(self.name, "solution"):
            return read_work(self.paths[0], self._settings.encoding)

    @cached_property
    def _interface(self) -> Interface:
        """The operations as the source declares them, or as the file of calls has them."""
        if path := self._settings.path("calls"):
            with blaming(self.name, "calls"):
                self._answers = Answers.read(path.read_bytes())
            return self._answers.contract.interface
        solution, name = self.paths[0], self._settings.table["implements"]
        sources = sorted(self._work.sources, key=lambda source: source.path != solution.name)
        with blaming(self.name, "implements"):
            if header := self._header_path:
                return self._declared_in(header, sources if solution.is_dir() else sources[:1])
            if not (found := interface_of_class(name, sources)):
                raise InputError(f"{solution} has no class {name}. In C, name the header")
            return found

    def _declared_in(self, path: Path, sources: list[Source]) -> Interface:
        if not path.is_file():
            raise InputError(f"{path} is not a file")
        header = read_source(path.name, path.read_bytes(), self._settings.encoding)
        if not header.is_header or path.resolve() == self.paths[0].resolve():
            raise InputError(
                "students get this file, so it must be a header that is not the solution. Or name the class"
            )
        return interface_of_header(header, [*sources, *self.wanted.given.sources])
