class CircularQueue:
    def __init__(self, capacity):
        self._items = [None] * (capacity + 1)
        self._front = self._rear = 0

    def is_empty(self):
        return self._front == self._rear

    def is_full(self):
        return (self._rear + 1) % len(self._items) == self._front

    def __len__(self):
        return (self._rear - self._front) % len(self._items)

    def enqueue(self, item):
        if self.is_full():
            return False
        self._items[self._rear] = item
        self._rear = (self._rear + 1) % len(self._items)
        return True

    def dequeue(self):
        if self.is_empty():
            raise IndexError("the queue is empty")
        item = self._items[self._front]
        self._front = (self._front + 1) % len(self._items)
        return item
