class Stack:
    def __init__(self):
        self.data = []

    def is_empty(self):
        return len(self.data) == 0

    def push(self, item):
        self.data += [item]

    def pop(self):
        return self.data.pop(0)
