"""Shows whether a queue uses its slots again, by running the program with fewer slots than items pass through."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from grader.programs.rules.wrapping import ArrayQueue, number_in
from grader.sources.program import Program

_TOO_FEW = 2  # slots
_LEAST_TELLING = 10  # a smaller number is as likely to mean something else


class Workload(NamedTuple):
    """A case that the program gets right, on which many items pass through a queue while few wait in it."""

    program: Program  # as it must be to work on this case
    slots: int  # enough for the items that wait at one time, with some to spare
    passing: int  # items that are added between two moments at which the queue is empty
    total: int  # items that are added in all
    still_works: Callable[[Program], bool]  # for a changed `program`; a memory error outside printf is a failure


class Outcome(Enum):
    REUSED = auto()
    USED_UP = auto()
    UNCLEAR = auto()


def try_fewer_slots(queue: ArrayQueue, workload: Workload, looks_circular: bool) -> tuple[Outcome, int]:
    """With the number of slots that was tried. A second run shows that the change did what we meant."""
    # A mask works only with a power of two.
    is_masked = any("&" in next(each.around(), each).operator for each in queue.bounds)
    slots = _power_of_two(workload.slots) if is_masked else workload.slots
    is_in_bytes = any("sizeof" in each.words for each in queue.capacity)
    if not queue.capacity or is_in_bytes or slots + _TOO_FEW >= workload.passing:
        return Outcome.UNCLEAR, slots

    def works_with(count: int) -> bool:
        return workload.still_works(_resized(workload.program, queue, count))

    if works_with(slots):
        is_reused = looks_circular or not works_with(_TOO_FEW)  # where the code agrees, a second run changes nothing
        return Outcome.REUSED if is_reused else Outcome.UNCLEAR, slots
    return Outcome.USED_UP if works_with(_power_of_two(2 * workload.total)) else Outcome.UNCLEAR, slots


def _power_of_two(least: int) -> int:
    return 1 << (least - 1).bit_length()


def _resized(program: Program, queue: ArrayQueue, slots: int) -> Program:
    """The size changes, and so do the bounds that are written apart from it, such as 99 beside 100."""
    size = number_in(queue.capacity) or 0
    changes = dict.fromkeys(queue.capacity, slots)
    bounds = [origin for each in queue.bounds + queue.limits for origin in queue.origins(each)]
    for place in bounds + queue.operands:
        value = number_in([place]) or 0
        is_the_size = size > _LEAST_TELLING and value in (size, size - 1)
        if is_the_size or (place in bounds and 1 < value <= size):
            changes.setdefault(place, slots - 1 if value == size - 1 else slots)
        elif not size and queue.is_spelled_as_capacity(place):
            changes[place] = slots
    outermost = [one for one in changes if not any(other != one and other.holds(one) for other in changes)]
    for source in program.sources:
        edits = [(*each.node.byte_range, b"%d " % changes[each]) for each in outermost if each.scope.source is source]
        program = program.with_source(source.edited(edits))
    return program
