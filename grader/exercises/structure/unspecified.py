"""Applies what a course says of the contract: `unspecified` and `any_order`."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from grader.exercises.structure.contract import UNSPECIFIED, Contract, Edge, Situation
from grader.support.errors import InputError
from grader.support.text import did_you_mean

_SITUATIONS: tuple[Situation, ...] = ("empty", "full", "absent", "present", "range", "removed")


def without(contract: Contract, entries: Sequence[str]) -> Contract:
    """Leaves out each entry: an operation, such as `height`, or one situation, such as `dequeue when empty`."""
    for entry in entries:
        name, _, rest = re.sub(r"[():,]", " ", entry).strip().partition(" ")
        numbers = numbers_of(contract, name)
        situations = [situation for situation in _SITUATIONS if situation in rest.lower()]
        if rest.strip() and not situations:
            raise InputError(f"'{entry}' names no situation; they are {', '.join(_SITUATIONS)}")
        if situations:
            left = [
                edge for edge in contract.edges if edge.operation not in numbers or edge.situation not in situations
            ]
            added = [Edge(number, situation, UNSPECIFIED) for number in numbers for situation in situations]
            contract = replace(contract, edges=(*left, *added))
        elif {contract.adder, contract.reader} & set(numbers):
            raise InputError(f"nothing can be tested without `{name}`; name a situation, as in '{name} when empty'")
        else:
            interface = replace(contract.interface, untested=contract.interface.untested | {name: "untested.by-course"})
            effects = {number: effect for number, effect in contract.effects.items() if number not in numbers}
            contract = replace(contract, interface=interface, effects=effects)
    return contract


def in_any_order(contract: Contract, names: Sequence[str]) -> Contract:
    numbers = {number for name in names for number in numbers_of(contract, name)}
    operations = contract.interface.operations
    freed = (
        replace(each, is_in_any_order=True) if number in numbers else each for number, each in enumerate(operations)
    )
    return replace(contract, interface=replace(contract.interface, operations=tuple(freed)))


def numbers_of(contract: Contract, name: str) -> list[int]:
    names = list(dict.fromkeys(map(contract.name, contract.effects)))
    if name not in names:
        raise InputError(
            f"'{name}' is none of the operations that are tested: {', '.join(names)}{did_you_mean(name, names)}"
        )
    return [number for number in contract.effects if contract.name(number) == name]
