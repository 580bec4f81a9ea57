"""A task that is a folder of tests."""

import posixpath
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from functools import cached_property, partial
from pathlib import Path

from grader.engine.alternatives import Alternatives, as_written_or_typed
from grader.engine.exact import shown_text
from grader.engine.kind import TaskSettings, handout_folder
from grader.engine.new_tests import NewTest
from grader.engine.oracle import as_test, unbuilt
from grader.engine.own_programs import blaming, built, read_program
from grader.engine.store import Store, program_digest
from grader.engine.task import Task
from grader.exercises.io.case import IoCase, with_last_line_ended
from grader.exercises.io.checker import Checker, CheckerFault
from grader.exercises.io.folder import answer_files, answer_parts, files_of, read_cases
from grader.exercises.io.kind import checker_copy
from grader.exercises.io.marking import IoObservation, Marking
from grader.exercises.io.new_cases import new_cases
from grader.exercises.io.runner import Channels, IoRunner
from grader.exercises.io.solution import Solution, case_digest
from grader.exercises.io.trial import IoTrial
from grader.exercises.io.verdicts import Exactness
from grader.programs.build import Builder
from grader.programs.executable import BuildFailure
from grader.programs.finding.wanted import Wanted
from grader.programs.near_misses.oracle import Test
from grader.programs.rules.checking import MEMORY_NOTES
from grader.programs.starter import starter
from grader.results import Verdict
from grader.sandbox.interface import Run
from grader.sources.languages import Language
from grader.sources.program import Program
from grader.sources.recipe import Recipe
from grader.sources.source import Source
from grader.support.errors import InputError
from grader.support.text import one_line

_QUOTED_BYTES, _EXAMPLE_BYTES = 80, 1000
_STARTERS = {
    "c": "#include <stdio.h>\n\nint main(void) {\n    /* TO_DO */\n\n    return 0;\n}\n",
    "cpp": "#include <iostream>\n\nint main() {\n    // TO_DO\n\n    return 0;\n}\n",
    "java": "public class TASK {\n    public static void main(String[] args) {\n        // TO_DO\n    }\n}\n",
    "python": "# TO_DO\n",
}


class IoTask(Task):
    def __init__(self, settings: TaskSettings) -> None:
        table = settings.table
        self.name, self._settings = settings.name, settings
        self.channels = Channels(table.get("input_file"), table.get("output_file"))
        self._arguments = tuple(table.get("arguments", ()))
        files = tuple(filter(None, self.channels[:2]))
        self.wanted = replace(settings.wanted, recipe=replace(settings.wanted.recipe, input_files=files))
        self._solved: dict[IoCase, IoCase] = {}  # as written, and with the answer that was proved

    @property
    def paths(self) -> list[Path]:
        return [path for key in ("inputs", "solution", "checker") if (path := self._settings.path(key))]

    @property
    def published(self) -> list[Path]:
        return [path for key in ("inputs", "checker") if (path := self._settings.path(key))]

    @property
    def default_rules(self) -> dict[str, float]:
        return MEMORY_NOTES

    @cached_property
    def fingerprint(self) -> object:
        """The solution stands for its outputs, which the desk has no sandbox to work out."""
        cases = [(case.name, case_digest(case)) for case in self._written]
        needs_solution = "solution" in self._settings.table and any(case.answer is None for case in self._written)
        return cases, needs_solution and program_digest(self._solution_program()), self._conditions

    def cases(self, seed: str | None) -> list[IoCase]:
        return [self._solved.get(case, case) for case in self._written if seed or not case.hidden]

    def starter(self, language: Language) -> Source:
        given, answer = self.channels.input_file, self.channels.output_file
        way_out = f"write the answer to {answer}" if answer else "print the answer"
        text = _STARTERS[language.name].replace("TO_DO", f"Read {given or 'standard input'}, and {way_out}.")
        if any(case.arguments for case in self._written):
            text = text.replace("main(void)", "main()").replace("main()", "main(int argc, char **argv)")
        return starter(self.name, language, text)

    def sheet(self, with_hidden: bool) -> dict[str, object]:
        public = self.cases(None)
        return {
            "folder": handout_folder(self.name),
            "example": next((case for case in public if case.size <= _EXAMPLE_BYTES and case.answer is not None), None),
            "first_example": next((case for case in self.cases("any") if case.size <= _EXAMPLE_BYTES), None),
            "channels": self.channels,
            "arguments": self._arguments,
            "endings": {ending for case in public for ending in _endings(case, self._arguments)},
            "has_checker": bool(self._checker),
            "tolerance": self._settings.table.get("tolerance"),
        }

    def handout(self, seed: str | None) -> dict[str, bytes]:
        files = {
            f"{handout_folder(self.name)}/{name}": content
            for case in self.cases(seed)
            for name, content in files_of(case, self._settings.encoding, self._arguments).items()
        }
        if self._checker:
            place, path = checker_copy(self.name, self._settings.table["checker"]), self.paths[-1]
            folder = place if path.is_dir() else posixpath.dirname(place)
            files |= {f"{folder}/{source.path}": source.data for source in self._checker.program.sources}
        return files

    def missing_answers(self) -> dict[Path, bytes]:
        places, encoding = answer_files(self.paths[0]), self._settings.encoding
        return {
            places[case.name].with_suffix(ending): content
            for case, solved in self._solved.items()
            if case.answer is None
            for ending, content in answer_parts(solved, encoding).items()
        }

    def prepare(self, seed: str | None, builder: Callable[[], Builder]) -> None:
        """Proves the tests, so that they can judge."""
        if not self.cases(seed):
            raise InputError(f"every test of the task {self.name} is hidden, so there is none to run here")
        if self._checker:
            with blaming(self.name, "checker"):
                built(builder().apart(), self._checker.program)
        solution = self._settings.path("solution")
        try:
            if solution and solution.exists():  # if not, every answer is given
                with blaming(self.name, "solution"):
                    self._prove(seed, builder)
            self._refuse_an_empty_pass(self.cases(seed), builder)
        except CheckerFault as fault:
            raise InputError(f"task.{self.name}.checker: {fault}") from None

    def judge(self, program: Program, builder: Builder, seed: str | None, strict: bool) -> IoTrial | BuildFailure:
        cases, marking = self.cases(seed), self._marking(strict)

        def attempt(way: Program) -> IoTrial | BuildFailure:
            executable = builder.build_surely(way)
            if isinstance(executable, BuildFailure):
                return executable
            trial = IoTrial(self.name, IoRunner(builder, way, executable, self.channels), cases, marking)
            near = Alternatives().first_that_works(trial.other_channels())
            moved = near and IoTrial(self.name, near.runner, cases, marking, near.notes)
            return moved if moved and moved.share_right > trial.share_right else trial

        return as_written_or_typed(program, attempt)

    def tests(self, program: Program, builder: Builder, seed: str | None) -> dict[str, Test]:
        return {case.name: self._as_test(case, program, builder) for case in self.cases(seed)}

    def new_tests(self, builder: Builder) -> list[NewTest]:
        solution, encoding = self.solution_program(), self._settings.encoding
        if not solution:
            return []
        cases = new_cases(self.cases("all"), IoRunner(builder, solution, built(builder, solution), self.channels))
        return [
            NewTest(
                shown_text(case.given),
                partial(self._as_test, case),
                shown_text(case.expected),
                {self.paths[0] / name: data for name, data in files_of(case, encoding, self._arguments).items()},
            )
            for case in cases
        ]

    def _as_test(self, case: IoCase, program: Program, builder: Builder) -> Test:
        strict = self._settings.strict
        runner, marking = IoRunner(builder, program, unbuilt(program), self.channels), self._marking(strict)

        def passes(case: IoCase, run: Run) -> bool:
            try:
                [marked] = marking.marked(builder, [IoObservation(case, run, Verdict.WRONG_ANSWER)])
            except CheckerFault:  # a checker may not expect what a changed program prints
                return False
            return marked.verdict is Verdict.PASSED

        return as_test(runner, case if strict else replace(case, input=with_last_line_ended(case.input)), passes)

    def solution_program(self) -> Program | None:
        return self._solution_program() if "solution" in self._settings.table else None

    def _prove(self, seed: str | None, builder: Callable[[], Builder]) -> None:
        settings = self._settings
        conditions = self._conditions, settings.strict, settings.limits, settings.settings.get("docker")
        marking = self._marking(settings.strict)
        solution = Solution(self._solution_program(), self.channels, marking, Store(settings.store), conditions)
        written = [case for case in self._written if seed or not case.hidden]
        cases = solution.solved(written, builder)
        if not any(case.asks_for_anything for case in cases):
            where = self.channels.output_file or "standard output"
            raise InputError(f"it prints nothing. It must read standard input and write to {where}")
        is_unconfirmed = all(case.answer is None for case in written)
        # The public inputs may well share one answer, where the hidden ones have others.
        is_constant = is_unconfirmed and solution.ignores_its_input(cases)
        if is_constant and solution.ignores_its_input(solution.solved(self._written, builder)):
            text = one_line(cases[0].expected.strip()[:_QUOTED_BYTES].decode(errors="replace"))
            raise InputError(
                f'it prints "{text}" whatever the input is. It must read standard input, or the file that the task\'s '
                "`input_file` names. If that output is right, save it as a .out file"
            )
        self._solved.update(zip(written, cases, strict=True))

    def _refuse_an_empty_pass(self, cases: list[IoCase], builder: Callable[[], Builder]) -> None:
        if not self._checker:
            if not any(case.asks_for_anything for case in cases):
                with blaming(self.name, "inputs"):
                    raise InputError("every expected output is empty, so a program that does nothing would pass")
            return
        silent = (IoObservation(case, Run(b"", b"", 0), Verdict.WRONG_ANSWER) for case in cases)
        marking = self._marking(self._settings.strict)
        try:
            is_passed = all(marking.marked(builder(), [run])[0].verdict is Verdict.PASSED for run in silent)
        except CheckerFault:  # then it fails only for a student who prints nothing, who gets no score
            return
        if is_passed:
            with blaming(self.name, "checker"):
                raise InputError("it accepts an empty output on every test, so a program that does nothing would pass")

    @property
    def _conditions(self) -> object:
        checker = self._checker and program_digest(self._checker.program)
        return self._settings.table.get("tolerance"), self.channels[:2], checker

    def _marking(self, strict: bool) -> Marking:
        tolerance = self._settings.table.get("tolerance")
        return Marking(Exactness(strict, None if tolerance is None else Decimal(str(tolerance))), self._checker)

    def _solution_program(self) -> Program:
        path = self._settings.path("solution")
        assert path
        with blaming(self.name, "solution"):
            return read_program(self.name, path, self.wanted, self._settings.encoding)

    @cached_property
    def _checker(self) -> Checker | None:
        path, wanted = (
            self._settings.path("checker"),
            Wanted(recipe=Recipe(uses_packages=self.wanted.recipe.uses_packages)),
        )
        with blaming(self.name, "checker"):
            return Checker(read_program("checker", path, wanted, self._settings.encoding)) if path else None

    @cached_property
    def _written(self) -> list[IoCase]:
        """The tests as the folder has them."""
        table = self._settings.table
        with blaming(self.name, "inputs"):
            cases = read_cases(self.paths[0], self._settings.encoding, self._arguments)
            unjudged = [case for case in cases if case.answer is None and case.errors is None and case.status is None]
            if unjudged and not table.keys() & {"solution", "checker"}:
                raise InputError(f"{unjudged[0].name}.in has no .out beside it, and the task names no solution")
        groups = list(dict.fromkeys(case.group for case in cases))
        if table.get("weights") and not table["weights"].keys() >= set(groups):
            raise InputError(f"task.{self.name}.weights: give every group a weight, or none: {', '.join(groups)}")
        return cases


def _endings(case: IoCase, usual_arguments: tuple[str, ...]) -> list[str]:
    has = {"args": case.arguments != usual_arguments, "files": case.files}
    has |= {"err": case.errors is not None, "status": case.status is not None}
    return [ending for ending, is_there in has.items() if is_there]
