"""Makes new inputs from a task's own: other numbers, orders, ties and lengths, in the same shape."""

import re
from collections.abc import Callable, Iterator, Sequence

from grader.support.dice import Dice

_NUMBER = re.compile(r"(?<![\w.])-?\d+(?:\.\d+)?(?![\w.])")
_ROUNDS, _MOST_ADDED = 3, 4


def variants(text: str, samples: Sequence[str], dice: Dice) -> Iterator[str]:
    """Yields changed copies of one input. They hold no kind of number or letter that none of the `samples` has."""
    for _ in range(_ROUNDS):
        if _NUMBER.search(text):
            pool = [number for sample in samples for number in _values(sample)]
            yield from _other_numbers(text, pool, dice)
            yield from _other_lengths(text, dice)
        yield from _other_letters(text, samples, dice)


def _counted(text: str) -> tuple[re.Match[str], list[re.Match[str]]] | None:
    """Finds a first number that says how many numbers, lines or words follow, with those items."""
    first = _NUMBER.search(text)
    if not first or not first[0].isdecimal():
        return None
    for pattern in _NUMBER, re.compile(r"(?m)^.*\S.*$"), re.compile(r"\S+"):
        items = list(pattern.finditer(text, first.end()))
        if items and len(items) == int(first[0]):
            return first, items
    return None


def _places(text: str) -> list[re.Match[str]]:
    """Gives the numbers that are data, and no count."""
    return list(_NUMBER.finditer(text))[bool(_counted(text)) :]


def _values(text: str) -> list[str]:
    return [place[0] for place in _places(text)]


def _other_numbers(text: str, pool: list[str], dice: Dice) -> Iterator[str]:
    places = _places(text)
    values = [place[0] for place in places]
    if not values:
        return
    least, most = min(map(float, pool)), max(map(float, pool))
    one, other = dice.below(len(values)), dice.below(len(values))

    def like(old: str, number: float) -> str:
        """Writes a number with the decimals of another, within the range that the samples have."""
        return f"{min(most, max(least, number)):.{len(old.partition('.')[2])}f}"

    def each(change: Callable[[float], float]) -> list[str]:
        return [like(value, change(float(value))) for value in values]

    def just_one(number: float) -> list[str]:
        return [*values[:one], like(values[one], number), *values[one + 1 :]]

    rising = sorted(values, key=float)
    lists = (
        [rising, rising[::-1], sorted(values, key=lambda _: dice.fraction())]
        if len(set(map(_kind, values))) == 1
        else []
    )
    lists += [each(lambda _: float(values[one])), just_one(float(values[other]))]
    lists += [each(lambda _: float(dice.choice(pool))), each(lambda _: least + dice.fraction() * (most - least))]
    lists += [each(lambda _: dice.between(1, 9)), each(lambda number: number + dice.between(-1, 1))]
    lists += [just_one(number) for number in (least, most, 0, 1, float(values[one]) + 1)]
    lists += [each(lambda number: -abs(number) or -1), each(lambda number: -number)] if least < 0 else []
    for numbers in lists:
        yield _replaced(text, places, numbers)


def _kind(number: str) -> bool:
    return "." in number


def _other_lengths(text: str, dice: Dice) -> Iterator[str]:
    if not (counted := _counted(text)):
        return
    count, items = counted
    gap = text[items[0].end() : items[1].start()] if items[1:] else text[count.end() : items[0].start()]
    for length in 1, 2, dice.between(1, len(items) + _MOST_ADDED):
        chosen = gap.join(dice.choice(items)[0] for _ in range(length))
        yield (
            text[: count.start()]
            + str(length)
            + text[count.end() : items[0].start()]
            + chosen
            + text[items[-1].end() :]
        )


def _other_letters(text: str, samples: Sequence[str], dice: Dice) -> Iterator[str]:
    """Changes one word that has a letter in it."""
    words = [word for word in re.finditer(r"\S+", text) if any(map(str.isalpha, word[0]))]
    if not words:
        return
    place = dice.choice(words)
    word, cut = place[0], dice.below(len(place[0]))
    letter = dice.choice([letter for letter in "".join(samples) if letter.isalpha()])
    changed = [word[::-1], word[0], word + word[::-1], word + word[-2::-1], word[:cut] + letter + word[cut + 1 :]]
    changed += [word[: cut + 1], word[: cut + 1] + word[cut:], word + letter, letter + word, letter * 2]
    changed += [dice.choice(words)[0], dice.choice(dice.choice(samples).split() or [word])]
    yield from (_replaced(text, [place], [other]) for other in changed)


def _replaced(text: str, places: Sequence[re.Match[str]], texts: Sequence[str]) -> str:
    for place, new in zip(reversed(places), reversed(texts), strict=True):
        text = text[: place.start()] + new + text[place.end() :]
    return text
