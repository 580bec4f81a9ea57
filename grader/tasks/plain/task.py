"""An exercise with inputs and expected outputs, as the rest of the grader sees it."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from functools import cached_property
from pathlib import Path

from grader.programs.build import Builder, BuildFailure
from grader.programs.hints import Hints
from grader.programs.languages import Language
from grader.programs.near_misses.oracle import Oracle
from grader.programs.program import Program
from grader.results import Case, TaskResult, Verdict
from grader.support.errors import InputError
from grader.support.text import one_line
from grader.tasks.plain.inputs import Problem, files_of, read_problems
from grader.tasks.plain.oracle import plain_oracle
from grader.tasks.plain.runner import Runner
from grader.tasks.plain.settings import PlainSettings, handout_folder
from grader.tasks.plain.solution import ignores_its_input, proved, read_solution
from grader.tasks.plain.trial import PlainTrial
from grader.tasks.plain.verdicts import Exactness
from grader.tasks.running import at_its_best

_QUOTED_BYTES = 80
_TO_DO = "Read standard input, and print the answer."
_STARTERS = {
    "c": f"#include <stdio.h>\n\nint main(void) {{\n    /* {_TO_DO} */\n\n    return 0;\n}}\n",
    "cpp": f"#include <iostream>\n\nint main() {{\n    // {_TO_DO}\n\n    return 0;\n}}\n",
    "java": f"public class TASK {{\n    public static void main(String[] args) {{\n        // {_TO_DO}\n    }}\n}}\n",
    "python": f"# {_TO_DO}\n",
}


class PlainTask:
    """Once it is prepared it needs no file, so it can be sent to another machine."""

    is_seeded = False

    def __init__(self, name: str, settings: PlainSettings) -> None:
        self.name, self.settings = name, settings
        self._solved: dict[Problem, Problem] = {}  # as written, and with the output that was proved

    @property
    def hints(self) -> Hints:
        return Hints()

    @property
    def given_files(self) -> tuple[str, ...]:
        return ()

    @property
    def mistakes(self) -> list[str]:
        return []

    @property
    def paths(self) -> list[Path]:
        return [path for path in (self.settings.inputs, self.settings.solution) if path]

    @cached_property
    def fingerprint(self) -> object:
        """The course's files. The solution stands for its outputs, which the desk has no sandbox to work out."""
        problems = [
            (problem.name, _digest(problem.input), None if problem.expected is None else _digest(problem.expected))
            for problem in self._written
        ]
        needs_solution = any(problem.expected is None for problem in self._written)
        sources = self._solution().sources if needs_solution else []
        return problems, [(source.path, _digest(source.data)) for source in sources], self.settings.tolerance

    def problems(self, seed: str | None) -> list[Problem]:
        return [self._solved.get(problem, problem) for problem in self._written if seed or not problem.hidden]

    def cases(self, seed: str | None) -> list[Case]:
        return [problem.case(Verdict.NOT_RUN) for problem in self.problems(seed)]

    def starter(self, language: Language) -> str:
        return _STARTERS[language.name]

    def handout(self, seed: str | None) -> dict[str, bytes]:
        return {
            f"{handout_folder(self.name)}/{name}": content
            for problem in self.problems(seed)
            for name, content in files_of(problem, self.settings.encoding).items()
        }

    def prepare(self, seed: str | None, builder: Callable[[], Builder]) -> None:
        """Proves the tests, so that they can judge."""
        if self.settings.solution and self.settings.solution.exists():  # if not, every output is given
            self._prove(self._solution(), seed, builder)
        if not any(problem.answer.strip() for problem in self.problems(seed)):
            with self._blaming("inputs"):
                raise InputError("every expected output is empty, so a program that does nothing would pass")

    def work_ahead(self, seed: str | None) -> None:
        """`prepare` leaves nothing to work out."""

    def judge(self, program: Program, builder: Builder, seed: str | None, strict: bool) -> PlainTrial | BuildFailure:
        def attempt(way: Program) -> PlainTrial | BuildFailure:
            built = builder.build_surely(way)
            if isinstance(built, BuildFailure):
                return built
            return PlainTrial(self.name, Runner(builder, way, built), self.problems(seed), self._exactness(strict))

        return at_its_best(program, attempt)

    def oracle(self, program: Program, result: TaskResult, builder: Builder, strict: bool) -> Oracle:
        return plain_oracle(self.problems(None), program, builder, self._exactness(strict))

    def _prove(self, solution: Program, seed: str | None, builder: Callable[[], Builder]) -> None:
        def solved(problems: list[Problem]) -> list[Problem]:
            return proved(solution, problems, self.settings, self._exactness(self.settings.strict), builder)

        written = [problem for problem in self._written if seed or not problem.hidden]
        with self._blaming("solution"):
            problems = solved(written)
            if not any(problem.answer.strip() for problem in problems):
                raise InputError("it prints nothing. It must read standard input and write to standard output")
            is_unconfirmed = all(problem.expected is None for problem in written)
            # The public inputs may well share one answer, where the hidden ones have others.
            is_constant = is_unconfirmed and ignores_its_input(solution, problems)
            if is_constant and ignores_its_input(solution, solved(self._written)):
                text = one_line(problems[0].answer.strip()[:_QUOTED_BYTES].decode(errors="replace"))
                raise InputError(
                    f'it prints "{text}" whatever the input is. It must read standard input. '
                    "If that output is right, save it as a .out file"
                )
        self._solved.update(zip(written, problems, strict=True))

    def _exactness(self, strict: bool) -> Exactness:
        tolerance = self.settings.tolerance
        return Exactness(strict, None if tolerance is None else Decimal(str(tolerance)))

    def _solution(self) -> Program:
        assert self.settings.solution, "an input with no output and no solution is refused when it is read"
        with self._blaming("solution"):
            return read_solution(self.name, self.settings.solution, self.settings.encoding)

    @cached_property
    def _written(self) -> list[Problem]:
        """The problems as the folder of inputs has them."""
        settings = self.settings
        with self._blaming("inputs"):
            problems = read_problems(settings.inputs, settings.encoding)
            unsolved = [each.name for each in problems if each.expected is None]
            if unsolved and not settings.solution:
                raise InputError(f"{unsolved[0]}.in has no .out beside it, and the task names no solution")
        groups = list(dict.fromkeys(each.group for each in problems))
        if settings.weighed and not set(groups) <= set(settings.weighed):
            raise InputError(f"task.{self.name}.weights: give every group a weight, or none: {', '.join(groups)}")
        return problems

    @contextmanager
    def _blaming(self, key: str) -> Iterator[None]:
        try:
            yield
        except InputError as mistake:
            raise InputError(f"task.{self.name}.{key}: {mistake}") from None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
