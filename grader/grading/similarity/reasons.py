"""Says what two programs share, and marks it."""

from collections.abc import Mapping

from grader.grading.similarity.features import Kind, features, kind_of
from grader.record import Listing
from grader.sources.source import Source
from grader.support.messages import Message, message

_RARE = 0.25  # the weight of a feature that one other program has in a small class
_MOST_SHOWN, _LONGEST = 6, 60
_SAID = (Kind.TEXT, Kind.COMMENT, Kind.NAME, Kind.NUMBER, Kind.FORMAT, Kind.SPACING, Kind.PHRASE)


def rare(evidence: Mapping[int, float]) -> set[int]:
    return {key for key, weight in evidence.items() if weight >= _RARE and kind_of(key) is not Kind.WHOLE}


def reasons(evidence: Mapping[int, float], texts: Mapping[str, str]) -> list[Message]:
    """Gives a sentence for each kind of rare feature. `texts` are one of the two programs' files."""
    keys = rare(evidence)
    shown = {
        each.key: each.shown for file, text in texts.items() for each in features(Source(file, text.encode()), keys)
    }
    said = []
    for kind in _SAID:
        rarest = sorted(
            (key for key in shown if kind_of(key) is kind), key=lambda key: (-evidence[key], -len(shown[key]))
        )
        if rarest:
            items = "   ".join(dict.fromkeys(shown[key][:_LONGEST] for key in rarest[:_MOST_SHOWN]))
            said.append(message(f"similar.{kind.name.lower()}", count=len(rarest), items=items))
    stretches = sum(kind_of(key) is Kind.SHAPE for key in keys)
    return [*said, message("similar.shape", count=stretches)] if stretches else said


def marked(texts: Mapping[str, str], keys: set[int] | None) -> list[Listing]:
    """Marks the lines that have these features. With None, every line is shared."""
    listings = []
    for file, text in texts.items():
        places = features(Source(file, text.encode()), keys or set())
        lines = {line for each in places for line in range(each.first_line, each.last_line + 1)}
        listings.append(Listing(file, text, frozenset(range(1, text.count("\n") + 1) if keys is None else lines)))
    return listings
