"""Compares a program's results with the solution's."""

from typing import NamedTuple

from grader.exercises.structure.calling import Trace
from grader.exercises.structure.interface import Calls, Interface, Operation
from grader.sandbox.interface import Run


class Failure(NamedTuple):
    """The last of `calls` gave `got`, or else the process ended in it."""

    calls: Calls
    due: str
    got: str | None
    ending: Run | None = None


def first_failure(
    interface: Interface, calls: Calls, due: list[str], trace: Trace, judged: tuple[int, ...] = ()
) -> Failure | None:
    lines = trace.lines
    for place, (call, right, got) in enumerate(zip(calls, due, lines, strict=False)):
        if got != right:
            is_judged = not judged or call[0] in judged or got.startswith(("raises", "missing"))
            if is_judged and not is_same(interface.called(call[0]), got, right):
                return Failure(calls[: place + 1], right, got)
    if trace.ending:
        return Failure(calls[: len(lines) + 1], due[len(lines)], None, trace.ending)
    return None


def is_same(operation: Operation, got: str, due: str) -> bool:
    """Whether a result will do. An exception may be of a subclass, and a value that is not set may be anything."""
    ours, theirs = due.split("\t"), got.split("\t")
    if "raises" in (ours[0], theirs[0]):
        return ours[0] == theirs[0] and ours[1].split()[0] in theirs[1].split()
    if len(ours) != len(theirs):
        return False
    pairs = zip(theirs, ours, strict=True)
    return all(
        right in (part, "unset") or (operation.is_in_any_order and items(part) == items(right)) for part, right in pairs
    )


def items(listed: str) -> list[str]:
    """Gives a list's items, sorted. An item may be a list or a struct itself."""
    found, depth = [""], 0
    for letter in listed.removeprefix("[").removesuffix("]"):
        depth += (letter in "[{") - (letter in "]}")
        if letter == "," and not depth:
            found.append("")
        else:
            found[-1] += letter
    return sorted(item.strip() for item in found)
