"""The textbook's queue in a fixed array."""

from collections.abc import Iterator
from typing import Generic, TypeVar

Item = TypeVar("Item")


class CircularQueue(Generic[Item]):
    """`front` is the slot before the oldest item. It stays empty, which tells full from empty."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._slots: dict[int, Item] = {}
        self._front = self._rear = 0

    def is_empty(self) -> bool:
        return self._front == self._rear

    def is_full(self) -> bool:
        return self._front == (self._rear + 1) % self._size

    def enqueue(self, item: Item) -> None:
        if self.is_full():
            raise OverflowError("the queue is full")
        self._rear = (self._rear + 1) % self._size
        self._slots[self._rear] = item

    def dequeue(self) -> Item:
        if self.is_empty():
            raise IndexError("the queue is empty")
        self._front = (self._front + 1) % self._size
        return self._slots[self._front]

    def __iter__(self) -> Iterator[Item]:
        slot = self._front
        while slot != self._rear:
            slot = (slot + 1) % self._size
            yield self._slots[slot]
