"""What the solution shows of each operation: what it does to the structure, and when it may be called."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from grader.exercises.structure.interface import Interface, Operation
from grader.support.messages import Message, message

Effect = Literal["adds", "takes", "removes", "clears", "changes", "reads"]  # `removes` is told what, and `takes` is not
Situation = Literal["empty", "full", "absent", "present", "range", "removed"]
UNCHANGED, REPLACES, KEEPS_BOTH, UNSPECIFIED = "unchanged", "replaces", "keeps-both", "unspecified"
OVERWRITES = "overwrites"  # a key that is there gets the new value


class Edge(Struct, frozen=True):
    """What an operation does in one situation. `gives` is its result there."""

    operation: int
    situation: Situation
    outcome: str
    gives: str = ""


class Contract(Struct, frozen=True):
    """The structure holds `limit` items, or that many more than the capacity that it is made with."""

    interface: Interface
    effects: dict[int, Effect]  # of the operations that are tested, by number
    adder: int
    reader: int  # it takes items out, or else looks them up
    limit: int | None = None
    limit_is_relative: bool = False
    edges: tuple[Edge, ...] = ()
    takes_zero: bool = False  # 0 is an item like any other
    stores_zero: bool = False  # 0 is a key's value like any other
    keeps_apart: bool = False  # two structures do not affect each other
    frees_all: bool = False  # nothing is left after the destructor

    @property
    def destroyer(self) -> int | None:
        return next((n for n, operation in enumerate(self.interface.operations) if operation.role == "destroy"), None)

    def name(self, operation: int) -> str:
        return self.interface.called(operation).name

    def room(self, capacity: int) -> int | None:
        """Gives how many items fit into a structure that is made with this capacity."""
        return None if self.limit is None else self.limit + capacity * self.limit_is_relative

    def outcome(self, operation: int, situation: Situation) -> str | None:
        edges = (edge for edge in self.edges if (edge.operation, edge.situation) == (operation, situation))
        return next((edge.outcome for edge in edges), None)

    def raises(self, operation: int, situation: Situation) -> bool:
        edges = (edge for edge in self.edges if (edge.operation, edge.situation) == (operation, situation))
        return any(edge.gives.startswith("raises") for edge in edges)

    def sentences(self) -> Iterator[Message]:
        """Says it all in words."""
        if self.limit is None:
            yield message("contract.unbounded")
        elif self.limit_is_relative:
            yield message("contract.capacity" if not self.limit else "contract.capacity-and", count=f"{self.limit:+}")
        else:
            yield message("contract.limit", count=self.limit)
        if self.interface.handle == "int" and self.interface.maker is None:
            yield message("contract.counter", start=self.interface.start)
        item = next(each.type for each in self.interface.operations[self.adder].inputs if not each.is_index)
        if self.takes_zero and item.kind == "int":
            yield message("contract.zero")
        if self.keeps_apart:
            yield message("contract.apart")
        for number, operation in enumerate(self.interface.operations):
            effect = self.effects.get(number, operation.role)
            if effect != "call":
                yield message(f"contract.{effect}", name=operation.name)
                yield from self._edges(number, operation)
        for name, reason in self.interface.untested.items():
            yield message("contract.untested", name=name, reason_word=reason)

    def _edges(self, number: int, operation: Operation) -> Iterator[Message]:
        if operation.returns.kind == "pointer":
            yield message("contract.null-or-not", name=operation.name)
        if operation.is_in_any_order:
            yield message("contract.any-order", name=operation.name)
        for edge in (edge for edge in self.edges if edge.operation == number):
            words = {"name": operation.name, "situation_word": f"situation.{edge.situation}"}
            if edge.gives and edge.outcome != UNSPECIFIED:
                result_word = "result.raises" if edge.gives.startswith("raises") else "result.gives"
                yield message(
                    f"contract.{edge.outcome}-with", result=in_words(edge.gives), result_word=result_word, **words
                )
            else:
                yield message(f"contract.{edge.outcome}", **words)


def in_words(result: str) -> str:
    """Gives a line of results for a person to read. Of an exception, that is its name."""
    first, *rest = result.split("\t")
    if first == "raises":
        return rest[0] if rest[0] == "an exception" else rest[0].split()[0]
    return " and ".join(part for part in (first, *rest) if part != "unset")
