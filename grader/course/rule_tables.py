"""From a task's table of settings to its rules on the code."""

from collections.abc import Iterator
from typing import Any

import msgspec

from grader.programs.rules.checking import FORBIDDEN, GROWTH, LANGUAGES, RULE_NAMES, Rules
from grader.programs.rules.forbidden import Forbidden
from grader.support.text import did_you_mean

_OPPOSITES = (("no-recursion", "recursion"), ("circular-queue", "linked"))
_IMPLIED_SHARES = {FORBIDDEN: 0.0, LANGUAGES: 1.0, GROWTH: 0.0}  # for a list that is given without its rule


def rules_in(table: dict[str, Any], is_search: bool) -> Rules:
    shares = dict(table.get("rules", {}))
    for rule, share in _IMPLIED_SHARES.items():
        if table.get(rule):
            shares.setdefault(rule, share)
    forbidden = msgspec.convert(table.get(FORBIDDEN, {}), Forbidden)
    return Rules(shares, tuple(table.get(LANGUAGES, ())), forbidden, is_search)


def rule_refusals(table: dict[str, Any]) -> Iterator[tuple[str, str]]:
    shares = table.get("rules", {})
    for rule in shares:
        if rule not in RULE_NAMES:
            yield f"rules.{rule}", f"the rules are {', '.join(RULE_NAMES)}{did_you_mean(rule, list(RULE_NAMES))}"
        elif rule in _IMPLIED_SHARES and not table.get(rule):
            yield f"rules.{rule}", f"it needs the task's `{rule}`, which says what it means"
    for one, other in _OPPOSITES:
        if one in shares and other in shares:
            yield "rules", f"{one} and {other} contradict each other; keep one of the two"
