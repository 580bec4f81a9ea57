"""Finds recursion, and tells a recursive search from a function that only walks along a list."""

import re
from collections import Counter
from typing import Literal, NamedTuple

from grader.programs.rules.flow import Flow, Link, closure
from grader.programs.rules.outline import MEMBERS, NOTHING, SUBSCRIPTS, Place, Scope
from grader.sources import syntax

_MARKS = {"add", "insert", "emplace", "append", "put", "set", "push", "push_back", "emplace_back", "offer"}
_PRINTS_OR_FREES = re.compile(r"\b(\w*print\w*|puts|putchar|cout|write|free|delete)\b")
_ASKS_OR_DRAWS_LOTS = re.compile(r"\b(\w*scanf\w*|cin|input|_?getch\w*|f?gets|next(Int|Line)|rand\w*|\w*shuffle)\b")
_SEVERAL = 3


# A chore only frees or prints. A menu asks for input or draws lots, as a generator does.
Purpose = Literal["search", "list-chore", "chore", "menu", "unknown"]


class Cycle(NamedTuple):
    """`link` is a call that leads back to the function that makes it."""

    link: Link
    purpose: Purpose
    is_sure: bool


def cycles(flow: Flow) -> list[Cycle]:
    found, seen = [], set[Scope]()
    for function in flow.reached:
        sure = _links_back(flow, function, surely=True)
        links = sure or _links_back(flow, function, surely=False)
        if links and function not in seen:
            members = [each for each in closure([function], flow.callees) if function in _below(flow, each, bool(sure))]
            seen.update(members)
            sites = [link for each in members for link in flow.links[each] if link.target in members]
            is_sure = bool(sure) and function in flow.surely_reached
            found.append(Cycle(links[0], _purpose(flow, members, sites), is_sure))
    return found


def _below(flow: Flow, function: Scope, surely: bool) -> list[Scope]:
    return closure([function], lambda each: flow.callees(each, surely))


def _links_back(flow: Flow, function: Scope, surely: bool) -> list[Link]:
    leads_back = {each for each in set(flow.callees(function, surely)) if function in _below(flow, each, surely)}
    return [link for link in flow.links[function] if link.target in leads_back and (link.is_sure or not surely)]


def _purpose(flow: Flow, members: list[Scope], sites: list[Link]) -> Purpose:
    """A search tries several ways, and marks what it also looks at, so as not to go round in circles."""
    functions = closure(members, flow.callees)
    marked, marks = _marks(flow, functions)
    walks_a_list = all(map(_follows_a_link, sites))
    is_for_nothing = all(syntax.is_discarded(site.call.node) for site in sites)
    is_plain = (is_for_nothing or len(sites) == 1) and not any(site.place.nearest_loop for site in sites)
    if not marks and is_plain and _mentions(functions, _PRINTS_OR_FREES):
        return "list-chore" if walks_a_list else "chore"
    if _mentions(members, _ASKS_OR_DRAWS_LOTS):
        return "menu"
    if walks_a_list:
        return "unknown"
    repeated = Counter(link.target for each in functions for link in flow.links[each])
    loops = any(each.places(syntax.LOOPS) for each in functions)
    tries_several = loops or max(len(marks), *repeated.values()) >= _SEVERAL
    return "search" if tries_several and marked & _looked_at(functions) else "unknown"


def _mentions(functions: list[Scope], words: re.Pattern[str]) -> bool:
    return any(words.search(each.whole.text) for each in functions)


def _marks(flow: Flow, functions: list[Scope]) -> tuple[set[str], list[Place]]:
    """The tables, sets and fields that are written to, and the places that write to them."""
    names, places = set(), []
    for function in functions:
        for each in flow.outline.assignments[function]:
            is_clearing = each.value and each.value.text in NOTHING
            is_set = each.target.node.type in MEMBERS | {"pointer_expression"} and each.operator == "="
            if (is_set or each.target.node.type in SUBSCRIPTS) and not is_clearing:
                names.add(_table(each.target))
                places.append(each.target)
        for call in function.calls:
            if call.name in _MARKS and call.receiver:
                names.add(re.split(r"\W+", call.receiver)[-1])
                places.append(Place(function, call.node))
    return names, places


def _looked_at(functions: list[Scope]) -> set[str]:
    """The names in conditions, and in what is returned."""
    words = set()
    for function in functions:
        tests = [each.field("condition") for each in function.places({"if_statement", "elif_clause"})]
        for test in filter(None, [*tests, *function.places({"return_statement"})]):
            words |= test.words
    return words


def _table(place: Place) -> str:
    while place.node.type in SUBSCRIPTS:
        place = place.parts[0]
    return place.name


def _follows_a_link(site: Link) -> bool:
    """As `trace(node->parent)` and `trace(came_from[here])` do."""
    given = [Place(site.place.scope, each).bare for each in site.call.arguments]
    looked_up = [each for each in given if each.node.type in MEMBERS | SUBSCRIPTS | {"list_splat"}]
    return not site.place.nearest_loop and any(not re.fullmatch(r"self\.\w+", each.text) for each in looked_up)
