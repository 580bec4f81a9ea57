"""Draws the sequences of calls. The same seed gives the same ones on every machine."""

from collections.abc import Iterator, Sequence

from grader.exercises.structure.asking import Solution
from grader.exercises.structure.calling import CallsCase
from grader.exercises.structure.contract import Contract
from grader.exercises.structure.interface import VALUES, Call, Calls, on_second
from grader.exercises.structure.tally import Tally
from grader.support.dice import Dice

TOGETHER = "together"
_SHORT, _LONG, _MIXED, _PAIRED = 16, 6, 18, 10  # sequences in a case
_FEWER_IF_GLOBAL = 3  # each of its sequences takes a process
_PHASES, _TRIES, _LARGEST_CAPACITY = 3, 8, 9
_GROWN = (18, 40, 70, 140)  # items, for a structure with no limit: past the usual sizes at which an array is replaced


def cases_for(contract: Contract, solution: Solution, seed: str, hidden: bool) -> list[CallsCase]:
    """Gives a group for each operation, with as few others in it as can show it, and one for all together."""
    cases = []
    for name, group, operations, subjects, count in _plans(contract):
        name = f"hidden-{name}" if hidden else name
        drawer = _Drawer(contract, Dice(seed, name), operations, subjects)
        draw = {_SHORT: drawer.short, _PAIRED: drawer.paired}.get(count, drawer.long)
        drawn = [draw(number) for number in range(count // (_FEWER_IF_GLOBAL if contract.interface.is_global else 1))]
        answered = {calls[: len(due)]: due for calls, due in zip(drawn, solution.answers(drawn), strict=True)}
        kept = sorted((calls for calls in answered if any(call[0] in subjects for call in calls)), key=len)
        only_reads = all(contract.effects.get(number) == "reads" for number in subjects)
        if kept:
            judged = tuple(subjects if only_reads else ())
            cases.append(CallsCase(name, group, hidden, kept, [answered[calls] for calls in kept], judged))
    return cases


def _plans(contract: Contract) -> Iterator[tuple[str, str, list[int], list[int], int]]:
    """Yields each case's name, group, operations, the operations that it is about, and number of sequences."""
    effects, adder, reader = contract.effects, contract.adder, contract.reader
    looks = [number for number in effects if effects[number] == "reads"]
    takers = [number for number in effects if effects[number] == "takes"][:1]  # a ring wraps only with one
    for name in dict.fromkeys(map(contract.name, effects)):
        subjects = [number for number in effects if contract.name(number) == name]
        is_seen_by_itself = effects[subjects[0]] == "reads" or reader in subjects
        witnesses = [] if is_seen_by_itself else ([reader] if reader in looks else looks[:1] or [reader])
        yield f"{name}-short", name, [adder, *subjects, *witnesses], subjects, _SHORT
        yield f"{name}-long", name, [adder, *subjects, reader, *takers], subjects, _LONG
    if (destroyer := contract.destroyer) is not None:
        yield f"{contract.name(destroyer)}-short", contract.name(destroyer), [adder, *takers], [destroyer], _SHORT
    yield f"{TOGETHER}-long", TOGETHER, list(effects), [*effects, *([] if destroyer is None else [destroyer])], _MIXED
    if contract.keeps_apart:
        yield f"{TOGETHER}-two", TOGETHER, list(effects), list(effects), _PAIRED


class _Drawer:
    """Only the `subjects` are called on an empty or a full structure, so that one wrong edge costs one group."""

    def __init__(self, contract: Contract, dice: Dice, operations: Sequence[int], subjects: Sequence[int]) -> None:
        self._contract, self._dice, self._subjects = contract, dice, subjects
        self._operations = list(dict.fromkeys(operations))
        # A program that mistreats 0 would otherwise fail in every group.
        self._takes_zero = contract.takes_zero and contract.adder in subjects
        self._stores_zero = contract.stores_zero and set(contract.effects) <= set(subjects)

    def short(self, number: int) -> Calls:
        """Leaves a slot spare unless it is about putting items in, so that a wrong capacity does not cost all."""
        adds = any(self._contract.effects.get(subject) == "adds" for subject in self._subjects)
        self._begin(capacity=1 + number % 3, spare=int(not adds))
        if number in (2, 8):  # an item that is put in twice, beside one that keeps the structure from being empty
            self._phase(1, {self._contract.adder: 1})
            self._with_one_key(self._new_value(), [self._contract.adder] * 2 + [*self._subjects, self._contract.reader])
        self._phase(2 + number // 2)
        return self._ended()

    def paired(self, number: int) -> Calls:
        """Makes a second structure among the first one's calls, and puts an item in it."""
        self._begin(capacity=4)
        self._phase(1, {self._contract.adder: 1})
        second, keys = tuple(self._calls), list(self._tally.seen)
        self._begin(capacity=2 + number % 2)
        self._phase(number % 3, {self._contract.adder: 1})
        self._calls += on_second(second)
        for key in keys[: number % 2]:
            self._with_one_key(key, [self._contract.reader])
        self._phase(1 + number // 2)
        return self._ended()

    def long(self, number: int) -> Calls:
        """Draws the operations' weights anew in each phase. Even weights seldom fill or empty anything."""
        dice, contract = self._dice, self._contract
        self._begin(capacity=dice.between(2, _LARGEST_CAPACITY))
        room = self._tally.room
        if number % 3 == 1 and (room is None or room > _LARGEST_CAPACITY):
            self._phase((room or dice.choice(_GROWN)) - 1, {contract.adder: 1})
        elif number % 3 == 2 and room and room > _LARGEST_CAPACITY:
            self._go_round(room - dice.between(1, 4))
        for _ in range(_PHASES):
            self._phase(dice.between(6, 30))
        if number % 3 == 1:
            self._phase(self._tally.least, self._weights(favours=("takes", "removes")))
            self._phase(dice.between(4, 12))
        return self._ended()

    def _begin(self, capacity: int, spare: int = 0) -> None:
        contract, maker = self._contract, self._contract.interface.maker
        capacity -= min(0, contract.limit or 0) * contract.limit_is_relative
        self._calls: list[Call] = []
        if maker is not None:
            self._calls.append((maker, *[capacity + spare] * len(contract.interface.operations[maker].inputs)))
        self._tally = Tally(contract, capacity)
        self._order = self._dice.choice(["rising", "rising", "any", "any", "few"])
        self._last = self._dice.below(3) * 100 + (not self._takes_zero) - 1
        self._second = 0

    def _ended(self) -> Calls:
        """Looks at what is left, since a call that changes the structure shows only in later ones."""
        contract = self._contract
        if contract.reader in self._operations:
            self._phase(min(self._tally.least, _LARGEST_CAPACITY), {contract.reader: 1})
        if contract.destroyer is not None and contract.destroyer in self._subjects:
            self._calls.append((contract.destroyer,))
        return tuple(self._calls)

    def _with_one_key(self, key: int, operations: Sequence[int]) -> None:
        """Gives each of these operations the same item, in a structure whose items are looked up or taken by name."""
        contract = self._contract
        if not any(contract.interface.operations[number].inputs for number in (contract.reader, *self._subjects)):
            return
        for number in (number for number in operations if number in contract.effects):
            if self._is_wanted(call := self._call(number, key)):
                self._calls.append(call)
                self._tally.take(call)

    def _go_round(self, count: int) -> None:
        """Moves a ring's ends to just before the end of its array."""
        for _ in range(count):
            self._phase(1, {self._contract.adder: 1})
            self._phase(1, {self._contract.reader: 1})

    def _weights(self, favours: tuple[str, ...] = ()) -> dict[int, float]:
        effects = self._contract.effects
        usual = {"adds": 2.0, "clears": 0.15}
        return {
            number: (0.05 + self._dice.fraction() ** 2)
            * usual.get(effects[number], 1)
            * (30 if effects[number] in favours else 1)
            for number in self._operations
        }

    def _phase(self, length: int, weights: dict[int, float] | None = None) -> None:
        weights = weights or self._weights()
        for _ in range(length):
            drawn = (self._call(self._dice.weighted(weights)) for _ in range(_TRIES))
            if call := next(filter(self._is_wanted, drawn), None):
                self._calls.append(call)
                self._tally.take(call)

    def _is_wanted(self, call: Call) -> bool:
        edges = {"empty", "full", "range"}
        # Only a look for an absent item can show that one was taken out.
        takes_none = all(self._contract.effects.get(subject) in ("adds", "reads") for subject in self._subjects)
        if takes_none and self._contract.raises(call[0], "absent"):
            edges.add("absent")
        is_at_an_edge = not edges.isdisjoint(self._tally.situations(call))
        return self._tally.allows(call) and (call[0] in self._subjects or not is_at_an_edge)

    def _call(self, number: int, key: int | None = None) -> Call:
        dice, tally = self._dice, self._tally
        adds = self._contract.effects[number] == "adds"
        values: list[int] = []
        has_key = False
        for parameter in self._contract.interface.operations[number].inputs:
            if parameter.is_index:
                values.append(dice.choice([0, max(0, tally.least - 1), dice.below(tally.least + 2)]))
            elif has_key:
                self._second = (self._second + 37) % 997
                values.append(0 if self._stores_zero and not dice.below(8) else 1 + self._second)
            else:
                has_key = True
                known = tally.present or list(tally.seen)
                drawn = dice.choice(known) if known and not adds and dice.below(4) else self._new_value()
                values.append(drawn if key is None else key)
        return number, *values

    def _new_value(self) -> int:
        if self._order == "rising":
            self._last = (self._last + 1) % (VALUES - 8)
            return self._last
        return self._dice.between(1, 8 if self._order == "few" and len(self._tally.seen) < 8 else 999)
