"""Decides whether the runs and the source show a table of the public answers.

No one sign is enough. An honest program may hold the months and their days, refuse every changed input as invalid,
or fail every hidden test.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from typing import NamedTuple

from grader.engine.case import RIGHT
from grader.engine.case import Observation as AnyObservation
from grader.engine.exact import tidy
from grader.exercises.io.case import IoCase
from grader.exercises.io.runner import IoRunner
from grader.exercises.io.tables.changes import changes_of, with_last_value
from grader.exercises.io.tables.copies import copies_of, literal_words, spoiled, words_of
from grader.programs.executable import Executable
from grader.sources.program import Program
from grader.support.messages import Message, message

Observation = AnyObservation[IoCase]

_BASE_CASE_VALUES = {b"0", b"1", b"2"}  # any source may hold them
_LEAST_ANSWERS, _LEAST_WITHOUT_SOURCE = 2, 3
_CHANGED_TESTS, _SPOILED_TESTS, _TRIED_WORDS = 6, 3, 30


class _Ending(NamedTuple):
    output: bytes
    finished: bool
    limit: str


@dataclass(frozen=True)
class TableSigns:
    """What the public runs show. `known` has one test for each answer that the program got right."""

    task: str
    public: Sequence[Observation] = ()
    known: Sequence[Observation] = ()
    place: str | None = None  # of a copy of a public input, by which the program finds its answer
    fallback: _Ending | None = None  # the one way in which it ends on every changed input

    def doubt(self, hidden: Sequence[Observation]) -> Message | None:
        """Gives the reason for review, if there is one. Hidden runs can clear a program, and alone they accuse none."""
        if not self.known:
            return None
        given = _inputs_of(self.public)
        new = [observation for observation in hidden if _plainly(observation.case.input) not in given]
        right = [observation for observation in new if observation.verdict in RIGHT]
        if len(_by_answer(right)) <= 1 < len(_by_answer(new)):  # one answer may be its fallback
            return self._in_source() or self._by_changes(new)
        # No valid input is known to fail. The words of the task, or its single numbers, may be all that there are.
        is_arithmetic = all(_is_arithmetic(observation.case) for observation in self.known)
        return self._in_source() if is_arithmetic and self.fallback and not right else None

    def _in_source(self) -> Message | None:
        """A copy of words or of one number may be a keyword or a bound, so it needs the changed inputs too."""
        is_data = all(_has_numbers(observation.case) for observation in self.known)
        if self.place and (is_data or self.fallback):
            return message("review.table-in-source", task=self.task, place=self.place)
        return None

    def _by_changes(self, hidden: Sequence[Observation]) -> Message | None:
        """A fallback that is a right answer, such as `no`, may be right for the changed inputs too."""
        is_an_answer = any(
            _ending(observation) == self.fallback for observation in self.public if observation.verdict in RIGHT
        )
        if is_an_answer or len(self.known) < _LEAST_WITHOUT_SOURCE:
            return None
        if all(_ending(observation) == self.fallback for observation in hidden):
            return message("review.table-by-change", task=self.task, case=self.known[0].case.name)
        return None


def table_signs(task: str, runner: IoRunner, public: Sequence[Observation], has_hidden: bool) -> TableSigns:
    """Makes the runs that could show a table. An honest program is usually cleared in two."""
    right = [observation for observation in public if observation.verdict in RIGHT and _is_all_typed(observation.case)]
    known = _by_answer(observation for observation in right if not _is_base_case(observation.case))
    if len(known) < _LEAST_ANSWERS or 2 * len(right) < len(public):
        return TableSigns(task)
    is_copied = all(_is_copied(observation.case, runner.program) for observation in right)
    place = _used_copy(runner, known[:_SPOILED_TESTS]) if is_copied else None
    fallback = _fallback(runner, known[:_CHANGED_TESTS], public) if place or has_hidden else None
    return TableSigns(task, public, known, place, fallback)


def _is_all_typed(case: IoCase) -> bool:
    """Whether its input is a text that can be changed a little, and no files."""
    return bool(case.input) and not (case.files or case.is_huge)


def _is_copied(case: IoCase, program: Program) -> bool:
    return bool(copies_of(case.input, program) and copies_of(case.expected, program))


def _used_copy(runner: IoRunner, known: Sequence[Observation]) -> str | None:
    """Finds an input whose copies, once spoiled, cost its answer and no other. A student's own tests do not."""
    for observation, other in zip(known, [*known[1:], known[0]], strict=True):
        copies = copies_of(observation.case.input, runner.program)
        built = runner.builder.build(spoiled(runner.program, copies))
        if isinstance(built, Executable):
            again, other_again = replace(runner, executable=built).observe([observation.case, other.case])
            if _ending(again) != _ending(observation) and _ending(other_again) == _ending(other):
                return copies[0].place
    return None


def _fallback(runner: IoRunner, known: Sequence[Observation], public: Sequence[Observation]) -> _Ending | None:
    """Runs changed inputs until two end in different ways. A table never reaches a limit."""
    tried, endings = _inputs_of(public), set[_Ending]()
    for case in _changed([observation.case for observation in known], runner.program):
        if _plainly(case.input) in tried:
            continue
        tried.add(_plainly(case.input))
        [observation] = runner.observe([case])
        endings.add(_ending(observation))
        if len(endings) > 1 or observation.run.limit:
            return None
    return next(iter(endings), None)


def _changed(cases: list[IoCase], program: Program) -> Iterable[IoCase]:
    """Takes the inputs in turn. Last come the source's own words, which an honest lookup has more of."""

    def with_inputs(case: IoCase, texts: Iterable[str]) -> Iterable[IoCase]:
        return (replace(case, input=text.encode()) for text in texts)

    changes = [with_inputs(case, changes_of(case.input.decode())) for case in cases]
    yield from filter(None, chain.from_iterable(zip_longest(*changes)))
    words = literal_words(program)[:_TRIED_WORDS]
    yield from with_inputs(cases[0], with_last_value(cases[0].input.decode(), words))


def _ending(observation: Observation) -> _Ending:
    return _Ending(tidy(observation.run.output), observation.finished, observation.run.limit)


def _by_answer(observations: Iterable[Observation]) -> list[Observation]:
    """Keeps the first run for each expected output."""
    firsts: dict[bytes, Observation] = {}
    for observation in observations:
        firsts.setdefault(observation.case.expected.strip(), observation)
    return list(firsts.values())


def _inputs_of(observations: Iterable[Observation]) -> set[bytes]:
    return {_plainly(observation.case.input) for observation in observations}


def _plainly(text: bytes) -> bytes:
    return text.lower().strip()


def _is_base_case(case: IoCase) -> bool:
    return {*words_of(case.input), *words_of(case.expected)} <= _BASE_CASE_VALUES


def _has_numbers(case: IoCase) -> bool:
    return sum(map(bytes.isdigit, words_of(case.input))) > 1


def _is_arithmetic(case: IoCase) -> bool:
    """Whether it goes from several numbers to a number."""
    return _has_numbers(case) and bool(re.search(rb"\d", case.expected))
