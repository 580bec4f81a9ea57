"""Reads what tests report: TAP, JUnit XML, or Gradescope's `results.json`."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple
from urllib.parse import unquote

import msgspec
from junitparser import JUnitXml, JUnitXmlError
from msgspec import Struct
from tap.parser import Parser

Status = Literal["passed", "skipped", "failed"]
_GRAVITY = ("skipped", "passed", "failed")


class Outcome(NamedTuple):
    """What one test said of itself. `share` is a part of its credit, and `weight` its worth among the others."""

    name: str
    status: Status
    said: str = ""
    share: float | None = None
    weight: float = 1
    is_hidden: bool = False


def merged(outcomes: Iterable[Outcome]) -> dict[str, Outcome]:
    """Gives one outcome for each name. If any of that name failed, it is the first of those."""
    found: dict[str, Outcome] = {}
    for outcome in outcomes:
        found[outcome.name] = max(found.get(outcome.name, outcome), outcome, key=lambda o: _GRAVITY.index(o.status))
    return found


def read_tap(text: bytes) -> list[Outcome]:
    """Reads the results. The comments and indented lines after one are what it said."""
    outcomes: list[Outcome] = []
    said: list[list[str]] = []
    parser = Parser()
    for line in text.decode(errors="replace").splitlines():
        result = parser.parse_line(line) if re.match(r"(not )?ok\b", line) else None
        if result:
            is_skipped = result.skip or (result.todo and not result.ok)
            status: Status = "skipped" if is_skipped else "passed" if result.ok else "failed"
            name = result.description.removeprefix("-").strip() or f"test {result.number or len(outcomes) + 1}"
            outcomes.append(Outcome(name, status))
            said.append([])
        elif said and line.startswith(("#", " ")) and line.strip() not in ("---", "..."):
            said[-1].append(line.removeprefix("#").removeprefix(" "))
    return [outcome._replace(said="\n".join(lines)) for outcome, lines in zip(outcomes, said, strict=True)]


def read_ours(text: bytes) -> list[Outcome]:
    """Reads the TAP of our drivers, which quote a name as in a URL."""
    return [outcome._replace(name=unquote(outcome.name)) for outcome in read_tap(text)]


def read_checks(text: bytes) -> list[Outcome]:
    """Reads Check's TAP, whose description is the file, the case, the test and its message."""
    parts = ((outcome, re.match(r".*?:.*?:(\w+): ?(.*)", outcome.name)) for outcome in read_tap(text))
    return [outcome._replace(name=found[1], said=found[2]) for outcome, found in parts if found]


def read_junit(text: bytes) -> list[Outcome]:
    """Reads a report. One that is cut short, or is no report, has no results."""
    if b"<!ENTITY" in text:  # no framework writes any, and they can expand without bound
        return []
    try:
        cases = [case for suite in JUnitXml.fromstring(text) for case in suite]
    except (SyntaxError, ValueError, JUnitXmlError):
        return []
    outcomes = []
    for case in cases:
        was_run = case._elem.get("status") != "notrun"
        status: Status = "failed" if case.is_failure or case.is_error else "passed"
        status = status if was_run and (status == "failed" or not case.is_skipped) else "skipped"
        said = "\n".join((result.text or "").strip() or result.message or "" for result in case.result[:1])
        outcomes.append(Outcome(".".join(filter(None, [case.classname, case.name])), status, said))
    return outcomes


class _GradescopeTest(Struct):
    name: str = ""
    score: float | None = None
    max_score: float | None = None
    status: str | None = None
    output: str | None = None
    visibility: str | None = None


class _GradescopeResults(Struct):
    tests: list[_GradescopeTest]
    visibility: str = "visible"


def read_gradescope(text: bytes) -> list[Outcome]:
    """Reads `results.json`. A test with no `max_score` goes by its status, or else by whether it scored."""
    try:
        results = msgspec.json.decode(text, type=_GradescopeResults, strict=False)
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        return []
    outcomes = []
    for number, test in enumerate(results.tests, 1):
        passes = test.status == "passed" if test.status else (test.score or 0) >= (test.max_score or 0)
        passes = passes and (test.max_score is not None or bool(test.status or test.score))
        share = float(passes)
        if test.max_score and test.score is not None:
            share = min(1, max(0, test.score / test.max_score))
        outcomes.append(
            Outcome(
                test.name or f"test {number}",
                "passed" if share == 1 else "failed",
                test.output or "",
                share if 0 < share < 1 else None,
                weight=1 if test.max_score is None else max(0, test.max_score),
                is_hidden=(test.visibility or results.visibility) != "visible",
            )
        )
    return outcomes
