"""Keeps count of what a structure may hold, to tell which calls the contract specifies."""

from collections.abc import Iterator

from grader.exercises.structure.contract import KEEPS_BOTH, REPLACES, UNSPECIFIED, Contract, Situation
from grader.exercises.structure.interface import Call, Calls


class Tally:
    """It holds from `least` to `most` items. `present` ones are surely in it, and `seen` ones may be."""

    def __init__(self, contract: Contract, capacity: int) -> None:
        self._contract, self.room = contract, contract.room(capacity)
        self.least = self.most = 0
        self.present: list[int] = []
        self.seen: dict[int, None] = {}
        self._has_removed = False

    def situations(self, call: Call) -> Iterator[Situation]:
        """Yields each situation that the call may meet."""
        adds = self._contract.effects[call[0]] == "adds"
        index, key = self._index_and_key(call)
        if adds and self.room is not None and self.most >= self.room:
            yield "full"
        if not adds and not self.least:
            yield "empty"
        if index is not None and index >= self.least + adds:
            yield "range"
        if index is None and key is not None and (key in self.seen if adds else key not in self.present):
            yield "present" if adds else "absent"
        if self._has_removed:
            yield "removed"

    def allows(self, call: Call) -> bool:
        return all(self._contract.outcome(call[0], each) != UNSPECIFIED for each in self.situations(call))

    def take(self, call: Call) -> None:
        effect, met = self._contract.effects[call[0]], set(self.situations(call))
        index, key = self._index_and_key(call)
        self._has_removed |= effect == "removes"
        if effect == "adds":
            self._add(call[0], key, met)
        elif effect == "clears":
            self.least = self.most = 0
            self.present, self.seen = [], {}
        elif effect == "removes" and index is None:
            if key in self.seen:
                self.least = max(0, self.least - 1)
                self.most -= key in self.present
            self.present = [value for value in self.present if value != key]
        elif effect != "reads":
            self.present = []
            if effect == "changes" and key is not None:
                self.seen[key] = None
            if effect == "changes" and not call[1:]:  # it may drop repeated items
                self.least = min(self.least, 1)
            if effect != "changes":
                self.least = max(0, self.least - 1)
                self.most = max(0, self.most - ("range" not in met))

    def _add(self, operation: int, key: int | None, met: set[Situation]) -> None:
        is_kept = "present" not in met or self._contract.outcome(operation, "present") == KEEPS_BOTH
        if "full" in met and self._contract.outcome(operation, "full") == REPLACES:
            self.present = []
        if key is not None:
            self.seen[key] = None
            self.present += [] if met & {"full", "range"} else [key]
        self.least += is_kept and "range" not in met
        self.most += 1
        if self.room is not None:
            self.least, self.most = min(self.least, self.room), min(self.most, self.room)

    def _index_and_key(self, call: Call) -> tuple[int | None, int | None]:
        pairs = list(zip(self._contract.interface.operations[call[0]].inputs, call[1:], strict=True))
        index = next((value for parameter, value in pairs if parameter.is_index), None)
        return index, next((value for parameter, value in pairs if not parameter.is_index), None)


def tally_before_last(contract: Contract, calls: Calls) -> Tally | None:
    """Gives the tally before the last call. None if the contract does not specify every call."""
    has_maker = contract.interface.maker is not None
    tally = Tally(contract, calls[0][1] if has_maker and calls[0][1:] else 0)
    if tally.room is not None and tally.room < 1:
        return None
    for place, call in enumerate(calls[has_maker:], has_maker):
        is_last = place == len(calls) - 1
        if not (tally.allows(call) if call[0] in contract.effects else is_last):
            return None
        if not is_last:
            tally.take(call)
    return tally


def situation_of(contract: Contract, calls: Calls) -> Situation | None:
    """Gives the situation that the last call surely meets, if it is not the usual one."""
    tally = tally_before_last(contract, calls)
    if not tally or calls[-1][0] not in contract.effects or tally.least != tally.most:
        return None
    return next((each for each in tally.situations(calls[-1]) if each in ("empty", "full", "range")), None)
