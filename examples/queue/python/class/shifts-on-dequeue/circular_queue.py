class CircularQueue:
    def __init__(self, capacity):
        self.items = []
        self.capacity = capacity

    def is_empty(self):
        return not self.items

    def is_full(self):
        return len(self.items) == self.capacity

    def __len__(self):
        return len(self.items)

    def enqueue(self, item):
        if self.is_full():
            return False
        self.items.append(item)
        return True

    def dequeue(self):
        return self.items.pop(0)
