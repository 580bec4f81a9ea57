"""Says what two programs share, and marks it."""

from collections import defaultdict
from collections.abc import Mapping

from grader.grading.similarity.features import Kind, kind_of, reading_of
from grader.record import Listing
from grader.support.messages import Message, message

_RARE = 0.25  # the weight of a feature that one other program has in a small class
_MOST_SHOWN, _LONGEST = 6, 60
_SAID = (Kind.TEXT, Kind.COMMENT, Kind.NAME, Kind.NUMBER, Kind.FORMAT, Kind.SPACING, Kind.PHRASE)


def rare(evidence: Mapping[int, float]) -> set[int]:
    return {key for key, weight in evidence.items() if weight >= _RARE and kind_of(key) is not Kind.WHOLE}


def reasons(evidence: Mapping[int, float], texts: Mapping[str, str]) -> list[Message]:
    """Gives a sentence for each kind of rare feature. `texts` are one of the two programs' files."""
    keys = rare(evidence)
    files = [reading_of(file, text) for file, text in texts.items()] if keys else []
    readings = {key: reading for reading in files for key in reading.places.keys() & keys}
    by_kind = defaultdict(list)
    for key in sorted(readings, key=lambda key: (-evidence[key], key)):
        by_kind[kind_of(key)].append(key)
    said = []
    for kind in (kind for kind in _SAID if by_kind[kind]):
        shown = (readings[key].spelling(key)[:_LONGEST] for key in by_kind[kind][:_MOST_SHOWN])
        items = "  ·  ".join(dict.fromkeys(shown))
        said.append(message(f"similar.{kind.name.lower()}", count=len(by_kind[kind]), items=items))
    return [*said, message("similar.shape", count=len(by_kind[Kind.SHAPE]))] if by_kind[Kind.SHAPE] else said


def marked(texts: Mapping[str, str], keys: set[int] | None) -> list[Listing]:
    """Marks the lines that have these features. With None, every line is shared."""
    listings = []
    for file, text in texts.items():
        reading = reading_of(file, text)
        lines = {line for key in keys or () for line in reading.lines_with(key)}
        listings.append(Listing(file, text, frozenset(range(1, text.count("\n") + 1) if keys is None else lines)))
    return listings
