class Stack:
    def __init__(self):
        self.top = None

    def is_empty(self):
        return self.top is None

    def push(self, item):
        self.top = item, self.top

    def pop(self):
        if self.top is None:
            raise IndexError("the stack is empty")
        item, self.top = self.top
        return item
