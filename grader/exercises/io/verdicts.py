"""Judges an output against the expected one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from grader.engine.case import RIGHT, Observation
from grader.engine.exact import first_difference, is_exact, tidy
from grader.exercises.io.case import IoCase
from grader.exercises.io.reading import Reader, forms_of
from grader.exercises.io.values import Precision, excerpt, rounds_wrongly, values_and_spaces_in
from grader.exercises.io.wording import Example
from grader.results import Difference, Verdict

_OUTPUT_EXCERPT = 1 << 14  # wider than the expected output's, so that it has room for prompts


@dataclass(frozen=True)
class Exactness:
    """What counts as the expected output."""

    strict: bool
    tolerance: Decimal | None
    allows_ties: bool = True

    @cached_property
    def precision(self) -> Precision:
        return Precision(self.tolerance, self.allows_ties)

    def accepts(self, output: bytes, expected: bytes) -> bool:
        return is_exact(output, expected, self.strict) or self.difference(output, expected) is None

    def difference(self, output: bytes, expected: bytes) -> Difference | None:
        """The first line that differs in more than numbers that are close enough."""
        return first_difference(output, expected, self.strict, self._is_close)

    def _is_close(self, line: bytes, due: bytes) -> bool:
        printed, expected = (values_and_spaces_in(text.decode(errors="surrogateescape")) for text in (line, due))
        return self.precision.are_close(printed, expected)


@dataclass(frozen=True)
class Judge:
    """Gives one program's verdicts. They depend on the task's tests, its public outputs and the output in hand."""

    task_exactness: Exactness
    cases: Sequence[IoCase]  # the hidden ones too: they may show that a constant word is an answer
    public: Sequence[tuple[IoCase, bytes]]  # the output of each public run that finished

    @classmethod
    def learn(cls, exactness: Exactness, cases: Sequence[IoCase], public: Sequence[Observation[IoCase]]) -> "Judge":
        return cls(
            exactness,
            cases,
            [
                (observation.case, observation.run.output)
                for observation in public
                if observation.finished and observation.case.answer is not None
            ],
        )

    def verdict(self, case: IoCase, output: bytes) -> Verdict:
        if output == case.expected or self.exactness.accepts(output, case.expected):
            return Verdict.PASSED
        if _is_same_text(output, case.expected):
            return Verdict.WRONG_FORMAT
        if self._echoes:
            return Verdict.WRONG_ANSWER
        is_right = any(reader.has_right_values(case.given, case.expected, output) for reader in self._readers)
        return Verdict.WRONG_FORMAT if is_right else Verdict.WRONG_ANSWER

    @cached_property
    def exactness(self) -> Exactness:
        """The task's, without the benefit of ties for a program that is seen to round wrongly."""
        is_off = any(rounds_wrongly(excerpt(output), excerpt(case.expected)) for case, output in self.public)
        return replace(self.task_exactness, allows_ties=not is_off)

    @cached_property
    def _echoes(self) -> bool:
        """Whether the program prints just its input every time, where something else is due."""
        if not all(_is_same_text(output, case.input) for case, output in self.public):
            return False
        return not all(_is_same_text(case.expected, case.input) for case, _ in self.public)

    @cached_property
    def _readers(self) -> list[Reader]:
        public = [(_example(case), excerpt(output, _OUTPUT_EXCERPT)) for case, output in self.public]
        forms = forms_of(tuple(_example(case) for case in self.cases if case.answer is not None))
        return [Reader.learn(form, public, self.exactness.precision) for form in forms]


def _example(case: IoCase) -> Example:
    return Example(excerpt(case.given), excerpt(case.expected))


def _is_same_text(one: bytes, other: bytes) -> bool:
    return tidy(one).lstrip(b"\n") == tidy(other).lstrip(b"\n")


def prints_the_same(observations: Sequence[Observation[IoCase]]) -> bool:
    """Whether every run that finished said the same, on inputs that need different answers."""
    finished = [each for each in observations if each.finished and each.case.answer is not None]
    if all(each.verdict in RIGHT for each in finished):
        return False
    return _are_alike(each.run.output for each in finished) and not _are_alike(each.case.expected for each in finished)


def _are_alike(texts: Iterable[bytes]) -> bool:
    tidied = map(tidy, texts)
    first = next(tidied)
    return all(each == first for each in tidied)
