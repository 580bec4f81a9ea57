class CircularQueue:
    def __init__(self, capacity):
        self.items = [0] * capacity
        self.first = 0
        self.count = 0

    def is_empty(self):
        return self.count == 0

    def is_full(self):
        return self.count == len(self.items)

    def __len__(self):
        return self.count

    def enqueue(self, item):
        if self.is_full():
            return False
        self.items[(self.first + self.count) % len(self.items)] = item
        self.count += 1
        return True

    def dequeue(self):
        if self.is_empty():
            raise IndexError("empty")
        item = self.items[self.first]
        self.first = (self.first + 1) % len(self.items)
        self.count -= 1
        return item
