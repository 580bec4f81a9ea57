#include <stdexcept>

template <class Item>
class CircularQueue {
    Item *items;
    int capacity, first = 0, count = 0;

public:
    CircularQueue(int capacity) : items(new Item[capacity]), capacity(capacity) {}
    ~CircularQueue() { delete[] items; }

    bool empty() { return count == 0; }
    bool full() { return count == capacity - 1; }
    int size() { return count; }

    bool enqueue(Item item) {
        if (full()) return false;
        items[(first + count++) % capacity] = item;
        return true;
    }

    Item dequeue() {
        if (empty()) throw std::runtime_error("empty");
        Item item = items[first];
        first = (first + 1) % capacity;
        count--;
        return item;
    }
};
