"""Words that state an answer even if they are printed every time, and labels that say the opposite."""

import re

from grader.exercises.io.values import NUMBER, Precision

_WORD = r"[^\W\d]++"
_NEGATION = r"not|no(?!\. | of\b)|non|never|cannot|(?:is|are|was|has|does|did)n(?='t)"
_KOREAN_NEGATION = r"[가-힣]{0,9}(?:[않없못]|아[니닙님닌])[가-힣]*+"
_YES_OR_NO = re.compile(rf"(?<![^\W\d])(?:{_NEGATION}|{_KOREAN_NEGATION}|yes|true|false|inf|nan)(?![^\W\d])", re.I)
_DENIED = re.compile(rf"\b(?:{_NEGATION})(?:'t)?[ -](?:an? )?({_WORD})")
_STATED = re.compile(rf"(?:[:=]|\b(?:is|are)\b) *+({_WORD})\.? *+$", re.M)
_KIND = re.compile(rf"[0-9] is an? ({_WORD})")
_ALONE = re.compile(rf"^ *+({_WORD}) *+$", re.M)
_LISTED_LETTER = re.compile(r"\b[A-Z](?=[ ,>-]++[A-Z]\b)")
_LAST = re.compile(rf"\s({_WORD})\s*+\Z")
_OPPOSITE = re.compile(r"\b(un|in|im|dis|non)([a-z]{4,})")
_BRACKETED = re.compile(r"\([^()\n]*+\)")
# A number that is inside a prompt, as in `Enter 3 numbers:`, has no label.
_LABELLED = re.compile(
    rf"({_WORD}(?>(?: ++{_WORD})*))(?: *+[:=] *+({NUMBER.pattern})| *+({NUMBER.pattern})(?![^\n:?>=]*+[:?>=]))?"
)


def yes_or_no_words(text: str) -> set[str]:
    """Its words such as `yes`, `false` and `not`, outside brackets."""
    return set(_YES_OR_NO.findall(_BRACKETED.sub(" ", text)))


def stated_words(text: str) -> set[str]:
    """The words that stand where a value would, as in `Status: valid`, `The sum is odd`, `A B C` or a line `empty`."""
    return {word for pattern in (_STATED, _KIND, _ALONE, _LISTED_LETTER) for word in pattern.findall(text)}


def last_word(text: str) -> set[str]:
    """The word that ends it, unless a full stop or the like follows."""
    return set(_LAST.findall(text))


def contradicts(printed: str, expected: str, precision: Precision) -> bool:
    """Whether one text denies a word that the other has, or gives a label another number."""
    printed, expected = printed.casefold(), expected.casefold()
    if _denies(printed, expected) or _denies(expected, printed):
        return True
    numbers, due = _first_numbers(printed), _first_numbers(expected)
    return not all(precision.is_same(numbers[label], due[label]) for label in numbers.keys() & due.keys())


def _denies(text: str, other: str) -> bool:
    """Whether it has `not valid` or `invalid` where the other has only `valid`."""
    words, others = set(re.findall(_WORD, text)), set(re.findall(_WORD, other))
    opposed = {word for prefix, word in _OPPOSITE.findall(text) if others.isdisjoint({prefix, prefix + word})}
    denied = set(_DENIED.findall(text)) | (opposed - words)
    return bool((denied & others) - set(_DENIED.findall(other)))


def _first_numbers(text: str) -> dict[str, str]:
    """The first number after each label."""
    numbers: dict[str, str] = {}
    for label, after_colon, after_space in _LABELLED.findall(text):
        if number := after_colon or after_space:
            numbers.setdefault(label, number)
    return numbers
