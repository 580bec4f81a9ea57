"""Decides whether an output holds the right values and nothing else, apart from its wording."""

import re
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from itertools import filterfalse

from grader.exercises.io import layout
from grader.exercises.io.claims import contradicts
from grader.exercises.io.phrases import without
from grader.exercises.io.prompts import Habits, Sample, habits_in
from grader.exercises.io.values import SEPARATORS, Precision, excerpt, folded, values_and_breaks_in, values_in, words_in
from grader.exercises.io.wording import Example, Wording, repeats_the_input, wordings_of

_PUNCTUATION = frozenset(".;=>?![]()")  # it may be added, where no answer has it
_ROW_OF_NUMBERS = re.compile(r" *+-?[0-9][0-9.]*+(?>(?:[ ,\t]++-?[0-9][0-9.]*+)+)\s*+")
_WIDE_EXCERPT = 1 << 16


@dataclass(frozen=True)
class Form:
    """What is wording and what is answer in a task's expected outputs."""

    wording: Wording
    vocabulary: Set[str]  # the symbols of the answers, and their words that are not from the input
    breaks_count: bool
    spaces_count: bool
    is_one_value: bool  # every answer is

    @property
    def is_worded(self) -> bool:
        return any(self.wording)


@lru_cache(maxsize=16)  # every student of a task has the same
def forms_of(examples: tuple[Example, ...]) -> tuple[Form, ...]:
    """The outputs without their wording, if they have any, and as they are written."""
    return tuple(_form(wording, examples) for wording in [*wordings_of(examples), Wording()])


def _form(wording: Wording, examples: Sequence[Example]) -> Form:
    answers = [wording.answer_lines(example) for example in examples]
    vocabulary: set[str] = set()
    for example, lines in zip(examples, answers, strict=True):
        words = words_in(" ".join(value for line in lines for value in line))
        vocabulary |= words - {word for word in words_in(example.input) if word.isalpha()}
    is_countable = layout.have_one_form(answers) and not repeats_the_input(wording, examples)
    breaks_count = layout.breaks_carry_answers(answers, vocabulary) and not is_countable
    spaces_count = layout.spaces_carry_answers(without(wording.phrases, text, given) for given, text in examples)
    is_one_value = all(sum(map(len, lines)) == 1 for lines in answers)
    return Form(wording, vocabulary, breaks_count, spaces_count, is_one_value)


@dataclass(frozen=True)
class Reader:
    """Reads one program's outputs in one form."""

    form: Form
    habits: Habits
    precision: Precision

    @classmethod
    def learn(cls, form: Form, public: Sequence[tuple[Example, str]], precision: Precision) -> "Reader":
        """`public` holds the program's output for each public example on which it finished."""
        samples = [
            Sample(
                without(form.wording.phrases, output, example.input), tuple(form.wording.answer(example)), example.input
            )
            for example, output in public
        ]
        trusts_one = form.is_worded and len(samples) == 1
        return cls(form, habits_in(samples, form.vocabulary, precision, trusts_one=trusts_one), precision)

    def has_right_values(self, given: bytes, expected: bytes, output: bytes) -> bool:
        if self.form.is_worded and contradicts(excerpt(output), excerpt(expected), self.precision):
            return False
        typed = excerpt(given, _WIDE_EXCERPT)
        due = without(self.form.wording.phrases, folded(expected), typed)
        printed = self.habits.before_debugging(without(self.form.wording.phrases, folded(output), typed))
        printed = without(self.habits.wording.phrases, printed, typed)
        if self.form.is_one_value:
            printed = _before_rows_of_numbers(printed)
        if self.form.spaces_count and layout.figure_in(printed) != layout.figure_in(due):
            return False
        if printed.strip() == due.strip():
            return True
        ignored = self._ignored(typed)
        return self.precision.are_same(self._values(printed, ignored), self._values(due, ignored))

    def _ignored(self, typed: str) -> Set[str]:
        foreign = _PUNCTUATION.union(self.habits.wording.words) - self.form.vocabulary
        # What comes from the input may be what the program had to keep, or to leave out.
        return (foreign | self.form.wording.words | SEPARATORS) - words_in(typed)

    def _values(self, text: str, ignored: Set[str]) -> Iterable[str]:
        if self.form.breaks_count:
            return layout.with_single_breaks(filterfalse(ignored.__contains__, values_and_breaks_in(text)))
        return filterfalse(ignored.__contains__, values_in(text))


def _before_rows_of_numbers(output: str) -> str:
    """The output without its last lines of several numbers. After an answer of one value, they are debug lines."""
    lines = output.rstrip().split("\n")
    while lines and _ROW_OF_NUMBERS.fullmatch(lines[-1]):
        lines.pop()
    return "\n".join(lines)
