"""Learns a program's own prompts, labels and debug lines from its public runs.

What a program prints whatever the answer is cannot be part of the answer. Each needs a word that no answer has.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from typing import NamedTuple

from grader.exercises.io.claims import yes_or_no_words
from grader.exercises.io.phrases import (
    ends_like_a_prompt,
    has_number,
    phrases_in,
    sized_prompts_in,
    with_changing_numbers,
    without,
)
from grader.exercises.io.values import NUMBER, Precision, values_and_breaks_in, values_in, words_in
from grader.exercises.io.wording import Wording


class Sample(NamedTuple):
    """A public run that finished."""

    output: str
    due: tuple[str, ...]  # the values of the answer
    input: str


class Habits(NamedTuple):
    """What a program prints beside its answers."""

    wording: Wording
    debug_words: Set[str]  # it prints them only on lines after the answer

    def before_debugging(self, output: str) -> str:
        """The output up to its first debug line."""
        patterns = (rf"{word}(?<![^\W\d]{word})(?![^\W\d])" for word in self.debug_words)
        starts = [match.start() for pattern in patterns if (match := re.search(pattern, output))]
        return output[: output.rfind("\n", 0, min(starts)) + 1] if starts else output


def habits_in(samples: Sequence[Sample], vocabulary: Set[str], precision: Precision, *, trusts_one: bool) -> Habits:
    """`vocabulary` holds the words of the answers. With `trusts_one`, a single run shows what is constant."""
    right = [sample for sample in samples if precision.are_among(values_in(sample.output), sample.due)]
    # Words may go with numbers only, and not with an answer such as `error`.
    numeric = [sample for sample in right if any(map(NUMBER.fullmatch, sample.due))]

    def constant(parts: Callable[[Sample], Set[str]], *groups: Sequence[Sample]) -> set[str]:
        telling = [group for group in groups if len({sample.due for sample in group}) > (0 if trusts_one else 1)]
        return {part for group in telling for part in set.intersection(*(set(parts(sample)) for sample in group))}

    def own_words(text: str) -> set[str]:
        return words_in(text) - vocabulary - yes_or_no_words(text)

    def own_phrases(sample: Sample) -> set[str]:
        given = words_in(sample.input)
        return {
            phrase
            for phrase in sized_prompts_in(sample.output, sample.input).union(phrases_in(sample.output))
            if any(map(str.isalpha, own_words(phrase) - given))
            and (ends_like_a_prompt(phrase) or not yes_or_no_words(phrase))
        }

    def closing_words(sample: Sample) -> set[str]:
        return _words_after_the_answer(sample, precision) - vocabulary - words_in(sample.input)

    words = constant(lambda sample: own_words(sample.output), right, numeric, samples)
    phrases = constant(own_phrases, right, samples) | set(_questions(right, own_phrases))
    changing = with_changing_numbers(phrase for sample in samples for phrase in phrases_in(sample.output))
    prompts = {phrase for phrase in phrases if ends_like_a_prompt(phrase) or phrase not in changing}
    prompts -= set(_holding_answers(prompts, right, precision))
    named = {word for sample in right for word in closing_words(sample) if word.casefold() == "debug"}
    return Habits(Wording(prompts, words), constant(closing_words, right) | named)


def _questions(samples: Sequence[Sample], phrases: Callable[[Sample], Set[str]]) -> Iterator[str]:
    """What ends like a prompt needs less evidence: two answers, or every run if it holds no number."""
    answers = defaultdict[str, list[tuple[str, ...]]](list)
    for sample in samples:
        for phrase in filter(ends_like_a_prompt, phrases(sample)):
            answers[phrase].append(sample.due)
    for phrase, seen in answers.items():
        if len(set(seen)) > 1 or (len(seen) == len(samples) and not has_number(phrase)):
            yield phrase


def _holding_answers(phrases: Set[str], samples: Sequence[Sample], precision: Precision) -> Iterator[str]:
    """The phrases that take a value of the answer with them, in every run that has them."""
    due = {value for sample in samples for value in sample.due}

    def can_spare(sample: Sample, phrase: str) -> bool:
        rest = without({phrase}, sample.output, sample.input)
        return rest != sample.output and precision.are_among(values_in(rest), sample.due)

    for phrase in phrases:
        has_value = has_number(phrase) or not due.isdisjoint(values_in(phrase))
        if has_value and not any(can_spare(sample, phrase) for sample in samples):
            yield phrase


def _words_after_the_answer(sample: Sample, precision: Precision) -> set[str]:
    """The words that first come on a line after the last value that is due."""
    values = list(values_and_breaks_in(sample.output))
    unread = iter(values)
    precision.are_among(unread, sample.due)
    if sample.due and "\n" not in unread:  # this reads on to the end of the line
        return set()
    after = list(unread)
    return set(filter(str.isalpha, after)) - set(values[: len(values) - len(after)])
