"""Measures how an operation's steps grow with the structure. No clock is read, so a busy machine changes nothing."""

from collections.abc import Mapping, Sequence

from grader.exercises.structure.calling import CallsRunner
from grader.exercises.structure.contract import Contract
from grader.exercises.structure.dialects.dialect import STEPS
from grader.exercises.structure.experiments import scattered
from grader.exercises.structure.interface import Call, Calls

Curve = list[tuple[int, float]]  # the steps of one call at each size

# The most by which the steps may grow while the size grows sixteenfold. A logarithm grows by less than two.
ALLOWED = {"constant": 3.0, "logarithmic": 4.0, "linear": 48.0}
_LARGEST, _SPAN, _LOOKS = 1024, 16, 32
_VALUES = scattered(2 * _LARGEST)


def sizes_for(contract: Contract) -> list[int]:
    """Gives the sizes to measure at. Empty if the structure holds too few items to tell."""
    room = contract.room(2 * _LARGEST + 2)
    largest = _LARGEST if room is None else min(_LARGEST, room // 2)
    return [largest // _SPAN, largest // 4, largest] if largest >= 2 * _SPAN else []


def curves(runner: CallsRunner, contract: Contract, names: Sequence[str]) -> dict[str, Curve]:
    """Measures the named operations with a program that counts its steps. One that does not get through is left out."""
    found = {}
    for name in names:
        number = next(number for number in contract.effects if contract.name(number) == name)
        curve = []
        for size in sizes_for(contract):
            before, counted = _experiment(contract, number, size)
            trace = runner.alone((*before, (STEPS,), *counted, (STEPS,)))
            if trace.ending or b"raises" in trace.text or b"missing" in trace.text:
                break
            curve.append((size, round(int(trace.lines[-1]) / len(counted), 1)))
        else:
            found[name] = curve
    return found


def too_steep(found: Mapping[str, Curve], promised: Mapping[str, str]) -> str | None:
    """Gives the first operation that grows faster than it may."""
    return next(
        (name for name, curve in found.items() if curve[-1][1] > ALLOWED[promised[name]] * max(curve[0][1], 1)), None
    )


def _experiment(contract: Contract, number: int, size: int) -> tuple[Calls, Calls]:
    """Gives the calls that set it up, and those that are counted.

    Those that change it take it from `size` to twice that or back, so that one resizing is spread over them all.
    """
    maker, effect = contract.interface.maker, contract.effects[number]
    made = () if maker is None else ((maker, *[2 * size + 2] * len(contract.interface.operations[maker].inputs)),)

    def calls(operation: int, places: range) -> Calls:
        return tuple(_call(contract, operation, place, size) for place in places)

    if effect == "adds":
        return (*made, *calls(contract.adder, range(size))), calls(number, range(size, 2 * size))
    if effect in ("takes", "removes"):
        return (*made, *calls(contract.adder, range(2 * size))), calls(number, range(0, 2 * size, 2))
    looks = range(0, size, max(1, size // _LOOKS))
    return (*made, *calls(contract.adder, range(size))), calls(number, looks[:1] if effect == "clears" else looks)


def _call(contract: Contract, operation: int, place: int, size: int) -> Call:
    inputs = contract.interface.operations[operation].inputs
    return operation, *(min(place, size) // 2 if parameter.is_index else _VALUES[place] for parameter in inputs)
