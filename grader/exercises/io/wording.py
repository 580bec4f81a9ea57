"""Finds the wording of the expected outputs: the prompts and labels that they print whatever the answer is."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from grader.exercises.io.claims import last_word, stated_words, yes_or_no_words
from grader.exercises.io.phrases import (
    ends_like_a_prompt,
    has_number,
    is_counted,
    phrases_in,
    sized_prompts_in,
    with_changing_numbers,
    without,
)
from grader.exercises.io.values import NUMBER, SEPARATORS, values_in, words_in

_MARKS = frozenset(".!?='\"$%°[]")  # other symbols may be operators, or part of a figure
_RULE = re.compile(r"(\S)\1\1")
_FEW_OUTPUTS = 4  # so few may well end in the same answer

_Place = tuple[str, int, int]  # a value, its line, and its place in the line


class Example(NamedTuple):
    """An input and its expected output."""

    input: str
    expected: str


class Wording(NamedTuple):
    """Text that is no part of an answer."""

    phrases: Set[str] = frozenset()  # whole prompts and banners
    words: Set[str] = frozenset()  # those around a value, as in `The sum is 5`

    def answer_lines(self, example: Example) -> list[list[str]]:
        """The values of the expected output without this wording, line by line."""
        ignored = (self.words - words_in(example.input)) | SEPARATORS
        lines = without(self.phrases, example.expected, example.input).split("\n")
        rows = ([value for value in values_in(line) if value not in ignored] for line in lines)
        return list(filter(None, rows))

    def answer(self, example: Example) -> list[str]:
        return [value for line in self.answer_lines(example) for value in line]


def wordings_of(examples: Sequence[Example]) -> list[Wording]:
    """The wording of the expected outputs, and the same with the prompts that repeat the input's first number."""
    outputs = {example.expected for example in examples}
    if len(outputs) < 2:
        return []
    claims = {word for text in outputs for word in yes_or_no_words(text) | stated_words(text)}
    if len(outputs) <= _FEW_OUTPUTS:
        claims |= {word for text in outputs for word in last_word(text)}
    all_constants = _wording(examples, frozenset())
    if repeats_the_input(all_constants, examples):
        claims |= _words_about_the_input(all_constants, examples)
    wording = _wording(examples, claims)
    if _answer_count(wording, examples) < _answer_count(Wording(), examples):
        return []
    wordings = [wording] if any(wording) else []
    sized = set.intersection(*(sized_prompts_in(text, given) for given, text in examples))
    sized = {phrase for phrase in sized if _may_be_prompt(phrase, examples, claims)}
    wider = Wording(wording.phrases | sized, wording.words)
    if sized and _answer_count(wider, examples) > 1:
        wordings.append(wider)
    return wordings


def _answer_count(wording: Wording, examples: Sequence[Example]) -> int:
    return len({tuple(wording.answer(example)) for example in examples})


def repeats_the_input(wording: Wording, examples: Sequence[Example]) -> bool:
    """Whether the values are always just the start of the input, or always just its end."""
    pairs = [(_input_values(example), wording.answer(example)) for example in examples]
    is_start = all(given[: len(answer)] == answer for given, answer in pairs)
    return is_start or all(given[len(given) - len(answer) :] == answer for given, answer in pairs)


def _input_values(example: Example) -> list[str]:
    return [value for value in values_in(example.input) if value not in SEPARATORS]


def _words_about_the_input(wording: Wording, examples: Sequence[Example]) -> set[str]:
    """The words after a value from the input, as in `5 found`. Around the whole input, those before it too."""
    if all(wording.answer(example) == _input_values(example) for example in examples):
        return set(wording.words) | _closing_words(wording, examples[0])
    return _closing_words(wording, examples[0])


def _closing_words(wording: Wording, example: Example) -> set[str]:
    answer = wording.answer(example)
    return words_in(example.expected.rpartition(answer[-1])[2]) if answer else set()


def _wording(examples: Sequence[Example], claims: Set[str]) -> Wording:
    phrases = {phrase for phrase in _constant_phrases(examples) if _may_be_prompt(phrase, examples, claims)}
    rest = [Example(given, without(phrases, text, given)) for given, text in examples]
    # A label may go with numbers only, and not with an answer such as `error`.
    numeric = [example for example in rest if NUMBER.search(example.expected)]
    others = {word for _, text in rest if not NUMBER.search(text) for word in words_in(text)}
    return Wording(phrases, (_labels(rest) | (_labels(numeric) - others)) - claims)


def _may_be_prompt(phrase: str, examples: Sequence[Example], claims: Set[str]) -> bool:
    words = set(filter(str.isalpha, words_in(phrase)))
    if all(words <= words_in(example.input) for example in examples):
        return False
    return words.isdisjoint(claims) or (ends_like_a_prompt(phrase) and not phrase.endswith("->"))


def _constant_phrases(examples: Sequence[Example]) -> Iterator[str]:
    """The phrases in every output that do not tell one answer from another."""
    outputs = [phrases_in(example.expected) for example in examples]
    counters = list(map(Counter, outputs))
    common = set.intersection(*map(set, outputs))
    counts = {phrase: [counter[phrase] for counter in counters] for phrase in common}
    opening = set(os.path.commonprefix(outputs))
    changing = with_changing_numbers(phrase for output in outputs for phrase in output)
    questions = common & _questions(outputs, opening)
    fixed = _always_in_place(common, [[[phrase] for phrase in output] for output in outputs])
    for phrase in common - changing:
        is_menu = phrase in opening and any(counts[phrase] == counts[question] for question in questions)
        is_constant = is_menu or phrase in questions or phrase in fixed or is_counted(phrase)
        if is_constant and not _holds_a_value(phrase, is_menu, phrase in opening):
            yield phrase


def _questions(outputs: list[list[str]], opening: Set[str]) -> set[str]:
    """The phrases that end like a prompt and somewhere have no value after them. Any other may be a label."""
    return {
        phrase
        for output in outputs
        for phrase, following in pairwise([*output, ""])
        if ends_like_a_prompt(phrase) and (not following or following in opening or ends_like_a_prompt(following))
    }


def _holds_a_value(phrase: str, is_menu: bool, is_opening: bool) -> bool:
    """Whether a number in it may be an answer that the tests never vary, as in `0, max:` and `The minimum is 0`."""
    if ends_like_a_prompt(phrase):
        return bool(NUMBER.match(phrase))
    if phrase.rstrip(".")[-1:].isdigit():
        return True
    return has_number(phrase) and not (is_menu or is_opening)


def _labels(examples: Sequence[Example]) -> set[str]:
    """The words that have the same place in every output, or come once in every row of a list."""
    if len({example.expected for example in examples}) < 2:
        return set()
    outputs = [[list(values_in(line)) for line in text.split("\n") if line.strip()] for _, text in examples]
    inputs = [words_in(example.input) for example in examples]
    common = set.intersection(*(words_in(example.expected) for example in examples)) - set.intersection(*inputs)
    marks = _MARKS.union(_RULE.findall(examples[0].expected))
    candidates = {word for word in common if word.isalpha() or word in marks}
    fixed = _always_in_place(candidates, outputs, inputs)
    rows = [line for output in outputs for line in output if not any(map(str.isalpha, fixed.intersection(line)))]
    if not rows or any(candidates.issuperset(row) for row in rows):
        return fixed
    return fixed | {word for word in candidates if word.isalpha() and all(row.count(word) == 1 for row in rows)}


def _always_in_place(values: Set[str], outputs: list[list[list[str]]], inputs: Sequence[Set[str]] = ()) -> set[str]:
    """Those values that stand only where every output has them. One that its input holds may be elsewhere too."""
    found = [list(_places(values, output)) for output in outputs]
    constant = set.intersection(*({place for _, places in output for place in places} for output in found))
    strays = {
        value
        for at, output in enumerate(found)
        for value, places in output
        if constant.isdisjoint(places) and not (inputs and value in inputs[at])
    }
    return {value for value, _, _ in constant} - strays


def _places(values: Set[str], lines: list[list[str]]) -> Iterator[tuple[str, list[_Place]]]:
    """Each of the values with its place, counted from either end of the output and of its line."""
    for row, line in enumerate(lines):
        for column, value in enumerate(line):
            if value in values:
                yield value, [(value, y, x) for y in (row, row - len(lines)) for x in (column, column - len(line))]
