"""Decides whether the runs and the source show a table of the public answers.

No one sign is enough. An honest program may hold the months and their days, refuse every changed input as invalid,
or fail every hidden test.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from typing import NamedTuple

from grader.programs.build import Executable
from grader.programs.program import Program
from grader.support.messages import Message, message
from grader.tasks.exact import tidy
from grader.tasks.plain.inputs import Problem
from grader.tasks.plain.runner import Observation, Runner
from grader.tasks.plain.tables.changes import changes_of, with_last_value
from grader.tasks.plain.tables.copies import copies_of, literal_words, spoiled, words_of
from grader.tasks.plain.verdicts import RIGHT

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
        new = [look for look in hidden if _plainly(look.problem.input) not in given]
        right = [look for look in new if look.verdict in RIGHT]
        if len(_by_answer(right)) <= 1 < len(_by_answer(new)):  # one answer may be its fallback
            return self._in_source() or self._by_changes(new)
        # No valid input is known to fail. The words of the task, or its single numbers, may be all that there are.
        is_arithmetic = all(_is_arithmetic(look.problem) for look in self.known)
        return self._in_source() if is_arithmetic and self.fallback and not right else None

    def _in_source(self) -> Message | None:
        """A copy of words or of one number may be a keyword or a bound, so it needs the changed inputs too."""
        is_data = all(_has_numbers(look.problem) for look in self.known)
        if self.place and (is_data or self.fallback):
            return message("review.table-in-source", task=self.task, place=self.place)
        return None

    def _by_changes(self, hidden: Sequence[Observation]) -> Message | None:
        """A fallback that is a right answer, such as `no`, may be right for the changed inputs too."""
        is_an_answer = any(_ending(look) == self.fallback for look in self.public if look.verdict in RIGHT)
        if is_an_answer or len(self.known) < _LEAST_WITHOUT_SOURCE:
            return None
        if all(_ending(look) == self.fallback for look in hidden):
            return message("review.table-by-change", task=self.task, case=self.known[0].problem.name)
        return None


def table_signs(task: str, runner: Runner, public: Sequence[Observation], has_hidden: bool) -> TableSigns:
    """Makes the runs that could show a table. An honest program is usually cleared in two."""
    right = [look for look in public if look.verdict in RIGHT and not look.problem.is_huge]
    known = _by_answer(look for look in right if not _is_base_case(look.problem))
    if len(known) < _LEAST_ANSWERS or 2 * len(right) < len(public):
        return TableSigns(task)
    is_copied = all(_is_copied(look.problem, runner.program) for look in right)
    place = _used_copy(runner, known[:_SPOILED_TESTS]) if is_copied else None
    fallback = _fallback(runner, known[:_CHANGED_TESTS], public) if place or has_hidden else None
    return TableSigns(task, public, known, place, fallback)


def _is_copied(problem: Problem, program: Program) -> bool:
    return bool(copies_of(problem.input, program) and copies_of(problem.answer, program))


def _used_copy(runner: Runner, known: Sequence[Observation]) -> str | None:
    """Finds an input whose copies, once spoiled, cost its answer and no other. A student's own tests do not."""
    for look, other in zip(known, [*known[1:], known[0]], strict=True):
        copies = copies_of(look.problem.input, runner.program)
        built = runner.builder.build(spoiled(runner.program, copies))
        if isinstance(built, Executable):
            again, other_again = replace(runner, executable=built).look([look.problem, other.problem])
            if _ending(again) != _ending(look) and _ending(other_again) == _ending(other):
                return copies[0].place
    return None


def _fallback(runner: Runner, known: Sequence[Observation], public: Sequence[Observation]) -> _Ending | None:
    """Runs changed inputs until two end in different ways. A table never reaches a limit."""
    tried, endings = _inputs_of(public), set[_Ending]()
    for problem in _changed([look.problem for look in known], runner.program):
        if _plainly(problem.input) in tried:
            continue
        tried.add(_plainly(problem.input))
        [look] = runner.look([problem])
        endings.add(_ending(look))
        if len(endings) > 1 or look.run.limit:
            return None
    return next(iter(endings), None)


def _changed(problems: list[Problem], program: Program) -> Iterable[Problem]:
    """Takes the inputs in turn. Last come the source's own words, which an honest lookup has more of."""

    def with_inputs(problem: Problem, texts: Iterable[str]) -> Iterable[Problem]:
        return (replace(problem, input=text.encode()) for text in texts)

    changes = [with_inputs(problem, changes_of(problem.input.decode())) for problem in problems]
    yield from filter(None, chain.from_iterable(zip_longest(*changes)))
    words = literal_words(program)[:_TRIED_WORDS]
    yield from with_inputs(problems[0], with_last_value(problems[0].input.decode(), words))


def _ending(look: Observation) -> _Ending:
    return _Ending(tidy(look.run.output), look.finished, look.run.limit)


def _by_answer(looks: Iterable[Observation]) -> list[Observation]:
    """Keeps the first run for each expected output."""
    firsts: dict[bytes, Observation] = {}
    for look in looks:
        firsts.setdefault(look.problem.answer.strip(), look)
    return list(firsts.values())


def _inputs_of(looks: Iterable[Observation]) -> set[bytes]:
    return {_plainly(look.problem.input) for look in looks}


def _plainly(text: bytes) -> bytes:
    return text.lower().strip()


def _is_base_case(problem: Problem) -> bool:
    return {*words_of(problem.input), *words_of(problem.answer)} <= _BASE_CASE_VALUES


def _has_numbers(problem: Problem) -> bool:
    return sum(map(bytes.isdigit, words_of(problem.input))) > 1


def _is_arithmetic(problem: Problem) -> bool:
    """Whether it goes from several numbers to a number."""
    return _has_numbers(problem) and bool(re.search(rb"\d", problem.answer))
